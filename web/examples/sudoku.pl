% The board asks this program for a puzzle and its steps.

puzzle("..96....825.......8.6...4..1..8...63....7.1.4...35.9....7....3...1.3....3...9..2.").

% Try another grade, such as 'naked pair' or 'xy-wing'.
new_puzzle(Text) :-
    sudoku_generate(Grid, [grade(pointing)]),
    append(Grid, Cells),
    maplist(cell_mark, Cells, Marks),
    atomic_list_concat(Marks, Text).

cell_mark(Cell, Mark) :-
    ( var(Cell) -> Mark = '.' ; Mark = Cell ).

% Result is the steps in JSON, or refused(Reason).
steps(Text, Result) :-
    catch(explained(Text, Result),
          error(domain_error(sudoku, _), context(_, Reason)),
          Result = refused(Reason)).

explained(Text, Json) :-
    sudoku_read(Text, Grid),
    with_output_to(string(Json),
                   sudoku_explain(Grid, [format(json)])).

% In a query, puzzle/1 gives the puzzle on the board, and
% filled/1 gives it with the digits that you have entered.
filled(Text) :- puzzle(Text).

hint(Hint) :-
    filled(Text),
    sudoku_read(Text, Grid),
    sudoku_hint(Grid, Hint, []).

grade(Technique) :-
    puzzle(Text),
    sudoku_read(Text, Grid),
    sudoku_grade(Grid, Technique, []).

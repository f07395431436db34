% Sudoku's part of the module playground.

% A grid is an atom with a digit or a full stop for each cell. Where one is asked for, refused(Reason) may come.

origin(Grid) :- blaming(puzzle/1, ( user:puzzle(Text), text_grid(Text, Grid) )).

new_grid(Grid) :- blaming(new_puzzle/1, ( user:new_puzzle(Text), text_grid(Text, Grid) )).

text_grid(Text, Grid) :- unless_refused(read_grid(Text, Read), Read, Grid).

read_grid(Text, Grid) :-
    (   sudoku_read(Text, Rows, [killer(Cages)])
    ->  append(Rows, Cells),
        length(Rows, Size),
        (   Size > 9 -> Grid = refused('this board shows grids of up to 9×9')
        ;   Cages \== [] -> Grid = refused('this board shows no cages')
        ;   term_variables(Cells, Blanks), maplist(=('.'), Blanks), atomic_list_concat(Cells, Grid)
        )
    ;   Grid = refused('there is no puzzle in this text')
    ).

steps(Grid, Result) :- unless_refused(program(steps(Grid, Json)), Json, Result).

% Makes puzzle/1 and filled/1 answer for the board. Each position is [Origin, Givens, Filled].
as_on_board(Positions) :-
    Heads = [puzzle(_), filled(_)],
    forall(member(Head, Heads), ignore(unwrap_predicate(user:Head, playground))),
    (   catch(origin(Origin), _, fail), memberchk([Origin|Grids], Positions)
    ->  maplist(answers_with, Heads, Grids)
    ;   true
    ).

answers_with(Head, Grid) :-
    (   current_predicate(_, user:Head)
    ->  atom_string(Grid, Text), arg(1, Head, Given), wrap_predicate(user:Head, playground, _, Given = Text)
    ;   true
    ).

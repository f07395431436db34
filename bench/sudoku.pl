% Pure resolution on a Sudoku:  ponens bench/sudoku.pl -g "saturated('PUZZLE')" -t halt

saturated(Text) :-
    sudoku_read(Text, Rows),
    findall(R-C-[1,2,3,4,5,6,7,8,9], ( between(1, 9, R), between(1, 9, C) ), Domains),
    findall([R-C = Digit], ( nth1(R, Rows, Row), nth1(C, Row, Digit), integer(Digit) ), Givens),
    findall(different(Cells), ( member(Kind, [row, column, box]), bagof(R-C, unit(Kind, R, C, _), Cells) ), Units),
    append(Givens, Units, Statements),
    saturate(Domains, Statements, Result),
    functor(Result, Ending, _),
    writeln(Ending).

unit(Kind, R, C, Number) :-
    between(1, 9, R),
    between(1, 9, C),
    Box is (R - 1) // 3 * 3 + (C - 1) // 3,
    memberchk(Kind-Number, [row-R, column-C, box-Box]).

% The rules, asked in other directions.

%!  square_coordinates(?Square, ?Coordinates) is nondet.
%   Coordinates is File-Rank, each from 1 to 8: e4 has 5-4.
square_coordinates(Name, File-Rank) :-
    ( integer(File), integer(Rank) -> Square is 10 * File + Rank ; true ),
    square(Name, Square),
    File is Square // 10,
    Rank is Square mod 10.

%!  attacks(?Colour, ?Kind, ?From, ?To) is nondet.
%   On an empty board, such a piece on From attacks To. Both are File-Rank, under CLP(FD) constraints.
attacks(Colour, Kind, File-Rank, ToFile-ToRank) :-
    [File, Rank, ToFile, ToRank] ins 1..8,
    Across #= abs(ToFile - File),
    Along #= abs(ToRank - Rank),
    Across + Along #> 0,
    (   shape(Kind, Across, Along)
    ;   Kind = pawn, forward(Colour, Step), Across = 1, ToRank #= Rank + Step, Rank in 2..7
    ).

shape(king, Across, Along) :- max(Across, Along) #= 1.
shape(queen, Across, Along) :- Across #= 0 #\/ Along #= 0 #\/ Across #= Along.
shape(rook, Across, Along) :- Across #= 0 #\/ Along #= 0.
shape(bishop, Across, Along) :- Across #= Along.
shape(knight, Across, Along) :- Across * Along #= 2.

%!  previous_move(+Position, ?Move, -Before) is nondet.
%   The legal Move leads from Before to Position, counters aside. Before has only the castling rights and the square
%   for en passant that this needs. Whether a game can reach Before is not asked, beyond its kings and its numbers.
previous_move(Position, Move, Before) :-
    must_be_position(Position),
    Position = position(Board, Side, Rights, Passed, _, _, Clock, Number),
    opponent(Side, Mover),
    taken_back(Board, Mover, Inner, Changes, Right, WasPassed),
    changed_board(Board, Changes, Earlier),
    findall(Each, ( castling(Each, _, _, _, _, _), memberchk(Each, [Right|Rights]) ), HadRights),
    ( WasPassed == none -> true ; has_just_passed(Earlier, Mover, WasPassed) ),
    kings(Earlier, Mover, Kings),
    EarlierClock is max(0, Clock - 1),
    ( Mover == black -> EarlierNumber is max(1, Number - 1) ; EarlierNumber = Number ),
    position(Earlier, Mover, HadRights, WasPassed, Kings, EarlierClock, EarlierNumber, Found),
    once(legal(Found, Inner)),
    after(Found, Inner, position(Board, Side, Rights, Passed, _, _, _, _)),
    \+ impossible(Earlier, Mover, _),
    \+ has_too_many(Earlier),
    move_name(Inner, Move),
    Before = Found.

% A guess at the last move, and the changes that undo it.
taken_back(Board, Mover, move(Letter, From, To, Manner), [From-Letter, To-Taken|Others], Right, Passed) :-
    stands(Board, To, Mover, Kind),
    (   Was = Kind, ( Manner = plain ; Kind == pawn, ( Manner = double ; Manner = en_passant ) )
    ;   Was = pawn, promotion(Kind), own_rank(Mover, To, 8), Manner = promotion(Kind)
    ;   Was = king, Kind == king, castling(Right, From, To, RookFrom, RookTo, _), Manner = castling(RookFrom, RookTo)
    ),
    piece(Letter, Mover, Was),
    square(_, From),
    at(Board, From, empty),
    opponent(Mover, Side),
    (   Manner == en_passant
    ->  Taken = empty, Passed = To, Right = none,
        piece(Pawn, Side, pawn), Beside is To // 10 * 10 + From mod 10, Others = [Beside-Pawn]
    ;   Manner = castling(RookFrom, RookTo)
    ->  Taken = empty, Passed = none,
        piece(Rook, Mover, rook), Others = [RookFrom-Rook, RookTo-empty]
    ;   ( Taken = empty ; piece(Taken, Side, Victim), Victim \== king ),
        Passed = none, Right = none, Others = []
    ).

% Each piece beyond the first set was a pawn once.
has_too_many(Board) :-
    opponent(Colour, _),
    aggregate_all(sum(Extra),
                  ( member(Kind-First, [pawn-0, queen-1, rook-2, bishop-2, knight-2]),
                    aggregate_all(count, stands(Board, _, Colour, Kind), Count),
                    Extra is max(0, Count - First)
                  ),
                  Pawns),
    Pawns > 8.

%!  mating_piece(+Position, ?Piece) is nondet.
%   With Piece added on an empty square, the side to move is checkmated.
mating_piece(Position, piece(Colour, Kind, Name)) :-
    must_be_position(Position),
    Position = position(Board, Side, Rights, Passed, Kings, _, Clock, Number),
    piece(Letter, Colour, Kind),
    square(Name, Square),
    at(Board, Square, empty),
    changed_board(Board, [Square-Letter], Changed),
    ( has_just_passed(Changed, Side, Passed) -> Open = Passed ; Open = none ),
    position(Changed, Side, Rights, Open, Kings, Clock, Number, Mated),
    is_mated(Mated),
    \+ impossible(Changed, Side, _).

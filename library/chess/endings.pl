% How a game ends.

%!  in_check(+Position) is semidet.
%   The king of the side to move is attacked.
in_check(Position) :- must_be_position(Position), is_checked(Position).

is_checked(position(_, _, _, _, _, Threats, _, _)) :- memberchk(check(_), Threats).

is_mated(Position) :- is_checked(Position), \+ legal(Position, _).

%!  position_status(+Position, -Status) is det.
%   Status is the first that applies of checkmate, stalemate, insufficient_material, fifty_moves and ongoing.
position_status(Position, Status) :-
    must_be_position(Position),
    (   \+ legal(Position, _) -> ( is_checked(Position) -> Found = checkmate ; Found = stalemate )
    ;   lacks_material(Position) -> Found = insufficient_material
    ;   has_fifty_moves(Position) -> Found = fifty_moves
    ;   Found = ongoing
    ),
    Status = Found.

%!  game_status(+Start, +Moves, -Status) is det.
%   Like position_status/2 after Moves from Start. Status is repetition if that position has stood three times.
game_status(Start, Moves, Status) :-
    game_after(Start, Moves, game(Position, History, _, _)),
    position_status(Position, Own),
    ( Own == ongoing, is_third_time(History) -> Status = repetition ; Status = Own ).

has_fifty_moves(position(_, _, _, _, _, _, Clock, _)) :- Clock >= 100.

% Beside the kings there is only one knight, or there are only bishops on squares of one shade.
lacks_material(position(Board, _, _, _, _, _, _, _)) :-
    \+ ( stands(Board, _, _, Kind), memberchk(Kind, [pawn, rook, queen]) ),
    findall(Kind-Shade, ( stands(Board, Square, _, Kind), Kind \== king, shade(Square, Shade) ), Minor),
    ( Minor = [_] -> true ; sort(Minor, Distinct), memberchk(Distinct, [[], [bishop-_]]) ).

shade(Square, Shade) :- ( (Square // 10 + Square) mod 2 =:= 0 -> Shade = dark ; Shade = light ).

% A history has a hash of each position since the last capture or pawn's move, the latest first.
remembered(position(_, Side, Rights, Passed, _, _, Clock, _), Balance, Earlier, [Hash|History]) :-
    Balance = balance(_, _, _, _, _, Pieces),
    wide_hash(stood(Pieces, Side, Rights, Passed), Hash),
    ( Clock =:= 0 -> History = [] ; History = Earlier ).

wide_hash(Term, Hash) :- term_hash(Term, 8, 0x7ff_ffff_ffff_ffff, Hash).

is_repeated([Hash|Earlier]) :- memberchk(Hash, Earlier).

is_third_time([Hash|Earlier]) :- memberchk(Hash, Earlier), selectchk(Hash, Earlier, Others), memberchk(Hash, Others).

%!  mate_in(+Position, +Count, ?Move) is nondet.
%   Move forces mate within Count moves of the side that plays it, itself included.
mate_in(Position, Count, Move) :-
    must_be(positive_integer, Count),
    legal_move(Position, Move, Next),
    is_lost_in(Next, Count).

is_lost_in(Position, Count) :-
    (   is_mated(Position)
    ->  true
    ;   Count > 1,
        Left is Count - 1,
        \+ \+ legal(Position, _),
        forall(successor(Position, _, Next), has_mate_in(Next, Left))
    ).

% Checks are the likeliest to mate, so they are tried first.
has_mate_in(Position, Count) :-
    (   successor(Position, _, Next), is_checked(Next)
    ;   Count > 1, successor(Position, _, Next), \+ is_checked(Next)
    ),
    is_lost_in(Next, Count),
    !.

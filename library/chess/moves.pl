% How the pieces move.
%
% Inside, a move is move(Letter, From, To, Manner), and Manner is plain, double, en_passant, promotion(Kind) or
% castling(RookFrom, RookTo). Adding 1 to a square goes towards rank 8, and adding 10 towards file h.

direction(rook, 1).     direction(rook, -1).    direction(rook, 10).    direction(rook, -10).
direction(bishop, 11).  direction(bishop, -11). direction(bishop, 9).   direction(bishop, -9).

jump(12).  jump(21).  jump(19).  jump(8).  jump(-12).  jump(-21).  jump(-19).  jump(-8).

forward(white, 1).
forward(black, -1).

pawn_capture(white, 11).  pawn_capture(white, -9).
pawn_capture(black, 9).   pawn_capture(black, -11).

% The same as lists, for loops that leave no choice.
steps(rook, [1, -1, 10, -10]).
steps(bishop, [11, -11, 9, -9]).
steps(queen, [1, -1, 10, -10, 11, -11, 9, -9]).
steps(knight, [12, 21, 19, 8, -12, -21, -19, -8]).

pawn_steps(white, [11, -9]).
pawn_steps(black, [9, -11]).

promotion(queen).  promotion(rook).  promotion(bishop).  promotion(knight).

% castling(Right, KingFrom, KingTo, RookFrom, RookTo, Between)
castling('K', 51, 71, 81, 61, [61, 71]).
castling('Q', 51, 31, 11, 41, [21, 31, 41]).
castling(k, 58, 78, 88, 68, [68, 78]).
castling(q, 58, 38, 18, 48, [28, 38, 48]).

%!  legal_move(+Position, ?Move) is nondet.
%!  legal_move(+Position, ?Move, -Next) is nondet.
%   The side to move may play Move, which leads to Next. The rules that end a game in a draw do not stop it.
legal_move(Position, Move) :-
    must_be_position(Position),
    named_move(Position, Move, _).

legal_move(Position, Move, Next) :-
    must_be_position(Position),
    named_move(Position, Move, Inner),
    after(Position, Inner, Next).

named_move(Position, Move, Inner) :-
    (   ground(Move)
    ->  ( Move = (Start-End = _) -> true ; Move = Start-End ),
        square(Start, From),
        square(End, To),
        Inner = move(_, From, To, _),
        once(( legal(Position, Inner), move_name(Inner, Move) ))
    ;   legal(Position, Inner), move_name(Inner, Move)
    ).

move_name(move(_, From, To, Manner), Move) :-
    ( Manner = promotion(Kind) -> Move = (Start-End = Kind) ; Move = Start-End ),
    square(Start, From),
    square(End, To).

legal(Position, Move) :-
    possible(Position, Move),
    keeps_king_safe(Move, Position).

possible(Position, move(Letter, From, To, Manner)) :-
    Position = position(Board, Side, _, _, _, _, _, _),
    between(11, 88, From),
    at(Board, From, Letter),
    piece(Letter, Side, Kind),
    reaches(Kind, Position, Board, Side, From, To, Manner).

reaches(knight, _, Board, Side, From, To, plain) :- jump(Step), To is From + Step, may_enter(Board, Side, To).
reaches(bishop, _, Board, Side, From, To, plain) :- direction(bishop, Step), slides(Board, Side, From, Step, To).
reaches(rook, _, Board, Side, From, To, plain) :- direction(rook, Step), slides(Board, Side, From, Step, To).
reaches(queen, _, Board, Side, From, To, plain) :- direction(_, Step), slides(Board, Side, From, Step, To).
reaches(king, _, Board, Side, From, To, plain) :- direction(_, Step), To is From + Step, may_enter(Board, Side, To).
reaches(king, Position, Board, Side, From, To, castling(RookFrom, RookTo)) :-
    Position = position(_, _, Rights, _, _, Threats, _, _),
    member(Right, Rights),
    castling(Right, From, To, RookFrom, RookTo, Between),
    forall(member(Square, Between), at(Board, Square, empty)),
    \+ memberchk(check(_), Threats),
    opponent(Side, Them),
    \+ attacked(Board, Them, RookTo, From).
reaches(pawn, _, Board, Side, From, To, Manner) :-
    forward(Side, Step),
    Ahead is From + Step,
    at(Board, Ahead, empty),
    (   To = Ahead, arrives(Side, To, Manner)
    ;   own_rank(Side, From, 2), To is Ahead + Step, at(Board, To, empty), Manner = double
    ).
reaches(pawn, Position, Board, Side, From, To, Manner) :- pawn_takes(Position, Board, Side, From, To, Manner).

pawn_takes(position(_, _, _, Passed, _, _, _, _), Board, Side, From, To, Manner) :-
    pawn_capture(Side, Step),
    To is From + Step,
    ( To == Passed -> Manner = en_passant ; at(Board, To, Letter), is_enemy(Letter, Side), arrives(Side, To, Manner) ).

arrives(Side, To, Manner) :- ( own_rank(Side, To, 8) -> promotion(Kind), Manner = promotion(Kind) ; Manner = plain ).

slides(Board, Side, From, Step, To) :-
    Next is From + Step,
    at(Board, Next, Content),
    (   Content == empty
    ->  ( To = Next ; slides(Board, Side, Next, Step, To) )
    ;   is_enemy(Content, Side), To = Next
    ).

may_enter(Board, Side, Square) :- at(Board, Square, Content), ( Content == empty -> true ; is_enemy(Content, Side) ).

is_enemy(Letter, Side) :- piece(Letter, Colour, _), Colour \== Side.

% A king must not step into an attack. En passant empties two squares, so it is tried out. Any other move only has
% to cope with the checks and pins that there are.
keeps_king_safe(Move, position(Board, Side, _, _, King-_, Threats, _, _)) :-
    Move = move(_, From, To, Manner),
    (   From == King
    ->  opponent(Side, Them), \+ attacked(Board, Them, To, King)
    ;   Manner == en_passant
    ->  is_safe_after(Move, Board, Side, King)
    ;   copes(Threats, From, To)
    ).

is_safe_after(Move, Board, Side, King) :-
    changes(Move, Changes),
    changed_board(Board, Changes, Changed),
    opponent(Side, Them),
    \+ attacked(Changed, Them, King, King).

can_take_en_passant(Board, Side, Passed, King) :-
    piece(Pawn, Side, pawn),
    pawn_capture(Side, Step),
    From is Passed - Step,
    at(Board, From, Pawn),
    is_safe_after(move(Pawn, From, Passed, en_passant), Board, Side, King).

copes([], _, _).
copes([Threat|Threats], From, To) :-
    (   Threat = pin(Pinned, Line)
    ->  ( From == Pinned -> memberchk(To, Line) ; true )
    ;   Threat = check(Line), memberchk(To, Line)
    ),
    copes(Threats, From, To).

% A threat is check(Line) or pin(Square, Line). Line has the attacker's square and those between it and the king.
threats(Board, Side, King, Threats) :-
    opponent(Side, Them),
    letters(Them, Pawn, Knight, Bishop, Rook, Queen, _),
    pawn_steps(Them, PawnSteps),
    steps(knight, Jumps), steps(bishop, Diagonals), steps(rook, Straights),
    leap_checks(PawnSteps, Board, King, Pawn, Threats, Threats1),
    leap_checks(Jumps, Board, King, Knight, Threats1, Threats2),
    line_threats(Diagonals, Board, Side, King, Bishop-Queen, Threats2, Threats3),
    line_threats(Straights, Board, Side, King, Rook-Queen, Threats3, []).

leap_checks([], _, _, _, Threats, Threats).
leap_checks([Step|Steps], Board, King, Leaper, Threats, Rest) :-
    From is King - Step,
    ( at(Board, From, Content), Content == Leaper -> Threats = [check([From])|Others] ; Threats = Others ),
    leap_checks(Steps, Board, King, Leaper, Others, Rest).

line_threats([], _, _, _, _, Threats, Threats).
line_threats([Step|Steps], Board, Side, King, Sliders, Threats, Rest) :-
    (   first_piece(Board, King, King, Step, Near, Letter),
        (   is_among(Sliders, Letter)
        ->  Far = Near, Threat = check(Line)
        ;   \+ is_enemy(Letter, Side),
            first_piece(Board, King, Near, Step, Far, Behind),
            is_among(Sliders, Behind),
            Threat = pin(Near, Line)
        )
    ->  line(King, Step, Far, Line),
        Threats = [Threat|Others]
    ;   Threats = Others
    ),
    line_threats(Steps, Board, Side, King, Sliders, Others, Rest).

is_among(Slider-Queen, Letter) :- ( Letter == Slider -> true ; Letter == Queen ).

line(From, Step, To, [Next|Squares]) :-
    Next is From + Step,
    ( Next =:= To -> Squares = [] ; line(Next, Step, To, Squares) ).

% Colour attacks Square. Its lines pass through the square Leaving, which the defending king is about to leave.
attacked(Board, Colour, Square, Leaving) :- attacker(Board, Colour, Square, Leaving, _).

% From is the square of the cheapest piece that does.
attacker(Board, Colour, Square, Leaving, From) :-
    letters(Colour, Pawn, Knight, Bishop, Rook, Queen, King),
    (   pawn_steps(Colour, Steps), leaper(Steps, Board, Square, Pawn, Found) -> From = Found
    ;   steps(knight, Steps), leaper(Steps, Board, Square, Knight, Found) -> From = Found
    ;   steps(bishop, Diagonals), steps(rook, Straights),
        slider(Diagonals, Board, Square, Leaving, Bishop-Queen-King, none, Diagonal),
        (   Diagonal = cheap(Found) -> From = Found
        ;   slider(Straights, Board, Square, Leaving, Rook-Queen-King, Diagonal, Any),
            Any \== none,
            arg(1, Any, From)
        )
    ).

leaper([Step|Steps], Board, Square, Letter, From) :-
    Start is Square - Step,
    ( at(Board, Start, Content), Content == Letter -> From = Start ; leaper(Steps, Board, Square, Letter, From) ).

% The best so far is none, king(From), queen(From), or cheap(From), which ends the look.
slider([], _, _, _, _, Best, Best).
slider([Step|Steps], Board, Square, Leaving, Letters, SoFar, Best) :-
    Letters = Cheap-Queen-King,
    ( first_piece(Board, Leaving, Square, Step, From, Met) -> Letter = Met ; Letter = edge ),
    (   Letter == Cheap
    ->  Best = cheap(From)
    ;   (   Letter == Queen -> Better = queen(From)
        ;   Letter == King, SoFar == none, From =:= Square + Step -> Better = king(From)
        ;   Better = SoFar
        ),
        slider(Steps, Board, Square, Leaving, Letters, Better, Best)
    ).

first_piece(Board, Leaving, From, Step, Square, Letter) :-
    Next is From + Step,
    at(Board, Next, Content),
    (   ( Content == empty ; Next == Leaving )
    ->  first_piece(Board, Leaving, Next, Step, Square, Letter)
    ;   Content \== edge, Square = Next, Letter = Content
    ).

% What a move does to the board.
changes(move(Letter, From, To, Manner), [From-empty|Changes]) :- changes(Manner, Letter, From, To, Changes).

changes(plain, Letter, _, To, [To-Letter]).
changes(double, Letter, _, To, [To-Letter]).
changes(en_passant, Letter, From, To, [To-Letter, Taken-empty]) :- Taken is To // 10 * 10 + From mod 10.
changes(promotion(Kind), Pawn, _, To, [To-Letter]) :- piece(Pawn, Side, pawn), once(piece(Letter, Side, Kind)).
changes(castling(RookFrom, RookTo), King, _, To, [To-King, RookFrom-empty, RookTo-Rook]) :-
    piece(King, Side, king),
    once(piece(Rook, Side, rook)).

is_capture(Board, move(_, _, To, Manner)) :- ( Manner == en_passant -> true ; \+ at(Board, To, empty) ).

after(position(Board, Side, Rights, _, Own-Other, _, Clock, Number), Move, Next) :-
    Move = move(Letter, From, To, Manner),
    changes(Move, Changes),
    changed_board(Board, Changes, Changed),
    opponent(Side, Them),
    rights_after(Rights, From, To, Kept),
    ( Manner == double -> Passed is (From + To) // 2 ; Passed = none ),
    ( From == Own -> King = To ; King = Own ),
    ( ( piece(Letter, _, pawn) ; is_capture(Board, Move) ) -> NextClock = 0 ; NextClock is Clock + 1 ),
    ( Side == black -> NextNumber is Number + 1 ; NextNumber = Number ),
    position(Changed, Them, Kept, Passed, Other-King, NextClock, NextNumber, Next).

rights_after([], _, _, []).
rights_after([Right|Rights], From, To, Kept) :-
    castling(Right, King, _, Rook, _, _),
    ( From \== King, From \== Rook, To \== Rook -> Kept = [Right|Others] ; Kept = Others ),
    rights_after(Rights, From, To, Others).

%!  perft(+Position, +Depth, -Count) is det.
%   Count is the number of sequences of exactly Depth legal moves.
perft(Position, Depth, Count) :-
    must_be_position(Position),
    must_be(nonneg, Depth),
    sequences(Position, Depth, Count).

sequences(Position, Depth, Count) :-
    Below is Depth - 1,
    (   Depth =:= 0 -> Count = 1
    ;   Depth =:= 1 -> aggregate_all(count, legal(Position, _), Count)
    ;   aggregate_all(sum(Part), ( successor(Position, _, Next), sequences(Next, Below, Part) ), Count)
    ).

successor(Position, Move, Next) :- legal(Position, Move), after(Position, Move, Next).

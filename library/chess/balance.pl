% What is on the board, kept up to date move by move.
%
% A balance is balance(Placed, Force, Excess, White, Black, Hash):
%
%   Placed   White's lead by what stands where, as a pair of estimate.pl
%   Force    the worth of all pieces but the pawns
%   Excess   how much more of that White has
%   White    army(Officers, Pawns, Knights, Bishops, Rooks, Queens), and Black likewise. Officers has Kind-Square for
%            all but the pawns and the king. The others are sets, as square_sets.pl has them
%   Hash     a hash of the board

worth(pawn, 100).  worth(knight, 320).  worth(bishop, 325).  worth(rook, 500).  worth(queen, 970).  worth(king, 0).

% What a piece counts on a square, in the opening and in the ending. The two halves of the board count alike.
placed_value(Kind, Colour, Square, Early, Late) :-
    own_rank(Colour, Square, Rank),
    File is Square // 10,
    Inward is min(File, 9 - File),
    placement(Kind, Rank, Earlies, Lates),
    arg(Inward, Earlies, Early),
    arg(Inward, Lates, Late).

balance(position(Board, _, _, _, _, _, _, _), Balance) :-
    findall(Square-Content, ( square(_, Square), at(Board, Square, Content) ), Contents),
    empty_board(Empty),
    Nobody = army([], 0, 0, 0, 0, 0),
    rebalanced(Contents, Empty, balance(0, 0, 0, Nobody, Nobody, 0), Balance).

balance_after(position(Board, _, _, _, _, _, _, _), Move, Balance, Shifted) :-
    changes(Move, Changes),
    rebalanced(Changes, Board, Balance, Shifted).

rebalanced([], _, Balance, Balance).
rebalanced([Square-New|Changes], Board, Balance, Shifted) :-
    at(Board, Square, Old),
    counted(Old, Square, -1, Balance, Without),
    counted(New, Square, 1, Without, With),
    rebalanced(Changes, Board, With, Shifted).

% Times is 1 for a piece that comes, and -1 for one that goes.
counted(Content, Square, Times, Balance, Shifted) :-
    (   Content == empty
    ->  Shifted = Balance
    ;   Balance = balance(Placed0, Force0, Excess0, White0, Black0, Hash0),
        piece(Content, Colour, Kind),
        placed_value(Kind, Colour, Square, Early, Late),
        forward(Colour, Sign),
        pair(Early, Late, Value),
        Placed is Placed0 + Times * Sign * Value,
        wide_hash(Content-Square, Own),
        Hash is Hash0 xor Own,
        ( Kind == pawn -> Worth = 0 ; worth(Kind, Worth) ),
        Force is Force0 + Times * Worth,
        Excess is Excess0 + Times * Sign * Worth,
        (   Colour == white
        ->  enlisted(Kind, Square, Times, White0, White), Black = Black0
        ;   enlisted(Kind, Square, Times, Black0, Black), White = White0
        ),
        Shifted = balance(Placed, Force, Excess, White, Black, Hash)
    ).

enlisted(Kind, Square, Times, Army, Changed) :-
    Army = army(Officers0, Pawns0, Knights0, Bishops0, Rooks0, Queens0),
    (   Kind == king
    ->  Changed = Army
    ;   Kind == pawn
    ->  pawn_bit(Square, Bit),
        Pawns is Pawns0 xor Bit,
        Changed = army(Officers0, Pawns, Knights0, Bishops0, Rooks0, Queens0)
    ;   ( Times > 0 -> Officers = [Kind-Square|Officers0] ; without_square(Officers0, Square, Officers) ),
        square_bit(Square, Bit),
        ( Kind == knight -> Knights is Knights0 xor Bit ; Knights = Knights0 ),
        ( Kind == bishop -> Bishops is Bishops0 xor Bit ; Bishops = Bishops0 ),
        ( Kind == rook -> Rooks is Rooks0 xor Bit ; Rooks = Rooks0 ),
        ( Kind == queen -> Queens is Queens0 xor Bit ; Queens = Queens0 ),
        Changed = army(Officers, Pawns0, Knights, Bishops, Rooks, Queens)
    ).

without_square([Officer|Officers], Square, Rest) :-
    ( Officer = _-Square -> Rest = Officers ; Rest = [Officer|More], without_square(Officers, Square, More) ).

armies(white, balance(_, _, _, White, Black, _), White, Black).
armies(black, balance(_, _, _, White, Black, _), Black, White).

may_lack_material(balance(_, _, _, army(_, 0, _, _, _, _), army(_, 0, _, _, _, _), _)).

% What is on the board, kept up to date move by move.
%
% A balance is balance(Placed, Force, Excess, Officers, Pawns, Hash):
%
%   Placed     White's lead by what stands where, as a pair of estimate.pl
%   Force      the worth of all pieces but the pawns
%   Excess     how much more of that White has
%   Officers   the squares of those pieces, without the kings
%   Pawns      pawns(White, Black), as pawns.pl has them
%   Hash       a hash of the board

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
    rebalanced(Contents, Empty, balance(0, 0, 0, [], pawns(0, 0), 0), Balance).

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
    ;   Balance = balance(Placed0, Force0, Excess0, Officers0, Pawns0, Hash0),
        piece(Content, Colour, Kind),
        placed_value(Kind, Colour, Square, Early, Late),
        forward(Colour, Sign),
        pair(Early, Late, Value),
        Placed is Placed0 + Times * Sign * Value,
        wide_hash(Content-Square, Own),
        Hash is Hash0 xor Own,
        (   Kind == pawn
        ->  pawn_toggled(Colour, Square, Pawns0, Pawns), Force = Force0, Excess = Excess0, Officers = Officers0
        ;   Pawns = Pawns0,
            worth(Kind, Worth),
            Force is Force0 + Times * Worth,
            Excess is Excess0 + Times * Sign * Worth,
            (   Kind == king -> Officers = Officers0
            ;   Times > 0 -> Officers = [Square|Officers0]
            ;   without_square(Officers0, Square, Officers)
            )
        ),
        Shifted = balance(Placed, Force, Excess, Officers, Pawns, Hash)
    ).

without_square([First|Squares], Square, Rest) :-
    ( First =:= Square -> Rest = Squares ; Rest = [First|More], without_square(Squares, Square, More) ).

may_lack_material(balance(_, _, _, _, pawns(0, 0), _)).

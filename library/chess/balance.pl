% What is on the board, kept up to date move by move. Scores are White's lead, in hundredths of a pawn.
%
% A balance is balance(Early, Late, Force, Officers, Pawns, Hash):
%
%   Early, Late   the lead by worth and placement, as it counts in the opening and in the ending
%   Force         the worth of all pieces but the pawns
%   Officers      the squares of those pieces, without the kings
%   Pawns         their structure
%   Hash          a hash of the board

worth(pawn, 100).  worth(knight, 320).  worth(bishop, 325).  worth(rook, 500).  worth(queen, 970).  worth(king, 0).

% What a square adds to a piece, early and late. Rank counts from the piece's own side, and Inward from the nearer edge.
placement(pawn, Inward, Rank, Early, Late) :-
    Early is 6 * min(Inward, 2) + 5 * min(Rank - 2, 3) * max(Inward - 1, 0) + 3 * Rank - 45,
    Late is 4 * Rank - 20.
placement(knight, Inward, Rank, Early, Late) :-
    Early is 12 * min(Inward, 2) + 8 * min(Rank, 5) - 45 - 70 * (Rank // 8),
    Late is 10 * (Inward + min(Rank - 1, 8 - Rank)) - 60.
placement(bishop, Inward, Rank, Early, Late) :-
    Early is 20 * min(Rank, 2) - 45,
    Late is 4 * (Inward + min(Rank - 1, 8 - Rank)) - 20.
placement(rook, Inward, Rank, Early, Late) :-
    ( Rank =:= 1 -> Row = 0 ; Rank < 7 -> Row = -20 ; Row = 15 ),
    Early is 7 * Inward + Row - 60,
    Late is 3 * Rank + 30.
placement(queen, Inward, Rank, Early, Late) :-
    Early is -9 * min(Rank - 1, 4),
    Late is 5 * (Inward + min(Rank - 1, 8 - Rank)) + 30.
placement(king, Inward, Rank, Early, Late) :-
    Early is -24 * max(Inward - 1, 0) - 25 * min(Rank, 5),
    Late is 9 * (Inward + min(Rank - 1, 8 - Rank)).

balance(position(Board, _, _, _, _, _, _, _), Balance) :-
    findall(Square-Content, ( square(_, Square), at(Board, Square, Content) ), Contents),
    empty_board(Empty),
    no_pawns(None),
    rebalanced(Contents, Empty, balance(0, 0, 0, [], None, 0), Balance).

balance_after(position(Board, _, _, _, _, _, _, _), Move, Balance, Shifted) :-
    changes(Move, Changes),
    rebalanced(Changes, Board, Balance, Shifted).

rebalanced([], _, balance(Early, Late, Force, Officers, Changed, Hash), Balance) :-
    judged(Changed, Pawns),
    Balance = balance(Early, Late, Force, Officers, Pawns, Hash).
rebalanced([Square-New|Changes], Board, Balance, Shifted) :-
    at(Board, Square, Old),
    counted(Old, Square, -1, Balance, Without),
    counted(New, Square, 1, Without, With),
    rebalanced(Changes, Board, With, Shifted).

% Times is 1 for a piece that comes, and -1 for one that goes.
counted(Content, Square, Times, Balance, Shifted) :-
    (   Content == empty
    ->  Shifted = Balance
    ;   Balance = balance(Early0, Late0, Force0, Officers0, Pawns0, Hash0),
        piece(Content, Colour, Kind),
        worth(Kind, Worth),
        Inward is min(Square // 10 - 1, 8 - Square // 10),
        own_rank(Colour, Square, Rank),
        placement(Kind, Inward, Rank, EarlyBonus, LateBonus),
        forward(Colour, Sign),
        Early is Early0 + Times * Sign * (Worth + EarlyBonus),
        Late is Late0 + Times * Sign * (Worth + LateBonus),
        wide_hash(Content-Square, Own),
        Hash is Hash0 xor Own,
        (   Kind == pawn
        ->  pawn_toggled(Colour, Square, Pawns0, Pawns), Force = Force0, Officers = Officers0
        ;   Pawns = Pawns0,
            Force is Force0 + Times * Worth,
            (   Kind == king -> Officers = Officers0
            ;   Times > 0 -> Officers = [Square|Officers0]
            ;   without_square(Officers0, Square, Officers)
            )
        ),
        Shifted = balance(Early, Late, Force, Officers, Pawns, Hash)
    ).

without_square([First|Squares], Square, Rest) :-
    ( First =:= Square -> Rest = Squares ; Rest = [First|More], without_square(Squares, Square, More) ).

may_lack_material(balance(_, _, _, _, Pawns, _)) :- no_pawns(Pawns).

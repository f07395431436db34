% The structure of the pawns, and the king's place among them. Each rule adds its features to a sum.

lowest_square(Pawns, Square) :- Bit is lsb(Pawns), Square is 10 * (Bit /\ 7) + Bit >> 3 + 12.

square_in(Pawns, Square) :-
    Pawns > 0,
    ( lowest_square(Pawns, Square) ; Rest is Pawns /\ (Pawns - 1), square_in(Rest, Square) ).

on_file(Pawns, Square, There) :- There is Pawns /\ 0x01_01_01_01_01_01 << (Square // 10 - 1).

% The pawns on squares of the same shade as Square.
on_shade(Pawns, Square, There) :- There is Pawns /\ 0x55_aa_55_aa_55_aa_55 >> (8 - 8 * ((Square // 10 + Square) /\ 1)).

beside(Pawns, Neighbours) :- Neighbours is (Pawns /\ 0x7f_7f_7f_7f_7f_7f) << 1 \/ (Pawns >> 1 /\ 0x7f_7f_7f_7f_7f_7f).

ahead(white, Pawns, Next) :- Next is (Pawns /\ 0xff_ff_ff_ff_ff) << 8.
ahead(black, Pawns, Next) :- Next is Pawns >> 8.

guarded(Colour, Pawns, Guarded) :- beside(Pawns, Level), ahead(Colour, Level, Guarded).

% All squares before the pawns.
span(white, Pawns, Span) :-
    One is (Pawns /\ 0xff_ff_ff_ff_ff) << 8,
    Two is One \/ (One /\ 0xff_ff_ff_ff_ff) << 8,
    Four is Two \/ (Two /\ 0xff_ff_ff_ff) << 16,
    Span is Four \/ (Four /\ 0xff_ff) << 32.
span(black, Pawns, Span) :-
    Two is Pawns >> 8 \/ Pawns >> 16,
    Four is Two \/ Two >> 16,
    Span is Four \/ Four >> 32.

far_half(white, 0xff_ff_ff_00_00_00).
far_half(black, 0x00_00_00_ff_ff_ff).

% A pawn is backward without a neighbour beside or behind it, and exposed without an enemy pawn before it. Outposts are
% the squares that a pawn guards and no enemy pawn can come to attack. Race is race(Board, Kings, Lead). Against a king
% without officers, Lead is 1 for the side to move and 0 for the other; otherwise it is none.
structure(Colour, Own, Theirs, Race, Outposts) -->
    { opponent(Colour, Them),
      span(Colour, Own, Before), span(Them, Own, Behind), span(Them, Theirs, Opposed),
      beside(Own, Level), ahead(Colour, Level, Guarded),
      beside(Before, Followed), beside(Behind, Led), beside(Opposed, Watched),
      far_half(Colour, Far),
      Linked is Own /\ (Level \/ Guarded),
      Backward is Own /\ \ (Level \/ Followed),
      Passed is Own /\ \ (Opposed \/ Watched \/ Behind),
      Outposts is (Guarded /\ \ Watched) << 6
    },
    { Doubled is popcount(Own /\ Behind) }, for_doubled_pawn(Doubled),
    { Isolated is popcount(Backward /\ \ Led) }, for_isolated_pawn(Isolated),
    { Exposed is popcount(Backward /\ \ Opposed) }, for_exposed_backward_pawn(Exposed),
    { Covered is popcount(Own /\ Guarded) }, for_guarded_pawn(Covered),
    { Abreast is popcount(Own /\ Level) }, for_pawn_abreast(Abreast),
    { Advanced is popcount(Linked /\ Far) }, for_advanced_linked_pawn(Advanced),
    { Imbalance is popcount(Own) - 4, Squared is Imbalance * Imbalance }, for_pawn_count_squared(Squared),
    passed_pawns(Passed, Linked, Colour, Race).

% A passed pawn grows as it advances, and more so with its own king near, the other one far, and its way free.
passed_pawns(Passed, Linked, Colour, Race) -->
    (   { Passed =:= 0 }
    ->  []
    ;   { Race = race(Board, Own-Other, Lead),
          lowest_square(Passed, Square),
          Rest is Passed /\ (Passed - 1),
          own_rank(Colour, Square, Rank),
          forward(Colour, Step),
          Ahead is Square + Step,
          distance(Own, Ahead, Escort),
          distance(Other, Ahead, Chaser),
          Steps is max(0, Rank - 3),
          Squared is Steps * Steps
        },
        for_passed_pawn(1), for_passed_step(Steps), for_passed_step_squared(Squared),
        ( { at(Board, Ahead, empty) } -> for_passed_free(Squared) ; [] ),
        ( { Linked /\ (Passed xor Rest) > 0 } -> for_passed_linked(Steps) ; [] ),
        { Alone is Steps * min(Escort, 5) }, for_passed_escort_away(Alone),
        { Away is Steps * min(Chaser, 5) }, for_passed_chaser_away(Away),
        (   { Lead \== none, Goal is Square + Step * (8 - Rank), distance(Other, Goal, Way), Way + Lead > 9 - Rank }
        ->  for_unstoppable_pawn(1)
        ;   []
        ),
        passed_pawns(Rest, Linked, Colour, Race)
    ).

% A king wants its pawns before it, on its own file and on those beside.
shelter(Colour, Board, King, Pawns) -->
    { forward(Colour, Step),
      pawn_letter(Colour, Pawn),
      File is max(2, min(7, King // 10)),
      Middle is 10 * File + King mod 10 + Step,
      Left is Middle - 10, Right is Middle + 10,
      Half is Pawns \/ Pawns >> 24,
      Bare is popcount(0b111 << (File - 2) /\ \ (Half \/ Half >> 8 \/ Half >> 16))
    },
    for_bare_file_at_king(Bare),
    cover(Board, Pawn, Left, Step), cover(Board, Pawn, Middle, Step), cover(Board, Pawn, Right, Step).

cover(Board, Pawn, Square, Step) -->
    (   { at(Board, Square, Pawn) } -> []
    ;   { Beyond is Square + Step, at(Board, Beyond, Pawn) } -> for_shelter_advanced(1)
    ;   for_shelter_missing(1)
    ).

pawn_letter(white, 'P').
pawn_letter(black, p).

% A pawn of Colour attacks Square.
pawn_attacks(Board, Colour, Square) :-
    pawn_letter(Colour, Pawn),
    forward(Colour, Step),
    Left is Square - Step - 10, Right is Square - Step + 10,
    ( at(Board, Left, Pawn) -> true ; at(Board, Right, Pawn) ).

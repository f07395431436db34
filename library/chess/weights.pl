% The weights of the estimate, for the opening and for the ending. bench/chess/tune.py writes this file.
%
% A row of placement/4 has a rank, counted from the piece's own side, and the files from the edge to the middle. Each
% other feature adds its pair of weights Count times. It has a predicate of its own, which the compiler puts in line.

placement(pawn,   2, files( -24,    1,  -10,  -39), files( 125,  122,  130,  149)).
placement(pawn,   3, files( -17,   -4,  -13,  -21), files( 118,  115,  126,  120)).
placement(pawn,   4, files( -16,  -14,    4,    2), files( 127,  125,  111,  112)).
placement(pawn,   5, files(  -4,    7,    6,   11), files( 141,  129,  128,  122)).
placement(pawn,   6, files(   8,   14,   24,   25), files( 148,  147,  150,  139)).
placement(pawn,   7, files(  40,   19,   42,   52), files( 160,  167,  163,  165)).
placement(knight, 1, files( 326,  347,  355,  361), files( 400,  385,  385,  391)).
placement(knight, 2, files( 330,  358,  368,  369), files( 396,  388,  389,  401)).
placement(knight, 3, files( 351,  379,  375,  375), files( 389,  398,  393,  399)).
placement(knight, 4, files( 369,  376,  387,  380), files( 395,  384,  404,  399)).
placement(knight, 5, files( 382,  381,  391,  384), files( 395,  395,  397,  400)).
placement(knight, 6, files( 360,  395,  357,  379), files( 393,  400,  401,  397)).
placement(knight, 7, files( 337,  344,  377,  355), files( 392,  388,  400,  394)).
placement(knight, 8, files( 270,  301,  308,  322), files( 355,  370,  393,  396)).
placement(bishop, 1, files( 375,  392,  367,  374), files( 423,  414,  403,  405)).
placement(bishop, 2, files( 399,  405,  392,  386), files( 402,  394,  399,  400)).
placement(bishop, 3, files( 387,  406,  400,  386), files( 402,  411,  424,  416)).
placement(bishop, 4, files( 394,  391,  396,  396), files( 410,  412,  410,  422)).
placement(bishop, 5, files( 402,  394,  404,  403), files( 406,  411,  408,  424)).
placement(bishop, 6, files( 390,  395,  398,  397), files( 413,  415,  426,  425)).
placement(bishop, 7, files( 350,  373,  371,  359), files( 426,  439,  422,  428)).
placement(bishop, 8, files( 334,  340,  333,  323), files( 418,  428,  420,  426)).
placement(rook,   1, files( 278,  290,  308,  327), files( 666,  685,  672,  664)).
placement(rook,   2, files( 261,  295,  294,  313), files( 687,  684,  674,  672)).
placement(rook,   3, files( 280,  286,  287,  299), files( 694,  701,  692,  689)).
placement(rook,   4, files( 280,  283,  286,  286), files( 692,  692,  682,  685)).
placement(rook,   5, files( 307,  303,  300,  316), files( 692,  690,  688,  687)).
placement(rook,   6, files( 320,  315,  324,  332), files( 699,  690,  684,  674)).
placement(rook,   7, files( 322,  307,  334,  350), files( 704,  696,  694,  689)).
placement(rook,   8, files( 332,  323,  331,  344), files( 689,  705,  691,  694)).
placement(queen,  1, files(1058, 1070, 1072, 1073), files(1078, 1081, 1077, 1070)).
placement(queen,  2, files(1072, 1063, 1062, 1071), files(1085, 1084, 1081, 1063)).
placement(queen,  3, files(1037, 1041, 1043, 1038), files(1095, 1105, 1111, 1107)).
placement(queen,  4, files(1019, 1016, 1009, 1005), files(1122, 1121, 1111, 1127)).
placement(queen,  5, files(1019,  999,  985,  987), files(1131, 1141, 1136, 1134)).
placement(queen,  6, files(1001, 1006,  992,  994), files(1135, 1144, 1144, 1129)).
placement(queen,  7, files(1011,  992,  990,  988), files(1152, 1141, 1138, 1129)).
placement(queen,  8, files( 989,  980,  990,  995), files(1140, 1128, 1126, 1121)).
placement(king,   1, files(  50,   48,   17,   -5), files( -54,  -44,  -28,  -36)).
placement(king,   2, files(  48,   53,    6,   -5), files( -45,  -35,  -15,   -8)).
placement(king,   3, files(   5,    6,  -19,  -33), files( -37,  -18,    1,    5)).
placement(king,   4, files(   1,   -8,  -25,  -35), files( -13,   -8,   12,   20)).
placement(king,   5, files(  -1,   -8,  -14,  -23), files(   2,   12,   26,   32)).
placement(king,   6, files(  -7,   -3,   -3,   -7), files( -10,   22,   52,   50)).
placement(king,   7, files(  -5,   -3,   -3,   -6), files( -18,   13,   41,   38)).
placement(king,   8, files(  -6,   -4,   -5,   -6), files( -13,    8,   20,   27)).

for_advanced_linked_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (10)).
for_bare_file_at_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-18) << 24 + (-3)).
for_bishop_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-6) << 24 + (-11)).
for_bishop_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (2)).
for_bishop_pair(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((45) << 24 + (12)).
for_bishop_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((16) << 24 + (-3)).
for_blocked_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (-8)).
for_doubled_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-16) << 24 + (-18)).
for_enemy_pawn_near_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-12) << 24 + (-2)).
for_exposed_backward_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-9) << 24 + (2)).
for_further_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((8) << 24 + (10)).
for_guarded_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((12) << 24 + (7)).
for_isolated_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-1) << 24 + (-5)).
for_knight_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-6) << 24 + (-5)).
for_knight_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-1) << 24 + (-22)).
for_knight_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((5) << 24 + (4)).
for_knight_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((21) << 24 + (2)).
for_loose_officer_attacked(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((70) << 24 + (94)).
for_loose_pawn_attacked(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((28) << 24 + (41)).
for_minor_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((23) << 24 + (34)).
for_minor_away_from_own_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (-5)).
for_minor_behind_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (8)).
for_minor_on_outpost(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((20) << 24 + (10)).
for_open_line_to_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (3)).
for_own_officer_loose(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-25) << 24 + (-28)).
for_own_pawn_loose(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-14) << 24 + (-32)).
for_passed_chaser_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (13)).
for_passed_escort_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-8)).
for_passed_free(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-1) << 24 + (7)).
for_passed_linked(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((9) << 24 + (17)).
for_passed_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-6) << 24 + (9)).
for_passed_step(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((5) << 24 + (-15)).
for_passed_step_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((6) << 24 + (9)).
for_pawn_abreast(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((5) << 24 + (5)).
for_pawn_beside_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((9) << 24 + (10)).
for_pawn_count_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (2)).
for_pawn_on_bishops_shade(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-5) << 24 + (-6)).
for_pawn_push_threat(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((17) << 24 + (-1)).
for_pin(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((35) << 24 + (69)).
for_pressure(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (8)).
for_pressure_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((8) << 24 + (-4)).
for_queen_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-18) << 24 + (-12)).
for_queen_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-1) << 24 + (-12)).
for_queen_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (2)).
for_right_to_castle(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((30) << 24 + (-9)).
for_rook_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((14) << 24 + (14)).
for_rook_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-8)).
for_rook_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((3) << 24 + (4)).
for_rook_on_half_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((17) << 24 + (19)).
for_rook_on_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((38) << 24 + (-7)).
for_rook_pair(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((135) << 24 + (-89)).
for_rook_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((17) << 24 + (-1)).
for_safe_check(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((16) << 24 + (18)).
for_safe_knight_check(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((62) << 24 + (2)).
for_shelter_advanced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (14)).
for_shelter_missing(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (9)).
for_the_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((38) << 24 + (25)).
for_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-74) << 24 + (-31)).
for_threat_made(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((103) << 24 + (138)).
for_unstoppable_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-54) << 24 + (155)).
for_weak_square_at_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((12) << 24 + (-15)).

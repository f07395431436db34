% The weights of the estimate, for the opening and for the ending. bench/chess/tune.py writes this file.
%
% A row of placement/4 has a rank, counted from the piece's own side, and the files from the edge to the middle. Each other
% feature adds its pair of weights Count times. It has a predicate of its own, which the compiler puts in line.

placement(pawn,   2, files(  67,   99,   88,   64), files( 109,   93,  109,  119)).
placement(pawn,   3, files(  76,   94,   88,   85), files(  84,   78,   98,   89)).
placement(pawn,   4, files(  83,   90,  111,  114), files( 100,   85,   90,   85)).
placement(pawn,   5, files( 101,  112,  118,  124), files( 102,   97,   92,   91)).
placement(pawn,   6, files( 126,  125,  132,  127), files(  90,   93,  106,  111)).
placement(pawn,   7, files( 125,  118,  120,  139), files( 107,  113,  103,  122)).
placement(knight, 1, files( 369,  376,  374,  381), files( 325,  314,  339,  360)).
placement(knight, 2, files( 371,  400,  398,  403), files( 324,  337,  358,  353)).
placement(knight, 3, files( 373,  407,  402,  403), files( 340,  342,  352,  360)).
placement(knight, 4, files( 402,  398,  406,  400), files( 348,  352,  363,  379)).
placement(knight, 5, files( 399,  400,  403,  410), files( 352,  358,  358,  367)).
placement(knight, 6, files( 372,  385,  388,  410), files( 342,  351,  352,  353)).
placement(knight, 7, files( 347,  340,  358,  367), files( 320,  331,  340,  342)).
placement(knight, 8, files( 293,  322,  337,  346), files( 295,  316,  332,  338)).
placement(bishop, 1, files( 390,  394,  373,  382), files( 408,  401,  413,  409)).
placement(bishop, 2, files( 402,  410,  399,  393), files( 412,  412,  412,  416)).
placement(bishop, 3, files( 394,  409,  410,  402), files( 412,  420,  422,  427)).
placement(bishop, 4, files( 388,  401,  408,  413), files( 389,  410,  417,  418)).
placement(bishop, 5, files( 405,  400,  411,  422), files( 386,  398,  409,  421)).
placement(bishop, 6, files( 397,  412,  411,  417), files( 393,  409,  420,  420)).
placement(bishop, 7, files( 381,  393,  400,  396), files( 386,  397,  415,  419)).
placement(bishop, 8, files( 367,  378,  389,  393), files( 382,  401,  416,  430)).
placement(rook,   1, files( 423,  428,  441,  457), files( 618,  624,  624,  620)).
placement(rook,   2, files( 398,  430,  428,  439), files( 627,  633,  615,  617)).
placement(rook,   3, files( 416,  444,  437,  439), files( 626,  630,  625,  611)).
placement(rook,   4, files( 412,  434,  432,  432), files( 631,  631,  617,  615)).
placement(rook,   5, files( 435,  447,  458,  453), files( 642,  644,  638,  634)).
placement(rook,   6, files( 449,  455,  453,  461), files( 641,  636,  628,  631)).
placement(rook,   7, files( 452,  454,  460,  465), files( 645,  635,  634,  638)).
placement(rook,   8, files( 462,  465,  466,  473), files( 652,  643,  648,  643)).
placement(queen,  1, files(1009, 1010, 1021, 1011), files(1161, 1159, 1142, 1154)).
placement(queen,  2, files(1006, 1011, 1014, 1015), files(1168, 1161, 1144, 1154)).
placement(queen,  3, files( 990,  983,  990,  986), files(1180, 1172, 1168, 1166)).
placement(queen,  4, files( 979,  972,  978,  966), files(1185, 1183, 1175, 1171)).
placement(queen,  5, files( 981,  970,  963,  958), files(1190, 1187, 1178, 1173)).
placement(queen,  6, files( 985,  981,  962,  961), files(1187, 1183, 1174, 1174)).
placement(queen,  7, files( 992,  971,  964,  960), files(1188, 1177, 1174, 1165)).
placement(queen,  8, files( 981,  974,  971,  964), files(1179, 1172, 1170, 1159)).
placement(king,   1, files(  10,   29,   -6,   -5), files( -44,  -33,  -27,  -41)).
placement(king,   2, files(   8,   29,   -8,  -12), files( -41,  -33,  -15,  -12)).
placement(king,   3, files(   6,    6,  -10,  -25), files( -19,  -11,    1,    2)).
placement(king,   4, files(   4,   -3,  -10,  -14), files(  -6,    2,   15,    8)).
placement(king,   5, files(   1,    0,   -3,   -6), files(  -8,    7,   13,   30)).
placement(king,   6, files(   1,    0,   -1,   -3), files( -10,   12,   20,   50)).
placement(king,   7, files(   2,    2,    1,   -1), files(  -5,   12,   32,   40)).
placement(king,   8, files(   2,    3,    2,    1), files( -18,   10,   30,   39)).

for_advanced_linked_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (25)).
for_backward_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (18)).
for_bishop_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-6) << 24 + (-16)).
for_bishop_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (1)).
for_bishop_pair(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((46) << 24 + (26)).
for_doubled_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-21) << 24 + (-30)).
for_exposed_backward_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-15) << 24 + (-4)).
for_further_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-41) << 24 + (-47)).
for_guarded_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((18) << 24 + (17)).
for_isolated_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-11)).
for_knight_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (0)).
for_knight_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-5)).
for_knight_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (4)).
for_knight_outpost(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((14) << 24 + (13)).
for_minor_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((25) << 24 + (37)).
for_minor_attacks_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-6) << 24 + (5)).
for_open_line_to_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((3) << 24 + (8)).
for_passed_chaser_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (12)).
for_passed_escort_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (-6)).
for_passed_free(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (9)).
for_passed_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (4)).
for_passed_step(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-27) << 24 + (1)).
for_passed_step_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((4) << 24 + (5)).
for_pawn_abreast(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (6)).
for_pawn_on_bishops_shade(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-4) << 24 + (-4)).
for_pressure_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((6) << 24 + (-2)).
for_pressure_with_queen(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (5)).
for_pressure_without_queen(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((0) << 24 + (1)).
for_queen_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-15) << 24 + (-24)).
for_queen_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (-10)).
for_queen_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((0) << 24 + (9)).
for_rook_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((20) << 24 + (14)).
for_rook_attacks_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-14) << 24 + (17)).
for_rook_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (-10)).
for_rook_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((3) << 24 + (5)).
for_rook_on_half_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((32) << 24 + (6)).
for_rook_on_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((48) << 24 + (-4)).
for_shelter_advanced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-15) << 24 + (7)).
for_shelter_missing(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-19) << 24 + (0)).
for_the_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((39) << 24 + (21)).
for_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-72) << 24 + (-14)).
for_threat_made(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((117) << 24 + (142)).

% The weights of the estimate, for the opening and for the ending. bench/chess/tune.py writes this file.
%
% A row of placement/4 has a rank, counted from the piece's own side, and the files from the edge to the middle. Each other
% feature adds its pair of weights Count times. It has a predicate of its own, which the compiler puts in line.

placement(pawn,   2, files(  70,   98,   85,   61), files( 102,   98,  116,  123)).
placement(pawn,   3, files(  77,   93,   86,   77), files(  94,   94,  105,   99)).
placement(pawn,   4, files(  80,   86,  106,  110), files( 102,  104,   91,   90)).
placement(pawn,   5, files(  89,  114,  109,  121), files( 120,  106,  107,   92)).
placement(pawn,   6, files( 109,  120,  132,  137), files( 129,  130,  121,  112)).
placement(pawn,   7, files( 141,  118,  128,  143), files( 136,  128,  133,  135)).
placement(knight, 1, files( 368,  382,  399,  408), files( 360,  348,  356,  363)).
placement(knight, 2, files( 376,  402,  408,  406), files( 377,  366,  360,  380)).
placement(knight, 3, files( 377,  411,  405,  413), files( 372,  372,  381,  376)).
placement(knight, 4, files( 399,  399,  409,  403), files( 359,  362,  382,  383)).
placement(knight, 5, files( 415,  406,  416,  407), files( 364,  376,  386,  388)).
placement(knight, 6, files( 380,  398,  388,  410), files( 359,  372,  374,  374)).
placement(knight, 7, files( 343,  362,  370,  373), files( 352,  364,  367,  358)).
placement(knight, 8, files( 308,  335,  347,  351), files( 324,  344,  360,  352)).
placement(bishop, 1, files( 390,  404,  380,  380), files( 419,  420,  418,  418)).
placement(bishop, 2, files( 411,  412,  405,  398), files( 417,  406,  413,  420)).
placement(bishop, 3, files( 387,  408,  411,  403), files( 427,  432,  439,  430)).
placement(bishop, 4, files( 391,  397,  406,  407), files( 417,  433,  428,  444)).
placement(bishop, 5, files( 406,  396,  406,  416), files( 399,  428,  433,  437)).
placement(bishop, 6, files( 397,  400,  397,  395), files( 412,  425,  430,  438)).
placement(bishop, 7, files( 362,  361,  373,  363), files( 414,  420,  427,  428)).
placement(bishop, 8, files( 355,  357,  348,  349), files( 405,  413,  407,  421)).
placement(rook,   1, files( 420,  419,  437,  453), files( 632,  649,  641,  639)).
placement(rook,   2, files( 395,  425,  426,  450), files( 646,  654,  642,  638)).
placement(rook,   3, files( 422,  429,  419,  434), files( 643,  662,  652,  649)).
placement(rook,   4, files( 424,  419,  420,  417), files( 646,  648,  646,  648)).
placement(rook,   5, files( 449,  440,  434,  447), files( 658,  656,  657,  652)).
placement(rook,   6, files( 460,  459,  457,  466), files( 669,  663,  659,  651)).
placement(rook,   7, files( 453,  462,  474,  473), files( 659,  673,  668,  666)).
placement(rook,   8, files( 452,  452,  457,  467), files( 668,  669,  664,  664)).
placement(queen,  1, files(1074, 1085, 1087, 1084), files(1225, 1225, 1220, 1217)).
placement(queen,  2, files(1079, 1068, 1072, 1079), files(1225, 1219, 1222, 1218)).
placement(queen,  3, files(1032, 1046, 1052, 1043), files(1232, 1241, 1241, 1243)).
placement(queen,  4, files(1025, 1030, 1020, 1013), files(1247, 1245, 1238, 1247)).
placement(queen,  5, files(1026, 1020,  996,  996), files(1250, 1254, 1251, 1249)).
placement(queen,  6, files(1005, 1021, 1003, 1008), files(1252, 1255, 1254, 1243)).
placement(queen,  7, files(1021,  998,  994, 1006), files(1264, 1253, 1249, 1248)).
placement(queen,  8, files(1016, 1002, 1003, 1015), files(1259, 1245, 1244, 1250)).
placement(king,   1, files(  28,   40,    6,   15), files( -61,  -49,  -39,  -58)).
placement(king,   2, files(  32,   56,    6,   -2), files( -43,  -39,  -20,  -10)).
placement(king,   3, files(  11,   15,  -18,  -25), files( -38,  -12,    0,    5)).
placement(king,   4, files(   1,   -4,  -18,  -28), files( -11,    0,   17,   15)).
placement(king,   5, files(   0,   -5,  -15,  -19), files(  15,   28,   33,   38)).
placement(king,   6, files(  -7,   -7,   -7,   -8), files(   6,   27,   44,   46)).
placement(king,   7, files(  -7,   -6,   -4,   -4), files(  -8,    8,   37,   40)).
placement(king,   8, files(  -7,   -7,   -6,   -5), files( -12,    0,   16,   28)).

for_advanced_linked_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((4) << 24 + (25)).
for_backward_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((4) << 24 + (3)).
for_bishop_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (-14)).
for_bishop_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((0) << 24 + (1)).
for_bishop_pair(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((38) << 24 + (35)).
for_doubled_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-26) << 24 + (-19)).
for_exposed_backward_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-15) << 24 + (0)).
for_further_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-45) << 24 + (-68)).
for_guarded_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((18) << 24 + (12)).
for_isolated_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (-8)).
for_knight_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (-4)).
for_knight_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-15)).
for_knight_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((5) << 24 + (5)).
for_knight_outpost(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((17) << 24 + (6)).
for_minor_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((22) << 24 + (38)).
for_minor_attacks_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-7) << 24 + (5)).
for_open_line_to_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (4)).
for_passed_chaser_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-4) << 24 + (14)).
for_passed_escort_away(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (-9)).
for_passed_free(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-1) << 24 + (7)).
for_passed_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-14) << 24 + (21)).
for_passed_step(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (-3)).
for_passed_step_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((2) << 24 + (6)).
for_pawn_abreast(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((7) << 24 + (7)).
for_pawn_on_bishops_shade(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (-10)).
for_pressure_squared(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((9) << 24 + (-5)).
for_pressure_with_queen(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (9)).
for_pressure_without_queen(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-2) << 24 + (1)).
for_queen_away_from_king(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-21) << 24 + (-24)).
for_queen_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-3) << 24 + (-4)).
for_queen_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((0) << 24 + (5)).
for_rook_attacks_minor(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((14) << 24 + (25)).
for_rook_attacks_pawn(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-11) << 24 + (24)).
for_rook_cramped(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-4) << 24 + (-7)).
for_rook_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((1) << 24 + (5)).
for_rook_on_half_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((21) << 24 + (6)).
for_rook_on_open_file(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((44) << 24 + (-14)).
for_shelter_advanced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-16) << 24 + (-1)).
for_shelter_missing(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-22) << 24 + (-6)).
for_the_move(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((37) << 24 + (23)).
for_threat_faced(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((-66) << 24 + (-30)).
for_threat_made(Count, Sum0, Sum) :- Sum is Sum0 + Count * ((108) << 24 + (187)).

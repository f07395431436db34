% The rules of chess, its notations, and the game as a channel program.
%
% A square is an atom such as e4. A move is e2-e4, or e7-e8=queen for a promotion; castling is the king's move.
% A piece is piece(Colour, Kind, Square). A position is an opaque ground term, and equal positions are equal terms.

:- module(chess,
          [ initial_position/1, position_pieces/3, side_to_move/2, piece_at/2,
            legal_move/2, legal_move/3, in_check/1, position_status/2, game_status/3, perft/3, mate_in/3,
            fen_position/2, move_san/3, move_uci/2, text_move/3, moves_text/3, read_pgn/2, write_pgn/2,
            print_board/1, print_board/2, board_svg/3,
            chess/3, chess/4, best_chess_move/4,
            attacks/4, square_coordinates/2, previous_move/3, mating_piece/2
          ]).

:- explicit_import.

:- use_module(library(clpfd)).

:- meta_predicate best_chess_move(+, +, :, -).

:- include(chess/board).
:- include(chess/moves).
:- include(chess/endings).
:- include(chess/fen).
:- include(chess/notation).
:- include(chess/pgn).
:- include(chess/drawing).
:- include(chess/game).
:- include(chess/square_sets).
:- include(chess/balance).
:- include(chess/pawns).
:- include(chess/activity).
:- include(chess/dangers).
:- include(chess/estimate).
:- include(chess/weights).
:- include(chess/urgency).
:- include(chess/questions).

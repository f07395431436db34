% Moves as text: standard algebraic notation, and the long form of UCI.

%!  move_uci(+Move, -Text) is det.
%   Text is an atom such as e2e4 or e7e8q. text_move/3 reads it.
move_uci(Move, Text) :-
    must_be(ground, Move),
    (   Move = (From-To = Kind), piece(Letter, black, Kind) -> atomic_list_concat([From, To, Letter], Text)
    ;   Move = From-To -> atom_concat(From, To, Text)
    ;   type_error(chess_move, Move)
    ).

%!  move_san(+Position, ?Move, ?Text) is nondet.
%   Text is the legal Move in standard algebraic notation, as an atom. text_move/3 reads looser forms too.
move_san(Position, Move, Text) :-
    must_be_position(Position),
    named_move(Position, Move, Inner),
    phrase(san(Position, Inner), Parts),
    atomic_list_concat(Parts, Text).

san(Position, Move) -->
    (   { Move = move(_, From, To, castling(_, _)) }
    ->  ( { To > From } -> ['O-O'] ; ['O-O-O'] )
    ;   { Move = move(Letter, _, To, Manner), piece(Letter, _, Kind), square(Name, To), arg(1, Position, Board) },
        mover(Kind, Position, Move),
        ( { is_capture(Board, Move) } -> [x] ; [] ),
        [Name],
        ( { Manner = promotion(New) } -> [=], capital(New) ; [] )
    ),
    { after(Position, Move, Next) },
    ( { is_mated(Next) } -> [#] ; { is_checked(Next) } -> [+] ; [] ).

capital(Kind) --> { once(piece(Letter, white, Kind)) }, [Letter].

% As little of the square of departure as tells the piece from its rivals.
mover(Kind, Position, move(Letter, From, To, _)) -->
    { File is From // 10, Rank is From mod 10, file(File, Name) },
    (   { Kind == pawn }
    ->  ( { File =:= To // 10 } -> [] ; [Name] )
    ;   capital(Kind),
        { findall(Rival, ( legal(Position, move(Letter, Rival, To, _)), Rival \== From ), Rivals) },
        (   { Rivals == [] } -> []
        ;   { forall(member(Rival, Rivals), Rival // 10 =\= File) } -> [Name]
        ;   { forall(member(Rival, Rivals), Rival mod 10 =\= Rank) } -> [Rank]
        ;   [Name, Rank]
        )
    ).

%!  moves_text(+Position, +Moves, -Text) is semidet.
%   Text has the legal Moves from Position with their numbers, as in '1. e4 e5 2. Nf3'.
moves_text(Position, Moves, Text) :-
    numbered_moves(Moves, Position, first, Words),
    atomic_list_concat(Words, ' ', Text).

numbered_moves([], _, _, []).
numbered_moves([Move|Moves], Position, Place, [Word|Words]) :-
    must_be(ground, Move),
    move_san(Position, Move, San),
    ( Place == later, side_to_move(Position, black) -> Word = San ; numbered(Position, San, Word) ),
    legal_move(Position, Move, Next),
    numbered_moves(Moves, Next, later, Words).

numbered(position(_, Side, _, _, _, _, _, Number), Text, Word) :-
    ( Side == white -> Dots = '. ' ; Dots = '... ' ),
    atomic_list_concat([Number, Dots, Text], Word).

%!  text_move(+Position, +Text, -Move) is det.
%   Text names the legal Move, as Nf3, Ng1-f3, g1f3, exd8=Q+, 0-0 or the like. If not, the error says why.
text_move(Position, Text, Move) :-
    must_be_position(Position),
    text_to_string(Text, String),
    string_chars(String, Characters),
    (   string_length(String, Length), Length < 20, phrase(written_move(Pattern), Characters)
    ->  findall(Found, ( fitting(Pattern, Position, Inner), keeps_king_safe(Inner, Position), move_name(Inner, Found) ),
                Moves)
    ;   memberchk(String, ["--", "Z0", "0000"])
    ->  refuse(chess_move, Text, "null moves are not supported"-[])
    ;   refuse(chess_move, Text, "this is not a move; write one like Nf3, exd5, O-O, e8=Q or g1f3"-[])
    ),
    (   Moves = [Only] -> Move = Only
    ;   Moves == [] -> why_illegal(Pattern, Position, Reason), refuse(chess_move, Text, Reason)
    ;   maplist(move_san(Position), Moves, Readings),
        atomic_list_concat(Readings, ' or ', List),
        refuse(chess_move, Text, "it is ambiguous: ~w"-[List])
    ).

% A pattern is castles(Step), or goes(Kind, File, Rank, ToFile-ToRank, Promotion) with variables for what was not
% written.
written_move(Pattern) -->
    (   castle, ( dash ; [] ), castle
    ->  ( ( dash ; [] ), castle -> { Pattern = castles(-20) } ; { Pattern = castles(20) } )
    ;   ( piece_name(Kind) ; { Unnamed = true } ),
        ( file_name(File) ; [] ),
        ( rank_name(Rank) ; [] ),
        ( [Mark], { memberchk(Mark, [x, 'X', :, ×]) } ; dash ; [] ),
        target(File, ToFile, ToRank),
        promoted(Promotion),
        ( [:] ; [] ),
        { ( var(ToRank) -> Unnamed == true, var(Rank) ; true ),
          To = ToFile-ToRank,
          ( Unnamed == true, \+ ground(File-Rank) -> Kind = pawn ; true ),
          ( Kind == pawn, var(File) -> File = ToFile ; true ),
          Pattern = goes(Kind, File, Rank, To, Promotion)
        }
    ),
    remarks.

% A pawn's capture may name only the two files, as in ed or exd.
target(_, ToFile, ToRank) --> file_name(ToFile), rank_name(ToRank).
target(File, ToFile, _) --> { nonvar(File) }, file_name(ToFile), { abs(File - ToFile) =:= 1 }.

castle --> [Character], { memberchk(Character, ['O', '0', o]) }.

dash --> [Character], { memberchk(Character, [-, –, —, ‑]) }.

file_name(File) --> [Character], { file(File, Character) }.

rank_name(Rank) --> [Character], { digit_character(Rank, Character) }.

% A small b is the file.
piece_name(Kind) -->
    [Character],
    { Character \== b, ( piece(Character, _, Kind) ; symbol(Letter, Character), piece(Letter, _, Kind) ) }.

promoted(Kind) -->
    ( [Mark], { memberchk(Mark, [=, /, '(']) } ; [] ),
    ( piece_name(Kind) ; [b], { Kind = bishop } ),
    ( [')'] ; [] ).
promoted(_) --> [].

remarks --> [].
remarks -->
    ( [Mark], { is_remark(Mark) } ; [e, '.', p, '.'] ; [e, '.', p] ; [e, p] ; [c, h] ; [m, a, t, e]
    ; [Mark, 'N'], { is_remark(Mark) }
    ),
    remarks.

% Signs of check, of praise and blame, and of evaluation.
is_remark(Mark) :- sub_atom('+#!? -=/–−†‡±∓⩲⩱∞□‼⁇⁉⁈→↑⇆∆⨀', _, 1, _, Mark), !.

fitting(castles(Step), Position, Move) :-
    Move = move(_, From, To, castling(_, _)),
    possible(Position, Move),
    To - From =:= Step.
fitting(goes(Kind, File, Rank, ToFile-ToRank, Promotion), Position, Move) :-
    Move = move(Letter, From, To, Manner),
    ( var(ToRank) -> between(1, 8, Reached) ; Reached = ToRank ),
    To is 10 * ToFile + Reached,
    possible(Position, Move),
    \+ \+ ( piece(Letter, _, Kind), File is From // 10, Rank is From mod 10 ),
    ( var(Promotion) -> true ; Manner == promotion(Promotion) ).

why_illegal(Pattern, Position, Reason) :-
    side_to_move(Position, Side),
    (   fitting(Pattern, Position, _)
    ->  Reason = "the ~w king would be in check"-[Side]
    ;   Pattern = castles(_)
    ->  Reason = "~w cannot castle there: the right is lost, a piece is between, or the king meets an attack"-[Side]
    ;   Pattern = goes(Kind, File, Rank, To, Promotion),
        To = ToFile-ToRank,
        file(ToFile, Column),
        ( var(ToRank) -> atom_concat('file ', Column, Name) ; atom_concat(Column, ToRank, Name) ),
        (   nonvar(Promotion), fitting(goes(Kind, File, Rank, To, _), Position, _)
        ->  Reason = "there is no promotion to a ~w on ~w"-[Promotion, Name]
        ;   ( var(Kind) -> Kind = piece ; true ),
            (   ground(File-Rank) -> Number is 10 * File + Rank, square(From, Number), atom_concat(' on ', From, Where)
            ;   nonvar(File) -> file(File, Letter), atom_concat(' on file ', Letter, Where)
            ;   nonvar(Rank) -> atom_concat(' on rank ', Rank, Where)
            ;   Where = ''
            ),
            Reason = "no ~w ~w~w can go to ~w"-[Side, Kind, Where, Name]
        )
    ).

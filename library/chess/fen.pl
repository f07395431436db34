% Forsyth-Edwards notation.

%!  fen_position(?Fen, ?Position) is det.
%   Fen is the text of Position, as an atom. It names a square for en passant only if that capture is legal. When it
%   is read, the two counters may be left out, and it may be a line of EPD, of whose operations hmvc and fmvn count.
fen_position(Fen, Position) :-
    (   var(Fen)
    ->  must_be_position(Position),
        position_fen(Position, Fen)
    ;   read_fen(Fen, impossible, Read),
        Position = Read
    ).

% Objection is impossible, or unplayable to let a composed position have more kings.
read_fen(Fen, Objection, Position) :-
    text_to_string(Fen, Text),
    split_string(Text, " \t\r\n\xa0\", " \t\r\n\xa0\", Parts),
    exclude(==(""), Parts, Words),
    without_operations(Words, Fields),
    catch(fields_position(Fields, Objection, Position), bad_fen(Reason), refuse(fen, Fen, Reason)).

% The operations of EPD follow four fields, or in many collections all six. Each is a word, its operands and a
% semicolon, though the last may lack that.
without_operations(Words, Fields) :-
    (   member(Count, [4, 6]), length(Start, Count), append(Start, [First|Others], Words),
        \+ ( member(Word, Start), sub_string(Word, _, _, _, ";") ),
        starts_operations(First, Others)
    ->  atomic_list_concat([First|Others], ' ', Text),
        split_string(Text, "\"", "", Pieces),
        findall(Piece, ( nth0(Place, Pieces, Piece), Place mod 2 =:= 0 ), Unquoted),
        atomic_list_concat(Unquoted, Plain),
        split_string(Plain, ";", " ", Operations),
        (   Count =:= 4
        ->  operand("hmvc", Operations, "0", Clock), operand("fmvn", Operations, "1", Number),
            append(Start, [Clock, Number], Fields)
        ;   Fields = Start
        )
    ;   member(Count, [3, 5]), length(Start, Count), append(Start, [Last|Later], Words),
        sub_string(Last, Before, _, _, ";"), Before > 0
    ->  sub_string(Last, 0, Before, _, Field),
        sub_string(Last, Before, _, 0, Rest),
        append(Start, [Field, Rest|Later], Apart),
        without_operations(Apart, Fields)
    ;   Fields = Words
    ).

starts_operations(First, Others) :-
    string_chars(First, [Initial|Later]),
    (   Initial == (;)
    ->  true
    ;   char_type(Initial, alpha), \+ char_type(Initial, digit),
        ( member(Word, [First|Others]), sub_string(Word, _, _, _, ";") -> true ; Later \== [], Others \== [] )
    ).

operand(Code, Operations, Default, Operand) :-
    (   member(Operation, Operations), split_string(Operation, " ", "", [Code, Given])
    ->  Operand = Given
    ;   Operand = Default
    ).

position_fen(position(Board, Side, Rights, Passed, _, _, Clock, Number), Fen) :-
    findall(Row, ( between(1, 8, Up), Rank is 9 - Up, rank_text(Board, Rank, Row) ), Rows),
    atomic_list_concat(Rows, /, Placement),
    side_letter(Side, Mover),
    ( Rights == [] -> Castling = (-) ; atomic_list_concat(Rights, Castling) ),
    ( square(Name, Passed) -> true ; Name = (-) ),
    atomic_list_concat([Placement, Mover, Castling, Name, Clock, Number], ' ', Fen).

side_letter(white, w).
side_letter(black, b).

rank_text(Board, Rank, Text) :-
    findall(Content, ( file(File, _), Square is 10 * File + Rank, at(Board, Square, Content) ), Contents),
    clumped(Contents, Runs),
    findall(Part,
            ( member(Content-Count, Runs),
              ( Content == empty -> Part = Count ; between(1, Count, _), Part = Content )
            ),
            Parts),
    atomic_list_concat(Parts, Text).

bad_field(Number, Format-Arguments) :-
    nth1(Number, [pieces, 'side to move', castling, 'en passant', 'halfmove clock', 'move number'], Name),
    throw(bad_fen("field ~d (~w): ~@"-[Number, Name, format(Format, Arguments)])).

fields_position(Fields, Objection, Position) :-
    length(Fields, Count),
    (   between(4, 6, Count), append(Fields, Defaults, All), append(_, Defaults, ["0", "1"]), All = [_, _, _, _, _, _]
    ->  All = [Placement, Mover, Castling, EnPassant, Halves, Moves]
    ;   throw(bad_fen("it has 6 fields, of which the last 2 may be left out, but this has ~d"-[Count]))
    ),
    read_board(Placement, Board),
    ( side_letter(Side, Letter), atom_string(Letter, Mover) -> true ; bad_field(2, "~q is not w or b"-[Mover]) ),
    ( call(Objection, Board, Side, Reason) -> bad_field(1, Reason) ; true ),
    read_rights(Castling, Board, Rights),
    read_passed(EnPassant, Board, Side, Passed),
    read_counter(5, Halves, Clock),
    read_counter(6, Moves, Given),
    Number is max(1, Given),
    kings(Board, Side, Kings),
    position(Board, Side, Rights, Passed, Kings, Clock, Number, Position).

read_board(Placement, Board) :-
    split_string(Placement, "/", "", Rows),
    length(Rows, Count),
    ( Count =:= 8 -> true ; bad_field(1, "there are ~d ranks, not 8"-[Count]) ),
    maplist(read_rank, Rows, [8, 7, 6, 5, 4, 3, 2, 1], Ranks),
    append(Ranks, Changes),
    empty_board(Empty),
    changed_board(Empty, Changes, Board).

read_rank(Row, Rank, Changes) :-
    string_chars(Row, Characters),
    maplist(read_contents(Rank), Characters, Runs),
    append(Runs, Contents),
    length(Contents, Count),
    ( Count =:= 8 -> true ; bad_field(1, "rank ~d has ~d squares, not 8"-[Rank, Count]) ),
    findall(Square-Content, ( nth1(File, Contents, Content), Square is 10 * File + Rank ), Changes).

read_contents(Rank, Character, Contents) :-
    (   piece(Character, _, _) -> Contents = [Character]
    ;   digit_character(Count, Character) -> length(Contents, Count), maplist(=(empty), Contents)
    ;   bad_field(1, "~q in rank ~d is neither a piece nor a count of squares"-[Character, Rank])
    ).

digit_character(Digit, Character) :- nth1(Digit, ['1', '2', '3', '4', '5', '6', '7', '8'], Character).

read_rights(Text, Board, Rights) :-
    ( Text == "-" -> Letters = [] ; string_chars(Text, Letters) ),
    forall(member(Letter, Letters), must_be_right(Letter, Board)),
    findall(Right, ( castling(Right, _, _, _, _, _), memberchk(Right, Letters) ), Rights).

must_be_right(Letter, Board) :-
    (   castling(Letter, King, _, Rook, _, _), piece(Letter, Side, _)
    ->  (   stands(Board, King, Side, king), stands(Board, Rook, Side, rook)
        ->  true
        ;   square(KingName, King), square(RookName, Rook),
            bad_field(3, "~w needs the ~w king on ~w and a rook on ~w"-[Letter, Side, KingName, RookName])
        )
    ;   bad_field(3, "~q is not K, Q, k or q"-[Letter])
    ).

read_passed(Text, Board, Side, Passed) :-
    atom_string(Name, Text),
    (   Name == (-) -> Passed = none
    ;   \+ square(Name, _) -> bad_field(4, "~q is not a square"-[Text])
    ;   square(Name, Passed), has_just_passed(Board, Side, Passed) -> true
    ;   opponent(Side, Them), bad_field(4, "no ~w pawn has just passed ~w"-[Them, Name])
    ).

% A pawn of Side's opponent stands as if it had just made a double step over Passed.
has_just_passed(Board, Side, Passed) :-
    square(_, Passed),
    own_rank(Side, Passed, 6),
    forward(Side, Step),
    Home is Passed + Step,
    Arrived is Passed - Step,
    at(Board, Home, empty),
    at(Board, Passed, empty),
    opponent(Side, Them),
    stands(Board, Arrived, Them, pawn).

read_counter(Field, Text, Count) :-
    string_codes(Text, Codes),
    (   forall(member(Code, Codes), between(0'0, 0'9, Code)), string_length(Text, Length), Length =< 9
    ->  number_codes(Count, Codes)
    ;   bad_field(Field, "~q is not a count"-[Text])
    ).

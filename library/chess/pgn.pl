% Portable game notation. A game is pgn(Tags, Start, Moves, Result), and a tag is Name-Text.

%!  read_pgn(+Stream, -Game) is det.
%   Game is the next on Stream, or end_of_file. Moves are those of the main line, and Result is '1-0', '0-1',
%   '1/2-1/2' or *. An error names the line and the move, and leaves the stream at the game after.
%   A line or a comment may have a million characters, and a main line 100,000 moves; past that, the error is
%   representation_error(pgn_size).
read_pgn(Stream, Game) :-
    tags(Stream, [], Tags),
    max_tokens(Room),
    tokens(Stream, 0, Room, Tokens),
    (   Tags-Tokens == []-[]
    ->  Game = end_of_file
    ;   forall(( member(Line-bad(Reason), Tags) ; member(Line-bad(Reason), Tokens) ), bad_pgn(Line, Reason)),
        forall(other_variant(Tags, Place, Variant),
               print_message(warning, format("line ~d: the variant ~q is read as standard chess", [Place, Variant]))),
        (   tag(fen, Tags, Line, Fen)
        ->  set_up(Line, Fen, Start)
        ;   initial_position(Start)
        ),
        main_line(Tokens, Start, Moves, Result),
        pairs_values(Tags, Named),
        Game = pgn(Named, Start, Moves, Result)
    ).

tag(LowerCase, Tags, Line, Value) :- member(Line-(Name-Value), Tags), downcase_atom(Name, LowerCase), !.

other_variant(Tags, Line, Variant) :-
    tag(variant, Tags, Line, Variant),
    downcase_atom(Variant, Name),
    \+ memberchk(Name, ['', standard, chess, normal, classical, 'from position']).

max_line_length(1_000_000).

% The rules end every game well before this.
max_tokens(100_000).

too_long(Stream, Format, Most) :-
    line_count(Stream, Line),
    format(atom(Reason), "line ~d: ~@", [Line, format(Format, [Most])]),
    throw(error(representation_error(pgn_size), context(_, Reason))).

% Every character outside a comment is read here.
next_character(Stream, Character) :-
    line_position(Stream, Column),
    max_line_length(Most),
    ( Column > Most -> too_long(Stream, "a line may have at most ~D characters", Most) ; get_char(Stream, Character) ).

set_up(Line, Fen, Start) :-
    catch(read_fen(Fen, unplayable, Start), error(_, context(_, Why)), bad_pgn(Line, "the FEN tag, ~w"-[Why])),
    arg(1, Start, Board),
    forall(wrong_king_count(Board, _, Format-Arguments),
           print_message(warning, format("line ~d: ~@, and only the rearmost can be checked",
                                         [Line, format(Format, Arguments)]))).

bad_pgn(Line, Format-Arguments) :- refuse(pgn, line(Line), "line ~d: ~@"-[Line, format(Format, Arguments)]).

main_line([], _, [], *).
main_line([Line-Token|Tokens], Position, Moves, Result) :-
    (   Token = result(Result)
    ->  Moves = []
    ;   Token = move(Text),
        catch(text_move(Position, Text, Move), error(_, context(_, Why)), bad_move(Line, Position, Text, Why)),
        legal_move(Position, Move, Next),
        Moves = [Move|Later],
        main_line(Tokens, Next, Later, Result)
    ).

bad_move(Line, Position, Text, Why) :-
    ( sub_string(Text, 0, 30, _, Shown) -> true ; Shown = Text ),
    format(atom(Quoted), "~q", [Shown]),
    numbered(Position, Quoted, Word),
    bad_pgn(Line, "move ~w: ~w"-[Word, Why]).

% A tag may be repeated. But a game's first tag, when it comes again after an empty line, starts the next game.
tags(Stream, Seen, Tags) :-
    line_count(Stream, Before),
    skip_layout(Stream),
    line_count(Stream, Line),
    (   peek_char(Stream, '['),
        peek_string(Stream, 80, Ahead),
        split_string(Ahead, "\"]\n", "[ \t", [Word|_]),
        atom_string(Name, Word),
        \+ ( Line > Before + 1, last(Seen, Name) )
    ->  characters_until(Stream, ['"', ']', '\n', '\r'], _),
        (   next_character(Stream, '"'), tag_value(Stream, Characters)
        ->  string_chars(Value, Characters), Tag = Name-Value
        ;   Tag = bad("a tag looks like [Name \"text\"]"-[])
        ),
        Tags = [Line-Tag|Others],
        tags(Stream, [Name|Seen], Others)
    ;   Tags = []
    ).

% The value ends at the quote before the bracket, as people do not always escape the others.
tag_value(Stream, Characters) :-
    next_character(Stream, Character),
    \+ memberchk(Character, [end_of_file, '\n', '\r']),
    (   Character == '"', skip_blanks(Stream), peek_char(Stream, ']')
    ->  next_character(Stream, _), Characters = []
    ;   Character == (\), peek_char(Stream, Escaped), memberchk(Escaped, ['"', \])
    ->  next_character(Stream, _), Characters = [Escaped|More], tag_value(Stream, More)
    ;   Characters = [Character|More], tag_value(Stream, More)
    ).

% Skips blanks only if the closing bracket follows them.
skip_blanks(Stream) :-
    peek_string(Stream, 80, Ahead),
    (   once(sub_string(Ahead, Count, _, _, "]")),
        sub_string(Ahead, 0, Count, _, Gap),
        split_string(Gap, "", " \t", [""])
    ->  read_string(Stream, Count, _)
    ;   true
    ).

% The moves and the result of the main line, each with its line. Depth counts the open variations, and Room the
% tokens that may still come.
tokens(Stream, Depth, Room, Tokens) :-
    ( Room < 0 -> max_tokens(Most), too_long(Stream, "a game may have at most ~D moves", Most) ; Left is Room - 1 ),
    skip_layout(Stream),
    line_count(Stream, Line),
    peek_char(Stream, Character),
    (   memberchk(Character, [end_of_file, '['])
    ->  ( Depth > 0 -> Tokens = [Line-bad("a variation has no closing )"-[])] ; Tokens = [] )
    ;   Character == '{'
    ->  Tokens = [Line-bad("a comment has no closing }"-[])], read_string(Stream, _, _)
    ;   memberchk(Character-Change, ['('-1, ')'-(-1), '}'-none])
    ->  next_character(Stream, _),
        (   Change \== none, Deeper is Depth + Change, Deeper >= 0
        ->  tokens(Stream, Deeper, Room, Tokens)
        ;   Tokens = [Line-bad("~w closes nothing"-[Character])|More], tokens(Stream, Depth, Left, More)
        )
    ;   Depth =:= 0, spaced_result(Stream, Character, Result)
    ->  Tokens = [Line-result(Result)]
    ;   next_character(Stream, _),
        rest_of_word(Stream, Rest),
        (   Depth =:= 0, word_tokens([Character|Rest], Found), Found \== []
        ->  findall(Line-Token, member(Token, Found), Tokens, More),
            ( last(Found, result(_)) -> More = [] ; tokens(Stream, Depth, Left, More) )
        ;   tokens(Stream, Depth, Room, Tokens)
        )
    ).

% A piece in brackets, as in e8(Q), is no variation.
rest_of_word(Stream, Characters) :-
    Stops = [layout, '(', ')', '{', '}', ;, $, '['],
    characters_until(Stream, Stops, Start),
    (   peek_char(Stream, '('), peek_string(Stream, 3, Piece), memberchk(Piece, ["(Q)", "(R)", "(B)", "(N)"])
    ->  read_string(Stream, 3, _),
        string_chars(Piece, Promotion),
        characters_until(Stream, Stops, End),
        append([Start, Promotion, End], Characters)
    ;   Characters = Start
    ).

spaced_result(Stream, First, Result) :-
    member(First-Text-Result,
           ['1'-"1 - 0"-'1-0', '0'-"0 - 1"-'0-1', '1'-"1/2 - 1/2"-'1/2-1/2', '½'-"½ - ½"-'1/2-1/2']),
    string_length(Text, Length),
    peek_string(Stream, Length, Text),
    read_string(Stream, Length, _).

% A word may be a move with its number before it and the result after it, or any of these alone.
word_tokens(Characters, Tokens) :-
    (   result_word(Word, Result), atom_chars(Word, End), append(Start, End, Characters)
    ->  move_tokens(Start, Tokens, [result(Result)])
    ;   move_tokens(Characters, Tokens, [])
    ).

% There is no move in a number, an annotation glyph or a sign of evaluation.
move_tokens(Characters, Tokens, Later) :-
    (   move_number(Characters, Rest),
        Rest = [First|_], First \== ($),
        \+ ( maplist(is_remark, Rest), Rest \== [-, -] ),
        string_chars(Text, Rest),
        \+ memberchk(Text, ["e.p.", "ep", "e.p", "N", "TN", "mate", "ch"])
    ->  Tokens = [move(Text)|Later]
    ;   Tokens = Later
    ).

result_word('1-0', '1-0').  result_word('0-1', '0-1').  result_word('1/2-1/2', '1/2-1/2').  result_word(*, *).
result_word('1–0', '1-0').  result_word('0–1', '0-1').  result_word('1:0', '1-0').  result_word('0:1', '0-1').
result_word('½-½', '1/2-1/2').  result_word('½–½', '1/2-1/2').  result_word('1/2', '1/2-1/2').

move_number(Characters, Rest) :-
    after_digits(Characters, After),
    ( After = [Dot|_], \+ memberchk(Dot, ['.', …]) -> Rest = Characters ; after_dots(After, Rest) ).

after_digits(Characters, Rest) :-
    ( Characters = [Digit|More], char_type(Digit, digit(_)) -> after_digits(More, Rest) ; Rest = Characters ).

after_dots(Characters, Rest) :-
    ( Characters = [Dot|More], memberchk(Dot, ['.', …]) -> after_dots(More, Rest) ; Rest = Characters ).

is_layout(Character) :- ( char_type(Character, space) -> true ; memberchk(Character, ['\xa0\', '\xfeff\', '\x1a\']) ).

characters_until(Stream, Stops, Characters) :-
    peek_char(Stream, Character),
    (   ( Character == end_of_file ; memberchk(Character, Stops) ; Stops = [layout|_], is_layout(Character) )
    ->  Characters = []
    ;   next_character(Stream, _), Characters = [Character|More], characters_until(Stream, Stops, More)
    ).

% Also skips comments, but for one that never ends.
skip_layout(Stream) :-
    peek_char(Stream, Character),
    (   Character == end_of_file -> true
    ;   is_layout(Character) -> next_character(Stream, _), skip_layout(Stream)
    ;   memberchk(Character, [;, '%']) -> characters_until(Stream, ['\n', '\r'], _), skip_layout(Stream)
    ;   Character == '{', comment_ends(Stream, 256) -> skip(Stream, 0'}), skip_layout(Stream)
    ;   true
    ).

comment_ends(Stream, Length) :-
    peek_string(Stream, Length, Ahead),
    (   sub_string(Ahead, _, _, _, "}") -> true
    ;   string_length(Ahead, Length),
        max_line_length(Most),
        ( Length > Most -> too_long(Stream, "a comment may have at most ~D characters", Most) ; true ),
        Longer is min(4 * Length, Most + 2),
        comment_ends(Stream, Longer)
    ).

%!  write_pgn(+Stream, +Game) is det.
%   Writes a game in the export format. The seven tags that PGN requires are added where they are missing.
write_pgn(Stream, pgn(Given, Start, Moves, Result)) :-
    ( numbered_moves(Moves, Start, first, Words) -> true ; domain_error(legal_moves, Moves) ),
    findall(Name-Value,
            ( member(Name-Default,
                     ['Event'-(?), 'Site'-(?), 'Date'-'????.??.??', 'Round'-(?), 'White'-(?), 'Black'-(?)]),
              ( memberchk(Name-Value, Given) -> true ; Value = Default )
            ),
            Required),
    ( initial_position(Start) -> Setup = [] ; fen_position(Fen, Start), Setup = ['SetUp'-1, 'FEN'-Fen] ),
    pairs_keys(Required, Names),
    exclude({Names}/[Name-_]>>memberchk(Name, ['Result', 'SetUp', 'FEN'|Names]), Given, Others),
    append([Required, ['Result'-Result], Setup, Others], Tags),
    forall(member(Tag, Tags), write_tag(Stream, Tag)),
    nl(Stream),
    append(Words, [Result], All),
    foldl(write_word(Stream), All, 0, _),
    format(Stream, "~n~n", []).

write_tag(Stream, Name-Value) :-
    format(chars(Characters), "~w", [Value]),
    format(Stream, "[~w \"", [Name]),
    forall(member(Character, Characters),
           (   memberchk(Character, ['"', \]) -> format(Stream, "\\~w", [Character])
           ;   char_type(Character, cntrl) -> put_char(Stream, ' ')
           ;   put_char(Stream, Character)
           )),
    format(Stream, "\"]~n", []).

write_word(Stream, Word, Column, Next) :-
    atom_length(Word, Length),
    (   Column =:= 0 -> Next = Length
    ;   Column + Length >= 79 -> nl(Stream), Next = Length
    ;   put_char(Stream, ' '), Next is Column + 1 + Length
    ),
    write(Stream, Word).

% The options of streams, of reading and of writing: each works, or says that it is not supported.

:- encoding(utf8).
:- discontiguous t/3.

outcome(Goal, Result, Outcome) :- catch(( Goal -> Outcome = Result ; Outcome = false ), error(Outcome, _), true).

with_file(File, Mode, Options, Stream, Goal) :-
    setup_call_cleanup(open(File, Mode, Stream, Options), once(Goal), close(Stream)).

% written(+Options, -Stream, :Goal, -Bytes): the file that Goal writes, with a character for each byte.
written(Options, Stream, Goal, Bytes) :-
    tmp_file(case, File),
    with_file(File, write, Options, Stream, Goal),
    read_file_to_string(File, Bytes, [encoding(octet)]).

reading(Bytes, Options, Stream, Goal) :-
    tmp_file(case, File),
    with_file(File, write, [encoding(octet)], Out, write(Out, Bytes)),
    with_file(File, read, Options, Stream, Goal).

shown(Term, Options, Text) :- outcome(with_output_to(string(String), write_term(Term, Options)), String, Text).

% Streams.

t(dos_output, Bytes-Count, written([newline(dos)], S, (format(S, "a~nb~n", []), byte_count(S, Count)), Bytes)).
t(dos_output_from_here_on, Bytes, written([], S, (nl(S), set_stream(S, newline(dos)), nl(S)), Bytes)).
t(dos_input, Text-Count-Now,
  (member(Newline, [posix, dos, detect]),
   reading("a\r\nb\r\n", [newline(Newline)], S,
           (read_string(S, _, Text), byte_count(S, Count), stream_property(S, newline(Now)))))).
t(dos_input_repositioned, [B, Again],
  reading("a.\r\n\r\nb.\r\nc.\r\n", [newline(dos)], S,
          (read(S, _), read_line_to_string(S, _), stream_property(S, position(P)), read(S, B), read(S, _),
           set_stream_position(S, P), read(S, Again)))).
t(dos_input_turned_off, Text,
  reading("a\r\nb\r\n", [newline(dos)], S, (read_string(S, 2, _), set_stream(S, newline(posix)), read_string(S, _, Text)))).
t(unrepresentable, Outcome,
  (member(Style, [error, prolog, unicode, xml]),
   outcome(written([encoding(ascii)], S, (set_stream(S, representation_errors(Style)), write(S, aéλ)), Bytes), Bytes, Outcome))).
t(mark_is_noticed, Mark, (member(Bytes, ["\xef\\xbb\\xbf\a", "a"]), reading(Bytes, [], S, stream_property(S, bom(Mark))))).
t(lock_keeps_others_out, Kind-Kept,
  (tmp_file(case, File),
   with_file(File, write, [lock(write)], S,
             (write(S, kept), flush_output(S),
              catch(open(File, write, _, [lock(write), wait(false)]), error(permission_error(Kind, _, _), _), true))),
   read_file_to_string(File, Kept, []))).
t(created_with_permissions, Runs,
  (member(Permissions, [[default], [all]]), tmp_file(case, File), with_file(File, write, [create(Permissions)], _, true),
   ( access_file(File, execute) -> Runs = true ; Runs = false ))).
t(small_buffer, Size,
  (tmp_file(case, File), with_file(File, write, [], S, (set_stream(S, buffer_size(2)), write(S, abc), size_file(File, Size))))).
t(stream_settings_refused, Outcome,
  (member(Setting, [timeout(1), write_errors(ignore), locale(other), newline(mac), timeout(infinite)]),
   written([], S, outcome(set_stream(S, Setting), true, Outcome), _))).
t(forged_positions, Outcome,
  (Huge is 2^59, Beyond is 2^70,
   member(Goal, [seek(S, -1, bof, _), seek(S, Beyond, current, _), seek(S, Beyond, eof, _),
                 set_stream_position(S, '$stream_position'(Huge, 1, 0, 0))]),
   open_string("abc", S), outcome(Goal, true, Outcome), close(S))).
t(only_captures_are_captured, Outcome, outcome('$captured'(user_output, atom(_)), true, Outcome)).
t(aliases_move, [First, Second, Standard],
  (open_string("a", A), open_string("b", B), set_stream(A, alias(case)), set_stream(B, alias(case)),
   set_stream(B, alias(user_input)), findall(Alias, stream_property(A, alias(Alias)), First), close(A),
   findall(Alias, stream_property(B, alias(Alias)), Second), close(B),
   findall(Alias, (member(Alias, [case, user_input]), stream_property(_, alias(Alias))), Standard))).
t(closed_streams_stay_closed, Kind,
  (open_string("a", S), close(S), open_string("b", _), catch(get_char(S, _), error(existence_error(Kind, _), _), true))).

% Files.

t(file_options, Outcome,
  (member(Options, [[file_type(other)], [access([read, other])], [solutions(all), access(read)]]),
   outcome(absolute_file_name('no such file', _, Options), true, Outcome))).
t(file_name_expanded, Same,
  (tmp_file_stream(text, File, S), close(S), atom_concat(File, *, Pattern),
   absolute_file_name(Pattern, Found, [expand(true), access([read, write])]), ( Found == File -> Same = true ; Same = Found ))).

% Reading.

t(comments, Places,
  (open_string("a. % one\n% two\n\n  % three\n /* é */ f(x) % in\n . % after", S), read(S, _), read_term(S, _, [comments(Comments)]),
   findall(Count-Line-Text,
           (member(P-Text, Comments), stream_position_data(char_count, P, Count), stream_position_data(line_count, P, Line)),
           Places))).
t(subterm_positions, P,
  (member(Text, [" f(é, \"s\", -1, [])", "[1,2|T]", "[a]", "{a}", "(b + - c) * 2", "'q'(x)", "g()", "a :- b, c"]),
   term_string(_, Text, [subterm_positions(P)]))).
t(subterm_positions_count_from_the_start, P, (open_string("é. f(b).", S), read(S, _), read_term(S, _, [subterm_positions(P)]))).
t(read_options, Outcome,
  (member(Text-Option, ["f(A,_b)"-var_prefix(true), "'a\\n'"-character_escapes(false), "a b"-syntax_errors(quiet),
                        "a"-syntax_errors(other), "a"-cycles(true), "a"-unheard_of(1)]),
   outcome(term_string(Term, Text, [Option]), Term, Outcome))).
t(empty_list_reads_back, Term, (term_to_atom([], Atom), term_to_atom(Term, Atom))).
t(reading_on_after_an_error, Term, (open_string("a b. c.", S), read_term(S, Term, [syntax_errors(dec10)]))).
t(prefix_operators_obey_their_priority, Outcome,
  (member(Text, ["dynamic dynamic a", ":- :- a", ":- dynamic a", "a = \\+ b", "- - a", "2 ** - a", "2 ^ - a", "f(:- a)", "a = \\+"]),
   outcome(term_string(Term, Text), Term, Outcome))).
t(characters_converted, [First, Second, Third],
  (open_string("f(é, 'é', \"é\", 0'é, xé)! g('it''s é', é). é.", S),
   setup_call_cleanup((char_conversion(é, e), char_conversion(!, '.'), set_prolog_flag(char_conversion, true)),
                      (read(S, First), read(S, Second), set_prolog_flag(char_conversion, false), read(S, Third)),
                      (char_conversion(é, é), char_conversion(!, !))))).

% Writing.

hide(secret, _) :- write(***).

t(write_options, Text,
  (member(Term-Options, [{a}-[brace_terms(false)], [a]-[no_lists(true), quoted(true)], f(secret)-[portray_goal(hide)],
                         'a\x1\'-[quoted(true), character_escapes_unicode(true)],
                         'a\x1\'-[quoted(true), character_escapes_unicode(false)],
                         a-[attributes(write)], a-[character_escapes(false)], a-[attributes(ignore)]]),
   shown(Term, Options, Text))).
t(partial_terms_do_not_fuse, Text,
  with_output_to(string(Text), forall(member(Term, [a, b, +, -1]), write_term(Term, [partial(true)])))).
t(cycles_refused, Kind, (X = f(X), catch(write_term(X, [cycles(false)]), error(domain_error(Kind, _), _), true))).
t(format_directives, Text, format(string(Text), "~3s ~2E ~G ~2f ~2f ~0f", ["abcde", 1.5, 1.0e-10, 7, -1r8, 5r2])).
t(iso_writing, Text,
  setup_call_cleanup(set_prolog_flag(iso, true),
                     format(string(Text), "~q", [[1.0e100, -(1*2), -(1+2), +(1), '\33\', 'it''s']]),
                     set_prolog_flag(iso, false))).

% Long text.

t(long_integers_read_back, Length, (X is -(7^100000), term_to_atom(f(X), A), term_to_atom(f(Y), A), X == Y, atom_length(A, Length))).
t(every_character_of_long_text_is_found, Length,
  (member(Length, [63, 64, 127, 128, 129, 192, 300]),
   findall(Code, (between(1, Length, I), Kind is I * I mod 7 mod 4, nth0(Kind, [0'a, 0'é, 0'日, 0x1F600], Code)), Codes),
   atom_codes(Atom, Codes), string_codes(Made, Codes), findall(Made, true, [String]), String == Made,
   atom_length(Atom, Length), string_length(String, Length), string_codes(String, Codes),
   forall(nth1(I, Codes, Code), (string_code(I, String, Code), string_code(I, Atom, Code))),
   findall(Code, (sub_atom(Atom, _, 1, _, Char), char_code(Char, Code)), Codes),
   sub_string(String, Length, 0, 0, ""), Beyond is Length + 1, \+ string_code(Beyond, String, _))).

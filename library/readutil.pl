% Reading lines and whole files.

:- module(readutil,
          [ read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2,
            read_stream_to_codes/3, read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3
          ]).

%!  read_line_to_string(+Stream, -Line) is det.
%!  read_line_to_codes(+Stream, -Codes) is det.
%   The next line without its ending, or end_of_file.
read_line_to_string(Stream, Line) :-
    read_string(Stream, "\n", "\r", End, Text),
    ( End == -1, Text == "" -> Line = end_of_file ; Line = Text ).

read_line_to_codes(Stream, Codes) :-
    read_line_to_string(Stream, Line),
    ( Line == end_of_file -> Codes = Line ; string_codes(Line, Codes) ).

%!  read_line_to_codes(+Stream, -Codes, ?Tail) is det.
%   The next line with its ending, before Tail. At the end of the input, Tail is [].
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, "\n", "", End, Text),
    ( End == -1 -> Tail = [], string_codes(Text, Codes) ; format(codes(Codes, Tail), "~s~n", [Text]) ).

%!  read_stream_to_codes(+Stream, -Codes) is det.
%!  read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
%   All that is left of Stream.
read_stream_to_codes(Stream, Codes) :- read_stream_to_codes(Stream, Codes, []).

read_stream_to_codes(Stream, Codes, Tail) :- read_string(Stream, _, Text), format(codes(Codes, Tail), "~s", [Text]).

%!  read_file_to_string(+File, -String, +Options) is det.
%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   All of File. Options are those of open/4, and tail(Tail) for the lists.
read_file_to_string(File, String, Options) :- with_file(File, Options, Stream, read_string(Stream, _, String)).

read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []),
    with_file(File, Options, Stream, read_stream_to_codes(Stream, Codes, Tail)).

read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    with_file(File, Options, Stream, read_terms(Stream, Options, Terms, Tail)).

with_file(Spec, Options, Stream, Goal) :-
    absolute_file_name(Spec, File, [access(read)|Options]),
    setup_call_cleanup(open(File, read, Stream, Options), Goal, close(Stream)).

read_terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|More], read_terms(Stream, Options, More, Tail) ).

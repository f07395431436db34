% Parsing a file with a grammar, as a list of codes that is read on demand.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2]).

:- also_known_as(library(pio)).
:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%!  phrase_from_file(:Grammar, +File) is nondet.
%!  phrase_from_file(:Grammar, +File, +Options) is nondet.
%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%   Grammar describes the codes of the input. Options are those of open/4.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), phrase_from_stream(Grammar, Stream), close(Stream)).

phrase_from_stream(Grammar, Stream) :- stream_to_lazy_list(Stream, Codes), phrase(Grammar, Codes).

%!  stream_to_lazy_list(+Stream, -Codes) is det.
%   Codes are read from Stream as far as unification looks at them.
stream_to_lazy_list(Stream, Codes) :- put_attr(Codes, pure_input, unread(Stream, _)).

% What has been read is kept in the attribute, where backtracking does not reach.
attr_unify_hook(State, Value) :-
    State = unread(Stream, Kept),
    (   var(Kept)
    ->  read_pending_codes(Stream, Codes, Tail),
        ( Tail == [] -> true ; stream_to_lazy_list(Stream, Tail) ),
        nb_setarg(2, State, Codes)
    ;   true
    ),
    arg(2, State, Value).

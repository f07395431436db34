% What the predicates that explain have in common: their options, and where their output goes.

:- module('$outlines', ['$check_options'/3, '$show_outline'/2, '$write_file'/2]).

'$check_options'(Options, Domain, Known) :-
    must_be(list, Options),
    forall(member(Option, Options),
           ( nonvar(Option), memberchk(Option, [format(_), to(_)|Known]) -> true ; domain_error(Domain, Option) )).

% Without format(Format), the extension of to(File) decides. Without either, an embedding program may take the data.
'$show_outline'(Outline, Options) :-
    \+ memberchk(format(_), Options),
    \+ memberchk(to(_), Options),
    '$hand_over_outline'(Outline),
    !.
'$show_outline'(Outline, Options) :-
    (   memberchk(format(Format), Options) -> true
    ;   memberchk(to(File), Options), file_name_extension(_, Format, File), memberchk(Format, [json, dot, svg, html])
    -> true
    ;   Format = text
    ),
    '$render'(Format, Outline, Text),
    ( memberchk(to(File), Options) -> '$write_file'(File, Text) ; write(Text) ).

'$write_file'(File, Text) :- setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)).

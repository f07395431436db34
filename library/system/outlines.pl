% What the predicates that explain have in common: their options, and where their output goes.

:- module('$outlines',
          [ '$check_options'/3, '$refuse_options'/3, '$asks_for_output'/1, '$output_format'/2, '$output'/2,
            '$show_outline'/2, '$write_file'/2
          ]).

'$check_options'(Options, Domain, Known) :-
    must_be(list, Options),
    forall(member(Option, Options),
           (   var(Option) -> instantiation_error(Option)
           ;   memberchk(Option, [format(_), to(_)|Known]) -> true
           ;   domain_error(Domain, Option)
           )).

% The options that unify with one of Refused exist, but the predicate Culprit could do nothing with them.
'$refuse_options'(Options, Refused, Culprit) :-
    forall(( member(Option, Options), \+ \+ memberchk(Option, Refused) ),
           throw(error(domain_error(supported_option, Option), context(Culprit, _)))).

'$asks_for_output'(Options) :- ( memberchk(format(_), Options) -> true ; memberchk(to(_), Options) ).

% Without format(Format), the extension of to(File) decides.
'$output_format'(Options, Format) :-
    (   memberchk(format(Given), Options)
    ->  Format = Given
    ;   memberchk(to(File), Options), file_name_extension(_, Extension, File),
        memberchk(Extension, [json, dot, svg, html])
    ->  Format = Extension
    ;   Format = text
    ).

'$output'(Text, Options) :- ( memberchk(to(File), Options) -> '$write_file'(File, Text) ; write(Text) ).

% If no output is asked for, an embedding program may take the data.
'$show_outline'(Outline, Options) :-
    (   \+ '$asks_for_output'(Options), '$takes_outlines'
    ->  '$hand_over_outline'(Outline, none)
    ;   '$output_format'(Options, Format),
        '$render'(Format, Outline, Text),
        '$output'(Text, Options)
    ).

'$write_file'(File, Text) :- setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)).

% Templates of format/2 that do not fit their arguments.

:- module(check_templates, [format_call/3, format_problem/3]).

:- explicit_import.

%!  format_call(+Goal, -Template, -Arguments) is semidet.
%   Goal fills in a template.
format_call(format(Template), Template, []).
format_call(format(Template, Arguments), Template, Arguments).
format_call(format(_, Template, Arguments), Template, Arguments).
format_call(debug(_, Template, Arguments), Template, Arguments).

%!  format_problem(+Template, +Arguments, -Problem) is semidet.
%   Problem is arguments(Template, Wanted, Given), or directive(Template, Char) for an unknown one.
format_problem(Template, Arguments, Problem) :-
    is_of_type(text, Template),
    text_to_string(Template, String),
    string_chars(String, Chars),
    template_needs(Chars, 0, Needs),
    (   Needs = unknown(Char)
    ->  Problem = directive(String, Char)
    ;   (   is_list(Arguments) -> length(Arguments, Given)
        ;   nonvar(Arguments), Arguments \= [_|_], Arguments \= _:_, Given = 1
        ),
        Given =\= Needs,
        Problem = arguments(String, Needs, Given)
    ).

% Needs is the number of arguments, or unknown(Char).
template_needs([], Count, Count).
template_needs([Char|Chars], Before, Needs) :-
    (   Char \== (~)
    ->  template_needs(Chars, Before, Needs)
    ;   phrase(directive(Starred, Letter), Chars, Rest),
        (   directive_takes(Letter, Taken)
        ->  After is Before + Starred + Taken,
            template_needs(Rest, After, Needs)
        ;   Needs = unknown(Letter)
        )
    ).

directive(Starred, Letter) -->
    ( [*] -> { Starred = 1 } ; ['`', _] -> { Starred = 0 } ; digits, { Starred = 0 } ),
    ( [:] -> [] ; [] ),
    ( [Letter] -> [] ; { Letter = '' } ).

digits --> ( [Digit], { char_type(Digit, digit) } -> digits ; [] ).

directive_takes(Letter, Count) :-
    member(Count-Letters, [0-'~nNt|+', 1-'acdDeEfgGhHiIkpqrRsw@', 2-'W']),
    sub_atom(Letters, _, 1, _, Letter).

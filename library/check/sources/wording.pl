% The words of a finding: what is wrong, and a cure.

% The search for a near name costs as much as reading many clauses, so only so many different names get one.
most_searched_names(50).

% Cures has the cure for each undefined predicate so far, and their number under `count`.
worded(File, Lines, Range-Fault, finding(Kind, IsError, Range, Message, Cure), Cures0, Cures) :-
    (   Fault = undefined(Indicator, _)
    ->  undefined_cure(File, Indicator, Cure, Cures0, Cures)
    ;   Cures = Cures0
    ),
    once(words(Fault, File-Lines, Kind, Message, Cure)),
    ( memberchk(Kind, [syntax, missing_operator, missing_file, refused]) -> IsError = true ; IsError = false ).

words(syntax(Problem, _, Hint), _, syntax, Message, Cure) :-
    '$message_text'(error(syntax_error(Problem), _), [], Message),
    ( Hint == "" -> syntax_cure(Problem, Cure) ; string_concat(Hint, ".", Cure) ).
words(missing_operator(Name), _, missing_operator, Message, "Put :- use_module(library(clpfd)). before this.") :-
    format(string(Message), "~w is an operator of library(clpfd), which is not loaded here", [Name]).
words(missing_file(Spec), _, missing_file, Message, Cure) :-
    '$message_text'(error(existence_error(source_sink, Spec), _), [], Message),
    (   Spec = library(Path), '$is_swi_library'(Path)
    ->  Cure = "Load it under :- if(exists_source(…)), or do without it."
    ;   Spec = library(Name), atom(Name),
        findall(Library, distinct(Library, documented(_, _, Library, _)), Libraries), nearest(Name, Libraries, Meant)
    ->  format(string(Cure), "Did you mean library(~w)?", [Meant])
    ;   Spec = library(_)
    ->  Cure = "Check its name, or install its pack."
    ;   Cure = "Check its name. A path counts from the folder of this file."
    ).
words(refused(Term, Usual), _, refused, Message, Cure) :-
    '$message_text'(Term, [], Text),
    (   sub_string(Text, Before, _, After, "\nHint: ")
    ->  sub_string(Text, 0, Before, _, Message), sub_string(Text, _, After, 0, Cure)
    ;   Message = Text, Cure = Usual
    ).
words(singleton(Name, Near), _, singleton, Message, Cure) :-
    format(string(Message), "The variable ~w occurs only once", [Name]),
    (   Near = [Meant]
    ->  format(string(Cure), "Did you mean ~w? If not, write _~w.", [Meant, Name])
    ;   format(string(Cure), "Check its spelling, or write _~w if that is meant.", [Name])
    ).
words(undefined(Module:Indicator, Role), File-_, undefined, Message, _) :-
    ( current_module_of(File, Module) -> Shown = Indicator ; Shown = Module:Indicator ),
    ( Role == export -> Format = "~q is exported, but not defined" ; Format = "~q is not defined" ),
    format(string(Message), Format, [Shown]).
words(scattered(Module:Name/Arity, _:Between), File-Lines, discontiguous, Message, Cure) :-
    mention(File, Module, Name, Arity, head, From, _),
    offset_place(Lines, From, place(Line, _)),
    format(string(Message), "The clauses of ~q are not together: the first is on line ~d, and ~q stands between",
           [Name/Arity, Line, Between]),
    format(string(Cure), "Check the names and the numbers of arguments, or declare :- discontiguous ~q.", [Name/Arity]).
words(left_recursion(First-Next, Kind), _, left_recursion, Message, Cure) :-
    shown_indicator(Kind, First, Shown),
    (   First \== Next
    ->  shown_indicator(Kind, Next, Through),
        format(string(Message), "~q is left-recursive: before anything else, it calls itself through ~q",
               [Shown, Through])
    ;   format(string(Message), "~q is left-recursive: it calls itself before anything else", [Shown])
    ),
    format(string(Cure), "Reorder its goals, or declare :- table ~q.", [Shown]).
words(format(arguments(Stream, _, _)), _, format, "A stream stands where format/2 takes its format", Cure) :-
    memberchk(Stream, ["user_error", "user_output"]),
    Cure = "For a stream, call format/3, with [] if there are no arguments.".
words(format(arguments(_, Wanted, Given)), _, format, Message, "Give a list with one argument for each directive.") :-
    ( Wanted =:= 1 -> Noun = argument ; Noun = arguments ),
    format(string(Message), "The format takes ~d ~w, and gets ~d", [Wanted, Noun, Given]).
words(format(directive(_, Char)), _, format, Message, "Write ~w for any term, or ~~ for a tilde.") :-
    (   Char == ''
    ->  Message = "The format ends inside a directive"
    ;   format(string(Message), "The format has the unknown directive ~~~w", [Char])
    ).

shown_indicator(Kind, _:Name/Arity, Shown) :-
    ( Kind == (//), Arity >= 2 -> Written is Arity - 2, Shown = Name//Written ; Shown = Name/Arity ).

syntax_cure(Problem, Cure) :-
    (   memberchk(Problem-Bracket, [close_parenthesis_expected-')', close_bracket_expected-']',
                                    close_brace_expected-'}'])
    ->  format(string(Cure), "Close the open bracket with ~w.", [Bracket])
    ;   Problem == unmatched_bracket -> Cure = "Remove this bracket, or open it earlier."
    ;   Problem == illegal_character -> Cure = "Remove this character, or put it between quotes."
    ;   Problem == operator_expected -> Cure = "Put a comma or an operator before this, or declare one with op/3."
    ;   memberchk(Problem, [end_of_clause, cannot_start_term]) -> Cure = "A term is missing before this."
    ;   Cure = "Check what is written here, and just before."
    ).

undefined_cure(File, Indicator, Cure, Cures0, Cures) :-
    (   get_assoc(Indicator, Cures0, Cure)
    ->  Cures = Cures0
    ;   ( get_assoc(count, Cures0, Count) -> true ; Count = 0 ),
        (   most_searched_names(Most), Count < Most, advice(File, Indicator, Format, Arguments)
        ->  format(string(Cure), Format, Arguments)
        ;   Indicator = _:Plain,
            format(string(Cure), "Define it, load the file that does, or declare :- dynamic ~q.", [Plain])
        ),
        More is Count + 1,
        put_assoc(count, Cures0, More, Cures1),
        put_assoc(Indicator, Cures1, Cure, Cures)
    ).

advice(File, _:Name/Arity, "The module ~q has it. Import it from there, where it must be exported.", [Owner]) :-
    has_property(File, Owner:Name/Arity, clauses).
advice(File, _:Name/_, "Did you mean ~q? Check the number of arguments.", [Name/Arity]) :-
    own_name(File, Name, Arity).
advice(_, _:Name/Arity, "Put :- use_module(library(~w)). first.", [Library]) :-
    documented(Name, Arity, Library, _).
advice(_, _:Name/_, "SWI-Prolog has it in library(~w), which Ponens lacks.", [Library]) :-
    '$swi_library_of'(Name, Library).
advice(File, _:Name/Wanted, "Did you mean ~q?", [Meant]) :-
    '$near_predicates'(Name, OfSystem),
    (   \+ memberchk(Name/_, OfSystem), findall(Own, own_name(File, Own, _), Names), nearest(Name, Names, Near)
    ->  findall(Near/Arity, own_name(File, Near, Arity), Candidates)
    ;   Candidates = OfSystem
    ),
    map_list_to_pairs(remoteness(Name/Wanted), Candidates, Pairs),
    keysort(Pairs, [_-Meant|_]).

own_name(File, Name, Arity) :-
    declared(Other, _, Name, Arity, Property),
    ( Property == changed -> true ; defines(Property) ),
    related(File, Other).

remoteness(Name/Wanted, Other/Arity, Gap-Slips) :-
    Gap is abs(Arity - Wanted),
    downcase_atom(Name, Plain),
    '$edit_distance'(Plain, Other, Slips).

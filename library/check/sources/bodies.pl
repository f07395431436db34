% What the bodies of rules call. They wait until all files are read, as any file may define a meta-predicate.

:- dynamic has_waiting_rules/1. % File, which is also the name of the global variable that holds them

put_aside(File, Rules) :- nb_setval(File, Rules), assertz(has_waiting_rules(File)).

walk_rules :-
    (   retract(has_waiting_rules(File))
    ->  nb_getval(File, Rules),
        nb_delete(File),
        forall(( member(rule(Module, _, _, _, Bodies), Rules),
                 member(body(Kind, Body, Layout), Bodies),
                 called(Kind, Body, Layout, Module, argument_kinds(File), call(Goal, GoalLayout))
               ),
               note_call(Goal, GoalLayout, File)),
        note_left_recursion(Rules, File),
        walk_rules
    ;   true
    ).

argument_kinds(File, Module:Goal, Kinds) :-
    compound_name_arguments(Goal, Name, Arguments),
    length(Arguments, Arity),
    meaning(File, Module, Name, Arity, Target),
    (   Target = library(Library, Original)
    ->  Head =.. [Original|Arguments],
        '$meta_arguments'(Library:Head, Kinds)
    ;   Target = own(Owner, Original),
        once(( declared(Other, Owner, Original, Arity, meta(Kinds)), related(File, Other) ))
    ).

note_call(Module:Goal, Layout, File) :-
    functor(Goal, Name, Arity, _),
    note_mention(File, Module, Name, Arity, call, Layout),
    (   effect(Goal, Effect), meaning(File, Module, Name, Arity, library(_, _))
    ->  argument_layout(1, Layout, First),
        ignore(note_effect(Effect, Goal, First, Layout, File, Module))
    ;   true
    ).

% What a call of the system's tells about the program.
effect(assert(Clause), names(Clause, changed)).
effect(asserta(Clause), names(Clause, changed)).
effect(assertz(Clause), names(Clause, changed)).
effect(assert(Clause, _), names(Clause, changed)).
effect(asserta(Clause, _), names(Clause, changed)).
effect(assertz(Clause, _), names(Clause, changed)).
effect(retractall(Head), names(Head, changed)).
effect(retract(Clause), names(Clause, named)).
effect(clause(Head, _), names(Head, named)).
effect(says(Head, _), names(Head, named)).
effect(predicate_property(Head, _), names(Head, asked)).
effect(current_predicate(Indicator), indicates(Indicator, asked)).
effect(abolish(Indicator), indicates(Indicator, named)).
effect(listing(Indicator), indicates(Indicator, named)).
effect(set_prolog_flag(Flag, _), opens) :- Flag == unknown.
effect(Goal, template(Template, Arguments)) :- format_call(Goal, Template, Arguments).
effect(Goal, declares) :- ( property(Goal, _) ; loading(Goal, _, _, _) ).

note_effect(names(Clause, Property), _, Layout, _, File, Context) :-
    unqualified(Clause, Layout, Context, Module, Rule, RuleLayout),
    rule_parts(Rule, RuleLayout, _, Qualified, QualifiedLayout, _),
    unqualified(Qualified, QualifiedLayout, Module, Owner, Named, NamedLayout),
    (   nonvar(Named), Named = _:Head
    ->  argument_layout(2, NamedLayout, HeadLayout)
    ;   Head = Named, HeadLayout = NamedLayout
    ),
    callable(Head),
    functor(Head, Name, Arity, _),
    note_use(Property, Owner:Name/Arity, HeadLayout, File).
note_effect(indicates(Qualified, Property), _, Layout, _, File, Context) :-
    unqualified(Qualified, Layout, Context, Module, Plain, PlainLayout),
    indicator(Plain, PlainLayout, Module, Indicator, NameLayout),
    note_use(Property, Indicator, NameLayout, File).
note_effect(opens, _, _, _, File, Module) :-
    note(is_open(File, Module)).
note_effect(template(Template, Arguments), _, _, Layout, File, _) :-
    format_problem(Template, Arguments, Problem),
    note_fault(File, Layout, format(Problem)).
note_effect(declares, Goal, _, Layout, File, Module) :-
    % A file that a rule loads may be made by the program, or lie in another working directory.
    (   loading(Goal, Specs, Imports, _)
    ->  declaration(autoload(Specs, Imports), Layout, File, Module)
    ;   declaration(Goal, Layout, File, Module)
    ).

% A predicate whose existence is asked about need not exist.
note_use(Property, Module:Name/Arity, Layout, File) :-
    note_mention(File, Module, Name, Arity, Property, Layout),
    (   Property == changed -> note(declared(File, Module, Name, Arity, changed))
    ;   Property == asked -> note(may_define(File, Name))
    ;   true
    ).

note_left_recursion(Rules, File) :-
    convlist(untabled_rule(File), Rules, Untabled),
    forall(left_recursion(Untabled, Circle, Kind, Layout), note_fault(File, Layout, left_recursion(Circle, Kind))).

untabled_rule(File, rule(Module, Neck, Module:Name/Arity, Head, [body(Kind, Body, Layout)]),
              rule(Module, Kind, Head, Body, Layout, Kind)) :-
    memberchk(Neck, [(:-), (-->)]),
    \+ has_property(File, Module:Name/Arity, table).

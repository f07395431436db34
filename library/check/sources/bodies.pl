% What the bodies of rules call. They wait until all files are read, as any file may define a meta-predicate.

% The rules of each file are in a global variable, as they would be too large for a clause.
:- dynamic waiting/2.           % File, the name of the variable

put_aside(File, Rules) :- atom_concat('$rules of ', File, Key), nb_setval(Key, Rules), assertz(waiting(File, Key)).

walk_rules :-
    (   retract(waiting(File, Key))
    ->  nb_getval(Key, Rules),
        nb_delete(Key),
        forall(( member(rule(Module, _, Caller, _, Bodies), Rules),
                 member(body(Kind, Body, Layout), Bodies),
                 called(Kind, Body, Layout, Module, argument_kinds(File), Call)
               ),
               note_call(Call, within(File, Caller, Rules))),
        note_left_recursion(Rules, File),
        walk_rules
    ;   true
    ).

argument_kinds(File, Module:Goal, Kinds) :-
    compound_name_arity(Goal, Name, Arity),
    meaning(File, Module, Name, Arity, Target),
    (   Target = library(Library, Original)
    ->  functor(Head, Original, Arity),
        '$meta_arguments'(Library:Head, Kinds)
    ;   Target = own(Owner, Original),
        once(( declared(Other, Owner, Original, Arity, meta(Kinds)), related(File, Other) ))
    ).

note_call(uncallable(Term, Layout), within(File, _, _)) :-
    note_fault(File, Layout, refused(error(type_error(callable, Term), _), "Put a goal here.")).
note_call(call(Module:Goal, Layout), Within) :-
    arg(1, Within, File),
    functor(Goal, Name, Arity, _),
    note_mention(File, Module, Name, Arity, call, Layout),
    (   effect(Goal, Effect), meaning(File, Module, Name, Arity, library(_, _))
    ->  argument_layout(1, Layout, First),
        (   Effect = loads(Specs, Imports)
        ->  note_load(Specs, Imports, First, Module, Within)
        ;   ignore(note_effect(Effect, Goal, First, Layout, File, Module))
        )
    ;   true
    ).

% A file that a goal loads may be made by the program, or lie in another working directory, so it may be missing.
note_load(Specs, Imports, Layout, Context, within(File, Caller, Rules)) :-
    ( runs_at_once(Caller, Rules) -> Manner = optional ; Manner = late ),
    forall(declared_item(Specs, Layout, Context, Module, Spec, SpecLayout),
           catch(load(Spec, SpecLayout, request(Module, Imports, SpecLayout, Manner), File), error(Formal, _),
                 refuse(Formal, Layout, File))).

% The caller is a directive, or a predicate that one names.
runs_at_once(none, _).
runs_at_once(_:Name/_, Rules) :-
    member(rule(_, directive, _, _, [body(_, Goal, _)]), Rules),
    sub_term(Part, Goal), callable(Part), functor(Part, Name, _, _).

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
effect(Goal, declares) :- property(Goal, _).
effect(Goal, loads(Specs, Imports)) :- loading(Goal, Specs, Imports, _).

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
    declaration(Goal, Layout, File, Module).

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

% What may be wrong in the loaded program, as data. library(check) puts it into words.

:- module(check_findings, [program_finding/3]).

:- explicit_import.
:- use_module(library(check/calls)).
:- use_module(library(check/recursion)).
:- use_module(library(check/templates)).

%!  program_finding(?Kind, -Finding, -Site) is nondet.
%   Site is site(Module:Name/Arity, Place), the predicate where the fault is, with the File:Line of its clause or [].
%
%   Kind               Finding
%   undefined          Module:Name/Arity is called
%   trivial_fail       Module:Goal matches no clause of a static predicate
%   format             arguments(Template, Wanted, Given), or directive(Template, Char) for an unknown one
%   left_recursion     Caller-Callee: the rule starts by calling Callee, which is Caller or leads back to it
%   redefined          built_in, library(Module) or user has a predicate of the same name
%   void               the predicate is declared discontiguous or exported, and has no clauses
%   autoload           Name/Arity-Library is called without an import
%   cross_module       Module:Name/Arity is called, and not exported
%   string, rational   this constant occurs
program_finding(Kind, Finding, Site) :-
    member(Kind, [undefined, trivial_fail, format, redefined, void, autoload, cross_module, string, rational,
                  left_recursion]),
    distinct(Finding-Site, finding(Kind, Finding, Site)).

finding(undefined, Module:Name/Arity, Site) :-
    program_call(Module:Goal, Site),
    \+ '$predicate'(Module:Goal, _, _),
    functor(Goal, Name, Arity).
finding(trivial_fail, Module:Goal, Site) :-
    program_call(Module:Goal, Site),
    '$program_goal'(Module:Goal, Home),
    \+ ( member(Property, [dynamic, multifile, number_of_clauses(0), meta_predicate(_)]),
         predicate_property(Home:Goal, Property) ),
    \+ clause(Home:Goal, _).
finding(format, Problem, Site) :-
    program_call(Module:Goal, Site),
    format_call(Goal, Template, Arguments),
    \+ '$program_goal'(Module:Goal, _),
    format_problem(Template, Arguments, Problem).
finding(left_recursion, Circle, Site) :-
    findall(Rule, untabled_rule(Rule), Rules),
    left_recursion(Rules, Circle, Site, _).
finding(redefined, Owner, Site) :-
    program_predicate(Module:Head, Site),
    \+ predicate_property(Module:Head, multifile),
    (   '$predicate'(system:Head, Home, _), Home \== Module
    ->  ( predicate_property(system:Head, built_in) -> Owner = built_in ; Owner = library(Home) )
    ;   Module \== user, '$predicate'(user:Head, user, _),
        Owner = user
    ).
finding(void, discontiguous, Site) :-
    program_predicate(Head, Site),
    forall(member(Property, [discontiguous, static, number_of_clauses(0)]), predicate_property(Head, Property)),
    \+ predicate_property(Head, multifile).
finding(void, exported, site(Module:Name/Arity, File:1)) :-
    module_property(Module, class(user)),
    module_property(Module, file(File)),
    module_property(Module, exports(Exports)),
    member(Name/Arity, Exports),
    functor(Head, Name, Arity),
    \+ '$predicate'(Module:Head, _, _).
finding(autoload, Name/Arity-Library, Site) :-
    program_call(Module:Goal, Site),
    predicate_property(Module:Goal, imported_from(Library)),
    '$library_exports'(Library, _),
    functor(Goal, Name, Arity),
    \+ current_predicate(Module:Name/Arity).
finding(cross_module, Module:Name/Arity, Site) :-
    program_call(Module:Goal, Site),
    Site \= site(Module:_, _),
    \+ memberchk(Module, [user, system]),
    '$predicate'(Module:Goal, Module, _),
    \+ ( member(Property, [exported, multifile]), predicate_property(Module:Goal, Property) ),
    functor(Goal, Name, Arity).
finding(string, String, Site) :-
    program_rule(_, Rule, Site),
    sub_term(String, Rule),
    string(String),
    \+ ( sub_term(Goal, Rule), nonvar(Goal), format_call(Goal, Template, _), Template == String ).
finding(rational, Number, Site) :-
    program_rule(_, Rule, Site),
    sub_term(Number, Rule),
    rational(Number),
    \+ integer(Number).

program_predicate(Module:Head, site(Module:Name/Arity, Place)) :-
    '$program_predicates'(_, _, _, Indicators),
    member(Module:Name/Arity, Indicators),
    \+ '$library_exports'(Module, _),
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, file(File)), predicate_property(Module:Head, line_count(Line))
    ->  Place = File:Line
    ;   Place = []
    ).

program_rule(Module, Rule, site(Indicator, Place)) :-
    program_predicate(Module:Head, site(Indicator, _)),
    rule(Module:Head, Qualified, Reference),
    strip_module(Qualified, _, Rule),
    clause_place(Reference, Place).

clause_place(Reference, Place) :- ( '$clause_place'(Reference, File, Line) -> Place = File:Line ; Place = [] ).

% A clause of the program calls Goal, itself or through the arguments of meta-predicates.
program_call(Goal, Site) :-
    program_rule(Module, Rule, Site),
    rule_parts(Rule, none, _, _, _, Bodies),
    member(body(Kind, Body, _), Bodies),
    called(Kind, Body, none, Module, '$meta_arguments', call(Goal, _)).

untabled_rule(rule(Module, Kind, Written, Body, none, site(Indicator, Place))) :-
    program_predicate(Module:Head, site(Indicator, _)),
    \+ predicate_property(Module:Head, tabled),
    \+ predicate_property(Module:Head, number_of_rules(0)),
    clause(Module:Head, _, Reference),
    '$written_clause'(Reference, Rule, _, _),
    rule_parts(Rule, none, Neck, Written, _, [body(Kind, Body, _)]),
    Neck \== (=>),
    clause_place(Reference, Place).

% Directives. A declaration is noted, and any other goal is only looked at, like the body of a rule.

directive(Goal, Layout, File, Context) -->
    { unqualified(Goal, Layout, Context, Module, Plain, PlainLayout) },
    (   { nonvar(Plain), Plain = (First, Rest) }
    ->  { argument_layout(1, PlainLayout, FirstLayout), argument_layout(2, PlainLayout, RestLayout) },
        directive(First, FirstLayout, File, Module),
        directive(Rest, RestLayout, File, Module)
    ;   { nonvar(Plain), is_declaration(Plain) }
    ->  { functor(Plain, Name, Arity),
          note_mention(File, Module, Name, Arity, guess, PlainLayout),
          declaration(Plain, PlainLayout, File, Module)
        }
    ;   [rule(Module, directive, none, none, [body(0, Plain, PlainLayout)])]
    ).

is_declaration(Goal) :-
    (   ( loading(Goal, _, _, _) ; property(Goal, _) )
    ->  true
    ;   Goal = set_prolog_flag(Flag, _)
    ->  Flag == double_quotes
    ;   memberchk(Goal, [module(_, _), module(_, _, _), op(_, _, _), style_check(_), no_style_check(_), encoding(_),
                         record(_), persistent(_), begin_tests(_), begin_tests(_, _), end_tests(_)])
    ).

% A declaration that depends on what other goals compute has variables, and is no mistake.
declaration(Goal, Layout, File, Module) :-
    argument_layout(1, Layout, First),
    catch(ignore(declare(Goal, First, Layout, File, Module)), error(Formal, _), refuse(Formal, Layout, File)).

refuse(Formal, Layout, File) :-
    (   Formal == instantiation_error -> true
    ;   Formal = resource_error(_) -> throw(error(Formal, _))
    ;   note_fault(File, Layout, refused(error(Formal, _), "Check the arguments of this declaration."))
    ).

% First is the layout of the first argument.
declare(Goal, First, Layout, File, Module) :-
    (   loading(Goal, Specs, Imports, Manner)
    ->  argument_layout(2, Layout, ImportsLayout),
        forall(declared_item(Specs, First, Module, Context, Spec, SpecLayout),
               load(Spec, SpecLayout, request(Context, Imports, ImportsLayout, Manner), File))
    ;   property(Goal, Property)
    ->  arg(1, Goal, Items),
        forall(declared_item(Items, First, Module, Context, Item, ItemLayout),
               declare_property(Property, Item, ItemLayout, File, Context))
    ;   ( Goal = module(Name, Exports) ; Goal = module(Name, Exports, _) )
    ->  argument_layout(2, Layout, ExportsLayout),
        declare_module(Name, Exports, ExportsLayout, File)
    ;   Goal = op(_, _, _)
    ->  declare_operator(Goal, File, Module)
    ;   Goal = style_check(Changes)
    ->  forall(declared_item(Changes, First, Module, _, Change, _), change_check(Change, File))
    ;   Goal = no_style_check(Check)
    ->  ( Check == single_var -> change_check(-singleton, File) ; change_check(-Check, File) )
    ;   Goal = set_prolog_flag(double_quotes, Quotes)
    ->  must_be(oneof([codes, chars, atom, string]), Quotes),
        asserta(quotes(File, Quotes))
    ;   ( Goal = begin_tests(_) ; Goal = begin_tests(_, _) )
    ->  note(in_test_unit(File))
    ;   Goal = end_tests(_)
    ->  retractall(in_test_unit(File))
    ;   forall(generated(Goal, Module, Name, Arity), note(declared(File, Module, Name, Arity, generated)))
    ).

property(dynamic(_), dynamic).
property(dynamic(_, _), dynamic).
property(thread_local(_), dynamic).
property(discontiguous(_), discontiguous).
property(multifile(_), multifile).
property(table(_), table).
property(meta_predicate(_), meta).
property(redefine_system_predicate(_), redefined).
property(export(_), exported).
property(module_transparent(_), named).
property(public(_), named).
property(volatile(_), named).
property(det(_), named).
property(mode(_), named).

% Each item of a list or a sequence, with its module.
declared_item(Term, Layout, Context, Module, Item, ItemLayout) :-
    unqualified(Term, Layout, Context, Inner, Plain, PlainLayout),
    (   is_list(Plain)
    ->  element(Plain, PlainLayout, Part, PartLayout),
        declared_item(Part, PartLayout, Inner, Module, Item, ItemLayout)
    ;   nonvar(Plain), ( Plain = (_, _), Last = 2 ; Plain = (_ as _), Last = 1 )
    ->  between(1, Last, Index),
        arg(Index, Plain, Part),
        argument_layout(Index, PlainLayout, PartLayout),
        declared_item(Part, PartLayout, Inner, Module, Item, ItemLayout)
    ;   Module = Inner, Item = Plain, ItemLayout = PlainLayout
    ).

element(List, Layout, Element, ElementLayout) :-
    (   Layout = list_position(_, _, Layouts, none)
    ->  pairs_keys_values(Pairs, List, Layouts),
        member(Element-ElementLayout, Pairs)
    ;   member(Element, List), ElementLayout = Layout
    ).

% Term is Name/Arity or Name//Arity.
indicator(Term, Layout, Context, Module:Name/Arity, NameLayout) :-
    nonvar(Term),
    ( Term = Qualified/Written, Extra = 0 ; Term = Qualified//Written, Extra = 2 ),
    argument_layout(1, Layout, QualifiedLayout),
    unqualified(Qualified, QualifiedLayout, Context, Module, Name, NameLayout),
    atom(Name), is_arity(Written),
    !,
    Arity is Written + Extra.

declare_property(Property, Item, Layout, File, Context) :-
    (   indicator(Item, Layout, Context, Module:Name/Arity, NameLayout)
    ->  true
    ;   callable(Item), \+ memberchk(Property, [dynamic, discontiguous, multifile, exported])
    ->  functor(Item, Name, Arity, _), Module = Context, NameLayout = Layout
    ;   ground(Item)
    ->  type_error(predicate_indicator, Item)
    ),
    !,
    (   Property == exported
    ->  note(exported(File, Name, Arity)),
        note_mention(File, Module, Name, Arity, export, NameLayout)
    ;   ( Property == meta -> Item =.. [_|Kinds], Noted = meta(Kinds) ; Noted = Property ),
        note(declared(File, Module, Name, Arity, Noted)),
        note_mention(File, Module, Name, Arity, declaration, NameLayout),
        forall(( Property == table, mode_closure(Item, Layout, Module, Owner:Closure/Count, ClosureLayout) ),
               note_mention(File, Owner, Closure, Count, call, ClosureLayout))
    ).
declare_property(_, _, _, _, _).

% The predicate of a mode such as lattice(shorter/3).
mode_closure(Head, Layout, Module, Indicator, NameLayout) :-
    compound(Head), arg(Index, Head, Mode),
    compound(Mode), ( Mode = lattice(Closure), Arity = 3 ; Mode = po(Closure), Arity = 2 ),
    argument_layout(Index, Layout, ModeLayout),
    argument_layout(1, ModeLayout, ClosureLayout),
    (   atom(Closure)
    ->  Indicator = Module:Closure/Arity, NameLayout = ClosureLayout
    ;   indicator(Closure, ClosureLayout, Module, Indicator, NameLayout)
    ).

declare_module(Declared, Exports, Layout, File) :-
    ( var(Declared) -> file_base_name(File, Base), file_name_extension(Module, _, Base) ; Module = Declared ),
    must_be(atom, Module),
    must_be(list, Exports),
    \+ file_module(File, _),
    assertz(file_module(File, Module)),
    forall(element(Exports, Layout, Export, ExportLayout),
           (   subsumes_term(op(_, _, _), Export)
           ->  declare_operator(Export, File, Module),
               forall(single_operator(Export, Module, _-Definition), note(offered(File, exported-Definition)))
           ;   declare_property(exported, Export, ExportLayout, File, Module)
           )).

declare_operator(Declaration, File, Module) :-
    forall(single_operator(Declaration, Module, Operator), gain_operator(File, Operator)).

single_operator(op(Priority, Type, Names), Context, Module-op(Priority, Type, Name)) :-
    declared_item(Names, none, Context, Named, Name, _),
    ( Named == system -> Module = user ; Module = Named ).

% An operator outlasts the file, unless it is one of the file's own module.
gain_operator(File, Module-Definition) :-
    use_operator(File, Module-Definition),
    arg(3, Definition, Name),
    assertz(declared(File, Module, Name, 0, operator)),
    ( file_module(File, Module) -> true ; note(offered(File, Module-Definition)) ).

change_check(Change, File) :-
    (   ground(Change), memberchk(Change-Action, [-Checks-note, +Checks-retractall])
    ->  forall(declared_item(Checks, none, user, _, Check, _), call(Action, switched_off(File, Check)))
    ;   true
    ).

% The predicates that a directive makes.
generated(record(Records), Module, Name, Arity) :-
    declared_item(Records, none, Module, _, Record, _),
    must_be(compound, Record),
    prolog_record:generated(Module, Record, (Head :- _)),
    functor(Head, Name, Arity).
generated(persistent(Facts), Module, Name, Arity) :-
    declared_item(Facts, none, Module, _, Fact, _),
    functor(Fact, Own, Arity),
    member(Prefix, ['', assert_, asserta_, retract_, retractall_]),
    atom_concat(Prefix, Own, Name).

% The words of errors and warnings, and the hints that go with them.

:- module('$wording', ['$message'/4, '$place'/3, '$short_path'/2]).

% Sites are the program's clauses that the latest error passed through.
'$message'(Message, Sites) -->
    (   { var(Message) }
    ->  ['Unknown message: ~p'-[Message]]
    ;   prolog:message(Message)
    ->  []
    ;   { Message = at(Place, Inner) }
    ->  '$place'(Place), '$message'(Inner, Sites)
    ;   { Message = unhandled_exception(Ball) }
    ->  (   { subsumes_term(error(_, _), Ball) ; Ball == '$aborted' ; Ball == time_limit_exceeded }
        ->  '$message'(Ball, Sites)
        ;   prolog:message(Ball)
        ->  []
        ;   ['Unhandled exception: '], term(Ball)
        )
    ;   { Message = error(Formal, Context), nonvar(Formal) }
    ->  error(Formal, Context, Sites)
    ;   message(Message)
    ).

'$place'([]) --> [].
'$place'(File:Rest) --> { '$short_path'(File, Path) }, ['~w:~w: '-[Path, Rest]].

'$short_path'(File, Path) :-
    (   catch(working_directory(Here, Here), error(_, _), fail),
        atom_concat(Here, Relative, File)
    ->  Path = Relative
    ;   Path = File
    ).

term(Term) -->
    { term_variables(Term, Variables),
      foldl(anonymous, Variables, Names, [])
    },
    ['~W'-[Term, [quoted(true), numbervars(true), max_depth(12), priority(999), spacing(next_argument),
                  variable_names(Names)]]].

anonymous(Variable, ['_' = Variable|Names], Names).

predicate(Qualified) --> { Qualified = Module:Inner, ( Module == user ; Module == system ) }, !, predicate(Inner).
predicate(Indicator) --> term(Indicator).

hint(Format, Arguments) --> [nl, 'Hint: ', Format-Arguments].

message(format(Format, Arguments)) --> [Format-Arguments].
message('$aborted') --> ['Execution aborted'].
message(time_limit_exceeded) --> ['Time limit exceeded'].
message(goal_failed(Kind, Goal)) --> ['Goal (~w) failed: '-[Kind]], predicate(Goal).
message(singletons(_, Names)) -->
    ['Singleton variables: ~w'-[Names]],
    { Names = [Name|_] },
    hint('~w occurs only once. Check its spelling, or write _~w if that is meant.', [Name, Name]).
message(discontiguous(Indicator, Between, File:Line)) -->
    ['Clauses of '], predicate(Indicator), [' are not together in the source file'], [nl],
    { '$short_path'(File, Path) },
    ['The first is at ~w:~w, and '-[Path, Line]], predicate(Between), [' stands between them'],
    hint('Check the name and the number of arguments, or declare :- discontiguous ~q.', [Indicator]).
message(redefine_procedure(Indicator, [])) -->
    ['Redefining '], predicate(Indicator), [', whose clauses were asserted'],
    hint('To keep them, declare :- dynamic ~q.', [Indicator]).
message(redefine_procedure(Indicator, File:Line)) -->
    { '$short_path'(File, Path) },
    ['Redefining '], predicate(Indicator), [', which was defined at ~w:~w'-[Path, Line]].
message(negation_of_several_goals) -->
    ['\\+ takes one goal, and \\+(A, B) gives it two; it is run as \\+ (A, B)'],
    hint('Put a space between \\+ and the parenthesis.', []).
message(load(unclosed_if)) --> [':- if has no :- endif'].
message(load(without_if(Directive))) --> [':- ~q has no :- if'-[Directive]].
message(load(loaded(File))) --> { '$short_path'(File, Path) }, ['Loaded ~w'-[Path]].
message(load(reloaded(File))) --> { '$short_path'(File, Path) }, ['Reloaded ~w'-[Path]].
message(load(missing_neck(Term))) -->
    term(Term), [' stands here as a fact, so it is not run'],
    hint('A directive starts with :- as in  :- ~q.', [Term]).

error(syntax_error(Problem), Context, _) -->
    { subsumes_term(text(_, _, _, _, _), Context) },
    !,
    { Context = text(File, Line, Before, Text, Hint),
      Column is Before + 1,
      Indent is min(Before, 60),
      words(Problem, Words)
    },
    ( { File == [] } -> [] ; '$place'(File:Line:Column) ),
    ['Syntax error: ~w'-[Words], nl, '~s'-[Text], nl, '~*c^'-[Indent, 0' ]],
    ( { Hint == "" } -> [] ; hint('~s.', [Hint]) ).
error(Formal, Context, Sites) -->
    { subsumes_term(file(_, _, _, _), Context), Context = file(File, Line, Before, _), integer(Before) },
    !,
    { Column is Before + 1 },
    '$place'(File:Line:Column), error(Formal, _, Sites).
error(resource_error(_), Context, _) -->
    { subsumes_term(context(_, stack_overflow(_, _, _)), Context) },
    !,
    { Context = context(Indicator, stack_overflow(Limit, Depth, Choices)),
      Megabytes is Limit >> 20
    },
    ['Stack limit (~D MB) exceeded'-[Megabytes]],
    ( { var(Indicator) } -> [] ; [' in '], predicate(Indicator) ),
    [', at depth ~D with ~D choice points'-[Depth, Choices]],
    overflow_hint(Indicator, Depth, Choices).
error(Formal, Context, Sites) -->
    { (   subsumes_term(context(_, _), Context)
      ->  Context = context(Culprit, Detail)
      ;   true
      )
    },
    (   { nonvar(Context) }, prolog:message_location(Context)
    ->  []
    ;   { nonvar(Culprit), Formal \= existence_error(procedure, _), \+ is_internal(Culprit) }
    ->  predicate(Culprit), [': ']
    ;   []
    ),
    ( prolog:error_message(Formal) -> [] ; formal(Formal) -> [] ; ['Unknown error term: '], term(Formal) ),
    ( { var(Detail) ; Detail == '' } -> [] ; [' (~w)'-[Detail]] ),
    ( { nonvar(Context) }, prolog:message_context(Context) -> [] ; [] ),
    sites(Sites, 0),
    (   { Formal == resource_error(memory) }
    ->  ( { var(Detail) } -> memory_hint ; [] )
    ;   advice(Formal, Culprit)
    ->  []
    ;   []
    ).

memory_hint -->
    { current_prolog_flag(memory_limit, Limit), Megabytes is Limit >> 20 },
    hint('Everything together may take ~D MB. If the program needs more, raise --memory-limit.', [Megabytes]).

is_internal(Culprit) :- strip_module(Culprit, _, Name/_), atom(Name), sub_atom(Name, 0, _, _, $).

sites([site(Indicator, File, Line)|Sites], Shown) -->
    { current_prolog_flag(backtrace, true), current_prolog_flag(backtrace_depth, Depth), Shown < Depth },
    !,
    { '$short_path'(File, Path),
      exclude(==(site(Indicator, File, Line)), Sites, Others),
      Next is Shown + 1
    },
    ( { Shown == 0 } -> [nl, 'In '] ; [nl, 'from '] ),
    predicate(Indicator), [' at ~w:~w'-[Path, Line]],
    sites(Others, Next).
sites(_, _) --> [].

words(Name, Words) :-
    (   atom(Name)
    ->  atomic_list_concat(Parts, '_', Name),
        atomic_list_concat(Parts, ' ', Words)
    ;   Words = Name
    ).

formal(instantiation_error) --> ['Arguments are not sufficiently instantiated'].
formal(system_error) --> ['System error'].
formal(python_error(Class, Text)) --> ['Python has raised ~w: ~w'-[Class, Text]].
formal(unintercepted_signal(Signal)) --> ['No intercept/3 takes the signal '], term(Signal).
formal(context_error(settings, no_default_file)) --> ['There is no file for the settings: call load_settings/1 first'].
formal(context_error(nodirective, Goal)) --> term(Goal), [' can only be used as a directive'].
formal(uninstantiation_error(Found)) --> ['An unbound variable was expected, found '], term(Found).
formal(type_error(evaluable, Indicator)) --> ['Arithmetic: '], term(Indicator), [' is not a function'].
formal(type_error(Type, Found)) --> ['Type error: ~w expected, found '-[Type]], term(Found), kind(Found).
formal(domain_error(Domain, Found)) --> { atom(Domain) }, unsupported(Domain, Found), [' is not supported'].
formal(domain_error(Domain, Found)) --> ['Domain error: ~w expected, found '-[Domain]], term(Found).
formal(existence_error(procedure, Indicator)) --> ['Unknown procedure: '], predicate(Indicator).
formal(existence_error(matching_rule, Goal)) --> ['No rule matches '], predicate(Goal).
formal(existence_error(source_sink, library(Path))) -->
    { '$is_swi_library'(Path) }, ['Ponens lacks library(~w) of SWI-Prolog'-[Path]].
formal(existence_error(answer_variable, Name)) --> ['$~w has no value from an earlier answer'-[Name]].
formal(existence_error(source_sink, File)) --> ['File '], term(File), [' does not exist'].
formal(existence_error(key, Key, Dict)) --> ['There is no key '], term(Key), [' in '], term(Dict).
formal(thread_error(Thread, exception(Ball))) -->
    ['In thread '], term(Thread), [': '], '$message'(unhandled_exception(Ball), []).
formal(thread_error(Thread, Status)) --> ['Thread '], term(Thread), [' has ended with '], term(Status).
formal(duplicate_key(Key)) --> ['The key '], term(Key), [' comes twice in a dict'].
formal(existence_error(reset, Ball)) --> ['Cannot wait for '], term(Ball).
formal(permission_error(tnot, non_tabled_procedure, Indicator)) --> predicate(Indicator), [' is not tabled'].
formal(existence_error(Kind, Name)) --> ['~w '-[Kind]], term(Name), [' does not exist'].
formal(permission_error(Action, Kind, Name)) -->
    { words(Kind, Words) }, ['No permission to ~w ~w '-[Action, Words]], predicate(Name).
formal(representation_error(What)) --> ['Cannot represent due to ~w'-[What]].
formal(evaluation_error(zero_divisor)) --> ['Arithmetic: division by zero'].
formal(evaluation_error(What)) --> { words(What, Words) }, ['Arithmetic: evaluation error: ~w'-[Words]].
formal(resource_error(What)) --> { words(What, Words) }, ['Not enough resources: ~w'-[Words]].
formal(syntax_error(What)) -->
    { subsumes_term(unknown_quasi_quotation_syntax(_, _), What), What = unknown_quasi_quotation_syntax(Name, Module) },
    !,
    ['Syntax error: module ~q knows no quasi quotation syntax ~q'-[Module, Name]].
formal(syntax_error(What)) --> { words(What, Words) }, ['Syntax error: ~w'-[Words]].
formal(version_error(Component, Found, Needed)) --> ['~w is version ~w, but ~w is needed'-[Component, Found, Needed]].
formal(io_error(Action, Stream)) --> ['Cannot ~w ~q'-[Action, Stream]].
formal(process_error(Program, exit(Status))) --> ['~w ended with status ~w'-[Program, Status]].
formal(process_error(Program, killed(Signal))) --> ['~w was ended by signal ~w'-[Program, Signal]].
formal(opt_error(Problem)) --> { '$library'(main, Module) }, Module:problem(Problem).
formal(format(Text)) --> ['Format: ~w'-[Text]].
formal(format_argument_type(Directive, Found)) --> ['Format: ~~~w cannot write '-[Directive]], term(Found).
formal(assertion_failed(Goal)) --> ['Assertion failed: '], predicate(Goal).
formal(occurs_check(Variable, Term)) --> ['Unification would make a cyclic term: '], term(Variable = Term).
formal(determinism_error(Culprit, det, Found, Reason)) -->
    ( { Reason == guard } -> ['What follows $ in '] ; [] ),
    predicate(Culprit),
    [' is meant to be deterministic, but '],
    ( { Found == fail } -> [failed] ; ['left a choice point'] ).

unsupported(supported_option, Option) --> ['The option '], term(Option).
unsupported(supported_declaration, Declaration) --> ['The declaration '], term(Declaration).
unsupported(supported_flag_value, Setting) -->
    (   { subsumes_term(_+_, Setting), Setting = Flag+Value }
    ->  ['The value '], term(Value), [' of the flag '], term(Flag)
    ;   ['The flag value '], term(Setting)
    ).

kind(Term) -->
    { once(( member(Test-Words, [is_list-'a list', atom-'an atom', integer-'an integer', float-'a float',
                                 string-'a string', compound-'a compound']),
             call(Test, Term)
           ))
    },
    !,
    [' (~w)'-[Words]].
kind(_) --> [].

advice(instantiation_error, Culprit) -->
    { nonvar(Culprit), strip_module(Culprit, _, Name/2), constraint_for(Name, Constraint) },
    hint('~w needs known numbers. For unknown integers, use ~w from library(clpfd).', [Name, Constraint]).
advice(permission_error(modify, static_procedure, (',')/2), _) -->
    hint('A full stop may stand where a comma was meant, in the clause before.', []).
advice(permission_error(_, Kind, Qualified), _) -->
    { memberchk(Kind, [static_procedure, private_procedure]),
      strip_module(user:Qualified, Module, Name/Arity),
      functor(Head, Name, Arity)
    },
    (   { predicate_property(Module:Head, built_in) }
    ->  hint('It is built in. Choose another name.', [])
    ;   hint('Declare it first:  :- dynamic ~q.', [Name/Arity])
    ).
advice(existence_error(procedure, Qualified), _) -->
    { strip_module(Qualified, _, Name/Arity) },
    (   { memberchk(Name/Arity, [(:-)/1, (:-)/2, (-->)/2]) }
    ->  hint('Rules and directives belong in a file. To type them here, enter [user]. first.', [])
    ;   { '$swi_library_of'(Name, Library) }
    ->  hint('SWI-Prolog has ~q in library(~w), which Ponens lacks.', [Name, Library])
    ;   { '$near_predicates'(Name, [Near|Others]) },
        hint('Did you mean ~q', [Near]), alternatives(Others), ['?']
    ).

alternatives([]) --> [].
alternatives([Indicator|Others]) --> [' or ~q'-[Indicator]], alternatives(Others).

constraint_for(is, '#=').
constraint_for(=:=, '#=').
constraint_for(=\=, '#\\=').
constraint_for(<, '#<').
constraint_for(>, '#>').
constraint_for(=<, '#=<').
constraint_for(>=, '#>=').

overflow_hint(Indicator, Depth, Choices) -->
    (   { nonvar(Indicator), is_left_recursive(Indicator) }
    ->  hint('~q is left-recursive: it calls itself before anything else. Reorder its goals, or declare :- table ~q.',
             [Indicator, Indicator])
    ;   { max(Depth, Choices) > 10_000 }
    ->  hint('This is probably a recursion that never ends. If not, raise --stack-limit.', [])
    ;   hint('If the program needs this much memory, raise --stack-limit.', [])
    ).

is_left_recursive(Qualified) :-
    strip_module(user:Qualified, Module, Name/Arity),
    functor(Head, Name, Arity),
    catch(clause(Module:Head, Body), error(_, _), fail),
    first_goal(Body, First),
    functor(First, Name, Arity),
    !.

first_goal(Body, First) :-
    (   Body = (Left, _)
    ->  first_goal(Left, First)
    ;   Body = (Left ; Right)
    ->  ( first_goal(Left, First) ; first_goal(Right, First) )
    ;   First = Body
    ).

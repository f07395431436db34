% Reading a file term by term, with the operators that are in force there.

% These last while a file is being read. An operator is Module-op(Priority, Type, Name).
:- dynamic syntax/2,            % File, the scratch module that has its operators
           in_force/3,          % File, Operator, and what undoes it; the newest first
           switched_off/2,      % File, a check
           in_test_unit/1,      % File
           quotes/2.            % File, its flag double_quotes

% Fails if there is no text.
read_source(File, Module, Operators-Checks) :-
    fetch_text(File, Text),
    assertz(entered(File, Module, Operators-Checks)),
    forall(member(Check, Checks), assertz(switched_off(File, Check))),
    aggregate_all(count, syntax(_, _), Depth),
    atom_concat('$syntax', Depth, Syntax),
    setup_call_cleanup(( open_string(Text, Stream), asserta(syntax(File, Syntax)) ),
                       ( maplist(use_operator(File), Operators),
                         phrase(items(source(File, Text, Stream, Syntax), [], none), Rules),
                         put_aside(File, Rules)
                       ),
                       stop_reading(File, Stream)).

stop_reading(File, Stream) :-
    close(Stream),
    forall(retract(in_force(File, _, Undo)), pop_operators(Undo)),
    retractall(syntax(File, _)),
    retractall(switched_off(File, _)),
    retractall(in_test_unit(File)),
    retractall(quotes(File, _)).

use_operator(File, Operator) :-
    (   syntax(File, Syntax)
    ->  Operator = _-Definition,
        push_operators(Syntax:[Definition], Undo),
        asserta(in_force(File, Operator, Undo))
    ;   true
    ).

fetch_text(File, Text) :-
    (   given_text(File, Saved)
    ->  Time = given
    ;   catch(( time_file(File, Time), text_on_disk(File, Saved) ), error(Formal, _), fail_or_rethrow(Formal))
    ),
    plain_text(Saved, Text),
    assertz(text(File, Text, Time)).

% A file that cannot be read has no text, but a lack of memory is no fault of the file.
fail_or_rethrow(Formal) :- Formal = resource_error(_), throw(error(Formal, _)).

% A special file has the size 0, and reading it might never end.
text_on_disk(File, Text) :- ( size_file(File, 0) -> Text = "" ; read_file_to_string(File, Text, []) ).

% No change moves a character to another line or column.
plain_text(Saved, Text) :-
    foldl(with_line_feeds, ['\r\n', '\r'], Saved, Lines),
    (   sub_string(Lines, 0, 1, _, First), memberchk(First-Stand, ["\xFEFF\"-" ", "#"-"%"]),
        ( First == "#" -> sub_string(Lines, 1, 1, _, "!") ; true )
    ->  sub_string(Lines, 1, _, 0, Rest),
        string_concat(Stand, Rest, Text)
    ;   atom_string(Lines, Text)
    ).

with_line_feeds(Ending, Old, New) :-
    (   sub_string(Old, _, _, _, Ending)
    ->  atomic_list_concat(Lines, Ending, Old), atomic_list_concat(Lines, '\n', New)
    ;   New = Old
    ).

current_module_of(File, Module) :- ( file_module(File, Own) -> Module = Own ; entered(File, Module, _) -> true ).

% Describes the rules and the goals of the rest of a file. Previous is the predicate of the latest clause.
items(Source, Branches, Previous) -->
    { next_item(Source, Item), arg(1, Source, File) },
    (   { Item == end }
    ->  { close_branches(Branches, File) }
    ;   { branch(Item, File, Branches, Next) }
    ->  items(Source, Next, Previous)
    ;   { is_passed_over(Branches) }
    ->  items(Source, Branches, Previous)
    ;   item(Item, Source, Previous, Latest),
        items(Source, Branches, Latest)
    ).

% The option quasi_quotations keeps their parsers from running.
next_item(source(File, _, Stream, Syntax), Item) :-
    ( quotes(File, Chosen) -> Quotes = Chosen ; Quotes = string ),
    character_count(Stream, Before),
    catch(read_term(Stream, Term, [module(Syntax), double_quotes(Quotes), subterm_positions(Layout), singletons(Once),
                                   quasi_quotations(Quotations)]),
          error(syntax_error(Problem), Context), true),
    character_count(Stream, After),
    (   nonvar(Problem), After > Before -> Item = broken(Problem, Context, Before, After)
    ;   ( nonvar(Problem) ; Term == end_of_file ) -> Item = end
    ;   Quotations == [] -> Item = term(Term, Layout, Once)
    ;   Item = term(Term, Layout, [])
    ).

item(broken(Problem, Context, From, To), Source, Previous, Previous) -->
    { note_broken(Source, Problem, Context, From, To) }.
item(term(Term, Layout, Once), Source, Previous, Latest) -->
    { arg(1, Source, File),
      current_module_of(File, Module),
      note_singletons(Once, Term, Layout, Source)
    },
    (   { is_expanded(File, Module, Term) }
    ->  { note_names(File, Term), Latest = Previous }
    ;   { nonvar(Term), ( Term = (:- Goal) ; Term = (?- Goal) ) }
    ->  { argument_layout(1, Layout, GoalLayout), Latest = Previous },
        directive(Goal, GoalLayout, File, Module)
    ;   clause(Term, Layout, File, Module, Previous, Latest)
    ).

most_compared_variables(100).

note_singletons(Once, Term, Layout, source(File, Text, _, _)) :-
    (   Once \== [],
        findall(Name-true, ( member(Name = _, Once), \+ sub_atom(Name, 0, _, _, '_') ), Pairs),
        Pairs \== [],
        \+ switched_off(File, singleton),
        \+ subsumes_term((:- says(_, _)), Term)
    ->  list_to_assoc(Pairs, Singletons),
        whole_span(Layout, Start-End),
        tokens_between(Text, Start, End, Tokens),
        most_compared_variables(Most),
        findall(Name, limit(Most, member(token(variable(Name), _, _), Tokens)), Neighbours),
        forall(( member(token(variable(Name), From, To), Tokens), get_assoc(Name, Singletons, _) ),
               ( ( nearest(Name, Neighbours, Meant) -> Near = [Meant] ; Near = [] ),
                 assertz(fault(File, From, To, singleton(Name, Near)))
               ))
    ;   true
    ).

tokens_between(Text, From, To, Tokens) :-
    Length is To - From,
    sub_string(Text, From, Length, _, Part),
    '$tokens'(Part, From, Tokens).

note_fault(File, Layout, Fault) :- name_span(Layout, From-To), assertz(fault(File, From, To, Fault)).

note_mention(File, Module, Name, Arity, Role, Layout) :-
    name_span(Layout, From-To),
    assertz(mention(File, Module, Name, Arity, Role, From, To)).

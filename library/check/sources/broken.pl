% A clause with a syntax error. Its tokens still tell what it is likely to define and to call.

note_broken(source(File, Text, _, Syntax), Problem, text(_, Line, Before, _, Hint), From, To) :-
    tokens_between(Text, From, To, Tokens),
    current_module_of(File, Module),
    (   member(token(name(Name), Start, End), Tokens),
        sub_string(Hint, _, _, _, "library(clpfd)"),
        is_constraint_operator(Name),
        \+ current_op(_, _, Syntax:Name)
    ->  assertz(fault(File, Start, End, missing_operator(Name)))
    ;   switched_off(File, operators), memberchk(Problem, [operator_expected, operator_clash])
    ->  true
    ;   ( sub_string(Hint, _, _, _, "library(clpfd)") -> Advice = "" ; Advice = Hint ),
        assertz(fault(File, From, To, syntax(Problem, place(Line, Before), Advice)))
    ),
    phrase(applications(Tokens, []), Applications),
    ( memberchk(token(name(-->), _, _), Tokens) -> Hidden = [2, 0] ; Hidden = [0] ),
    findall(Start-true, head_start(Tokens, Text, Start), Starts),
    list_to_assoc(Starts, Heads),
    forall(member(Application, Applications), note_guess(Application, Hidden, Heads, File, Module, To)),
    (   Tokens = [token(name(:-), _, _)|_]
    ->  forall(member(token(name(Word), _, _), Tokens), note_directive_word(Word, File, Module))
    ;   true
    ).

is_constraint_operator(Name) :- '$library_exports'(clpfd, Exports), memberchk(op(_, _, Name), Exports).

note_directive_word(Word, File, Module) :-
    note(may_define(File, Word)),
    ( ( loading(Goal, _, _, _), functor(Goal, Word, _) ) -> note(is_open(File, Module)) ; true ).

% A head comes first, or starts a line where a full stop is missing.
head_start([token(name(_), Start, _)|_], _, Start).
head_start(Tokens, Text, Start) :-
    nextto(token(Kind, _, _), token(name(_), Start, _), Tokens),
    Before is Start - 1,
    sub_string(Text, Before, 1, _, "\n"),
    \+ memberchk(Kind, [',', '|', '(', '[', '{', name(:-), name(-->), name(;), name(->)]).

note_guess(application(Name, Written, From, To), Hidden, Heads, File, Module, End) :-
    (   get_assoc(From, Heads, _)
    ->  Hidden = [Extra|_],
        Arity is Written + Extra,
        note(may_define(File, Name)),
        assertz(mention(File, Module, Name, Arity, head, From, To)),
        assertz(extent(File, From, From, End))
    ;   forall(( member(Extra, Hidden), Arity is Written + Extra ),
               assertz(mention(File, Module, Name, Arity, guess, From, To)))
    ).

% Describes application(Name, Arity, From, To) for each name. Open has SoFar-Arity for each open bracket.
applications([], Open) --> { maplist(counted, Open) }.
applications([token(Kind, From, To)|Tokens], Open) -->
    (   { Kind = name(Name), Tokens = [token('(', To, _)|Inside] }
    ->  [application(Name, Arity, From, To)], applications(Inside, [1-Arity|Open])
    ;   { Kind = name(Name), Tokens = [token(name(Slash), _, _), token(integer(Written), _, _)|Later],
          memberchk(Slash-Extra, [(/)-0, (//)-2]), between(0, 1024, Written)
        }
    ->  { Arity is Written + Extra }, [application(Name, Arity, From, To)], applications(Later, Open)
    ;   { Kind = name(Name) }
    ->  [application(Name, 0, From, To)], applications(Tokens, Open)
    ;   { brackets_after(Kind, Open, Next) },
        applications(Tokens, Next)
    ).

brackets_after(Kind, Open, Next) :-
    (   memberchk(Kind, ['(', '[', '{']) -> Next = [1-_|Open]
    ;   Open = [SoFar-Arity|Outer], Kind == ',' -> More is SoFar + 1, Next = [More-Arity|Outer]
    ;   Open = [Inner|Outer], memberchk(Kind, [')', ']', '}']) -> counted(Inner), Next = Outer
    ;   Next = Open
    ).

counted(Arity-Arity).

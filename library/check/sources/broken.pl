% A clause with a syntax error. Its tokens still tell what it is likely to define and to call.

note_broken(source(File, Text, _, Syntax), Problem, text(_, Line, Before, _, Hint), From, To) :-
    tokens_between(Text, From, To, Tokens),
    current_module_of(File, Module),
    findall(Start-true, head_start(Tokens, Text, Start), Starts),
    (   is_about_constraints(Hint), member(token(name(Name), At, End), Tokens), is_missing_operator(Name, Syntax)
    ->  assertz(fault(File, At, End, missing_operator(Name)))
    ;   switched_off(File, operators), memberchk(Problem, [operator_expected, operator_clash])
    ->  true
    ;   advice_on_syntax(Problem, Hint, Starts, Advice),
        assertz(fault(File, From, To, syntax(Problem, place(Line, Before), Advice)))
    ),
    phrase(applications(Tokens, []), Applications),
    ( memberchk(token(name(-->), _, _), Tokens) -> Hidden = [2, 0] ; Hidden = [0] ),
    list_to_assoc(Starts, Heads),
    forall(member(Application, Applications), note_guess(Application, Hidden, Heads, File, Module, To)),
    (   Tokens = [token(name(:-), _, _)|_]
    ->  forall(member(token(name(Word), _, _), Tokens), note_directive_word(Word, File, Module))
    ;   true
    ).

is_about_constraints(Hint) :- sub_string(Hint, _, _, _, "library(clpfd)").

is_missing_operator(Name, Syntax) :-
    '$library_exports'(clpfd, Exports),
    memberchk(op(_, _, Name), Exports),
    \+ current_op(_, _, Syntax:Name).

advice_on_syntax(Problem, Hint, Heads, Advice) :-
    (   Problem == operator_clash, Heads = [_, _|_] -> Advice = "The clause before this one has no full stop"
    ;   is_about_constraints(Hint) -> Advice = ""
    ;   Advice = Hint
    ).

note_directive_word(Word, File, Module) :-
    note(may_define(File, Word)),
    ( ( loading(Goal, _, _, _), functor(Goal, Word, _) ) -> note(is_open(File, Module)) ; true ).

% A head comes first, or starts a line where a full stop is missing. After an empty line, even a comma ends a clause.
head_start([token(name(_), Start, _)|_], _, Start).
head_start(Tokens, Text, Start) :-
    nextto(token(Kind, _, _), token(name(_), Start, _), Tokens),
    Before is Start - 2,
    Before >= 0,
    sub_string(Text, Before, 2, _, Gap),
    sub_string(Gap, 1, 1, _, "\n"),
    ( Gap == "\n\n" -> true ; \+ memberchk(Kind, [',', '|', '(', '[', '{', name(:-), name(-->), name(;), name(->)]) ).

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
          memberchk(Slash-Extra, [(/)-0, (//)-2]), is_arity(Written)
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

% Pure resolution on any statements, and saved proofs.

:- module(resolution, [saturate/3, saturate/4, check_proof/1, export_proof/3]).

%!  saturate(+Domains, +Statements, -Result) is det.
%!  saturate(+Domains, +Statements, -Result, +Options) is det.
%   Domains is a list of Name-Integers. A statement is a list of Name = Value and Name \= Value, of which one at least
%   holds, or different(Names). Result is solved(Facts), contradiction, saturated(Facts) if nothing more follows, or
%   limit(time, Facts) or limit(statements, Facts). Facts are the Name = Value that were derived.
%   Options are time_limit(Seconds), by default 10; statements(Count), by default a million; and proof(File).
%   With format(Format) or to(File), the proof is also written as export_proof/3 does it.
saturate(Domains, Statements, Result) :- saturate(Domains, Statements, Result, []).

saturate(Domains, Statements, Result, Options) :-
    '$check_options'(Options, saturate_option, [time_limit(_), statements(_), proof(_)]),
    must_be(list(pair), Domains),
    must_be(list, Statements),
    foldl(variable, Domains, Variables, Indexed, 0, _),
    list_to_assoc(Indexed, Table),
    foldl(rule(Table), Statements, Rules, 0, _),
    option(time_limit(Seconds), Options, 10),
    option(statements(Most), Options, 1_000_000),
    '$saturate'(model(Variables, Rules), Most, Seconds, Ending, Claims, Json),
    forall(memberchk(proof(File), Options), '$write_file'(File, Json)),
    (   '$asks_for_output'(Options)
    ->  '$output_format'(Options, Format), '$export_proof'(Json, Format, Text), '$output'(Text, Options)
    ;   true
    ),
    msort(Claims, Sorted),
    Listed =.. [domains|Domains],
    maplist(fact(Listed), Sorted, Facts),
    (   memberchk(Ending-Found, [solved-solved(Facts), contradiction-contradiction, saturated-saturated(Facts)])
    ->  Result = Found
    ;   Result = limit(Ending, Facts)
    ).

variable(Name-Values, variable(Text, Values), Name-Index, Index, Next) :-
    format(string(Text), "~w", [Name]), Next is Index + 1.

fact(Domains, claim(Index, Value, _), Name = Value) :- Place is Index + 1, arg(Place, Domains, Name-_).

rule(Table, Statement, rule(Text, Source, Kind), Source, Next) :-
    format(string(Text), "~w", [Statement]),
    (   nonvar(Statement), Statement = different(Names)
    ->  must_be(list, Names),
        ( is_set(Names) -> maplist(index(Table), Names, Indices), Kind = different(Indices) ; Kind = either([]) )
    ;   must_be(list, Statement), maplist(claim(Table), Statement, Claims), Kind = either(Claims)
    ),
    Next is Source + 1.

claim(Table, Literal, claim(Index, Value, Holds)) :-
    ( nonvar(Literal), memberchk(Literal-Holds, [(Name = Value)-true, (Name \= Value)-false]) -> true
    ; type_error(literal, Literal) ),
    index(Table, Name, Index).

index(Table, Name, Index) :- ( get_assoc(Name, Table, Index) -> true ; existence_error(variable, Name) ).

%!  check_proof(+File) is semidet.
%   The saved proof is valid. If it is not, a warning says why.
check_proof(File) :-
    read_file_to_string(File, Json, []),
    '$check_proof'(Json, Verdict),
    ( Verdict = invalid(Reason) -> print_message(warning, format("~w: ~s", [File, Reason])), fail ; true ).

%!  export_proof(+File, +Format, +Target) is det.
%   Writes a saved proof to the file Target, as dimacs (its premises), drat, text, dot, svg or html.
export_proof(File, Format, Target) :-
    read_file_to_string(File, Json, []),
    '$export_proof'(Json, Format, Text),
    '$write_file'(Target, Text).

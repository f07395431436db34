% What a name means in a file. A target is own(Module, Name) or library(Module, Name).

% Fails if it means nothing.
meaning(File, Module, Name, Arity, Target) :-
    (   program_meaning(File, Module, Name, Arity, [], Found)
    ->  Target = Found
    ;   is_arity(Arity),
        functor(Head, Name, Arity),
        ( Module \== user, is_library(Module) -> Home = Module ; Home = user ),
        '$predicate'(Home:Head, Library, _)
    ->  Target = library(Library, Name)
    ;   declared(Other, Owner, Name, Arity, changed), related(File, Other)
    ->  Target = own(Owner, Name)
    ).

is_arity(Arity) :- integer(Arity), Arity >= 0, most_arguments(Most), Arity =< Most.

most_arguments(1024).

is_library(Module) :- '$library_exports'(Module, _).

% Seen are the modules that have led here.
program_meaning(File, Module, Name, Arity, Seen, Target) :-
    \+ memberchk(Module:Name, Seen),
    (   declared(Other, Module, Name, Arity, Property), defines(Property), related(File, Other)
    ->  Target = own(Module, Name)
    ;   imported(Other, Module, Name, Arity, Source), related(File, Other)
    ->  (   Source = own(Owner, Original), program_meaning(File, Owner, Original, Arity, [Module:Name|Seen], Found)
        ->  Target = Found
        ;   Target = Source
        )
    ;   base(File, Module, Base),
        program_meaning(File, Base, Name, Arity, [Module:Name|Seen], Target)
    ).

defines(clauses).
defines(dynamic).
defines(discontiguous).
defines(multifile).
defines(table).
defines(generated).

base(File, Module, Base) :- inherits(Other, Module, Base), related(File, Other).
base(_, Module, user) :- Module \== user.

has_property(File, Module:Name/Arity, Property) :- declared(Other, Module, Name, Arity, Property), related(File, Other).

% The one of Names that is fewest slips of typing away from Name, if it is near.
nearest(Name, Names, Nearest) :-
    atom_length(Name, Length),
    Tolerance is min(2, Length // 3),
    Tolerance > 0,
    downcase_atom(Name, Plain),
    findall(Slips-Other,
            (   member(Other, Names), Other \== Name,
                atom_length(Other, OtherLength), abs(OtherLength - Length) =< Tolerance,
                downcase_atom(Other, OtherPlain),
                '$edit_distance'(Plain, OtherPlain, Slips), Slips =< Tolerance
            ),
            Near),
    keysort(Near, [_-Nearest|_]).

:- dynamic library_entry/4.     % Name, Arity, Library, Text

% The predicates of the manual.
documented(Name, Arity, Library, Text) :-
    (   library_entry(_, _, _, _)
    ->  true
    ;   '$documentation'(Entries),
        forall(member(doc(N, A, L, T), Entries), assertz(library_entry(N, A, L, T)))
    ),
    library_entry(Name, Arity, Library, Text).

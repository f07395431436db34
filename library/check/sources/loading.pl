% Following the goals that load files and libraries.

% loading(?Goal, ?Specs, ?Imports, ?Manner): Manner is `plain`, `reexport`, or `optional` if the file may be missing.
% A request may also be `late`, for a load in a rule that need not ever run.
loading(use_module(Specs), Specs, all, plain).
loading(use_module(Spec, Imports), Spec, Imports, plain).
loading(ensure_loaded(Specs), Specs, all, plain).
loading(consult(Specs), Specs, all, plain).
loading([Spec|Specs], [Spec|Specs], all, plain).
loading(include(Spec), Spec, all, plain).
loading(load_files(Specs), Specs, all, plain).
loading(load_files(Specs, _), Specs, all, optional).
loading(autoload(Specs), Specs, all, optional).
loading(autoload(Spec, Imports), Spec, Imports, optional).
loading(reexport(Specs), Specs, all, reexport).
loading(reexport(Spec, Imports), Spec, Imports, reexport).

load(Spec, Layout, Request, File) :-
    Request = request(Module, Imports, _, Manner),
    (   located(Spec, File, Found), take_from(Found, Request, File)
    ->  true
    ;   (   Manner == late
        ->  true
        ;   is_list(Imports)
        ->  note_names(File, Imports)
        ;   open_up(File, Module, Manner),
            ( may_have_operators(Spec), syntax(File, _) -> note(switched_off(File, operators)) ; true )
        ),
        (   memberchk(Manner, [plain, reexport]), is_plain_spec(Spec)
        ->  whole_span(Layout, From-To),
            assertz(fault(File, From, To, missing_file(Spec)))
        ;   true
        )
    ).

may_have_operators(Spec) :- ( is_plain_spec(Spec) -> Spec = library(Path), '$is_swi_library'(Path) ; true ).

% Something unknown has been loaded, which may have any predicates.
open_up(File, Module, Manner) :-
    note(is_open(File, Module)),
    ( Manner == reexport -> note(is_open(File, exports)) ; true ).

% An alias may be set up by a goal, and a pattern may match any files.
is_plain_spec(Spec) :-
    ( subsumes_term(library(_), Spec) -> arg(1, Spec, Path) ; Path = Spec ),
    path_atom(Path, Name),
    Name \== user,
    \+ sub_atom(Name, _, _, _, *).

path_atom(Path, Name) :- ground(Path), catch('$path_atom'(Path, Name), error(_, _), fail).

% Found is library(Module) for a library of Ponens, or file(Path).
located(Spec, File, Found) :-
    ground(Spec),
    (   Spec = library(Path), path_atom(Path, Name), ( Stem = Name ; atom_concat(Stem, '.pl', Name) ),
        '$library'(Stem, Module)
    ->  Found = library(Module)
    ;   candidate(Spec, File, [], Candidate),
        source_at(Candidate, Other)
    ->  Found = file(Other)
    ).

% Aliases are those whose paths are being followed.
candidate(Spec, File, Aliases, Candidate) :-
    file_directory_name(File, Folder),
    (   path_atom(Spec, Name)
    ->  ( directory_file_path(Folder, Name, Candidate) ; Candidate = Name )
    ;   Spec =.. [Alias, Path], path_atom(Path, Name), \+ memberchk(Alias, Aliases),
        (   search_path(Other, Alias, Place), candidate(Place, Other, [Alias|Aliases], Base)
        ;   usual_place(Folder, Alias, Base)
        ),
        directory_file_path(Base, Name, Candidate)
    ;   Spec = library(_), Aliases == [], Candidate = Spec
    ).

% Where a pack has its libraries, and where an alias that a goal sets up is likely to lead.
usual_place(Folder, Alias, Place) :-
    searched_ancestors(Count),
    limit(Count, ancestor_folder(Folder, Ancestor)),
    ( Place = Ancestor ; member(Name, [prolog, Alias]), directory_file_path(Ancestor, Name, Place) ).

searched_ancestors(5).

ancestor_folder(Folder, Ancestor) :-
    ( Ancestor = Folder ; file_directory_name(Folder, Parent), Parent \== Folder, ancestor_folder(Parent, Ancestor) ).

source_at(Candidate, File) :-
    (   atom(Candidate), given_text(_, _), member(Extension, ['.pl', '']), atom_concat(Candidate, Extension, File),
        given_text(File, _)
    ->  true
    ;   catch(absolute_file_name(Candidate, File, [file_type(prolog), access(read), file_errors(fail)]),
              error(_, _), fail),
        exists_file(File)
    ).

% Fails if the file cannot be read.
take_from(library(Library), Request, File) :-
    (   Request = request(Module, all, _, plain), has_library(File, Module, Library)
    ->  true
    ;   '$library_exports'(Library, Exports),
        import(Exports, library(Library), Request, File),
        ( Request = request(Module, all, _, _) -> assertz(has_library(File, Module, Library)) ; true )
    ).
take_from(file(Other), Request, File) :-
    Request = request(Module, _, _, Manner),
    note(loads(File, Other)),
    forall(part_of(File, Program), join(Other, Program)),
    (   entered(Other, _, _)
    ->  true
    ;   findall(Owner-Definition, ( in_force(File, Owner-Definition, _), memberchk(Owner, [Module, user]) ), Newest),
        list_to_set(Newest, Distinct),
        reverse(Distinct, Operators),
        findall(Check, ( member(Check, [singleton, discontiguous]), switched_off(File, Check) ), Checks),
        read_source(Other, Module, Operators-Checks)
    ),
    forall(( offered(Other, Owner-Definition), Owner \== exported ), gain_operator(File, Owner-Definition)),
    (   file_module(Other, Source)
    ->  findall(Export, ( exported(Other, Name, Arity), Export = Name/Arity ; offered(Other, exported-Export) ),
                Exports),
        import(Exports, own(Source), Request, File),
        ( is_open(Other, exports) -> open_up(File, Module, Manner) ; true ),
        % Where modules load each other, this one may yet reexport more.
        ( syntax(Other, _) -> note(inherits(File, Module, Source)) ; true )
    ;   entered(Other, First, _), First \== Module
    ->  note(inherits(File, Module, First))
    ;   true
    ).

import(Exports, Source, request(Module, Imports, Layout, Manner), File) :-
    forall(( '$modules':chosen(Imports, Exports, Import), \+ is_lacking(Source, Imports, Exports, Import) ),
           import_one(Import, Source, Module, Manner, File)),
    (   nonvar(Imports), Imports = except(Listed)
    ->  argument_layout(1, Layout, ListLayout)
    ;   Listed = Imports, ListLayout = Layout
    ),
    arg(1, Source, Owner),
    forall(( declared_item(Listed, ListLayout, Owner, _, Item, ItemLayout),
             indicator(Item, ItemLayout, Owner, _:Name/Arity, NameLayout)
           ),
           note_mention(File, Owner, Name, Arity, declaration, NameLayout)).

is_lacking(library(_), [_|_], Exports, Import) :-
    ( Import = (Indicator as _) -> true ; Indicator = Import ),
    \+ memberchk(Indicator, Exports).

import_one(Import, Source, Module, Manner, File) :-
    (   Import = op(_, _, _)
    ->  gain_operator(File, Module-Import),
        ( Manner == reexport -> note(offered(File, exported-Import)) ; true )
    ;   ( Import = (Original/Arity as Name) -> true ; Import = Name/Arity, Original = Name ),
        Source =.. [Origin, Owner],
        Target =.. [Origin, Owner, Original],
        assertz(imported(File, Module, Name, Arity, Target)),
        ( Manner == reexport -> note(exported(File, Name, Arity)) ; true )
    ).

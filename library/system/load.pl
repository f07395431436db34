% Loading source files. What a program can ask about them is in sources.pl.

:- module('$load',
          [ consult/1, '.'/2, ensure_loaded/1, load_files/1, load_files/2, make/0, unload_file/1,
            exists_source/1, exists_source/2, initialization/1, initialization/2, compile_aux_clauses/1,
            '$main_goal'/1, '$startup_goal'/1, '$load_script'/1, '$load_more'/2
          ]).

:- meta_predicate consult(:), '.'(:, +), ensure_loaded(:), load_files(:), load_files(:, +), initialization(0),
                  initialization(0, +).

:- dynamic loaded/4,            % File, the module that asked, when it was last changed or `stream`, and who asked:
                                % File:Line, `script` for the command line, or []
           reloaded/1,          % File
           renamed/2,           % File, the name that its module gets
           redefining/1,        % File, whose module replaces one of the same name
           included/3,          % Owner, File, when it was last changed
           after_load/3,        % Owner, Goal, File:Line
           '$main_goal'/1, '$startup_goal'/1.

%!  consult(:Files) is det.
%   Loads a file or a list of files. A file that was loaded before replaces its own clauses. `user` is standard input.
consult(Files) :- load_files(Files, []).

%!  '.'(:File, +Files) is det.
%   The goal [File, ...] consults the files.
'.'(Module:File, Files) :- load_files(Module:[File|Files], []).

%!  ensure_loaded(:Files) is det.
%   Loads the files that have not been loaded yet.
ensure_loaded(Files) :- load_files(Files, [if(not_loaded)]).

%!  load_files(:Files) is det.
%!  load_files(:Files, +Options) is det.
%   Options are if(true|changed|not_loaded|exists), imports(List), reexport(Bool), stream(Stream), encoding(Name),
%   module(Name) in place of the name that the file declares, must_be_module(Bool), expand(Bool) for wildcards,
%   silent(Bool), and redefine_module(Bool), which unloads another file that has declared the same module.
%   Text from a stream replaces what was loaded under the same name.
load_files(Files) :- load_files(Files, []).

load_files(Files, Options) :-
    (   ( Options == [] ; Options == [if(not_loaded)] )
    ->  Given = Options
    ;   findall(Name-Type, load_option(Name, Type), Known),
        '$checked_options'(Options, Known, load_files/2, Given)
    ),
    load_each(Files, Given).

load_option(if, oneof([true, changed, not_loaded, exists])).
load_option(imports, nonvar).
load_option(reexport, boolean).
load_option(stream, nonvar).
load_option(encoding, atom).
load_option(must_be_module, boolean).
load_option(silent, boolean).
load_option(module, atom).
load_option(expand, boolean).
load_option(redefine_module, boolean).
load_option(dialect, only([swi])).
load_option(format, only([source])).
load_option(register, only([true])).
load_option(sandboxed, only([false])).
load_option(scope_settings, only([true])).
load_option(check_script, only([true])).
% These are hints about speed.
load_option(autoload, boolean).
load_option(optimise, boolean).
load_option(qcompile, atom).

'$load_script'(File) :- load_each(user:File, [script]).

% Adds to what was loaded under Name.
'$load_more'(Name, Stream) :- load_each(user:Name, [stream(Stream), more]).

load_each(Qualified, Options) :-
    strip_module(Qualified, Context, Files),
    (   is_list(Files)
    ->  forall(member(File, Files), load_each(Context:File, Options))
    ;   load_file(Files, Context, Options, File, Module)
    ->  (   Module \== []
        ->  '$import_module'(Context, Module, Options)
        ;   memberchk(must_be_module(true), Options)
        ->  throw(error(domain_error(module_file, File), context(load_files/2, _)))
        ;   true
        ),
        run_initializations(File)
    ;   atomic(Files), \+ memberchk(expand(false), Options),
        expand_file_name(Files, Matches), Matches = [First|_], exists_file(First)
    ->  load_each(Context:Matches, [expand(false)|Options])
    ;   memberchk(if(exists), Options)
    ->  true
    ;   throw(error(existence_error(source_sink, Files), _))
    ).

% Module is the one that the file declares, or []. Fails if there is no such file.
load_file(Spec, _, _, _, _) :-
    var(Spec),
    throw(error(instantiation_error, _)).
load_file(Name, Context, Options, Name, Module) :-
    (   memberchk(stream(Stream), Options)
    ->  true
    ;   Name == user,
        Stream = user_input
    ),
    !,
    ( memberchk(encoding(Encoding), Options) -> set_stream(Stream, encoding(Encoding)) ; true ),
    ( ( Name == user ; memberchk(more, Options) ) -> true ; register(Name, Context, stream, Options) ),
    load_source(Name, Stream, Context),
    declared_module(Name, Module).
load_file(Spec, _, _, [], Module) :-
    shipped_library(Spec, Module),
    !,
    % library(clpz) is library(clpfd) with / for exact division.
    ( Spec == library(clpz) -> '$fd_allow_slash' ; true ).
load_file(Spec, Context, Options, File, Module) :-
    find_source(Spec, File),
    (   memberchk(if(When), Options),
        loaded(File, _, _, _),
        (   When == changed
        ->  \+ has_changed(File)
        ;   When == not_loaded
        )
    ->  true
    ;   time_file(File, Time),
        register(File, Context, Time, Options),
        findall(encoding(Name), memberchk(encoding(Name), Options), OpenOptions),
        with_source_stream(File, OpenOptions, Stream, load_source(File, Stream, Context)),
        announce(File, Options)
    ),
    declared_module(File, Module).

register(File, Context, Time, Options) :-
    ( loaded(File, _, _, _), \+ reloaded(File) -> assertz(reloaded(File)) ; true ),
    unload(File),
    (   '$source'(Asker, _, Line) -> Place = Asker:Line
    ;   Options == [script] -> Place = script
    ;   Place = []
    ),
    assertz(loaded(File, Context, Time, Place)),
    retractall(redefining(File)),
    ( memberchk(redefine_module(true), Options) -> assertz(redefining(File)) ; true ),
    retractall(renamed(File, _)),
    ( memberchk(module(Name), Options) -> assertz(renamed(File, Name)) ; true ).

announce(File, Options) :-
    (   (   memberchk(silent(Silent), Options)
        ->  Silent == false
        ;   current_prolog_flag(verbose_load, Level),
            Level \== silent,
            Level \== false
        )
    ->  print_message(informational, load(loaded(File)))
    ;   true
    ).

declared_module(File, Module) :-
    (   '$module_file'(Declared, File)
    ->  Module = Declared
    ;   Module = []
    ).

% A file in the program's library_directory/1 comes before a library of Ponens, and so does any other of the program's
% libraries that has a common name.
shipped_library(library(Path), Module) :-
    '$path_atom'(Path, Name),
    \+ own_library(Name, _),
    ( '$library'(Name, Module) -> true ; atom_concat(Stem, '.pl', Name), '$library'(Stem, Module) ),
    \+ ( '$library_gives_way'(Module), is_on_search_path(Name) ).

% A program named process.pl does not mean itself by library(process).
is_on_search_path(Name) :-
    user:file_search_path(library, Place),
    find_in(Place, Name, File),
    \+ prolog_load_context(source, File).

own_library(Path, File) :- user:library_directory(Place), find_in(Place, Path, File).

find_in(Place, Path, File) :-
    '$path_atom'(Path, Name),
    absolute_file_name(Place, Directory, [file_type(directory), file_errors(fail)]),
    find_source(Directory/Name, File).

find_source(Spec, File) :-
    (   nonvar(Spec), Spec = library(Path), own_library(Path, Own)
    ->  File = Own
    ;   absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)])
    ).

%!  exists_source(+Spec) is semidet.
%!  exists_source(+Spec, -File) is semidet.
%   Spec names a library or a file that can be loaded. A library that comes with Ponens has no file, so it is its own
%   File.
exists_source(Spec) :- exists_source(Spec, _).

exists_source(Spec, File) :-
    (   shipped_library(Spec, _)
    ->  File = Spec
    ;   find_source(Spec, File)
    ).

with_source_stream(File, Options, Stream, Goal) :-
    setup_call_cleanup(open(File, read, Stream, Options),
                       ( peek_string(Stream, 2, "#!") -> read_string(Stream, "\n", "", _, _), Goal ; Goal ),
                       close(Stream, [force(true)])).

load_source(File, Stream, Context) :-
    '$setting'('$singleton', Singleton),
    '$setting'('$discontiguous', Discontiguous),
    setup_call_cleanup('$set_source_module'(Previous, Context),
                       read_source(File, File, Stream),
                       ( '$set_source_module'(_, Previous),
                         '$restore_flags'(File),
                         '$set_setting'('$singleton', Singleton),
                         '$set_setting'('$discontiguous', Discontiguous)
                       )).

read_source(File, Owner, Stream) :-
    ( loaded(Owner, _, Time, _), Time \== stream -> IsFile = true ; IsFile = false ),
    setup_call_cleanup(( '$open_source'(File, Owner, Stream, IsFile), asserta(reading(Stream)) ),
                       ( expand_boundary(begin_of_file), load_terms([], Stream) ),
                       ( '$close_source', once(retract(reading(Stream))) )).

:- dynamic reading/1.

% Branches has a state for each open :- if, innermost first: taken, waiting for a branch to take, or passed.
load_terms(Branches, Stream) :-
    (   Branches = [State|_], State \== taken
    ->  Active = false
    ;   Active = true
    ),
    character_count(Stream, Before),
    catch('$next_term'(Active, Event), error(Formal, Context), Event = failed(error(Formal, Context))),
    (   Event = term(Term, _, _), Term == end_of_file
    ->  end_of_source(Branches)
    ;   Event = failed(Error), character_count(Stream, Before)
    ->  print_message(error, Error)
    ;   Event = term(Term, _, _), subsumes_term((:- _), Term), Term = (:- Directive), nonvar(Directive),
        branch(Directive, Branches, Next)
    ->  load_terms(Next, Stream)
    ;   (   Active == true
        ->  \+ \+ handle(Event)
        ;   true
        ),
        (   is_stream(Stream)
        ->  load_terms(Branches, Stream)
        ;   true
        )
    ).

end_of_source([]) :-
    expand_boundary(end_of_file).
end_of_source([_|_]) :-
    print_message(error, load(unclosed_if)).

% Expansion rules see where a file begins and ends, but not where an included one does.
expand_boundary(Marker) :-
    (   '$source'(Owner, Owner, _),
        '$hooks'(term_expansion, [_|_])
    ->  \+ \+ handle(term(Marker, [], []))
    ;   true
    ).

branch(if(Goal), Outer, [State|Outer]) :-
    (   Outer = [Enclosing|_], Enclosing \== taken
    ->  State = passed
    ;   test_branch(Goal, State)
    ).
branch(elif(Goal), [Old|Outer], [State|Outer]) :-
    (   Old == waiting
    ->  test_branch(Goal, State)
    ;   State = passed
    ).
branch(else, Branches, Next) :-
    branch(elif(true), Branches, Next).
branch(endif, [_|Outer], Outer).

test_branch(Goal, State) :-
    '$current_source_module'(Module),
    (   catch(( expand_goal(Goal, Test), Module:Test ),
              error(Formal, Context), ( print_message(error, error(Formal, Context)), fail ))
    ->  State = taken
    ;   State = waiting
    ).

handle(failed(Error)) :-
    print_message(error, Error).
handle(warnings(Warnings)) :-
    warn(Warnings).
handle(quoting(Read, Names)) :-
    '$current_source_module'(Module),
    guarded(( '$parse_quotations'(Read, Names, Module, Term), handle(term(Term, Names, [])) )).
handle(term(Term, Names, Warnings)) :-
    warn(Warnings),
    b_setval('$variable_names', Names),
    b_setval('$term', Term),
    guarded(( expand_term(Term, Expanded), load_expanded(Expanded) )).

warn([]).
warn([Warning|Warnings]) :-
    (   Warning = placed(Message, Places)
    ->  \+ \+ ( b_setval('$warning_places', Places), print_message(warning, Message) )
    ;   print_message(warning, Warning)
    ),
    warn(Warnings).

% Reports what Goal throws, unless that is meant to stop the whole load.
guarded(Goal) :-
    catch(Goal, Ball, report(Ball)).

report(Ball) :-
    (   '$stops_run'(Ball)
    ->  throw(Ball)
    ;   subsumes_term(error(_, _), Ball)
    ->  print_message(error, Ball)
    ;   print_message(error, unhandled_exception(Ball))
    ).

load_expanded(Terms) :-
    (   is_list(Terms)
    ->  forall(member(Term, Terms), load_term(Term))
    ;   load_term(Terms)
    ).

load_term(Term) :-
    (   var(Term)
    ->  throw(error(instantiation_error, _))
    ;   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  directive(Goal)
    ;   Term == begin_of_file
    ->  true
    ;   Term == end_of_file
    ->  skip_rest
    ;   Term = Place:Clause, subsumes_term('$source_location'(_, _), Place)
    ->  load_term(Clause)
    ;   meant_as_directive(Term)
    ->  print_message(error, load(missing_neck(Term)))
    ;   '$store_clause'(Term, Warnings),
        warn(Warnings)
    ).

% An expansion rule may end the file early.
skip_rest :-
    (   b_getval('$term', end_of_file)
    ->  true
    ;   once(reading(Stream)),
        read_string(Stream, _, _),
        set_stream(Stream, eof_action(eof_code))
    ).

meant_as_directive(use_module(_)).
meant_as_directive(use_module(_, _)).
meant_as_directive(ensure_loaded(_)).
meant_as_directive(initialization(_)).
meant_as_directive(dynamic(Spec)) :- nonvar(Spec), ( Spec = _/_ ; Spec = (_/_, _) ).

%!  compile_aux_clauses(+Clauses) is det.
%   Adds clauses to the file that is being loaded, for expansion rules.
compile_aux_clauses(Clauses) :-
    (   is_list(Clauses)
    ->  forall(member(Clause, Clauses), compile_aux_clauses(Clause))
    ;   nonvar(Clauses), Clauses = (:- Goal)
    ->  directive(Goal)
    ;   '$store_aside'(Clauses, Warnings),
        warn(Warnings)
    ).

directive(Goal) :-
    '$current_source_module'(Module),
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   ( Goal = module(Declared, Exports), Dialects = [] ; Goal = module(Declared, Exports, Dialects) ),
        '$source'(_, Owner, _)
    ->  (   renamed(Owner, Name)
        ->  true
        ;   var(Declared)
        ->  file_base_name(Owner, Base),
            file_name_extension(Name, _, Base)
        ;   Name = Declared
        ),
        ( redefining(Owner) -> release_module(Name, Owner) ; true ),
        '$declare_module'(Name, Exports, Owner),
        (   ( Dialects == [] ; Dialects == [swi] ; Dialects == swi )
        ->  true
        ;   throw(error(domain_error(supported_option, Dialects), context(module/3, _)))
        )
    ;   Goal = include(Spec)
    ->  include_source(Spec)
    ;   Goal = encoding(Name)
    ->  once(reading(Stream)),
        set_stream(Stream, encoding(Name))
    ;   memberchk(Goal, [elif(_), else, endif])
    ->  print_message(error, load(without_if(Goal)))
    ;   call(Module:Goal)
    ->  true
    ;   print_message(warning, goal_failed(directive, Module:Goal))
    ).

release_module(Module, Claimant) :-
    forall(( '$module_file'(Module, File), File \== Claimant ),
           ( unload(File), retractall('$modules':'$module_file'(Module, File)) )).

include_source(Spec) :-
    (   find_source(Spec, File)
    ->  '$source'(_, Owner, _),
        time_file(File, Time),
        assertz(included(Owner, File, Time)),
        with_source_stream(File, [], Stream, read_source(File, Owner, Stream))
    ;   throw(error(existence_error(source_sink, Spec), _))
    ).

%!  initialization(:Goal) is det.
%!  initialization(:Goal, +When) is det.
%   Calls Goal after the file is loaded. When may be `now`; `program`, for after all files and -g goals; or `main`,
%   which comes last and then halts. The kinds for saved states never run.
initialization(Goal) :- initialization(Goal, after_load).

initialization(Goal, When) :-
    ( atom(When) -> true ; must_be(atom, When) ),
    (   When == main
    ->  retractall('$main_goal'(_)),
        assertz('$main_goal'(Goal))
    ;   When == program
    ->  assertz('$startup_goal'(Goal))
    ;   When == after_load,
        '$source'(File, Owner, Line)
    ->  assertz(after_load(Owner, Goal, File:Line))
    ;   ( When == now ; When == after_load )
    ->  initialize(Goal, [])
    ;   memberchk(When, [restore, restore_state, prepare_state])
    ->  true
    ;   domain_error(initialization_type, When)
    ).

run_initializations(File) :-
    forall(retract(after_load(File, Goal, Place)), initialize(Goal, Place)).

initialize(Goal, Place) :-
    (   catch(Goal, Ball, ( Ball = error(_, _) -> print_message(error, at(Place, Ball)) ; report(Ball) ))
    ->  true
    ;   print_message(warning, at(Place, goal_failed(initialization, Goal)))
    ).

%!  unload_file(+File) is det.
%   Removes the clauses that came from File.
unload_file(Spec) :-
    (   atom(Spec), loaded(Spec, _, _, _)
    ->  unload(Spec)
    ;   forall(find_source(Spec, File), unload(File))
    ).

unload(File) :-
    (   retract(loaded(File, _, _, _))
    ->  findall(Part, retract(included(File, Part, _)), Parts),
        '$unload'(File, [File|Parts])
    ;   true
    ).

%!  make is det.
%   Loads again the files that have changed. Calls prolog:make_hook(When, Files) `before` and `after` that.
make :-
    findall(File, ( loaded(File, _, _, _), has_changed(File) ), Changed),
    make_hook(before, Changed),
    forall(( loaded(File, Context, _, _), has_changed(File) ),
           ( consult(Context:File), print_message(informational, load(reloaded(File))) )),
    make_hook(after, Changed).

make_hook(When, Files) :- ( current_predicate(prolog:make_hook/2), prolog:make_hook(When, Files) -> true ; true ).

has_changed(Owner) :-
    (   loaded(Owner, _, Time, _), Time \== stream, File = Owner
    ;   included(Owner, File, Time)
    ),
    exists_file(File),
    \+ time_file(File, Time),
    !.

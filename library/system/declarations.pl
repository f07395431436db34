% Declarations about predicates.

:- module('$declarations',
          [ (dynamic)/1, (dynamic)/2, (discontiguous)/1, (multifile)/1, (meta_predicate)/1, (thread_local)/1,
            (module_transparent)/1, (public)/1, (volatile)/1, det/1, mode/1, redefine_system_predicate/1,
            style_check/1, '$indicator'/4, '$declared'/3
          ]).

:- meta_predicate dynamic(:), dynamic(:, +), discontiguous(:), multifile(:), meta_predicate(:), thread_local(:),
                  det(:), module_transparent(:).

%!  dynamic(:Indicators) is det.
%!  dynamic(:Indicators, +Options) is det.
%   The predicates may be changed with assert and retract, and fail when they have no clauses.
dynamic(Indicators) :- declare(Indicators, dynamic).

dynamic(Indicators, _) :- declare(Indicators, dynamic).

%!  thread_local(:Indicators) is det.
%   The same as dynamic/1, as there is one thread.
thread_local(Indicators) :- declare(Indicators, dynamic).

%!  discontiguous(:Indicators) is det.
%   The clauses of the predicates need not stand together.
discontiguous(Indicators) :- declare(Indicators, discontiguous).

%!  multifile(:Indicators) is det.
%   The predicates may get clauses from several files.
multifile(Indicators) :- declare(Indicators, multifile).

declare(Indicators, Property) :-
    forall('$indicator'(Indicators, Module, Name, Arity), '$declare'(Module, Name, Arity, Property)).

%!  meta_predicate(:Heads) is det.
%   Says which arguments are goals (0 to 9 for so many missing arguments, ^ or //) or name things in a module (:).
meta_predicate(Heads) :-
    forall('$declared'(Heads, Module, Head), '$declare_meta'(Module:Head)).

%!  module_transparent(+Indicators) is det.
%!  public(+Indicators) is det.
%!  volatile(+Indicators) is det.
%!  det(+Indicators) is det.
%!  mode(+Heads) is det.
%!  redefine_system_predicate(+Head) is det.
%   Accepted for compatibility, and without effect.
module_transparent(Indicators) :- declare(Indicators, transparent).
public(_).
volatile(_).
det(Indicators) :- declare(Indicators, det).
mode(_).
redefine_system_predicate(_).

% Each item of a declaration, which may be a list or a sequence, with its module.
'$declared'(Qualified, Module, Item) :-
    strip_module(Qualified, Context, Spec),
    (   var(Spec)
    ->  throw(error(instantiation_error, _))
    ;   ( Spec = (First, Rest) ; Spec = [First|Rest] )
    ->  ( '$declared'(Context:First, Module, Item) ; '$declared'(Context:Rest, Module, Item) )
    ;   Spec = (Inner as _)
    ->  '$declared'(Context:Inner, Module, Item)
    ;   Spec \== [],
        Module = Context,
        Item = Spec
    ).

'$indicator'(Indicators, Module, Name, Arity) :-
    '$declared'(Indicators, Context, Item),
    (   Item = Qualified/Arity
    ->  true
    ;   Item = Qualified//Visible
    ->  plus(Visible, 2, Arity)
    ;   throw(error(type_error(predicate_indicator, Item), _))
    ),
    strip_module(Context:Qualified, Module, Name).

%!  style_check(+Change) is semidet.
%   +Check and -Check turn the warnings `singleton` and `discontiguous` on and off; ?(Check) asks.
style_check(Change) :-
    (   is_list(Change)
    ->  maplist(style_check, Change)
    ;   nonvar(Change), Change = ?(Check)
    ->  check_setting(Check, Setting),
        '$setting'(Setting, true)
    ;   nonvar(Change), memberchk(Change-Value, [+Check-true, -Check-false])
    ->  forall(check_setting(Check, Setting), '$set_setting'(Setting, Value))
    ;   type_error(style_name, Change)
    ).

check_setting(singleton, '$singleton').
check_setting(discontiguous, '$discontiguous').

% Why a goal holds, why it does not, and how Prolog searches. Each runs the goal, with its side effects.

:- module(why, [why/1, why/2, why_not/1, why_not/2, search_tree/1, search_tree/2, says/2]).

:- common_names([says/2]).
:- meta_predicate why(0), why(0, +), why_not(0), why_not(0, +), search_tree(0), search_tree(0, +), says(:, +).

%!  why(:Goal) is nondet.
%!  why(:Goal, +Options) is nondet.
%   Shows the proof of each answer: the clauses that were used, with their files and lines. An error or a loop is shown
%   with the calls that led to it. Options are depth(Levels), nodes(Count), inferences(Count), watch(Calls),
%   format(text|json|dot|svg|html) and to(File).
why(Goal) :- why(Goal, []).

why(Qualified, Options) :-
    first_view(Qualified, Options, Goal, View),
    run(Goal, proof, View, Outcome),
    (   Outcome = proved(Proofs)
    ->  ( '$is_undefined' -> Subject = undefined_proof ; Subject = proof ),
        \+ \+ ( proof_nodes(Proofs, View, Nodes), show(Subject, Goal, View, Nodes, []) )
    ;   ( Outcome = failed(_) -> show(no_proof, Goal, View, [], []) ; show_stop(Outcome, Goal, View) ),
        fail
    ).

%!  why_not(:Goal) is det.
%!  why_not(:Goal, +Options) is det.
%   Shows each clause that a failing goal tries, the goal in it that was the furthest to fail, and its other conditions
%   that are not met. Options are those of why/2.
why_not(Goal) :- why_not(Goal, []).

why_not(Qualified, Options) :-
    first_view(Qualified, Options, Goal, View),
    Verdict = verdict(shown),
    \+ \+ ( once(run(Goal, failure, View, Outcome)),
            (   Outcome = proved(_)
            ->  ( '$is_undefined' -> nb_setarg(1, Verdict, undefined) ; nb_setarg(1, Verdict, holds) )
            ;   show_failure(Outcome, Goal, View)
            )
          ),
    % The title has the goal as it was asked, without the bindings of its answer.
    arg(1, Verdict, Subject),
    ( Subject == shown -> true ; show(Subject, Goal, View, [], []) ).

show_failure(failed(Try), Goal, View) :-
    get_dict(labels, View, Labels),
    try_failures(Try, query(Labels), View, Nodes),
    show(failure, Goal, View, Nodes, []).
show_failure(stopped(Cause, Fault), Goal, View) :- show_stop(stopped(Cause, Fault), Goal, View).

:- include(why/views).
:- include(why/runs).
:- include(why/watching).
:- include(why/failures).
:- include(why/parses).
:- include(why/effects).
:- include(why/tables).
:- include(why/proof_nodes).
:- include(why/failure_nodes).
:- include(why/conditions).
:- include(why/nearest).
:- include(why/faults).
:- include(why/texts).
:- include(why/sentences).
:- include(why/search_tree).

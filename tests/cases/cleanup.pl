% Cleanup handlers all run, and whole, wherever a limit or an exception falls.

:- dynamic seen/1.
:- table reach/1.

note(What) :- assertz(seen(What)).
sightings(L) :- findall(X, retract(seen(X)), L).

count_down(N) :- ( N =:= 0 -> true ; M is N - 1, count_down(M) ).
forever :- repeat, fail.

resource(Goal) :- setup_call_cleanup(( flag(open, N, N + 1), count_down(3) ), Goal, ( count_down(3), flag(open, M, M - 1) )).
churn :- resource(true), churn.

reach(X) :- between(1, 3, X).
reach(X) :- reach(Y), Y < 5, X is Y + 1.

% The limits at which Goal, stopped there, leaves something behind that Check sees.
spoilt_at(Goal, Check, Limits) :-
    findall(Limit,
            ( between(1, 150, Limit), abolish_all_tables, flag(open, _, 0),
              \+ catch(( ignore(call_with_inference_limit(Goal, Limit, _)), count_down(200), Check ), _, fail) ),
            Limits).

t(limit_at_every_call, Limits,
  ( member(Goal, [resource(true), resource(fail), once(resource(member(_, [a, b]))), catch(resource(throw(a)), a, true),
                  once(( resource(member(_, [a, b])), resource(member(_, [a, b])) )), resource(resource(count_down(9))),
                  forall(resource(member(_, [a, b])), true), call_with_inference_limit(resource(true), 150, _),
                  forall(call_with_inference_limit(member(_, [a, b]), 20, _), true)]),
    spoilt_at(Goal, flag(open, 0, 0), Limits) )).
t(output_is_restored, Limits, ( current_output(S), spoilt_at(with_output_to(atom(_), write(a)), current_output(S), Limits) )).
t(tables_stay_usable, Limits, spoilt_at(reach(_), aggregate_all(count, reach(_), 5), Limits)).
t(time_limits, Open,
  ( flag(open, _, 0), forall(between(1, 20, _), catch(call_with_time_limit(0.002, churn), time_limit_exceeded, true)),
    flag(open, Open, Open) )).
t(limit_waits_for_a_handler, R-L,
  ( Slow = call_cleanup(throw(a), ( count_down(1000), note(done) )),
    call_with_inference_limit(( catch(Slow, a, true), forever ), 100, R), sightings(L) )).
t(but_not_for_ever, Ball,
  ( member(Goal, [setup_call_cleanup(forever, true, true), catch(call_cleanup(throw(a), forever), a, true)]),
    catch(call_with_time_limit(0.2, Goal), Ball, true) )).
t(limit_inside_a_handler, R, call_cleanup(true, call_with_inference_limit(count_down(1000), 100, R))).
t(limit_after_a_setup_that_ends_badly, R,
  ( member(Setup, [fail, throw(a)]),
    call_with_inference_limit(( \+ catch(setup_call_cleanup(Setup, true, true), a, fail), count_down(1000) ), 100, R) )).
t(limit_ends_a_load, R,
  ( open_string(":- forever.", S), call_with_inference_limit(load_files(endless, [stream(S)]), 10_000, R) )).
t(handlers_of_one_cut, L,
  ( catch(once(( call_cleanup(member(_, [a, b]), note(oldest)), call_cleanup(member(_, [a, b]), throw(second)),
                 call_cleanup(member(_, [a, b]), throw(first)) )),
          Ball, note(Ball)),
    sightings(L) )).
t(catchers, L,
  ( member(Goal-After, [true-true, fail-true, throw(a)-true, member(_, [a, b])-true, member(_, [a, b])-throw(a),
                        ( true ; throw(a) )-fail, member(_, [a, b])-fail]),
    ignore(catch(( setup_call_catcher_cleanup(true, Goal, Catcher, note(Catcher)), After ), a, true)),
    sightings(L) )).

% The first of the random models in tests/models agree with brute force. compare.pl there says how to run more.

:- consult('../models/compare').
:- use_module('../models/larger').

model_count(Count) :- ( getenv('PONENS_STRESS_COLLECTOR', _) -> Count = 50 ; Count = 3000 ).

t(models_that_disagree, Report, ( model_count(Count), between(1, Count, Seed), disagreement(Seed, Report) )).
t(larger_models_that_disagree, Report,
  ( model_count(Count), Fewer is Count // 50, between(1, Fewer, Seed), larger_disagreement(Seed, Report) )).
t(kinds_without_a_model_that_has_solutions, Kind, ( constraint_kind(Kind), \+ has_solutions(Kind) )).

has_solutions(Kind) :- between(1, 1000, Seed), seeded_model(Seed, Kind, _, Model), solutions(Model, [_|_]), !.

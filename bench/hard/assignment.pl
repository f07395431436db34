% The cheapest way to give each job to an agent with room for it. A job has a [Cost, Load] for each agent.
:- use_module(library(clpfd)).

solve([Capacities, Jobs], Total) :-
    maplist(job, Jobs, Chosen, Costs), sum(Costs, #=, Total),
    transpose(Jobs, Offers), transpose(Chosen, Taken),
    maplist(agent, Capacities, Offers, Taken),
    append(Chosen, Variables),
    once(labeling([min(Total)], Variables)).

job(Offers, Chosen, Cost) :-
    same_length(Offers, Chosen), Chosen ins 0..1, sum(Chosen, #=, 1),
    maplist(nth1(1), Offers, Costs), scalar_product(Costs, Chosen, #=, Cost).

agent(Capacity, Offers, Taken) :- maplist(nth1(2), Offers, Loads), scalar_product(Loads, Taken, #=<, Capacity).

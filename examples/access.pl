% Who may open which document, with the reasons in plain words. `main` lists what is allowed, and `reasons` explains
% one request that is granted and two that are refused.

:- says(may_open(Person, Document), "{Person} may open {Document}").
:- says(has_role(Person, Role), "{Person} is in {Role}").
:- says(member_of(Person, Role), "{Person} has joined {Role}").
:- says(part_of(Role, Larger), "{Role} is part of {Larger}").
:- says(shared_with(Document, Role), "{Document} is shared with {Role}").
:- says(cleared_for(Person, Document), "{Person} is cleared for {Document}").
:- says(clearance(Person, Level), "{Person} has clearance {Level}").
:- says(secrecy(Document, Level), "{Document} needs clearance {Level}").
:- says(trained(Person), "{Person} has done the training").
:- says(required(Course), "{Course} is required").
:- says(passed(Person, Course), "{Person} has passed {Course}").
:- says(suspended(Person), "{Person} is suspended").

may_open(Person, Document) :-
    shared_with(Document, Role),
    has_role(Person, Role),
    cleared_for(Person, Document),
    trained(Person),
    \+ suspended(Person).

:- table has_role/2.
has_role(Person, Role) :- member_of(Person, Role).
has_role(Person, Role) :- has_role(Person, Team), part_of(Team, Role).

cleared_for(Person, Document) :- clearance(Person, Level), secrecy(Document, Needed), Level >= Needed.

trained(Person) :- forall(required(Course), passed(Person, Course)).

member_of(ana, payroll).
member_of(bo, payroll).
member_of(cai, design).

part_of(payroll, finance).
part_of(finance, staff).
part_of(design, staff).

shared_with(budget, finance).
shared_with(handbook, staff).

clearance(ana, 3).
clearance(bo, 1).
clearance(cai, 2).

secrecy(budget, 2).
secrecy(handbook, 1).

required(privacy).
required(safety).

passed(ana, privacy).
passed(ana, safety).
passed(bo, safety).
passed(cai, privacy).
passed(cai, safety).

suspended(bo).

main :- forall(may_open(Person, Document), format("~w may open ~w~n", [Person, Document])).

reasons :-
    once(why(may_open(ana, budget))),
    why_not(may_open(bo, budget)),
    why_not(may_open(cai, budget)).

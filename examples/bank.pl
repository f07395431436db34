% A protocol that is not a game: an account that never goes below zero.
%
%     ponens play examples/bank.pl 'account(0)'      then type deposit(50), withdraw(20) or quit
%
% Amounts cannot be enumerated, only checked. deposit(-5) breaks the protocol; asking for too much does not.

account(Channel, Balance) :-
    Channel{receive deposit(Amount), send balance(More)}Rest,
    amount(Amount),
    More is Balance + Amount,
    account(Rest, More).
account(Channel, Balance) :-
    Channel{receive withdraw(Amount), send Answer}Rest,
    amount(Amount),
    (   Amount =< Balance
    ->  Left is Balance - Amount, Answer = balance(Left)
    ;   Left = Balance, Answer = refused
    ),
    account(Rest, Left).
account(Channel, _) :-
    Channel{receive quit}.

amount(Amount) :- integer(Amount), Amount > 0.

main :-
    play(Channel, account(Channel, 0), messages([deposit(50), withdraw(80), withdraw(20), deposit(-5)]), [], Result),
    print(Result), nl.

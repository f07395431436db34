% The game, as a channel program. Its messages are moves.
%
% A game is game(Position, History, Balance, Draws), where Draws says at which repetition it ends: `third` or `second`.
% Each step has one move, so an illegal one is its sender's fault, and a search can drop a move without looking at the
% replies.

%!  chess(?Channel, +Colour, +Start) is nondet.
%!  chess(?Channel, +Colour, +Start, +Moves) is nondet.
%   Channel is a game that the program plays as Colour, from the position Start or after Moves from it.
chess(Channel, Colour, Start) :- chess(Channel, Colour, Start, []).

chess(Channel, Colour, Start, Moves) :-
    must_be(oneof([white, black]), Colour),
    game_after(Start, Moves, Game),
    goes_on(Channel, Colour, Game).

goes_on(Channel, Us, Game) :- standing(Game, Standing), plays(Standing, Channel, Us, Game).

% The players take turns.
plays(to_move(Side), Channel, Us, Game) :-
    ( Side == Us -> Channel{send Move}Rest ; Channel{receive Move}Rest ),
    played(Us, Game, Move, Next),
    goes_on(Rest, Us, Next).
% We lose.
plays(mated(Us), Channel, Us, _) :-
    Channel{},
    fail.
% We win.
plays(mated(Them), Channel, Us, _) :-
    opponent(Us, Them),
    Channel{}.
% Nobody does.
plays(drawn, Channel, _, _) :-
    Channel{},
    outcome(draw).

standing(game(Position, History, Balance, Draws), Standing) :-
    arg(2, Position, Side),
    (   \+ legal(Position, _) -> ( is_checked(Position) -> Standing = mated(Side) ; Standing = drawn )
    ;   ( has_fifty_moves(Position) ; is_repeated(History),
          ( Draws == second ; is_third_time(History) ) ) -> Standing = drawn
    ;   may_lack_material(Balance), lacks_material(Position) -> Standing = drawn
    ;   Standing = to_move(Side)
    ).

% A move, with what a search should know about it. One that wants no quiet move, not even a check, is spared them all.
% As the fiftieth move comes near, a position's future depends on the clock too.
played(Us, Game, Move, Next) :-
    Game = game(Position, _, Balance, _),
    (   ground(Move)
    ->  named_move(Position, Move, Inner)
    ;   ( \+ ( forcing, urgency(0) ) -> sharp_move(Position, Balance, Inner) ; legal(Position, Inner) ),
        move_name(Inner, Move),
        ( is_safe_check(Position, Inner) -> forcing ; true )
    ),
    move_urgency(Position, Inner, Urgency, Gain),
    urgency(Urgency, Gain),
    game_move(Game, Inner, Next),
    Next = game(Reached, History, Shifted, _),
    History = [Hash|_],
    arg(7, Reached, Clock),
    clock_that_matters(Telling),
    ( Clock < Telling -> position_key(Hash) ; position_key(Hash-Clock) ),
    (   is_checked(Reached)
    ->  forcing
    ;   advantage(Us, Reached, History, Shifted, Estimate),
        quiet_margin(Margin),
        estimate(Estimate, Margin)
    ).

% From so many half-moves on, a search may reach the rule of fifty moves, so the clock tells positions apart.
clock_that_matters(60).

quiet_margin(80).

game_move(game(Position, History, Balance, Draws), Move, game(Next, Longer, Shifted, Draws)) :-
    after(Position, Move, Next),
    balance_after(Position, Move, Balance, Shifted),
    remembered(Next, Shifted, History, Longer).

game_after(Start, Moves, Game) :-
    must_be_position(Start),
    must_be(list(ground), Moves),
    balance(Start, Balance),
    remembered(Start, Balance, [], History),
    foldl(replayed, Moves, game(Start, History, Balance, third), Game).

replayed(Move, Game, Next) :-
    arg(1, Game, Position),
    ( named_move(Position, Move, Inner) -> game_move(Game, Inner, Next) ; domain_error(legal_move, Move) ).

%!  best_chess_move(+Start, +Moves, :Options, -Move) is semidet.
%   Move is what best_send/5 chooses after Moves from Start, even where a draw could be claimed. In looking ahead, a
%   position that stands for the second time counts as a draw. Fails without a move.
best_chess_move(Start, Moves, Options, Move) :-
    game_after(Start, Moves, game(Position, History, Balance, _)),
    Game = game(Position, History, Balance, second),
    side_to_move(Position, Us),
    strip_module(Options, Module, Given),
    must_be(list, Given),
    maplist(sided(Us), Given, Own),
    best_send(Channel, plays(to_move(Us), Channel, Us, Game), [], Module:Own, Move).

% Scores are one side's, so the other cannot use its memory.
sided(Us, Given, Own) :-
    ( subsumes_term(memory(_), Given) -> arg(1, Given, Name), Own = memory(Name-Us) ; Own = Given ).

% Monte Carlo tree search, for a game that gives no estimate: random games from the most promising leaves of a tree that
% grows (Kocsis and Szepesvári, 2006). What is certain is passed up the tree, as Winands and others (2008) do.
%
% A tree is tree(Top, Low, High, Size), with the worst and the best result so far. A twig is twig(Visits, Total, Proven,
% Growth). Proven is its score, or `no`. Growth is bud(Position), or fork(Turn, Branches) with a
% branch(Number, Event, Twig) for each move. A result is a score on the scale on which a win is 1.

max_twigs(100_000).

% How much a move's being little tried counts, as a share of the range of results.
exploration(0.5).

playouts_between_answers(8).

new_tree(root(Turn, Moves, _), Search, tree(Top, Low, High, 0)) :-
    Low is inf,
    High is -inf,
    Top = twig(0, 0, no, none),
    ( part(manner, Search, selective) -> branched(Top, Turn, Moves, 0, Search) ; true ).

is_proven(tree(twig(_, _, Proven, _), _, _, _)) :- Proven \== no.

% Grows the tree for so many nodes, and keeps the search's answer up to date.
grown(Tree, Nodes, Search) :-
    part(nodes, Search, Before),
    Most is Before + Nodes,
    grown_until(Most, Tree, Search),
    part(best, Search, Best),
    Best = best(_, _, Line),
    length(Line, Depth),
    ( is_proven(Tree) -> Cut = false ; Cut = true ),
    report(Search, Depth, Best, Cut).

grown_until(Most, Tree, Search) :-
    playouts_between_answers(Count),
    descents(Count, Tree, Search),
    arg(1, Tree, Top),
    twig_answer(Top, Best),
    set_part(best, Search, Best),
    part(nodes, Search, Nodes),
    ( ( Nodes >= Most ; is_proven(Tree) ) -> true ; grown_until(Most, Tree, Search) ).

descents(Count, Tree, Search) :-
    (   Count > 0, \+ is_proven(Tree)
    ->  visit(Search),
        arg(1, Tree, Top),
        descend(Top, 0, Tree, Search, Result),
        Tree = tree(_, Low, High, _),
        ( Result < Low -> setarg(2, Tree, Result) ; true ),
        ( Result > High -> setarg(3, Tree, Result) ; true ),
        Fewer is Count - 1,
        descents(Fewer, Tree, Search)
    ;   true
    ).

descend(Twig, Ply, Tree, Search, Result) :-
    Twig = twig(Visits, Total, Proven, Growth),
    (   Proven \== no
    ->  score_result(Proven, Result)
    ;   Growth = fork(Turn, Branches)
    ->  chosen_twig(Turn, Branches, Visits, Tree, Next),
        Later is Ply + 1,
        descend(Next, Later, Tree, Search, Result),
        ( arg(3, Next, no) -> true ; prove(Twig, Search) )
    ;   Growth = bud(Position),
        arg(4, Tree, Size),
        (   ( Visits =:= 0 ; max_twigs(Most), Size >= Most )
        ->  playout(Position, Search, Result)
        ;   visit(Search),
            choices(Position, all, Turn, Moves),
            branched(Twig, Turn, Moves, Ply, Search),
            length(Moves, Count),
            Larger is Size + Count,
            setarg(4, Tree, Larger),
            descend(Twig, Ply, Tree, Search, Result)
        )
    ),
    More is Visits + 1,
    Sum is Total + Result,
    nb_setarg(1, Twig, More),
    nb_setarg(2, Twig, Sum).

score_result(Score, Result) :-
    decisive_score(Decisive), ( abs(Score) >= Decisive -> Result is sign(Score) ; Result = Score ).

branched(Twig, Turn, Moves, Ply, Search) :-
    (   Moves == []
    ->  without_moves(Turn, Ply, Search, Score),
        nb_setarg(3, Twig, Score)
    ;   ( Turn == chance -> needs_scale(chance, Search), InOrder = Moves ; sort(1, @<, Moves, InOrder) ),
        maplist(new_branch(Ply, Search), InOrder, Branches),
        setarg(4, Twig, fork(Turn, Branches)),
        prove(Twig, Search)
    ).

new_branch(Ply, Search, move(Number, Event, Position), branch(Number, Event, twig(0, 0, Proven, bud(Position)))) :-
    ( ending(Position, Ply, Search, Score) -> Proven = Score ; Proven = no ).

% The score of the move that has led to Position, if nothing is left but to close.
ending(Position, Ply, Search, Score) :-
    (   Position = [over(_, _)|_]
    ->  final_score(Position, Ply, Search, Score)
    ;   only_closes(Position),
        Later is Ply + 1,
        choices(Position, all, Turn, Moves),
        (   Moves = [move(_, _, Over)]
        ->  final_score(Over, Later, Search, Score)
        ;   without_moves(Turn, Later, Search, Score)
        )
    ).

% A fork is proven when all its branches are, or when its side can win by one.
prove(Twig, Search) :-
    arg(4, Twig, fork(Turn, Branches)),
    convlist(proven_score, Branches, Scores),
    (   same_length(Scores, Branches)
    ->  ( Turn == chance -> foldl(add_proven, Branches, 0, Score) ; best_score(Turn, Scores, Score) ),
        nb_setarg(3, Twig, Score)
    ;   Scores = [_|_], part(scale, Search, wins), best_score(Turn, Scores, Score), sign(Turn, Sign), Sign * Score > 0
    ->  nb_setarg(3, Twig, Score)
    ;   true
    ).

proven_score(branch(_, _, twig(_, _, Score, _)), Score) :- Score \== no.

add_proven(Branch, Before, After) :-
    proven_score(Branch, Score), arg(1, Branch, Probability), After is Before + Probability * Score.

best_score(program, Scores, Score) :- max_list(Scores, Score).
best_score(peer, Scores, Score) :- min_list(Scores, Score).

chosen_twig(Turn, Branches, Visits, tree(_, Low, High, _), Twig) :-
    (   sign(Turn, Sign)
    ->  exploration(Share),
        ( High > Low -> Range is High - Low ; Range = 1 ),
        Curiosity is Share * Range * sqrt(log(Visits + 1)),
        foldl(more_promising(Sign, Curiosity), Branches, -inf-none, _-Twig)
    ;   drawn(Branches, Branch),
        arg(3, Branch, Twig)
    ).

more_promising(Sign, Curiosity, branch(_, _, Twig), Most-Known, Better) :-
    Twig = twig(Visits, Total, Proven, _),
    (   Proven \== no -> Promise is Sign * Proven
    ;   Visits =:= 0 -> Promise is inf
    ;   Promise is Sign * Total / float(Visits) + Curiosity / sqrt(Visits)
    ),
    ( Promise > Most -> Better = Promise-Twig ; Better = Most-Known ).

twig_answer(Twig, best(Number, Score, Line)) :-
    (   favourite(Twig, branch(Number, _, Next))
    ->  twig_score(Next, Score)
    ;   Number = 0,
        twig_score(Twig, Score)
    ),
    twig_line(Twig, Line).

twig_score(twig(Visits, Total, Proven, _), Score) :-
    ( Proven \== no -> Score = Proven ; Total =:= 0 -> Score = 0 ; Score is Total / float(Visits) ).

twig_line(Twig, Line) :-
    ( favourite(Twig, branch(_, Event, Next)) -> Line = [Event|Later], twig_line(Next, Later) ; Line = [] ).

% The branch that has been visited the most, unless it is proven worse than another.
favourite(twig(_, _, Proven, fork(Turn, Branches)), Favourite) :-
    sign(Turn, Sign),
    map_list_to_pairs(merit(Sign, Proven), Branches, Pairs),
    sort(1, @>=, Pairs, [_-Favourite|_]).

merit(Sign, Above, branch(_, _, twig(Visits, _, Proven, _)), Certain-Visits) :-
    decisive_score(Decisive),
    (   Proven == no -> ( Above == no -> Certain = 0 ; Certain is -inf )
    ;   ( Above \== no ; abs(Proven) >= Decisive ) -> Certain is Sign * Proven
    ;   Certain = 0
    ).

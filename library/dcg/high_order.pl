% Grammar rules that take rules as arguments.

:- module(dcg_high_order, [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?),
                  foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%!  sequence(:Element, ?List)// is nondet.
%!  sequence(:Element, :Separator, ?List)// is nondet.
%!  sequence(:Start, :Element, :Separator, :End, ?List)// is semidet.
%   An Element for each member of List, longest first. After a Separator, another Element must follow.
sequence(Element, List) --> elements(List, Element).

elements([First|Rest], Element) --> call(Element, First), elements(Rest, Element).
elements([], _) --> [].

sequence(Element, Separator, List) --> separated(List, Element, Separator).

separated([First|Rest], Element, Separator) -->
    call(Element, First),
    ( Separator, { Rest = [_|_] } -> !, separated(Rest, Element, Separator) ; { Rest = [] } ).
separated([], _, _) --> [].

sequence(Start, Element, Separator, End, List) --> Start, separated(List, Element, Separator), End, !.

%!  optional(:Match, :Default)// is semidet.
%   Match if that is possible, and otherwise Default.
optional(Match, Default) --> ( Match -> [] ; Default -> [] ).

%!  foreach(:Generator, :Element)// is semidet.
%!  foreach(:Generator, :Element, :Separator)// is semidet.
%   An Element for each answer of Generator.
foreach(Generator, Element) --> foreach(Generator, Element, []).

foreach(Generator, Element, Separator) -->
    { term_variables(Generator, Generated),
      term_variables(Generated-Element, All),
      append(Generated, Shared, All),
      findall(Shared-Element, Generator, Pairs),
      pairs_keys_values(Pairs, Copies, Elements),
      maplist(=(Shared), Copies)
    },
    separated(Elements, phrase, Separator).

% The constraints that Ponens adds to FlatZinc. MiniZinc's own files decompose their reified forms.

predicate ponens_all_different(array [int] of var int: items);

% One tour through all nodes, which are numbered from `first`. No node follows itself.
predicate ponens_circuit(array [int] of var int: successors, int: first);

% `total` of the items equal the value.
predicate ponens_count(array [int] of var int: items, var int: value, var int: total);

predicate ponens_cumulative(array [int] of var int: starts, array [int] of var int: durations,
                            array [int] of var int: heights, var int: capacity);

predicate ponens_diffn(array [int] of var int: xs, array [int] of var int: ys,
                       array [int] of var int: widths, array [int] of var int: heights);

% Even a task without duration may not lie inside another.
predicate ponens_disjunctive(array [int] of var int: starts, array [int] of var int: durations);

% Each array comes with its first index.
predicate ponens_inverse(array [int] of var int: forward, int: first_forward,
                         array [int] of var int: backward, int: first_backward);

% The transitions have a row for each state, from 1, and a column for each label. 0 is no state.
predicate ponens_regular(array [int] of var int: word, set of int: labels, array [int] of int: transitions,
                         int: start, set of int: accepting);

% The cells are those of the table, row after row.
predicate ponens_table(array [int] of var int: items, array [int] of int: cells);

function int: ponens_first_index(array [int] of var int: items) =
    if length(items) = 0 then 1 else min(index_set(items)) endif;

% For a reified `regular`, which MiniZinc does not decompose. State 0 is a dead end.
function var bool: ponens_accepts(array [int] of var int: word, int: states, set of int: labels,
                                  array [int, int] of int: transitions, int: start, set of int: accepting)
    :: promise_total =
    let {
        array [int] of var int: letters = array1d(word);
        array [0..length(word)] of var 0..states: after;
        array [int, int] of int: next = array2d(0..states, labels, [0 | label in labels] ++ array1d(transitions));
        constraint after[0] = start;
        constraint forall (i in 1..length(word)) (
            after[i] = (letters[i] in labels) * next[after[i - 1], max(min(labels), min(max(labels), letters[i]))]
        );
    } in after[length(word)] in accepting;

% Each value has its count. What the counts add up to is implied, and is stated because it prunes more.
predicate ponens_cardinalities(array [int] of var int: items, array [int] of int: values,
                               array [int] of var int: counts, bool: is_closed) =
    let { set of int: covered = array2set(values) } in
    forall (item in items where is_closed) (item in covered) /\
    forall (i in index_set(values)) (ponens_count(items, values[i], counts[i])) /\
    if card(covered) < length(values) then
        true
    elseif is_closed \/ forall (item in items) (has_bounds(item) /\ dom(item) subset covered) then
        sum(counts) = length(items)
    else
        sum(counts) <= length(items)
    endif;

predicate ponens_cardinalities_between(array [int] of var int: items, array [int] of int: values,
                                       array [int] of int: least, array [int] of int: most, bool: is_closed) =
    let { array [index_set(values)] of var 0..length(items): counts } in
    forall (i in index_set(values)) (counts[i] in least[i]..most[i]) /\
    ponens_cardinalities(items, values, counts, is_closed);

predicate bool_clause_reif(array [int] of var bool: positive, array [int] of var bool: negative, var bool: holds);
predicate array_int_maximum(var int: greatest, array [int] of var int: items);
predicate array_int_minimum(var int: least, array [int] of var int: items);

% These reach Ponens, which refuses floats with a message of its own.
predicate array_float_maximum(var float: greatest, array [int] of var float: items);
predicate array_float_minimum(var float: least, array [int] of var float: items);

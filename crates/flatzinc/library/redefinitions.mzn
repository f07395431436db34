% Set variables become arrays of Booleans.
include "nosets.mzn";

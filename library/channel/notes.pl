% What a program has said about a step. A note that it has not made is none.

note_place(outcome, 1).
note_place(estimate, 2).
note_place(key, 3).
note_place(urgency, 4).
note_place(forcing, 5).
note_place(margin, 6).
note_place(weight, 7).
note_place(display, 8).
note_place(gain, 9).

first_notes(notes(win, none, none, none, none, none, 1, none, none)).

% These hold until the program says otherwise. The others belong to one step.
lasting_notes(notes(Outcome, Estimate, _, _, _, Margin, _, _, _),
              notes(Outcome, Estimate, none, none, none, Margin, 1, none, none)).

% A key and a display are of the position at the end of their step, and not of those on the way.
notes_within_step(notes(Outcome, Estimate, _, Urgency, Forcing, Margin, Weight, _, Gain),
                  notes(Outcome, Estimate, none, Urgency, Forcing, Margin, Weight, none, Gain)).

note_in(Name, Notes, Value) :- note_place(Name, Place), arg(Place, Notes, Value).

set_note(Name, Notes, Value) :- note_place(Name, Place), setarg(Place, Notes, Value).

% The first derivation that has such a note speaks for the position.
noted(Name, [Derivation|Derivations], Note) :-
    arg(2, Derivation, Notes),
    note_in(Name, Notes, Own),
    ( Own == none, Derivations \== [] -> noted(Name, Derivations, Note) ; Note = Own ).

is_forcing(Position) :- noted(forcing, Position, true).

urgency_of(Position, Urgency) :- noted(urgency, Position, Note), ( Note == none -> Urgency = 0 ; Urgency = Note ).

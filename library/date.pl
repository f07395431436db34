% Dates in the Gregorian calendar. An offset counts the seconds west of Greenwich.

:- module(date, [stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, format_time/3]).

% Days since 1970. Years are counted from March, which puts the leap day last.
day_number(Year, Month, Day, Number) :-
    Months is 12 * Year + Month - 3,
    Y is Months div 12,
    Number is 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * (Months mod 12) + 2) // 5 + Day - 719469.

calendar_date(Number, Year, Month, Day) :-
    Latest is 1971 + Number * 400 div 146097,
    once(( between(0, 3, Back), Year is Latest - Back, day_number(Year, 1, 1, NewYear), NewYear =< Number )),
    once(( between(1, 12, Month), Next is Month + 1, day_number(Year, Next, 1, End), Number < End )),
    day_number(Year, Month, 0, Before),
    Day is Number - Before.

%!  stamp_date_time(+Stamp, -Date, ?Zone) is det.
%   Date is date(Year, Month, Day, Hour, Minute, Seconds, Offset, ZoneName, -). Zone is local, 'UTC' or an offset.
stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, Offset, Name, -), Zone) :-
    must_be(number, Stamp),
    Whole is floor(Stamp),
    ( var(Zone) -> Zone = local ; true ),
    (   Zone == local -> '$utc_offset'(Whole, East), Offset is -East, ( East == 0 -> Name = 'UTC' ; Name = (-) )
    ;   Zone == 'UTC' -> Offset = 0, Name = Zone
    ;   must_be(integer, Zone), Offset = Zone, Name = (-)
    ),
    Local is Whole - Offset,
    divmod(Local, 86400, Number, InDay),
    calendar_date(Number, Y, M, D),
    Year-Month-Day = Y-M-D,
    Hour is InDay // 3600,
    Minute is InDay // 60 mod 60,
    Seconds is float(InDay mod 60 + (Stamp - Whole)).

%!  date_time_stamp(+Date, -Stamp) is det.
%   Stamp is the moment of a date/3 or a date/9. Fields out of range carry over, and an unbound offset is local.
date_time_stamp(Date, Stamp) :-
    (   Date = date(Year, Month, Day)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, _, _, _), Stamp)
    ;   Date = date(Year, Month, Day, Hour, Minute, Seconds, Offset, _, _)
    ->  day_number(Year, Month, Day, Number),
        Local is 86400 * Number + 3600 * Hour + 60 * Minute,
        ( integer(Offset) -> East is -Offset ; '$utc_offset'(Local, East) ),
        Stamp is float(Local - East + Seconds)
    ;   type_error(date, Date)
    ).

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   Key is year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or time.
date_time_value(Key, Date, Value) :-
    ( atom(Key) -> once(field(Key, Date, Found)) ; field(Key, Date, Found) ), Value = Found.

field(Key, Date, Value) :-
    nth1(Index, [year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving], Key),
    arg(Index, Date, Value),
    Value \== (-).
field(date, Date, date(Year, Month, Day)) :- Date =.. [date, Year, Month, Day|_].
field(time, date(_, _, _, Hour, Minute, Seconds, _, _, _), time(Hour, Minute, Seconds)).

%!  day_of_the_week(+Date, -Weekday) is det.
%   Weekday counts from 1 for Monday.
day_of_the_week(date(Year, Month, Day), Weekday) :-
    day_number(Year, Month, Day, Number), Weekday is (Number + 3) mod 7 + 1.

%!  format_time(+Output, +Format, +Moment) is det.
%   Writes a stamp or a date as format/3 would, with the directives of strftime, such as %Y-%m-%d %H:%M:%S.
format_time(Output, Format, Moment) :-
    (   number(Moment) -> Stamp = Moment, Zone = local
    ;   date_time_stamp(Moment, Stamp), ignore(( arg(7, Moment, Zone), integer(Zone) ))
    ),
    stamp_date_time(Stamp, Date, Zone),
    string_chars(Format, Chars),
    format(Output, "~@", [write_time(Chars, Date)]).

write_time([], _).
write_time([Char|Chars], Date) :-
    (   Char == '%', Chars = [Digit, f|Rest], char_type(Digit, digit(Places))
    ->  fraction(Places, Date)
    ;   Char == '%', Chars = [:, z|Rest]
    ->  offset(:, Date)
    ;   Char == '%', Chars = [Directive|Rest], directive(Directive, Date)
    ->  true
    ;   put_char(Char),
        Rest = Chars
    ),
    write_time(Rest, Date).

directive(Directive, Date) :- numeric(Directive, Date, Width, Fill, Expression), !, padded(Width, Fill, Expression).
directive(Directive, Date) :- shorthand(Directive, Chars), !, write_time(Chars, Date).
directive('A', Date) :- weekday_name(Date, Name), write(Name).
directive(a, Date) :- weekday_name(Date, Name), abbreviated(Name).
directive('B', Date) :- month_name(Date, Name), write(Name).
directive(b, Date) :- month_name(Date, Name), abbreviated(Name).
directive(p, Date) :- arg(4, Date, Hour), ( Hour < 12 -> write('AM') ; write('PM') ).
directive(f, Date) :- fraction(6, Date).
directive(z, Date) :- offset('', Date).
directive('Z', Date) :- ( arg(7, Date, 0) -> write('UTC') ; offset('', Date) ).
directive('%', _) :- write('%').
directive(n, _) :- nl.
directive(t, _) :- write('\t').

numeric(Directive, Date, Width, Fill, Value) :-
    Date = date(Year, Month, Day, Hour, Minute, Seconds, _, _, _),
    day_number(Year, Month, Day, Number),
    day_number(Year, 1, 0, Before),
    date_time_stamp(Date, Stamp),
    memberchk(Directive-Width-Value,
              [ 'Y'-1-Year, y-2-(Year mod 100), m-2-Month, d-2-Day, e-2-Day, 'H'-2-Hour, 'I'-2-((Hour + 11) mod 12 + 1),
                'M'-2-Minute, 'S'-2-Seconds, j-3-(Number - Before), u-1-((Number + 3) mod 7 + 1),
                w-1-((Number + 4) mod 7), s-1-Stamp
              ]),
    ( Directive == e -> Fill = 0'\s ; Fill = 0'0 ).

shorthand(Directive, Chars) :-
    memberchk(Directive-Text,
              ['F'-"%Y-%m-%d", 'T'-"%H:%M:%S", 'R'-"%H:%M", 'D'-"%m/%d/%y", c-"%a %b %e %T %Y", (+)-"%c", x-"%D",
               'X'-"%T"]),
    string_chars(Text, Chars).

padded(Width, Fill, Expression) :- Value is floor(Expression), format("~|~*t~d~*+", [Fill, Value, Width]).

fraction(Places, Date) :- arg(6, Date, Seconds), padded(Places, 0'0, float_fractional_part(Seconds) * 10^Places).

offset(Separator, Date) :-
    arg(7, Date, West),
    ( West > 0 -> write(-) ; write(+) ),
    padded(2, 0'0, abs(West) // 3600), write(Separator), padded(2, 0'0, abs(West) // 60 mod 60).

abbreviated(Name) :- sub_atom(Name, 0, 3, _, Short), write(Short).

weekday_name(Date, Name) :-
    date_time_value(date, Date, Day),
    day_of_the_week(Day, Weekday),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Name).

month_name(Date, Name) :-
    arg(2, Date, Month),
    nth1(Month, ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
                 'November', 'December'], Name).

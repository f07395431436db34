use crate::run_under;

/// The zones are given by their rules, so that no test needs the system's database.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";
const LORD_HOWE: &str = "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0";

fn output(zone: &str, goal: &str) -> String {
    let run = run_under(&[("TZ", zone)], &[], &["-g", goal, "-t", "halt"], "");
    run.out + &run.err
}

#[test]
fn local_times_are_right_around_a_change_of_the_clocks() {
    for (zone, fields, saving, expected) in [
        (NEW_YORK, "2024,3,10,1,59,59", "_", "1710053999 01:59:59 EST"),
        (NEW_YORK, "2024,3,10,2,30,0", "_", "1710055800 03:30:00 EDT"),
        (NEW_YORK, "2024,3,10,4,0,0", "_", "1710057600 04:00:00 EDT"),
        (NEW_YORK, "2024,11,3,1,30,0", "_", "1730611800 01:30:00 EDT"),
        (NEW_YORK, "2024,11,3,1,30,0", "false", "1730615400 01:30:00 EST"),
        (NEW_YORK, "2024,11,3,3,0,0", "_", "1730620800 03:00:00 EST"),
        (LORD_HOWE, "2024,10,6,1,0,0", "_", "1728138600 01:00:00 +1030"),
        (LORD_HOWE, "2024,10,6,3,0,0", "_", "1728144000 03:00:00 +11"),
    ] {
        let goal = format!("date_time_stamp(date({fields},_,_,{saving}), S), format_time(user_output, '%s %T %Z', S)");
        assert_eq!(output(zone, &goal), expected, "{fields} in {zone}");
    }
}

#[test]
fn stamps_become_dates_in_any_year() {
    for (stamp, expected) in [
        ("1710057600.5", "date(2024,3,10,4,0,0.5,14400,'EDT',true)"),
        ("-1.5", "date(1969,12,31,18,59,58.5,18000,'EST',false)"),
        ("1.0e12", "date(33658,9,26,21,46,40.0,14400,'EDT',true)"),
    ] {
        let goal = format!("stamp_date_time({stamp}, D, local), date_time_stamp(D, S), S =:= {stamp}, print(D)");
        assert_eq!(output(NEW_YORK, &goal), expected);
    }
}

#[test]
fn every_directive_is_written() {
    for (format, expected) in [
        ("%a %A %b %B %h|%c|%+", "Sun Sunday Jan January Jan|Sun Jan  1 07:04:05 2023|Sun Jan  1 07:04:05 2023"),
        ("%C %y %Y %g %G %V %U %W %u %w %j", "20 23 2023 22 2022 52 01 00 7 0 001"),
        ("%d %e %m %D %F %x", "01  1 01 01/01/23 2023-01-01 01/01/23"),
        ("%H %I %k %l %M %S %p %P %r %R %T %X", "07 07  7  7 04 05 AM am 07:04:05 AM 07:04 07:04:05 07:04:05"),
        ("%f %3f %s %z %:z %Z %% %t%n", "123000 123 1672574645 -0500 -05:00 EST % \t\n"),
    ] {
        assert_eq!(output(NEW_YORK, &format!("format_time(user_output, '{format}', 1672574645.123)")), expected);
    }
    let unknown = "catch(format_time(user_output, '%q', 0), error(E, _), print(E))";
    assert_eq!(output(NEW_YORK, unknown), "existence_error(format,'%q')");
}

//! Tasks over time, a line each, under the clue that they share. A task is drawn at its earliest, in its time window.

use super::film::{Film, Layer};
use super::{CHARACTER_WIDTH, FAINT_INK, FOUND_INK, INK, Moment, label, play, rectangle, shortened};
use crate::float;
use crate::narrator::{Argument, Move, Vocabulary};
use ponens_model::{Constraint, Role, Value, Var, WordedProblem};

const LINE_HEIGHT: usize = 16;
const AXIS_HEIGHT: usize = 22;
const TIME_WIDTH: usize = 520;
const RIGHT_MARGIN: usize = 30;
const MAX_NAME_CHARACTERS: usize = 22;
const MAX_HEADING_CHARACTERS: usize = 80;
const TICKS: f64 = 8.0;
const ALARM_INK: &str = "#b3261e";

struct Task {
    start: Var,
    duration: Var,
    height: Option<Var>,
}

pub struct Chart {
    groups: Vec<(String, Vec<Task>)>,
}

/// From times to positions.
struct Scale {
    left: usize,
    first: f64,
    last: f64,
}

impl Scale {
    fn x(&self, time: f64) -> usize {
        self.left
            + ((time.clamp(self.first, self.last) - self.first) / (self.last - self.first) * TIME_WIDTH as f64) as usize
    }

    fn bar(&self, from: f64, to: f64, y: usize, height: usize) -> [usize; 4] {
        [self.x(from), y, self.x(to).saturating_sub(self.x(from)).max(1), height]
    }
}

impl Task {
    /// Its earliest start, its earliest end and its latest end.
    fn times(&self, moment: &Moment) -> [f64; 3] {
        let (start, duration) = (moment.domain(self.start), moment.domain(self.duration));
        let earliest = float(start.low());
        [earliest, earliest + float(duration.low()).max(0.0), float(start.high()) + float(duration.high()).max(0.0)]
    }
}

impl Chart {
    pub fn of(worded: &WordedProblem) -> Option<Chart> {
        let mut groups = Vec::new();
        for clue in worded.clues.iter().filter(|clue| clue.role != Role::Question) {
            for at in clue.constraints() {
                let tasks = match &worded.problem.constraints[at] {
                    Constraint::Serialized { tasks } => {
                        tasks.iter().map(|&(start, duration)| Task { start, duration, height: None }).collect()
                    }
                    Constraint::Cumulative { tasks, .. } => tasks
                        .iter()
                        .map(|it| Task { start: it.start, duration: it.duration, height: Some(it.height) })
                        .collect(),
                    _ => continue,
                };
                groups.push((clue.wording.clone(), tasks));
            }
        }
        Some(Chart { groups }).filter(|chart| chart.task_count() > 0)
    }

    fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.groups.iter().flat_map(|(_, tasks)| tasks)
    }

    pub fn task_count(&self) -> usize {
        self.tasks().count()
    }

    /// It takes in every task at its earliest, and the latest ends that are no further beyond that than all tasks last.
    fn scale(&self, vocabulary: &Vocabulary, moves: &[Move], solution: Option<&[Value]>) -> Scale {
        let mut times = Vec::new();
        play(vocabulary, moves, solution, |moment| times.extend(self.tasks().map(|task| task.times(moment))));
        let finite = |at: usize| times.iter().map(move |times| times[at]).filter(|time| time.is_finite());
        let first = finite(0).reduce(f64::min).unwrap_or(0.0);
        let lengths = times.iter().take(self.task_count()).map(|times| times[1] - times[0]);
        let in_a_row: f64 = lengths.filter(|length| length.is_finite()).sum();
        let needed = finite(1).fold(first + 1.0, f64::max);
        let last = finite(2).filter(|&end| end <= needed + in_a_row).fold(needed, f64::max);
        let longest = self.tasks().map(|task| self.name_of(task, vocabulary).chars().count()).max().unwrap_or(0);
        Scale { left: (longest + 1) * CHARACTER_WIDTH, first, last: last.max(first.next_up()) }
    }

    fn name_of(&self, task: &Task, vocabulary: &Vocabulary) -> String {
        let height = task.height.and_then(|height| vocabulary.declared[height.index()].single());
        let name = shortened(&vocabulary.name(task.start).to_string(), MAX_NAME_CHARACTERS);
        height.map_or(name.clone(), |height| format!("{name} ×{height}"))
    }

    /// Each group, with the top of its heading. Its tasks are on the lines below that.
    fn placed(&self) -> impl Iterator<Item = (usize, &(String, Vec<Task>))> {
        self.groups
            .iter()
            .scan(AXIS_HEIGHT, |y, group| Some((std::mem::replace(y, *y + (group.1.len() + 1) * LINE_HEIGHT), group)))
    }

    fn background(&self, vocabulary: &Vocabulary, scale: &Scale, height: usize) -> String {
        let least_step = (scale.last - scale.first) / TICKS;
        let power = 10_f64.powf(least_step.log10().floor().max(0.0));
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= least_step)
            .unwrap_or(power);
        let ticks = (0..=TICKS as usize)
            .map(|at| ((scale.first / step).ceil() + at as f64) * step)
            .filter(|&tick| tick <= scale.last);
        let mut shapes = String::new();
        for tick in ticks {
            shapes += &rectangle([scale.x(tick), AXIS_HEIGHT - 4, 1, height - AXIS_HEIGHT + 4], "fill=\"#d7dde6\"");
            shapes += &label(
                scale.x(tick),
                AXIS_HEIGHT - 8,
                &(tick + 0.0).to_string(),
                &format!("text-anchor=\"middle\" fill=\"{FAINT_INK}\""),
            );
        }
        for (top, (heading, tasks)) in self.placed() {
            let baseline = |line: usize| top + (line + 1) * LINE_HEIGHT - 4;
            let attributes = format!("font-size=\"12\" font-weight=\"bold\" fill=\"{INK}\"");
            shapes += &label(0, baseline(0), &shortened(heading, MAX_HEADING_CHARACTERS), &attributes);
            let attributes = format!("font-size=\"12\" text-anchor=\"end\" fill=\"{INK}\"");
            shapes.extend((1..).zip(tasks).map(|(line, task)| {
                label(scale.left - 6, baseline(line), &self.name_of(task, vocabulary), &attributes)
            }));
        }
        shapes
    }

    pub fn film(&self, vocabulary: &Vocabulary, moves: &[Move], solution: Option<&[Value]>) -> Film {
        let scale = self.scale(vocabulary, moves, solution);
        let (width, height) = (
            scale.left + TIME_WIDTH + RIGHT_MARGIN,
            AXIS_HEIGHT + (self.groups.len() + self.task_count()) * LINE_HEIGHT + 2,
        );
        let (mut film, background) =
            (Film::new(width, height, solution.is_some()), self.background(vocabulary, &scale, height));
        play(vocabulary, moves, solution, |moment| {
            film.start_frame();
            film.draw(Layer::Lines, background.clone());
            for (top, (heading, tasks)) in self.placed() {
                (1..)
                    .zip(tasks)
                    .for_each(|(line, task)| draw_task(&mut film, &scale, moment, task, top + line * LINE_HEIGHT));
                if let Some(Move { argument: Argument::Load { from, to, needed, available, .. }, clues, .. }) =
                    moment.latest
                    && clues.first() == Some(heading)
                {
                    let frame @ [x, y, width, _] =
                        scale.bar(float(from), float(to), top + LINE_HEIGHT, tasks.len() * LINE_HEIGHT);
                    let note = format!("{needed} needed, {available} available");
                    film.draw(
                        Layer::Notes,
                        rectangle(frame, &format!("fill=\"none\" stroke=\"{ALARM_INK}\" stroke-width=\"2\"")),
                    );
                    film.draw(
                        Layer::Notes,
                        label(
                            x + width,
                            y - 4,
                            &note,
                            &format!("font-size=\"12\" text-anchor=\"end\" fill=\"{ALARM_INK}\""),
                        ),
                    );
                }
            }
        });
        film
    }
}

fn draw_task(film: &mut Film, scale: &Scale, moment: &Moment, task: &Task, y: usize) {
    if let Some(fill) = moment.fill(task.start) {
        film.draw(Layer::Marks, rectangle([0, y, scale.left + TIME_WIDTH, LINE_HEIGHT], &format!("fill=\"{fill}\"")));
    }
    let [start, earliest_end, latest_end] = task.times(moment);
    let window = rectangle(scale.bar(start, latest_end, y + LINE_HEIGHT / 2 - 1, 2), "fill=\"#7c8797\"");
    let stop = rectangle([scale.x(latest_end), y + 3, 1, LINE_HEIGHT - 6], &format!("fill=\"{INK}\""));
    let fill = if earliest_end == latest_end { FOUND_INK } else { "#a9c6ea" };
    let block = rectangle(
        scale.bar(start, earliest_end, y + 2, LINE_HEIGHT - 4),
        &format!("fill=\"{fill}\" stroke=\"{FOUND_INK}\""),
    );
    let stop = if latest_end <= scale.last { &stop } else { "" };
    film.draw(Layer::Contents, [&*window, stop, if start.is_finite() { &block } else { "" }].concat());
}

//! Why a permutation is not in a group, in one sentence. The plainest reasons are tried first.

use crate::action::{Action, orbit, orbits};
use crate::{Chain, Permutation, Point, Refusal, ShouldStop, go_on};
use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// A longer list is cut short.
const LISTED: usize = 8;

/// A partition of an orbit that the group keeps.
type Blocks = Vec<Vec<Point>>;

/// `None` if `element` is in the group.
pub fn membership_obstacle(
    group: &Chain,
    element: &Permutation,
    should_stop: ShouldStop,
) -> Result<Option<String>, Refusal> {
    if group.contains(element) {
        return Ok(None);
    }
    let (generators, degree) = (group.generators(), group.degree());
    let element = element.with_degree(degree.max(element.degree())).expect("no narrower");
    if let Some(sentence) = left_orbit(group, &element) {
        return Ok(Some(sentence));
    }
    let element = element.with_degree(degree).expect("it fixes what the group fixes");
    if element.is_odd() && !generators.iter().any(Permutation::is_odd) {
        return Ok(Some("Every element of the group is even, but this permutation is odd.".into()));
    }
    let (orbits, mut partitions) = (orbits(generators, degree), Vec::new());
    for orbit in &orbits {
        partitions.push(orbit.iter().map(|&point| vec![point]).collect());
    }
    if let Some(sentence) = wrong_parity(generators, &element, &partitions) {
        return Ok(Some(sentence));
    }
    for orbit in &orbits {
        let mut finest = Blocks::new();
        for &partner in &orbit[1..] {
            go_on(should_stop)?;
            let blocks = blocks_joining(generators, orbit, partner);
            if let Some(sentence) = broken_block(&blocks, &element) {
                return Ok(Some(sentence));
            }
            if blocks.len() > finest.len().max(1) {
                finest = blocks;
            }
        }
        partitions.extend((!finest.is_empty()).then_some(finest));
    }
    match wrong_parity(generators, &element, &partitions) {
        None => failed_step(group, &element, should_stop).map(Some),
        sentence => Ok(sentence),
    }
}

fn left_orbit(group: &Chain, element: &Permutation) -> Option<String> {
    let mut is_seen = vec![false; element.degree()];
    for start in 0..element.degree() as Point {
        let generators = if usize::from(start) < group.degree() { group.generators() } else { &[] };
        let mut points = orbit(generators, start, &mut is_seen);
        points.sort_unstable();
        if let Some(&point) = points.iter().find(|&&point| points.binary_search(&element.image(point)).is_err()) {
            let (from, to) = (number(point), number(element.image(point)));
            return Some(if points.len() == 1 {
                format!("Every element of the group fixes {from}, but this permutation takes it to {to}.")
            } else {
                format!("The group keeps {from} in its orbit {}, but this permutation takes it to {to}.", set(&points))
            });
        }
    }
    None
}

/// Looks for partitions whose parts every generator permutes evenly in total, and `element` does not.
fn wrong_parity(generators: &[Permutation], element: &Permutation, partitions: &[Blocks]) -> Option<String> {
    // Elimination modulo 2. A row has a bit for each odd permutation, the lowest for `element`, and one for each
    // partition that went into it.
    let mut rows: Vec<(UBig, UBig)> = Vec::new();
    for (index, partition) in partitions.iter().enumerate() {
        let (action, mut signs, mut used) =
            (Action::on_sets(partition, element.degree()), UBig::ZERO, UBig::ONE << index);
        for permutation in generators.iter().chain([element]) {
            signs = (signs << 1) + usize::from(action.image(permutation).is_odd());
        }
        for (known_signs, known_used) in &rows {
            if &signs ^ known_signs < signs {
                (signs, used) = (&signs ^ known_signs, &used ^ known_used);
            }
        }
        if signs == UBig::ONE {
            let names: Vec<_> = (0..=index).filter(|&at| used.bit(at)).map(|at| name(&partitions[at])).collect();
            let (names, together) = (names.join(" and "), if names.len() > 1 { " taken together" } else { "" });
            return Some(format!(
                "Every element of the group is even on {names}{together}, but this permutation is odd there."
            ));
        }
        rows.extend((!signs.is_zero()).then_some((signs, used)));
    }
    None
}

/// The finest blocks that have the first point of `orbit` together with `partner`, by Atkinson's method.
fn blocks_joining(generators: &[Permutation], orbit: &[Point], partner: Point) -> Blocks {
    let place = |point: Point| orbit.binary_search(&point).expect("a point of the orbit");
    // Each place leads to an earlier one of its block, or to itself.
    let mut leaders: Vec<usize> = (0..orbit.len()).collect();
    let mut pending = vec![[orbit[0], partner]];
    while let Some(pair) = pending.pop() {
        let [first, second] = pair.map(|point| {
            let mut at = place(point);
            while leaders[at] != at {
                leaders[at] = leaders[leaders[at]];
                at = leaders[at];
            }
            at
        });
        if first != second {
            leaders[first.max(second)] = first.min(second);
            pending.extend(generators.iter().map(|generator| pair.map(|point| generator.image(point))));
        }
    }
    let (mut blocks, mut block_of) = (Blocks::new(), Vec::new());
    for (at, &leader) in leaders.iter().enumerate() {
        block_of.push(if leader == at { blocks.len() } else { block_of[leader] });
        blocks.extend((leader == at).then(Vec::new));
        blocks[block_of[at]].push(orbit[at]);
    }
    blocks
}

fn broken_block(blocks: &Blocks, element: &Permutation) -> Option<String> {
    let action = Action::on_sets(blocks, element.degree());
    let target = |point: Point| action.set_of(element.image(point));
    blocks.iter().find_map(|block| {
        let &stray = block.iter().find(|&&point| target(point) != target(block[0]))?;
        let [first, second, first_image, second_image] =
            [block[0], stray, element.image(block[0]), element.image(stray)].map(number);
        Some(format!(
            "The group moves {} as wholes, but this permutation takes {first} and {second} from one block to \
             {first_image} and {second_image} in two.",
            name(blocks)
        ))
    })
}

/// The first point on which no element of the group goes on agreeing with `element`.
fn failed_step(group: &Chain, element: &Permutation, should_stop: ShouldStop) -> Result<String, Refusal> {
    let chain = group.along(Permutation::identity(group.degree()).images(), should_stop)?;
    // The inverse of a member that agrees with `element` on the points before `point`.
    let (mut undoing, mut point) = (Permutation::identity(group.degree()), 0);
    let choices = loop {
        let level = chain.levels.iter().find(|level| level.base == point);
        let source = undoing.image(element.image(point));
        match level.and_then(|level| level.way_back(source)) {
            Some(back) => undoing.append(back),
            None if source == point => {}
            None => break level.map_or(vec![point], |level| level.orbit.clone()),
        }
        point += 1;
    };
    let member = undoing.inverse();
    let mut images: Vec<Point> = choices.iter().map(|&choice| member.image(choice)).collect();
    images.sort_unstable();
    let earlier = if point == 1 { "the point 1".into() } else { format!("the points 1 to {point}") };
    let allowed = if let [only] = images[..] { number(only).to_string() } else { format!("one of {}", set(&images)) };
    Ok(format!(
        "Every element of the group that agrees with this permutation on {earlier} takes {} to {allowed}, but this \
         permutation takes it to {}.",
        number(point),
        number(element.image(point))
    ))
}

fn number(point: Point) -> usize {
    usize::from(point) + 1
}

fn name(partition: &Blocks) -> String {
    if partition[0].len() == 1 {
        format!("the orbit {}", set(&partition.concat()))
    } else {
        format!("the blocks {}", list(partition.len(), &|at| set(&partition[at])))
    }
}

fn set(points: &[Point]) -> String {
    format!("{{{}}}", list(points.len(), &|at| number(points[at]).to_string()))
}

fn list(length: usize, item: &dyn Fn(usize) -> String) -> String {
    let shown = if length > LISTED { LISTED / 2 } else { length };
    let items: Vec<String> = (0..shown).map(item).collect();
    items.join(", ") + &if shown < length { format!(" and {} more", length - shown) } else { String::new() }
}

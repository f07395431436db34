//! Sets of nodes that a fractional tour leaves less than once.

/// A set counts if it is left so much less.
const MIN_VIOLATION: f64 = 0.05;

/// The cuts that Stoer and Wagner's algorithm passes on its way to the least one. `flows` has, for each two nodes, how
/// much goes between them in both directions.
pub fn thin_cuts(mut flows: Vec<Vec<f64>>, work: &mut u64) -> Vec<Vec<usize>> {
    let mut members: Vec<Vec<usize>> = (0..flows.len()).map(|node| vec![node]).collect();
    let (mut nodes, mut cuts): (Vec<usize>, _) = ((0..flows.len()).collect(), Vec::new());
    while nodes.len() > 1 {
        *work += (nodes.len() * nodes.len()) as u64;
        let mut waiting: Vec<(usize, f64)> = nodes.iter().map(|&node| (node, 0.0)).collect();
        let (mut previous, mut last) = (0, (0, 0.0));
        while let Some(closest) = (0..waiting.len()).max_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)) {
            previous = std::mem::replace(&mut last, waiting.swap_remove(closest)).0;
            waiting.iter_mut().for_each(|(node, flow)| *flow += flows[last.0][*node]);
        }
        let (merged, crossing) = last;
        if crossing < 2.0 * (1.0 - MIN_VIOLATION) && members[merged].len() > 1 {
            cuts.push(members[merged].clone());
        }
        nodes.retain(|&node| node != merged);
        for &node in &nodes {
            flows[previous][node] += flows[merged][node];
            flows[node][previous] = flows[previous][node];
        }
        let moved = std::mem::take(&mut members[merged]);
        members[previous].extend(moved);
    }
    cuts
}

//! Strongly connected components, by Tarjan's algorithm without recursion. The edges are never stored.

use crate::Outcome;
use std::iter::Peekable;

const UNSEEN: usize = usize::MAX;

/// The component of each node. An edge never leads to a component with a greater number.
pub fn components<Edges: Iterator<Item = usize>>(
    count: usize,
    mut successors: impl FnMut(usize) -> Outcome<Edges>,
) -> Outcome<Vec<usize>> {
    let (mut component, mut low) = (vec![UNSEEN; count], vec![UNSEEN; count]);
    let (mut open, mut found) = (Vec::with_capacity(count), 0);
    let mut path: Vec<(usize, usize, Peekable<Edges>)> = Vec::with_capacity(count);
    for root in 0..count {
        let mut entering = Some(root).filter(|&root| low[root] == UNSEEN);
        loop {
            if let Some(node) = entering.take() {
                low[node] = open.len();
                path.push((node, open.len(), successors(node)?.peekable()));
                open.push(node);
            }
            let Some((node, depth, edges)) = path.last_mut() else { break };
            match edges.peek() {
                Some(&next) if low[next] == UNSEEN => entering = Some(next),
                Some(&next) => {
                    edges.next();
                    if component[next] == UNSEEN {
                        low[*node] = low[*node].min(low[next]);
                    }
                }
                None => {
                    if low[*node] == *depth {
                        open.drain(*depth..).for_each(|member| component[member] = found);
                        found += 1;
                    }
                    path.pop();
                }
            }
        }
    }
    Ok(component)
}

//! Strongly connected components, by Tarjan's algorithm without recursion.

const UNSEEN: usize = usize::MAX;

/// The component of each node. An edge never leads to a component with a greater number.
pub fn components(successors: &[Vec<usize>]) -> Vec<usize> {
    let count = successors.len();
    let (mut component, mut low) = (vec![UNSEEN; count], vec![UNSEEN; count]);
    let (mut open, mut path, mut found) = (Vec::new(), Vec::new(), 0);
    for root in 0..count {
        let mut entering = Some(root).filter(|&root| low[root] == UNSEEN);
        loop {
            if let Some(node) = entering.take() {
                low[node] = open.len();
                path.push((node, open.len(), 0));
                open.push(node);
            }
            let Some((node, depth, edge)) = path.last_mut() else { break };
            match successors[*node].get(*edge) {
                Some(&next) if low[next] == UNSEEN => entering = Some(next),
                Some(&next) => {
                    *edge += 1;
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
    component
}

//! Cuts for a knapsack: of items that do not fit in together, a cover, one must stay out (Balas, 1975).
//!
//! The other items are lifted into that inequality one by one, each with the greatest factor that keeps it true.

/// Lifting takes the square of a cover's size.
const MAX_COVER: usize = 64;

#[derive(Clone, Copy)]
pub struct Item {
    /// Positive.
    pub weight: i64,
    /// How much of it the relaxation takes, from 0 to 1.
    pub share: f64,
}

/// The items that are taken have factors that add up to at most `limit`.
pub struct Cut {
    pub factors: Vec<i64>,
    pub limit: i64,
}

/// A cut that the shares are likely to violate.
pub fn cut(items: &[Item], capacity: i64) -> Option<Cut> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    let cost = |index: usize| (1.0 - items[index].share) / items[index].weight as f64;
    order.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    let cover = minimal_cover(items, &order, capacity)?;
    let (mut factors, limit) = (vec![0; items.len()], cover.len() - 1);
    // By total of factors: the least weight of items that reach it.
    let mut lightest = vec![i64::MAX; limit + 1];
    lightest[0] = 0;
    order.retain(|index| !cover.contains(index));
    order.sort_by(|&a, &b| items[b].share.total_cmp(&items[a].share));
    for (position, &index) in cover.iter().chain(&order).enumerate() {
        let weight = items[index].weight;
        let most_beside = lightest.iter().rposition(|&others| others <= capacity - weight).unwrap_or(0);
        let factor = if position < cover.len() { 1 } else { limit - most_beside };
        for total in (1..=limit).rev().filter(|_| factor > 0) {
            lightest[total] = lightest[total].min(lightest[total.saturating_sub(factor)].saturating_add(weight));
        }
        factors[index] = factor as i64;
    }
    Some(Cut { factors, limit: limit as i64 })
}

/// Takes items in order until they are too heavy, and then drops those that it can, the least taken first.
fn minimal_cover(items: &[Item], order: &[usize], capacity: i64) -> Option<Vec<usize>> {
    let mut excess = -capacity;
    let last = order.iter().take(MAX_COVER).position(|&index| {
        excess += items[index].weight;
        excess > 0
    })?;
    let mut cover = order[..=last].to_vec();
    cover.sort_by(|&a, &b| items[a].share.total_cmp(&items[b].share));
    cover.retain(|&index| {
        let is_needed = items[index].weight >= excess;
        excess -= if is_needed { 0 } else { items[index].weight };
        is_needed
    });
    Some(cover).filter(|cover| !cover.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_holds_of_all_that_fits() {
        let (mut random, mut lifted) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let item = |_| Item { weight: random.i64(1..12), share: f64::from(random.u8(0..=4)) / 4.0 };
            let (items, capacity): (Vec<Item>, i64) = ((0..7).map(item).collect(), random.i64(0..40));
            let Some(Cut { factors, limit }) = cut(&items, capacity) else { continue };
            lifted += usize::from(factors.iter().any(|&factor| factor > 1));
            for choice in 0..1 << items.len() {
                let taken = || (0..items.len()).filter(|index| choice >> index & 1 == 1);
                let fits = taken().map(|index| items[index].weight).sum::<i64>() <= capacity;
                assert!(!fits || taken().map(|index| factors[index]).sum::<i64>() <= limit);
            }
        }
        assert!(lifted > 0);
    }
}

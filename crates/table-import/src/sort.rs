//! One sort for the whole crate.

use std::cmp::Ordering;

/// A stable sort. The standard one is compiled again for each item type and comparison, which adds kilobytes to a
/// WebAssembly module each time.
pub(crate) fn sort_by<T: Clone>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = argsort_by(items.len(), &|a, b| compare(&items[a], &items[b]));
    if !order.is_sorted() {
        *items = order.into_iter().map(|index| items[index].clone()).collect();
    }
}

#[inline(never)]
fn argsort_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

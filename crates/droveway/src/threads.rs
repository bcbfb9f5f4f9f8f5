//! Work on the caller's `rayon` pool, or in turn where the library is built without threads.

use std::cell::Cell;
use std::ops::Range;

/// `work` on each item, with the results in the items' order. Threads take the items one by one from
/// the front, and each thread has one scratch.
pub fn map<T: Sync, S: Default, R: Send>(
    items: &[T],
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > 1 && available() > 1 {
        return shared(items, work);
    }
    in_turn(items, work)
}

/// Like [`map`], for items that take microseconds: a few are not worth waking a thread for.
pub(crate) fn map_small<T: Sync, S: Default, R: Send>(
    items: &[T],
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    const FEW: usize = 12;
    if items.len() <= FEW { in_turn(items, work) } else { map(items, work) }
}

/// `0..count` in equal parts, one for each thread unless they would be shorter than `least`. What is
/// made of them must not depend on how many there are.
pub fn shares(count: usize, least: usize) -> Vec<Range<usize>> {
    let parts = (count / least).clamp(1, available());
    let length = count.div_ceil(parts);
    (0..parts).map(|part| part * length..count.min((part + 1) * length)).collect()
}

thread_local! {
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// Does some work on this thread alone. It starts no global pool, whose threads could never be joined.
#[cfg(feature = "internal")]
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }
    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

fn available() -> usize {
    match IS_ALONE.get() {
        #[cfg(feature = "threads")]
        false => rayon::current_num_threads(),
        _ => 1,
    }
}

fn in_turn<T, S: Default, R>(items: &[T], work: impl Fn(&mut S, &T) -> R) -> Vec<R> {
    let mut scratch = S::default();
    items.iter().map(|item| work(&mut scratch, item)).collect()
}

#[cfg(feature = "threads")]
fn shared<T: Sync, S: Default, R: Send>(
    items: &[T],
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use rayon::prelude::*;

    let next = AtomicUsize::new(0);
    let worker = |_| {
        let (mut scratch, mut done) = (S::default(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break done };
            done.push((index, work(&mut scratch, item)));
        }
    };
    let workers = 0..rayon::current_num_threads().min(items.len());
    let mut done: Vec<(usize, R)> = workers.into_par_iter().flat_map_iter(worker).collect();
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// `work` on each run of `length` items, with the first one's index and one of `sides`, of which there
/// is one for each run. A few runs are not worth waking a thread for.
pub(crate) fn each_run<T: Send, U: Send>(
    items: &mut [T],
    length: usize,
    sides: &mut [U],
    work: impl Fn(usize, &mut [T], &mut U) + Sync,
) {
    let work = |(run, (items, side))| work(run * length, items, side);
    #[cfg(feature = "threads")]
    if items.len() > 2 * length && available() > 1 {
        use rayon::prelude::*;
        return items.par_chunks_mut(length).zip(sides).enumerate().for_each(work);
    }
    items.chunks_mut(length).zip(sides).enumerate().for_each(work);
}

/// The same for work that reads its input from elsewhere, by the index of its item.
pub fn each<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    // A list of units takes no memory.
    let mut units = vec![(); items.len()];
    each_run(items, 1, &mut units, |index, item, ()| work(index, &mut item[0]));
}

/// `work` on each run of `length` items of some equally long columns, with the first one's index.
pub(crate) fn each_part<T: Send, const N: usize>(
    columns: [&mut [T]; N],
    length: usize,
    work: &(impl Fn(usize, [&mut [T]; N]) + Sync),
) {
    let shared = columns[0].len() > 2 * length && available() > 1;
    halve(columns, 0, length, shared, work);
}

fn halve<T: Send, const N: usize>(
    mut columns: [&mut [T]; N],
    first: usize,
    length: usize,
    shared: bool,
    work: &(impl Fn(usize, [&mut [T]; N]) + Sync),
) {
    let half = columns[0].len().div_ceil(length) / 2 * length;
    if half == 0 {
        return work(first, columns);
    }
    let later = columns.each_mut().map(|it| it.split_off_mut(half..).unwrap_or_default());
    both(
        shared,
        || halve(columns, first, length, shared, work),
        || halve(later, first + half, length, shared, work),
    );
}

/// Does two jobs, at once if they are `worth` it.
pub(crate) fn both(worth: bool, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    if worth && available() > 1 {
        #[cfg(feature = "threads")]
        return rayon::join(first, second).0;
    }
    first();
    second();
}

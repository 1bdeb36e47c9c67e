//! Slow work on every core.

/// The results of `work`, in no order. Where no thread can be had, the items are left undone.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn map<T: Copy + Sync, R: Send>(items: &[T], work: impl Fn(T) -> R + Sync) -> Vec<R> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    // As much as a main thread has, since shader compilers recurse.
    const STACK_BYTES: usize = 8 << 20;
    let next = AtomicUsize::new(0);
    let take = || items.get(next.fetch_add(1, Ordering::Relaxed)).copied();
    let drain = || std::iter::from_fn(take).map(&work).collect::<Vec<_>>();
    let count = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain).ok();
        let workers: Vec<_> = (0..count).filter_map(spawn).collect();
        let join = |worker: thread::ScopedJoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        workers.into_iter().flat_map(join).collect()
    })
}

/// A page has no threads.
#[cfg(target_arch = "wasm32")]
pub(super) fn map<T, R>(_items: &[T], _work: impl Fn(T) -> R) -> Vec<R> {
    Vec::new()
}

#[test]
fn each_item_is_worked_on_once_and_off_the_calling_thread() {
    let (items, caller) = (Vec::from_iter(0..100), std::thread::current().id());
    let mut done = map(&items, |item| (item, std::thread::current().id() != caller));
    done.sort_unstable();
    assert_eq!(done, Vec::from_iter(items.iter().map(|&item| (item, true))));
}

//! The threads that do a walk's tasks before its reader needs them.
//!
//! They take the task with the earliest path, as long as few names wait ahead of it. Names that
//! wait behind it do not hold it back, or a slow directory would let later ones fill the allowance
//! and leave all the work before them to the reader.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::sizes::Stats;
use super::task::{Findings, Item, Place, Task, Walker};
use crate::settings::DEFAULT_IO_DEPTH;
use crate::sys::{self, Role};

/// How many names may wait ahead of a task that starts, and how many in all.
const AHEAD: usize = 4 << 10;
const AHEAD_IN_ALL: usize = 32 << 10;
/// A result counts as at least this many names.
const LEAST_WEIGHT: usize = 8;
/// One thread for each core would mostly contend in the kernel.
const MOST_QUICK_THREADS: usize = 8;

pub(super) struct Ahead(Arc<Shared>);

struct Shared {
    walker: Walker,
    depth: usize,
    state: Mutex<State>,
    task_ready: Condvar,
    result_ready: Condvar,
}

#[derive(Default)]
struct State {
    tasks: BTreeMap<Place, Task>,
    /// Each with its weight.
    results: BTreeMap<Place, (thread::Result<Vec<Item>>, usize)>,
    weight: usize,
    /// The serial number of the task that the reader waits for.
    awaited: Option<u64>,
    threads: Vec<JoinHandle<()>>,
    quick_threads: Option<usize>,
    idle: usize,
    stopped: bool,
}

impl Ahead {
    pub(super) fn new(walker: Walker) -> Self {
        let depth = walker.walk.io_depth.unwrap_or(DEFAULT_IO_DEPTH);
        Self(Arc::new(Shared {
            walker,
            depth: depth.min(sys::open_file_budget() / 2),
            state: Mutex::default(),
            task_ready: Condvar::new(),
            result_ready: Condvar::new(),
        }))
    }

    pub(super) fn start(&self) -> Vec<Item> {
        let findings = self.0.walker.start();
        self.0.lock().tasks.extend(findings.tasks);
        findings.items
    }

    /// The result of the task at `place`.
    pub(super) fn take(&self, place: &Place) -> Vec<Item> {
        let shared = &self.0;
        let mut state = shared.lock();
        let items = loop {
            if let Some((items, weight)) = state.results.remove(place) {
                state.weight -= weight;
                break items;
            }
            if let Some(task) = state.tasks.remove(place) {
                shared.call_thread(&mut state);
                drop(state);
                let Findings { items, tasks, .. } = shared.walker.run(place, task);
                state = shared.lock();
                state.tasks.extend(tasks);
                break Ok(items);
            }
            state.awaited = Some(place.1);
            state = shared.result_ready.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        shared.call_thread(&mut state);
        drop(state);
        items.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.stopped = true;
        let threads = std::mem::take(&mut state.threads);
        drop(state);
        self.0.task_ready.notify_all();
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes or starts a thread, if there is enough for it to do.
    fn call_thread(self: &Arc<Self>, state: &mut State) {
        let is_needless = state.quick_threads == Some(0) && !self.walker.pace.is_slow();
        if self.depth <= 1
            || is_needless
            || state.stopped
            || state.tasks.len() < 2
            || !state.has_room(AHEAD / 2)
        {
            return;
        }
        let most = if self.walker.pace.is_slow() {
            self.depth
        } else {
            let cores = || thread::available_parallelism().map_or(1, usize::from);
            // Beside the hashing, such a walk is little work, and its reader has the time.
            let share = if self.walker.walk.stats == Stats::Samples { 4 } else { 1 };
            *state.quick_threads.get_or_insert_with(|| (cores() / share).min(MOST_QUICK_THREADS))
        };
        if state.threads.len() - state.idle >= most.min(self.depth - 1) {
            return;
        }
        if state.idle > 0 {
            self.task_ready.notify_one();
        } else {
            let shared = self.clone();
            state.threads.extend(sys::spawn(Role::Wait, move || shared.work()));
        }
    }

    fn work(self: Arc<Self>) {
        let mut state = self.lock();
        while !state.stopped {
            let next = if state.has_room(AHEAD) { state.tasks.pop_first() } else { None };
            let Some((place, task)) = next else {
                state.idle += 1;
                state = self.task_ready.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle -= 1;
                continue;
            };
            self.call_thread(&mut state);
            drop(state);
            let findings = panic::catch_unwind(AssertUnwindSafe(|| self.walker.run(&place, task)));
            state = self.lock();
            let weight = findings.as_ref().map_or(0, |findings| findings.names).max(LEAST_WEIGHT);
            let items = findings.map(|Findings { items, tasks, .. }| {
                state.tasks.extend(tasks);
                items
            });
            if state.awaited == Some(place.1) {
                self.result_ready.notify_one();
            }
            state.weight += weight;
            state.results.insert(place, (items, weight));
        }
    }
}

impl State {
    /// Whether fewer than `names` wait ahead of the first task.
    fn has_room(&self, names: usize) -> bool {
        let Some((first, _)) = self.tasks.first_key_value() else { return false };
        let mut before = self.results.range(..first).scan(0, |sum, (_, (_, weight))| {
            *sum += weight;
            Some(*sum)
        });
        // Whatever waits behind, the reader's next few tasks are worth doing.
        let names = if self.weight < AHEAD_IN_ALL { names } else { names / 8 };
        self.weight < names || before.all(|sum| sum < names)
    }
}

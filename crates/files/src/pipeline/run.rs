//! Feeds a queue from an iterator.

use std::fmt;
use std::iter::FusedIterator;
use std::time::{Duration, Instant};

use crate::{Input, Next, Output, Progress, Queue};

/// After this many results, twice as many inputs are taken, so the window fills while results flow.
const TURN: usize = 64;
/// A slow iterator is not advanced for longer than this before results get their turn.
const LONGEST_FEED: Duration = Duration::from_millis(10);

/// The results of an iterator of [`Input`]s. Dropping it stops its threads and closes its files.
///
/// ```
/// use std::time::Duration;
/// use hashlanes::files::{FileHasher, Input, Next};
///
/// let mut run = FileHasher::builder().build().run([Input::path(7, "Cargo.toml")]);
/// loop {
///     match run.next_timeout(Duration::from_millis(100)) {
///         Next::Ready((tag, result)) => assert!(tag == 7 && result.unwrap().is_ok()),
///         Next::Pending => eprintln!("{} bytes so far", run.progress().bytes_read),
///         Next::Done => break,
///     }
/// }
/// ```
pub struct Run<I, T> {
    queue: Queue<T>,
    inputs: I,
    exhausted: bool,
    since_fed: usize,
}

impl<I: Iterator<Item = Input<T>>, T> Run<I, T> {
    pub(crate) fn new(queue: Queue<T>, inputs: I) -> Self {
        Self { queue, inputs, exhausted: false, since_fed: 0 }
    }

    /// Like [`next`](Iterator::next), but gives up after about `timeout`, unless the inputs
    /// themselves take longer. A zero timeout is as in [`Queue::pop_timeout`].
    pub fn next_timeout(&mut self, timeout: Duration) -> Next<Output<T>> {
        if self.queue.can_pop() {
            self.since_fed += 1;
            if self.since_fed >= TURN {
                self.feed();
            }
            return self.queue.try_pop();
        }
        let start = Instant::now();
        loop {
            self.feed();
            let left = timeout.saturating_sub(start.elapsed());
            if !self.wants_more() {
                return self.queue.pop_timeout(left);
            }
            match self.queue.try_pop() {
                Next::Ready(output) => return Next::Ready(output),
                _ if left.is_zero() => return Next::Pending,
                _ => {}
            }
        }
    }

    /// How far the run has come.
    pub fn progress(&self) -> Progress {
        self.queue.progress()
    }

    /// The iterator, which is ahead of the results.
    pub fn inputs_mut(&mut self) -> &mut I {
        &mut self.inputs
    }

    fn wants_more(&self) -> bool {
        !(self.exhausted || self.queue.is_full() || self.queue.is_supplied())
    }

    fn feed(&mut self) {
        self.since_fed = 0;
        let start = Instant::now();
        for _ in 0..2 * TURN {
            if !self.wants_more() || start.elapsed() > LONGEST_FEED {
                break;
            }
            match self.inputs.next() {
                Some(input) => self.queue.push(input),
                None => self.exhausted = true,
            }
        }
        if self.wants_more() {
            self.queue.keep_going();
        }
    }
}

impl<I: Iterator<Item = Input<T>>, T> Iterator for Run<I, T> {
    type Item = Output<T>;

    fn next(&mut self) -> Option<Output<T>> {
        crate::hashed::wait(|timeout| self.next_timeout(timeout))
    }
}

impl<I: Iterator<Item = Input<T>>, T> FusedIterator for Run<I, T> {}

impl<I, T> fmt::Debug for Run<I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("progress", &self.queue.progress()).finish_non_exhaustive()
    }
}

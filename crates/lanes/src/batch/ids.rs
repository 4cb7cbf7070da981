//! The names of a batch's streams, and the checks that a caller uses them rightly.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

/// The name of an open stream within its [`Batch`](super::Batch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamId {
    index: u32,
    batch: u32,
    opened: u64,
}

impl StreamId {
    /// A number that no other open stream of its batch has, below the most that were ever open at
    /// once. It suits a table of the caller's own.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

pub(super) struct Ids {
    batch: u32,
    slots: Vec<Slot>,
    free: Vec<usize>,
    /// Counts the streams opened and the calls made, to catch a stale or repeated id.
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// When its stream was opened, or zero if it is free.
    opened: u64,
    /// When a call last named it, and where in its list.
    named: (u64, usize),
}

impl Ids {
    pub(super) fn new() -> Self {
        static BATCHES: AtomicU32 = AtomicU32::new(0);
        #[cfg(target_has_atomic = "32")]
        let batch = BATCHES.fetch_add(1, Ordering::Relaxed);
        #[cfg(not(target_has_atomic = "32"))]
        let batch = {
            BATCHES.store(BATCHES.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
            BATCHES.load(Ordering::Relaxed)
        };
        Self { batch, slots: Vec::new(), free: Vec::new(), clock: 0 }
    }

    pub(super) fn open_count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    #[inline]
    pub(super) fn open(&mut self) -> StreamId {
        self.clock += 1;
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        self.slots[index].opened = self.clock;
        let index = u32::try_from(index).expect("fewer than 2^32 open streams");
        StreamId { index, batch: self.batch, opened: self.clock }
    }

    /// The number of an open stream, which is at `place` in the caller's list.
    #[inline]
    #[track_caller]
    pub(super) fn number(&self, id: StreamId, place: usize) -> usize {
        assert!(id.batch == self.batch, "stream {place} of this call is of another batch");
        let is_open = self.slots.get(id.index()).is_some_and(|slot| slot.opened == id.opened);
        assert!(is_open, "stream {place} of this call is closed");
        id.index()
    }

    /// Starts a call that may name a stream several times.
    pub(super) fn new_call(&mut self) {
        self.clock += 1;
    }

    /// Notes that this call names a stream at `place`, and returns where it last did.
    #[inline]
    pub(super) fn name(&mut self, number: usize, place: usize) -> Option<usize> {
        let (clock, last) = core::mem::replace(&mut self.slots[number].named, (self.clock, place));
        (clock == self.clock).then_some(last)
    }

    /// Closes these streams, and puts their numbers in `numbers`. If it panics, it closes none.
    #[track_caller]
    pub(super) fn close(&mut self, ids: &[StreamId], numbers: &mut Vec<usize>) {
        self.new_call();
        numbers.clear();
        for (place, &id) in ids.iter().enumerate() {
            let number = self.number(id, place);
            if let Some(earlier) = self.name(number, place) {
                panic!("streams {earlier} and {place} of this call are the same");
            }
            numbers.push(number);
        }
        numbers.iter().for_each(|&number| self.slots[number].opened = 0);
        // The next streams then open in this order, so neighbours stay neighbours.
        self.free.extend(numbers.iter().rev());
    }
}

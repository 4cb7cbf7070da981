//! Any number of open streams of one algorithm, which the caller pushes data to.
//!
//! A [`Scheme`] says how a message becomes work for the engine. The plain scheme gives each message
//! one state. The others cut it into leaves, which are plain streams, and join the leaves' digests
//! into a root. So the leaves of different messages share lanes.

mod digests;
mod ids;
mod plain;
mod striped;
mod whole;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use hashlanes_core::erased::Entry;
use hashlanes_core::{BlockHash, DigestBytes, Hasher, Messages, Plain as _, Prefix};
use hashlanes_primitives::Cpu;

pub(crate) use digests::Digests;
use ids::Ids;
pub use ids::StreamId;

use crate::engine::Until;
use crate::typed::as_slices;
use crate::{Batched, Split};

/// Open streams of one algorithm, hashed together in SIMD lanes.
///
/// It suits data that arrives by itself, as from many files or sockets. A stream with no data now
/// is left out of the call, and holds up no other. For several algorithms, give the same buffers
/// to one batch of each.
///
/// ```
/// use hashlanes::{Algorithm, Start};
///
/// let mut batch = Algorithm::SHA256.batch();
/// let (one, two) = (batch.open(Start::Fresh), batch.open(Start::Fresh));
/// batch.update(&[(one, b"a"), (two, b"xyz")]);
/// batch.update(&[(one, b"bc")]);
/// batch.finish(&[one, two], &mut |id, digest| {
///     let message = if id == one { b"abc" } else { b"xyz" };
///     assert_eq!(digest, Algorithm::SHA256.digest(message));
/// });
/// ```
///
/// # Panics
/// Every method panics if it is given a stream that is closed, or one of another batch.
pub struct Batch {
    scheme: Box<dyn Scheme>,
    ids: Ids,
    /// These two are kept only to spare allocations.
    numbers: Vec<usize>,
    digests: Digests,
}

/// What a new stream has taken in already.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Start<'a> {
    /// Nothing.
    Fresh,
    /// The same as an open stream, which goes on by itself.
    Fork(StreamId),
    /// The same as a hasher of the batch's algorithm, such as one that was saved and resumed.
    Saved(&'a dyn SavedState),
    /// Nothing, but it takes only the bytes of one part of a message, counted from zero.
    Part(&'a Split, u64),
}

/// A hasher that a stream can go on from: any [`Hasher`].
pub trait SavedState {
    /// The algorithm's name, the state's byte form, and what the state has taken in.
    #[doc(hidden)]
    fn export(&self) -> (&'static str, Vec<u8>, Prefix<'_>);
}

impl<H: BlockHash> SavedState for Hasher<H> {
    fn export(&self) -> (&'static str, Vec<u8>, Prefix<'_>) {
        let (state, prefix) = self.parts();
        let mut bytes = alloc::vec![0; H::State::LEN];
        state.write_bytes(&mut bytes);
        (H::INFO.name, bytes, prefix)
    }
}

/// A way to turn messages into work for the engine. Streams are small numbers, and none is named
/// twice in a call.
pub(crate) trait Scheme: Send + Sync {
    /// How many streams with data fill the lanes.
    fn width(&self) -> usize;
    /// Starts a message, as a copy of stream `like` if there is one. `stream` is closed, or is the
    /// next number that was never used.
    fn open(&mut self, stream: usize, like: Option<usize>);
    /// Takes bytes from the front of each slice.
    fn update(&mut self, ready: &mut [(usize, &[u8])], until: Until);
    /// Appends the digest of each stream. The streams must be opened anew afterwards.
    fn finish(&mut self, streams: &[usize], digests: &mut Digests);

    /// Makes a new stream go on from a hasher. Returns whether that is of this algorithm.
    fn resume(&mut self, _stream: usize, _saved: &dyn SavedState) -> bool {
        false
    }

    /// Makes a new stream a part of a [`Split`].
    fn make_part(&mut self, _stream: usize, _range: Range<u64>, _is_last: bool) {
        panic!("the split is of another algorithm");
    }

    /// The value of each part.
    fn finish_parts(&mut self, streams: &[usize]) -> Vec<Vec<u8>> {
        assert!(streams.is_empty(), "a stream is no part");
        Vec::new()
    }

    /// Appends the digest of each whole message, if it has a way that needs no streams.
    fn digest_each(&mut self, _messages: Messages<'_>, _digests: &mut Digests) -> bool {
        false
    }
}

/// A scheme in which each stream is one state, so that other schemes can use its streams as leaves.
pub(crate) trait LeafScheme: Scheme {
    fn duplicate(&self) -> Box<dyn LeafScheme>;
}

impl dyn LeafScheme {
    pub(crate) fn of(entry: &Entry, cpu: Cpu) -> Box<Self> {
        match entry.blocks() {
            Some(_) => Box::new(plain::Plain::new(entry, cpu)),
            None => Box::new(whole::Whole::new(entry, cpu)),
        }
    }
}

impl Clone for Box<dyn LeafScheme> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl Batch {
    /// A batch of the hasher `D`, on the fastest back end.
    pub fn new<D: Batched>() -> Self {
        D::batch(Cpu::detect())
    }

    /// A batch of the hasher `D` that uses only the instructions in `cpu`.
    pub fn with_cpu<D: Batched>(cpu: Cpu) -> Self {
        D::batch(cpu)
    }

    /// A batch of a registered algorithm.
    #[doc(hidden)]
    pub fn of_entry(entry: &Entry, cpu: Cpu) -> Self {
        Self::of_boxed(<dyn LeafScheme>::of(entry, cpu))
    }

    /// A batch of `<entry>-x<j>`. Panics if there is no such mode.
    #[doc(hidden)]
    pub fn of_lanes(entry: &Entry, cpu: Cpu, j: usize) -> Self {
        Self::of_scheme(striped::Striped::new(entry, cpu, j))
    }

    pub(crate) fn of_scheme(scheme: impl Scheme + 'static) -> Self {
        Self::of_boxed(Box::new(scheme))
    }

    fn of_boxed(scheme: Box<dyn Scheme>) -> Self {
        Self { scheme, ids: Ids::new(), numbers: Vec::new(), digests: Digests::default() }
    }

    /// How many streams with data fill the lanes, from 1 to 32. Any number may be open.
    pub fn width(&self) -> usize {
        self.scheme.width()
    }

    /// Opens a stream.
    ///
    /// # Panics
    /// If a saved state or a split is of another algorithm.
    #[track_caller]
    pub fn open(&mut self, start: Start<'_>) -> StreamId {
        let like = if let Start::Fork(id) = start { Some(self.ids.number(id, 0)) } else { None };
        let id = self.ids.open();
        self.scheme.open(id.index(), like);
        match start {
            Start::Fresh | Start::Fork(_) => {}
            Start::Saved(saved) => {
                assert!(
                    self.scheme.resume(id.index(), saved),
                    "the saved state is of another algorithm"
                );
            }
            Start::Part(split, part) => {
                self.scheme.make_part(id.index(), split.range(part), part + 1 == split.count());
            }
        }
        id
    }

    /// Appends bytes to each of these streams. Their lengths may differ. A stream may have several
    /// pieces, which it takes in their order.
    #[track_caller]
    pub fn update(&mut self, ready: &[(StreamId, &[u8])]) {
        // A round has the next piece of each stream. `next` links each piece to its stream's next.
        let (mut round, mut next) = (Vec::with_capacity(ready.len()), Vec::new());
        self.ids.new_call();
        self.numbers.clear();
        for (place, &(id, data)) in ready.iter().enumerate() {
            let number = self.ids.number(id, place);
            if let Some(earlier) = self.ids.name(number, place) {
                next.resize(ready.len(), None);
                next[earlier] = Some(place);
            } else {
                round.push((number, data));
                self.numbers.push(place);
            }
        }
        while !round.is_empty() {
            self.scheme.update(&mut round, Until::Drained);
            round.clear();
            self.numbers.retain_mut(|place| {
                let Some(&Some(later)) = next.get(*place) else { return false };
                round.push((ready[later].0.index(), ready[later].1));
                *place = later;
                true
            });
        }
    }

    /// Like [`update`](Self::update), but it stops when too few streams have data left to fill the
    /// lanes, so that the caller can fetch more. It shortens each slice to the bytes that it has
    /// not taken, and it empties at least one that had any. Of a stream's several pieces, it takes
    /// only from the first that has any.
    #[track_caller]
    pub fn advance(&mut self, ready: &mut [(StreamId, &[u8])]) {
        let mut round = Vec::with_capacity(ready.len());
        self.ids.new_call();
        self.numbers.clear();
        for (place, &(id, data)) in ready.iter().enumerate() {
            let number = self.ids.number(id, place);
            if !data.is_empty() && self.ids.name(number, place).is_none() {
                round.push((number, data));
                self.numbers.push(place);
            }
        }
        self.scheme.update(&mut round, Until::Starved);
        for (&place, (_, left)) in self.numbers.iter().zip(round) {
            ready[place].1 = left;
        }
    }

    /// Closes these streams, and passes each one's digest to `done` in the order given. Their last
    /// blocks share lanes too, so one call for many is faster than many calls.
    ///
    /// # Panics
    /// If a stream is named twice.
    #[track_caller]
    pub fn finish(&mut self, ids: &[StreamId], done: &mut dyn FnMut(StreamId, DigestBytes)) {
        self.digests.clear();
        self.finish_quietly(ids);
        ids.iter().zip(self.digests.iter()).for_each(|(&id, digest)| done(id, digest));
    }

    /// Closes these streams, and appends their digests to the batch's own.
    #[track_caller]
    fn finish_quietly(&mut self, ids: &[StreamId]) {
        self.ids.close(ids, &mut self.numbers);
        self.scheme.finish(&self.numbers, &mut self.digests);
    }

    /// Like [`finish`](Self::finish), for the parts of a [`Split`]. Each gives the value that its
    /// [`Joiner`](crate::Joiner) takes.
    ///
    /// # Panics
    /// Unless each stream is a part that has taken exactly the bytes of its range.
    #[track_caller]
    pub fn finish_parts(&mut self, ids: &[StreamId], done: &mut dyn FnMut(StreamId, &[u8])) {
        self.ids.close(ids, &mut self.numbers);
        let values = self.scheme.finish_parts(&self.numbers);
        ids.iter().zip(values).for_each(|(&id, value)| done(id, &value));
    }

    /// Closes a stream without a digest.
    #[track_caller]
    pub fn discard(&mut self, id: StreamId) {
        self.ids.close(&[id], &mut self.numbers);
    }

    /// The digest of each whole message. Open streams are not disturbed.
    pub fn hash_many(&mut self, messages: &[impl AsRef<[u8]>]) -> Vec<DigestBytes> {
        let mut digests = Vec::with_capacity(messages.len());
        as_slices(messages, |slices| self.append_each(slices, &mut digests));
        digests
    }

    fn append_each(&mut self, messages: &[&[u8]], digests: &mut Vec<DigestBytes>) {
        digests.extend(self.digest_each(Messages::Slices(messages)).iter());
    }

    /// The digests of whole messages, one after another, without any number of parts.
    #[doc(hidden)]
    pub fn flat_digests(&mut self, messages: &[&[u8]]) -> &[u8] {
        self.digest_each(Messages::Slices(messages)).bytes()
    }

    /// Writes the digest of each whole message, one after another.
    pub(crate) fn write_each(&mut self, messages: Messages<'_>, digests: &mut [u8]) {
        digests.copy_from_slice(self.digest_each(messages).bytes());
    }

    fn digest_each(&mut self, messages: Messages<'_>) -> &Digests {
        self.digests.clear();
        if !self.scheme.digest_each(messages, &mut self.digests) {
            // They go as streams, enough at a time to keep the lanes full.
            let at_once = 8 * self.width();
            let (mut ready, mut ids) = (Vec::new(), Vec::new());
            for (place, message) in messages.iter().enumerate() {
                let id = self.open(Start::Fresh);
                ready.push((id.index(), message));
                ids.push(id);
                if ids.len() == at_once || place + 1 == messages.count() {
                    self.scheme.update(&mut ready, Until::Drained);
                    self.finish_quietly(&ids);
                    ready.clear();
                    ids.clear();
                }
            }
        }
        &self.digests
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = self.ids.open_count();
        f.debug_struct("Batch").field("width", &self.width()).field("open", &open).finish()
    }
}

/// Puts a stream's data in a scheme's table, which grows by one for a number never used.
pub(crate) fn place<T>(table: &mut Vec<T>, stream: usize, value: T) {
    match table.get_mut(stream) {
        Some(old) => *old = value,
        None => table.push(value),
    }
}

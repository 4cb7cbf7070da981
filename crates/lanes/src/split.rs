//! One large message as byte ranges that can be hashed in any order, on any thread.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use hashlanes_core::DigestBytes;
use hashlanes_core::erased::Entry;
use hashlanes_primitives::Cpu;

/// Turns the values of a message's leaves into its digest, in bounded memory.
pub(crate) trait Join: Send + Sync {
    /// Takes the next whole digests, or the next bytes of a raw first leaf.
    fn push(&mut self, values: &[u8]);
    /// Ends a message of `len` bytes, not counting its trailer.
    fn finish(&mut self, len: u64) -> Root;
    fn duplicate(&self) -> Box<dyn Join>;
}

/// The end of a join.
#[allow(dead_code, reason = "each is for digests that a feature adds")]
pub(crate) enum Root {
    Digest(DigestBytes),
    /// The digest is the root hash of these bytes. Those of many messages can share lanes.
    HashOf(Vec<u8>),
}

/// A message of known length, cut into two or more parts. Each part is a stream of some
/// [`Batch`](crate::Batch) of the same algorithm, and a [`Joiner`] takes their values in order.
///
/// ```
/// use hashlanes::{Algorithm, Cpu, Start};
///
/// let (algorithm, message) = (Algorithm::FSVERITY, vec![7; 3_000_000]);
/// let split = algorithm.split(Cpu::detect(), message.len() as u64).expect("several parts");
/// let (mut batch, mut joiner) = (algorithm.batch(), split.joiner());
/// for part in 0..split.count() {
///     let (id, range) = (batch.open(Start::Part(&split, part)), split.range(part));
///     batch.update(&[(id, &message[range.start as usize..range.end as usize])]);
///     batch.finish_parts(&[id], &mut |_, value| joiner.push(value));
/// }
/// assert_eq!(joiner.finish(), algorithm.digest(&message));
/// ```
pub struct Split {
    len: u64,
    part_len: u64,
    fresh: Box<dyn Join>,
    /// What hashes a [`Root::HashOf`], if the join can give one.
    root: Option<(&'static Entry, Cpu)>,
}

impl Split {
    pub(crate) fn new(
        len: u64,
        part_len: u64,
        fresh: Box<dyn Join>,
        root: Option<(&'static Entry, Cpu)>,
    ) -> Option<Self> {
        (len > part_len).then_some(Self { len, part_len, fresh, root })
    }

    /// The number of parts.
    pub fn count(&self) -> u64 {
        self.len.div_ceil(self.part_len)
    }

    /// The bytes of one part. All but the last are equally long, and at least 1 MiB.
    ///
    /// # Panics
    /// If there is no such part.
    pub fn range(&self, part: u64) -> Range<u64> {
        assert!(part < self.count(), "the split has this part");
        let start = part * self.part_len;
        start..start + self.part_len.min(self.len - start)
    }

    /// A joiner that has taken no value yet.
    pub fn joiner(&self) -> Joiner {
        Joiner {
            join: self.fresh.duplicate(),
            len: self.len,
            missing: self.count(),
            root: self.root,
        }
    }
}

impl Clone for Split {
    fn clone(&self) -> Self {
        Self { fresh: self.fresh.duplicate(), ..*self }
    }
}

impl fmt::Debug for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Split").field("len", &self.len).field("part_len", &self.part_len).finish()
    }
}

/// Turns the values of a [`Split`]'s parts into the message's digest, in bounded memory.
pub struct Joiner {
    join: Box<dyn Join>,
    len: u64,
    missing: u64,
    root: Option<(&'static Entry, Cpu)>,
}

impl Joiner {
    /// Takes the value of the next part. Panics if it has them all.
    pub fn push(&mut self, value: &[u8]) {
        self.missing = self.missing.checked_sub(1).expect("one value for each part");
        self.join.push(value);
    }

    /// The message's digest. Panics if a part's value is missing.
    pub fn finish(mut self) -> DigestBytes {
        assert!(self.missing == 0, "one value for each part");
        match self.join.finish(self.len) {
            Root::Digest(digest) => digest,
            Root::HashOf(message) => {
                let (root, cpu) = self.root.expect("a root hash");
                root.digest(cpu, &message)
            }
        }
    }
}

impl fmt::Debug for Joiner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Joiner").field("missing", &self.missing).finish()
    }
}

//! An algorithm chosen at run time.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;

use hashlanes_core::erased::{Entry, Shape, Stream};

use crate::chunked::PartSize;
use crate::entries::{ENTRIES, index_of};
use crate::{AlgorithmError, AnyHasher, Batch, Cpu, DigestBytes, Family, Info};
use crate::{LANE_COUNTS, LaneGroup, LaneGroups};

/// A registered algorithm, or its lane mode `<inner>-x<j>`.
///
/// It parses from its name in any case, and from the spellings of standards, such as `SHA-256` and
/// `SHA-512/256`. It displays as its name in lower case.
///
/// ```
/// use hashlanes::{Algorithm, Security};
///
/// let algorithm: Algorithm = "SHA256-x16".parse()?;
/// assert_eq!(algorithm.to_string(), "sha256-x16");
/// assert_eq!(algorithm.inner().info().security, Security::Standard);
/// assert_eq!(algorithm.digest("abc").len(), algorithm.digest_len());
/// # Ok::<(), hashlanes::AlgorithmError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Algorithm {
    pub(crate) index: u16,
    pub(crate) lanes: Option<u16>,
    pub(crate) part_size: PartSize,
}

impl Algorithm {
    /// Every registered algorithm. The `-x<j>` modes are not listed: see [`lanes`](Self::lanes).
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::every_name().filter(|algorithm| algorithm.entry().listed)
    }

    /// Those that are not listed, too.
    pub(crate) fn every_name() -> impl Iterator<Item = Self> + Clone {
        (0..ENTRIES.len() as u16).map(Self::at)
    }

    pub(crate) const fn named(name: &str) -> Self {
        Self::at(index_of(name))
    }

    const fn at(index: u16) -> Self {
        Self { index, lanes: None, part_size: PartSize::Default }
    }

    /// The mode `<self>-x<j>`.
    pub fn lanes(self, j: usize) -> Result<Self, AlgorithmError> {
        if self.lanes.is_some()
            || self.shape(Cpu::PORTABLE).is_none_or(|shape| shape.blocking.flags_last_block)
        {
            Err(AlgorithmError::NoLaneMode(self.to_string()))
        } else if !LANE_COUNTS.contains(&j) {
            Err(AlgorithmError::LaneCount(alloc::format!("{self}-x{j}")))
        } else {
            Ok(Self { lanes: Some(j as u16), ..self })
        }
    }

    /// The j of `<inner>-x<j>`.
    pub fn lane_count(self) -> Option<usize> {
        self.lanes.map(usize::from)
    }

    /// The inner algorithm of `<inner>-x<j>`; any other algorithm is its own.
    pub fn inner(self) -> Self {
        Self { lanes: None, ..self }
    }

    /// The name, origin and standing of the [`inner`](Self::inner) algorithm.
    pub fn info(self) -> &'static Info {
        &self.entry().info
    }

    /// The digest's length in bytes.
    pub fn digest_len(self) -> usize {
        self.entry().digest_len
    }

    /// The block's length in bytes. Tree hashes, `x11`, xxHash and the CRCs have none.
    pub fn block_len(self) -> Option<usize> {
        self.shape(Cpu::PORTABLE)
            .filter(|_| self.lanes.is_none())
            .map(|shape| shape.blocking.block_len)
    }

    /// How many messages [`hash_many`](Self::hash_many) works on at once.
    pub fn width(self, cpu: Cpu) -> usize {
        #[cfg(feature = "blake3")]
        if self == Self::BLAKE3 {
            return <hashlanes_lanes::Blake3 as hashlanes_lanes::Batched>::width(cpu);
        }
        let entry = self.chunking().map_or(self.entry(), |chunking| chunking.leaf);
        entry
            .blocks()
            .map_or(1, |blocks| blocks.shape(cpu).width.div_ceil(self.lane_count().unwrap_or(1)))
    }

    /// A streaming hasher on the fastest back end.
    pub fn hasher(self) -> AnyHasher {
        self.hasher_on(Cpu::detect())
    }

    /// A streaming hasher that uses only the instructions in `cpu`.
    pub fn hasher_on(self, cpu: Cpu) -> AnyHasher {
        let entry = self.entry();
        let stream: Box<dyn Stream> = match (self.lane_count(), self.chunking()) {
            (Some(j), _) => Box::new(LaneGroup::whole(entry, cpu, j)),
            (_, Some(chunking)) => chunking.hasher(cpu),
            _ => entry.hasher(cpu),
        };
        AnyHasher { algorithm: self, stream }
    }

    /// A [`Batch`] of streams on the fastest back end.
    pub fn batch(self) -> Batch {
        self.batch_on(Cpu::detect())
    }

    /// A [`Batch`] of streams that uses only the instructions in `cpu`.
    pub fn batch_on(self, cpu: Cpu) -> Batch {
        #[cfg(feature = "blake3")]
        if self == Self::BLAKE3 {
            return Batch::with_cpu::<hashlanes_lanes::Blake3>(cpu);
        }
        match (self.lane_count(), self.chunking()) {
            (Some(j), _) => Batch::of_lanes(self.entry(), cpu, j),
            (_, Some(chunking)) => chunking.batch(cpu),
            _ => Batch::of_entry(self.entry(), cpu),
        }
    }

    /// For `<inner>-x<j>`, a hasher cut into at most `most` groups of lanes, for as many threads.
    pub fn lane_groups(self, cpu: Cpu, most: usize) -> Option<LaneGroups> {
        Some(LaneGroups::new(&LaneGroup::whole(self.entry(), cpu, self.lane_count()?), most))
    }

    /// The digest of one message.
    #[inline]
    pub fn digest(self, message: impl AsRef<[u8]>) -> DigestBytes {
        self.digest_on(Cpu::detect(), message)
    }

    /// The digest of one message, using only the instructions in `cpu`.
    #[inline]
    pub fn digest_on(self, cpu: Cpu, message: impl AsRef<[u8]>) -> DigestBytes {
        let entry = self.entry();
        if self.lanes.is_none() && entry.info.family != Family::Chunked {
            entry.digest(cpu, message.as_ref())
        } else {
            self.digest_of_tree(cpu, message.as_ref())
        }
    }

    fn digest_of_tree(self, cpu: Cpu, message: &[u8]) -> DigestBytes {
        let fitted = self.for_len(message.len() as u64).unwrap_or(self);
        if let Some(chunking) = fitted.chunking() {
            return chunking.digest(cpu, message);
        }
        let mut hasher = self.hasher_on(cpu);
        hasher.update(message);
        hasher.finalize()
    }

    /// The digest of each message; see [`hash_many`](hashlanes_lanes::hash_many).
    pub fn hash_many(self, cpu: Cpu, messages: &[impl AsRef<[u8]>]) -> Vec<DigestBytes> {
        match messages {
            [message] => alloc::vec![self.digest_on(cpu, message.as_ref())],
            _ => self.batch_on(cpu).hash_many(messages),
        }
    }

    /// Like [`hash_many`](Self::hash_many), on all of rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn hash_many_parallel(
        self,
        cpu: Cpu,
        messages: &[impl AsRef<[u8]> + Sync],
    ) -> Vec<DigestBytes> {
        use rayon::prelude::*;

        let len = hashlanes_lanes::internal::batch_len(messages.len(), self.width(cpu));
        messages.par_chunks(len).flat_map_iter(|batch| self.hash_many(cpu, batch)).collect()
    }

    /// The digest of each reader's bytes; see [`hash_readers`](hashlanes_lanes::hash_readers).
    #[cfg(feature = "std")]
    pub fn hash_readers<T>(
        self,
        cpu: Cpu,
        jobs: impl IntoIterator<Item = (T, impl std::io::Read)>,
        done: impl FnMut(T, std::io::Result<DigestBytes>),
    ) {
        self.batch_on(cpu).hash_readers(jobs, done);
    }

    #[inline]
    fn entry(self) -> &'static Entry {
        &ENTRIES[usize::from(self.index)]
    }

    /// The shape of the inner algorithm, if that is a block hash.
    fn shape(self, cpu: Cpu) -> Option<Shape> {
        self.entry().blocks().map(|blocks| blocks.shape(cpu))
    }
}

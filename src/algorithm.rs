//! An algorithm chosen at run time.

use alloc::string::ToString;
use alloc::vec::Vec;

use crate::entry::{Blocks, Entry};
use crate::registry::ENTRIES;
use crate::{AlgorithmError, AnyHasher, Cpu, DigestBytes, Info, LANE_COUNTS};

/// A registered algorithm, or its lane mode `<inner>-x<j>`.
///
/// It parses from its name in any case, and displays as its name in lower case.
///
/// ```
/// use hashlanes::{Algorithm, Security};
///
/// let algorithm: Algorithm = "SHA256-x16".parse()?;
/// assert_eq!(algorithm.to_string(), "sha256-x16");
/// assert_eq!(algorithm.inner().info().security, Security::Standard);
/// assert_eq!(algorithm.digest(b"abc").len(), algorithm.digest_len());
/// # Ok::<(), hashlanes::AlgorithmError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Algorithm {
    index: u16,
    lanes: Option<u16>,
}

impl Algorithm {
    /// Every registered algorithm. The `-x<j>` modes are not listed: see [`lanes`](Self::lanes).
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ENTRIES.len() as u16).map(|index| Self { index, lanes: None })
    }

    /// The mode `<self>-x<j>`.
    pub fn lanes(self, j: usize) -> Result<Self, AlgorithmError> {
        if self.blocks().is_none() {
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

    /// The block's length in bytes. Lane modes and `x11` have none.
    pub fn block_len(self) -> Option<usize> {
        self.blocks().map(|blocks| blocks.len)
    }

    /// How many messages [`hash_many`](Self::hash_many) works on at once.
    pub fn width(self, cpu: Cpu) -> usize {
        self.blocks().map_or(1, |blocks| (blocks.scheduler.width)(cpu))
    }

    /// A streaming hasher on the fastest back end.
    pub fn hasher(self) -> AnyHasher {
        self.hasher_on(Cpu::detect())
    }

    /// A streaming hasher that uses only the instructions in `cpu`.
    pub fn hasher_on(self, cpu: Cpu) -> AnyHasher {
        let stream = match self.inner().blocks().zip(self.lane_count()) {
            Some((blocks, j)) => (blocks.lanes)(cpu, j),
            None => (self.entry().hasher)(cpu),
        };
        AnyHasher { algorithm: self, stream }
    }

    /// The digest of one message.
    pub fn digest(self, message: &[u8]) -> DigestBytes {
        self.digest_on(Cpu::detect(), message)
    }

    /// The digest of one message, using only the instructions in `cpu`.
    pub fn digest_on(self, cpu: Cpu, message: &[u8]) -> DigestBytes {
        let mut hasher = self.hasher_on(cpu);
        hasher.update(message);
        hasher.finalize()
    }

    /// The digest of each message; see [`hash_many`](crate::hash_many).
    pub fn hash_many(self, cpu: Cpu, messages: &[impl AsRef<[u8]>]) -> Vec<DigestBytes> {
        let Some(blocks) = self.blocks() else {
            return messages.iter().map(|message| self.digest_on(cpu, message.as_ref())).collect();
        };
        let mut digests = alloc::vec![DigestBytes::new(&[]); messages.len()];
        blocks.scheduler.slices(cpu, messages, |i, digest| digests[i] = DigestBytes::new(digest));
        digests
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

    /// The digest of each reader's bytes; see [`hash_readers`](crate::hash_readers).
    #[cfg(feature = "std")]
    pub fn hash_readers<T>(
        self,
        cpu: Cpu,
        jobs: impl IntoIterator<Item = (T, impl std::io::Read)>,
        mut done: impl FnMut(T, std::io::Result<DigestBytes>),
    ) {
        if let Some(blocks) = self.blocks() {
            let done =
                |tag, digest: std::io::Result<&[u8]>| done(tag, digest.map(DigestBytes::new));
            return blocks.scheduler.readers(cpu, jobs.into_iter(), done);
        }
        let fresh = self.hasher_on(cpu);
        for (tag, reader) in jobs {
            let mut hasher = fresh.clone();
            let copied =
                std::io::copy(&mut std::io::BufReader::with_capacity(1 << 16, reader), &mut hasher);
            done(tag, copied.map(|_| hasher.finalize()));
        }
    }

    fn entry(self) -> &'static Entry {
        &ENTRIES[usize::from(self.index)]
    }

    fn blocks(self) -> Option<&'static Blocks> {
        self.entry().blocks.as_ref().filter(|_| self.lanes.is_none())
    }
}

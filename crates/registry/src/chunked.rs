//! What only the chunked digests have: parts that different threads can hash, and S3's part size.

use alloc::string::ToString;
use alloc::vec::Vec;

use hashlanes_lanes::internal::{CHUNKINGS, Chunking, part_sizes};

use crate::{Algorithm, AlgorithmError, Cpu, Family, Split};

/// How an S3 digest cuts its message.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PartSize {
    /// As aws-cli does.
    Default,
    Chosen(core::num::NonZeroU64),
    /// Into one part, however short or long the message is.
    OnePart,
}

impl Algorithm {
    /// A message of `len` bytes as parts that different threads can hash. Only the chunked digests
    /// and BLAKE3 have parts, and only past a megabyte or more.
    ///
    /// For an S3 digest, call it on the result of [`for_len`](Self::for_len), as the parts' batch.
    pub fn split(self, cpu: Cpu, len: u64) -> Option<Split> {
        #[cfg(feature = "blake3")]
        if self == Self::BLAKE3 {
            return hashlanes_lanes::internal::split_blake3(len);
        }
        self.chunking()?.split(cpu, len)
    }

    /// The size of an S3 digest's parts. Other algorithms have none, and nor has the digest of an
    /// upload in one part, which [`part_sizes_for`](Self::part_sizes_for) can give.
    pub fn part_size(self) -> Option<u64> {
        let chunking = self.chunking().filter(|chunking| chunking.has_part_size)?;
        (!chunking.always_in_parts).then_some(chunking.leaf_len)
    }

    /// An S3 digest with another part size, from 1 KiB to 5 GiB. A message shorter than one part
    /// gets its plain digest. The name stays the same, because a digest's `-N` and the
    /// file's size tell a reader which sizes to try.
    ///
    /// ```
    /// use hashlanes::Algorithm;
    ///
    /// let etag = Algorithm::S3_ETAG.with_part_size(5 << 20)?.digest(&vec![0; 11 << 20]);
    /// assert!(etag.to_string().ends_with("-3"));
    /// # Ok::<(), hashlanes::AlgorithmError>(())
    /// ```
    pub fn with_part_size(self, bytes: u64) -> Result<Self, AlgorithmError> {
        if !self.has_part_size() {
            return Err(AlgorithmError::NoPartSize(self.to_string()));
        }
        let size = core::num::NonZeroU64::new(bytes).filter(|_| part_sizes::RANGE.contains(&bytes));
        Ok(Self {
            part_size: PartSize::Chosen(size.ok_or(AlgorithmError::PartSize(bytes))?),
            ..self
        })
    }

    /// This algorithm as it applies to a message of `len` bytes. That differs only for an S3 digest
    /// of more than 10,000 parts: the default part size is then doubled until they fit, as aws-cli
    /// does, and a chosen size is refused. [`digest`](Self::digest) does the doubling itself.
    pub fn for_len(self, len: u64) -> Result<Self, AlgorithmError> {
        let fits = |algorithm: &Self| algorithm.max_len().is_none_or(|most| len <= most);
        let fitted = match self.part_size {
            PartSize::Default if !fits(&self) => {
                self.with_part_size(part_sizes::default_for(len))?
            }
            _ => self,
        };
        let part_size = fitted.part_size().unwrap_or_default();
        Some(fitted).filter(fits).ok_or(AlgorithmError::TooManyParts { len, part_size })
    }

    /// The longest message that an S3 digest takes: 10,000 parts. A hasher goes on past it, but
    /// gives a digest that no upload has, so check the length of a stream whose size is unknown.
    pub fn max_len(self) -> Option<u64> {
        self.part_size().map(|size| size * part_sizes::MAX_PARTS)
    }

    /// What may have given a file of `len` bytes an S3 digest with this many `parts`, likeliest
    /// first and at most 32. It is empty if no part size fits. For a digest with no `-N` it is the
    /// plain hash. An algorithm with no part size gives itself, and so does one whose part size
    /// was chosen, if that fits.
    ///
    /// The sizes are those of the usual clients, then powers of two, then whole MiB and MB.
    #[inline]
    pub fn part_sizes_for(self, len: u64, parts: Option<u32>) -> Vec<Self> {
        let Some(chunking) = self.chunking().filter(|chunking| chunking.has_part_size) else {
            return alloc::vec![self];
        };
        let sizes = match (parts.map(u64::from), self.part_size) {
            (None, _) => return chunking.leaf.info.name.parse().into_iter().collect(),
            (Some(1), _) => return alloc::vec![Self { part_size: PartSize::OnePart, ..self }],
            (Some(parts), _) if parts == 0 || parts > part_sizes::MAX_PARTS => Vec::new(),
            (Some(parts), PartSize::Chosen(size)) => {
                Some(size.get()).filter(|&size| len.div_ceil(size) == parts).into_iter().collect()
            }
            (Some(parts), _) => part_sizes::likely(len, parts),
        };
        sizes.into_iter().flat_map(|size| self.with_part_size(size)).collect()
    }

    fn has_part_size(self) -> bool {
        self.chunking().is_some_and(|chunking| chunking.has_part_size)
    }

    /// How it cuts a message, if it is a chunked digest.
    pub(crate) fn chunking(self) -> Option<Chunking> {
        let info = Some(self.info()).filter(|info| info.family == Family::Chunked)?;
        let mut chunking =
            **CHUNKINGS.iter().find(|chunking| chunking.entry.info.name == info.name)?;
        match self.part_size {
            PartSize::Default => {}
            PartSize::Chosen(size) => chunking.leaf_len = size.get(),
            PartSize::OnePart => (chunking.leaf_len, chunking.always_in_parts) = (u64::MAX, true),
        }
        Some(chunking)
    }
}

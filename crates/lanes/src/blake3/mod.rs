//! BLAKE3, in lanes across messages.
//!
//! A long message fills the lanes with its own chunks, and the `blake3` crate does that. Shorter
//! ones cannot, so here the chunks and parents of many messages share our kernel.

mod forest;
#[cfg(feature = "alloc")]
mod parts;
#[cfg(feature = "alloc")]
mod streams;

use arrayvec::ArrayVec;
use blake3::hazmat::ChainingValue;
use blake3::{CHUNK_LEN, OUT_LEN};
use digest::consts::{U32, U64};
use hashlanes_core::erased::WINDOW;
use hashlanes_core::{Family, Group, Info, Messages, Security, Starts, hasher_traits};
use hashlanes_primitives::Cpu;
use hashlanes_standard::blake3::{origin, width};

#[cfg(feature = "alloc")]
pub use parts::split;

use crate::hashers::{AsHasher, Shared};
use crate::typed::Batched;
use forest::{Forest, Keeper, hash_chunks};

/// From this length on, a message fills a register with its own chunks.
#[inline]
fn long(cpu: Cpu) -> usize {
    4 * cpu.simd_lanes() * CHUNK_LEN
}

/// BLAKE3 without a key, with its default 256 bits of output.
///
/// ```
/// use hashlanes::{Blake3, Digest};
///
/// assert_eq!(Blake3::digest(b"")[..4], [0xaf, 0x13, 0x49, 0xb9]);
/// assert_eq!(hashlanes::hash_many::<Blake3>(&["one", "two"])[1], Blake3::digest("two"));
/// ```
#[derive(Clone)]
pub struct Blake3 {
    cpu: Cpu,
    /// The whole message, while it is at most a chunk. It can then still share lanes with others.
    short: ArrayVec<u8, CHUNK_LEN>,
    long: Option<Long>,
}

/// `Digest` moves a hasher to finish it, and moving these two kilobytes would show on a short message.
#[cfg(feature = "alloc")]
type Long = alloc::boxed::Box<blake3::Hasher>;
#[cfg(not(feature = "alloc"))]
type Long = blake3::Hasher;

impl Blake3 {
    /// The name, origin and standing.
    pub const INFO: Info = Info::new("blake3", Family::Blake, Security::Sound)
        .source("O'Connor, Aumasson, Neves, Wilcox-O'Hearn 2020")
        .note("no known attack; it aims at 128-bit security");

    /// A hasher whose batches use only the instructions in `cpu`. For one message or a long one,
    /// the `blake3` crate chooses its own.
    #[inline]
    pub fn with_cpu(cpu: Cpu) -> Self {
        Self { cpu, short: ArrayVec::new(), long: None }
    }

    /// The hasher of a message that is no longer short.
    fn long(&mut self) -> &mut blake3::Hasher {
        if self.long.is_none() {
            self.long.insert(Long::default()).update(&self.short);
        }
        self.long.as_mut().expect("it was just made")
    }

    #[inline]
    fn take(&mut self, data: &[u8]) {
        if self.long.is_some() || self.short.try_extend_from_slice(data).is_err() {
            self.long().update(data);
        }
    }

    #[inline]
    fn value(&self) -> [u8; OUT_LEN] {
        self.long.as_ref().map_or_else(|| blake3::hash(&self.short), |long| long.finalize()).into()
    }

    #[inline]
    fn clear(&mut self) {
        #[cfg(feature = "zeroize")]
        {
            zeroize::Zeroize::zeroize(&mut self.short[..]);
            self.long
                .iter_mut()
                .for_each(|long| <blake3::Hasher as zeroize::Zeroize>::zeroize(long));
        }
        self.short.clear();
        self.long = None;
    }
}

hasher_traits!(Blake3 {
    output: U32,
    update: |hasher, data| hasher.take(data),
    digest: |hasher| hasher.value(),
    reset: |hasher| hasher.clear(),
});

impl Default for Blake3 {
    #[inline]
    fn default() -> Self {
        Self::with_cpu(Cpu::detect())
    }
}

impl digest::common::BlockSizeUser for Blake3 {
    type BlockSize = U64;
}

#[cfg(feature = "zeroize")]
impl Drop for Blake3 {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(feature = "zeroize")]
impl zeroize::ZeroizeOnDrop for Blake3 {}

impl Batched for Blake3 {
    #[inline]
    fn after(cpu: Cpu, prefix: &[u8]) -> Self {
        let mut hasher = Self::with_cpu(cpu);
        hasher.take(prefix);
        hasher
    }

    fn digest_each(&self, messages: Messages<'_>, _: usize, digests: &mut [u8]) {
        let at_once =
            if let Messages::Records { count, .. } = messages { count.max(1) } else { WINDOW };
        for first in (0..messages.count()).step_by(at_once) {
            let messages = messages.part(first..messages.count().min(first + at_once));
            let digests = &mut digests[first * OUT_LEN..];
            if self.long.is_none() && self.short.len() + messages.extremes().1 <= CHUNK_LEN {
                let starts = Starts::One(origin(0, true));
                hash_chunks(
                    self.cpu,
                    &Group { starts, head: &self.short, ..Group::of(messages, OUT_LEN) },
                    digests,
                );
            } else if self.long.is_none() && self.short.is_empty() {
                in_forests(self.cpu, messages, &mut Places(digests));
            } else {
                crate::typed::one_by_one(self, messages, digests);
            }
        }
    }

    fn width(cpu: Cpu) -> usize {
        width(cpu)
    }

    #[cfg(feature = "alloc")]
    fn batch(cpu: Cpu) -> crate::Batch {
        crate::Batch::of_scheme(streams::Streams::new(cpu))
    }
}

/// The caller's digests.
struct Places<'a>(&'a mut [u8]);

impl Keeper for Places<'_> {
    fn waiting(&mut self, _: usize, _: usize) -> &mut ChainingValue {
        unreachable!("a whole message is one stretch")
    }

    fn done(&mut self, message: usize, digest: &ChainingValue) {
        self.0[message * OUT_LEN..][..OUT_LEN].copy_from_slice(digest);
    }
}

#[inline(never)]
fn in_forests(cpu: Cpu, messages: Messages<'_>, places: &mut Places<'_>) {
    let mut forest = Forest::new(cpu);
    for (place, message) in messages.iter().enumerate() {
        if message.len() >= long(cpu) || messages.count() == 1 {
            places.done(place, blake3::hash(message).as_bytes());
            continue;
        }
        if forest.room() < message.len().div_ceil(CHUNK_LEN).max(1) {
            forest.fold(places);
        }
        let (first, rest) = message.split_at(message.len().min(CHUNK_LEN));
        forest.add(place, 0, first, rest, true);
    }
    forest.fold(places);
}

impl AsHasher for Blake3 {
    type Hasher = Self;

    #[inline]
    fn as_hasher(&self) -> &Self {
        self
    }
}

impl Shared for Blake3 {
    fn update_each<'a>(chunks: impl Iterator<Item = (&'a mut Self, impl AsRef<[u8]>)>) {
        chunks.for_each(|(hasher, chunk)| hasher.take(chunk.as_ref()));
    }

    fn finish_each(hashers: &[impl AsHasher<Hasher = Self>], digests: &mut [u8]) {
        let hashers = || hashers.iter().map(AsHasher::as_hasher);
        let short =
            hashers().map(|hasher| if hasher.long.is_none() { &hasher.short[..] } else { &[] });
        let cpu = hashers().next().map_or(Cpu::PORTABLE, |hasher| hasher.cpu);
        Self::with_cpu(cpu).digest_each(
            Messages::Slices(&ArrayVec::<_, WINDOW>::from_iter(short)),
            OUT_LEN,
            digests,
        );
        for (place, hasher) in hashers().enumerate().filter(|(_, hasher)| hasher.long.is_some()) {
            Places(digests).done(place, &hasher.value());
        }
    }
}

#[cfg(feature = "alloc")]
pub(crate) use erased::ENTRY;

#[cfg(feature = "alloc")]
mod erased {
    use alloc::boxed::Box;

    use hashlanes_core::DigestBytes;
    use hashlanes_core::erased::{Entry, Oneshot, Stream};

    use super::Blake3;

    pub(crate) const ENTRY: Entry =
        Entry::whole(Blake3::INFO, blake3::OUT_LEN, |cpu| Box::new(Erased(Blake3::with_cpu(cpu))))
            .at_once::<Erased>();

    impl Oneshot for Erased {
        type Digest = [u8; blake3::OUT_LEN];

        #[inline]
        fn of(message: &[u8]) -> Self::Digest {
            blake3::hash(message).into()
        }
    }

    #[derive(Clone)]
    struct Erased(Blake3);

    impl Stream for Erased {
        fn update(&mut self, data: &[u8]) {
            self.0.take(data);
        }

        #[cfg(feature = "rayon")]
        fn update_parallel(&mut self, data: &[u8]) {
            // On less, waking threads takes longer than hashing.
            if data.len() < 128 << 10 {
                self.0.take(data);
            } else {
                self.0.long().update_rayon(data);
            }
        }

        fn finish(&mut self) -> DigestBytes {
            DigestBytes::new(&self.0.value())
        }

        fn reset(&mut self) {
            self.0.clear();
        }

        fn duplicate(&self) -> Box<dyn Stream> {
            Box::new(self.clone())
        }
    }
}

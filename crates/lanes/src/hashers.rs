//! Many hashers that the caller holds.

use arrayvec::ArrayVec;
use digest::OutputSizeUser;
use hashlanes_core::erased::{States, WINDOW};
use hashlanes_core::{BlockHash, Group, Hasher, MAX_LANES, Messages, Origin, Starts};

use crate::engine::{Layout, SLOTS, Until, absorb};
use crate::schedule;
use crate::typed::{DigestArray, Room};

/// A hasher for [`update_many`] and [`finalize_many`]: any [`Hasher`], such as `Sha256`, or `Blake3`.
pub trait Shared: OutputSizeUser + Sized + 'static {
    /// Updates each hasher with its chunk.
    #[doc(hidden)]
    fn update_each<'a>(chunks: impl Iterator<Item = (&'a mut Self, impl AsRef<[u8]>)>);

    /// Writes the digests of a window of hashers, which is not empty.
    #[doc(hidden)]
    fn finish_each(hashers: &[impl AsHasher<Hasher = Self>], digests: &mut [u8]);
}

/// A [`Shared`] hasher, or a reference to one, or a box of one.
pub trait AsHasher {
    /// The hasher's type.
    type Hasher: Shared;

    /// The hasher.
    #[doc(hidden)]
    fn as_hasher(&self) -> &Self::Hasher;
}

impl<H: BlockHash> AsHasher for Hasher<H> {
    type Hasher = Self;

    #[inline]
    fn as_hasher(&self) -> &Self {
        self
    }
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: AsHasher> AsHasher for $pointer {
            type Hasher = T::Hasher;

            #[inline]
            fn as_hasher(&self) -> &T::Hasher {
                (**self).as_hasher()
            }
        }
    )*};
}
pointers!(&T, &mut T);
#[cfg(feature = "alloc")]
pointers!(alloc::boxed::Box<T>);

/// Updates each hasher with its chunk, in SIMD lanes. Chunks may have any lengths.
///
/// This is the streaming form for data that arrives by itself, as from many sockets. The work runs
/// on the back end of one of the hashers.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let mut hashers = [Sha256::new(), Sha256::new()];
/// hashlanes::update_many(hashers.iter_mut().zip(["ab", "x"]));
/// hashlanes::update_many(hashers.iter_mut().zip([&b"c"[..], b"yz"]));
/// assert_eq!(hashers.map(Sha256::finalize), ["abc", "xyz"].map(Sha256::digest));
/// ```
#[inline]
pub fn update_many<'a, D: Shared>(chunks: impl IntoIterator<Item = (&'a mut D, impl AsRef<[u8]>)>) {
    D::update_each(chunks.into_iter());
}

/// Writes the digest of each hasher, in SIMD lanes. It takes hashers or references to them, and a
/// borrowed one can go on. The work runs on the back end of one of the hashers.
///
/// # Panics
/// Unless there is one digest for each hasher.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let hashers = ["one", "two"].map(Sha256::new_with_prefix);
/// let mut digests = [[0u8; 32]; 2];
/// hashlanes::finalize_many(&hashers, &mut digests);
/// assert_eq!(digests[1], Sha256::digest("two")[..]);
/// ```
#[inline]
#[track_caller]
pub fn finalize_many<D: Shared>(
    hashers: impl IntoIterator<Item = impl AsHasher<Hasher = D>>,
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    Room::of::<D>(digests).fill_by(hashers.into_iter(), D::finish_each);
}

impl<H: BlockHash> Shared for Hasher<H> {
    fn update_each<'a>(chunks: impl Iterator<Item = (&'a mut Self, impl AsRef<[u8]>)>) {
        fn in_windows<'a, H: BlockHash, M: AsRef<[u8]>, const N: usize>(
            chunks: impl Iterator<Item = (&'a mut Hasher<H>, M)>,
        ) {
            let mut window = ArrayVec::<_, N>::new();
            for (hasher, chunk) in chunks {
                if hasher.parts().1.tail.len() + chunk.as_ref().len() < H::BLOCK_LEN {
                    digest::Update::update(hasher, chunk.as_ref());
                    continue;
                }
                window.push((hasher, chunk));
                if window.is_full() {
                    update_window(&mut window);
                    window.clear();
                }
            }
            update_window(&mut window);
        }

        fn sized<'a, H: BlockHash, M: AsRef<[u8]>>(
            chunks: impl Iterator<Item = (&'a mut Hasher<H>, M)>,
        ) {
            // Chunks that are passed by value lie in the window itself, and so on the stack.
            if const { size_of::<M>() <= 128 } {
                in_windows::<H, M, WINDOW>(chunks);
            } else {
                in_windows::<H, M, MAX_LANES>(chunks);
            }
        }
        sized(chunks);
    }

    fn finish_each(hashers: &[impl AsHasher<Hasher = Self>], digests: &mut [u8]) {
        let mut states = ArrayVec::<H::State, WINDOW>::new();
        let (mut origins, mut tails) = (ArrayVec::<_, WINDOW>::new(), ArrayVec::<_, WINDOW>::new());
        states.extend(hashers.iter().map(|hasher| *hasher.as_hasher().parts().0));
        let prefixes = hashers.iter().map(|hasher| hasher.as_hasher().parts().1);
        tails.extend(prefixes.clone().map(|prefix| prefix.tail));
        origins.extend(
            prefixes.zip(0..).map(|(prefix, slot)| Origin { slot, length: prefix.compressed() }),
        );
        let group = Group {
            starts: Starts::Each(&origins),
            ..Group::of(Messages::Slices(&tails), H::DIGEST_LEN)
        };
        schedule::digest(
            &mut States::of::<H>(hashers[0].as_hasher().cpu(), &mut states),
            &group,
            digests,
        );
    }
}

fn update_window<H: BlockHash>(window: &mut [(&mut Hasher<H>, impl AsRef<[u8]>)]) {
    let Some(cpu) = window.first().map(|(hasher, _)| hasher.cpu()) else { return };
    let mut states = ArrayVec::<H::State, WINDOW>::new();
    states.extend(window.iter().map(|(hasher, _)| *hasher.parts().0));
    let (mut runs, mut due) = (ArrayVec::<_, WINDOW>::new(), ArrayVec::<_, WINDOW>::new());
    let mut hashers = ArrayVec::<_, WINDOW>::new();
    for (slot, (hasher, chunk)) in window.iter_mut().enumerate() {
        let (chunk, (_, buffer, length)) = ((*chunk).as_ref(), hasher.parts_mut());
        let cut = H::BLOCKING.fill(buffer, *length, chunk);
        *length = length.wrapping_add(chunk.len() as u64);
        if cut.buffer_is_due {
            due.push((slot, cut.tail));
        } else {
            cut.keep_tail(buffer);
        }
        runs.push(cut.blocks);
        hashers.push(hasher);
    }
    let bank = &mut States::of::<H>(cpu, &mut states);
    if !due.is_empty() {
        let slots = ArrayVec::<_, WINDOW>::from_iter(due.iter().map(|&(slot, _)| slot));
        let mut buffers =
            ArrayVec::<_, WINDOW>::from_iter(slots.iter().map(|&slot| hashers[slot].buffer()));
        absorb(bank, &slots, &mut buffers, Layout::Contiguous, Until::Drained);
    }
    absorb(bank, &SLOTS[..runs.len()], &mut runs, Layout::Contiguous, Until::Drained);
    for &(slot, tail) in &due {
        hashers[slot].parts_mut().1[..tail.len()].copy_from_slice(tail);
    }
    for (hasher, state) in hashers.iter_mut().zip(&states) {
        *hasher.parts_mut().0 = *state;
    }
}

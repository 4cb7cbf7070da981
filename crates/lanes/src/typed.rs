//! The way from a hasher's type to the scheduler, and from the shapes in which programs hold
//! messages and digests to the one that it takes.

use arrayvec::ArrayVec;
use digest::array::{Array, ArraySize};
use digest::typenum::Unsigned;
use digest::{Digest, FixedOutput, Output, OutputSizeUser};
use hashlanes_core::erased::{States, WINDOW};
use hashlanes_core::{BlockHash, Group, Hasher, MAX_LANES, Messages, Origin, Serial, Starts};
use hashlanes_primitives::Cpu;

use crate::schedule;

/// A hasher whose messages can be hashed many at a time: any [`Hasher`], such as `Sha256`, any
/// [`Tree`](crate::Tree), such as `Lanes<Sha256, 16>`, `Blake3` and the chunked digests.
pub trait Batched: OutputSizeUser + Sized {
    /// A hasher that has taken in `prefix`, and uses only the instructions in `cpu`.
    #[doc(hidden)]
    fn after(cpu: Cpu, prefix: &[u8]) -> Self;

    /// Writes the digest that it would give after each message. They fill `digests` exactly, and
    /// only a hash with extendable output is asked for another length than its own.
    #[doc(hidden)]
    fn digest_each(&self, messages: Messages<'_>, digest_len: usize, digests: &mut [u8]);

    /// How many messages fill the lanes.
    #[doc(hidden)]
    fn width(cpu: Cpu) -> usize;

    /// A batch of this algorithm.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    fn batch(cpu: Cpu) -> crate::Batch;
}

impl<D: Serial> Batched for D {
    #[inline]
    fn after(cpu: Cpu, prefix: &[u8]) -> Self {
        let mut hasher = Hasher::<D::Hash>::with_cpu(cpu);
        if !prefix.is_empty() {
            hasher.update(prefix);
        }
        hasher.into()
    }

    #[inline]
    fn digest_each(&self, messages: Messages<'_>, digest_len: usize, digests: &mut [u8]) {
        let hasher: &Hasher<D::Hash> = self.borrow();
        let (&state, prefix) = hasher.parts();
        if messages.count() == 1 && prefix.tail.is_empty() {
            let message = messages.get(0);
            let length = prefix.length.wrapping_add(message.len() as u64);
            return D::Hash::finish(hasher.cpu(), &mut { state }, message, length, digests);
        }
        let starts = Starts::One(Origin { slot: 0, length: prefix.compressed() });
        let group = Group { starts, head: prefix.tail, ..Group::of(messages, digest_len) };
        schedule::digest(&mut States::of::<D::Hash>(hasher.cpu(), &mut [state]), &group, digests);
    }

    fn width(cpu: Cpu) -> usize {
        D::Hash::width(cpu).clamp(1, MAX_LANES)
    }

    #[cfg(feature = "alloc")]
    fn batch(cpu: Cpu) -> crate::Batch {
        crate::Batch::of_entry(&const { hashlanes_core::erased::Entry::of::<D>() }, cpu)
    }
}

/// [`Batched::digest_each`] with no lanes across messages.
pub(crate) fn one_by_one<D: FixedOutput + Clone>(
    start: &D,
    messages: Messages<'_>,
    digests: &mut [u8],
) {
    for (message, digest) in messages.iter().zip(Output::<D>::slice_as_chunks_mut(digests).0) {
        start.clone().chain(message).finalize_into(digest);
    }
}

/// What a slice of digests of `N` bytes can be made of: plain arrays such as `[u8; 32]`, RustCrypto's
/// [`Output`]s, or the `u8`s of one flat buffer.
pub trait DigestArray<N: ArraySize>: Sized {
    /// The digests, one after another.
    #[doc(hidden)]
    fn flatten(digests: &mut [Self]) -> &mut [u8];
}

impl<N: ArraySize> DigestArray<N> for Array<u8, N> {
    #[inline]
    fn flatten(digests: &mut [Self]) -> &mut [u8] {
        Self::slice_as_flattened_mut(digests)
    }
}

impl<N: ArraySize<ArrayType<u8> = [u8; LEN]>, const LEN: usize> DigestArray<N> for [u8; LEN] {
    #[inline]
    fn flatten(digests: &mut [Self]) -> &mut [u8] {
        digests.as_flattened_mut()
    }
}

impl<N: ArraySize> DigestArray<N> for u8 {
    #[inline]
    fn flatten(digests: &mut [u8]) -> &mut [u8] {
        digests
    }
}

/// The caller's room for digests.
pub(crate) struct Room<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) digest_len: usize,
    pub(crate) count: usize,
}

impl<'a> Room<'a> {
    /// Room for the digests of `D`.
    #[inline]
    #[track_caller]
    pub(crate) fn of<D: OutputSizeUser>(
        digests: &'a mut [impl DigestArray<D::OutputSize>],
    ) -> Self {
        Self::new(DigestArray::flatten(digests), D::OutputSize::USIZE)
    }

    /// Panics unless the bytes are whole digests.
    #[inline]
    #[track_caller]
    pub(crate) fn new(bytes: &'a mut [u8], digest_len: usize) -> Self {
        let len = bytes.len();
        assert!(
            digest_len != 0 && len.is_multiple_of(digest_len),
            "{len} bytes are not a whole number of digests of {digest_len} bytes"
        );
        Self { bytes, digest_len, count: len / digest_len }
    }

    /// Panics unless it has one digest for each of so many messages.
    #[inline]
    #[track_caller]
    pub(crate) fn expect(&self, messages: usize) {
        if messages != self.count {
            self.mismatch("", messages);
        }
    }

    #[cold]
    #[track_caller]
    fn mismatch(&self, more: &str, messages: usize) -> ! {
        let (count, plural) = (self.count, |n| if n == 1 { "" } else { "s" });
        panic!(
            "got {more}{messages} message{}, but room for {count} digest{}",
            plural(messages),
            plural(count)
        )
    }

    /// Hands `hash` the items of any iterator with their digests, a window at a time. Panics unless
    /// there is one digest for each.
    #[inline]
    #[track_caller]
    pub(crate) fn fill_by<T>(
        self,
        items: impl Iterator<Item = T>,
        hash: impl FnMut(&[T], &mut [u8]),
    ) {
        // Items that are passed by value lie in the window itself, and so on the stack.
        if const { size_of::<T>() <= 128 } {
            self.in_windows::<T, WINDOW>(items, hash);
        } else {
            self.in_windows::<T, MAX_LANES>(items, hash);
        }
    }

    #[inline]
    #[track_caller]
    fn in_windows<T, const N: usize>(
        self,
        mut items: impl Iterator<Item = T>,
        mut hash: impl FnMut(&[T], &mut [u8]),
    ) {
        let (mut window, mut done) = (ArrayVec::<T, N>::new(), 0);
        while done < self.count {
            let wanted = N.min(self.count - done);
            window.clear();
            window.extend(items.by_ref().take(wanted));
            if window.len() < wanted {
                self.expect(done + window.len());
            }
            hash(&window, &mut self.bytes[done * self.digest_len..][..wanted * self.digest_len]);
            done += wanted;
        }
        // The iterator may never end, so the rest are not counted.
        if items.next().is_some() {
            self.mismatch("more than ", done);
        }
    }

    /// Writes the digest that `start` would give after each message.
    #[inline]
    #[track_caller]
    pub(crate) fn fill<M: AsRef<[u8]>>(
        self,
        start: &impl Batched,
        messages: impl Iterator<Item = M>,
    ) {
        let digest_len = self.digest_len;
        self.fill_by(messages, |messages, digests| {
            digest_all(start, messages, digest_len, digests)
        });
    }
}

/// [`Batched::digest_each`] of any slice.
#[inline]
pub(crate) fn digest_all(
    start: &impl Batched,
    messages: &[impl AsRef<[u8]>],
    digest_len: usize,
    digests: &mut [u8],
) {
    let mut done = 0;
    as_slices(messages, |slices| {
        let digests = &mut digests[done * digest_len..][..slices.len() * digest_len];
        start.digest_each(Messages::Slices(slices), digest_len, digests);
        done += slices.len();
    });
}

/// Hands `work` the bytes of the messages, a window at a time.
#[inline]
pub(crate) fn as_slices(messages: &[impl AsRef<[u8]>], mut work: impl FnMut(&[&[u8]])) {
    for messages in messages.chunks(WINDOW) {
        let mut slices = ArrayVec::<&[u8], WINDOW>::new();
        slices.extend(messages.iter().map(AsRef::as_ref));
        work(&slices);
    }
}

/// The digest that `start` would give after one message.
#[inline]
pub(crate) fn digest_one<D: Batched>(start: &D, message: &[u8]) -> Output<D> {
    let mut digest = Output::<D>::default();
    start.digest_each(Messages::Slices(&[message]), digest.len(), &mut digest);
    digest
}

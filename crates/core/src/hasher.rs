//! The streaming hasher of any `BlockHash`.

use core::borrow::BorrowMut;
use core::fmt;

use digest::array::Array;
use digest::common::AlgorithmName;
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};
use hashlanes_primitives::Cpu;

use crate::{BlockHash, Prefix};

#[cfg(feature = "serialize")]
mod saved;

/// A streaming hash with RustCrypto's traits, and `std::io::Write` under the `std` feature.
/// It never allocates.
///
/// ```
/// use hashlanes::{Sha256, Digest};
///
/// let mut hasher = Sha256::new();
/// hasher.update(b"a");
/// hasher.update(b"bc");
/// assert_eq!(hasher.finalize(), Sha256::digest(b"abc"));
/// ```
///
/// # HMAC
/// The `hmac` crate takes a hasher whose block is at least as long as its digest:
///
/// ```
/// use hashlanes::Sha256 as Hash;
/// let mac = <hmac::Hmac<Hash> as hmac::KeyInit>::new_from_slice(b"key");
/// ```
///
/// With a shorter block it would cut long keys, so this does not compile:
///
/// ```compile_fail,E0277
/// # use hashlanes::{Compression, Family, Info, Security, digest::consts::{U16, U32}};
/// # struct ShortBlock;
/// # impl Compression for ShortBlock {
/// #     const INFO: Info = Info::new("short-block", Family::Construction, Security::Broken);
/// #     type StateSize = U32;
/// #     type BlockSize = U16;
/// #     fn compress<B: hashlanes::primitives::Blocks>(state: [B; 2], _: [B; 1]) -> [B; 2] { state }
/// # }
/// type Hash = hashlanes::Construction<ShortBlock>; // Its block has 16 bytes, as `Hirose`'s has.
/// let mac = <hmac::Hmac<Hash> as hmac::KeyInit>::new_from_slice(b"key");
/// ```
///
/// # Features
/// With `serialize`, `digest`'s `SerializableState` saves and resumes a hasher.
///
/// With `zeroize`, a hasher overwrites its state, buffer and length when it is dropped or reset.
/// Copies that a move or a kernel leaves on the stack or in registers are not wiped.
pub struct Hasher<H: BlockHash> {
    state: H::State,
    /// Its first bytes, as many as `buffered` says, are not compressed yet.
    buffer: Array<u8, H::BlockSize>,
    length: u64,
    cpu: Cpu,
}

/// A [`Hasher`], so that generic code can be given `Sha256` and find its [`BlockHash`].
pub trait Serial:
    OutputSizeUser<OutputSize = <Self::Hash as BlockHash>::OutputSize>
    + From<Hasher<Self::Hash>>
    + BorrowMut<Hasher<Self::Hash>>
{
    /// The algorithm that it runs.
    type Hash: BlockHash;
}

impl<H: BlockHash> Serial for Hasher<H> {
    type Hash = H;
}

impl<H: BlockHash> Hasher<H> {
    /// A hasher that uses only the instructions in `cpu`.
    #[inline]
    pub fn with_cpu(cpu: Cpu) -> Self {
        Self { state: H::initial(), buffer: Array::default(), length: 0, cpu }
    }

    /// The instructions that it uses.
    #[inline]
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The state, the buffer and the length, for code that updates many hashers.
    #[doc(hidden)]
    #[inline]
    pub fn parts_mut(&mut self) -> (&mut H::State, &mut [u8], &mut u64) {
        (&mut self.state, &mut self.buffer, &mut self.length)
    }

    /// The whole buffer.
    #[doc(hidden)]
    #[inline]
    pub fn buffer(&self) -> &[u8] {
        &self.buffer
    }

    /// The same state and bytes, for a hash that differs only in its padding.
    #[doc(hidden)]
    #[inline]
    pub fn padded_as<P: BlockHash<State = H::State, BlockSize = H::BlockSize>>(&self) -> Hasher<P> {
        Hasher {
            state: self.state,
            buffer: self.buffer.clone(),
            length: self.length,
            cpu: self.cpu,
        }
    }

    /// The state, and what it has taken in.
    #[doc(hidden)]
    #[inline]
    pub fn parts(&self) -> (&H::State, Prefix<'_>) {
        (&self.state, Prefix { tail: &self.buffer[..self.buffered()], length: self.length })
    }

    #[inline]
    fn buffered(&self) -> usize {
        H::BLOCKING.tail_len(self.length)
    }

    /// Like an update with `rest`, which is shorter than a block, and then `finish`.
    #[inline]
    pub(crate) fn finish_with(&mut self, rest: &[u8], digest: &mut [u8]) {
        if self.buffered() == 0 {
            let length = self.length.wrapping_add(rest.len() as u64);
            H::finish(self.cpu, &mut self.state, rest, length, digest);
        } else {
            self.update(rest);
            self.finish(digest);
        }
    }

    /// Writes the digest, and leaves the state spent.
    #[inline]
    pub(crate) fn finish(&mut self, digest: &mut [u8]) {
        self.finish_as::<H>(digest);
    }

    /// The same, for a hash that differs only in its padding.
    #[doc(hidden)]
    #[inline]
    pub fn finish_as<P: BlockHash<State = H::State>>(&mut self, digest: &mut [u8]) {
        let tail = &self.buffer[..self.buffered()];
        P::finish(self.cpu, &mut self.state, tail, self.length, digest);
    }
}

/// An assignment that the optimiser must keep, although nothing reads it.
#[cfg(feature = "zeroize")]
#[inline]
pub(crate) fn overwrite<T>(place: &mut T, blank: T) {
    *place = blank;
    zeroize::optimization_barrier(place);
}

#[cfg(feature = "zeroize")]
impl<H: BlockHash> Drop for Hasher<H> {
    #[inline]
    fn drop(&mut self) {
        overwrite(&mut self.state, H::initial());
        overwrite(&mut self.buffer, Array::default());
        overwrite(&mut self.length, 0);
    }
}

#[cfg(feature = "zeroize")]
impl<H: BlockHash> zeroize::ZeroizeOnDrop for Hasher<H> {}

impl<H: BlockHash> Default for Hasher<H> {
    #[inline]
    fn default() -> Self {
        Self::with_cpu(Cpu::detect())
    }
}

impl<H: BlockHash> Clone for Hasher<H> {
    #[inline]
    fn clone(&self) -> Self {
        Self { state: self.state, buffer: self.buffer.clone(), length: self.length, cpu: self.cpu }
    }
}

impl<H: BlockHash> fmt::Debug for Hasher<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hasher({})", H::INFO.name)
    }
}

impl<H: BlockHash> AlgorithmName for Hasher<H> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(H::INFO.name)
    }
}

impl<H: BlockHash> HashMarker for Hasher<H> {}

#[cfg(feature = "oid")]
impl<H: BlockHash + digest::const_oid::AssociatedOid> digest::const_oid::AssociatedOid
    for Hasher<H>
{
    const OID: digest::const_oid::ObjectIdentifier = H::OID;
}

impl<H: BlockHash> OutputSizeUser for Hasher<H> {
    type OutputSize = H::OutputSize;
}

impl<H: BlockHash> Update for Hasher<H> {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        let Self { state, buffer, length, cpu } = self;
        H::BLOCKING.update(buffer, length, data, |blocks| H::serial(*cpu, state, blocks));
    }
}

impl<H: BlockHash> FixedOutput for Hasher<H> {
    #[inline]
    fn finalize_into(mut self, digest: &mut Output<Self>) {
        self.finish(digest);
    }

    // The default would move the hasher once more.
    #[inline(always)]
    fn finalize_fixed(mut self) -> Output<Self> {
        let mut digest = Output::<Self>::default();
        self.finish(&mut digest);
        digest
    }
}

impl<H: BlockHash> Reset for Hasher<H> {
    #[inline]
    fn reset(&mut self) {
        *self = Self::with_cpu(self.cpu);
    }
}

impl<H: BlockHash> FixedOutputReset for Hasher<H> {
    #[inline]
    fn finalize_into_reset(&mut self, digest: &mut Output<Self>) {
        self.finish(digest);
        self.reset();
    }
}

#[cfg(feature = "std")]
impl<H: BlockHash> std::io::Write for Hasher<H> {
    fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
        self.update(data);
        Ok(data.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

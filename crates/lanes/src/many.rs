//! Many messages that are already in memory, in the shapes that programs hold them.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

#[cfg(feature = "alloc")]
use digest::typenum::Unsigned;
use digest::{Digest, ExtendableOutput, Output};
use hashlanes_core::erased::WINDOW;
use hashlanes_core::{Hasher, Messages, Serial};
use hashlanes_primitives::Cpu;

use crate::typed::{Batched, DigestArray, Room, digest_all};

/// The standard digest of each message, computed in SIMD lanes. Lengths may differ.
///
/// ```
/// use hashlanes::{Digest, Lanes, Sha256};
///
/// let digests = hashlanes::hash_many::<Sha256>(&["one", "two", "three"]);
/// assert_eq!(digests[2], Sha256::digest("three"));
///
/// let trees = hashlanes::hash_many::<Lanes<Sha256, 16>>(&["one", "two"]);
/// assert_eq!(trees[1], Lanes::<Sha256, 16>::digest("two"));
/// ```
#[cfg(feature = "alloc")]
#[inline]
pub fn hash_many<D: Batched>(messages: &[impl AsRef<[u8]>]) -> Vec<Output<D>> {
    let mut digests = alloc::vec![Output::<D>::default(); messages.len()];
    hash_many_into::<D>(Cpu::detect(), messages, &mut digests);
    digests
}

/// Like `hash_many`, on a chosen back end and into the caller's digests.
///
/// # Panics
/// Unless there is one digest for each message.
///
/// ```
/// use hashlanes::{Cpu, Digest, Sha256};
///
/// let mut digests = [[0u8; 32]; 2];
/// hashlanes::hash_many_into::<Sha256>(Cpu::detect(), &["one", "two"], &mut digests);
/// assert_eq!(digests[1], Sha256::digest("two")[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_many_into<D: Batched>(
    cpu: Cpu,
    messages: &[impl AsRef<[u8]>],
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    let room = Room::of::<D>(digests);
    room.expect(messages.len());
    digest_all(&D::after(cpu, &[]), messages, room.digest_len, room.bytes);
}

/// The digest of each message of any iterator. It holds at most 192 messages at a time.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let digests = hashlanes::hash_iter::<Sha256>("one two three".split(' '));
/// assert_eq!(digests[2], Sha256::digest("three"));
/// ```
#[cfg(feature = "alloc")]
pub fn hash_iter<D: Batched>(
    messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Vec<Output<D>> {
    collect_after(&D::after(Cpu::detect(), &[]), messages.into_iter())
}

/// The digest that `start` would give after each message.
#[cfg(feature = "alloc")]
pub(crate) fn collect_after<D: Batched>(
    start: &D,
    mut messages: impl Iterator<Item: AsRef<[u8]>>,
) -> Vec<Output<D>> {
    let mut digests = Vec::with_capacity(messages.size_hint().0);
    let mut window = Vec::new();
    loop {
        window.extend(messages.by_ref().take(WINDOW));
        let done = digests.len();
        digests.resize(done + window.len(), Output::<D>::default());
        digest_all(
            start,
            &window,
            D::OutputSize::USIZE,
            DigestArray::flatten(&mut digests[done..]),
        );
        if window.len() < WINDOW {
            return digests;
        }
        window.clear();
    }
}

/// Writes the digest of each message of any iterator into plain arrays, [`Output`]s or one flat
/// buffer.
///
/// # Panics
/// Unless there is one digest for each message.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let mut digests = [[0u8; 32]; 3];
/// hashlanes::hash_into::<Sha256>((1..=3).map(|row| format!("row {row}")), &mut digests);
/// assert_eq!(digests[2], Sha256::digest("row 3")[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_into<D: Batched>(
    messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    Room::of::<D>(digests).fill(&D::after(Cpu::detect(), &[]), messages.into_iter());
}

/// Writes `output_len` bytes of extendable output for each message, one after another. `D` is
/// `Shake128`, `Shake256` or `Kt128`.
///
/// # Panics
/// Unless `outputs` is exactly that for each message, and `output_len` is not zero.
///
/// ```
/// # #[cfg(feature = "sha3")] {
/// use hashlanes::{Digest, Shake128};
///
/// let mut outputs = [0; 2 * 504];
/// hashlanes::xof_many::<Shake128>(["one", "two"], 504, &mut outputs);
/// assert_eq!(outputs[504..][..32], Shake128::digest("two")[..]);
/// # }
/// ```
#[inline]
#[track_caller]
pub fn xof_many<D: Batched + ExtendableOutput>(
    messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    output_len: usize,
    outputs: &mut [u8],
) {
    Room::new(outputs, output_len).fill(&D::after(Cpu::detect(), &[]), messages.into_iter());
}

/// Writes the digest of each record of `record_len` bytes.
///
/// # Panics
/// Unless `records` is exactly one record for each digest.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let mut digests = [[0u8; 32]; 2];
/// hashlanes::hash_records::<Sha256>(b"onetwo", 3, &mut digests);
/// assert_eq!(digests[1], Sha256::digest("two")[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_records<D: Batched>(
    records: impl AsRef<[u8]>,
    record_len: usize,
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    write_records::<D>(Cpu::detect(), records.as_ref(), record_len, Room::of::<D>(digests));
}

#[inline]
#[track_caller]
fn write_records<D: Batched>(cpu: Cpu, bytes: &[u8], len: usize, room: Room<'_>) {
    let total = bytes.len();
    assert!(
        total.is_multiple_of(len),
        "{total} bytes are not a whole number of records of {len} bytes"
    );
    let count = total.checked_div(len).unwrap_or(room.count);
    room.expect(count);
    D::after(cpu, &[]).digest_each(
        Messages::Records { bytes, len, count },
        room.digest_len,
        room.bytes,
    );
}

/// Writes the digest that `start` would give after each message. So the messages share a prefix
/// of any length, or a saved state, which is hashed only once. It runs on the back end of `start`.
///
/// # Panics
/// Unless there is one digest for each message.
///
/// ```
/// use hashlanes::{Digest, Sha256};
///
/// let mut digests = [[0u8; 32]; 2];
/// hashlanes::hash_after(&Sha256::new_with_prefix("user:"), ["ada", "bo"], &mut digests);
/// assert_eq!(digests[1], Sha256::digest("user:bo")[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_after<D: Batched>(
    start: &D,
    messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    Room::of::<D>(digests).fill(start, messages.into_iter());
}

/// The standard digest of each 64-byte node: one level of a Merkle tree, on a chosen back end.
///
/// # Panics
/// Unless there is one digest for each node.
///
/// ```
/// use hashlanes::{Cpu, Digest, Sha256};
///
/// let mut parents = [[0u8; 32]; 2];
/// hashlanes::hash_nodes::<Sha256>(Cpu::detect(), &[[1; 64], [2; 64]], &mut parents);
/// assert_eq!(parents[1], Sha256::digest([2; 64])[..]);
/// ```
#[inline]
#[track_caller]
pub fn hash_nodes<D: Batched>(
    cpu: Cpu,
    nodes: &[[u8; 64]],
    digests: &mut [impl DigestArray<D::OutputSize>],
) {
    write_records::<D>(cpu, nodes.as_flattened(), 64, Room::of::<D>(digests));
}

/// One digest for a list of buffers, each hashed where it lies:
/// `H("hashlanes/list" ‖ 0x00 ‖ count ‖ H(buffer 0) ‖ H(buffer 1) ‖ ...)`, with the count as 8
/// big-endian bytes.
///
/// ```
/// use hashlanes::{Cpu, Sha256, hash_list};
///
/// let cpu = Cpu::detect();
/// assert_ne!(hash_list::<Sha256>(cpu, &["ab", "c"]), hash_list::<Sha256>(cpu, &["a", "bc"]));
/// ```
pub fn hash_list<D: Serial>(cpu: Cpu, buffers: &[impl AsRef<[u8]>]) -> Output<D> {
    let mut root = Hasher::<D::Hash>::with_cpu(cpu)
        .chain_update(b"hashlanes/list\0")
        .chain_update((buffers.len() as u64).to_be_bytes());
    let mut digests: [Output<D>; WINDOW] = core::array::from_fn(|_| Default::default());
    for buffers in buffers.chunks(WINDOW) {
        let digests = &mut digests[..buffers.len()];
        hash_many_into::<D>(cpu, buffers, digests);
        root.update(Output::<D>::slice_as_flattened(digests));
    }
    root.finalize()
}

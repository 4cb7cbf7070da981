//! Many messages that are already in memory.

use digest::{Digest, Output};
use hashlanes_constructions::{
    BlockHash, Hasher, MAX_DIGEST_LEN, MAX_WIDTH, NODE_LEN, Padding, Serial,
};
use hashlanes_primitives::Cpu;

use crate::scheduler::{Feed, Refill, Scheduler};

/// The standard digest of each message, computed in SIMD lanes. Lengths may differ.
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
///
/// let digests = hashlanes_lanes::hash_many::<Sha256>(&["one", "two", "three"]);
/// assert_eq!(digests[2], Sha256::digest("three"));
/// ```
#[cfg(feature = "alloc")]
pub fn hash_many<D: Serial>(messages: &[impl AsRef<[u8]>]) -> alloc::vec::Vec<Output<D>> {
    let mut digests = alloc::vec![Output::<D>::default(); messages.len()];
    hash_many_into::<D>(Cpu::detect(), messages, &mut digests);
    digests
}

/// Like `hash_many`, on a chosen back end and without allocating.
///
/// # Panics
/// Unless there is one digest for each message.
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
/// use hashlanes_primitives::Cpu;
///
/// let mut digests = [Default::default(); 2];
/// hashlanes_lanes::hash_many_into::<Sha256>(Cpu::detect(), &["one", "two"], &mut digests);
/// assert_eq!(digests[1], Sha256::digest("two"));
/// ```
pub fn hash_many_into<D: Serial>(
    cpu: Cpu,
    messages: &[impl AsRef<[u8]>],
    digests: &mut [Output<D>],
) {
    assert_eq!(messages.len(), digests.len(), "one digest for each message");
    Scheduler::of::<D::Hash>()
        .slices(cpu, messages, |i, digest| digests[i].copy_from_slice(digest));
}

/// The standard digest of each 64-byte node: one level of a Merkle tree. SHA-256 has kernels for
/// this, in which the padding block's schedule is a constant.
///
/// # Panics
/// Unless there is one digest for each node.
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
/// use hashlanes_primitives::Cpu;
///
/// let mut parents = [Default::default(); 2];
/// hashlanes_lanes::hash_nodes::<Sha256>(Cpu::detect(), &[[1; 64], [2; 64]], &mut parents);
/// assert_eq!(parents[1], Sha256::digest([2; 64]));
/// ```
pub fn hash_nodes<D: Serial>(cpu: Cpu, nodes: &[[u8; NODE_LEN]], digests: &mut [Output<D>]) {
    D::Hash::digest_nodes(cpu, nodes, Output::<D>::slice_as_flattened_mut(digests));
}

/// One digest for a list of buffers, each hashed where it lies:
/// `H("hashlanes/list" ‖ 0x00 ‖ count ‖ H(buffer 0) ‖ H(buffer 1) ‖ ...)`, with the count as 8
/// big-endian bytes.
///
/// ```
/// use hashlanes_constructions::Sha256;
/// use hashlanes_lanes::hash_list;
/// use hashlanes_primitives::Cpu;
///
/// let cpu = Cpu::detect();
/// assert_ne!(hash_list::<Sha256>(cpu, &["ab", "c"]), hash_list::<Sha256>(cpu, &["a", "bc"]));
/// ```
pub fn hash_list<D: Serial>(cpu: Cpu, buffers: &[impl AsRef<[u8]>]) -> Output<D> {
    const AT_ONCE: usize = 16 * MAX_WIDTH;
    let mut root = Hasher::<D::Hash>::with_cpu(cpu)
        .chain_update(b"hashlanes/list\0")
        .chain_update((buffers.len() as u64).to_be_bytes());
    let mut digests: [Output<D>; AT_ONCE] = core::array::from_fn(|_| Default::default());
    for buffers in buffers.chunks(AT_ONCE) {
        let digests = &mut digests[..buffers.len()];
        hash_many_into::<D>(cpu, buffers, digests);
        root.update(Output::<D>::slice_as_flattened(digests));
    }
    root.finalize()
}

impl Scheduler {
    /// Calls `done` with each message's index and digest, in the order that they finish.
    pub fn slices(
        self,
        cpu: Cpu,
        messages: &[impl AsRef<[u8]>],
        mut done: impl FnMut(usize, &[u8]),
    ) {
        // Records of one size are the usual batch, and lanes that end together need no refilling.
        let mut next = 0;
        let mut paddings = [const { Padding::new() }; MAX_WIDTH];
        let digests = &mut [0; MAX_WIDTH * MAX_DIGEST_LEN][..MAX_WIDTH * self.digest_len];
        for group in messages.as_chunks::<MAX_WIDTH>().0 {
            let group = group.each_ref().map(AsRef::as_ref);
            if group.iter().any(|message| message.len() != group[0].len()) {
                break;
            }
            (self.in_step)(cpu, &group, &mut paddings, digests);
            for digest in digests.chunks(self.digest_len) {
                done(next, digest);
                next += 1;
            }
        }
        if next < messages.len() {
            (self.run)(cpu, &mut Slices { messages, next, open: [(0, &[]); MAX_WIDTH], done });
        }
    }
}

struct Slices<'a, M, F> {
    messages: &'a [M],
    next: usize,
    /// Each slot's message: its index, and what is left of it.
    open: [(usize, &'a [u8]); MAX_WIDTH],
    done: F,
}

impl<M: AsRef<[u8]>, F: FnMut(usize, &[u8])> Feed for Slices<'_, M, F> {
    fn open(&mut self, slot: usize) -> bool {
        let Some(message) = self.messages.get(self.next) else { return false };
        self.open[slot] = (self.next, message.as_ref());
        self.next += 1;
        true
    }

    fn pending(&self, slot: usize) -> &[u8] {
        self.open[slot].1
    }

    fn consume(&mut self, slot: usize, len: usize) {
        self.open[slot].1 = &self.open[slot].1[len..];
    }

    fn refill(&mut self, _: usize) -> Refill {
        Refill::End
    }

    fn finish(&mut self, slot: usize, digest: &[u8]) {
        (self.done)(self.open[slot].0, digest);
    }
}

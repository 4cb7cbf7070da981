//! The streaming hasher of any lane mode.

use core::fmt;

use digest::array::ArraySize;
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};
use hashlanes_core::erased::Bank;
use hashlanes_core::{Group, MAX_DIGEST_LEN, MAX_LANES, Messages, Origin, Starts};
use hashlanes_primitives::Cpu;

use crate::engine::lanes_in_a_call;
use crate::{Batched, schedule};

/// A way to cut one message into lanes. A *row* is the input that gives each lane one more piece.
pub trait Mode: Clone + Send + Sync + 'static {
    /// The digest's length.
    type OutputSize: ArraySize;
    /// Holds at least one row.
    type Buffer: AsMut<[u8]> + Clone + Send + Sync;

    /// A buffer for these lanes.
    fn buffer(&self) -> Self::Buffer;
    /// A row's length in bytes.
    fn row_len(&self) -> usize;
    /// Puts every lane in its state before the first row.
    fn start(&mut self, cpu: Cpu);
    /// Compresses whole rows.
    fn absorb(&mut self, cpu: Cpu, rows: &[u8]);
    /// Writes the digest of a message of `length` bytes, of which `tail` is not yet absorbed.
    fn finish(&mut self, cpu: Cpu, tail: &[u8], length: u64, digest: &mut Output<Tree<Self>>);
    /// Writes the algorithm's name.
    fn name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Like [`absorb`](Self::absorb), on several threads where the mode allows it.
    #[cfg(feature = "rayon")]
    fn absorb_parallel(&mut self, cpu: Cpu, rows: &[u8]) {
        self.absorb(cpu, rows);
    }

    /// How many messages fill the lanes.
    fn width(_cpu: Cpu) -> usize {
        1
    }

    /// A batch in which messages share lanes, if the mode has one.
    #[cfg(feature = "alloc")]
    fn batch(_cpu: Cpu) -> Option<crate::Batch> {
        None
    }
}

/// Ends the lanes in slots `0..count`, and passes their digests to `done` in order. Lane `i` has
/// compressed `length` bytes, and `rest(i)` is what remains of it.
pub(crate) fn finish_lanes<'a>(
    bank: &mut dyn Bank,
    count: usize,
    length: u64,
    rest: &dyn Fn(usize) -> &'a [u8],
    digest_len: usize,
    done: &mut dyn FnMut(&[u8]),
) {
    let (mut origins, mut rests) = ([Origin { slot: 0, length }; MAX_LANES], [&[][..]; MAX_LANES]);
    let (mut digests, at_once) = ([0; MAX_LANES * MAX_DIGEST_LEN], lanes_in_a_call(bank.shape()));
    for first in (0..count).step_by(at_once) {
        let count = at_once.min(count - first);
        for i in 0..count {
            (origins[i].slot, rests[i]) = (first + i, rest(first + i));
        }
        let group = Group::of(Messages::Slices(&rests[..count]), digest_len);
        schedule::digest(
            bank,
            &Group { starts: Starts::Each(&origins[..count]), ..group },
            &mut digests,
        );
        done(&digests[..count * digest_len]);
    }
}

/// A tree hash as a streaming hasher, with RustCrypto's traits and, under the `std` feature,
/// `std::io::Write`. Name it through [`Lanes`](crate::Lanes), [`WordLanes`](crate::WordLanes) or
/// [`MhSha256`](crate::MhSha256).
///
/// With the `zeroize` feature, it overwrites its lanes' states, its buffer and its length when it
/// is dropped or reset. Copies on the stack or in registers are not wiped.
#[derive(Clone)]
pub struct Tree<M: Mode> {
    pub(crate) lanes: M,
    /// Its first `length % row_len` bytes wait for the rest of their row.
    buffer: M::Buffer,
    pub(crate) length: u64,
    cpu: Cpu,
}

impl<M: Mode + Default> Tree<M> {
    /// A hasher that uses only the instructions in `cpu`.
    pub fn with_cpu(cpu: Cpu) -> Self {
        Self::start(M::default(), cpu)
    }
}

impl<M: Mode> Tree<M> {
    pub(crate) fn start(mut lanes: M, cpu: Cpu) -> Self {
        lanes.start(cpu);
        Self { buffer: lanes.buffer(), lanes, length: 0, cpu }
    }

    /// Like `update`, with the lanes of `<inner>-x<j>` spread over rayon's threads. It pays from
    /// about a megabyte, and only where j is more than one kernel takes.
    #[cfg(feature = "rayon")]
    pub fn update_parallel(&mut self, data: &[u8]) {
        self.update_with(data, M::absorb_parallel);
    }

    fn buffered(&self) -> usize {
        (self.length % self.lanes.row_len() as u64) as usize
    }

    fn update_with(&mut self, mut data: &[u8], absorb: fn(&mut M, Cpu, &[u8])) {
        let (buffered, row_len) = (self.buffered(), self.lanes.row_len());
        let row = &mut self.buffer.as_mut()[..row_len];
        self.length = self.length.wrapping_add(data.len() as u64);
        if buffered != 0 {
            let head;
            (head, data) = data.split_at(data.len().min(row_len - buffered));
            row[buffered..][..head.len()].copy_from_slice(head);
            if buffered + head.len() == row_len {
                self.lanes.absorb(self.cpu, row);
            }
        }
        let (rows, tail) = data.split_at(data.len() - data.len() % row_len);
        if !rows.is_empty() {
            absorb(&mut self.lanes, self.cpu, rows);
        }
        row[..tail.len()].copy_from_slice(tail);
    }

    pub(crate) fn finish(&mut self, digest: &mut Output<Self>) {
        let buffered = self.buffered();
        self.lanes.finish(self.cpu, &self.buffer.as_mut()[..buffered], self.length, digest);
    }
}

impl<M: Mode + Default> Default for Tree<M> {
    fn default() -> Self {
        Self::with_cpu(Cpu::detect())
    }
}

impl<M: Mode + Default> Batched for Tree<M> {
    fn after(cpu: Cpu, prefix: &[u8]) -> Self {
        Self::with_cpu(cpu).chain(prefix)
    }

    fn digest_each(&self, messages: Messages<'_>, _: usize, digests: &mut [u8]) {
        #[cfg(feature = "alloc")]
        if self.length == 0
            && messages.count() > 1
            && let Some(mut batch) = M::batch(self.cpu)
        {
            return batch.write_each(messages, digests);
        }
        crate::typed::one_by_one(self, messages, digests);
    }

    fn width(cpu: Cpu) -> usize {
        M::width(cpu)
    }

    #[cfg(feature = "alloc")]
    fn batch(cpu: Cpu) -> crate::Batch {
        use hashlanes_core::erased::{Entry, Whole};
        use hashlanes_core::{Family, Info, Security};

        // Only the hasher of this entry is used.
        let info = Info::new("", Family::Lanes, Security::Sound);
        let entry = Entry::whole(info, Self::output_size(), |cpu| {
            alloc::boxed::Box::new(Whole(Self::with_cpu(cpu)))
        });
        M::batch(cpu).unwrap_or_else(|| crate::Batch::of_entry(&entry, cpu))
    }
}

impl<M: Mode> fmt::Debug for Tree<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tree(")?;
        self.lanes.name(f)?;
        f.write_str(")")
    }
}

impl<M: Mode> HashMarker for Tree<M> {}

impl<M: Mode> OutputSizeUser for Tree<M> {
    type OutputSize = M::OutputSize;
}

impl<M: Mode> Update for Tree<M> {
    fn update(&mut self, data: &[u8]) {
        self.update_with(data, M::absorb);
    }
}

impl<M: Mode> FixedOutput for Tree<M> {
    fn finalize_into(mut self, digest: &mut Output<Self>) {
        self.finish(digest);
    }
}

impl<M: Mode> Reset for Tree<M> {
    fn reset(&mut self) {
        self.length = 0;
        self.lanes.start(self.cpu);
        #[cfg(feature = "zeroize")]
        {
            self.buffer.as_mut().fill(0);
            zeroize::optimization_barrier(self);
        }
    }
}

#[cfg(feature = "zeroize")]
impl<M: Mode> Drop for Tree<M> {
    fn drop(&mut self) {
        self.reset();
    }
}

#[cfg(feature = "zeroize")]
impl<M: Mode> zeroize::ZeroizeOnDrop for Tree<M> {}

impl<M: Mode> FixedOutputReset for Tree<M> {
    fn finalize_into_reset(&mut self, digest: &mut Output<Self>) {
        self.finish(digest);
        self.reset();
    }
}

#[cfg(feature = "std")]
impl<M: Mode> std::io::Write for Tree<M> {
    fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
        self.update(data);
        Ok(data.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// `J` pieces of `N` bytes, as one buffer.
#[derive(Clone)]
pub struct Row<const N: usize, const J: usize>([[u8; N]; J]);

impl<const N: usize, const J: usize> Row<N, J> {
    pub(crate) const ZEROS: Self = Self([[0; N]; J]);
}

impl<const N: usize, const J: usize> AsMut<[u8]> for Row<N, J> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}

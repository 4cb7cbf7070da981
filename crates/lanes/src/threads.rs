//! Lanes on several cores, through rayon.

use std::vec::Vec;

use digest::Output;
use hashlanes_constructions::{BlockHash, Serial};
use hashlanes_primitives::Cpu;
use rayon::prelude::*;

use crate::scheduler::width;
use crate::{hash_many_into, stripes};

/// Below this, waking a thread costs more than it saves.
const MIN_PARALLEL_LEN: usize = 128 * 1024;

/// Like [`hash_many`](crate::hash_many), on a chosen back end and all of rayon's threads.
///
/// ```
/// use hashlanes_constructions::{Sha256, digest::Digest};
/// use hashlanes_primitives::Cpu;
///
/// let digests = hashlanes_lanes::hash_many_parallel::<Sha256>(Cpu::detect(), &["one", "two"]);
/// assert_eq!(digests[1], Sha256::digest("two"));
/// ```
pub fn hash_many_parallel<D: Serial>(
    cpu: Cpu,
    messages: &[impl AsRef<[u8]> + Sync],
) -> Vec<Output<D>> {
    let mut digests = std::vec![Output::<D>::default(); messages.len()];
    let len = batch_len(messages.len(), width::<D::Hash>(cpu));
    messages
        .par_chunks(len)
        .zip(digests.par_chunks_mut(len))
        .for_each(|(messages, digests)| hash_many_into::<D>(cpu, messages, digests));
    digests
}

/// How many of `count` messages a thread takes at a time: several batches for each thread, to even
/// out unequal lengths, but no fewer messages than fill a kernel while every thread has work.
pub fn batch_len(count: usize, width: usize) -> usize {
    let share = count.div_ceil(rayon::current_num_threads());
    share.div_ceil(4).next_multiple_of(width).min(share).max(1)
}

/// Gives each thread some of the lanes, for all the rows.
pub(crate) fn absorb_stripes<H: BlockHash>(cpu: Cpu, states: &mut [H::State], rows: &[u8]) {
    let j = states.len();
    if rows.len() < MIN_PARALLEL_LEN {
        return stripes::absorb::<H>(cpu, states, 0, j, rows);
    }
    // A kernel takes about as long part full, so narrower shares gain nothing.
    let share = j.div_ceil(rayon::current_num_threads()).next_multiple_of(width::<H>(cpu));
    states.par_chunks_mut(share).enumerate().for_each(|(n, states)| {
        // A copy of its own keeps a thread off its neighbours' cache lines.
        let mut own = states.to_vec();
        stripes::absorb::<H>(cpu, &mut own, n * share, j, rows);
        states.copy_from_slice(&own);
    });
}

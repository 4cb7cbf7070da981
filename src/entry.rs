//! One line of the registry: an algorithm with its type erased.

use alloc::boxed::Box;

use hashlanes_lanes::internal::{Scheduler, lanes_at_run_time};

use crate::any_hasher::Stream;
use crate::{BlockHash, Cpu, Hasher, Info, Serial};

pub(crate) struct Entry {
    pub(crate) info: Info,
    pub(crate) digest_len: usize,
    pub(crate) hasher: fn(Cpu) -> Box<dyn Stream>,
    pub(crate) blocks: Option<Blocks>,
}

/// What only a [`BlockHash`] has.
pub(crate) struct Blocks {
    pub(crate) len: usize,
    pub(crate) scheduler: Scheduler,
    pub(crate) lanes: fn(Cpu, usize) -> Box<dyn Stream>,
}

/// The entry of a [`Hasher`]. It gets batches in lanes, and `-x<j>` modes.
pub(crate) const fn serial<D: Serial>() -> Entry {
    Entry {
        info: D::Hash::INFO,
        digest_len: D::Hash::DIGEST_LEN,
        hasher: |cpu| Box::new(Hasher::<D::Hash>::with_cpu(cpu)),
        blocks: Some(Blocks {
            len: D::Hash::BLOCK_LEN,
            scheduler: Scheduler::of::<D::Hash>(),
            lanes: |cpu, j| Box::new(lanes_at_run_time::<D::Hash>(cpu, j)),
        }),
    }
}

/// The entry of any other hasher that has `with_cpu` and is a [`Stream`].
macro_rules! whole {
    ($hasher:ty, $info:expr) => {
        Entry {
            info: $info,
            digest_len: size_of::<digest::Output<$hasher>>(),
            hasher: |cpu| alloc::boxed::Box::new(<$hasher>::with_cpu(cpu)),
            blocks: None,
        }
    };
}
pub(crate) use whole;

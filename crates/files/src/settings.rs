//! What a [`FileHasher`](crate::FileHasher) has been told, as its runs need it.

use hashlanes_registry::{Algorithm, Cpu};
use smallvec::SmallVec;

use crate::OwnFile;

/// Enough to hide the latency of an SSD or a network share, and few enough to be a thread each.
pub(crate) const DEFAULT_IO_DEPTH: usize = 64;

/// Each worker has about a MiB of buffers, and one thread must put the results of all in order.
const MOST_DEFAULT_THREADS: usize = 32;

pub(crate) type Algorithms = SmallVec<[Algorithm; 2]>;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub algorithms: Algorithms,
    pub cpu: Cpu,
    pub threads: Option<usize>,
    pub io_depth: Option<usize>,
    pub sequential: bool,
    pub in_order: bool,
    pub maps: bool,
    pub times: bool,
    pub written: Option<OwnFile>,
    #[cfg(test)]
    pub faults: Option<std::sync::Arc<crate::pipeline::tests::Faults>>,
}

impl Settings {
    /// How many threads may hash.
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(|| cores().min(MOST_DEFAULT_THREADS))
    }
}

//! What a [`FileHasher`](crate::FileHasher) has been told, as its runs need it.

use hashlanes_registry::{Algorithm, Cpu};
use smallvec::SmallVec;

use crate::OwnFile;

/// Enough to hide the latency of an SSD or a network share, and few enough to be a thread each.
pub(crate) const DEFAULT_IO_DEPTH: usize = 64;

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

//! The route that every file takes, from its name to its digests.
//!
//! | Stage | Module | Runs on |
//! |---|---|---|
//! | Find each file's kind and size | `look` | the I/O pool |
//! | Choose who hashes what | `plan`, `crew` | whoever holds its lock |
//! | Open and read | `reading`, `window`, `depth` | a worker if the call is quick, or else the I/O pool |
//! | Hash | `worker`, `lanes`; for one large input `parts` or `relay` | one worker a core |
//! | Put the results in order | `queue`, `run` | the caller |
//!
//! A worker is a state machine. Threads step it in a loop, and the caller steps one of its own
//! when the work is too little to be worth a thread, so a small file takes the same route.

mod buffer;
mod crew;
mod depth;
mod job;
mod lanes;
mod lock;
mod look;
mod parts;
mod plan;
mod pool;
mod queue;
mod reading;
mod relay;
mod run;
mod shared;
mod short;
#[cfg(test)]
pub(crate) mod tests;
mod window;
mod worker;

pub(crate) use self::job::Access;
pub use self::queue::Queue;
pub use self::run::Run;
pub(crate) use self::short::hash_if_short;

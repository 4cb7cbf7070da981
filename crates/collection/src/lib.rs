//! Checking, auditing, comparing and updating collections of files.

pub mod diff;
mod journal;
mod moves;
mod packed;
mod shard;
pub mod update;
pub mod verify;

pub use journal::{journal_of, own_files as files_of_list};
pub use moves::Move;
pub use shard::{Shard, ShardError};

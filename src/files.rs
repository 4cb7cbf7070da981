//! Hashing files and trees, and reading, verifying and updating checksum lists.

pub use hashlanes_collection::{
    Shard, ShardError, diff, files_of_list, journal_of, update, verify,
};
pub use hashlanes_files::*;
pub use hashlanes_lists as list;

//! Walking directories, reading and hashing files, and replacing a file safely. Nothing here knows
//! a checksum list.

mod error;
mod hashed;
mod hasher;
mod input;
pub mod name;
mod own_file;
mod pipeline;
mod replace;
mod root;
mod settings;
mod sys;
mod tree;
mod walk;

pub use error::{ExcludeError, FileError, FileErrorKind};
pub use hashed::{Digests, HashedFile, Next, Output, Progress};
pub use hasher::{FileHasher, FileHasherBuilder};
pub use input::Input;
pub use own_file::OwnFile;
pub use pipeline::{Queue, Run};
pub use replace::{Replacement, link_chain};
pub use root::Root;
pub use tree::TreeRun;
pub use walk::{Entries, Entry, EntryKind, Exclude, Walk};

/// What the other crates of the workspace share with this one. It is no stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::hashed::wait;
    pub use crate::replace::{beside, directory_of, writable_target};
    pub use crate::sys::{
        Identity, Kind, Stat, has_input, is_out_of_descriptors, is_stdin_fed, read_stdin, stat,
        stat_if_present,
    };
}

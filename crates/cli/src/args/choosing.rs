//! The options that choose the files, and say where their names start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hashlanes::files::{Shard, name};

#[derive(Args, Default)]
pub struct ChoosingArgs {
    /// Start the names of files in DIR; the paths of lists and outputs stay as they are
    #[arg(short = 'C', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub directory: Option<PathBuf>,
    /// Take only the K-th of N parts of the files, by a fixed hash of their names
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Take the names from FILE, each ended by NUL, as `find -print0` writes them
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files0_from: Option<PathBuf>,
    /// Hash the regular files under each directory
    #[arg(short, long, help_heading = "Directories")]
    pub recursive: bool,
    /// Print one digest for each whole directory
    #[arg(long, help_heading = "Directories")]
    pub tree: bool,
}

impl ChoosingArgs {
    /// The names to work on: those given, or else the current directory or standard input.
    pub(super) fn files(&self, given: Vec<OsString>) -> Vec<Vec<u8>> {
        #[cfg(windows)]
        let given = super::wildcards::expand(given);
        let mut files =
            Vec::from_iter(given.iter().map(|own| name::of(Path::new(own)).into_owned()));
        if files.is_empty() && self.files0_from.is_none() {
            files.push(if self.recursive || self.tree { b"." } else { b"-" }.to_vec());
        }
        files
    }
}

//! The options that say how files are read, and what walks leave out.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use hashlanes::files::Exclude;

#[derive(Args, Default)]
pub struct ReadingArgs {
    /// Hash on at most N threads (default: one for each core)
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Let at most N files wait for the disk at once (default: 64, or 1 if that proves faster)
    #[arg(long, value_name = "N")]
    pub io_depth: Option<NonZeroUsize>,
    /// Read one file at a time, in order, for spinning disks
    #[arg(long)]
    pub sequential: bool,
    /// Never show a progress bar
    #[arg(long)]
    pub no_progress: bool,
    /// Skip base names that match GLOB, or paths below the root if GLOB has a '/'
    #[arg(long, value_name = "GLOB", help_heading = "Directories")]
    pub exclude: Vec<Exclude>,
    /// Skip what matches the patterns in FILE, one a line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Directories")]
    pub exclude_from: Vec<PathBuf>,
    /// Skip .git, and what .gitignore files name
    #[arg(long, help_heading = "Directories")]
    pub gitignore: bool,
    /// Follow symbolic links inside directories
    #[arg(long, help_heading = "Directories")]
    pub follow: bool,
}

//! The options of `sum --update`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args, Default)]
pub struct UpdatingArgs {
    /// Create or update LIST and LIST.journal, reading only new and modified files
    #[arg(long, value_name = "LIST", value_hint = ValueHint::FilePath, help_heading = "Updating")]
    pub update: Option<PathBuf>,
    /// Also remove the lines of files that are gone
    #[arg(long, help_heading = "Updating")]
    pub prune: bool,
    /// Take the new content of the named files that an earlier run reported as SUSPECT
    #[arg(long, help_heading = "Updating")]
    pub accept: bool,
    /// Report what would change, and write nothing
    #[arg(long, help_heading = "Updating")]
    pub dry_run: bool,
}

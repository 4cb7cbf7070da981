//! The options of `check` that GNU lacks.

use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args, Default)]
pub struct CheckingArgs {
    /// Check the files under DIR, and also report those that are not listed
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Directories")]
    pub audit: Option<PathBuf>,
    /// In an audit, find the files and folders that have moved
    #[arg(long, help_heading = "Directories")]
    pub moves: bool,
    /// Pass over bad lines with a warning, as sha256sum does
    #[arg(long, overrides_with = "strict", help_heading = "Checking")]
    pub lenient: bool,
    /// Check each FILE against DIGEST, in hex or base64, instead of reading lists
    #[arg(long, value_name = "DIGEST", allow_hyphen_values = true, help_heading = "Checking")]
    pub expect: Option<String>,
    /// Check only the entries at or under PATH, and fail if there are none
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Checking")]
    pub only: Vec<PathBuf>,
    /// Take the directory PREFIX off the listed names
    #[arg(long, value_name = "PREFIX", value_hint = ValueHint::DirPath, help_heading = "Checking")]
    pub strip_prefix: Option<PathBuf>,
    /// Whether this is `check`, which takes -z. `sum -c` refuses it, as GNU does.
    #[arg(skip)]
    pub own_command: bool,
}

//! The subcommands, and the groups of options that each takes.

use std::ffi::OsString;

use clap::{Arg, Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use super::checking::CheckingArgs;
use super::choosing::ChoosingArgs;
use super::examples;
use super::gnu::GnuArgs;
use super::reading::ReadingArgs;
use super::updating::UpdatingArgs;
use super::writing::WritingArgs;

/// Hash files as fast as the CPU allows
#[derive(Parser)]
#[command(name = "hashlanes", version, propagate_version = true, max_term_width = 100)]
#[command(args_override_self = true, infer_long_args = true)]
#[command(after_help = examples::help(examples::FIRST))]
pub struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the checksums of files, as sha256sum does
    #[command(after_help = examples::help(examples::SUM))]
    Sum(SumArgs),
    /// Check files against checksum lists; the same as `sum -c`
    #[command(mut_args = describe_for_check, after_help = examples::help(examples::CHECK))]
    Check(SumArgs),
    /// Compare two directories by content
    #[command(after_help = examples::help(examples::DIFF))]
    Diff(DiffArgs),
    /// List the algorithms
    List {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Show the CPU, its features and the back ends that it can run
    Cpu,
    #[cfg(feature = "lab")]
    Bench(hashlanes_lab::BenchArgs),
    /// Print a shell's completion script
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args, Default)]
pub struct SumArgs {
    #[command(flatten)]
    pub writing: WritingArgs,
    #[command(flatten)]
    pub choosing: ChoosingArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub updating: UpdatingArgs,
    #[command(flatten)]
    pub gnu: GnuArgs,
    #[command(flatten)]
    pub checking: CheckingArgs,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The first directory
    #[arg(value_name = "A", value_hint = ValueHint::DirPath)]
    pub first: OsString,
    /// The second directory
    #[arg(value_name = "B", value_hint = ValueHint::DirPath)]
    pub second: OsString,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

/// `check` shares its grammar with `sum`, but not all its options, nor all their meanings.
fn describe_for_check(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "base64" | "lines" | "sidecars" | "files0_from" | "recursive" | "binary" | "text" | "tag"
        | "check" | "update" | "prune" | "accept" | "dry_run" => arg.hide(true),
        "files" => arg.value_name("LIST").help("Checksum lists or, with --expect, files; with none, or with -, standard input"),
        "algorithm" => arg.help("Use only digests in this algorithm, or in several with commas (default: any that the list has)"),
        "part_size" => arg.help("The part size of S3 digests, as in 15MiB (default: search for it)"),
        "output" => arg.help("Write the results to FILE, which is replaced only when they are complete"),
        "force" => arg.help("Let -o replace a file that is no earlier report"),
        "zero" => arg.help("Read lines that end in NUL, as `sum -z` writes them"),
        "tree" => arg.help("Check one digest for each whole directory, as `sum --tree` writes them"),
        "strict" => arg.help("Fail on a bad line (the default)"),
        "quiet" => arg.help("Print nothing but failures"),
        _ => arg,
    }
}

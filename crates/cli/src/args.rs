//! The command line: its grammar, and the options that it boils down to.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{
    Arg, ArgAction, ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint,
};
use clap_complete::Shell;
use hashlanes::Algorithm;

use crate::algorithms;
use crate::walk::Exclude;

const GNU_NAMES: [&str; 4] = ["sha224sum", "sha256sum", "sha384sum", "sha512sum"];

/// Hash files as fast as the CPU allows
#[derive(Parser)]
#[command(name = "hashlanes", version, propagate_version = true, max_term_width = 100)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the checksums of files, as sha256sum does
    Sum(SumArgs),
    /// Check files against checksum lists; the same as `sum -c`
    #[command(mut_args = hide_writing_option)]
    Check(SumArgs),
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

fn hide_writing_option(arg: Arg) -> Arg {
    let writing = ["binary", "text", "tag", "zero", "check", "recursive", "tree"];
    let hide = writing.contains(&arg.get_id().as_str());
    arg.hide(hide)
}

#[derive(Args)]
struct SumArgs {
    #[command(flatten)]
    extra: ExtraArgs,
    #[command(flatten)]
    gnu: GnuArgs,
}

#[derive(Args, Default)]
struct GnuArgs {
    /// Files to hash, or lists to check; with none, or with -, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<OsString>,
    /// Mark each name with '*'; the digest is the same
    #[arg(short, long, overrides_with = "text")]
    binary: bool,
    /// Mark each name with a space (the default)
    #[arg(short, long)]
    text: bool,
    /// Write BSD-style lines, which name the algorithm
    #[arg(long)]
    tag: bool,
    /// End each line with NUL, and do not escape names
    #[arg(short, long)]
    zero: bool,
    /// Read checksums from the FILEs and check them
    #[arg(short, long)]
    check: bool,
    /// Skip listed files that do not exist
    #[arg(long, help_heading = "Checking")]
    ignore_missing: bool,
    /// Do not print OK for each file that matches
    #[arg(long, overrides_with_all = ["status", "warn"], help_heading = "Checking")]
    quiet: bool,
    /// Print no results: the exit status tells
    #[arg(long, overrides_with = "warn", help_heading = "Checking")]
    status: bool,
    /// Fail if a line is malformed
    #[arg(long, help_heading = "Checking")]
    strict: bool,
    /// Report each malformed line
    #[arg(short, long, help_heading = "Checking")]
    warn: bool,
}

#[derive(Args, Default)]
struct ExtraArgs {
    /// The algorithm, or several with commas; sha256 unless a list says otherwise
    #[arg(short, long, value_name = "ALG", value_delimiter = ',')]
    algorithm: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Write to FILE, which is replaced only when the output is complete
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Hash on at most N threads (default: one for each core)
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Read one file at a time, in order, for spinning disks
    #[arg(long)]
    sequential: bool,
    /// Never show a progress bar
    #[arg(long)]
    no_progress: bool,
    /// Hash the regular files under each directory
    #[arg(short, long, help_heading = "Directories")]
    recursive: bool,
    /// Print one digest for each whole directory
    #[arg(long, help_heading = "Directories")]
    tree: bool,
    /// Check the files under DIR, and also report those that are not listed
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Directories")]
    audit: Option<PathBuf>,
    /// Skip base names that match GLOB, or paths below the root if GLOB has a '/'
    #[arg(long, value_name = "GLOB", help_heading = "Directories")]
    exclude: Vec<Exclude>,
    /// Follow symbolic links inside directories
    #[arg(long, help_heading = "Directories")]
    follow: bool,
}

pub enum Request {
    Hash(Options),
    List {
        json: bool,
    },
    Cpu,
    #[cfg(feature = "lab")]
    Bench(hashlanes_lab::BenchArgs),
    Completions(Shell),
    Man,
    /// Options that parse but make no sense, and the reason in one line.
    Refused(String),
}

pub struct Options {
    pub action: Action,
    /// The one algorithm of the GNU command that we were started as.
    pub gnu: Option<Algorithm>,
    /// Empty only for a check with no `-a`.
    pub algorithms: Vec<Algorithm>,
    pub files: Vec<Vec<u8>>,
    pub recursive: bool,
    pub exclude: Vec<Exclude>,
    pub follow: bool,
    pub output: Option<PathBuf>,
    pub threads: Option<NonZeroUsize>,
    pub sequential: bool,
    pub progress: bool,
}

pub enum Action {
    Sum(Format),
    Tree(Format),
    Check(Policy),
}

#[derive(Clone, Copy)]
pub enum Format {
    Plain { binary: bool, zero: bool },
    Tagged { zero: bool },
    Json,
}

/// What a check prints, and what it forgives.
pub struct Policy {
    pub ignore_missing: bool,
    pub quiet: bool,
    pub status: bool,
    pub strict: bool,
    pub warn: bool,
    pub json: bool,
    pub audit: Option<Vec<u8>>,
}

/// The command that we are: a GNU one if started under its name.
pub fn program(arguments: &[OsString]) -> &'static str {
    let stem = arguments.first().and_then(|path| Path::new(path).file_stem());
    GNU_NAMES.into_iter().find(|&name| stem == Some(name.as_ref())).unwrap_or("hashlanes")
}

pub fn parse(program: &'static str, mut arguments: Vec<OsString>) -> Result<Request, clap::Error> {
    let gnu_algorithm = program.strip_suffix("sum").map(algorithms::sha2);
    // Scripts mostly pass only names, and building the grammar takes longer than a small file.
    let summing = gnu_algorithm.is_some() || arguments.get(1).is_some_and(|word| word == "sum");
    if summing && !arguments.iter().skip(1).any(|word| word.as_encoded_bytes().starts_with(b"-")) {
        let files = arguments.split_off(if gnu_algorithm.is_some() { 1 } else { 2 });
        let args =
            SumArgs { gnu: GnuArgs { files, ..GnuArgs::default() }, extra: ExtraArgs::default() };
        return Ok(hash(args, &ArgMatches::default(), gnu_algorithm));
    }
    if gnu_algorithm.is_some() {
        let matches = gnu_command(program).try_get_matches_from(arguments)?;
        let args =
            SumArgs { gnu: GnuArgs::from_arg_matches(&matches)?, extra: ExtraArgs::default() };
        return Ok(hash(args, &matches, gnu_algorithm));
    }
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let own_matches = matches.subcommand().map_or(&matches, |(_, own)| own);
    Ok(match Cli::from_arg_matches(&matches)?.command {
        Command::Sum(args) => hash(args, own_matches, None),
        Command::Check(mut args) => {
            args.gnu.check = true;
            hash(args, own_matches, None)
        }
        Command::List { json } => Request::List { json },
        Command::Cpu => Request::Cpu,
        #[cfg(feature = "lab")]
        Command::Bench(args) => Request::Bench(args),
        Command::Completions { shell } => Request::Completions(shell),
        Command::Man => Request::Man,
    })
}

fn gnu_command(program: &'static str) -> clap::Command {
    let options_end_at_first_name = std::env::var_os("POSIXLY_CORRECT").is_some();
    GnuArgs::augment_args(clap::Command::new(program))
        .about("Print or check SHA-2 checksums")
        .version(concat!("(hashlanes) ", env!("CARGO_PKG_VERSION")))
        .args_override_self(true)
        .infer_long_args(true)
        // GNU has neither -h nor -V.
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(Arg::new("help").long("help").action(ArgAction::Help).help("Print help"))
        .arg(Arg::new("version").long("version").action(ArgAction::Version).help("Print version"))
        .mut_arg("files", |files| files.trailing_var_arg(options_end_at_first_name))
}

fn conflict(SumArgs { gnu, extra }: &SumArgs, matches: &ArgMatches) -> Option<&'static str> {
    let text_after_tag = gnu.tag && gnu.text && matches.index_of("text") > matches.index_of("tag");
    let checking_option = gnu.ignore_missing || gnu.quiet || gnu.status || gnu.strict || gnu.warn;
    let audit = extra.audit.is_some();
    let walks = extra.recursive || extra.tree || audit;
    let rules = [
        (text_after_tag, "--tag does not support --text mode"),
        (
            gnu.check && (gnu.binary || gnu.text || gnu.tag || gnu.zero),
            "--binary, --text, --tag and --zero are meaningless when verifying checksums",
        ),
        (
            !gnu.check && checking_option,
            "--ignore-missing, --quiet, --status, --strict and --warn are meaningful only when verifying checksums",
        ),
        (!gnu.check && audit, "--audit is meaningful only when verifying checksums"),
        (
            gnu.check && (extra.recursive || extra.tree),
            "--recursive and --tree are meaningless when verifying checksums; see --audit",
        ),
        (audit && gnu.ignore_missing, "--audit does not support --ignore-missing"),
        (extra.json && (gnu.tag || gnu.zero), "--json does not support --tag or --zero"),
        (
            extra.tree && extra.follow,
            "--tree does not support --follow: it hashes the links themselves",
        ),
        (extra.follow && !(extra.recursive || audit), "--follow needs --recursive or --audit"),
        (!extra.exclude.is_empty() && !walks, "--exclude needs --recursive, --tree or --audit"),
    ];
    rules.into_iter().find_map(|(broken, message)| broken.then_some(message))
}

fn hash(args: SumArgs, matches: &ArgMatches, gnu_algorithm: Option<Algorithm>) -> Request {
    if let Some(message) = conflict(&args, matches) {
        return Request::Refused(message.to_owned());
    }
    let SumArgs { gnu, extra } = args;

    let mut algorithms = Vec::from_iter(gnu_algorithm);
    for name in &extra.algorithm {
        match algorithms::from_argument(name) {
            Ok(algorithm) if algorithms.contains(&algorithm) => {}
            Ok(algorithm) => algorithms.push(algorithm),
            Err(message) => return Request::Refused(message),
        }
    }
    if algorithms.is_empty() && !gnu.check {
        algorithms.push(algorithms::sha2("sha256"));
    }

    let format = if extra.json {
        Format::Json
    } else if gnu.tag || algorithms.len() > 1 {
        Format::Tagged { zero: gnu.zero }
    } else {
        Format::Plain { binary: gnu.binary, zero: gnu.zero }
    };
    let action = if gnu.check {
        Action::Check(Policy {
            ignore_missing: gnu.ignore_missing,
            quiet: gnu.quiet,
            status: gnu.status,
            strict: gnu.strict,
            warn: gnu.warn,
            json: extra.json,
            audit: extra.audit.map(|dir| dir.into_os_string().into_encoded_bytes()),
        })
    } else if extra.tree {
        Action::Tree(format)
    } else {
        Action::Sum(format)
    };

    let mut files: Vec<_> = gnu.files.into_iter().map(OsString::into_encoded_bytes).collect();
    if files.is_empty() {
        files.push(if extra.recursive || extra.tree { b"." } else { b"-" }.to_vec());
    }
    Request::Hash(Options {
        action,
        gnu: gnu_algorithm,
        algorithms,
        files,
        recursive: extra.recursive,
        exclude: extra.exclude,
        follow: extra.follow,
        output: extra.output,
        threads: extra.threads,
        sequential: extra.sequential,
        progress: !extra.no_progress && !gnu.status,
    })
}

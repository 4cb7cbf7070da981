//! The options of GNU's commands, and the names under which we stand in for them.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, ValueHint};
use hashlanes::Algorithm;

/// The commands that we stand in for, and the algorithm that each starts with.
const STAND_INS: [(&str, &str); 8] = [
    ("b2sum", "blake2b"),
    ("md5sum", "md5"),
    ("sha1sum", "sha1"),
    ("sha224sum", "sha224"),
    ("sha256sum", "sha256"),
    ("sha384sum", "sha384"),
    ("sha512sum", "sha512"),
    ("shasum", "sha1"),
];

#[derive(Args, Default)]
pub struct GnuArgs {
    /// Files to hash, or lists to check; with none, or with -, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<OsString>,
    /// Mark each name with '*'; the digest is the same
    #[arg(short, long, overrides_with = "text")]
    pub binary: bool,
    /// Mark each name with a space (the default)
    #[arg(short, long)]
    pub text: bool,
    /// Write BSD-style lines, which name the algorithm
    #[arg(long)]
    pub tag: bool,
    /// End each line with NUL, and do not escape names
    #[arg(short, long)]
    pub zero: bool,
    /// Read checksums from the FILEs and check them
    #[arg(short, long)]
    pub check: bool,
    /// Skip listed files that do not exist
    #[arg(long, help_heading = "Checking")]
    pub ignore_missing: bool,
    /// Do not print OK for each file that matches, nor ADDED in an update
    #[arg(long, overrides_with_all = ["status", "warn"], help_heading = "Checking")]
    pub quiet: bool,
    /// Print no results: the exit status tells
    #[arg(long, overrides_with = "warn", help_heading = "Checking")]
    pub status: bool,
    /// Fail on a bad line
    #[arg(long, help_heading = "Checking")]
    pub strict: bool,
    /// Report every bad line
    #[arg(short, long, help_heading = "Checking")]
    pub warn: bool,
}

/// The command that we are: another program's, if started under its name.
pub fn program(arguments: &[OsString]) -> &'static str {
    let stem = arguments.first().and_then(|path| Path::new(path).file_stem());
    let mut names = STAND_INS.into_iter().map(|(name, _)| name);
    names
        .find(|&name| {
            stem.is_some_and(|stem| {
                stem == name || cfg!(windows) && stem.eq_ignore_ascii_case(name)
            })
        })
        .unwrap_or("hashlanes")
}

/// The command that we stand in for.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub algorithm: Algorithm,
    /// Perl's `shasum`, which checks lines of any SHA.
    pub shasum: bool,
}

impl StandIn {
    /// `None` if `program` is our own name. The error is one line.
    pub(super) fn new(program: &str, matches: &ArgMatches) -> Result<Option<Self>, String> {
        let Some((_, default)) = STAND_INS.into_iter().find(|&(name, _)| name == program) else {
            return Ok(None);
        };
        let given = |id| matches.try_get_one::<bool>(id).is_ok_and(|flag| flag == Some(&true));
        let shasum = program == "shasum";
        if shasum && (given("UNIVERSAL") || given("01")) {
            return Err(
                "-U and -0 are not supported: hashlanes reads files only as they are".into()
            );
        }
        if shasum && given("zero") {
            return Err("-z is not an option of shasum".into());
        }
        let chosen = matches.try_get_one::<String>(VARIANT).ok().flatten();
        let name = chosen.map_or(default, String::as_str);
        let algorithm =
            name.parse().map_err(|_| format!("this build of hashlanes lacks {name}"))?;
        Ok(Some(Self { algorithm, shasum }))
    }
}

/// The option of `b2sum` or `shasum` whose value is the name of an algorithm.
const VARIANT: &str = "variant";

pub fn command(program: &'static str) -> clap::Command {
    let options_end_at_first_name = std::env::var_os("POSIXLY_CORRECT").is_some();
    let command = GnuArgs::augment_args(clap::Command::new(program))
        .about("Print or check checksums")
        .version(concat!("(hashlanes) ", env!("CARGO_PKG_VERSION")))
        .args_override_self(true)
        .infer_long_args(true)
        // GNU has neither -h nor -V.
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(Arg::new("help").long("help").action(ArgAction::Help).help("Print help"))
        .arg(Arg::new("version").long("version").action(ArgAction::Version).help("Print version"))
        .mut_arg("quiet", |quiet| quiet.help("Do not print OK for each file that matches"))
        .mut_arg("files", |files| files.trailing_var_arg(options_end_at_first_name));
    match program {
        "b2sum" => command.arg(
            Arg::new(VARIANT)
                .short('l')
                .long("length")
                .value_name("BITS")
                .value_parser(blake2b_of_length)
                .help("The length of the digest: a multiple of 8, up to 512"),
        ),
        "shasum" => with_shasum_options(command),
        _ => command,
    }
}

fn blake2b_of_length(bits: &str) -> Result<String, &'static str> {
    match bits.trim_start().parse::<u16>() {
        Ok(0 | 512) => Ok("blake2b".into()),
        Ok(bits @ ..512) if bits.is_multiple_of(8) => Ok(format!("blake2b-{bits}")),
        _ => Err("the length must be a multiple of 8, up to 512"),
    }
}

fn with_shasum_options(command: clap::Command) -> clap::Command {
    let names = PossibleValuesParser::new(["1", "224", "256", "384", "512", "512224", "512256"]);
    let algorithm = Arg::new(VARIANT)
        .short('a')
        .long("algorithm")
        .value_name("N")
        .value_parser(names.map(|n| format!("sha{}", n.replace("5122", "512-2"))))
        .help("Which SHA to use; 1 unless a list says otherwise");
    let refused =
        |name, short| Arg::new(name).long(name).short(short).action(ArgAction::SetTrue).hide(true);
    command
        .args([algorithm, refused("UNIVERSAL", 'U'), refused("01", '0')])
        .mut_arg("zero", |arg| arg.hide(true))
        .mut_arg("quiet", |arg| arg.short('q'))
        .mut_arg("status", |arg| arg.short('s'))
        .mut_arg("help", |arg| arg.short('h'))
        .mut_arg("version", |arg| arg.short('v'))
}

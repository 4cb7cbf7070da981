//! The command line: the way from arguments to a request.
//!
//! The options of `sum` and `check` are grouped by their job, one group to a file.

mod checking;
mod choosing;
mod conflicts;
pub mod examples;
mod gnu;
mod grammar;
mod options;
mod reading;
mod updating;
mod usage;
#[cfg(any(windows, test))]
mod wildcards;
mod writing;

use std::ffi::OsString;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use clap_complete::Shell;

pub use self::gnu::program;
use self::gnu::{GnuArgs, StandIn};
pub use self::grammar::Cli;
use self::grammar::{Command, SumArgs};
pub use self::options::{Action, Options};

#[allow(clippy::large_enum_variant, reason = "a run has one")]
pub enum Request {
    Hash(Box<Options>),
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

pub fn parse(program: &'static str, mut arguments: Vec<OsString>) -> Result<Request, clap::Error> {
    let standing_in = program != "hashlanes";
    // Scripts mostly pass only names, and building the grammar takes longer than a small file.
    let summing = standing_in || arguments.get(1).is_some_and(|word| word == "sum");
    if summing && !arguments.iter().skip(1).any(|word| word.as_encoded_bytes().starts_with(b"-")) {
        let files = arguments.split_off(if standing_in { 1 } else { 2 });
        let args = SumArgs { gnu: GnuArgs { files, ..GnuArgs::default() }, ..SumArgs::default() };
        return Ok(hash(program, args, &ArgMatches::default()));
    }
    if standing_in {
        let matches = usage::matches(gnu::command(program), &arguments)?;
        let args = SumArgs { gnu: GnuArgs::from_arg_matches(&matches)?, ..SumArgs::default() };
        return Ok(hash(program, args, &matches));
    }
    let matches = usage::matches(Cli::command(), &arguments)
        .map_err(|error| usage::point_to_sum(error, &arguments))?;
    let own_matches = matches.subcommand().map_or(&matches, |(_, own)| own);
    Ok(match Cli::from_arg_matches(&matches)?.command {
        Command::Sum(args) => hash(program, args, own_matches),
        Command::Check(mut args) => {
            (args.gnu.check, args.checking.own_command) = (true, true);
            hash(program, args, own_matches)
        }
        Command::Diff(args) => Request::Hash(Box::new(Options::of_diff(args))),
        Command::List { json } => Request::List { json },
        Command::Cpu => Request::Cpu,
        #[cfg(feature = "lab")]
        Command::Bench(args) => Request::Bench(args),
        Command::Completions { shell } => Request::Completions(shell),
        Command::Man => Request::Man,
    })
}

fn hash(program: &str, args: SumArgs, matches: &ArgMatches) -> Request {
    let options =
        StandIn::new(program, matches).and_then(|stand_in| Options::new(args, matches, stand_in));
    options.map(Box::new).map_or_else(Request::Refused, Request::Hash)
}

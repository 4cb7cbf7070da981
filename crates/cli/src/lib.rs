//! The inside of the `hashlanes` command. Nothing here is a stable interface: programs use the
//! `hashlanes` library.

mod algorithms;
mod args;
mod check;
mod diff;
mod escape;
mod info;
mod manual;
mod names;
mod os;
mod output;
mod pipeline;
mod sidecars;
mod signals;
mod sum;
mod tree;
mod update;
mod walk;

use std::io;
use std::process::ExitCode;

use hashlanes::Cpu;

use args::{Action, Options, Request};
use escape::Shown;
use output::Console;

#[doc(hidden)]
pub fn main() -> ExitCode {
    os::die_on_closed_pipe();
    let arguments: Vec<_> = std::env::args_os().collect();
    let program = args::program(&arguments);
    let outcome = match args::parse(program, arguments) {
        Ok(request) => run(program, request),
        // GNU's status for a usage error is 1, clap's 2.
        Err(message) => message.print().map(|()| !message.use_stderr()),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::complain(program, &escape::describe(&error));
            ExitCode::FAILURE
        }
    }
}

/// `Ok(false)` is a failure that has been reported; `Err` ends the run at once.
fn run(program: &'static str, request: Request) -> io::Result<bool> {
    let cpu = Cpu::from_env().map_err(|error| {
        let value = std::env::var_os("HASHLANES_BACKEND").unwrap_or_default();
        io::Error::other(format!("HASHLANES_BACKEND={}: {error}", Shown(value.as_encoded_bytes())))
    })?;
    let text = match request {
        Request::Hash(options) => return hash(program, &options, cpu),
        Request::List { json: false } => info::list(),
        Request::List { json: true } => info::list_as_json(),
        Request::Cpu => info::cpu(cpu),
        #[cfg(feature = "lab")]
        Request::Bench(args) => {
            let ran = hashlanes_lab::run(args, cpu);
            return ran.map(|()| true).map_err(|error| io::Error::other(error.to_string()));
        }
        Request::Completions(shell) => manual::completions(shell),
        Request::Man => manual::page()?,
        Request::Refused(reason) => return Err(io::Error::other(reason)),
    };
    let mut console = Console::new(program);
    console.write(|out| out.extend(text))?;
    console.finish()?;
    Ok(true)
}

fn hash(program: &'static str, options: &Options, cpu: Cpu) -> io::Result<bool> {
    let mut console = Console::for_run(program, options)?;
    for &algorithm in &options.algorithms {
        console.caution(algorithm)?;
    }
    let passed = match options.action {
        Action::Sum | Action::Sidecars | Action::Lines => sum::run,
        Action::Tree => tree::run,
        Action::Update => update::run,
        Action::Check => check::run,
        Action::Diff => diff::run,
    }(options, cpu, &mut console)?;
    console.finish()?;
    Ok(passed)
}

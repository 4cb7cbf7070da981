//! Standard output, standard error and the progress bar, kept in step with each other.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use hashlanes::files::OwnFile;
use hashlanes::{Algorithm, Family, Security};

use super::guard::Guard;
use super::progress::Progress;
use super::sink::Sink;
use crate::args::{Action, Options};
use crate::escape::{Message, about, describe};

const BUFFER_LEN: usize = 64 << 10;
/// Lines that trickle in are written this often, even if the buffer is far from full.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

pub struct Console {
    program: &'static str,
    /// One, or one for each algorithm.
    sinks: Vec<Sink>,
    flushed: Instant,
    /// Whether results go to a terminal.
    pub terminal: bool,
    colour: bool,
    checking: bool,
    has_read: bool,
    /// Why no `-o` file may be put in place, and the names that could not be read.
    reason_to_keep: Option<String>,
    unread: Vec<Vec<u8>>,
    /// The weak algorithms that have had their notice, if notices are given.
    cautioned: Option<Vec<Algorithm>>,
    progress: Option<Progress>,
}

impl Console {
    /// A console on standard output, with no decoration.
    pub fn new(program: &'static str) -> Self {
        Self::with_sinks(program, vec![Sink::stdout()])
    }

    /// The console of a `sum` or a `check`. It fails now if an `-o` file cannot or must not be written.
    pub fn for_run(program: &'static str, options: &Options) -> io::Result<Self> {
        let mut console = match &options.outputs[..] {
            [] => Self::new(program),
            paths => Self::with_sinks(program, Sink::open_all(paths, options)?),
        };
        if options.stand_in.is_none() {
            console.decorate(options);
        }
        Ok(console)
    }

    fn with_sinks(program: &'static str, sinks: Vec<Sink>) -> Self {
        Self {
            program,
            terminal: sinks.iter().any(|sink| sink.destination.is_terminal()),
            sinks,
            flushed: Instant::now(),
            colour: false,
            checking: false,
            has_read: false,
            reason_to_keep: None,
            unread: Vec::new(),
            cautioned: None,
            progress: None,
        }
    }

    /// Turns on what GNU's commands lack, where a terminal is there to show it.
    fn decorate(&mut self, options: &Options) {
        let capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        self.checking = matches!(options.action, Action::Check | Action::Diff);
        self.colour = self.checking && capable && self.sinks[0].destination.takes_colour();
        if io::stderr().is_terminal() {
            self.cautioned = (!options.gnu.quiet).then(Vec::new);
            self.progress = (!options.reading.no_progress && !options.gnu.status && capable)
                .then(Progress::new);
        }
    }

    /// The style that gives results this colour, which is plain where colour is off.
    pub fn style(&self, colour: AnsiColor) -> Style {
        if self.colour { colour.on_default() } else { Style::new() }
    }

    /// The files that this run writes, which its walks must leave out.
    pub fn own_files(&self) -> Vec<OwnFile> {
        self.sinks.iter().flat_map(|sink| sink.own_files.clone()).chain(OwnFile::stdout()).collect()
    }

    fn guards(&self) -> impl Iterator<Item = &Guard> {
        self.sinks.iter().flat_map(|sink| &sink.guard)
    }

    /// Whether `name` is an `-o` file that holds an earlier run's output, or that list's journal.
    pub fn replaces(&self, name: &[u8]) -> io::Result<bool> {
        self.guards().try_fold(false, |is, guard| Ok(is || guard.leaves_out(name)?))
    }

    /// Records that the run has found a file, even if it is not to be read.
    pub fn has_work(&mut self) {
        self.has_read = true;
    }

    /// Records that `name` is hashed or checked. Fails if `-o` would destroy it.
    pub fn reads(&mut self, name: &[u8]) -> io::Result<()> {
        self.has_work();
        self.consults(name)
    }

    /// Fails if `-o` would destroy `name`, which holds names or patterns for this run.
    pub fn consults(&self, name: &[u8]) -> io::Result<()> {
        self.guards().try_for_each(|guard| guard.reads(name))
    }

    /// Makes [`finish`](Self::finish) fail rather than put an `-o` file in place.
    pub fn keep_output(&mut self, reason: impl Display) {
        self.reason_to_keep.get_or_insert_with(|| reason.to_string());
    }

    /// The same, if the old output lists a file at or under `name`, which could not be read.
    pub fn could_not_read(&mut self, name: &[u8]) {
        if self.guards().any(Guard::has_content) {
            self.unread.push(name.to_vec());
        }
    }

    /// Adds whole lines to the results.
    pub fn write(&mut self, lines: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        self.write_for(0, lines)
    }

    /// Adds whole lines to the results of the algorithm with this index.
    pub fn write_for(
        &mut self,
        algorithm: usize,
        lines: impl FnOnce(&mut Vec<u8>),
    ) -> io::Result<()> {
        let index = if self.sinks.len() > 1 { algorithm } else { 0 };
        let buffer = &mut self.sinks[index].buffer;
        lines(buffer);
        let due = buffer.len() >= BUFFER_LEN || self.flushed.elapsed() >= FLUSH_INTERVAL;
        if due { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.sinks.iter().all(|sink| sink.buffer.is_empty()) {
            return Ok(());
        }
        let mut write = || self.sinks.iter_mut().try_for_each(|sink| sink.flush(self.colour));
        let written = match &self.progress {
            Some(progress) if self.terminal => progress.suspend(write),
            _ => write(),
        };
        self.flushed = Instant::now();
        written.map_err(write_error)
    }

    /// Prints a line on standard error, after all results so far.
    pub fn warn(&mut self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        let write = || complain(self.program, &message);
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
        Ok(())
    }

    pub fn warn_about(&mut self, name: &[u8], error: &io::Error) -> io::Result<()> {
        self.warn(about(name, error))
    }

    /// Tells a person, once, that an algorithm is not one to rely on.
    pub fn caution(&mut self, algorithm: Algorithm) -> io::Result<()> {
        let Some(cautioned) = &mut self.cautioned else { return Ok(()) };
        let info = algorithm.info();
        let experimental = matches!(info.family, Family::Construction | Family::Candidate);
        let verdict = match info.security {
            Security::Research => "is a research design",
            // Whoever checks an MD5 list did not choose MD5, and can do nothing about it.
            Security::Broken if self.checking && !experimental => return Ok(()),
            Security::Broken if matches!(info.family, Family::Crc | Family::XxHash) => {
                "guards against accidents only"
            }
            Security::Broken => "is broken",
            _ => return Ok(()),
        };
        if cautioned.contains(&algorithm) {
            return Ok(());
        }
        cautioned.push(algorithm);
        self.warn(format_args!("note: {algorithm} {verdict}; do not rely on it for security"))
    }

    pub fn show_progress(&mut self, read: u64, expected: u64) {
        if let Some(progress) = &mut self.progress {
            progress.show(read, expected);
        }
    }

    /// Takes the progress bar off the screen for good.
    pub fn end_progress(&mut self) {
        self.progress = None;
    }

    /// Writes what is left, and only now puts the `-o` files in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.end_progress();
        self.flush()?;
        for guard in self.guards() {
            let idle = (!self.has_read && guard.has_content()).then_some("no file was hashed");
            if let Some(reason) = self.reason_to_keep.as_deref().or(idle) {
                return Err(guard.kept(reason));
            }
            guard.may_lose(&self.unread)?;
        }
        self.sinks.into_iter().try_for_each(|sink| sink.destination.commit()).map_err(write_error)
    }
}

/// Prints one line on standard error, which is short and safe whatever `message` quotes.
pub fn complain(program: &str, message: &dyn Display) {
    let line = format!("{program}: {}\n", Message::new(&message.to_string()));
    // There is nowhere to report that standard error failed.
    let _ = io::stderr().write_all(line.as_bytes());
}

fn write_error(error: io::Error) -> io::Error {
    io::Error::other(format!("write error: {}", describe(&error)))
}

/// "1 line is" or "2 lines are".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

//! Standard output, standard error and the progress bar, kept in step with each other.

pub mod escape;
mod file;
pub mod json;
mod progress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use hashlanes::{Algorithm, Security};

use escape::Shown;
use file::Destination;
use progress::Progress;

const BUFFER_LEN: usize = 64 << 10;

pub struct Console {
    program: &'static str,
    destination: Destination,
    buffer: Vec<u8>,
    /// Whether results go to a terminal.
    pub terminal: bool,
    pub colour: bool,
    /// The weak algorithms that have had their notice, if notices are given.
    cautioned: Option<Vec<Algorithm>>,
    progress: Option<Progress>,
}

impl Console {
    pub fn new(program: &'static str, output: Option<&Path>) -> io::Result<Self> {
        let destination = match output {
            Some(path) => Destination::open(path)
                .map_err(|error| about(path.as_os_str().as_encoded_bytes(), &error))?,
            None => Destination::Stdout,
        };
        Ok(Self {
            program,
            terminal: destination.is_terminal(),
            destination,
            buffer: Vec::new(),
            colour: false,
            cautioned: None,
            progress: None,
        })
    }

    /// Turns on what GNU's commands lack, where a terminal is there to show it.
    pub fn decorate(&mut self, progress: bool) {
        let capable = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        self.colour = self.terminal && capable && wanted;
        if io::stderr().is_terminal() {
            self.cautioned = Some(Vec::new());
            self.progress = (progress && capable).then(Progress::new);
        }
    }

    /// Adds whole lines to the results.
    pub fn write(&mut self, lines: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        lines(&mut self.buffer);
        if self.buffer.len() >= BUFFER_LEN { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        let mut write = || self.destination.write_all(&self.buffer);
        let written = match &self.progress {
            Some(progress) if self.terminal => progress.suspend(write),
            _ => write(),
        };
        self.buffer.clear();
        written.map_err(write_error)
    }

    /// Prints a line on standard error, after all results so far.
    pub fn warn(&mut self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        let line = format!("{}: {message}\n", self.program);
        // There is nowhere to report that standard error failed.
        let write = || drop(io::stderr().write_all(line.as_bytes()));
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
        let verdict = match algorithm.info().security {
            Security::Research => "a research design",
            Security::Broken => "broken",
            _ => return Ok(()),
        };
        if cautioned.contains(&algorithm) {
            return Ok(());
        }
        cautioned.push(algorithm);
        self.warn(format_args!("note: {algorithm} is {verdict}; do not rely on it for security"))
    }

    pub fn shows_progress(&self) -> bool {
        self.progress.is_some()
    }

    pub fn show_progress(&mut self, read: u64, expected: u64) {
        if let Some(progress) = &mut self.progress {
            progress.show(read, expected);
        }
    }

    /// Writes what is left, and only now puts an `-o` file in place.
    pub fn finish(mut self) -> io::Result<()> {
        self.progress = None;
        self.flush()?;
        self.destination.commit().map_err(write_error)
    }
}

fn write_error(error: io::Error) -> io::Error {
    io::Error::other(format!("write error: {}", describe(&error)))
}

/// `error`, with the name of the file that it is about.
pub fn about(name: &[u8], error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {}", Shown(name), describe(error)))
}

/// The system's words for an error, without Rust's "(os error 2)".
pub fn describe(error: &io::Error) -> String {
    let mut text = error.to_string();
    if let Some(at) = text.find(" (os error ") {
        text.truncate(at);
    }
    text
}

/// "1 line is" or "2 lines are".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

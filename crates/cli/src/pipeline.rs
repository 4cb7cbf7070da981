//! Joins the library's file hasher to the options and the console.

use std::io;
use std::time::Duration;

use hashlanes::Cpu;
use hashlanes::files::{FileErrorKind, FileHasher, FileHasherBuilder, Next, OwnFile, Progress};

use crate::args::Options;
use crate::output::Console;

/// How often the progress bar is drawn while there is no result.
pub const TICK: Duration = Duration::from_millis(100);

pub fn hasher(options: &Options, cpu: Cpu) -> FileHasher {
    builder(options, cpu).build()
}

pub fn builder(options: &Options, cpu: Cpu) -> FileHasherBuilder {
    let mut builder = FileHasher::builder()
        .algorithms(options.algorithms.iter().copied())
        .cpu(cpu)
        .map_files(std::env::var_os("MAP").is_some())
        .sequential(options.reading.sequential)
        .writing_to(OwnFile::stdout());
    if let Some(threads) = options.reading.threads {
        builder = builder.threads(threads.get());
    }
    if let Some(depth) = options.reading.io_depth {
        builder = builder.io_depth(depth.get());
    }
    builder
}

/// Why a file has no digest, with the option that would help.
pub fn cause(kind: FileErrorKind) -> io::Error {
    match kind {
        FileErrorKind::TooLong(error) => {
            io::Error::other(format!("{error}; give a larger --part-size"))
        }
        other => other.into(),
    }
}

/// The next result of a run. Before any wait it flushes the results so far, and during one it shows
/// the progress.
pub fn wait<O>(
    console: &mut Console,
    mut next: impl FnMut(Duration) -> (Next<O>, Progress),
) -> io::Result<Option<O>> {
    let mut timeout = Duration::ZERO;
    loop {
        match next(timeout) {
            (Next::Ready(output), _) => return Ok(Some(output)),
            (Next::Done, _) => return Ok(None),
            (Next::Pending, progress) => {
                console.flush()?;
                console.show_progress(progress.bytes_read, progress.bytes_found);
            }
        }
        timeout = TICK;
    }
}

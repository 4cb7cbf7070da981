//! One stream of results, with its buffer and the guard of the file that it replaces.

use std::io;
use std::path::{Path, PathBuf};

use hashlanes::files::{OwnFile, link_chain, name};

use super::destination::Destination;
use super::guard::Guard;
use crate::args::Options;
use crate::escape::about;

pub struct Sink {
    pub destination: Destination,
    pub buffer: Vec<u8>,
    pub guard: Option<Guard>,
    /// What walks must leave out.
    pub own_files: Vec<OwnFile>,
}

impl Sink {
    pub fn stdout() -> Self {
        Self {
            destination: Destination::Stdout,
            buffer: Vec::new(),
            guard: None,
            own_files: Vec::new(),
        }
    }

    pub fn open_all(paths: &[PathBuf], options: &Options) -> io::Result<Vec<Self>> {
        let (mut sinks, mut places) = (Vec::new(), Vec::new());
        for path in paths {
            let about = |error| about(&name::of(path), &error);
            let mut sink =
                Self { destination: Destination::open(path).map_err(about)?, ..Self::stdout() };
            match &sink.destination {
                Destination::Staged(replacement) => {
                    let place = place(path).map_err(about)?;
                    if places.contains(&place) {
                        return Err(about(io::Error::other("each algorithm needs its own file")));
                    }
                    places.push(place);
                    let guard = sink.guard.insert(Guard::new(path, options)?);
                    sink.own_files.extend(
                        guard
                            .own_files
                            .iter()
                            .cloned()
                            .chain(replacement.staging().map_err(about)?),
                    );
                }
                Destination::Direct(file) => {
                    sink.own_files.extend(OwnFile::open(file).map_err(about)?)
                }
                Destination::Stdout => {}
            }
            sinks.push(sink);
        }
        Ok(sinks)
    }

    pub fn flush(&mut self, coloured: bool) -> io::Result<()> {
        let written = self.destination.write_all(&self.buffer, coloured);
        self.buffer.clear();
        written
    }
}

/// One spelling for all the names of a file, which need not exist yet.
fn place(path: &Path) -> io::Result<PathBuf> {
    let target = link_chain(path)?.pop().unwrap_or_default();
    let directory = hashlanes::files::internal::directory_of(&target).canonicalize()?;
    Ok(directory.join(target.file_name().unwrap_or_default()))
}

//! Where results go: standard output, a stream that `-o` names, or a file that it replaces.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use hashlanes::files::internal::{Kind, stat_if_present};
use hashlanes::files::{OwnFile, Replacement};

use crate::os;

pub enum Destination {
    Stdout,
    /// A FIFO, a device or an inherited descriptor.
    Direct(File),
    Staged(Replacement),
}

impl Destination {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        // Replacing the file behind a descriptor would cut that descriptor off.
        if OwnFile::stdout().map_or(Ok(false), |own| own.is_at(path))? {
            Ok(Self::Stdout)
        } else if let Some(inherited) = super::descriptor::open(path) {
            inherited.map(Self::Direct)
        } else if stat_if_present(path, true)?.is_some_and(|old| old.kind != Kind::File) {
            File::options().write(true).open(path).map(Self::Direct)
        } else {
            Replacement::new(path).map(Self::Staged)
        }
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Direct(file) => file.is_terminal(),
            Self::Staged(_) => false,
        }
    }

    /// Whether this is a terminal, and the environment allows colour on it.
    pub fn takes_colour(&self) -> bool {
        let choice = match self {
            Self::Stdout => AutoStream::choice(&io::stdout()),
            Self::Direct(file) => AutoStream::choice(file),
            Self::Staged(_) => ColorChoice::Never,
        };
        self.is_terminal() && choice != ColorChoice::Never
    }

    pub fn write_all(&mut self, bytes: &[u8], coloured: bool) -> io::Result<()> {
        match self {
            // A Windows console shows escape sequences raw unless it is prepared for them.
            Self::Stdout if coloured => AutoStream::always(io::stdout()).write_all(bytes),
            Self::Direct(file) if coloured => AutoStream::always(file).write_all(bytes),
            Self::Stdout => os::Stdout.write_all(bytes).and_then(|()| os::Stdout.flush()),
            Self::Direct(file) => file.write_all(bytes),
            Self::Staged(replacement) => replacement.write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Staged(replacement) => replacement.commit(),
            _ => Ok(()),
        }
    }
}

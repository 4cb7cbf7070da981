//! The names to hash: those on the command line, or those that `--files0-from` gives.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;
use std::{io, slice};

use hashlanes::files::internal::has_input;
use hashlanes::files::{FileError, name};

use crate::args::Options;
use crate::escape::about;
use crate::os;
use crate::output::Console;

/// No system has longer paths. More than this without a NUL is some other kind of file.
const MAX_NAME_LEN: usize = 128 << 10;
const READ_LEN: usize = 64 << 10;
/// How long a pipe may be silent before the results so far get their turn.
const PATIENCE: Duration = Duration::from_millis(20);
const NOT_LINES: &str = "names must end in NUL, as from `find -print0`, but this has lines; \
                         convert it with `tr '\\n' '\\0'`";

pub enum Name {
    Given(Vec<u8>),
    /// The next name has not come yet.
    Awaited,
    Bad(FileError),
}

pub struct Names<'a> {
    given: slice::Iter<'a, Vec<u8>>,
    list: Option<List<'a>>,
}

struct List<'a> {
    path: &'a Path,
    /// Standard input has none.
    file: Option<File>,
    buffer: Vec<u8>,
    /// Where in the buffer the next name starts.
    start: usize,
    count: u64,
    ended: bool,
}

impl<'a> Names<'a> {
    pub fn new(options: &'a Options, console: &Console) -> io::Result<Self> {
        let open = |path: &'a Path| -> io::Result<List<'a>> {
            let name = &*name::of(path);
            console.consults(name)?;
            let file = (name != b"-").then(|| File::open(path)).transpose();
            let file = file.map_err(|error| about(name, &error))?;
            Ok(List { path, file, buffer: Vec::new(), start: 0, count: 0, ended: false })
        };
        let list = options.choosing.files0_from.as_deref().map(open).transpose()?;
        Ok(Self { given: options.files.iter(), list })
    }
}

impl Iterator for Names<'_> {
    type Item = Name;

    fn next(&mut self) -> Option<Name> {
        let Some(list) = &mut self.list else { return self.given.next().cloned().map(Name::Given) };
        list.next().unwrap_or_else(|error| Some(Name::Bad(FileError::new(list.path, error))))
    }
}

impl List<'_> {
    fn next(&mut self) -> io::Result<Option<Name>> {
        loop {
            let rest = &self.buffer[self.start..];
            if let Some(len) = rest.iter().position(|&byte| byte == 0) {
                let name = rest[..len].to_vec();
                self.start += len + 1;
                return self.check(name).map(Some);
            }
            if self.ended || rest.len() > MAX_NAME_LEN {
                let name = rest.to_vec();
                (self.start, self.ended) = (self.buffer.len(), true);
                return self.last(name);
            }
            if !has_input(self.file.as_ref(), PATIENCE) {
                return Ok(Some(Name::Awaited));
            }
            self.read()?;
        }
    }

    fn read(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let kept = self.buffer.len();
        self.buffer.resize(kept + READ_LEN, 0);
        let result = match &mut self.file {
            Some(file) => file.read(&mut self.buffer[kept..]),
            None => os::Stdin.read(&mut self.buffer[kept..]),
        };
        if result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
            self.buffer.truncate(kept);
            return Ok(());
        }
        self.buffer.truncate(result.as_ref().map_or(0, |len| kept + len));
        self.ended = !matches!(result, Ok(1..));
        result.map(drop)
    }

    /// What follows the last NUL. An editor may have put a line ending there.
    fn last(&mut self, name: Vec<u8>) -> io::Result<Option<Name>> {
        if matches!(&name[..], b"" | b"\n" | b"\r\n") {
            Ok(None)
        } else if name.contains(&b'\n') && !name::path(&name).exists() {
            Err(io::Error::other(NOT_LINES))
        } else if name.len() > MAX_NAME_LEN {
            Err(io::Error::other("a name is longer than 128 KiB"))
        } else {
            self.check(name).map(Some)
        }
    }

    fn check(&mut self, mut name: Vec<u8>) -> io::Result<Name> {
        self.count += 1;
        if self.count == 1 && !name::path(&name).exists() {
            if name.starts_with(b"\xff\xfe") || name.starts_with(b"\xfe\xff") {
                (self.start, self.ended) = (self.buffer.len(), true);
                return Err(io::Error::other(
                    "it is UTF-16, whose NULs do not end names; use UTF-8",
                ));
            }
            name = name.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&name).to_vec();
        }
        let cause = match &name[..] {
            b"" => "is empty, so the rest is not read",
            b"-" if self.file.is_none() => "is '-', but standard input is giving the names",
            _ if name.len() > MAX_NAME_LEN => "is longer than 128 KiB",
            _ => return Ok(Name::Given(name::of(&name::path(&name)).into_owned())),
        };
        if name.is_empty() {
            // Or /dev/zero would give errors without end.
            (self.start, self.ended) = (self.buffer.len(), true);
        }
        Err(io::Error::other(format!("name {} {cause}", self.count)))
    }
}

//! Where the bytes of a list come from.
//!
//! Some questions are about a whole list, so it must be possible to read it again. A stream is
//! therefore copied as it is read: to memory while it is short, then to a temporary file, up to a
//! limit. Losing the copy matters only if such a question comes up.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hashlanes_files::internal::{has_input, read_stdin};
use hashlanes_files::name;
use hashlanes_lists::{Claim, Entry};
use tempfile::SpooledTempFile;

/// How many bytes of a list on a pipe are copied, for an audit or before another spelling of a name
/// is tried. A list in a file has no limit.
pub const MAX_STREAM_LEN: u64 = 256 << 20;
const MAX_IN_MEMORY: usize = 4 << 20;
/// There may be a sidecar for every file, so one this short is read only once.
const MAX_KEPT: u64 = 512;

/// A checksum list that is yet to be read.
#[derive(Clone, Debug)]
pub struct List {
    pub(super) name: PathBuf,
    pub(super) origin: Origin,
    /// The stream, once it has been opened.
    stream: Option<Arc<Mutex<Stream>>>,
    /// The size of a regular file, once it has been looked at, and its bytes if they are few.
    on_disk: Option<(u64, Option<Arc<[u8]>>)>,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Path,
    Stdin,
    Memory(Arc<[u8]>),
    Entry(Box<Entry>),
}

impl List {
    /// The list in the file at `path`, which may be a FIFO.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { name: path.into(), origin: Origin::Path, stream: None, on_disk: None }
    }

    /// The list on standard input.
    pub fn stdin() -> Self {
        Self { origin: Origin::Stdin, ..Self::file("-") }
    }

    /// A list in memory. Its name may suggest an algorithm, and the file of a digest alone.
    pub fn bytes(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { origin: Origin::Memory(bytes.into().into()), ..Self::file(name) }
    }

    /// One digest for the file at `path`, where `-` is standard input.
    pub fn expect(path: impl Into<PathBuf>, claim: Claim) -> Self {
        let list = Self::file(path);
        Self { origin: Origin::Entry(Box::new(Entry::new(name::of(&list.name), claim))), ..list }
    }

    /// Whether opening or reading it may wait for another program.
    pub(super) fn is_stream(&self) -> bool {
        match self.origin {
            Origin::Path => self.on_disk.is_none() && !self.name.is_file(),
            Origin::Stdin => true,
            _ => false,
        }
    }

    /// Finds out whether it is a regular file, which has a directory and may have a journal.
    pub(super) fn look(&mut self) -> io::Result<()> {
        let found =
            matches!(self.origin, Origin::Path).then(|| self.name.metadata()).transpose()?;
        let Some(len) = found.filter(|own| own.is_file()).map(|own| own.len()) else {
            return Ok(());
        };
        let mut bytes = Vec::with_capacity(MAX_KEPT as usize + 1);
        if len <= MAX_KEPT {
            self.open(false, false)?.take(MAX_KEPT + 1).read_to_end(&mut bytes)?;
        }
        self.on_disk = Some((len, (bytes.len() as u64 == len).then(|| bytes.into())));
        Ok(())
    }

    /// Its size, if a look has shown it to be a regular file.
    pub(super) fn len_on_disk(&self) -> Option<u64> {
        self.on_disk.as_ref().map(|(len, _)| *len)
    }

    /// Its bytes from the start. Only the `last` reader can do without a stream's copy, and with
    /// `copies` off there is none.
    pub(super) fn open(&mut self, last: bool, copies: bool) -> io::Result<Bytes> {
        if let Some((_, Some(bytes))) = &self.on_disk {
            return Ok(Bytes::Memory(io::Cursor::new(bytes.clone())));
        }
        let file = match &self.origin {
            Origin::Memory(bytes) => return Ok(Bytes::Memory(io::Cursor::new(bytes.clone()))),
            Origin::Entry(_) => return Ok(Bytes::Memory(io::Cursor::default())),
            Origin::Path if self.stream.is_none() => Some(File::open(&self.name)?),
            _ => None,
        };
        if file.as_ref().map(File::metadata).transpose()?.is_some_and(|file| file.is_file()) {
            return Ok(Bytes::File(file.expect("it is regular"), 0));
        }
        let stream = self.stream.get_or_insert_with(|| {
            let copy = copies.then(|| SpooledTempFile::new(MAX_IN_MEMORY)).ok_or(String::new());
            Arc::new(Mutex::new(Stream { file, copy, len: 0, ended: false }))
        });
        Ok(Bytes::Stream(Tap { stream: stream.clone(), offset: Arc::default(), last }))
    }
}

/// An open list.
pub(super) enum Bytes {
    File(File, u64),
    Memory(io::Cursor<Arc<[u8]>>),
    Stream(Tap),
}

/// One reader's place in a stream.
#[derive(Clone)]
pub(super) struct Tap {
    stream: Arc<Mutex<Stream>>,
    offset: Arc<Mutex<u64>>,
    last: bool,
}

#[derive(Debug)]
struct Stream {
    /// Standard input has none.
    file: Option<File>,
    /// All that has been read, or why it was lost.
    copy: Result<SpooledTempFile, String>,
    len: u64,
    ended: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tap {
    /// Whether a read would return at once, or would after waiting up to `timeout`.
    pub fn has_input(&self, timeout: Duration) -> bool {
        let stream = lock(&self.stream);
        *lock(&self.offset) < stream.len || stream.ended || has_input(stream.file.as_ref(), timeout)
    }

    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let (stream, offset) = (&mut *lock(&self.stream), &mut *lock(&self.offset));
        let len = match &mut stream.copy {
            Err(why) if *offset < stream.len || !self.last => {
                return Err(io::Error::other(&why[..]));
            }
            Ok(copy) if *offset < stream.len => {
                copy.seek(SeekFrom::Start(*offset))?;
                copy.read(buffer)?
            }
            _ if stream.ended => 0,
            _ => stream.read_on(buffer)?,
        };
        *offset += len as u64;
        Ok(len)
    }
}

impl Stream {
    fn read_on(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.as_ref().map(|mut file| file.read(buffer));
        let len = len.unwrap_or_else(|| read_stdin(buffer))?;
        (self.len, self.ended) = (self.len + len as u64, len == 0);
        let Ok(copy) = &mut self.copy else { return Ok(len) };
        if self.len > MAX_STREAM_LEN {
            let limit = MAX_STREAM_LEN >> 20;
            self.copy = Err(format!(
                "the list is over the limit of {limit} MiB for a stream; save it to a file"
            ));
        } else if let Err(error) =
            copy.seek(SeekFrom::End(0)).and_then(|_| copy.write_all(&buffer[..len]))
        {
            let directory = std::env::temp_dir();
            let what = format!("cannot copy it to a temporary file in {}", directory.display());
            self.copy = Err(format!("{what} (see TMPDIR): {}", error.kind()));
        }
        Ok(len)
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            // On some systems, each open of `/dev/fd/3` shares one position.
            Self::File(file, offset) => {
                file.seek(SeekFrom::Start(*offset))?;
                file.read(buffer).inspect(|&len| *offset += len as u64)
            }
            Self::Memory(bytes) => bytes.read(buffer),
            Self::Stream(tap) => tap.read(buffer),
        }
    }
}

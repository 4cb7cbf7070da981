//! Windows, through the standard library where that is enough.

use std::borrow::Cow;
use std::fs::{self, File, FileType, Metadata};
use std::io::{self, Read};
use std::ops::{Range, RangeFrom};
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use winapi_util::HandleRef;

use super::{Cached, Kind, Links, Seen, Stat};
use crate::FileErrorKind;

/// The creation time, which spares opening nearly every file whose identity is in question.
pub(super) type Mark = Option<SystemTime>;

pub(crate) fn as_path(bytes: &[u8]) -> Cow<'_, Path> {
    Cow::Owned(into_path(bytes.to_vec()))
}

pub(crate) fn into_path(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// What follows the first `start` bytes of `path`.
pub(crate) fn tail(path: &Path, start: usize) -> &Path {
    path.to_str().and_then(|text| text.get(start..)).map_or(path, Path::new)
}

/// What is at `path`.
pub fn stat(path: &Path, follow: bool) -> io::Result<Stat> {
    if follow { fs::metadata(path) } else { fs::symlink_metadata(path) }.map(convert)
}

pub(crate) fn stat_file(file: &File) -> io::Result<Stat> {
    file.metadata().map(convert)
}

fn convert(metadata: Metadata) -> Stat {
    Stat {
        kind: kind(metadata.file_type()),
        len: metadata.len(),
        modified: metadata.modified().ok(),
        changed: None,
        mark: metadata.created().ok(),
    }
}

fn kind(file_type: FileType) -> Kind {
    match file_type {
        _ if file_type.is_file() => Kind::File,
        _ if file_type.is_dir() => Kind::Directory,
        _ if file_type.is_symlink() => Kind::Link,
        _ => Kind::Special,
    }
}

impl Stat {
    pub(crate) fn device(&self) -> u64 {
        0
    }
}

/// Whether an open failed for want of a descriptor.
pub fn is_out_of_descriptors(_: &io::Error) -> bool {
    false
}

pub(super) fn descriptor_limit() -> Option<u64> {
    None
}

pub(super) fn address_space_limit() -> Option<u64> {
    None
}

/// Which file a name leads to: its volume and its index there. It holds no handle, since Windows
/// cannot replace an open file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Identity(u64, u64, Mark);

impl Identity {
    /// That of the file or directory at `path`, through any links.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        // With no access asked for, even a file that another program has locked opens.
        const BACKUP_SEMANTICS: u32 = 0x0200_0000;
        Self::of(&File::options().access_mode(0).custom_flags(BACKUP_SEMANTICS).open(path)?)
    }

    /// That of an open file, if it is a regular one.
    pub fn of_file(file: &File) -> io::Result<Option<Self>> {
        winapi_util::file::typ(file)?.is_disk().then(|| Self::of(file)).transpose()
    }

    pub(crate) fn of_stdin() -> io::Result<Option<Self>> {
        Self::of_file(HandleRef::stdin().as_file())
    }

    pub(crate) fn of_stdout() -> io::Result<Option<Self>> {
        Self::of_file(HandleRef::stdout().as_file())
    }

    fn of(file: &File) -> io::Result<Self> {
        let known = winapi_util::file::information(file)?;
        Ok(Self(known.volume_serial_number(), known.file_index(), stat_file(file)?.mark))
    }

    /// Whether a file that has `stat` can be this one.
    pub(crate) fn may_be(&self, stat: &Stat) -> bool {
        self.2 == stat.mark
    }
}

/// Whether standard input is a file or a pipe, and not a console or `NUL`.
pub fn is_stdin_fed() -> bool {
    !winapi_util::file::typ(HandleRef::stdin()).is_ok_and(|kind| kind.is_char())
}

/// There is no asking, so a caller that is willing to wait is let into the read.
pub fn has_input(_: Option<&File>, patience: Duration) -> bool {
    !patience.is_zero()
}

/// One read of standard input.
pub fn read_stdin(buffer: &mut [u8]) -> io::Result<usize> {
    io::stdin().read(buffer)
}

pub(crate) struct Directory(PathBuf);

impl Directory {
    pub(crate) fn open(path: &Path, _follow: bool) -> io::Result<Self> {
        fs::read_dir(path).map(|_| Self(path.to_owned()))
    }

    pub(crate) fn identity(&self) -> io::Result<Identity> {
        Identity::of_path(&self.0)
    }

    pub(crate) fn stat(&self, name: &[u8], follow: bool) -> io::Result<Stat> {
        stat(&self.0.join(as_path(name)), follow)
    }

    pub(crate) fn list(
        &self,
        mut each: impl FnMut(&[u8], Option<Kind>) -> io::Result<()>,
    ) -> io::Result<()> {
        fs::read_dir(&self.0)?.try_for_each(|entry| {
            let entry = entry?;
            each(entry.file_name().as_encoded_bytes(), entry.file_type().ok().map(kind))
        })
    }
}

/// Every file is reached by its whole path.
#[derive(Default)]
pub(crate) struct Opener {}

impl Opener {
    pub(crate) fn new(_keeps_handle: bool) -> Self {
        Self {}
    }

    pub(crate) fn forget(&mut self) {}

    pub(crate) fn stat(&mut self, path: &Path, links: Links) -> io::Result<Stat> {
        stat(path, links == Links::Any)
    }

    pub(crate) fn open(&mut self, path: &Path, links: Links) -> Result<File, FileErrorKind> {
        let checked = match links {
            Links::Any => 0,
            Links::NotLast => 1,
            Links::None => usize::MAX,
        };
        if path.ancestors().take(checked).any(Path::is_symlink) {
            return Err(FileErrorKind::Link);
        }
        Ok(File::open(path)?)
    }
}

pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(crate) fn reopen(_: &File) -> Option<File> {
    None
}

pub(crate) fn read(mut file: &File, buffer: &mut [u8], offset: Option<u64>) -> io::Result<usize> {
    match offset {
        Some(offset) => file.seek_read(buffer, offset),
        None => file.read(buffer),
    }
}

pub(crate) fn is_seekable(_: &File) -> bool {
    true
}

pub(crate) fn read_cached(_: &File, _: &mut [u8], _: Option<u64>) -> Cached {
    Cached::Unknown
}

pub(crate) fn advise(_: &File, _: Range<u64>) {}

/// One read of `file`, or else of standard input. It waits as long as it takes.
pub(crate) fn read_stream(
    file: Option<&File>,
    buffer: &mut [u8],
    _patience: Duration,
) -> io::Result<Option<usize>> {
    match file {
        Some(mut file) => file.read(buffer),
        None => io::stdin().read(buffer),
    }
    .map(Some)
}

pub(crate) fn widen_pipe(_: Option<&File>) {}

pub(crate) fn with_whole_stdin<R>(_: impl FnOnce(&Arc<File>, Seen) -> Option<R>) -> Option<R> {
    None
}

/// No file is mapped, since a failing disk would end the process.
pub(crate) enum Mapping {}

impl Mapping {
    pub(crate) fn new(_: &File, _offset: u64, _len: usize) -> Option<Self> {
        None
    }

    pub(crate) fn seems_cached(&self) -> bool {
        match *self {}
    }

    pub(crate) fn is_spoilt(&self) -> bool {
        match *self {}
    }

    pub(crate) fn get(&self, _: RangeFrom<usize>) -> Option<&[u8]> {
        match *self {}
    }
}

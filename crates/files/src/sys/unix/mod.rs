//! Unix, with Linux's quicker calls where it has them.

mod directory;
mod open;
mod read;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub(crate) use hashlanes_os::mapping::Mapping;
use rustix::fs::{AtFlags, CWD, FileType};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Resource, getrlimit};

pub(crate) use self::directory::Directory;
pub(crate) use self::open::{Opener, open_stream, reopen};
pub(crate) use self::read::{
    advise, is_seekable, read, read_cached, read_stream, widen_pipe, with_whole_stdin,
};
pub use self::read::{has_input, read_stdin};
use super::{Kind, Stat};

/// A device and an inode.
pub(super) type Mark = (u64, u64);

pub(crate) fn as_path(bytes: &[u8]) -> &Path {
    OsStr::from_bytes(bytes).as_ref()
}

pub(crate) fn into_path(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

/// What follows the first `start` bytes of `path`.
pub(crate) fn tail(path: &Path, start: usize) -> &Path {
    path.as_os_str().as_bytes().get(start..).map_or(path, as_path)
}

/// What is at `path`.
pub fn stat(path: &Path, follow: bool) -> io::Result<Stat> {
    stat_at(CWD, path, follow)
}

pub(crate) fn stat_file(file: impl AsFd) -> io::Result<Stat> {
    Ok(convert(retry_on_intr(|| rustix::fs::fstat(&file))?))
}

fn stat_at(directory: impl AsFd, path: &Path, follow: bool) -> io::Result<Stat> {
    let flags = if follow { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
    Ok(convert(retry_on_intr(|| rustix::fs::statat(&directory, path, flags))?))
}

#[allow(clippy::unnecessary_cast, reason = "the fields' types differ between systems")]
fn convert(stat: rustix::fs::Stat) -> Stat {
    Stat {
        kind: kind(FileType::from_raw_mode(stat.st_mode)).unwrap_or(Kind::Special),
        len: stat.st_size as u64,
        modified: time(stat.st_mtime as i64, stat.st_mtime_nsec as u64),
        changed: time(stat.st_ctime as i64, stat.st_ctime_nsec as u64),
        mark: (stat.st_dev as u64, stat.st_ino as u64),
    }
}

fn kind(file_type: FileType) -> Option<Kind> {
    match file_type {
        FileType::RegularFile => Some(Kind::File),
        FileType::Directory => Some(Kind::Directory),
        FileType::Symlink => Some(Kind::Link),
        FileType::Unknown => None,
        _ => Some(Kind::Special),
    }
}

fn time(seconds: i64, nanoseconds: u64) -> Option<SystemTime> {
    let (epoch, span) = (SystemTime::UNIX_EPOCH, Duration::from_secs(seconds.unsigned_abs()));
    let whole = if seconds < 0 { epoch.checked_sub(span) } else { epoch.checked_add(span) };
    whole?.checked_add(Duration::from_nanos(nanoseconds))
}

impl Stat {
    /// Which file system holds the file.
    pub(crate) fn device(&self) -> u64 {
        self.mark.0
    }
}

/// Whether an open failed for want of a descriptor.
pub fn is_out_of_descriptors(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE))
}

pub(super) fn descriptor_limit() -> Option<u64> {
    getrlimit(Resource::Nofile).current
}

pub(super) fn address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return getrlimit(Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

/// Which file a name leads to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Identity(Mark);

impl Identity {
    /// That of the file or directory at `path`, through any links.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        Ok(Self(stat(path, true)?.mark))
    }

    /// That of an open file, if it is a regular one.
    pub fn of_file(file: impl AsFd) -> io::Result<Option<Self>> {
        stat_file(file).map(|stat| (stat.kind == Kind::File).then_some(Self(stat.mark)))
    }

    pub(crate) fn of_stdin() -> io::Result<Option<Self>> {
        Self::of_file(rustix::stdio::stdin())
    }

    pub(crate) fn of_stdout() -> io::Result<Option<Self>> {
        Self::of_file(rustix::stdio::stdout())
    }

    /// Whether a file that has `stat` can be this one.
    pub(crate) fn may_be(&self, stat: &Stat) -> bool {
        self.0 == stat.mark
    }
}

/// Whether standard input is a file or a pipe, and not a terminal or `/dev/null`.
pub fn is_stdin_fed() -> bool {
    let kind = |stat: rustix::fs::Stat| FileType::from_raw_mode(stat.st_mode);
    rustix::fs::fstat(rustix::stdio::stdin()).map(kind) != Ok(FileType::CharacterDevice)
}

//! Reads that wait, that never wait, and that wait only so long.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;

use crate::sys::{Cached, Kind, Seen};

/// One read, at `offset` or else at the file's own position.
pub(crate) fn read(file: &File, buffer: &mut [u8], offset: Option<u64>) -> io::Result<usize> {
    let mut read = || match offset {
        Some(offset) => rustix::io::pread(file, &mut *buffer, offset),
        None => rustix::io::read(file, &mut *buffer),
    };
    Ok(match read() {
        // A few regular files, as in /proc, heed the flag that guarded the open against FIFOs.
        Err(Errno::AGAIN) => fcntl_setfl(file, OFlags::empty()).and_then(|()| read()),
        result => result,
    }?)
}

pub(crate) fn is_seekable(file: &File) -> bool {
    rustix::io::pread(file, &mut [0u8; 0], 0) != Err(Errno::SPIPE)
}

/// Like [`read`], but only from the page cache. Any error is left for a plain read to report.
#[cfg(target_os = "linux")]
pub(crate) fn read_cached(file: &File, buffer: &mut [u8], offset: Option<u64>) -> Cached {
    let (buffers, flags) = (&mut [io::IoSliceMut::new(buffer)], rustix::io::ReadWriteFlags::NOWAIT);
    match rustix::io::preadv2(file, buffers, offset.unwrap_or(u64::MAX), flags) {
        Ok(len) => Cached::Read(len),
        Err(Errno::AGAIN) => Cached::Miss,
        Err(_) => Cached::Unknown,
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn read_cached(_: &File, _: &mut [u8], _: Option<u64>) -> Cached {
    Cached::Unknown
}

/// Asks the kernel to start fetching these bytes.
#[cfg(target_os = "linux")]
pub(crate) fn advise(file: &File, range: Range<u64>) {
    if let Some(len) = std::num::NonZeroU64::new(range.end.saturating_sub(range.start)) {
        // Advice that is refused costs only time.
        let _ = rustix::fs::fadvise(file, range.start, Some(len), rustix::fs::Advice::WillNeed);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn advise(_: &File, _: Range<u64>) {}

/// Whether a read of `file`, or else of standard input, would return at once, or does within
/// `patience`.
pub fn has_input(file: Option<&File>, patience: Duration) -> bool {
    let fd = file.map_or(rustix::stdio::stdin(), File::as_fd);
    let patience = Timespec::try_from(patience).ok();
    !matches!(
        poll(&mut [PollFd::new(&fd, PollFlags::IN)], patience.as_ref()),
        Ok(0) | Err(Errno::INTR)
    )
}

/// One read of standard input. It has no buffer here, so that a second reader gets exactly what is
/// left, and a bad descriptor is an error rather than an empty input.
pub fn read_stdin(buffer: &mut [u8]) -> io::Result<usize> {
    Ok(rustix::io::read(rustix::stdio::stdin(), buffer)?)
}

/// One read of `file`, or else of standard input, unless nothing comes within `patience`.
pub(crate) fn read_stream(
    file: Option<&File>,
    buffer: &mut [u8],
    patience: Duration,
) -> io::Result<Option<usize>> {
    if !has_input(file, patience) {
        return Ok(None);
    }
    match rustix::io::read(file.map_or(rustix::stdio::stdin(), File::as_fd), buffer) {
        Ok(len) => Ok(Some(len)),
        Err(Errno::AGAIN | Errno::INTR) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Lets a pipe hold more, so that its two ends wait for each other less often.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(file: Option<&File>) {
    const WIDE: usize = 256 << 10;
    let fd = file.map_or(rustix::stdio::stdin(), File::as_fd);
    if rustix::pipe::fcntl_getpipe_size(fd).is_ok_and(|len| len < WIDE) {
        // A refusal costs only time.
        let _ = rustix::pipe::fcntl_setpipe_size(fd, WIDE);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_pipe(_: Option<&File>) {}

/// Offers standard input to `take`, if it is a regular file of which nothing has been read. If it is
/// taken, it is left at its end, as a read would leave it.
pub(crate) fn with_whole_stdin<R>(take: impl FnOnce(&Arc<File>, Seen) -> Option<R>) -> Option<R> {
    let stdin = rustix::stdio::stdin();
    let stat = super::stat_file(stdin).ok().filter(|stat| stat.kind == Kind::File)?;
    rustix::fs::tell(stdin).ok().filter(|&offset| offset == 0)?;
    let taken = take(&Arc::new(stdin.try_clone_to_owned().ok()?.into()), stat.seen())?;
    rustix::fs::seek(stdin, rustix::fs::SeekFrom::Start(stat.len)).ok().map(|_| taken)
}

//! The system calls behind a replacement, and what stands in for them where they are missing.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Creates a file in `directory` that has no name until it is linked.
#[cfg(target_os = "linux")]
pub(super) fn create_nameless(directory: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, open};
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    Ok(open(directory, flags, Mode::from_raw_mode(0o666))?.into())
}

#[cfg(target_os = "linux")]
pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, &source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn create_nameless(_: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(unix)]
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    Ok(rustix::io::retry_on_intr(|| rustix::fs::access(path, rustix::fs::Access::WRITE_OK))?)
}

#[cfg(not(unix))]
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_dir() {
        tempfile::tempfile_in(path).map(drop)
    } else {
        File::options().write(true).open(path).map(drop)
    }
}

/// Creates a file that, if it is to be `private`, nobody else can open before it gets its mode.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
pub(super) fn create_new(path: &Path, private: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if private { 0o600 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

/// Gives `new` the owner, mode and extended attributes of `old`, or fails. The error is
/// `PermissionDenied` if the owner cannot be kept.
#[cfg(unix)]
pub(super) fn inherit(new: &File, old: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let (theirs, ours) = (fs::metadata(old)?, new.metadata()?);
    if (ours.uid(), ours.gid()) != (theirs.uid(), theirs.gid()) {
        fchown(new, Some(theirs.uid()), Some(theirs.gid())).map_err(|error| {
            match error.kind() {
                ErrorKind::PermissionDenied | ErrorKind::InvalidInput => {
                    io::Error::new(ErrorKind::PermissionDenied, "the file's owner cannot be kept")
                }
                _ => error,
            }
        })?;
    }
    #[cfg(target_os = "linux")]
    copy_attributes(new, old)?;
    // A file system with no modes refuses to set one, but gives every file the same.
    if new.metadata()?.mode() != theirs.mode() {
        new.set_permissions(theirs.permissions())?;
    }
    Ok(())
}

/// A new file has the access list of its directory here.
#[cfg(not(unix))]
pub(super) fn inherit(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Access control lists are among these attributes.
#[cfg(target_os = "linux")]
fn copy_attributes(new: &File, old: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};
    use rustix::io::{Errno, retry_on_intr};
    const MAX_LEN: usize = 64 << 10;
    // The directory may have given the new file a list that the old one lacks.
    match retry_on_intr(|| fremovexattr(new, "system.posix_acl_access")) {
        Ok(()) | Err(Errno::NODATA | Errno::NOTSUP) => {}
        Err(error) => return Err(error.into()),
    }
    let (mut names, mut value) = (vec![0; MAX_LEN], vec![0; MAX_LEN]);
    let len = match retry_on_intr(|| listxattr(old, &mut names[..])) {
        Err(Errno::NOTSUP) => 0,
        len => len?,
    };
    // Those in `security.` describe the old content, or are the system's to set.
    let wanted = |name: &&[u8]| name.starts_with(b"user.") || name.starts_with(b"system.");
    for name in names[..len].split(|&byte| byte == 0).filter(wanted) {
        let len = retry_on_intr(|| getxattr(old, name, &mut value[..]))?;
        retry_on_intr(|| fsetxattr(new, name, &value[..len], XattrFlags::empty()))?;
    }
    Ok(())
}

/// Waits until the disk has the file. Some file systems report a full disk only here.
pub(super) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // There `sync_all` is F_FULLFSYNC, which network shares refuse with various errors.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced.or_else(forgive_refusal)
}

/// Makes a rename in `directory` survive a power cut.
pub(super) fn sync_directory(directory: &Path) -> io::Result<()> {
    // Windows cannot open a directory so, and one may be writable without being readable.
    match File::open(directory) {
        Err(error) if cfg!(windows) || error.kind() == ErrorKind::PermissionDenied => Ok(()),
        opened => sync(&opened?),
    }
}

/// A file system that cannot sync has still been written to.
fn forgive_refusal(error: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(&error) == Some(rustix::io::Errno::NOTSUP) {
        return Ok(());
    }
    match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::forgive_refusal;

    #[test]
    fn only_a_refusal_to_sync_is_forgiven() {
        for refusal in [Errno::NOTSUP, Errno::INVAL, Errno::NOSYS] {
            assert!(forgive_refusal(refusal.into()).is_ok());
        }
        for failure in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(forgive_refusal(failure.into()).is_err());
        }
    }
}

//! Names such as `/dev/fd/3` and `/dev/stderr`, which stand for a descriptor and not for a file.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use hashlanes::files::link_chain;

/// Opens the descriptor that `path` stands for, if it stands for one.
pub fn open(path: &Path) -> Option<io::Result<File>> {
    let chain = match link_chain(path) {
        Ok(chain) => chain,
        Err(error) => return Some(Err(error)),
    };
    chain.into_iter().find_map(|link| {
        let number = link.file_name()?.to_str()?.parse().ok()?;
        let directory = fs::canonicalize(link.parent()?).ok()?;
        let ours = fs::canonicalize("/dev/fd").is_ok_and(|own| own == directory);
        let descriptors = ours || (directory.starts_with("/proc") && directory.ends_with("fd"));
        descriptors
            .then(|| ours.then(|| duplicate(number)).flatten().map_or_else(|| append(&link), Ok))
    })
}

/// Linux opens the file afresh under such a name. Only a duplicate shares the shell's offset.
#[cfg(target_os = "linux")]
fn duplicate(number: i32) -> Option<File> {
    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
    // Were the descriptor closed, the one that stands for the process could take its number.
    fs::symlink_metadata(format!("/dev/fd/{number}")).ok()?;
    let process = pidfd_open(getpid(), PidfdFlags::empty()).ok()?;
    pidfd_getfd(process, number, PidfdGetfdFlags::empty()).ok().map(File::from)
}

#[cfg(not(target_os = "linux"))]
fn duplicate(_: i32) -> Option<File> {
    None
}

fn append(link: &Path) -> io::Result<File> {
    // The link's own mode says how the descriptor was opened.
    if fs::symlink_metadata(link)?.permissions().readonly() {
        return Err(io::Error::other("the descriptor is not open for writing"));
    }
    File::options().append(true).open(link)
}

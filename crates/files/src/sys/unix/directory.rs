//! Lists a directory, and looks at its entries without a walk along the whole path.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, retry_on_intr};

use super::{Identity, as_path, kind, stat_at, stat_file};
use crate::sys::{Kind, Stat};

pub(crate) struct Directory(OwnedFd);

impl Directory {
    pub(crate) fn open(path: &Path, follow: bool) -> io::Result<Self> {
        let mut flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        flags.set(OFlags::NOFOLLOW, !follow);
        Ok(Self(retry_on_intr(|| rustix::fs::open(path, flags, Mode::empty()))?))
    }

    pub(crate) fn identity(&self) -> io::Result<Identity> {
        Ok(Identity(stat_file(&self.0)?.mark))
    }

    pub(crate) fn stat(&self, name: &[u8], follow: bool) -> io::Result<Stat> {
        stat_at(&self.0, as_path(name), follow)
    }

    /// Gives each name, and its kind if the listing has that.
    pub(crate) fn list(
        &self,
        mut each: impl FnMut(&[u8], Option<Kind>) -> io::Result<()>,
    ) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        let mut buffer = [std::mem::MaybeUninit::uninit(); 32 << 10];
        #[cfg(target_os = "linux")]
        let mut entries = rustix::fs::RawDir::new(&self.0, &mut buffer);
        #[cfg(not(target_os = "linux"))]
        let mut entries = rustix::fs::Dir::read_from(&self.0)?;
        #[allow(clippy::while_let_on_iterator, reason = "Linux's entries borrow their buffer")]
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Err(Errno::INTR) if cfg!(target_os = "linux") => continue,
                entry => entry?,
            };
            let name = entry.file_name().to_bytes();
            if !matches!(name, b"." | b"..") {
                each(name, kind(entry.file_type()))?;
            }
        }
        Ok(())
    }
}

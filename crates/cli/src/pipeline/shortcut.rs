//! Reaches a file through a handle on its directory, which spares the kernel a walk along the
//! whole path. It is only ever a shortcut: on any failure the caller goes the long way.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::sync::LazyLock;

use rustix::fs::{AtFlags, Mode, OFlags, open, openat, statat};
use rustix::process::{Resource, getrlimit};

use crate::os::{self, FileId};

/// Where descriptors are scarce, files have the better use for them.
static AFFORDABLE: LazyLock<bool> =
    LazyLock::new(|| getrlimit(Resource::Nofile).current.is_none_or(|limit| limit >= 1024));
const PATH_MAX: usize = 4096;

#[derive(Default)]
pub struct Shortcut {
    directory: Vec<u8>,
    /// A handle does not outlive a wait for input, during which its directory may be replaced.
    epoch: u64,
    handle: Option<OwnedFd>,
}

impl Shortcut {
    pub fn open(&mut self, path: &[u8], epoch: u64) -> Option<File> {
        let (directory, base) = self.split(path, epoch)?;
        openat(directory, base, OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty())
            .ok()
            .map(File::from)
    }

    /// The size of a regular file other than `except`.
    pub fn regular_size(
        &mut self,
        path: &[u8],
        epoch: u64,
        except: Option<&FileId>,
    ) -> Option<u64> {
        let (directory, base) = self.split(path, epoch)?;
        let stat = statat(directory, base, AtFlags::empty()).ok()?;
        FileId::if_regular(&stat).filter(|id| Some(id) != except)?;
        stat.st_size.try_into().ok()
    }

    /// A directory is opened when it comes a second time in a row.
    fn split<'a>(&mut self, path: &'a [u8], epoch: u64) -> Option<(&OwnedFd, &'a [u8])> {
        let (directory, base) = os::split_base(path);
        // An over-long path must fail whichever way it is reached.
        if directory.is_empty() || path.len() >= PATH_MAX || !*AFFORDABLE {
            return None;
        }
        if (directory, epoch) != (&self.directory, self.epoch) {
            directory.clone_into(&mut self.directory);
            (self.epoch, self.handle) = (epoch, None);
        } else if self.handle.is_none() {
            self.handle = open(directory, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok();
        }
        Some((self.handle.as_ref()?, base))
    }
}

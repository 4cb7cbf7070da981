//! A directory that reads must stay inside.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::sys;

/// A directory that [`Input::beneath`](crate::Input::beneath) never leaves.
///
/// On Unix the system call that opens a file also refuses the links, so swapping a file or a
/// directory for a link during the run gains nothing. Elsewhere links are looked for just before.
#[derive(Clone, Debug)]
pub struct Root {
    paths: Arc<Paths>,
    pub(crate) follow: bool,
}

#[derive(Debug)]
struct Paths {
    given: PathBuf,
    /// The same directory by a path that has no link, so that any link met later is below it.
    real: PathBuf,
}

impl Root {
    /// The directory at `path`, which may itself be reached through links. It is not kept open.
    pub fn new(path: impl Into<PathBuf>) -> io::Result<Self> {
        let given = path.into();
        sys::Directory::open(&given, true)?;
        let real = fs::canonicalize(&given)?;
        Ok(Self { paths: Arc::new(Paths { given, real }), follow: false })
    }

    /// Allows links below the directory, wherever they lead. Names with `..` are still refused.
    pub fn follow_links(self, follow: bool) -> Self {
        Self { follow, ..self }
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.paths.given
    }

    /// The absolute path, with no link in it.
    pub fn real_path(&self) -> &Path {
        &self.paths.real
    }

    /// Whether a path stays below any directory that it starts in.
    pub fn contains(relative: &Path) -> bool {
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    }
}

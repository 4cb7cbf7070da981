//! Directory walks, in the byte order of whole paths.
//!
//! A walk is cut into tasks: listing a directory, or looking at a run of its names. A task's result
//! is a run of entries in which later tasks hold their places. Threads do the tasks ahead of the
//! reader, earliest path first, and the reader does any that it needs before they get to it. No
//! directory stays open between tasks.

mod ahead;
mod exclude;
mod excludes;
mod gitignore;
mod sieve;
mod sizes;
mod task;

use std::iter::FusedIterator;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, io, vec};

use self::ahead::Ahead;
pub use self::exclude::Exclude;
use self::excludes::{Excludes, Patterns};
use self::sizes::Stats;
use self::task::{Item, Walker};
use crate::own_file::{OwnFile, OwnFiles};
use crate::sys::{Kind, Stat};
use crate::{FileError, FileErrorKind};

/// The files under a directory, hidden ones too, in the byte order of whole paths.
///
/// ```
/// use hashlanes::files::{EntryKind, Walk};
///
/// let mut bytes = 0;
/// for entry in Walk::new("src").exclude(["*.tmp".parse()?]) {
///     let entry = entry?;
///     if entry.kind == EntryKind::File {
///         bytes += entry.len;
///     }
/// }
/// assert!(bytes > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    root: PathBuf,
    follow: bool,
    exclude: Arc<Patterns>,
    /// The name of the root in the directory where the patterns start, if that is not the root.
    anchor: Option<String>,
    gitignore: bool,
    own_files: Arc<OwnFiles>,
    io_depth: Option<usize>,
    stats: Stats,
}

impl Walk {
    /// A walk of the directory `root`, which may itself be a link.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            follow: false,
            exclude: Arc::default(),
            anchor: None,
            gitignore: false,
            own_files: Arc::default(),
            io_depth: None,
            stats: Stats::All,
        }
    }

    /// The directory that is walked.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The same walk of another directory. The two share their patterns.
    pub fn at(&self, root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..self.clone() }
    }

    /// Gives what each link leads to instead of the link. A loop or a dangling link is an error.
    pub fn follow_links(self, follow: bool) -> Self {
        Self { follow, ..self }
    }

    /// Whether it follows links.
    pub fn follows_links(&self) -> bool {
        self.follow
    }

    /// Also leaves out what matches these patterns. A matching directory is not entered.
    pub fn exclude(mut self, patterns: impl IntoIterator<Item = Exclude>) -> Self {
        Arc::make_mut(&mut self.exclude).extend(patterns);
        self
    }

    /// Leaves out `.git`, and what `.gitignore` files name, with or without a repository.
    ///
    /// Inside a repository, the `.gitignore` files above the root and `.git/info/exclude` count
    /// too. The user's global file never does, so that everybody gets the same list.
    pub fn gitignore(self, gitignore: bool) -> Self {
        Self { gitignore, ..self }
    }

    /// Its patterns, as they read where the root has the name `root_name`, and whether it heeds
    /// `.gitignore` files.
    #[doc(hidden)]
    pub fn exclusions(&self, root_name: &[u8]) -> (Vec<String>, bool) {
        let excludes = Excludes::new(self.exclude.clone(), &self.root, None);
        (excludes.anchored(&String::from_utf8_lossy(root_name)), self.gitignore)
    }

    /// Takes the patterns of `other` in place of its own, as they read where the root has the name
    /// `root_name`.
    #[doc(hidden)]
    pub fn excluding_as(self, other: &Self, root_name: &[u8]) -> Self {
        let anchor = Some(String::from_utf8_lossy(root_name).trim_matches('/').to_owned());
        Self { exclude: other.exclude.clone(), gitignore: other.gitignore, anchor, ..self }
    }

    /// Whether it has any pattern, or heeds `.gitignore` files.
    pub fn excludes_any(&self) -> bool {
        self.gitignore || !self.exclude.is_empty()
    }

    /// Also leaves out this file.
    pub fn skip(mut self, file: OwnFile) -> Self {
        Arc::make_mut(&mut self.own_files).insert(file);
        self
    }

    /// Keeps at most this many listings and `stat`s in flight. At 1, no thread is started.
    pub fn io_depth(self, depth: usize) -> Self {
        Self { io_depth: Some(depth), ..self }
    }

    /// Looks at only a sample of the regular files, while they are small and the storage is quick.
    /// The entry of any other has a guess for its size and no times, and may be a file to
    /// [`skip`](Self::skip). [`Input::entry`](crate::Input::entry) and [`Entry::looked_at`] mend that.
    #[doc(hidden)]
    pub fn sparing_stats(self) -> Self {
        Self { stats: Stats::Samples, ..self }
    }

    /// The same, but it looks at no regular file that the listing shows to be one.
    #[doc(hidden)]
    pub fn without_stats(self) -> Self {
        Self { stats: Stats::Fewest, ..self }
    }

    /// The depth of a hasher that was given one, unless the walk has its own.
    pub(crate) fn or_io_depth(self, depth: Option<usize>) -> Self {
        Self { io_depth: self.io_depth.or(depth), ..self }
    }
}

impl IntoIterator for Walk {
    type Item = Result<Entry, FileError>;
    type IntoIter = Entries;

    fn into_iter(self) -> Entries {
        let ahead = Ahead::new(Walker::new(self));
        let first = ahead.start();
        Entries { ahead, stack: vec![first.into_iter()] }
    }
}

/// Something that a walk found, other than a directory. Finding it did not open it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The root, and then the path below it with `/` as the separator.
    pub path: PathBuf,
    /// What it is.
    pub kind: EntryKind,
    /// Its size in bytes.
    pub len: u64,
    /// When its content last changed.
    pub modified: Option<SystemTime>,
    /// When its content or its metadata last changed. Only Unix records this.
    pub changed: Option<SystemTime>,
    /// Where in `path` the part below the root starts.
    root_len: usize,
    pub(crate) follow: bool,
    pub(crate) device: u64,
    /// If its `stat` was spared: the files that it must not be.
    pub(crate) unseen: Option<Arc<OwnFiles>>,
}

/// What an [`Entry`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum EntryKind {
    /// A regular file.
    File,
    /// A symbolic link, in a walk that does not follow them.
    Link,
    /// A FIFO, a socket or a device.
    Special,
}

impl Entry {
    /// The path below the walk's root.
    pub fn relative(&self) -> &Path {
        crate::sys::tail(&self.path, self.root_len)
    }

    /// The entry with its true size and times, unless it proves to be left out.
    #[doc(hidden)]
    pub fn looked_at(mut self) -> Result<Option<Self>, FileError> {
        let Some(own) = self.unseen.take() else { return Ok(Some(self)) };
        let stat = crate::sys::stat(&self.path, self.follow);
        self.with_stat(stat, &own)
    }

    fn with_stat(self, stat: io::Result<Stat>, own: &OwnFiles) -> Result<Option<Self>, FileError> {
        let is_own = |stat| Ok((own.has(&stat, &self.path, self.follow)?, stat));
        let stat = match stat.and_then(is_own) {
            Ok((true, _)) => return Ok(None),
            Ok((_, stat)) => stat,
            Err(error) => return Err(FileError::new(self.path, error)),
        };
        let kind = match stat.kind {
            Kind::File => EntryKind::File,
            Kind::Link => EntryKind::Link,
            Kind::Special => EntryKind::Special,
            Kind::Directory => return Err(FileError::new(self.path, FileErrorKind::Changed)),
        };
        let Stat { len, modified, changed, .. } = stat;
        Ok(Some(Self { kind, len, modified, changed, device: stat.device(), ..self }))
    }
}

/// A [`Walk`] under way. Dropping it stops its threads.
pub struct Entries {
    ahead: Ahead,
    /// What is left of each task's result, from the root down.
    stack: Vec<vec::IntoIter<Item>>,
}

impl Iterator for Entries {
    type Item = Result<Entry, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.stack.last_mut()?.next() {
                Some(Item::Found(found)) => return Some(found),
                Some(Item::Later(place)) => self.stack.push(self.ahead.take(&place).into_iter()),
                None => drop(self.stack.pop()),
            }
        }
    }
}

impl FusedIterator for Entries {}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries").finish_non_exhaustive()
    }
}

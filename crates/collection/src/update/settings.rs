//! The settings of an update.

use std::path::PathBuf;
use std::time::Duration;

use hashlanes_files::{FileHasher, FileHasherBuilder, Walk};
use hashlanes_lists::Style;
use hashlanes_registry::Algorithm;

use super::scope::Source;

/// An update of one checksum list, which is created if it does not exist.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use hashlanes::files::Walk;
/// use hashlanes::files::update::Update;
///
/// # let directory = tempfile::tempdir()?;
/// # let list = directory.path().join("SHA256SUMS");
/// let update = Update::new(&list).walk(Walk::new("src"));
/// let first = update.run(|_| ControlFlow::Continue(()))?;
/// let second = update.run(|_| ControlFlow::Continue(()))?;
/// assert_eq!((second.added, second.unchanged), (0, first.added));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Update {
    pub(super) list: PathBuf,
    pub(super) sources: Vec<Source>,
    pub(super) hasher: FileHasherBuilder,
    pub(super) algorithms: Vec<Algorithm>,
    pub(super) style: Style,
    pub(super) prune: bool,
    pub(super) force: bool,
    pub(super) accept: bool,
    pub(super) dry_run: bool,
    pub(super) forget_exclusions: bool,
    pub(super) save_interval: Duration,
}

impl Update {
    /// An update of the list at `list`, so far of no files. Names in the list are relative to the
    /// current directory, as they are for a check.
    pub fn new(list: impl Into<PathBuf>) -> Self {
        Self {
            list: list.into(),
            sources: Vec::new(),
            hasher: FileHasher::builder(),
            algorithms: Vec::new(),
            style: Style::default(),
            prune: false,
            force: false,
            accept: false,
            dry_run: false,
            forget_exclusions: false,
            save_interval: Duration::from_secs(3),
        }
    }

    /// Also covers the regular files that `walk` finds. If any walk has exclusions, the journal
    /// remembers them in place of those that it had. If none has, those of the journal hold.
    pub fn walk(mut self, walk: Walk) -> Self {
        self.sources.push(Source::Walk(Box::new(walk)));
        self
    }

    /// Also covers one regular file.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.push(Source::File(path.into()));
        self
    }

    /// Reads files with these settings. Their algorithms and their order of results are not used.
    pub fn hasher(self, hasher: FileHasherBuilder) -> Self {
        Self { hasher, ..self }
    }

    /// The algorithms of a new list. By default that is the one in its name, or else SHA-256. A list
    /// that has others is refused.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self { algorithms: algorithms.into_iter().collect(), ..self }
    }

    /// The style of a new list. One that has lines keeps theirs.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Removes the lines of files that are gone from the walked directories. A directory that
    /// would lose more than half of its lines keeps them all: it may not be mounted.
    pub fn prune(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Lets [`prune`](Self::prune) remove any number of lines.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Takes the new content of the covered files that an earlier run reported as suspect, if it is
    /// still what was reported.
    pub fn accept(self, accept: bool) -> Self {
        Self { accept, ..self }
    }

    /// Reads and reports as usual, and writes nothing.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Drops the journal's exclusions, even if no walk has any.
    pub fn forget_exclusions(self, forget_exclusions: bool) -> Self {
        Self { forget_exclusions, ..self }
    }

    /// How often finished work is saved; every three seconds by default. A list that takes longer
    /// than a quarter of that to write is saved less often.
    pub fn save_interval(self, save_interval: Duration) -> Self {
        Self { save_interval, ..self }
    }
}

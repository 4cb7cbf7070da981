//! The settings of a check or an audit.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashlanes_files::{FileHasher, Walk, name};
use hashlanes_lists::Dialect;
use hashlanes_registry::Algorithm;

use crate::shard::Shard;

/// The settings of a check or an audit.
#[derive(Clone)]
#[must_use]
pub struct Verifier {
    pub(super) hasher: FileHasher,
    pub(super) dialect: Dialect,
    pub(super) part_size: Option<u64>,
    pub(super) strict: bool,
    pub(super) ignore_missing: bool,
    pub(super) directory: Option<PathBuf>,
    pub(super) prefix: Option<Vec<u8>>,
    pub(super) only: Vec<Vec<u8>>,
    pub(super) shard: Option<Shard>,
    pub(super) moves: bool,
    pub(super) trees: Option<Arc<WalkOf>>,
}

type WalkOf = dyn Fn(&Path) -> Walk + Send + Sync;

impl Default for Verifier {
    fn default() -> Self {
        Self::new(FileHasher::builder().build())
    }
}

impl Verifier {
    /// A verifier that reads files as `hasher` does. The lists choose the algorithms.
    pub fn new(hasher: FileHasher) -> Self {
        Self {
            hasher: hasher.to_builder().in_order(true).build(),
            dialect: Dialect::default(),
            part_size: None,
            strict: true,
            ignore_missing: false,
            directory: None,
            prefix: None,
            only: Vec::new(),
            shard: None,
            moves: false,
            trees: None,
        }
    }

    /// Which lines are read. This replaces any [`algorithms`](Self::algorithms).
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Uses only digests in these algorithms. A line in another is passed over if one of these
    /// checks the same file, and is bad otherwise.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        let pinned =
            if matches!(self.dialect, Dialect::Zero(_)) { Dialect::Zero } else { Dialect::Any };
        self.dialect(pinned(algorithms.into_iter().collect()))
    }

    /// The part size of S3 digests, which is otherwise searched for.
    pub fn part_size(self, bytes: u64) -> Self {
        Self { part_size: Some(bytes), ..self }
    }

    /// Whether a bad line fails its list, as it does by default. With `false` it is only reported,
    /// as GNU's commands do.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether a list passes although some of its files do not exist. In an audit it never does.
    pub fn ignore_missing(self, ignore_missing: bool) -> Self {
        Self { ignore_missing, ..self }
    }

    /// The directory in which the names of a check start. The paths of lists do not.
    pub fn directory(self, directory: impl Into<PathBuf>) -> Self {
        Self { directory: Some(directory.into()), ..self }
    }

    /// Takes this directory off each name that starts with it. `/` and `\` are alike in it.
    pub fn strip_prefix(self, prefix: impl Into<PathBuf>) -> Self {
        Self { prefix: Some(name::of(&prefix.into()).into_owned()), ..self }
    }

    /// Checks only the entries at or under `path`, and under any other that is given so. The check
    /// fails if one of the paths has none.
    pub fn only(mut self, path: impl AsRef<Path>) -> Self {
        self.only.push(name::normal(&name::of(path.as_ref())).into_owned());
        self
    }

    /// Checks only the entries in this part, which may have none.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Whether an audit hashes the new files, to report those that are missing ones as moved.
    pub fn find_moves(self, moves: bool) -> Self {
        Self { moves, ..self }
    }

    /// Makes a check take each name for a directory, and each digest for the
    /// [tree digest](hashlanes_files::TreeRun) of the walk that `walk_of` gives, less the list itself.
    pub fn trees(self, walk_of: impl Fn(&Path) -> Walk + Send + Sync + 'static) -> Self {
        Self { trees: Some(Arc::new(walk_of)), ..self }
    }

    /// Whether a file is in the part that is checked. `met` hears of each path that it lies under.
    pub(super) fn selects(&self, listed: &[u8], name: &[u8], mut met: impl FnMut(usize)) -> bool {
        let is_under =
            |path: &[u8]| [listed, name].iter().any(|own| name::is_under(&name::normal(own), path));
        let paths = self.only.iter().enumerate().filter(|(_, path)| is_under(path));
        (paths.map(|(at, _)| met(at)).count() > 0 || self.only.is_empty())
            && self.shard.is_none_or(|shard| shard.has(listed))
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("dialect", &self.dialect).finish_non_exhaustive()
    }
}

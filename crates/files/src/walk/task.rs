//! The two tasks of a walk: listing a directory, and looking at a run of its names.

use std::io;
use std::ops::Range;
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::excludes::Excludes;
use super::gitignore::Ignores;
use super::sizes::{Sizes, Stats};
use super::{Entry, EntryKind, Walk};
use crate::sys::{self, Directory, Identity, Kind, Pace};
use crate::{FileError, FileErrorKind};

/// How many names one task looks at, on quick storage and on slow.
const RUN_LEN: usize = 256;
const SLOW_RUN_LEN: usize = 16;

/// Where a task's result belongs: the first path that it can give, and a serial number.
pub(super) type Place = (Arc<[u8]>, u64);

pub(super) enum Item {
    Found(Result<Entry, FileError>),
    Later(Place),
}

pub(super) enum Task {
    /// The directory whose path is the task's place, and the one that holds it.
    List(Option<Arc<Scope>>),
    Look(Arc<Listing>, Range<usize>),
}

/// What a task found, and the tasks that follow from it.
#[derive(Default)]
pub(super) struct Findings {
    pub items: Vec<Item>,
    pub tasks: Vec<(Place, Task)>,
    /// How many names it keeps in memory.
    pub names: usize,
}

/// A directory that is being walked, as those below it need to know it.
pub(super) struct Scope {
    parent: Option<Arc<Scope>>,
    identity: Identity,
    ignores: Ignores,
}

pub(super) struct Listing {
    scope: Arc<Scope>,
    /// The directory's path, ready to have a name appended.
    prefix: Arc<[u8]>,
    /// A directory's name ends in `/` here, which sorts it as the paths under it sort.
    names: Vec<u8>,
    children: Vec<Child>,
}

/// Where a name is. A directory may hold a million of them.
struct Child {
    start: u32,
    len: u16,
    /// Whether the listing says that it is a regular file.
    is_regular: bool,
}

/// What all the tasks of a walk share.
pub(super) struct Walker {
    pub walk: Walk,
    pub pace: Pace,
    root_prefix: Arc<[u8]>,
    excludes: Excludes,
    sizes: Sizes,
    serial: AtomicU64,
}

impl Walker {
    pub(super) fn new(walk: Walk) -> Self {
        let root_prefix = prefix_of(&walk.root);
        let excludes = Excludes::new(walk.exclude.clone(), &walk.root, walk.anchor.clone());
        Self {
            walk,
            pace: Pace::default(),
            root_prefix,
            excludes,
            sizes: Sizes::default(),
            serial: AtomicU64::new(0),
        }
    }

    pub(super) fn start(&self) -> Findings {
        let mut findings = Findings::default();
        match self.excludes.fault() {
            Some(kind) => {
                findings.items.push(Item::Found(Err(FileError::new(&self.walk.root, kind))))
            }
            None => self.defer(&mut findings, self.root_prefix.clone(), Task::List(None)),
        }
        findings
    }

    pub(super) fn run(&self, place: &Place, task: Task) -> Findings {
        let mut findings = Findings::default();
        let (prefix, result) = match task {
            Task::List(parent) => (place.0.clone(), self.list(&place.0, parent, &mut findings)),
            Task::Look(listing, run) => {
                let directory = self.open(&listing.prefix);
                let look = |directory| self.look(&directory, &listing, run, &mut findings);
                (listing.prefix.clone(), directory.map(look).map_err(FileErrorKind::Io))
            }
        };
        if let Err(kind) = result {
            findings.items.push(Item::Found(Err(FileError::new(self.path_of(&prefix), kind))));
        }
        findings
    }

    fn defer(&self, findings: &mut Findings, path: Arc<[u8]>, task: Task) {
        let place = (path, self.serial.fetch_add(1, Relaxed));
        findings.items.push(Item::Later(place.clone()));
        findings.tasks.push((place, task));
    }

    fn path_of(&self, prefix: &[u8]) -> std::path::PathBuf {
        match prefix.len() == self.root_prefix.len() {
            true => self.walk.root.clone(),
            false => sys::into_path(prefix[..prefix.len() - 1].to_vec()),
        }
    }

    fn open(&self, prefix: &[u8]) -> io::Result<Directory> {
        let follow = self.walk.follow || prefix.len() == self.root_prefix.len();
        let open = || Directory::open(&self.path_of(prefix), follow);
        // Files that are being hashed may hold the last descriptors for a moment.
        for _ in 0..100 {
            match open() {
                Err(error) if sys::is_out_of_descriptors(&error) => {}
                opened => return opened,
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        open()
    }

    fn list(
        &self,
        prefix: &Arc<[u8]>,
        parent: Option<Arc<Scope>>,
        findings: &mut Findings,
    ) -> Result<(), FileErrorKind> {
        let mut ignores = parent.as_ref().map(|scope| scope.ignores.clone()).unwrap_or_default();
        if self.walk.gitignore {
            let above = if parent.is_none() { ignores.add_above(&self.walk.root) } else { Ok(()) };
            // Without its rules, a directory would give files that were meant to be left out.
            if let Err(error) = above.and_then(|()| ignores.enter(prefix, self.root_prefix.len())) {
                findings.items.push(Item::Found(Err(error)));
                return Err(FileErrorKind::Io(io::Error::other(
                    "not entered, for want of its ignore rules",
                )));
            }
        }
        let start = Instant::now();
        let directory = self.open(prefix)?;
        let identity = directory.identity()?;
        let mut above = std::iter::successors(parent.as_deref(), |scope| scope.parent.as_deref());
        if above.any(|scope| scope.identity == identity) {
            return Err(FileErrorKind::Loop);
        }
        let scope = Arc::new(Scope { parent, identity, ignores });
        let mut listing =
            Listing { scope, prefix: prefix.clone(), names: Vec::new(), children: Vec::new() };
        let mut relative = prefix[self.root_prefix.len()..].to_vec();
        let own_names = self.walk.own_files.names_in(&identity);
        directory.list(|name, kind| match own_names.is_some_and(|own| own.contains(name)) {
            true => Ok(()),
            false => self.add(&directory, &mut listing, &mut relative, name, kind),
        })?;
        self.pace.record(start.elapsed() / (1 + listing.children.len() / 64) as u32);

        let Listing { names, children, .. } = &mut listing;
        children.sort_unstable_by_key(|child| child.name(names));
        let (count, run_len) = (children.len(), self.run_len());
        if count <= run_len {
            self.look(&directory, &listing, 0..count, findings);
            return Ok(());
        }
        findings.names = count;
        let listing = Arc::new(listing);
        for first in (0..count).step_by(run_len) {
            let task = Task::Look(listing.clone(), first..count.min(first + run_len));
            self.defer(findings, [prefix, listing.name(first)].concat().into(), task);
        }
        Ok(())
    }

    fn run_len(&self) -> usize {
        if self.pace.is_slow() { SLOW_RUN_LEN } else { RUN_LEN }
    }

    /// Adds a name to `listing`, unless it is left out. `relative` is the directory's path below
    /// the root.
    fn add(
        &self,
        directory: &Directory,
        listing: &mut Listing,
        relative: &mut Vec<u8>,
        name: &[u8],
        kind: Option<Kind>,
    ) -> io::Result<()> {
        let follow = self.walk.follow;
        let is_directory = match kind.filter(|&kind| !(follow && kind == Kind::Link)) {
            Some(kind) => Ok(kind == Kind::Directory),
            None => directory.stat(name, follow).map(|stat| stat.kind == Kind::Directory),
        };
        let name_start = relative.len();
        relative.extend(name);
        let is_left_out = |is_directory| {
            self.excludes.matches(relative, is_directory)
                || self.walk.gitignore
                    && (name == b".git" || listing.scope.ignores.matches(relative, is_directory))
        };
        // A name of unknown kind stays unless that does not matter, so its error is reported.
        let left_out = is_directory
            .as_ref()
            .map_or_else(|_| is_left_out(true) && is_left_out(false), |&kind| is_left_out(kind));
        let is_directory = is_directory.unwrap_or(false);
        relative.truncate(name_start);
        if !left_out {
            let start = listing.names.len();
            listing.names.extend(name);
            listing.names.extend(is_directory.then_some(b'/'));
            let place = start.try_into().ok().zip((listing.names.len() - start).try_into().ok());
            let (start, len) = place.ok_or(io::ErrorKind::OutOfMemory)?;
            listing.children.push(Child { start, len, is_regular: kind == Some(Kind::File) });
        }
        Ok(())
    }

    fn look(&self, directory: &Directory, listing: &Listing, run: Range<usize>, to: &mut Findings) {
        let (start, follow, own) = (Instant::now(), self.walk.follow, &self.walk.own_files);
        let mut stats = 0;
        to.items.reserve(run.len());
        to.names += run.len();
        for (index, turn) in run.clone().zip(self.sizes.turns(run.len())) {
            let name = listing.name(index);
            let path = [&listing.prefix, name].concat();
            if name.ends_with(b"/") {
                self.defer(to, path.into(), Task::List(Some(listing.scope.clone())));
                continue;
            }
            let guess = match self.walk.stats {
                _ if !listing.children[index].is_regular => None,
                Stats::Samples if !self.pace.is_slow() => self.sizes.guess(turn),
                Stats::Fewest => Some(0),
                _ => None,
            };
            let entry = Entry {
                path: sys::into_path(path),
                kind: EntryKind::File,
                len: guess.unwrap_or(0),
                modified: None,
                changed: None,
                root_len: self.root_prefix.len(),
                follow,
                device: 0,
                unseen: guess.map(|_| own.clone()),
            };
            if guess.is_some() {
                to.items.push(Item::Found(Ok(entry)));
                continue;
            }
            stats += 1;
            let found = entry.with_stat(directory.stat(name, follow), own).transpose();
            if let Some(Ok(entry)) = found.as_ref().filter(|_| self.walk.stats == Stats::Samples) {
                self.sizes.record(entry.len);
            }
            to.items.extend(found.map(Item::Found));
        }
        if stats >= 8 {
            self.pace.record(start.elapsed() / (stats / 8));
        }
    }
}

impl Listing {
    fn name(&self, index: usize) -> &[u8] {
        self.children[index].name(&self.names)
    }
}

impl Child {
    fn name<'a>(&self, names: &'a [u8]) -> &'a [u8] {
        &names[self.start as usize..][..self.len.into()]
    }
}

/// `root` and one separator. On Windows `photos\` has its own, and `C:` must get none.
fn prefix_of(root: &Path) -> Arc<[u8]> {
    let bytes = root.as_os_str().as_encoded_bytes();
    let is_drive = bytes.ends_with(b":")
        && matches!(root.components().next_back(), Some(Component::Prefix(_)));
    let is_ready =
        is_drive || bytes.last().is_none_or(|&byte| std::path::is_separator(byte.into()));
    [bytes, if is_ready { b"" } else { b"/" }].concat().into()
}

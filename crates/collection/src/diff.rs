//! Comparing two trees by content.
//!
//! Both trees are walked side by side, and their files share one queue, so two disks are read at
//! once. Two files of different sizes are not read. A file that is on one side only is read only if
//! the other side has such a file of its size, which it may have moved to.
//!
//! ```
//! use hashlanes::files::diff::{Comparison, Difference};
//! use hashlanes::files::{FileHasher, Walk};
//!
//! let (old, new) = (tempfile::tempdir()?, tempfile::tempdir()?);
//! std::fs::write(old.path().join("a"), "abc")?;
//! std::fs::write(new.path().join("b"), "abc")?;
//! let hasher = FileHasher::builder().build();
//! let differences: Vec<_> = Comparison::new(&hasher, Walk::new(old.path()), Walk::new(new.path())).collect();
//! assert!(matches!(&differences[..], [Difference::Moved(moved)] if moved.to == b"b"));
//! # Ok::<(), std::io::Error>(())
//! ```

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::iter::Peekable;
use std::time::Duration;
use std::{fmt, fs};

use hashlanes_files::internal::wait;
use hashlanes_files::{
    Entries, Entry, EntryKind, FileError, FileErrorKind, FileHasher, Input, Next, Progress, Queue,
    Walk, name,
};

pub use crate::moves::Move;
use crate::moves::{Pairs, Stray};
use crate::packed;

/// Pairs are started this many at a time between results.
const FEED_LEN: usize = 128;

/// One way in which two trees differ. A name is a path below the roots.
#[derive(Debug)]
#[non_exhaustive]
pub enum Difference {
    /// Both have the name, with another content, link target or kind.
    Differs(Vec<u8>),
    /// A file of the first tree has another name in the second.
    Moved(Move),
    /// Only the first tree has the name.
    OnlyInFirst(Vec<u8>),
    /// Only the second tree has the name.
    OnlyInSecond(Vec<u8>),
    /// Something could not be read, so nothing is known of it.
    Failed(FileError),
}

/// The differences between two trees: those of shared names in their order, and then the others.
/// Links are compared by their targets' text. Modes, times and empty directories do not count.
pub struct Comparison {
    walks: [Peekable<Entries>; 2],
    roots: [std::path::PathBuf; 2],
    queue: Queue<Job>,
    /// The digest of the first file of the pair that is coming back.
    first: Option<Box<[u8]>>,
    /// On each side, the directories that could not be listed.
    unlisted: [HashSet<Vec<u8>>; 2],
    lone: Vec<Lone>,
    /// How many of the lone files have been started, once the walks have ended.
    started: Option<usize>,
    sizes: [HashSet<u64>; 2],
    rest: Option<VecDeque<Difference>>,
}

/// A name that one side lacks.
struct Lone {
    side: usize,
    name: Vec<u8>,
    entry: Option<Entry>,
    digest: Option<Box<[u8]>>,
}

enum Job {
    Known(Difference),
    First,
    Second(Vec<u8>),
    Lone(usize),
}

impl Comparison {
    /// Starts to compare the trees of two walks, by the first algorithm of `hasher`.
    pub fn new(hasher: &FileHasher, first: Walk, second: Walk) -> Self {
        let algorithm =
            hasher.algorithms().first().copied().unwrap_or(hashlanes_registry::Algorithm::SHA256);
        Self {
            roots: [first.root().into(), second.root().into()],
            walks: [first, second].map(|walk| hasher.adapt(walk).into_iter().peekable()),
            queue: hasher.to_builder().algorithms([algorithm]).in_order(true).build().queue(),
            first: None,
            unlisted: Default::default(),
            lone: Vec::new(),
            started: None,
            sizes: Default::default(),
            rest: None,
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.queue.progress()
    }

    /// Like [`next`](Iterator::next), but gives up after about `timeout`.
    pub fn next_timeout(&mut self, timeout: Duration) -> Next<Difference> {
        let start = std::time::Instant::now();
        loop {
            if let Some(rest) = &mut self.rest {
                return rest.pop_front().map_or(Next::Done, Next::Ready);
            }
            let has_more = (0..FEED_LEN).all(|_| self.queue.is_full() || self.feed());
            let left = timeout.saturating_sub(start.elapsed());
            let (job, file) = match self.queue.pop_timeout(if has_more && !self.queue.is_full() {
                Duration::ZERO
            } else {
                left
            }) {
                Next::Ready(output) => output,
                Next::Done if !has_more => {
                    self.rest = Some(self.settle());
                    continue;
                }
                _ if left.is_zero() => return Next::Pending,
                _ => continue,
            };
            let first = self.first.take();
            match (job, file.map(|file| file.map(|file| packed::one(&file.digests[0])))) {
                (Job::Known(difference), _) => return Next::Ready(difference),
                (_, Some(Err(error))) => return Next::Ready(Difference::Failed(error)),
                (Job::First, digest) => self.first = digest.and_then(Result::ok),
                (Job::Second(name), Some(Ok(digest)))
                    if first.as_ref().is_some_and(|first| *first != digest) =>
                {
                    return Next::Ready(Difference::Differs(name));
                }
                (Job::Lone(at), digest) => self.lone[at].digest = digest.and_then(Result::ok),
                _ => {}
            }
        }
    }

    /// Takes one step. Returns whether there was one to take.
    fn feed(&mut self) -> bool {
        if let Some(at) = self.started {
            let Some(Lone { side, entry, .. }) = self.lone.get_mut(at) else { return false };
            let entry = entry.take().filter(|entry| self.sizes[1 - *side].contains(&entry.len));
            entry.into_iter().for_each(|entry| self.queue.push(input(Job::Lone(at), entry)));
            self.started = Some(at + 1);
            return true;
        }
        for side in 0..2 {
            if let Some(Err(error)) = self.walks[side].next_if(Result::is_err) {
                let below = error.path.strip_prefix(&self.roots[side]).unwrap_or(&error.path);
                self.unlisted[side].insert(name::of(below).into_owned());
                self.queue.push(Input::note(Job::Known(Difference::Failed(error))));
                return true;
            }
        }
        let [first, second] =
            self.walks.each_mut().map(|walk| walk.peek().and_then(|entry| entry.as_ref().ok()));
        let name_of = |entry: &Entry| name::of(entry.relative()).into_owned();
        let (order, name) = match (first.map(name_of), second.map(name_of)) {
            (Some(one), Some(other)) => (one.cmp(&other), one.min(other)),
            (Some(name), None) => (Ordering::Less, name),
            (None, Some(name)) => (Ordering::Greater, name),
            (None, None) => {
                self.started = Some(0);
                return true;
            }
        };
        let takes = [order.is_le(), order.is_ge()];
        match [0, 1].map(|side| takes[side].then(|| self.walks[side].next()?.ok()).flatten()) {
            [Some(one), Some(other)] => self.compare(name, one, other),
            entries => {
                let (side, entry) = entries
                    .into_iter()
                    .enumerate()
                    .find_map(|(side, entry)| Some((side, entry?)))
                    .expect("one has it");
                let entry = Some(entry).filter(|entry| entry.kind != EntryKind::Special);
                self.sizes[side].extend(entry.as_ref().map(|entry| entry.len));
                self.lone.push(Lone { side, name, entry, digest: None });
            }
        }
        true
    }

    fn compare(&mut self, name: Vec<u8>, one: Entry, other: Entry) {
        if one.kind != other.kind || one.len != other.len && one.kind == EntryKind::File {
            self.queue.push(Input::note(Job::Known(Difference::Differs(name))));
        } else if one.kind != EntryKind::Special {
            self.queue.push(input(Job::First, one));
            self.queue.push(input(Job::Second(name), other));
        }
    }

    /// The moves, and then the names that stay on one side.
    fn settle(&mut self) -> VecDeque<Difference> {
        // What could not be listed on one side may well be there.
        let is_unknown = |lone: &Lone| {
            let mut directories = memchr::memchr_iter(b'/', &lone.name).chain([0, lone.name.len()]);
            directories.any(|len| self.unlisted[1 - lone.side].contains(&lone.name[..len]))
        };
        let lone: Vec<_> =
            std::mem::take(&mut self.lone).into_iter().filter(|lone| !is_unknown(lone)).collect();
        let unread = [&b"first"[..], b"second"];
        let strays: Vec<_> = (lone.iter())
            .map(|own| {
                let digest = Some(own.digest.as_deref().unwrap_or(unread[own.side]));
                Stray {
                    name: &own.name,
                    expected: digest.filter(|_| own.side == 0),
                    found: digest.filter(|_| own.side == 1),
                }
            })
            .collect();
        let pairs = Pairs::by_content(&strays, false);
        let moved = |(own, to): (&Lone, &Option<u32>)| {
            Some(Move { from: own.name.clone(), to: lone[(*to)? as usize].name.clone(), files: 1 })
        };
        let mut rest: VecDeque<_> =
            lone.iter().zip(&pairs.to).filter_map(moved).map(Difference::Moved).collect();
        for (_, own) in lone
            .into_iter()
            .enumerate()
            .filter(|(at, _)| pairs.to[*at].or(pairs.from[*at]).is_none())
        {
            rest.push_back(if own.side == 0 {
                Difference::OnlyInFirst(own.name)
            } else {
                Difference::OnlyInSecond(own.name)
            });
        }
        rest
    }
}

/// A file's content, or a link's target.
fn input(job: Job, entry: Entry) -> Input<Job> {
    if entry.kind != EntryKind::Link {
        return Input::entry(job, entry);
    }
    match fs::read_link(&entry.path) {
        // The mark keeps a link apart from a file that holds its target's name.
        Ok(to) => {
            Input::bytes(job, entry.path, [b"\0link\0", to.as_os_str().as_encoded_bytes()].concat())
        }
        Err(error) => Input::failed(job, FileError::new(entry.path, FileErrorKind::Io(error))),
    }
}

impl Iterator for Comparison {
    type Item = Difference;

    fn next(&mut self) -> Option<Difference> {
        wait(|timeout| self.next_timeout(timeout))
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

//! One digest for a whole directory.

use std::time::{Duration, Instant};
use std::{fmt, fs};

use hashlanes_registry::{AnyHasher, DigestBytes};

use crate::settings::Settings;
use crate::{Entries, EntryKind, FileError, Input, Next, Progress, Queue, Run, Walk};

/// The digest of a directory, under way.
///
/// It is the hash of `hashlanes/tree` and a zero byte, followed by a record for each regular file
/// and symbolic link in path order: `f` or `l`, the path below the root with `/` as the separator,
/// a zero byte, and the hash of the file's content or the link's target.
///
/// It gives each error that it meets or, if it met none, the digests at the end. A FIFO, a socket
/// or a device is an error.
pub struct TreeRun {
    run: Run<Leaves, Leaf>,
    /// One for each algorithm, until there is an error or an end.
    roots: Option<Vec<AnyHasher>>,
}

struct Leaves(Entries);

struct Leaf {
    kind: u8,
    /// The length of the path below the root.
    len: usize,
}

impl TreeRun {
    pub(crate) fn new(settings: &Settings, walk: Walk) -> Self {
        let settings = Settings { in_order: true, times: false, ..settings.clone() };
        let mut roots: Vec<_> =
            settings.algorithms.iter().map(|a| a.hasher_on(settings.cpu)).collect();
        roots.iter_mut().for_each(|root| root.update(b"hashlanes/tree\0"));
        Self {
            run: Run::new(Queue::new(settings), Leaves(walk.sparing_stats().into_iter())),
            roots: Some(roots),
        }
    }

    /// Like [`next`](Iterator::next), but gives up after about `timeout`.
    pub fn next_timeout(&mut self, timeout: Duration) -> Next<<Self as Iterator>::Item> {
        self.next_timeout_with(timeout, |_| ())
    }

    /// Like [`next_timeout`](Self::next_timeout), and shows `seen` each file that has been hashed.
    pub fn next_timeout_with(
        &mut self,
        timeout: Duration,
        mut seen: impl FnMut(&crate::HashedFile),
    ) -> Next<<Self as Iterator>::Item> {
        let start = Instant::now();
        loop {
            let (leaf, file) = match self.run.next_timeout(timeout.saturating_sub(start.elapsed()))
            {
                Next::Ready((leaf, Some(Ok(file)))) => (leaf, file),
                Next::Ready((_, Some(Err(error)))) => {
                    self.roots = None;
                    return Next::Ready(Err(error));
                }
                Next::Ready((_, None)) => continue,
                Next::Pending => return Next::Pending,
                Next::Done => {
                    let Some(roots) = self.roots.take() else { return Next::Done };
                    return Next::Ready(Ok(roots.into_iter().map(AnyHasher::finalize).collect()));
                }
            };
            if leaf.kind == b'f' {
                seen(&file);
            }
            let path = file.path.as_os_str().as_encoded_bytes();
            for (root, digest) in self.roots.iter_mut().flatten().zip(&file.digests[..]) {
                for part in [&[leaf.kind], &path[path.len() - leaf.len..], &[0], &digest[..]] {
                    root.update(part);
                }
            }
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.run.progress()
    }
}

impl Iterator for TreeRun {
    type Item = Result<Vec<DigestBytes>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        crate::hashed::wait(|timeout| self.next_timeout(timeout))
    }
}

impl fmt::Debug for TreeRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeRun").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Iterator for Leaves {
    type Item = Input<Leaf>;

    fn next(&mut self) -> Option<Input<Leaf>> {
        let entry = match self.0.next()? {
            Ok(entry) => entry,
            Err(error) => return Some(Input::failed(Leaf { kind: 0, len: 0 }, error)),
        };
        let len = entry.relative().as_os_str().len();
        if entry.kind != EntryKind::Link {
            return Some(Input::entry(Leaf { kind: b'f', len }, entry));
        }
        let leaf = Leaf { kind: b'l', len };
        Some(match fs::read_link(&entry.path) {
            Ok(to) => Input::bytes(leaf, entry.path, to.into_os_string().into_encoded_bytes()),
            Err(error) => Input::failed(leaf, FileError::new(entry.path, error)),
        })
    }
}

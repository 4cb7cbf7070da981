//! What an update tells its caller.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use hashlanes_files::{FileError, Progress};
use hashlanes_registry::Algorithm;

use super::decide::Suspicion;
use crate::moves::Move;

/// The observer hears of progress this often while files are read.
pub(super) const TICK: Duration = Duration::from_millis(50);

/// Something that happened during an [`Update`](super::Update).
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A new file's line has been saved.
    Added(&'a Path),
    /// An edited or accepted file is about to get its new digest.
    Changed(&'a Path),
    /// A file differs, and keeps its line until it is restored or accepted.
    Suspect(&'a Path, Suspicion),
    /// Listed files are about to get their new names.
    Moved(&'a Move),
    /// A listed file is gone, and its line is kept.
    Missing(&'a Path),
    /// The same, for a file that an earlier run reported.
    StillMissing(&'a Path),
    /// A listed file is gone, and its line is about to be removed.
    Removed(&'a Path),
    /// A directory is not pruned, since it would lose so many of so many lines.
    NotPruned(&'a Path, u64, u64),
    /// The journal is damaged. Files whose records are lost are read, and are suspect if they differ.
    JournalDamaged,
    /// No file was found under a directory that the list has files in. Their lines are kept.
    Empty(&'a Path),
    /// A file or directory could not be read. Any line that it has is kept.
    Failed(&'a FileError),
    /// The list has no tags, no file that was tried matches its line, and this algorithm is used.
    Assumed(Algorithm),
    /// Sent many times a second, so that the observer can end the run. It also follows the last
    /// report before a digest is replaced or removed, so an observer that buffers can flush.
    Progress(Progress),
}

/// How many files met each fate in an [`Update`](super::Update).
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// New files.
    pub added: u64,
    /// Modified files that have a new digest.
    pub changed: u64,
    /// Files that were not read, or whose digest stayed the same.
    pub unchanged: u64,
    /// Files that differ, and keep their lines.
    pub suspect: u64,
    /// Files that have new names.
    pub moved: u64,
    /// Files that are gone and still listed.
    pub missing: u64,
    /// Files that are gone and no longer listed.
    pub removed: u64,
    /// Files and directories that could not be read, directories that were found empty or were not
    /// pruned, and a damaged journal.
    pub failed: u64,
    /// Symbolic links that were not followed.
    pub links: u64,
    /// FIFOs, sockets and devices, which are not hashed.
    pub special: u64,
    /// Whether the observer ended the run.
    pub stopped: bool,
}

impl Summary {
    /// Whether the run finished, with nothing suspect and nothing failed.
    pub fn passed(&self) -> bool {
        self.suspect + self.failed == 0 && !self.stopped
    }
}

/// Counts events and passes them on.
pub(super) struct Report<'a> {
    observer: &'a mut dyn FnMut(Event<'_>) -> ControlFlow<()>,
    pub summary: Summary,
}

impl<'a> Report<'a> {
    pub fn new(observer: &'a mut dyn FnMut(Event<'_>) -> ControlFlow<()>) -> Self {
        Self { observer, summary: Summary::default() }
    }

    pub fn tell(&mut self, event: Event<'_>) {
        let summary = &mut self.summary;
        match event {
            Event::Added(_) => summary.added += 1,
            Event::Changed(_) => summary.changed += 1,
            Event::Suspect(..) => summary.suspect += 1,
            Event::Moved(moved) => summary.moved += moved.files,
            Event::Missing(_) | Event::StillMissing(_) => summary.missing += 1,
            Event::Removed(_) => summary.removed += 1,
            Event::Failed(_) | Event::Empty(_) | Event::NotPruned(..) | Event::JournalDamaged => {
                summary.failed += 1
            }
            Event::Assumed(_) | Event::Progress(_) => {}
        }
        summary.stopped |= (self.observer)(event).is_break();
    }

    /// Asks the observer whether to go on, while there is no progress to show.
    pub fn goes_on(&mut self) -> bool {
        self.tell(Event::Progress(Progress::default()));
        !self.summary.stopped
    }
}

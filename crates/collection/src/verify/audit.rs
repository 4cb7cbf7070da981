//! An audit: one verdict for each path that is listed or present.
//!
//! A path may be listed more than once, as with several algorithms. So the lists are read twice:
//! first to count each path's lines, then to check them. Only regular files below the root are
//! opened, through no link unless the walk follows links. Last, a walk looks for new files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use hashlanes_files::internal::wait;
use hashlanes_files::{
    Entries, Entry, EntryKind, FileError, FileHasher, Input, Next, Progress, Walk, name,
};
use hashlanes_registry::{Algorithm, DigestBytes};

use super::checks::{Checks, own_files};
use super::ledger::Ledger;
use super::report::{AuditSummary, Diagnosis, Report, Verdict};
use super::strays::Strays;
use crate::journal;

/// The reports of [`Verifier::audit`](super::Verifier::audit). The last is [`Report::Audited`].
pub struct Audit {
    checks: Checks,
    ledger: Ledger,
    phase: Phase,
    strays: Option<Strays>,
    copies: Copies,
    /// How the lists would spell the root.
    root_name: Vec<u8>,
    summary: AuditSummary,
    skipped: u64,
    /// Whether all of the lists, and all of the directory, could be looked at.
    complete: bool,
}

enum Phase {
    Checking(Walk),
    Searching(Box<Entries>),
    Matching,
    Closing(Box<dyn Iterator<Item = Report> + Send>),
    Done,
}

impl Audit {
    pub(super) fn new(checks: Checks, walk: Walk) -> Self {
        Self {
            strays: checks.feed.verifier.moves.then(Strays::default),
            phase: Phase::Checking(checks.feed.verifier.hasher.adapt(walk)),
            copies: Copies::new(&checks.feed.verifier.hasher),
            checks,
            ledger: Ledger::default(),
            root_name: Vec::new(),
            summary: AuditSummary::default(),
            skipped: 0,
            complete: true,
        }
    }

    /// Whether all reports have been taken, and the directory holds exactly the listed files.
    pub fn passed(&self) -> bool {
        self.summary.passed
    }

    /// The paths of [`Verifier::only`](super::Verifier::only) that no entry so far lies under.
    pub fn unmet(&self) -> impl Iterator<Item = PathBuf> {
        self.checks.unmet()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.strays.as_ref().and_then(Strays::progress).unwrap_or_else(|| self.checks.progress())
    }

    /// Like [`next`](Iterator::next), but gives up after about `timeout` while it hashes.
    pub fn next_timeout(&mut self, timeout: Duration) -> Next<Report> {
        loop {
            let report = match &mut self.phase {
                Phase::Checking(walk) => match self.checks.next_timeout(timeout) {
                    Next::Ready(Report::File(file)) => {
                        let file = match self.checks.feed.lists.names() {
                            Ok(names) => {
                                let key = names.key(file.first_name.as_ref().unwrap_or(&file.name));
                                self.ledger.settle(names, key, file)
                            }
                            Err(_) => Some(file),
                        };
                        match &mut self.strays {
                            Some(strays) => file.and_then(|file| strays.listed(file)),
                            None => file,
                        }
                        .map(Report::File)
                    }
                    Next::Ready(report) => Some(report),
                    Next::Pending => return Next::Pending,
                    Next::Done => {
                        let (walk, root) = (walk.clone(), walk.root().to_owned());
                        self.phase = Phase::Matching;
                        match self.search(walk) {
                            Err(error) => Some(Report::Unsearched(FileError::new(root, error))),
                            // The caller may want to show what it has, as the walk can be long.
                            Ok(()) => return Next::Pending,
                        }
                    }
                },
                Phase::Searching(entries) => match entries.next() {
                    Some(Ok(entry)) => self.found(entry),
                    Some(Err(error)) => Some(Report::Unsearched(error)),
                    None => {
                        self.phase = Phase::Matching;
                        None
                    }
                },
                Phase::Matching => match self
                    .strays
                    .as_mut()
                    .map_or(Next::Done, |strays| strays.hash(&self.checks, timeout))
                {
                    Next::Ready(error) => Some(Report::Unsearched(error)),
                    Next::Pending => return Next::Pending,
                    Next::Done => {
                        let reports =
                            self.strays.take().map(|strays| strays.into_reports(&mut self.checks));
                        self.phase = Phase::Closing(Box::new(reports.into_iter().flatten()));
                        None
                    }
                },
                Phase::Closing(reports) => reports.next().or_else(|| {
                    self.phase = Phase::Done;
                    let AuditSummary { new, moved, .. } = self.summary;
                    self.summary.passed = self.checks.passed() && self.complete && new + moved == 0;
                    Some(Report::Audited(self.summary))
                }),
                Phase::Done => return Next::Done,
            };
            if let Some(report) = report {
                return Next::Ready(self.count(report));
            }
        }
    }

    /// Starts the search for new files. Without one of the lists, all its files would be new.
    fn search(&mut self, mut walk: Walk) -> io::Result<()> {
        let feed = &mut self.checks.feed;
        if !self.complete || feed.known.is_empty() {
            return Ok(());
        } else if !self.ledger.is_settled(feed.lists.names()?, self.skipped) && self.checks.passed()
        {
            return Err(io::Error::other("a list changed during the audit"));
        }
        let feed = &self.checks.feed;
        self.root_name = feed.known[0].list.place.root_name().into_owned();
        for (at, known) in feed.known.iter().enumerate() {
            let list = feed.lists.list(at);
            walk = own_files(list)?.into_iter().fold(walk, Walk::skip);
            if let Some(len) = list.len_on_disk() {
                self.copies.add(&list.name, len);
            }
            if let Some(Ok(settings)) = known.list.journal.as_ref() {
                let journal = journal::journal_of(&list.name)?;
                self.copies.add(&journal, journal.metadata()?.len());
                if !walk.excludes_any() && known.list.place.beside.is_empty() {
                    walk = walk.excluding_as(&settings.exclusions(), &known.list.place.root_name());
                }
            }
        }
        self.phase = Phase::Searching(Box::new(walk.without_stats().into_iter()));
        Ok(())
    }

    fn found(&mut self, entry: Entry) -> Option<Report> {
        let (feed, name) = (&self.checks.feed, name::of(entry.relative()));
        if feed.lists.has(&name)
            || !feed.verifier.selects(&name::join(&self.root_name, &name), &name, drop)
        {
            return None;
        }
        let entry = match entry.looked_at() {
            Ok(entry) => entry?,
            Err(error) => return Some(Report::Unsearched(error)),
        };
        match (entry.kind, &mut self.strays) {
            (EntryKind::Link, _) => self.summary.links += 1,
            (EntryKind::Special, _) => self.summary.special += 1,
            _ if self.copies.has(&entry) => {}
            (_, Some(strays)) => {
                return strays.unlisted(entry).map(|entry| Report::New(entry.relative().into()));
            }
            (_, None) => return Some(Report::New(entry.relative().into())),
        }
        None
    }

    fn count(&mut self, report: Report) -> Report {
        let summary = &mut self.summary;
        match &report {
            Report::File(file) => {
                summary.likely_corrupt +=
                    u64::from(file.diagnosis == Some(Diagnosis::LikelyCorrupt));
                *match file.verdict {
                    Verdict::Ok => &mut summary.ok,
                    Verdict::Failed => &mut summary.failed,
                    Verdict::Unreadable => &mut summary.unreadable,
                    Verdict::Missing => &mut summary.missing,
                } += 1;
            }
            Report::End(end) => {
                self.skipped += end.skipped;
                self.complete &= end.error.is_none() && end.entries() + end.skipped > 0;
            }
            Report::New(_) => summary.new += 1,
            Report::Moved(moved) => summary.moved += moved.files,
            Report::Unsearched(_) => self.complete = false,
            _ => {}
        }
        report
    }
}

/// Recognises the copies of an audit's own lists and journals that a mirror holds.
struct Copies {
    hasher: FileHasher,
    /// By size: the files that have not been hashed yet, and the digests of the others.
    originals: HashMap<u64, (Vec<PathBuf>, HashSet<DigestBytes>)>,
}

impl Copies {
    fn new(hasher: &FileHasher) -> Self {
        Self {
            hasher: hasher.to_builder().algorithms([Algorithm::SHA256]).build(),
            originals: HashMap::new(),
        }
    }

    fn add(&mut self, path: &Path, len: u64) {
        self.originals.entry(len).or_default().0.push(path.to_owned());
    }

    /// A journal is also a copy if its list is one, since it changes while the list stays the same.
    fn has(&mut self, entry: &Entry) -> bool {
        let list = entry
            .path
            .extension()
            .filter(|own| *own == "journal")
            .map(|_| entry.path.with_extension(""));
        let list = list.and_then(|list| {
            Some((list.symlink_metadata().ok().filter(|own| own.is_file())?.len(), list))
        });
        self.is_copy(&entry.path, entry.len)
            || list.is_some_and(|(len, list)| {
                self.is_copy(&list, len) && journal::is_journal(&entry.path)
            })
    }

    fn is_copy(&mut self, path: &Path, len: u64) -> bool {
        let Some((unhashed, digests)) = self.originals.get_mut(&len) else { return false };
        digests.extend(
            self.hasher.hash_paths(unhashed.drain(..)).flatten().map(|file| file.digests[0]),
        );
        let mut run = self.hasher.run([Input::regular((), path)]);
        matches!(run.next(), Some((_, Some(Ok(file)))) if digests.contains(&file.digests[0]))
    }
}

impl Iterator for Audit {
    type Item = Report;

    fn next(&mut self) -> Option<Report> {
        wait(|timeout| self.next_timeout(timeout))
    }
}

impl fmt::Debug for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("summary", &self.summary).finish_non_exhaustive()
    }
}

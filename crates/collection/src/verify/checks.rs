//! A check under way: files go into the hasher's queue, and reports come out in the same order.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, io};

use hashlanes_files::internal::wait;
use hashlanes_files::{
    FileError, FileErrorKind, Input, Next, OwnFile, Progress, Queue, Root, TreeRun, name,
};

use super::attempt::Attempt;
use super::diagnose::Records;
use super::feed::{Feed, Job};
use super::report::{Checked, Diagnosis, Report, Summary, Verdict};
use super::settings::Verifier;
use super::source::{List, Origin};
use crate::journal::{self, Time};

/// Lines are read this many at a time between results, so that the first of those is not held back.
const FEED_LEN: usize = 256;

/// The reports of [`Verifier::check`]. Dropping it stops its threads and closes its files.
pub struct Checks {
    pub(super) feed: Feed,
    queue: Queue<Job>,
    tree: Option<(Box<Attempt>, TreeRun)>,
    /// Reports that wait for a file that is being tried again, whose own place is empty.
    held: VecDeque<Option<Report>>,
    /// How many reports have left `held`.
    released: usize,
    /// The journal of the last list that had a failure.
    records: Option<(usize, Records)>,
    journal_error: Option<io::Error>,
    summary: Summary,
    failed: bool,
}

impl Checks {
    pub(super) fn new(verifier: Verifier, lists: Vec<List>, root: Option<Root>) -> Self {
        Self {
            queue: verifier.hasher.queue(),
            feed: Feed::new(verifier, lists, root),
            tree: None,
            held: VecDeque::new(),
            released: 0,
            records: None,
            journal_error: None,
            summary: Summary::default(),
            failed: false,
        }
    }

    /// Whether there was a list, all reports have been taken, and every list passed.
    pub fn passed(&self) -> bool {
        let idle = self.queue.is_empty() && self.held.is_empty() && self.tree.is_none();
        idle && self.feed.is_done()
            && !self.feed.known.is_empty()
            && !self.failed
            && self.unmet().next().is_none()
    }

    /// The paths of [`Verifier::only`] that no entry so far lies under.
    pub fn unmet(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.feed.verifier.only.iter().zip(&self.feed.met);
        paths.filter(|(_, met)| !**met).map(|(path, _)| name::path(path).into_owned())
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.tree.as_ref().map_or_else(|| self.queue.progress(), |(_, tree)| tree.progress())
    }

    /// Like [`next`](Iterator::next), but gives up after about `timeout`. A zero timeout is as in
    /// [`Queue::pop_timeout`], and does not wait for a list on a pipe either.
    pub fn next_timeout(&mut self, timeout: Duration) -> Next<Report> {
        let start = (!timeout.is_zero()).then(Instant::now);
        loop {
            if let Some(error) = self.journal_error.take() {
                return Next::Ready(Report::Journal(error));
            } else if let Some(report) = self.held.front_mut().and_then(Option::take) {
                self.held.pop_front();
                self.released += 1;
                return Next::Ready(self.count(report));
            }
            let left = start.map_or(timeout, |start| timeout.saturating_sub(start.elapsed()));
            let report = if let Some((_, tree)) = &mut self.tree {
                let Next::Ready(digests) = tree.next_timeout(left) else { return Next::Pending };
                let (mut attempt, _) = self.tree.take().expect("a tree is under way");
                let known = &mut self.feed.known[attempt.list];
                let path = known.list.place.path(&attempt.name);
                let again =
                    digests.as_ref().is_ok_and(|digests| attempt.take(digests, None, None, known));
                self.conclude(attempt, None, again, digests.map(|_| path))
            } else {
                self.fill(left);
                match self.queue.pop_timeout(left) {
                    Next::Ready((Job::Note(report), _)) => Some(*report),
                    Next::Ready((Job::File(attempt, _), None)) => self.start_tree(attempt),
                    Next::Ready((Job::File(mut attempt, place), Some(file))) => {
                        let known = &mut self.feed.known[attempt.list];
                        let again = file.as_ref().is_ok_and(|file| {
                            attempt.take(&file.digests, Some(file.len), file.modified, known)
                        });
                        self.conclude(attempt, place, again, file.map(|file| file.path))
                    }
                    Next::Done if self.feed.is_done() => return Next::Done,
                    Next::Done | Next::Pending => return Next::Pending,
                }
            };
            match report {
                Some(report) if self.held.is_empty() => return Next::Ready(self.count(report)),
                Some(report) => self.held.push_back(Some(report)),
                None => {}
            }
        }
    }

    /// The queue hashes in the background only what it has been given, so this keeps it well ahead.
    fn fill(&mut self, timeout: Duration) {
        for _ in 0..FEED_LEN {
            if self.queue.is_full() || !self.held.is_empty() {
                return;
            }
            match self.feed.next(timeout, self.queue.is_empty()) {
                Some(Job::File(attempt, _)) => self.push(attempt, None),
                Some(note) => self.queue.push(Input::note(note)),
                None => return,
            }
        }
    }

    fn push(&mut self, attempt: Box<Attempt>, place: Option<usize>) {
        let algorithms = attempt.algorithms();
        let input = if self.feed.verifier.trees.is_some() {
            Input::barrier(Job::File(attempt, None))
        } else if attempt.is_stdin {
            Input::stdin(Job::File(attempt, None))
        } else {
            let (list, name) = (&self.feed.known[attempt.list].list, attempt.name.clone());
            list.place.input(Job::File(attempt, place), name, place.is_some())
        };
        self.queue.push(input.algorithms(&algorithms));
    }

    /// Tries the file `again`, or under another spelling, or gives its report if that is the next.
    fn conclude(
        &mut self,
        mut attempt: Box<Attempt>,
        place: Option<usize>,
        mut again: bool,
        mut outcome: Result<PathBuf, FileError>,
    ) -> Option<Report> {
        if let Err(error) = &mut outcome
            && matches!(error.kind, FileErrorKind::Io(_))
            && !attempt.has_begun()
            && attempt.listed_as.is_none()
        {
            match self.respell(&mut attempt) {
                Ok(respelled) => again = respelled,
                Err(cause) if error.is_not_found() => error.kind = cause.into(),
                Err(_) => {}
            }
        }
        if again && self.feed.verifier.trees.is_some() {
            return self.start_tree(attempt);
        } else if again {
            let place = place.unwrap_or_else(|| {
                self.held.push_back(None);
                self.released + self.held.len() - 1
            });
            self.push(attempt, Some(place));
            return None;
        }
        let mut file = attempt.finish(outcome);
        self.diagnose(&mut file, &attempt.entry.name);
        let Some(place) = place else { return Some(Report::File(file)) };
        self.held[place - self.released] = Some(Report::File(file));
        None
    }

    /// Turns `attempt` into one for another spelling of its name, if there is such a file.
    fn respell(&mut self, attempt: &mut Attempt) -> io::Result<bool> {
        let Feed { verifier, lists, known, .. } = &mut self.feed;
        let (place, given) = (&known[attempt.list].list.place, &lists.list(attempt.list).origin);
        if matches!(given, Origin::Entry(_)) {
            return Ok(false);
        }
        let Some(entry) = lists.respell(place, &attempt.entry, verifier.ignore_missing)? else {
            return Ok(false);
        };
        let name = place.name_of(&entry).into_owned();
        let first = std::mem::replace(
            attempt,
            Attempt::new(attempt.list, attempt.line, entry, name, &known[attempt.list]),
        );
        (attempt.listed_as, attempt.first_name) = (Some(first.entry.name), Some(first.name));
        Ok(true)
    }

    /// Says why a file that is `listed` so differs, if it does and that can be told.
    pub(super) fn diagnose(&mut self, file: &mut Checked, listed: &[u8]) {
        let (Verdict::Failed, Some(actual), Some(size), None) =
            (file.verdict, file.actual, file.size, file.would_match)
        else {
            return;
        };
        let (list, known) = (self.feed.lists.list(file.list), &self.feed.known[file.list].list);
        let is_list = |list: &Path| {
            OwnFile::named(list).is_some_and(|own| own.is_at(&file.path).unwrap_or(false))
        };
        if matches!(list.origin, Origin::Path)
            && file.path.file_name() == list.name.file_name()
            && is_list(&list.name)
        {
            file.diagnosis = Some(Diagnosis::ListItself);
        } else if matches!(known.journal, Some(Ok(_))) && file.modified.is_some() {
            self.records.take_if(|(at, _)| *at != file.list);
            let (_, records) = self.records.get_or_insert_with(|| {
                let records = Records::read(&list.name)
                    .map_err(|error| self.journal_error = Some(error))
                    .unwrap_or_default();
                self.journal_error = self
                    .journal_error
                    .take()
                    .or(records.damaged.then(|| io::Error::other("it is damaged")));
                (file.list, records)
            });
            let listed = file.listed_as.as_deref().unwrap_or(listed);
            file.diagnosis = records.diagnose(
                listed,
                [&file.expected.digest, &actual],
                size,
                Time::of(file.modified),
            );
        }
    }

    fn start_tree(&mut self, mut attempt: Box<Attempt>) -> Option<Report> {
        let (verifier, list) = (&self.feed.verifier, self.feed.lists.list(attempt.list));
        let walk_of = verifier.trees.as_ref().expect("only a tree comes back unread");
        let walk = walk_of(&self.feed.known[attempt.list].list.place.path(&attempt.name));
        let walk = match own_files(list) {
            Ok(own) => own.into_iter().fold(walk, hashlanes_files::Walk::skip),
            Err(error) => {
                return Some(Report::File(attempt.finish(Err(FileError::new(&list.name, error)))));
            }
        };
        let tree = verifier.hasher.to_builder().algorithms(attempt.algorithms()).build().tree(walk);
        self.tree = Some((attempt, tree));
        None
    }

    fn count(&mut self, mut report: Report) -> Report {
        let summary = &mut self.summary;
        match &mut report {
            Report::File(file) => {
                self.feed.known[file.list].verdicts += 1;
                *match file.verdict {
                    Verdict::Ok => &mut summary.matched,
                    Verdict::Failed => &mut summary.mismatched,
                    Verdict::Unreadable => &mut summary.unreadable,
                    Verdict::Missing => &mut summary.missing,
                } += 1;
            }
            Report::Malformed(..) => summary.malformed += 1,
            Report::Refused(..) => summary.refused += 1,
            Report::End(end) => {
                *end = Summary {
                    error: end.error.take(),
                    skipped: end.skipped,
                    ..std::mem::take(summary)
                };
                end.passed = (end.matched > 0 || end.skipped > 0 && end.entries() == 0)
                    && end.mismatched + end.unreadable + end.refused == 0
                    && end.error.is_none()
                    && (end.missing == 0 || self.feed.verifier.ignore_missing);
                self.failed |= !end.passed;
            }
            _ => {}
        }
        report
    }
}

/// The files that belong to a list, and that walks therefore leave out.
pub(super) fn own_files(list: &List) -> io::Result<Vec<OwnFile>> {
    match list.origin {
        Origin::Stdin => Ok(Vec::from_iter(OwnFile::stdin())),
        _ if list.len_on_disk().is_some() => journal::own_files(&list.name),
        _ => Ok(Vec::new()),
    }
}

impl Iterator for Checks {
    type Item = Report;

    fn next(&mut self) -> Option<Report> {
        wait(|timeout| self.next_timeout(timeout))
    }
}

impl fmt::Debug for Checks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checks").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

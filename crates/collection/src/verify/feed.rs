//! From the lines of lists to the files that must be read, and to the reports that need no file.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hashlanes_files::internal::{Identity, is_out_of_descriptors, is_stdin_fed};
use hashlanes_files::{Root, name};
use hashlanes_lists::{Cause, Entry, Event, Markers, Naming, subject_of_list};

use super::attempt::{Attempt, Knowledge};
use super::lists::{Known, Lists, Open, Step};
use super::place::Place;
use super::report::{Report, Summary};
use super::settings::Verifier;
use super::source::{List, Origin};

/// Until a list's algorithm is known, only so many of its files are hashed ahead, since all of them
/// may have to be read again. The wait ends after so many verdicts, even if none was a match.
const MAX_GUESSES_AHEAD: u64 = 64;
const MAX_GUESSING_VERDICTS: u64 = 256;

/// Boxed, because the queue moves a job many times.
pub enum Job {
    Note(Box<Report>),
    /// With its place among the reports that are held back, if it has been tried before.
    File(Box<Attempt>, Option<usize>),
}

pub struct Feed {
    pub verifier: Verifier,
    pub lists: Lists,
    /// One for each list that has been started.
    pub known: Vec<Knowledge>,
    open: Option<Open>,
    markers: Markers,
    /// How many files of the last list have been given out on a guess, and how many left out.
    guesses: u64,
    skipped: u64,
    /// Whether each of the only paths has had an entry.
    pub met: Vec<bool>,
    ready: VecDeque<Job>,
}

impl Feed {
    pub fn new(verifier: Verifier, lists: Vec<List>, root: Option<Root>) -> Self {
        let place = Place::new(root, verifier.directory.clone(), verifier.prefix.clone());
        Self {
            lists: Lists::new(lists, verifier.dialect.clone(), place),
            met: vec![false; verifier.only.len()],
            verifier,
            known: Vec::new(),
            open: None,
            markers: Markers::default(),
            guesses: 0,
            skipped: 0,
            ready: VecDeque::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.ready.is_empty() && self.open.is_none() && self.known.len() == self.lists.len()
    }

    /// The next job, if there is one now. Only if the check is `idle` does it wait for a stream.
    pub fn next(&mut self, timeout: Duration, idle: bool) -> Option<Job> {
        let timeout = if idle { timeout } else { Duration::ZERO };
        while self.ready.is_empty() {
            let Some(open) = &mut self.open else {
                self.start_list(timeout, idle)?;
                continue;
            };
            let known = self.known.last().expect("a list is open");
            let guessing = !known.has_match() && known.verdicts < MAX_GUESSING_VERDICTS;
            if guessing && self.guesses >= known.verdicts + MAX_GUESSES_AHEAD {
                return None;
            }
            match open.next(timeout) {
                Ok(Step::Waiting) => return None,
                Ok(Step::Event(line, event)) => {
                    self.take(line, event).unwrap_or_else(|error| self.end(Some(error)))
                }
                Ok(Step::End(markers)) => {
                    self.markers = markers;
                    self.end(None);
                }
                Err(error) => self.end(Some(error)),
            }
        }
        self.ready.pop_front()
    }

    fn start_list(&mut self, timeout: Duration, idle: bool) -> Option<()> {
        let at = Some(self.known.len()).filter(|&at| at < self.lists.len())?;
        // Whoever feeds a stream may be waiting for the results so far.
        if self.lists.list(at).is_stream() && timeout.is_zero() {
            return None;
        }
        let opened =
            self.lists.known(at).and_then(|known| Ok((self.lists.open(at, &self.markers)?, known)));
        if opened.as_ref().is_err_and(is_out_of_descriptors) && !idle {
            return None;
        }
        let List { name, origin, .. } = self.lists.list(at);
        let (pasted, name) = (matches!(origin, Origin::Entry(_)), name.clone());
        let unknown = |_| Arc::new(Known { place: Place::default(), journal: None });
        let known = opened.as_ref().map_or_else(unknown, |(_, known)| known.clone());
        self.note(Report::Start(name));
        if let Some(Err(error)) = &known.journal {
            self.note(Report::Journal(io::Error::new(error.kind(), error.to_string())));
        }
        self.known.push(Knowledge::new(
            known,
            self.verifier.dialect.asked(),
            self.verifier.part_size,
            pasted,
        ));
        self.guesses = 0;
        match opened {
            Ok((open, _)) => self.open = Some(open),
            Err(error) => self.end(Some(error)),
        }
        Some(())
    }

    fn take(&mut self, line: u64, event: Event) -> io::Result<()> {
        let at = self.known.len() - 1;
        let known = self.known[at].list.clone();
        let cause = match event {
            Event::Entry(entry) => match self.entry(line, entry, &known.place)? {
                Some(cause) => cause,
                None => return Ok(()),
            },
            Event::Unchecked(name, _) if self.lists.names()?.contains(&known.place.name(&name)) => {
                return Ok(());
            }
            Event::Unchecked(_, cause) | Event::Bad(cause) => cause,
            Event::Signed(signature) => {
                self.note(Report::Signed(signature));
                return Ok(());
            }
            _ => Cause::NotAChecksum,
        };
        let fails = self.verifier.strict || cause.is_fatal();
        self.note(if fails {
            Report::Refused(line, cause)
        } else {
            Report::Malformed(line, cause)
        });
        Ok(())
    }

    /// Gives the jobs of an entry, or the cause if it is bad after all.
    fn entry(&mut self, line: u64, entry: Entry, place: &Place) -> io::Result<Option<Cause>> {
        let (list, name) =
            (self.lists.list(self.known.len() - 1), place.name_of(&entry).into_owned());
        let is_stdin = name == b"-" && place.root.is_none();
        if is_stdin && matches!(list.origin, Origin::Stdin) {
            return Ok(Some(Cause::StdinTwice));
        } else if entry.naming == Naming::Implied
            && subject_of_list(&list.name).is_none()
            && !place.path(&name).is_file()
        {
            return Ok(Some(Cause::NoName));
        } else if !self.verifier.selects(&entry.name, &name, |path| self.met[path] = true) {
            self.skipped += 1;
            return Ok(None);
        }
        let (mut named, mut beside) =
            (Some(name), place.sidecar.clone().filter(|_| self.verifier.trees.is_none()));
        if let (Some(name), Some(subject)) = (&named, &beside) {
            let identity = |name: &[u8]| Identity::of_path(&place.path(name));
            let exists = !is_stdin && place.exists(name)?;
            // The name may be that of the build machine, or the one that the file had before.
            let same_base = name::split_base(name).1 == name::split_base(subject).1;
            if exists && identity(name).ok() == Some(identity(subject)?) {
                beside = None;
            } else if place.directory.is_none()
                && if is_stdin { !is_stdin_fed() } else { !exists || same_base }
            {
                named = None;
            }
        }
        if let Some(subject) = beside {
            self.attempt(line, entry.clone(), subject, Some(entry.name.clone()));
        }
        named
            .into_iter()
            .zip([entry])
            .for_each(|(name, entry)| self.attempt(line, entry, name, None));
        Ok(None)
    }

    fn attempt(&mut self, line: u64, entry: Entry, name: Vec<u8>, listed_as: Option<Vec<u8>>) {
        let at = self.known.len() - 1;
        let mut attempt = Box::new(Attempt::new(at, line, entry, name, &self.known[at]));
        attempt.listed_as = listed_as;
        self.guesses += u64::from(attempt.is_guess());
        self.ready.push_back(Job::File(attempt, None));
    }

    fn note(&mut self, report: Report) {
        self.ready.push_back(Job::Note(Box::new(report)));
    }

    fn end(&mut self, error: Option<io::Error>) {
        let skipped = std::mem::take(&mut self.skipped);
        self.open = None;
        self.note(Report::End(Summary { error, skipped, ..Summary::default() }));
    }
}

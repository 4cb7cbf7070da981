//! The lists of one run, and the questions that only all of them can answer.
//!
//! Lines are checked as they come. But before a line is passed over, or another spelling of a name
//! is used, we must know whether any line has that name, and that line may be the last. So the first
//! such question reads all the lists, and keeps a keyed hash of each name.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hashlanes_lists::{Dialect, Entry, Event, Markers, Reader, subject_of_list};

use super::ledger::{Key, Names};
use super::place::{Place, RealPaths};
use super::respell::respellings;
use super::source::{Bytes, List, Origin, Tap};
use crate::journal::{self, Settings};

pub struct Lists {
    lists: Vec<(List, Option<Arc<Known>>)>,
    dialect: Dialect,
    /// Where names start unless a list shows otherwise.
    place: Place,
    real: RealPaths,
    names: Option<Names>,
    /// The files that were found under another spelling, each with the listed name that claims it.
    respelled: HashMap<Key, Key>,
}

/// What is found out about a list before its lines are checked.
pub struct Known {
    pub place: Place,
    pub journal: Option<io::Result<Settings>>,
}

/// A list that is being read.
pub struct Open {
    reader: Reader<Bytes>,
    tap: Option<Tap>,
    given: Option<Entry>,
}

pub enum Step {
    Event(u64, Event),
    /// A read of the list would wait.
    Waiting,
    End(Markers),
}

impl Open {
    /// The next event. It waits for a stream no longer than `timeout`.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Step> {
        loop {
            let parser = self.reader.parser();
            match self.given.take().map(|entry| (1, Event::Entry(entry))).or_else(|| parser.pop()) {
                Some((line, event)) => return Ok(Step::Event(line, event)),
                None if parser.has_ended() => return Ok(Step::End(parser.markers().clone())),
                None if self.tap.as_ref().is_some_and(|tap| !tap.has_input(timeout)) => {
                    return Ok(Step::Waiting);
                }
                None => self.reader.fill()?,
            }
        }
    }
}

impl Lists {
    pub fn new(lists: Vec<List>, dialect: Dialect, place: Place) -> Self {
        let lists = lists.into_iter().map(|list| (list, None)).collect();
        Self {
            lists,
            dialect,
            place,
            real: RealPaths::default(),
            names: None,
            respelled: HashMap::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn list(&self, at: usize) -> &List {
        &self.lists[at].0
    }

    pub fn known(&mut self, at: usize) -> io::Result<Arc<Known>> {
        let (list, known) = &mut self.lists[at];
        if let Some(known) = known {
            return Ok(known.clone());
        }
        let (mut place, mut journal) = (self.place.clone(), None);
        if !self.dialect.stands_in() && !matches!(list.origin, Origin::Entry(_)) {
            list.look()?;
            let (path, on_disk) = (list.name.clone(), list.len_on_disk().is_some());
            let entries = &mut || entries(list, &self.dialect);
            place.strip_root(&mut self.real, entries)?;
            if on_disk {
                place.settle(&path, &mut self.real, entries)?;
                let opened =
                    journal::journal_of(&path).and_then(|path| journal::Reader::open(&path, false));
                journal = opened.map(|reader| reader.map(|reader| reader.settings)).transpose();
            }
            if let Some(subject) = subject_of_list(&path).filter(|_| place.root.is_none()) {
                place.find_sidecar(subject, entries)?;
            }
        }
        Ok(known.insert(Arc::new(Known { place, journal })).clone())
    }

    /// Opens a list to check its lines. GNU's commands carry `markers` over from the last one.
    pub fn open(&mut self, at: usize, markers: &Markers) -> io::Result<Open> {
        let known = self.known(at)?;
        if self.place.root.is_some() {
            // An audit counts the lines of each path first.
            self.names()?;
        }
        let (list, stands_in) = (&mut self.lists[at].0, self.dialect.stands_in());
        let bytes = list.open(true, !stands_in)?;
        let tap = if let Bytes::Stream(tap) = &bytes { Some(tap.clone()) } else { None };
        let mut reader = Reader::new(bytes, self.dialect.clone(), &list.name);
        if stands_in {
            *reader.parser().markers() = markers.clone();
        } else if let Some(Ok(Settings { algorithms, .. })) = &known.journal {
            algorithms
                .first()
                .into_iter()
                .for_each(|&algorithm| reader.parser().suggest(algorithm));
        }
        let given =
            if let Origin::Entry(entry) = &list.origin { Some(Entry::clone(entry)) } else { None };
        Ok(Open { reader, tap, given })
    }

    /// The names of all the entries, as they stand.
    pub fn names(&mut self) -> io::Result<&Names> {
        if self.names.is_none() {
            let mut names = Names::default();
            for at in 0..self.len() {
                // The check meets the same error, and fails that list.
                let Ok(known) = self.known(at) else { continue };
                for entry in entries(&mut self.lists[at].0, &self.dialect)? {
                    names.add(&known.place.name_of(&entry?));
                }
            }
            self.names = Some(names.sorted());
        }
        Ok(self.names.as_ref().expect("they have been read"))
    }

    /// The entry that `entry` stands for, if no file has its name and one has another spelling.
    ///
    /// That must never let a copy stand in for a lost file. So it never lands on a name that a list
    /// has, nor on a file that another name has been respelled to.
    pub fn respell(
        &mut self,
        place: &Place,
        entry: &Entry,
        dotted: bool,
    ) -> io::Result<Option<Entry>> {
        let others = respellings(entry, dotted);
        if others.is_empty() || self.dialect.stands_in() || place.exists(&place.name_of(entry))? {
            return Ok(None);
        }
        for other in others {
            let name = place.name_of(&other);
            if place.exists(&name)? && !self.names()?.contains(&name) {
                let names = self.names()?;
                let (file, listed) = (names.key(&name), names.key(&place.name_of(entry)));
                if *self.respelled.entry(file).or_insert(listed) == listed {
                    return Ok(Some(other));
                }
            }
        }
        Ok(None)
    }

    /// Whether a list has `name`, or a name that was respelled to it. The names have been read.
    pub fn has(&self, name: &[u8]) -> bool {
        let has =
            |names: &Names| names.contains(name) || self.respelled.contains_key(&names.key(name));
        self.names.as_ref().is_some_and(has)
    }
}

fn entries(
    list: &mut List,
    dialect: &Dialect,
) -> io::Result<Box<dyn Iterator<Item = io::Result<Entry>>>> {
    let events = Reader::new(list.open(false, true)?, dialect.clone(), &list.name);
    Ok(Box::new(events.filter_map(|event| match event {
        Ok((_, Event::Entry(entry))) => Some(Ok(entry)),
        other => other.err().map(Err),
    })))
}

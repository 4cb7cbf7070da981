//! All that a run knows of its files. A million must fit, so names and digests share one buffer.

use std::collections::HashMap;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::journal::{Fate, Item, Lines, Record, Settings};

/// Some bytes of the table's buffer.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub struct Span {
    start: usize,
    len: u32,
}

#[derive(Clone, Copy)]
pub struct File {
    /// In its normal form.
    pub name: Span,
    /// The listed ones, [packed](crate::packed). A new file has none.
    pub digests: Span,
    pub record: Record,
    pub state: State,
    pub line: Line,
    /// The first source that gave it.
    pub source: Option<u32>,
}

/// What the run has found out about a file.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// Nothing: it lies outside the run, or could not be reached.
    Unknown,
    Unread,
    Settled,
    Missing,
}

/// What the next save does with a file's lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    /// It has none.
    Absent,
    Keep,
    Insert,
    Rewrite,
    Drop,
}

/// A record whose digests are not the list's.
pub struct Past {
    pub name: Span,
    pub digests: Span,
    pub seen: Span,
    pub record: Record,
    /// None if the journal still took it to be in the list.
    pub fate: Option<Fate>,
}

#[derive(Default)]
pub struct Table {
    bytes: Vec<u8>,
    /// The listed files in the order of the list, and then the new ones in that of a fresh list.
    pub files: Vec<File>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Where the next name probably is, since the list, the journal and a walk share their order.
    next: usize,
    /// The digests with which each suspect file was reported.
    pub seen: HashMap<usize, Span>,
    pub past: Vec<Past>,
    pub settings: Settings,
    pub history: Lines,
    /// Whether the journal on disk is out of date.
    pub changed: bool,
}

impl Table {
    pub fn get(&self, span: Span) -> &[u8] {
        &self.bytes[span.start..][..span.len as usize]
    }

    pub fn store(&mut self, bytes: &[u8]) -> Span {
        self.bytes.extend(bytes);
        Span { start: self.bytes.len() - bytes.len(), len: bytes.len() as u32 }
    }

    pub fn name(&self, at: usize) -> &[u8] {
        self.get(self.files[at].name)
    }

    pub fn digests(&self, at: usize) -> &[u8] {
        self.get(self.files[at].digests)
    }

    pub fn find(&mut self, name: &[u8]) -> Option<usize> {
        let guess =
            Some(self.next).filter(|&next| next < self.files.len() && self.name(next) == name);
        let at = guess.or_else(|| self.look_up(name))?;
        self.next = at + 1;
        Some(at)
    }

    pub fn look_up(&self, name: &[u8]) -> Option<usize> {
        let found =
            self.index.find(self.hasher.hash_one(name), |&at| self.name(at as usize) == name);
        found.map(|&at| at as usize)
    }

    /// Adds a file that the table does not have.
    pub fn add(&mut self, name: &[u8], line: Line) -> usize {
        let (span, digests, record) = (self.store(name), Span::default(), Record::default());
        self.files.push(File {
            name: span,
            digests,
            record,
            state: State::Unknown,
            line,
            source: None,
        });
        let Self { bytes, files, index, hasher, .. } = self;
        let hash = |&at: &u32| {
            let span = files[at as usize].name;
            hasher.hash_one(&bytes[span.start..][..span.len as usize])
        };
        index.insert_unique(hasher.hash_one(name), files.len() as u32 - 1, hash);
        files.len() - 1
    }

    pub fn set_record(&mut self, at: usize, record: Record) {
        self.changed |= std::mem::replace(&mut self.files[at].record, record) != record;
        if !record.mark.suspect && !self.seen.is_empty() {
            self.seen.remove(&at);
        }
    }

    pub fn item(&self, at: usize) -> Item<'_> {
        let record = self.files[at].record;
        let seen = record.mark.suspect.then(|| self.seen.get(&at)).flatten();
        let seen = seen.map_or(&[][..], |&seen| self.get(seen));
        Item { fate: None, name: self.name(at), digests: self.digests(at), record, seen }
    }

    /// Keeps a file's present digests in the journal, as they are about to leave the list.
    pub fn retire(&mut self, at: usize, fate: Fate) {
        let mut history = std::mem::take(&mut self.history);
        history.add_item(&Item { fate: Some(fate), ..self.item(at) });
        (self.history, self.changed) = (history, true);
    }
}

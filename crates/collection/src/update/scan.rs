//! Compares the files with their records, by size and time alone, to find what must be read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hashlanes_files::internal::{Identity, Kind, directory_of, stat, stat_if_present};
use hashlanes_files::{EntryKind, FileError, FileErrorKind, OwnFile, Walk, name};
use unicode_normalization::UnicodeNormalization;

use super::decide::{self, Seen};
use super::error::ErrorKind;
use super::report::{Event, Report};
use super::scope::{Scope, Source};
use super::table::{Line, State, Table};
use crate::journal::{Mark, Record, Time};
use crate::packed;

/// How many files are kept at hand to tell an untagged list's algorithm.
const SAMPLES: usize = 4;
/// How many listed names are tried from other directories before none is taken for misspelled.
const SPELLING_TRIES: usize = 64;

pub struct Scan<'a> {
    pub sources: &'a [Source],
    pub scope: Scope,
    pub start: Time,
    /// How many files the list had. The table's others are new.
    pub listed: usize,
    /// Whether each source gave any file, and whether it could be read at all.
    pub fruitful: Vec<bool>,
    pub reached: Vec<bool>,
    pub missing: Vec<usize>,
    /// The best files to find an algorithm with, if any are wanted: untouched ones that have parts
    /// if any has, and then the smallest.
    pub samples: Option<Vec<(Rank, usize)>>,
}

/// Whether a file's digests have no parts, whether it was touched, and its size.
type Rank = (bool, bool, u64);

impl<'a> Scan<'a> {
    pub fn new(sources: &'a [Source], table: &Table, wants_samples: bool) -> Self {
        Self {
            sources,
            scope: Scope::new(sources),
            start: Time::now(),
            listed: table.files.len(),
            fruitful: vec![false; sources.len()],
            reached: vec![true; sources.len()],
            missing: Vec::new(),
            samples: wants_samples.then(Vec::new),
        }
    }

    /// Looks at every file of the sources, as `adapt` makes each walk. It stops early if the
    /// observer asks.
    pub fn walk(
        &mut self,
        table: &mut Table,
        own: &[OwnFile],
        adapt: impl Fn(&Source, Walk) -> Walk,
        report: &mut Report<'_>,
    ) {
        for (index, source) in self.sources.iter().enumerate() {
            let walk = match source {
                Source::Walk(walk) => {
                    own.iter().cloned().fold(adapt(source, Walk::clone(walk)), Walk::skip)
                }
                Source::File(path) => {
                    match named(path, own) {
                        Ok(seen) => seen
                            .into_iter()
                            .for_each(|seen| self.consider(table, index, path, seen, report)),
                        Err(kind) => report.tell(Event::Failed(&FileError::new(path, kind))),
                    }
                    continue;
                }
            };
            for (count, entry) in walk.into_iter().enumerate() {
                if count.is_multiple_of(64) && !report.goes_on() {
                    return;
                }
                match entry {
                    Ok(link) if link.kind == EntryKind::Link => report.summary.links += 1,
                    Ok(other) if other.kind == EntryKind::Special => report.summary.special += 1,
                    Ok(file) => {
                        let seen = Seen { size: file.len, time: Time::of(file.modified) };
                        self.consider(table, index, &file.path, seen, report);
                    }
                    Err(error) => {
                        self.reached[index] &= error.path != source.path();
                        report.tell(Event::Failed(&error));
                    }
                }
            }
        }
    }

    fn consider(
        &mut self,
        table: &mut Table,
        source: usize,
        path: &Path,
        seen: Seen,
        report: &mut Report<'_>,
    ) {
        self.fruitful[source] = true;
        let name = name::of(path);
        let name = name::normal(&name);
        let at = table.find(&name).unwrap_or_else(|| table.add(&name, Line::Absent));
        let file = &mut table.files[at];
        if file.state != State::Unknown {
            return;
        }
        let (record, is_new) = (file.record, file.line == Line::Absent);
        let reads = is_new || decide::must_read(&record, seen, table.settings.adopted);
        (file.source, file.state) =
            (Some(source as u32), if reads { State::Unread } else { State::Settled });
        if !is_new {
            self.offer(table, at, seen, reads);
        }
        if !reads {
            report.summary.unchanged += 1;
            let kept = Record { mark: Mark::default(), ..record };
            let fresh = || decide::renewed(seen, self.start, Time::now());
            table.set_record(at, if record.size.is_some() { kept } else { fresh() });
        }
    }

    fn offer(&mut self, table: &Table, at: usize, seen: Seen, touched: bool) {
        let Some(samples) = self.samples.as_mut().filter(|_| seen.size > 0) else { return };
        let whole = packed::digests(table.digests(at)).all(|digest| digest.parts() < Some(2));
        let rank = (whole, touched, seen.size);
        samples.insert(samples.partition_point(|(other, _)| *other <= rank), (rank, at));
        samples.truncate(SAMPLES);
    }

    /// Finds out what became of the listed files that no source gave.
    pub fn account_for_rest(
        &mut self,
        table: &mut Table,
        report: &mut Report<'_>,
    ) -> Result<(), ErrorKind> {
        let unfound: Vec<_> =
            (0..self.listed).filter(|&at| table.files[at].state == State::Unknown).collect();
        if unfound.is_empty() {
            return Ok(());
        }
        let mut spellings = Spellings::new(self, table, unfound.len() == self.listed);
        for (count, at) in unfound.into_iter().enumerate() {
            if count.is_multiple_of(64) && !report.goes_on() {
                break;
            }
            let path = name::path(table.name(at)).into_owned();
            let covered = self.scope.covering(table.name(at)).next().is_some();
            let found = match stat_if_present(&path, true) {
                Ok(found) => found.filter(|file| file.kind == Kind::File),
                Err(error) => {
                    report.tell(Event::Failed(&FileError::new(path, error)));
                    continue;
                }
            };
            match found {
                None if spellings.none_found && self.scope.is_directory(table.name(at)) => {
                    return Err(ErrorKind::TreeDigest(if table.name(at).is_empty() {
                        ".".into()
                    } else {
                        path
                    }));
                }
                None if spellings.is_misspelled(table.name(at)) => {
                    return Err(ErrorKind::OtherNames(path));
                }
                Some(_) if !covered && spellings.leads_in(&path)? => {
                    return Err(ErrorKind::OtherNames(path));
                }
                Some(file) if !spellings.is_renamed(table, at)? => {
                    let seen = Seen { size: file.len, time: Time::of(file.modified) };
                    self.offer(
                        table,
                        at,
                        seen,
                        decide::must_read(&table.files[at].record, seen, table.settings.adopted),
                    );
                }
                _ => {
                    table.files[at].state = State::Missing;
                    self.missing.push(at);
                }
            }
        }
        Ok(())
    }
}

/// The size and time of a file that was named, unless it is one of the list's own.
fn named(path: &Path, own: &[OwnFile]) -> Result<Option<Seen>, FileErrorKind> {
    let file = stat(path, true)?;
    match file.kind {
        Kind::File if OwnFile::any_is_at(own, path)? => Ok(None),
        Kind::File => Ok(Some(Seen { size: file.len, time: Time::of(file.modified) })),
        Kind::Directory => Err(FileErrorKind::Directory),
        _ => Err(FileErrorKind::NotRegular),
    }
}

/// A name as file systems that ignore case and Unicode's forms compare it.
pub fn folded(name: &[u8]) -> Vec<u8> {
    str::from_utf8(name).map_or(name.to_vec(), |text| {
        text.nfc().flat_map(char::to_lowercase).collect::<String>().into()
    })
}

/// Notices a list that has other names for the files of this run, as when it was made from another
/// directory. Each would be added again, and a corrupt one would be recorded as good.
struct Spellings {
    none_found: bool,
    /// The real paths of the sources that gave new files.
    roots: Vec<PathBuf>,
    /// The last directory that was resolved, and its real path.
    last: (PathBuf, PathBuf),
    tries: usize,
    /// The new files by their folded names, once that is asked.
    new: Option<HashMap<Vec<u8>, usize>>,
    first_new: usize,
}

impl Spellings {
    fn new(scan: &Scan<'_>, table: &Table, none_found: bool) -> Self {
        let mut sources =
            Vec::from_iter(table.files[scan.listed..].iter().filter_map(|file| file.source));
        sources.dedup();
        let mut roots = Vec::from_iter(
            sources
                .into_iter()
                .filter_map(|at| fs::canonicalize(scan.sources[at as usize].path()).ok()),
        );
        roots.sort_unstable();
        Self {
            none_found,
            roots,
            last: Default::default(),
            tries: 0,
            new: None,
            first_new: scan.listed,
        }
    }

    /// Whether a path that exists lies under a source.
    fn leads_in(&mut self, path: &Path) -> io::Result<bool> {
        if self.roots.is_empty() {
            return Ok(false);
        } else if self.last.0 != directory_of(path) {
            self.last = (directory_of(path).to_owned(), fs::canonicalize(directory_of(path))?);
        }
        let real = self.last.1.join(path.file_name().unwrap_or_default());
        Ok(real
            .ancestors()
            .any(|above| self.roots.binary_search_by(|root| root.as_path().cmp(above)).is_ok()))
    }

    /// Whether a name that does not exist would, from another directory or with other slashes.
    fn is_misspelled(&mut self, name: &[u8]) -> bool {
        self.tries += 1;
        if self.tries > SPELLING_TRIES {
            return false;
        }
        let slashed = name::into_path(name::with_slashes(name));
        let roots = self.roots.iter().filter(|_| self.none_found).take(SPELLING_TRIES);
        let tried =
            Vec::from_iter(roots.flat_map(|root| root.ancestors()).map(|base| base.join(&slashed)));
        name.contains(&b'\\') && slashed.is_file()
            || tried.iter().any(|path| path.is_file() && self.leads_in(path).unwrap_or(false))
    }

    /// Whether a listed name exists only because the file system takes it for that of a new file.
    fn is_renamed(&mut self, table: &Table, at: usize) -> io::Result<bool> {
        let new = (self.first_new..table.files.len()).map(|at| (folded(table.name(at)), at));
        let Some(&twin) =
            self.new.get_or_insert_with(|| new.collect()).get(&folded(table.name(at)))
        else {
            return Ok(false);
        };
        let identity = |at| Identity::of_path(&name::path(table.name(at)));
        Ok(identity(at)? == identity(twin)?)
    }
}

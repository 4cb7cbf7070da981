//! One run: load, scan, hash, settle, and save as the work is finished.

use std::collections::BTreeSet;
use std::io;
use std::time::{Duration, Instant};

use hashlanes_files::internal::stat;
use hashlanes_files::{FileError, FileErrorKind, HashedFile, Input, Next, Walk, name};

use super::decide::{self, Seen};
use super::error::ErrorKind;
use super::look::Look;
use super::merge::Merge;
use super::report::{Event, Report, TICK};
use super::scan::Scan;
use super::scope::Source;
use super::settings::Update;
use super::settle::{Reading, Settlement};
use super::store::Store;
use super::table::{Line, State, Table};
use super::{identify, load};
use crate::journal::{self, Time};
use crate::packed;

pub fn run(update: &Update, report: &mut Report<'_>) -> Result<(), ErrorKind> {
    let mut store = Store::open(&update.list, update.dry_run)?;
    let (mut table, journal) = (Table::default(), store.journal()?);
    let remembered = journal.iter().flat_map(|journal| &journal.settings.algorithms);
    store.likely = remembered.chain(&update.algorithms).next().copied();
    let mut survey = load::list(store.rows()?, &mut table)?;
    if load::journal(journal, store.time(), &mut table, &mut survey)? {
        report.tell(Event::JournalDamaged);
    }
    let known = identify::known(update, &survey, &table)?;

    let mut scan = Scan::new(&update.sources, &table, known.contains(&None));
    let remembered = exclusions(update, &mut table);
    let adapt = |source: &Source, walk: Walk| match &remembered {
        Some(remembered) => walk.excluding_as(remembered, &source.normal_name()),
        None => walk,
    };
    scan.walk(&mut table, &journal::own_files(&update.list)?, adapt, report);
    if !report.summary.stopped {
        scan.account_for_rest(&mut table, report)?;
    }
    if report.summary.stopped {
        return Ok(());
    }
    let algorithms = identify::complete(known, (update, &survey, &scan), &mut table, report)?;
    if report.summary.stopped {
        return Ok(());
    }

    let look =
        survey.look.unwrap_or_else(|| Look::new(update.style.for_list(&update.list, &algorithms)));
    let merge = Merge {
        sources: scan.sources,
        scope: &scan.scope,
        algorithms: &algorithms,
        look,
        sorted: survey.sorted,
    };
    let settlement = Settlement::new(update, &scan, &merge, &table);
    let mut work = Work { update, merge: &merge, start: scan.start, store, table, settlement };
    work.hash(report)?;
    if !report.summary.stopped {
        work.settlement.settle(&mut work.table, report);
        // What the observer has not taken in is not done.
        if !report.goes_on() {
            return Ok(());
        }
    }
    work.save(report)
}

/// Makes the table remember the walks' exclusions. If they have none, gives those that it has.
fn exclusions(update: &Update, table: &mut Table) -> Option<Walk> {
    let walks = update.sources.iter().filter_map(|source| match source {
        Source::Walk(walk) => Some((source, walk)),
        Source::File(_) => None,
    });
    let settings = &mut table.settings;
    if !update.forget_exclusions && walks.clone().all(|(_, walk)| !walk.excludes_any()) {
        return Some(settings.exclusions());
    }
    let (mut patterns, mut gitignore) = (BTreeSet::new(), false);
    for (source, walk) in walks {
        let own = walk.exclusions(&source.normal_name());
        patterns.extend(own.0);
        gitignore |= own.1;
    }
    let patterns = Vec::from_iter(patterns);
    table.changed |= (&settings.exclude, settings.gitignore) != (&patterns, gitignore);
    (settings.exclude, settings.gitignore) = (patterns, gitignore);
    None
}

struct Work<'a> {
    update: &'a Update,
    merge: &'a Merge<'a>,
    start: Time,
    store: Store,
    table: Table,
    settlement: Settlement<'a>,
}

impl Work<'_> {
    /// Hashes until the work is done or the observer ends it. The last results are left unsaved.
    fn hash(&mut self, report: &mut Report<'_>) -> Result<(), ErrorKind> {
        let hasher = self.update.hasher.clone().algorithms(self.merge.algorithms.iter().copied());
        let mut queue = hasher.in_order(false).build().queue();
        let writer = &self.merge.writers(self.merge.look)[0];
        let mut unread = 0..self.table.files.len();
        let (mut told, mut saved) = (Instant::now(), Instant::now());
        let mut interval = self.update.save_interval;
        loop {
            // Once the run is stopped, what is already finished is still collected.
            let stopped = report.summary.stopped;
            while !stopped
                && !queue.is_full()
                && let Some(at) = unread.find(|&at| self.table.files[at].state == State::Unread)
            {
                let path = name::path(self.table.name(at)).into_owned();
                queue.push(
                    match self.table.files[at].line == Line::Keep
                        || writer.can_write(self.table.name(at))
                    {
                        true => Input::regular(at, path),
                        false => Input::failed(
                            at,
                            FileError::new(
                                path,
                                io::Error::other("an SFV line cannot hold this name"),
                            ),
                        ),
                    },
                );
            }
            match queue.pop_timeout(if stopped { Duration::ZERO } else { TICK }) {
                Next::Ready((at, Some(file))) => match file.and_then(steady) {
                    Ok((file, seen)) => self.take(at, &file, seen, report),
                    Err(error) => report.tell(Event::Failed(&error)),
                },
                Next::Pending if !stopped => {}
                _ => return Ok(()),
            }
            let now = Instant::now();
            if now - told >= TICK && !stopped {
                told = now;
                report.tell(Event::Progress(queue.progress()));
            }
            if self.table.changed && now - saved >= interval && !stopped {
                self.save(report)?;
                saved = Instant::now();
                // This keeps the saves to a fixed share of the time, however long the list grows.
                interval = self.update.save_interval.max(4 * (saved - now));
            }
        }
    }

    fn take(&mut self, at: usize, file: &HashedFile, seen: Seen, report: &mut Report<'_>) {
        let (table, algorithms) = (&mut self.table, self.merge.algorithms);
        let mut found = Vec::new();
        for (slot, digest) in file.digests.iter().enumerate() {
            if !algorithms[..slot].contains(&algorithms[slot]) {
                packed::push(&mut found, slot, digest);
            }
        }
        let (record, is_new) = (table.files[at].record, table.files[at].line == Line::Absent);
        let renewed = decide::renewed(seen, self.start, Time::now());
        if !is_new && packed::is_within(table.digests(at), &found) {
            let (same, all) = &mut table.settings.unfinished;
            let counts = u64::from(decide::is_read_for_its_time(&record, seen));
            (*same, *all) = (*same + counts, *all + counts);
            table.files[at].state = State::Settled;
            table.set_record(at, renewed);
            report.summary.unchanged += 1;
        } else if !is_new || self.settlement.may_explain(table, at, seen, &found) {
            let found = table.store(&found);
            self.settlement.readings.push(Reading { at, seen, found, renewed });
        } else {
            (table.files[at].digests, table.files[at].line) = (table.store(&found), Line::Insert);
            table.set_record(at, renewed);
        }
    }

    fn save(&mut self, report: &mut Report<'_>) -> Result<(), ErrorKind> {
        let Self { store, table, merge, .. } = self;
        let is_edited =
            table.files.iter().any(|file| !matches!(file.line, Line::Keep | Line::Absent));
        // A run that found nothing, perhaps for a mistyped name, makes no list.
        let makes_list = is_edited || !store.exists() && report.summary.passed();
        if !self.update.dry_run && (makes_list || table.changed && store.exists()) {
            let mut list = makes_list.then(|| store.new_list()).transpose()?;
            list.iter_mut().try_for_each(|list| merge.write(store.rows()?, table, list))?;
            let stays = |&at: &usize| !matches!(table.files[at].line, Line::Absent | Line::Drop);
            let items = (0..table.files.len()).filter(stays).map(|at| table.item(at));
            store
                .commit(|out| journal::write(out, &table.settings, items, &table.history), list)?;
        }
        table.changed = false;
        for at in 0..table.files.len() {
            let file = &mut table.files[at];
            let is_added = file.line == Line::Insert && file.state == State::Unread;
            file.line = if matches!(file.line, Line::Absent | Line::Drop) {
                Line::Absent
            } else {
                Line::Keep
            };
            if is_added {
                file.state = State::Settled;
                report.tell(Event::Added(&name::path(&merge.spell(table, at))));
            }
        }
        Ok(())
    }
}

/// A file with its size and time, unless it changed while it was read.
fn steady(file: HashedFile) -> Result<(HashedFile, Seen), FileError> {
    match stat(&file.path, true) {
        Ok(now) if (now.len, now.modified) == (file.len, file.modified) => {
            Ok((file, Seen { size: now.len, time: Time::of(now.modified) }))
        }
        Ok(_) => Err(FileError::new(file.path, FileErrorKind::Changed)),
        Err(error) => Err(FileError::new(file.path, error)),
    }
}

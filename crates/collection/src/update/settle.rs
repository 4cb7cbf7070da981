//! The end of a run: what moved, what was edited, what is suspect, and what is pruned.
//!
//! A damaged file must not be added as good under a new name while its old line goes missing. So a
//! new file is also taken for a missing one that it only resembles. That costs nothing if it is
//! wrong: the file is reported as suspect, and can be accepted.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;
use hashlanes_files::name;
use unicode_normalization::UnicodeNormalization;

use super::decide::{self, Seen, Suspicion};
use super::merge::Merge;
use super::report::{Event, Report};
use super::scan::{Scan, folded};
use super::scope::Source;
use super::settings::Update;
use super::table::{Line, Past, Span, State, Table};
use crate::journal::{Fate, Mark, Record, Time};
use crate::moves::{Kept, Pairs, Stray};
use crate::packed;

/// A file that was read, and is new or differs.
#[derive(Clone, Copy)]
pub struct Reading {
    pub at: usize,
    pub seen: Seen,
    pub found: Span,
    /// Its record, if its content is taken.
    pub renewed: Record,
}

pub struct Settlement<'a> {
    update: &'a Update,
    scan: &'a Scan<'a>,
    merge: &'a Merge<'a>,
    pub readings: Vec<Reading>,
    /// Hashes of the digests, base names, sizes and times by which a new file may be an old one.
    traits: HashSet<u64>,
    hasher: DefaultHashBuilder,
    /// The last record of each new file whose name was once listed.
    returned: HashMap<usize, usize>,
}

impl<'a> Settlement<'a> {
    pub fn new(
        update: &'a Update,
        scan: &'a Scan<'a>,
        merge: &'a Merge<'a>,
        table: &Table,
    ) -> Self {
        let (readings, traits, hasher, returned) = Default::default();
        let mut this = Self { update, scan, merge, readings, traits, hasher, returned };
        if table.files.len() == scan.listed {
            return this;
        }
        let may_move =
            |&at: &usize| matches!(table.files[at].state, State::Missing | State::Unread);
        for at in (0..scan.listed).filter(|_| !scan.missing.is_empty()).filter(may_move) {
            let Record { size, time, .. } = table.files[at].record;
            let traits = this.traits_of(table.name(at), size.zip(time), table.digests(at));
            this.traits.extend(traits);
        }
        // The journal has its present records before the old ones, and those are the latest.
        let past =
            table.past.iter().enumerate().filter(|(_, past)| past.fate != Some(Fate::Replaced));
        let (old, present): (Vec<_>, Vec<_>) = past.partition(|(_, past)| past.fate.is_some());
        let new = |(at, past): (usize, &Past)| {
            Some((table.look_up(table.get(past.name)).filter(|&new| new >= scan.listed)?, at))
        };
        this.returned = old.into_iter().chain(present).filter_map(new).collect();
        this
    }

    fn traits_of(&self, name: &[u8], seen: Option<(u64, Time)>, digests: &[u8]) -> Vec<u64> {
        let others =
            [self.hasher.hash_one(folded(name::split_base(name).1)), self.hasher.hash_one(seen)];
        packed::values(digests).map(|value| self.hasher.hash_one(value)).chain(others).collect()
    }

    /// Whether a new file may be an old one, so that it cannot be added yet.
    pub fn may_explain(&self, table: &Table, at: usize, seen: Seen, found: &[u8]) -> bool {
        let traits = || self.traits_of(table.name(at), Some((seen.size, seen.time)), found);
        !self.traits.is_empty() && traits().iter().any(|own| self.traits.contains(own))
            || self.earlier_line(table, at, seen, found).is_some()
    }

    /// The digests and record of a line that a new file once had, if it has come back damaged.
    fn earlier_line(
        &self,
        table: &Table,
        at: usize,
        seen: Seen,
        found: &[u8],
    ) -> Option<(Vec<u8>, Record)> {
        let past = &table.past[*self.returned.get(&at)?];
        let (digests, record) = (table.get(past.digests), past.record);
        let is_damage = (record.size == Some(seen.size) || seen.size == 0)
            // After pruning, a file with a new time is a new file.
            && (past.fate != Some(Fate::Removed) || record.time == Some(seen.time))
            || record.mark.suspect && packed::is_within(table.get(past.seen), found);
        let mut listed = Vec::new();
        for digest in packed::digests(digests) {
            let mut slots = self
                .merge
                .algorithms
                .iter()
                .enumerate()
                .filter(|(_, own)| own.digest_len() == digest.len());
            packed::push(&mut listed, slots.next().filter(|_| slots.next().is_none())?.0, &digest);
        }
        (is_damage && !packed::is_within(digests, found)).then_some((listed, record))
    }

    /// Decides, changes the table, and reports all but the files that are added.
    pub fn settle(&mut self, table: &mut Table, report: &mut Report<'_>) {
        let (missing, mut readings) = (&self.scan.missing, std::mem::take(&mut self.readings));
        readings.sort_unstable_by_key(|reading| reading.at);
        let places = Vec::from_iter(
            missing.iter().copied().chain(readings.iter().map(|reading| reading.at)),
        );
        let (pairs, has_other_content) = self.pair(table, &places, &readings, report);

        // A chain of moves takes each line from a file that gets another.
        let sources =
            pairs.from[missing.len()..].iter().map(|from| from.map(|from| places[from as usize]));
        let lines: Vec<_> = sources
            .map(|from| from.map(|from| (table.files[from], table.seen.get(&from).copied())))
            .collect();
        for (reading, (source, seen)) in
            readings.iter().zip(lines).filter_map(|(reading, line)| Some((reading, line?)))
        {
            let file = &mut table.files[reading.at];
            file.line = if file.line == Line::Absent { Line::Insert } else { Line::Rewrite };
            (file.digests, file.record, table.changed) = (source.digests, source.record, true);
            table.seen.extend(seen.map(|seen| (reading.at, seen)));
        }
        let mut times = std::mem::take(&mut table.settings.unfinished);
        table.changed |= times.1 > 0;
        for reading in
            readings.iter().filter(|reading| table.files[reading.at].line != Line::Absent)
        {
            if decide::is_read_for_its_time(&table.files[reading.at].record, reading.seen) {
                let same = packed::is_within(table.digests(reading.at), table.get(reading.found));
                times = (times.0 + u64::from(same), times.1 + 1);
            }
        }
        let mut lost = Vec::new();
        for (&at, to) in missing.iter().zip(&pairs.to) {
            if to.is_some() { table.files[at].line = Line::Drop } else { lost.push(at) }
        }
        self.prune(table, &lost, report);
        for (reading, has_other_content) in readings.iter().zip(has_other_content) {
            self.judge(table, reading, times, has_other_content, report);
        }
        for at in 0..self.scan.listed {
            let file = table.files[at];
            if file.record.mark.suspect && file.state != State::Settled && file.line != Line::Drop {
                report.tell(Event::Suspect(
                    &name::path(&self.merge.spell(table, at)),
                    Suspicion::Reported,
                ));
            }
        }
    }

    /// Pairs the missing files and the readings, which are at `places`, and reports the moves. Also
    /// says which readings have the content of another stray, and yet no pair.
    fn pair(
        &self,
        table: &Table,
        places: &[usize],
        readings: &[Reading],
        report: &mut Report<'_>,
    ) -> (Pairs, Vec<bool>) {
        let first_reading = places.len() - readings.len();
        let expected = |at: usize| packed::values(table.digests(at)).next();
        let all_expected: HashSet<_> = places.iter().filter_map(|&at| expected(at)).collect();
        let found = |reading: &Reading| {
            let values = || packed::values(table.get(reading.found));
            values().find(|value| all_expected.contains(value)).or(values().next())
        };
        let founds = std::iter::repeat_n(None, first_reading).chain(readings.iter().map(found));
        let stray = |(&at, found)| Stray { name: table.name(at), expected: expected(at), found };
        let strays: Vec<_> = places.iter().zip(founds).map(stray).collect();
        let mut pairs = Pairs::by_content(&strays, true);

        let nfc = |at: usize| {
            str::from_utf8(strays[at].name)
                .ok()
                .filter(|name| !name.is_ascii())
                .map(|name| String::from_iter(name.nfc()))
        };
        link_by(&mut pairs, &strays, nfc, nfc);
        pairs.follow_folders(&strays);
        let (record, seen) = (
            |at: usize| table.files[places[at]].record,
            |at: usize| readings[at - first_reading].seen,
        );
        let base = |at: usize| folded(name::split_base(strays[at].name).1);
        // Many files are empty, so that size says nothing.
        let full = |size: u64| Some(size).filter(|&size| size > 0);
        link_by(
            &mut pairs,
            &strays,
            |at| Some((base(at), record(at).size?)),
            |at| Some((base(at), seen(at).size)),
        );
        link_by(
            &mut pairs,
            &strays,
            |at| record(at).size.and_then(full).zip(record(at).time),
            |at| Some((seen(at).size, seen(at).time)),
        );
        link_by(
            &mut pairs,
            &strays,
            |at| Some((base(at), record(at).time)),
            |at| Some((base(at), Some(seen(at).time))),
        );
        // A line that was adopted has no size, but a file that is older than it is no new one.
        let is_old =
            |at: usize| table.settings.adopted.is_some_and(|adopted| seen(at).time < adopted);
        link_by(
            &mut pairs,
            &strays,
            |at| record(at).size.is_none().then(|| base(at)),
            |at| is_old(at).then(|| base(at)),
        );

        if pairs.to.iter().any(Option::is_some) {
            let mut kept = Kept::default();
            let stays = (0..self.scan.listed).filter(|&at| table.files[at].state != State::Missing);
            stays.for_each(|at| kept.add(table.name(at)));
            pairs.moves(&strays, &kept).iter().for_each(|moved| report.tell(Event::Moved(moved)));
        }
        let is_other = |at: usize| {
            pairs.from[at].is_none()
                && strays[at].found.is_some_and(|found| all_expected.contains(found))
        };
        let has_other_content = (first_reading..places.len()).map(is_other).collect();
        (pairs, has_other_content)
    }

    /// Settles a file that was read, and has the line that it inherited if it moved.
    fn judge(
        &self,
        table: &mut Table,
        reading: &Reading,
        times: (u64, u64),
        has_other_content: bool,
        report: &mut Report<'_>,
    ) {
        let Reading { at, seen, found, renewed } = *reading;
        if table.files[at].line == Line::Absent {
            let earlier = self.earlier_line(table, at, seen, table.get(found));
            let is_added = earlier.is_none();
            let (digests, record) = earlier.map_or((found, renewed), |(digests, record)| {
                (
                    table.store(&digests),
                    Record { mark: Mark { missing: true, ..Mark::default() }, ..record },
                )
            });
            (table.files[at].digests, table.files[at].line) = (digests, Line::Insert);
            table.set_record(at, record);
            if is_added {
                return;
            }
        }
        table.files[at].state = State::Settled;
        if packed::is_within(table.digests(at), table.get(found)) {
            return table.set_record(at, renewed);
        }
        let record = table.files[at].record;
        let as_reported = record.mark.suspect
            && table
                .seen
                .get(&at)
                .is_some_and(|&seen| packed::is_within(table.get(found), table.get(seen)));
        let suspicion = decide::suspicion(&record, seen, Time::now(), times)
            .filter(|reason| !has_other_content || *reason == Suspicion::Empty)
            .or(has_other_content.then_some(Suspicion::OtherContent));
        let name = self.merge.spell(table, at);
        match suspicion.filter(|_| !(as_reported && self.update.accept)) {
            Some(reason) => {
                table.set_record(
                    at,
                    Record { mark: Mark { suspect: true, ..record.mark }, ..record },
                );
                table.seen.insert(at, found);
                table.changed |= !as_reported;
                report.tell(Event::Suspect(&name::path(&name), reason));
            }
            None => {
                table.retire(at, Fate::Replaced);
                let file = &mut table.files[at];
                (file.digests, file.line) =
                    (found, if file.line == Line::Insert { Line::Insert } else { Line::Rewrite });
                table.set_record(at, renewed);
                report.tell(Event::Changed(&name::path(&name)));
            }
        }
    }

    /// Removes or keeps the lines of the `lost` files.
    fn prune(&self, table: &mut Table, lost: &[usize], report: &mut Report<'_>) {
        let Scan { sources, scope, fruitful, reached, listed, .. } = self.scan;
        let count = |files: &mut dyn Iterator<Item = usize>| {
            let mut counts = vec![0; sources.len()];
            files
                .flat_map(|at| scope.covering(table.name(at)))
                .for_each(|source| counts[source] += 1);
            counts
        };
        let gone = count(&mut lost.iter().copied());
        let all = count(&mut (0..*listed).filter(|_| self.update.prune && !lost.is_empty()));
        let (mut prunes, mut is_silent) = (vec![false; sources.len()], vec![false; sources.len()]);
        for (index, source) in sources.iter().enumerate().filter(|(index, _)| gone[*index] > 0) {
            let (asked, forced) = (self.update.prune && reached[index], self.update.force);
            // A named file that is gone has had its error.
            is_silent[index] = !(fruitful[index] || asked && forced);
            match source {
                Source::File(_) => {}
                _ if is_silent[index] => report.tell(Event::Empty(source.path())),
                _ if asked && !forced && 2 * gone[index] > all[index] => {
                    report.tell(Event::NotPruned(source.path(), gone[index], all[index]))
                }
                _ => prunes[index] = asked,
            }
        }
        for &at in lost {
            let covering: Vec<_> = scope.covering(table.name(at)).collect();
            let (record, name) = (table.files[at].record, self.merge.spell(table, at));
            if !covering.is_empty() && covering.iter().all(|&source| prunes[source]) {
                table.retire(at, Fate::Removed);
                table.files[at].line = Line::Drop;
                report.tell(Event::Removed(&name::path(&name)));
                continue;
            }
            table.set_record(at, Record { mark: Mark { missing: true, ..record.mark }, ..record });
            if !covering.iter().any(|&source| is_silent[source]) {
                let event = if record.mark.missing { Event::StillMissing } else { Event::Missing };
                report.tell(event(&name::path(&name)));
            }
        }
    }
}

/// Pairs each lost file with a new one that has the same key.
fn link_by<K: Hash + Eq>(
    pairs: &mut Pairs,
    strays: &[Stray<'_>],
    of_lost: impl Fn(usize) -> Option<K>,
    of_new: impl Fn(usize) -> Option<K>,
) {
    let mut lost: HashMap<K, Vec<usize>> = HashMap::new();
    for (key, at) in pairs.lost(strays).into_iter().rev().filter_map(|at| Some((of_lost(at)?, at)))
    {
        lost.entry(key).or_default().push(at);
    }
    for target in pairs.new_ones(strays) {
        if let Some(source) = of_new(target).and_then(|key| lost.get_mut(&key)?.pop()) {
            pairs.link(source, target);
        }
    }
}

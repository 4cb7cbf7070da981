//! Reads a list and its journal into a table.
//!
//! A record counts only while its digests are the list's, so another program may edit the list. A
//! line that has no record takes that of any past line with its digests. That undoes a crash between
//! the writing of the journal and of the list, and follows a name that somebody changed by hand.

use std::collections::HashMap;

use hashlanes_files::name;
use hashlanes_lists::{Basis, Claim};
use hashlanes_registry::Algorithm;

use super::error::ErrorKind;
use super::look::Look;
use super::rows::Rows;
use super::table::{Line, Past, Table};
use crate::journal::{self, Fate, Item, Record, Time};
use crate::packed;

/// How a list is written.
#[derive(Default)]
pub struct Survey {
    /// That of the first entry.
    pub look: Option<Look>,
    /// The tags in the order of their first use. Lines with no tag have a slot too.
    pub slots: Vec<Option<Algorithm>>,
    /// A line with no tag: its number and its claim.
    pub untagged: Option<(u64, Claim)>,
    /// Whether the names are in byte order, and whether any digest has more than one part.
    pub sorted: bool,
    pub has_parts: bool,
    /// Whether the journal has a record of any line.
    pub recorded: bool,
}

impl Survey {
    fn slot(&mut self, number: u64, claim: &Claim, tagged: bool) -> Result<usize, ErrorKind> {
        self.has_parts |= claim.digest.parts() > Some(1);
        match self.untagged.filter(|_| !tagged) {
            Some((_, known)) if known.digest.len() != claim.digest.len() => {
                return Err(ErrorKind::MixedLine(number));
            }
            // A part count tells an S3 digest from a plain one.
            known if !tagged && (known.is_none() || claim.digest.parts().is_some()) => {
                self.untagged = Some((number, *claim))
            }
            _ => {}
        }
        let tag = tagged.then_some(claim.algorithm);
        let slot = self.slots.iter().position(|slot| *slot == tag).unwrap_or(self.slots.len());
        self.slots.extend((slot == self.slots.len()).then_some(tag));
        Some(slot)
            .filter(|&slot| slot <= usize::from(u8::MAX))
            .ok_or(ErrorKind::ForeignLine(number))
    }
}

pub fn list(mut rows: Rows, table: &mut Table) -> Result<Survey, ErrorKind> {
    let (mut survey, mut digests) = (Survey { sorted: true, ..Survey::default() }, Vec::new());
    while let Some(row) = rows.next()? {
        let Some(entry) = &row.entry else { continue };
        let look = survey.look.get_or_insert_with(|| Look::of(row.text, entry));
        // Some algorithms are always in base64, which says nothing about the others.
        look.style.base64 &= entry.style.is_some_and(|style| style.base64);
        let (name, claim) = (name::normal(&entry.name), &entry.claims[0]);
        let slot = survey.slot(row.number, claim, claim.basis == Basis::Stated)?;
        let at = table.look_up(&name).unwrap_or_else(|| table.add(&name, Line::Keep));
        survey.sorted &= at == 0 || table.name(at - 1) < &name[..];
        table.digests(at).clone_into(&mut digests);
        let known = packed::entries(&digests)
            .find(|(own, _)| *own == slot)
            .map(|(_, value)| packed::digest(value));
        match known {
            Some(known) if known != claim.digest => {
                return Err(ErrorKind::Contradiction(row.number));
            }
            Some(_) => {}
            None => {
                packed::push(&mut digests, slot, &claim.digest);
                table.files[at].digests = table.store(&digests);
            }
        }
    }
    Ok(survey)
}

/// Gives each listed file its record. `list_time` is the list's own. Returns whether the journal is
/// damaged.
pub fn journal(
    reader: Option<journal::Reader>,
    list_time: Time,
    table: &mut Table,
    survey: &mut Survey,
) -> Result<bool, ErrorKind> {
    let (mut recorded, mut damaged) = (vec![false; table.files.len()], false);
    if let Some(mut reader) = reader {
        let read = reader.read(|item| {
            let listed = item.fate.is_none().then(|| table.find(item.name)).flatten();
            match listed.filter(|&at| is_same(table.digests(at), item.digests)) {
                Some(at) => {
                    (table.files[at].record, recorded[at]) = (item.record, true);
                    let seen = item.record.mark.suspect.then(|| table.store(item.seen));
                    table.seen.extend(seen.map(|seen| (at, seen)));
                }
                None => {
                    let [name, digests, seen] =
                        [item.name, item.digests, item.seen].map(|own| table.store(own));
                    table.past.push(Past {
                        name,
                        digests,
                        seen,
                        record: item.record,
                        fate: item.fate,
                    });
                }
            }
        });
        read.map_err(ErrorKind::Journal)?;
        (damaged, table.settings) = (reader.damaged > 0, reader.settings);
        table.history = reader.history.unwrap_or_default();
    } else {
        (table.settings.adopted, table.changed) = (Some(list_time), true);
    }
    survey.recorded = recorded.contains(&true);
    let mut revived = vec![false; table.past.len()];
    if recorded.contains(&false) {
        let first = |packed| packed::values(packed).min();
        let past: HashMap<_, _> = table
            .past
            .iter()
            .enumerate()
            .map(|(at, past)| (first(table.get(past.digests)), at))
            .collect();
        let unrecorded = (0..recorded.len()).filter(|&at| !recorded[at]);
        let found = |at: usize| Some((at, *past.get(&first(table.digests(at)))?));
        let found: Vec<_> = unrecorded.clone().filter_map(found).collect();
        // With a damaged journal, the list's time could be later than damage that was known.
        unrecorded
            .for_each(|at| table.files[at].record.time = Some(list_time).filter(|_| !damaged));
        for (at, old) in found {
            let Past { record, seen, fate, .. } = table.past[old];
            let missing = record.mark.missing || fate == Some(Fate::Removed);
            // The record may be that of a copy, so it gives the size but does not spare a reading.
            let mark = journal::Mark { missing, doubtful: true, ..record.mark };
            (table.files[at].record, revived[old]) = (Record { mark, ..record }, true);
            table.seen.extend(record.mark.suspect.then_some((at, seen)));
        }
        table.changed = true;
    }
    let mut history = std::mem::take(&mut table.history);
    for (past, _) in
        table.past.iter().zip(revived).filter(|(past, revived)| past.fate.is_none() && !revived)
    {
        let [name, digests, seen] =
            [past.name, past.digests, past.seen].map(|span| table.get(span));
        history.add_item(&Item {
            fate: Some(Fate::Dropped),
            name,
            digests,
            record: past.record,
            seen,
        });
    }
    table.history = history;
    table.changed |= damaged || table.past.iter().any(|past| past.fate.is_none());
    Ok(damaged)
}

fn is_same(one: &[u8], other: &[u8]) -> bool {
    one.len() == other.len() && packed::is_within(one, other)
}

//! Why a file differs, as far as its list's journal can tell.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use hashlanes_files::name;
use hashlanes_registry::DigestBytes;

use super::ledger::{Key, Names};
use super::report::Diagnosis;
use crate::journal::{self, Record, Time};
use crate::packed;

/// A journal's records, by name and digest.
#[derive(Default)]
pub struct Records {
    keys: Names,
    /// An old digest has no record.
    records: HashMap<Key, Option<Record>>,
    pub damaged: bool,
}

impl Records {
    pub fn read(list: &Path) -> io::Result<Self> {
        let mut this = Self::default();
        if let Some(mut reader) = journal::Reader::open(&journal::journal_of(list)?, false)? {
            reader.read(|item| {
                for digest in packed::digests(item.digests) {
                    let key = this.key(item.name, &digest);
                    this.records.entry(key).or_insert(item.fate.is_none().then_some(item.record));
                }
            })?;
            this.damaged = reader.damaged > 0;
        }
        Ok(this)
    }

    fn key(&self, listed: &[u8], digest: &DigestBytes) -> Key {
        self.keys.key(&[&name::normal(listed), digest.to_string().as_bytes()].concat())
    }

    /// `listed` should have the digest `expected`. It has `actual`, and this size and time.
    pub fn diagnose(
        &self,
        listed: &[u8],
        [expected, actual]: [&DigestBytes; 2],
        size: u64,
        time: Time,
    ) -> Option<Diagnosis> {
        if self.records.get(&self.key(listed, actual)) == Some(&None) {
            return Some(Diagnosis::OutOfDate);
        }
        let record = (*self.records.get(&self.key(listed, expected))?)?;
        let (then_size, then) = record.size.zip(record.time)?;
        match () {
            _ if time.is_copy_of(then) => {
                (!record.mark.doubtful).then_some(Diagnosis::LikelyCorrupt)
            }
            _ if time < then => Some(Diagnosis::Older),
            _ if size == 0 || size == then_size || record.mark.missing || record.mark.suspect => {
                Some(Diagnosis::Suspect)
            }
            _ => Some(Diagnosis::Edited),
        }
    }
}

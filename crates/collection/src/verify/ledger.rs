//! The names that lists have, and how many lines each still has to come in an audit.
//!
//! A million names would take much memory, so only 128-bit keyed hashes of them are kept.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::ops::Range;

use hashlanes_files::name;

use super::report::{Checked, Verdict};

pub type Key = u128;

/// One key for each entry.
#[derive(Default)]
pub struct Names {
    hasher: RandomState,
    keys: Vec<Key>,
}

impl Names {
    pub fn add(&mut self, name: &[u8]) {
        self.keys.push(self.key(name));
    }

    pub fn sorted(mut self) -> Self {
        self.keys.sort_unstable();
        self
    }

    pub fn key(&self, name: &[u8]) -> Key {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(&name::normal(name));
        let first = hasher.finish();
        hasher.write_u8(0);
        u128::from(first) << 64 | u128::from(hasher.finish())
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        self.keys.binary_search(&self.key(name)).is_ok()
    }

    fn lines_of(&self, key: Key) -> Range<usize> {
        let start = self.keys.partition_point(|&other| other < key);
        let rest = &self.keys[start..];
        let len = match rest.get(1) {
            Some(&second) if second == key => rest.partition_point(|&other| other == key),
            _ => usize::from(rest.first() == Some(&key)),
        };
        start..start + len
    }
}

#[derive(Default)]
pub struct Ledger {
    /// Beside each key. A path's run of them fills from the left.
    checked: Vec<bool>,
    /// The worst line so far of each path that has a bad one and more to come.
    worst: HashMap<Key, Checked>,
}

impl Ledger {
    /// Takes the verdict of one line, whose name has `key`. After a path's last line, returns
    /// its worst.
    pub fn settle(&mut self, names: &Names, key: Key, file: Checked) -> Option<Checked> {
        self.checked.resize(names.keys.len(), false);
        let checked = &mut self.checked[names.lines_of(key)];
        let next = checked.partition_point(|&checked| checked);
        // Only if a list changed between the two readings.
        let Some(slot) = checked.get_mut(next) else { return Some(file) };
        *slot = true;
        let earlier = if self.worst.is_empty() { None } else { self.worst.remove(&key) };
        let worst = earlier.filter(|earlier| earlier.verdict > file.verdict).unwrap_or(file);
        if next + 1 == checked.len() {
            return Some(worst);
        }
        if worst.verdict != Verdict::Ok {
            self.worst.insert(key, worst);
        }
        None
    }

    /// Whether the second reading found every line of the first, but for `skipped` of them.
    pub fn is_settled(&self, names: &Names, skipped: u64) -> bool {
        self.checked.iter().filter(|&&checked| checked).count() as u64 + skipped
            == names.keys.len() as u64
    }
}

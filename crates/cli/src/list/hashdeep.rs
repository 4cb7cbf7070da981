//! hashdeep's files: `%%%% size,md5,sha256,filename`, then rows of those columns.

use super::digest::Rules;
use super::{Cause, Entry, Events};
use crate::algorithms;

const MAX_COLUMNS: usize = 16;

#[derive(Default)]
pub struct Reader {
    /// The names of the digest columns, which lie between the size and the file name.
    tags: Vec<Vec<u8>>,
}

impl Reader {
    /// Returns whether the line was of this format.
    pub fn read(&mut self, number: u64, line: &[u8], rules: &Rules, events: &mut Events) -> bool {
        if let Some(header) = line.trim_ascii().strip_prefix(b"%%%% ") {
            let Some(tags) =
                header.strip_prefix(b"size,").and_then(|rest| rest.strip_suffix(b",filename"))
            else {
                return header.starts_with(b"HASHDEEP-");
            };
            self.tags = tags.split(|&byte| byte == b',').take(MAX_COLUMNS).map(Vec::from).collect();
            return true;
        }
        let row = self.row(line.trim_ascii_start(), rules);
        row.map(|parsed| events.push((number, parsed.into()))).is_some()
    }

    fn row(&self, line: &[u8], rules: &Rules) -> Option<Result<Entry, Cause>> {
        // The name comes last, and may hold commas.
        let fields: Vec<_> = line.splitn(self.tags.len() + 2, |&byte| byte == b',').collect();
        let [size, digests @ .., name] = &fields[..] else { return None };
        if self.tags.is_empty()
            || digests.len() != self.tags.len()
            || !size.iter().all(u8::is_ascii_digit)
        {
            return None;
        }
        let column =
            self.tags.iter().rposition(|tag| algorithms::from_tag(tag).is_some()).unwrap_or(0);
        Some(rules.tagged(&self.tags[column], digests[column]).map(|digest| digest.of(*name)))
    }
}

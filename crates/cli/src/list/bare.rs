//! A digest on a line of its own: all of `FILE.sha256`, or the middle of certutil's three lines.
//!
//! ```text
//! SHA256 hash of NAME:
//! ba 78 16 bf ...
//! CertUtil: -hashfile command completed successfully.
//! ```

use super::digest::{Digest, Rules, is_tag};
use super::{Cause, Entry, Event, Events, is_blank, split_word};

#[derive(Default)]
pub struct Reader {
    /// A line that is certutil's header if a digest follows.
    header: Option<(u64, Vec<u8>)>,
    after_digest: bool,
    /// The first digest with no name. It counts only if the list has nothing else.
    nameless: Option<(u64, Digest)>,
    several: bool,
}

impl Reader {
    /// Returns whether the line was of this format.
    pub fn read(&mut self, number: u64, line: &[u8], rules: &Rules, events: &mut Events) -> bool {
        let line = line.trim_ascii();
        if std::mem::take(&mut self.after_digest) && line.starts_with(b"CertUtil:") {
            return true;
        }
        // In every language the header has the algorithm's name and ends in a colon.
        if line.ends_with(b":")
            && line.windows(3).any(|word| word.eq_ignore_ascii_case(b"SHA") || word == b"MD5")
        {
            self.interrupt(events);
            self.header = Some((number, line.to_vec()));
            return true;
        }
        let text = join_pairs(line);
        let untagged = rules.untagged(&text);
        if untagged.as_ref().is_err_and(|cause| *cause == Cause::NotAChecksum) {
            return false;
        }
        self.after_digest = true;
        let named = self.header.take().and_then(|(_, header)| english(&header, &text, rules));
        match (named, untagged) {
            (Some(parsed), _) => events.push((number, parsed.into())),
            (None, Err(cause)) => events.push((number, Event::Malformed(cause))),
            (None, Ok(digest)) if self.nameless.is_none() => self.nameless = Some((number, digest)),
            (None, Ok(_)) => {
                self.several = true;
                events.push((number, Event::Malformed(Cause::NoName)));
            }
        }
        true
    }

    /// A line of another format has come.
    pub fn interrupt(&mut self, events: &mut Events) {
        self.after_digest = false;
        events.extend(
            self.header.take().map(|(number, _)| (number, Event::Malformed(Cause::NotAChecksum))),
        );
    }

    /// No more lines come. `alone` says that the list had no entry.
    pub fn flush(&mut self, alone: bool, rules: &Rules, events: &mut Events) {
        self.interrupt(events);
        if let Some((number, digest)) = self.nameless.take() {
            let subject = rules.subject.as_deref().filter(|_| alone && !self.several);
            events.push((number, subject.map(|name| digest.of(name)).ok_or(Cause::NoName).into()));
        }
    }
}

/// Windows 7 and 8 put a space after each byte.
fn join_pairs(line: &[u8]) -> Vec<u8> {
    let paired = line.split(is_blank).all(|pair| pair.len() == 2);
    line.iter().copied().filter(|byte| !(paired && is_blank(byte))).collect()
}

fn english(header: &[u8], digest: &[u8], rules: &Rules) -> Option<Result<Entry, Cause>> {
    let (tag, rest) = split_word(header);
    let name = rest.strip_prefix(b" hash of ")?.strip_suffix(b":")?;
    // They also say "hash of file NAME".
    let other_start = if name.starts_with(b"file ") { b"file ".len() } else { 0 };
    is_tag(tag)
        .then(|| rules.tagged(tag, digest).map(|digest| Entry { other_start, ..digest.of(name) }))
}

//! Debian's control files, such as `Release`, `.dsc` and `.changes`: fields, some of which hold
//! indented lines of a digest, a size and a name.

use super::{Context, Format};
use crate::cause::Cause;
use crate::digest::{has_long_digest, is_hex};
use crate::entry::Event;
use crate::label::Label;
use crate::words::{is_comment, number, split_word, trim, trim_start, words};

#[derive(Default)]
pub struct Debian {
    /// Whether indented lines are the rest of a field that holds no checksums.
    in_text: bool,
    /// Whether rows have a section and a priority before the name, as in a `.changes`.
    upload: bool,
    is_changes: bool,
}

impl Debian {
    /// Whether `line` is a row, and `above` the field that it belongs to.
    pub fn starts_at(above: &[u8], line: &[u8]) -> bool {
        let mut words = words(line);
        matches!(field(above), Some((key, b"")) if Label::of_key(key).is_some())
            && matches!(line, [b' ', b'0'..=b'9' | b'a'..=b'f', ..])
            && words.next().is_some_and(is_hex)
            && words.next().and_then(number).is_some()
    }
}

fn field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, value) = split_word(line);
    Some((key.strip_suffix(b":")?, trim(value)))
}

impl Format for Debian {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        if is_comment(line) {
            return Ok(());
        }
        if let Some((key, value)) = field(line) {
            let label = Label::of_key(key);
            self.is_changes |=
                matches!(key, b"Changes" | b"Distribution") || line == b"Format: 1.8";
            (self.in_text, self.upload) = (label.is_none(), self.is_changes && key == b"Files");
            context.rules.section = label.flatten();
            return if self.in_text || value.is_empty() { Ok(()) } else { Err(Cause::NoName) };
        }
        let (digest, rest) = split_word(trim(line));
        if !line.starts_with(b" ") || self.in_text {
            let is_text = line.starts_with(b" ") && !has_long_digest(digest);
            return if is_text { Ok(()) } else { Err(Cause::NotAChecksum) };
        }
        let claim = context.rules.claim(None, digest);
        let (size, mut name) = split_word(trim_start(rest));
        for _ in 0..2 * usize::from(self.upload) {
            name = split_word(trim_start(name)).1;
        }
        let event = Event::about(trim_start(name), number(size), [claim])?;
        if number(size).is_none() || name.is_empty() {
            Err(Cause::NoName)
        } else {
            context.give(event)
        }
    }
}

//! Blocks of a name and `ALG: digest` lines, as certutil, gsutil, 7-Zip, electron-builder,
//! PowerShell's `Format-List` and `gpg --print-md` write them.
//!
//! The name comes first in a block, or last if the list's first block has it so. A block with no
//! name is about the `FILE` of a `FILE.sha256`, if the list has nothing else.

use super::{Context, Format};
use crate::cause::Cause;
use crate::columns::is_cut;
use crate::digest::{has_digest, is_hex};
use crate::entry::{Event, Naming};
use crate::label::Label;
use crate::rules::Rules;
use crate::words::{
    contains, is_comment, is_like_a_file, is_one_of, is_separator, split_last_word, split_word,
    trim, trim_end, trim_marks, words,
};

const MAX_DIGESTS: usize = 32;
/// No value is wrapped over more than this.
const MAX_VALUE_LEN: usize = 32 << 10;

#[derive(Default)]
pub struct Blocks {
    block: Block,
    name_last: bool,
    /// Whether any block has had a digest, and whether one has been given.
    begun: bool,
    given: bool,
    /// The value that an indented line would continue.
    wrapping: Option<Wrapping>,
}

#[derive(Default)]
struct Block {
    line: u64,
    name: Option<Vec<u8>>,
    /// Whether the name only looks like one, and may be a title.
    doubtful: bool,
    /// The algorithm of digests with no label.
    label: Option<Label>,
    /// The line of a label that no digest has followed yet.
    heading: Option<u64>,
    digests: Vec<(Option<Label>, Vec<u8>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wrapping {
    Name,
    Digest,
    /// A digest in groups of so many hex digits.
    Groups(usize),
}

impl Format for Blocks {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        let text = trim(line);
        // In every language, a failure of certutil has an error code.
        let done =
            text.starts_with(b"CertUtil") && !contains(text, b"0x") && !has_digest(text, false);
        if done
            || text == b"---"
            || is_comment(line) && !ends_in_groups(text)
            || self.continues(line)
        {
            return Ok(());
        }
        self.wrapping = None;
        if ends_in_groups(text) {
            return self.groups(text, context);
        }
        // YAML starts an item with a dash.
        let text = text.strip_prefix(b"- ").unwrap_or(text);
        let (before, value) = split_value(text);
        let (key, name) = text.split_at(text.iter().position(|&byte| byte == b':').unwrap_or(0));
        let (key, name) = (trim_end(key), trim(name.get(1..).unwrap_or_default()));
        if is_one_of(key, &["file", "filename", "file name", "name", "path", "url"]) {
            self.name(name, false, context);
            self.wrapping = text[key.len()..].starts_with(b" ").then_some(Wrapping::Name);
        } else if is_one_of(key, &["algorithm"]) {
            self.end_if_named_last(context);
            let unknown =
                || Cause::Lacking(name.escape_ascii().to_string().chars().take(32).collect());
            self.block.label = Some(context.rules.label(name).ok_or_else(unknown)?);
        } else if let Some(label) =
            label_of(before).filter(|_| is_digest(before, value, context.rules))
        {
            self.digest(label, value.to_vec(), context)?;
            self.wrapping = Some(Wrapping::Digest).filter(|_| is_one_of(key, &["hash"]));
        } else if let Some((name, label, doubtful)) = heading(text, context.rules) {
            self.name(name, doubtful, context);
            self.block.label = label;
        } else if let Some(label) = Label::of_key(text) {
            // It heads the digests below it. If none comes, it is what is left of one.
            self.end_if_named_last(context);
            self.block.label = label.or(self.block.label);
            self.block.heading = Some(context.number);
            self.block.line = if self.block.line == 0 { context.number } else { self.block.line };
        } else if has_digest(text, false)
            || !text.iter().any(|byte| b":=".contains(byte))
            || label_of(key).is_some() && !key.is_empty()
        {
            return Err(Cause::NotAChecksum);
        }
        Ok(())
    }

    fn has_begun(&self) -> bool {
        self.begun
    }

    fn finish(&mut self, context: &mut Context<'_>) {
        let Block { name, digests, .. } = &mut self.block;
        // Two digests of one kind are those of two files.
        let kinds = || digests.iter().map(|(label, text)| (*label, text.len()));
        let distinct = kinds().enumerate().all(|(at, kind)| kinds().take(at).all(|x| x != kind));
        let implied = name.is_none() && !self.given && distinct;
        if implied {
            *name = context.rules.subject.clone().or(context.rules.stem.clone());
        }
        self.end(implied, context);
    }
}

impl Blocks {
    fn name(&mut self, name: &[u8], doubtful: bool, context: &mut Context<'_>) {
        if self.block.name.is_none() && !self.block.digests.is_empty() && !doubtful {
            self.name_last = true;
        } else {
            self.end(false, context);
            self.block.line = context.number;
        }
        (self.block.name, self.block.doubtful) = (Some(name.to_vec()), doubtful);
    }

    fn digest(
        &mut self,
        label: Option<Label>,
        text: Vec<u8>,
        context: &mut Context<'_>,
    ) -> Result<(), Cause> {
        self.end_if_named_last(context);
        if self.block.digests.len() == MAX_DIGESTS {
            return Err(Cause::NoName);
        }
        self.block.line = if self.block.line == 0 { context.number } else { self.block.line };
        self.block.digests.push((label.or(self.block.label), text));
        (self.begun, self.block.heading) = (true, None);
        Ok(())
    }

    /// Takes a line of the form `[name:] [ALG =] groups`.
    fn groups(&mut self, text: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        let width = split_last_word(text).1.len();
        let (mut before, hex) = split_groups(text, width);
        let (earlier, tag) = split_last_word(trim_end(trim_marks(before, b"=:")));
        let label =
            Label::of(tag).filter(|_| earlier.is_empty() || trim_end(earlier).ends_with(b":"));
        before = if label.is_some() { trim_end(earlier) } else { before };
        if !before.is_empty() {
            let name = before.strip_suffix(b":").ok_or(Cause::NotAChecksum)?;
            self.end(false, context);
            self.name(name, false, context);
        }
        self.wrapping = Some(Wrapping::Groups(width));
        self.digest(label, hex, context)
    }

    /// Takes a line if it is the rest of the last value.
    fn continues(&mut self, line: &[u8]) -> bool {
        let last_digest = self.block.digests.last_mut().map(|(_, text)| text);
        let (value, more) = match self.wrapping {
            Some(Wrapping::Groups(width)) => match split_groups(trim(line), width) {
                (b"", hex) => (last_digest, hex),
                _ => return false,
            },
            Some(_) if !line.starts_with(b"    ") || contains(line, b": ") => return false,
            Some(Wrapping::Name) => (self.block.name.as_mut(), trim(line).to_vec()),
            Some(Wrapping::Digest) => (last_digest, trim(line).to_vec()),
            None => return false,
        };
        value.filter(|value| value.len() < MAX_VALUE_LEN).map(|value| value.extend(more)).is_some()
    }

    fn end_if_named_last(&mut self, context: &mut Context<'_>) {
        if self.name_last && self.block.name.is_some() {
            self.end(false, context);
        }
    }

    fn end(&mut self, implied: bool, context: &mut Context<'_>) {
        let Block { line, name, doubtful, heading, digests, .. } = std::mem::take(&mut self.block);
        if line == 0 || !self.begun && (doubtful || name.is_none()) {
            return;
        }
        let name = name.unwrap_or_default();
        let claims = digests.iter().map(|(label, text)| context.rules.word(*label, text));
        let event = match Event::about(&name, None, claims) {
            Ok(_) if name.is_empty() => Err(Cause::NoName),
            Ok(_) if is_cut(&name) => Err(Cause::CutPath),
            Ok(event) if implied => Ok(event.with(|entry| entry.naming = Naming::Implied)),
            event => event,
        };
        self.given = true;
        context.give_for(line, event);
        if let Some(line) = heading.filter(|_| !digests.is_empty()) {
            context.give_for(line, Err(Cause::NoDigest));
        }
    }
}

/// Splits a line before its last value: its last word, or what follows the `=` of `sha256=…`.
fn split_value(text: &[u8]) -> (&[u8], &[u8]) {
    match split_last_word(text) {
        (b"", word) => {
            word.split_at(word.strip_prefix(b"(stdin)=").map_or(0, |rest| word.len() - rest.len()))
        }
        split => split,
    }
}

/// What the text before a digest says of its algorithm, if it is a label or nothing.
fn label_of(before: &[u8]) -> Option<Option<Label>> {
    let is_void = words(before).all(|word| is_separator(word) || word == b"(stdin)=");
    if is_void { Some(None) } else { Label::of_key(before) }
}

/// After a label any word is meant as a digest. Alone, it must look like one.
fn is_digest(before: &[u8], value: &[u8], rules: &mut Rules) -> bool {
    let is_label = Label::of_key(value).is_some();
    !is_label && (!before.is_empty() || rules.word(None, value) != Err(Cause::NotAChecksum))
}

/// The name in a heading, its algorithm, and whether the line could as well be a title.
fn heading<'a>(text: &'a [u8], rules: &Rules) -> Option<(&'a [u8], Option<Label>, bool)> {
    let ([b'[', name @ .., b']'] | [name @ .., b':'] | name) = text;
    if Label::of_key(name).is_some() {
        return None;
    }
    let (first, rest) = split_word(name);
    let gsutil =
        [&b" [base64] for "[..], b" [hex] for "].iter().find_map(|x| rest.strip_prefix(*x));
    let certutil = rest.strip_prefix(b" hash of file ").or(rest.strip_prefix(b" hash of "));
    match (gsutil, certutil.zip(Label::of(first))) {
        _ if text.starts_with(b"[") && text.ends_with(b"]") => Some((name, None, false)),
        (Some(name), _) if text.ends_with(b":") => Some((name, None, false)),
        (_, Some((name, label))) if text.ends_with(b":") => Some((name, Some(label), false)),
        // Only in English is it known where certutil's heading has the name.
        _ if !rest.is_empty() && Label::among_words(name).is_some() => None,
        _ if text.ends_with(b":") => {
            (rest.is_empty() || is_like_a_file(name)).then_some((name, None, true))
        }
        _ => (rest.is_empty()
            && is_like_a_file(name)
            && rules.subject.is_none()
            && !has_digest(name, false))
        .then_some((name, None, true)),
    }
}

/// gpg and old certutil write a digest in groups of hex digits.
fn ends_in_groups(text: &[u8]) -> bool {
    let width = split_last_word(text).1.len();
    if !matches!(width, 2 | 4 | 8) {
        return false;
    }
    // After a long name, gpg wraps the line early.
    let (before, hex) = split_groups(text, width);
    hex.len() >= if before.ends_with(b":") || before.ends_with(b"=") { 12 } else { 20 }
}

/// Splits the groups of `width` hex digits off the end of a trimmed line, and joins them.
fn split_groups(line: &[u8], width: usize) -> (&[u8], Vec<u8>) {
    let mut before = line;
    while let (earlier, word) = split_last_word(before)
        && word.len() == width
        && is_hex(word)
    {
        before = trim_end(earlier);
    }
    (before, line[before.len()..].iter().copied().filter(u8::is_ascii_hexdigit).collect())
}

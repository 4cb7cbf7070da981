//! The rules that all formats share: titles, and lines that are no text.

use crate::cause::Cause;
use crate::digest::{has_digest, has_long_digest, is_hex};
use crate::formats::gnu::split_tag;
use crate::formats::{Context, Format};
use crate::label::Label;
use crate::rules::Dialect;
use crate::words::{is_comment, is_printable, split_word, trim, trim_start};

/// A format at work.
pub struct Body {
    format: Box<dyn Format>,
    /// Whether a line may still be a title.
    in_title: bool,
    /// Whether the list's digests are so short that little is left of a damaged one.
    crcs: bool,
    /// Whether the title has opened a Markdown fence.
    fenced: bool,
}

impl Body {
    pub fn new(format: impl Format + 'static, crcs: bool) -> Self {
        Self { format: Box::new(format), in_title: true, crcs, fenced: false }
    }

    /// A format that was not chosen by the list's lines, and has no title.
    pub fn fixed(format: impl Format + 'static) -> Self {
        Self { in_title: false, ..Self::new(format, false) }
    }

    pub fn is_inside(&self) -> bool {
        self.format.is_inside()
    }

    pub fn line(&mut self, line: &[u8], context: &mut Context<'_>) {
        if line.starts_with(b"```") && line.len() < 16 && (self.in_title || self.fenced) {
            self.fenced = true;
            return;
        }
        let (given, exact) =
            (context.events.len(), !matches!(context.rules.dialect, Dialect::Any(_)));
        let result = if !exact && (line.contains(&0) || has_lone_cr(line)) {
            Err(Cause::LoneCr)
        } else {
            self.format.line(line, context)
        };
        self.in_title &= context.events.len() == given && !self.format.has_begun();
        let cause = match result {
            Ok(()) => return,
            Err(_) if self.in_title && self.is_title(line) => return,
            Err(cause) if exact || cause.is_fatal() || is_printable(line) => cause,
            Err(_) if line.contains(&0) && has_long_digest(&without_nuls(line)) => Cause::Nul,
            Err(_) => Cause::Binary,
        };
        context.give_for(context.number, Err(cause));
    }

    /// Whether the line is printable, and nothing like an entry or what damage leaves of one.
    fn is_title(&self, line: &[u8]) -> bool {
        let (tag, rest) = split_tag(trim(line));
        let (word, name) = split_word(trim(line));
        let cut_tagged = Label::of(tag).is_some() && trim_start(rest).starts_with(b"(");
        let cut_digest = is_hex(word) && (name.starts_with(b"  ") || name.starts_with(b" *"));
        is_printable(line) && !has_digest(line, self.crcs) && !cut_tagged && !cut_digest
    }

    pub fn finish(&mut self, context: &mut Context<'_>) {
        self.format.finish(context);
    }
}

/// Whether a CR has another digest behind it, as if it ended a line.
fn has_lone_cr(line: &[u8]) -> bool {
    memchr::memchr(b'\r', line).is_some_and(|at| has_digest(&line[at..], is_comment(line)))
}

fn without_nuls(line: &[u8]) -> Vec<u8> {
    line.iter().copied().filter(|&byte| byte != 0).take(1024).collect()
}

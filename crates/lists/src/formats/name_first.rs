//! Lines with a name and then its digests: SFV, rhash, Gentoo's `Manifest` and release scripts.
//!
//! A name may end in a number, so the first entry decides which columns all the lines have.

use super::{Context, Format};
use crate::cause::Cause;
use crate::digest::{CRC_DIGITS, LONG_DIGITS, has_digest, has_long_digest, is_hex};
use crate::entry::{Claim, Event, Form, Style};
use crate::label::Label;
use crate::rules::Rules;
use crate::words::{
    is_comment, is_like_a_file, is_separator, number, split_last_word, split_word, trim, trim_end,
    trim_marks, trim_start,
};

/// `rhash --all` writes about thirty.
const MAX_DIGESTS: usize = 64;
const GENTOO: [&[u8]; 4] = [b"DIST", b"EBUILD", b"MISC", b"AUX"];

#[derive(Default)]
pub struct NameFirst(Option<Layout>);

#[derive(Clone, Copy)]
struct Layout {
    /// Whether a line is just a name and a CRC.
    sfv: bool,
    /// Whether a bullet, a keyword or an algorithm stands before the name.
    prefix: bool,
    /// Whether a CRC stands before the other digests, and whether a size does.
    crc: bool,
    size: bool,
}

impl Format for NameFirst {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        // In SFV a name may start with `#`. Elsewhere `# ` starts a comment.
        let sfv = self.0.map_or_else(|| is_sfv(line), |layout| layout.sfv);
        let may_be_name = line.starts_with(b"#") && (sfv || !line.starts_with(b"# "));
        if !is_comment(line) || may_be_name && has_digest(line, sfv) {
            let event = self.entry(trim(line), sfv, context.rules)?;
            return context.give(event);
        }
        context.rules.section = Label::of_key(line).flatten().or(context.rules.section);
        Ok(())
    }
}

fn is_crc(word: &[u8]) -> bool {
    word.len() == CRC_DIGITS && is_hex(word)
}

fn is_sfv(line: &[u8]) -> bool {
    let (before, last) = split_last_word(trim_end(line));
    let previous = split_last_word(trim_end(before)).1;
    is_crc(last)
        && !(previous.len() > LONG_DIGITS && is_hex(previous) && before.len() > previous.len() + 1)
}

impl NameFirst {
    fn entry(&mut self, line: &[u8], sfv: bool, rules: &mut Rules) -> Result<Event, Cause> {
        let (mut name, mut claims) = match split_last_word(line) {
            (name, crc) if sfv && is_crc(crc) => (trim_end(name), vec![rules.claim(None, crc)]),
            (_, word) if sfv && is_hex(word) => return Err(Cause::of_length(word.len())),
            _ if sfv => return Err(Cause::NotAChecksum),
            _ => digests(line, rules)?,
        };
        let (before, last) = split_last_word(name);
        let (first, after) = split_word(name);
        let is_column =
            before.ends_with(b"  ") || before.ends_with(b"\t") || is_like_a_file(trim_end(before));
        let label = rules.label(first);
        let layout = self.0.unwrap_or_else(|| {
            let crc = !sfv
                && is_crc(last)
                && (is_column || number(last).is_none() && !before.is_empty())
                && !GENTOO.contains(&first);
            let size =
                !sfv && !crc && number(last).is_some() && (is_column || GENTOO.contains(&first));
            let bullet = label.is_some() || GENTOO.contains(&first) || matches!(first, b"*" | b"-");
            Layout { sfv, prefix: bullet && !sfv && !after.is_empty(), crc, size }
        });
        let size = number(last).filter(|_| layout.size);
        if layout.crc && !is_crc(last) || layout.size && size.is_none() {
            return Err(Cause::NotAChecksum);
        } else if layout.crc || layout.size {
            name = trim_end(before);
            // Eight decimal digits may be a size or a CRC, so the other digests alone decide.
            claims.extend((layout.crc && number(last).is_none()).then(|| rules.claim(None, last)));
        }
        if layout.prefix {
            name = trim_start(split_word(name).1);
            if label.is_some() {
                claims = vec![rules.word(label, split_last_word(line).1)];
            }
        }
        let is_key = Label::of_key(name).is_some() && (!sfv || name.ends_with(b":"));
        let name =
            if sfv { name } else { trim_marks(name.strip_suffix(b":").unwrap_or(name), b"`") };
        let ends_in_digest = has_long_digest(last) && !is_like_a_file(last) && !before.is_empty();
        if name.is_empty() || is_key && !name.contains(&b'/') {
            return Err(Cause::NoName);
        } else if name.contains(&b'\t') || ends_in_digest && !sfv {
            return Err(Cause::NotAChecksum);
        }
        let event = Event::about(name, size, claims)?;
        self.0 = Some(layout);
        let style = Style { form: Form::Sfv, ..Style::default() };
        Ok(event.with(|entry| entry.style = sfv.then_some(style)))
    }
}

type Claims = Vec<Result<Claim, Cause>>;

/// Takes the digests, with their labels and punctuation, off the end of a line.
fn digests<'a>(line: &'a [u8], rules: &mut Rules) -> Result<(&'a [u8], Claims), Cause> {
    let (mut name, mut claims, mut lens) = (line, Vec::new(), Vec::new());
    while claims.len() < MAX_DIGESTS {
        let (mut before, mut word) = split_last_word(name);
        // `name:digest` and `name=digest` have no blank.
        if let Some(at) = word.iter().rposition(|byte| b":=".contains(byte))
            && word.len() - at > 2 * LONG_DIGITS
            && is_hex(&word[at + 1..])
            && rules.label(&word[..at]).is_none()
        {
            word = &word[at + 1..];
            before = &name[..name.len() - word.len() - 1];
        }
        before = before_separators(before);
        let (earlier, previous) = split_last_word(before);
        let after_digest = previous.len() > LONG_DIGITS && is_hex(previous);
        if after_digest && is_base32(word) {
            name = before;
            continue;
        }
        let label = rules.label(trim_marks(previous, b"():")).filter(|_| !earlier.is_empty());
        let is_long = word.len() >= LONG_DIGITS || word.ends_with(b"=");
        let claim = rules.word(label, word);
        if before.is_empty()
            || !(is_long || is_crc(word) && (after_digest || label.is_some()))
            || claim == Err(Cause::NotAChecksum)
        {
            break;
        }
        name = if label.is_some() { before_separators(earlier) } else { before };
        claims.insert(0, claim);
        lens.insert(0, word.len());
    }
    // Of all that `rhash --all` writes, only the run of SHA-2 digests can be told by its lengths.
    if let Some(at) =
        lens.windows(4).position(|run| run == [56, 64, 96, 128]).filter(|_| lens.len() > 16)
    {
        claims = claims.drain(at..at + 4).collect();
    }
    if claims.is_empty() { Err(Cause::NotAChecksum) } else { Ok((name, claims)) }
}

/// `text` less the blanks, dashes and the like that stand at its end.
fn before_separators(mut text: &[u8]) -> &[u8] {
    while let (earlier @ [_, ..], last) = split_last_word(trim_end(text))
        && is_separator(last)
    {
        text = earlier;
    }
    trim_end(text)
}

/// rhash writes TTH and AICH digests in base32.
fn is_base32(word: &[u8]) -> bool {
    let is_digit = |byte: &u8| byte.is_ascii_alphabetic() || (b'2'..=b'7').contains(byte);
    matches!(word.len(), 32 | 39) && word.iter().all(is_digit) && !is_hex(word)
}

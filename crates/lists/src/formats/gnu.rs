//! GNU's lines: `<digest>  <name>`, BSD's `<digest> <name>`, and `<TAG> (<name>) = <digest>`.
//!
//! [`StandIn`] reads exactly what another program does. The parts of its grammar also serve the
//! wider format, `digest_first`.

use hashlanes_registry::Algorithm;

use super::{Context, Format};
use crate::cause::Cause;
use crate::digest::{from_hex, is_hex};
use crate::entry::{Basis, Claim, Entry, Event};
use crate::label::{self, Label, algorithm_of_tag, is_common, is_tag_byte};
use crate::rules::Dialect;

/// The lines of `sha256sum` and its kin, or of `shasum`.
pub struct StandIn;

impl Format for StandIn {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        if line.starts_with(b"#") {
            return Ok(());
        } else if line.contains(&0) {
            return Err(Cause::Nul);
        }
        let dialect = &context.rules.dialect;
        let (escaped, line) = split_escape(skip_blanks(line));
        let (word, rest) = line.split_at(memchr::memchr2(b' ', b'\t', line).unwrap_or(line.len()));
        let (name, claim) = match (claim(dialect, None, word), rest) {
            (Ok(_), [] | [_]) => return Err(Cause::NoName),
            (Ok(claim), [_, name @ ..]) => {
                let marked = is_marked(name);
                let shasum = matches!(dialect, Dialect::Shasum(_));
                match (shasum || context.rules.markers.expected(0, marked), marked) {
                    (true, true) => (&name[1..], claim),
                    (true, false) => return Err(Cause::NotAChecksum),
                    (false, _) => (name, claim),
                }
            }
            (Err(cause), _) => {
                let (tag, rest) = split_tag(line);
                let rest = rest.strip_prefix(b" ").unwrap_or(rest);
                let (name, digest) = split_name(rest).ok_or(cause)?;
                (name, claim(dialect, Some(tag), digest)?)
            }
        };
        let name = if escaped { unescape(name)? } else { name.to_vec() };
        context.give(Event::Entry(Entry::new(name, claim)))
    }
}

fn claim(dialect: &Dialect, tag: Option<&[u8]>, text: &[u8]) -> Result<Claim, Cause> {
    let is_blake2b = |algorithm: Algorithm| algorithm.info().name.starts_with("blake2b");
    let named = tag.map(|tag| (tag, algorithm_of_tag(tag)));
    let label = match (dialect, named) {
        (Dialect::Gnu(own), None) if is_blake2b(*own) => Some(Label::Family("blake2b-")),
        (Dialect::Gnu(own) | Dialect::Shasum(Some(own)), None) => Some(Label::Exact(*own)),
        (_, None) => Some(Label::Family("sha")),
        (Dialect::Gnu(own), Some((tag, Some(named)))) if is_blake2b(*own) => {
            (is_blake2b(named) && tag.starts_with(b"BLAKE2b")).then_some(Label::Exact(named))
        }
        (Dialect::Gnu(own), Some((tag, _))) => {
            (tag == label::tag(*own).as_bytes()).then_some(Label::Exact(*own))
        }
        (Dialect::Shasum(only), Some((tag, Some(named)))) => {
            let name = label::tag(named).replace('-', "/");
            let is_sha = is_common(named) && name.starts_with("SHA") && !name.contains("3/");
            let fits = is_sha && tag == name.as_bytes() && only.is_none_or(|only| only == named);
            fits.then_some(Label::Exact(named))
        }
        _ => None,
    };
    let label = label.filter(|_| is_hex(text)).ok_or(Cause::NotAChecksum)?;
    let digest = from_hex(text).ok_or(Cause::of_length(text.len()))?;
    let algorithm = label.fit(digest.len()).ok_or(Cause::of_length(text.len()))??;
    Ok(Claim { digest, algorithm, basis: Basis::Asked })
}

fn skip_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

/// Whether the line starts with the backslash that announces escapes, and the rest of it.
pub fn split_escape(line: &[u8]) -> (bool, &[u8]) {
    line.strip_prefix(b"\\").map_or((false, line), |rest| (true, rest))
}

/// Whether what follows a digest and its blank starts with the mark of text or binary mode.
pub fn is_marked(name: &[u8]) -> bool {
    matches!(name, [b' ' | b'*', _, ..])
}

pub fn split_tag(line: &[u8]) -> (&[u8], &[u8]) {
    line.split_at(line.iter().take_while(|byte| is_tag_byte(byte)).count())
}

/// The name and the value in `(<name>) = <value>`.
pub fn split_name(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_prefix(b"(")?;
    let (name, rest) = text.split_at(memchr::memrchr(b')', text)?);
    Some((name, skip_blanks(skip_blanks(&rest[1..]).strip_prefix(b"=")?)))
}

/// Appends `name` with `\\`, `\n` and `\r` for a backslash, LF and CR.
pub fn escape(out: &mut Vec<u8>, mut name: &[u8]) {
    while let Some(at) = memchr::memchr3(b'\\', b'\n', b'\r', name) {
        out.extend(&name[..at]);
        out.extend(match name[at] {
            b'\n' => br"\n",
            b'\r' => br"\r",
            _ => br"\\",
        });
        name = &name[at + 1..];
    }
    out.extend(name);
}

/// Undoes [`escape`].
pub fn unescape(name: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut bytes = name.iter();
    let mut plain = Vec::with_capacity(name.len());
    while let Some(&byte) = bytes.next() {
        plain.push(match (byte == b'\\').then(|| bytes.next()) {
            None => byte,
            Some(Some(b'\\')) => b'\\',
            Some(Some(b'n')) => b'\n',
            Some(Some(b'r')) => b'\r',
            Some(_) => return Err(Cause::BadEscape),
        });
    }
    Ok(plain)
}

//! GNU's lines: `<digest>  <name>`, BSD's `<digest> <name>`, and `<TAG> (<name>) = <digest>`.

use super::digest::{Digest, Rules, is_tag_byte};
use super::{Cause, Entry, skip_blanks, split_word};

/// Whether a run's untagged lines have a marker, a space or `*`, before the name. The first such
/// line decides. Each GNU command sees only digests of its own length, so each length decides
/// for itself.
#[derive(Default)]
pub struct Markers(Vec<(usize, bool)>);

impl Markers {
    fn expected(&mut self, digest_len: usize, marked: bool) -> bool {
        match self.0.iter().find(|(len, _)| *len == digest_len) {
            Some(&(_, expected)) => expected,
            None => {
                self.0.push((digest_len, marked));
                marked
            }
        }
    }
}

pub fn parse(line: &[u8], rules: &Rules, markers: &mut Markers) -> Result<Entry, Cause> {
    if line.contains(&0) {
        return Err(Cause::Nul);
    }
    let line = skip_blanks(line);
    let (escaped, line) = line.strip_prefix(b"\\").map_or((false, line), |rest| (true, rest));
    let (word, rest) = split_word(line);
    let mut entry = match rules.untagged(word) {
        Ok(digest) => untagged(digest, rest, rules, markers)?,
        Err(cause) => tagged(line, rules).ok_or(cause)??,
    };
    if escaped {
        entry.name = unescape(&entry.name)?;
    }
    Ok(entry)
}

fn untagged(
    digest: Digest,
    rest: &[u8],
    rules: &Rules,
    markers: &mut Markers,
) -> Result<Entry, Cause> {
    let name = rest.get(1..).unwrap_or_default();
    if name.is_empty() || (rules.subject.is_some() && skip_blanks(name).is_empty()) {
        return Err(Cause::NoName);
    }
    let marker = matches!(name[0], b' ' | b'*');
    let marked = marker && name.len() > 1;
    match (markers.expected(digest.len(), marked), marked) {
        (true, true) => Ok(digest.of(&name[1..])),
        (true, false) if marker => Err(Cause::NoName),
        (true, false) if !rules.extended() => Err(Cause::NotAChecksum),
        _ => Ok(Entry { other_start: marked.into(), ..digest.of(name) }),
    }
}

/// `None` if the line does not have this shape at all.
fn tagged(line: &[u8], rules: &Rules) -> Option<Result<Entry, Cause>> {
    let (tag, rest) = line.split_at(line.iter().position(|byte| !is_tag_byte(byte))?);
    // rhash pads its tags to one width.
    let rest = if rules.extended() {
        skip_blanks(rest).trim_ascii_end()
    } else {
        rest.strip_prefix(b" ").unwrap_or(rest)
    };
    let rest = rest.strip_prefix(b"(")?;
    let (name, rest) = rest.split_at(rest.iter().rposition(|&byte| byte == b')')?);
    let digest = skip_blanks(skip_blanks(&rest[1..]).strip_prefix(b"=")?);
    Some(rules.tagged(tag, digest).map(|digest| digest.of(name)))
}

fn unescape(name: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut bytes = name.iter();
    let mut plain = Vec::with_capacity(name.len());
    while let Some(&byte) = bytes.next() {
        plain.push(match byte {
            b'\\' => match bytes.next() {
                Some(b'\\') => b'\\',
                Some(b'n') => b'\n',
                Some(b'r') => b'\r',
                _ => return Err(Cause::BadEscape),
            },
            _ => byte,
        });
    }
    Ok(plain)
}

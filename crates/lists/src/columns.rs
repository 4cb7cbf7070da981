//! What the columns of a table, or the members of a JSON object, stand for.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::cause::Cause;
use crate::digest::has_digest;
use crate::entry::Event;
use crate::label::{Label, is_filler};
use crate::rules::Rules;
use crate::words::{is_one_of, number, trim, trim_marks};

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    /// A file's name. Of several, the one with the lowest rank counts.
    Name(u8),
    NameInBase64,
    /// A directory, or the whole path if it ends in the name.
    Path,
    Digest(Option<Label>),
    Algorithm,
    Size,
    Error,
    Other,
}

/// The headings of names, as [`Column::of`] spells them, by rank.
const NAMES: [&[&str]; 4] = [
    &["relativepath", "relpath", "filepath", "fullpath", "fullname", "pathname"],
    &["filename", "file", "files", "filenames"],
    &["name", "asset", "artifact", "object", "objectname", "download"],
    &["key", "url", "fastqftp"],
];

impl Column {
    pub fn of(heading: &[u8]) -> Self {
        let letters: Vec<_> = heading.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        let is = |headings: &[&str]| is_one_of(&letters, headings);
        let mut words = heading.split(|byte| !byte.is_ascii_alphanumeric());
        match NAMES.iter().position(|names| is(names)) {
            _ if has_digest(heading, false)
                || heading.contains(&b'/') && heading.contains(&b'.') =>
            {
                Self::Other
            }
            Some(rank) => Self::Name(rank as u8),
            _ if is(&["pathbase64"]) => Self::NameInBase64,
            _ if is(&["path", "directory", "directoryname", "dir", "folder"]) => Self::Path,
            _ if is(&["size", "filesize", "bytes", "length", "sizebytes", "sizeinbytes"]) => {
                Self::Size
            }
            _ if is(&["algorithm", "algo", "alg", "hashalgorithm", "hashtype", "checksumtype"]) => {
                Self::Algorithm
            }
            _ if is(&["error"]) => Self::Error,
            _ if is(&["filehash", "hashvalue", "filechecksum"]) => Self::Digest(None),
            _ => match Label::of_key(heading).or_else(|| Label::among_words(heading).map(Some)) {
                // `md5_url` and `SHA256 verified` hold no digest.
                Some(label)
                    if words.rfind(|word| !word.is_empty()).is_some_and(ends_digest_heading) =>
                {
                    Self::Digest(label)
                }
                _ => Self::Other,
            },
        }
    }

    pub fn is_name(&self) -> bool {
        matches!(self, Self::Name(_) | Self::NameInBase64 | Self::Path)
    }

    pub fn is_digest(&self) -> bool {
        matches!(self, Self::Digest(_))
    }
}

fn ends_digest_heading(word: &[u8]) -> bool {
    is_filler(word)
        || is_one_of(word, &["hex", "base64", "value"])
        || number(word).is_some()
        || Label::suggested_by(word).is_some()
}

/// The event for one row. A cell that the row lacks counts as empty.
pub fn event<C: AsRef<[u8]>>(
    columns: &[Column],
    cells: &[C],
    rules: &mut Rules,
) -> Result<Event, Cause> {
    let filled = || {
        let all = columns.iter().copied().zip(cells.iter().map(C::as_ref));
        all.filter(|(_, cell)| !trim(cell).is_empty())
    };
    let cell = |wanted| filled().find(|(column, _)| *column == wanted).map(|(_, cell)| cell);
    let mut digests = Vec::with_capacity(1);
    for (column, text) in filled() {
        let (Column::Digest(label), text) = (column, trim(text)) else { continue };
        digests.push(match cell(Column::Algorithm).filter(|_| label.is_none()) {
            _ if is_cut(text) => Err(Cause::CutDigest),
            _ if text.contains(&b';') => Err(Cause::SeveralNames),
            Some(tag) => rules.tagged(trim(tag), text),
            None => rules.word(label, text),
        });
    }
    if digests.is_empty() && cell(Column::Error).is_some() {
        return Err(Cause::RecordedError);
    }
    let name = (0..NAMES.len() as u8).find_map(|rank| cell(Column::Name(rank)).map(|x| (rank, x)));
    let name = match (name, cell(Column::Path), cell(Column::NameInBase64)) {
        (.., Some(encoded)) => STANDARD.decode(encoded).map_err(|_| Cause::NoName)?,
        (Some((1 | 2, base)), Some(path), _) => join(path, base),
        (Some((0, name)), ..) | (_, Some(name), _) | (Some((_, name)), ..) => name.to_vec(),
        // A name may be all blanks.
        _ => {
            let mut names = columns.iter().zip(cells).filter(|(column, _)| column.is_name());
            names.next().map_or(Vec::new(), |(_, blanks)| blanks.as_ref().to_vec())
        }
    };
    let event = Event::about(&name, cell(Column::Size).and_then(size), digests)?;
    if name.is_empty() || name.contains(&0) { Err(Cause::NoName) } else { Ok(event) }
}

fn join(path: &[u8], base: &[u8]) -> Vec<u8> {
    match path.strip_suffix(base) {
        Some([] | [.., b'/' | b'\\']) => path.to_vec(),
        _ if matches!(path, [.., b'/' | b'\\']) => [path, base].concat(),
        _ => [path, b"/", base].concat(),
    }
}

/// A size in bytes, with its digits perhaps in threes. One that a spreadsheet may have rounded,
/// such as `1.2E+05` or `3 MB`, is none: the digest alone then decides.
pub fn size(cell: &[u8]) -> Option<u64> {
    let text = str::from_utf8(trim_marks(trim(cell), b"`")).ok()?;
    let text = text.strip_suffix(" bytes").unwrap_or(text);
    let groups: Vec<_> = text.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    match groups[..] {
        [whole] | [whole, "0" | "00"] => number(whole.as_bytes()),
        // This is one, or a thousand.
        [_, "000"] if text.contains(['.', ',']) => None,
        [first, ref rest @ ..] if first.len() <= 3 && rest.iter().all(|group| group.len() == 3) => {
            number(groups.concat().as_bytes())
        }
        _ => None,
    }
}

/// PowerShell cuts a value that is too wide for its column at either end.
pub fn is_cut(value: &[u8]) -> bool {
    // The last is the ellipsis in Windows-1252; in UTF-8 text that byte is part of a letter.
    let ellipsis: &[u8] = if str::from_utf8(value).is_ok() { "…".as_bytes() } else { b"\x85" };
    [b"...", ellipsis].iter().any(|mark| value.starts_with(mark) || value.ends_with(mark))
}

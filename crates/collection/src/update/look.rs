//! Writes a line so that it looks like those that a list already has.

use std::borrow::Cow;
use std::ops::Range;

use hashlanes_files::name;
use hashlanes_lists::{Entry, Form, LineWriter, Style};
use hashlanes_registry::DigestBytes;

/// How a line is written: its [`Style`], and the habits of other programs and editors.
#[derive(Clone, Copy)]
pub struct Look {
    pub style: Style,
    cr: bool,
    capitals: bool,
    /// Whether a relative name starts with `./`. A new list takes names as they come.
    dotted: Option<bool>,
}

impl Look {
    pub fn new(style: Style) -> Self {
        Self { style, cr: false, capitals: false, dotted: None }
    }

    pub fn of(line: &[u8], entry: &Entry) -> Self {
        let style = entry.style.unwrap_or_default();
        let hex = hex_in(line, style, &entry.claims[0].digest);
        let capitals = hex.is_some_and(|hex| line[hex].iter().any(u8::is_ascii_uppercase));
        let dotted = Some(entry.name.starts_with(b"./"));
        Self { style, cr: line.ends_with(b"\r") && !style.zero, capitals, dotted }
    }

    /// A new file's name, with `./` in front or not, as the list has it.
    pub fn spell<'a>(&self, name: &'a [u8]) -> Cow<'a, [u8]> {
        let below_here = !name::path(name).has_root() && !name.starts_with(b"../");
        match (self.dotted, name.strip_prefix(b"./")) {
            // Alone, `-` would mean standard input.
            (Some(false), Some(_)) if *name::normal(name) != *b"-" => name::normal(name),
            (Some(true), None) if below_here => Cow::Owned([b"./", name].concat()),
            _ => Cow::Borrowed(name),
        }
    }

    /// Appends a whole line. `writer` has this look's style.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        writer: &LineWriter,
        name: &[u8],
        digest: &DigestBytes,
        len: Option<u64>,
    ) {
        let start = out.len();
        writer.write(out, name, digest, len);
        let line = &mut out[start..];
        if self.capitals
            && let Some(hex) = hex_in(line, self.style, digest)
        {
            line[hex].make_ascii_uppercase();
        }
        if self.cr {
            out.insert(out.len() - 1, b'\r');
        }
    }
}

/// Where a line has its digest in hex. The name may hold the same digits.
fn hex_in(line: &[u8], style: Style, digest: &[u8]) -> Option<Range<usize>> {
    let hex = const_hex::encode(digest);
    let is_digest = |text: &[u8]| text.eq_ignore_ascii_case(hex.as_bytes());
    let start = match style.form {
        _ if style.base64 => None,
        Form::Plain | Form::Binary => line.windows(hex.len()).position(is_digest),
        _ => line.windows(hex.len()).rposition(is_digest),
    }?;
    Some(start..start + hex.len())
}

//! Writing the lines of a list.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hashlanes_registry::{Algorithm, DigestBytes};

use crate::digest;
use crate::entry::{Form, Style};
use crate::formats::gnu::escape;
use crate::label::tag;
use crate::words::{trim, trim_end};

/// Writes the lines of one algorithm in one style.
#[derive(Clone, Debug)]
pub struct LineWriter {
    style: Style,
    tag: String,
}

impl LineWriter {
    /// A writer for the digests of `algorithm`.
    pub fn new(algorithm: Algorithm, mut style: Style) -> Self {
        style.base64 |= digest::is_always_base64(algorithm);
        // With no tag, xxhsum would take the digest for an XXH64.
        if algorithm.info().name == "xxh3" && matches!(style.form, Form::Plain | Form::Binary) {
            style.form = Form::Tagged;
        }
        let tag = if style.form == Form::Json { algorithm.to_string() } else { tag(algorithm) };
        Self { style, tag }
    }

    /// Spells the tag as another program does.
    pub fn with_tag(self, tag: impl Into<String>) -> Self {
        Self { tag: tag.into(), ..self }
    }

    /// Whether a line can hold `name`. SFV has no escapes, so it cannot hold every one.
    pub fn can_write(&self, name: &[u8]) -> bool {
        let breaks = || name.iter().any(|byte| b"\t\n\r".contains(byte));
        self.style.form != Form::Sfv || (!breaks() && trim_end(name) == name)
    }

    /// Appends a whole line. Only JSON has a place for the size.
    pub fn write(&self, out: &mut Vec<u8>, name: &[u8], digest: &DigestBytes, size: Option<u64>) {
        match self.style.form {
            Form::Json => return self.write_json(out, name, digest, size),
            Form::Sfv => return write_sfv(out, name, digest),
            _ => {}
        }
        if self.style.zero || memchr::memchr3(b'\\', b'\n', b'\r', name).is_none() {
            return self.write_text(out, name, digest);
        }
        let mut escaped = Vec::new();
        escape(&mut escaped, name);
        self.write_escaped(out, &escaped, digest);
    }

    /// Appends a line, other than JSON, whose name the caller has escaped, as for a terminal.
    pub fn write_escaped(&self, out: &mut Vec<u8>, escaped: &[u8], digest: &DigestBytes) {
        out.push(b'\\');
        self.write_text(out, escaped, digest);
    }

    fn write_text(&self, out: &mut Vec<u8>, name: &[u8], digest: &DigestBytes) {
        if self.style.form == Form::Tagged {
            for part in [self.tag.as_bytes(), b" (", name, b") = "] {
                out.extend(part);
            }
            digest::encode(out, digest, self.style.base64);
        } else {
            digest::encode(out, digest, self.style.base64);
            out.extend(if self.style.form == Form::Binary { b" *" } else { b"  " });
            out.extend(name);
        }
        out.push(if self.style.zero { 0 } else { b'\n' });
    }

    fn write_json(&self, out: &mut Vec<u8>, name: &[u8], digest: &DigestBytes, size: Option<u64>) {
        out.push(b'{');
        match str::from_utf8(name) {
            Ok(name) => {
                out.extend(br#""path":"#);
                write_json_text(out, name);
            }
            Err(_) => out.extend(format!(r#""path_base64":"{}""#, STANDARD.encode(name)).bytes()),
        }
        for part in [r#","algorithm":""#, &self.tag, r#"","digest":""#] {
            out.extend(part.as_bytes());
        }
        digest::encode(out, digest, self.style.base64);
        out.push(b'"');
        if let Some(size) = size {
            out.extend(format!(r#","size":{size}"#).bytes());
        }
        out.extend(b"}\n");
    }
}

fn write_sfv(out: &mut Vec<u8>, name: &[u8], digest: &DigestBytes) {
    // Without it, the line would be a comment, or its name would lose a blank.
    if name.starts_with(b";") || trim(name) != name {
        out.extend(b"./");
    }
    out.extend(name);
    out.extend(format!(" {digest:X}\n").bytes());
}

/// Appends `text` as a JSON string. Control characters, and those that reverse the text after
/// them, are written by number, so that the line is safe on a terminal.
pub fn write_json_text(out: &mut Vec<u8>, text: &str) {
    let hidden =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    out.push(b'"');
    for piece in text.split_inclusive(hidden) {
        let last = piece.chars().next_back().filter(|&last| hidden(last));
        let plain = &piece[..piece.len() - last.map_or(0, char::len_utf8)];
        let quoted = serde_json::to_vec(plain).expect("text is valid JSON");
        out.extend(&quoted[1..quoted.len() - 1]);
        if let Some(last) = last {
            write!(out, "\\u{:04x}", u32::from(last)).expect("writing to memory cannot fail");
        }
    }
    out.push(b'"');
}

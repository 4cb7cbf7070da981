//! File names and errors, in results and in messages.

use std::fmt::{self, Display, Write as _};
use std::io;

#[derive(Clone, Copy, PartialEq)]
pub enum Escape {
    Nothing,
    /// Backslash, LF and CR, as GNU does.
    Gnu,
    /// Also whatever could drive a terminal.
    Terminal,
}

impl Escape {
    /// How to write `name` where GNU escapes the names that hold one of `triggers`.
    pub fn choose(name: &[u8], triggers: &[u8], terminal: bool) -> Self {
        if terminal && !str::from_utf8(name).is_ok_and(|name| !name.contains(is_control)) {
            Self::Terminal
        } else if triggers.iter().any(|trigger| name.contains(trigger)) {
            Self::Gnu
        } else {
            Self::Nothing
        }
    }

    /// The line of an escaped name starts with a backslash.
    pub fn start_line(self, out: &mut Vec<u8>) {
        if self != Self::Nothing {
            out.push(b'\\');
        }
    }

    pub fn write(self, out: &mut Vec<u8>, name: &[u8]) {
        match self {
            Self::Nothing => out.extend(name),
            Self::Terminal => out.extend(Escaped(name, gnu_escape).to_string().bytes()),
            Self::Gnu => {
                for &byte in name {
                    match gnu_escape(byte.into()) {
                        Some(escape) => out.extend(escape.bytes()),
                        None => out.push(byte),
                    }
                }
            }
        }
    }
}

fn gnu_escape(character: char) -> Option<&'static str> {
    match character {
        '\\' => Some("\\\\"),
        '\n' => Some("\\n"),
        '\r' => Some("\\r"),
        _ => None,
    }
}

/// Control characters, and those that reverse the text after them.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Systems open no longer path, so what is longer is not a name.
const MAX_NAME_LEN: usize = 4096;
/// Room for a message that quotes three names.
const MAX_MESSAGE_LEN: usize = 4 * MAX_NAME_LEN;
/// How much of each end of an overlong text is shown.
const END_LEN: usize = 80;

/// A name that is safe to show: one bounded line, with no control characters and no stray bytes.
pub struct Shown<'a>(pub &'a [u8]);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("''");
        }
        Escaped(self.0, gnu_escape).write_cut(f, MAX_NAME_LEN)
    }
}

/// Text that is made as safe as [`Shown`], but keeps its backslashes: it may hold escaped names.
pub struct Message<'a> {
    text: &'a [u8],
    max_len: usize,
}

impl<'a> Message<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::cut(text.as_bytes(), MAX_MESSAGE_LEN)
    }

    /// Text past `max_len` bytes is shown by its two ends.
    pub fn cut(text: &'a [u8], max_len: usize) -> Self {
        Self { text, max_len: max_len.max(2 * END_LEN) }
    }
}

impl Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.text, |_| None).write_cut(f, self.max_len)
    }
}

/// Text, and the escapes that it gets before control characters and stray bytes are put in hex.
struct Escaped<'a>(&'a [u8], fn(char) -> Option<&'static str>);

impl Escaped<'_> {
    fn write_cut(&self, f: &mut fmt::Formatter<'_>, max_len: usize) -> fmt::Result {
        let Self(text, escape) = *self;
        if text.len() <= max_len {
            return self.fmt(f);
        }
        let (start, end) = (&text[..END_LEN], &text[text.len() - END_LEN..]);
        let omitted = text.len() - 2 * END_LEN;
        write!(f, "{}[{omitted} more bytes]{}", Self(start, escape), Self(end, escape))
    }
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn in_hex(f: &mut fmt::Formatter<'_>, bytes: &[u8]) -> fmt::Result {
            bytes.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))
        }
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match self.1(character) {
                    Some(escape) => f.write_str(escape)?,
                    None if is_control(character) => {
                        in_hex(f, character.encode_utf8(&mut [0; 4]).as_bytes())?
                    }
                    None => f.write_char(character)?,
                }
            }
            in_hex(f, chunk.invalid())?;
        }
        Ok(())
    }
}

/// `error`, with the name of the file that it is about.
pub fn about(name: &[u8], error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {}", Shown(name), describe(error)))
}

/// The system's words for an error, without Rust's "(os error 2)".
pub fn describe(error: &io::Error) -> String {
    let mut text = error.to_string();
    if let Some(at) = text.find(" (os error ") {
        text.truncate(at);
    }
    text
}

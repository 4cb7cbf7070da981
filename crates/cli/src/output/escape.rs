//! File names in results and in messages.

use std::fmt::{self, Display, Write as _};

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
            Self::Terminal => out.extend(Shown(name).to_string().bytes()),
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
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name that is safe to show: one line, with no control characters and no stray bytes.
pub struct Shown<'a>(pub &'a [u8]);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn in_hex(f: &mut fmt::Formatter<'_>, bytes: &[u8]) -> fmt::Result {
            bytes.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))
        }
        if self.0.is_empty() {
            return f.write_str("''");
        }
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match gnu_escape(character) {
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

//! One flat JSON object a line. Unlike a general writer, this escapes every control character,
//! so that the lines are as safe on a terminal as the other formats.

use std::fmt::Display;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::escape::is_control;

pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    separator: u8,
}

impl<'a> Object<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, separator: b'{' }
    }

    /// An object that starts with a file's name.
    pub fn about(out: &'a mut Vec<u8>, name: &[u8]) -> Self {
        match str::from_utf8(name) {
            Ok(name) => Self::new(out).text("path", name),
            Err(_) => Self::new(out).text("path_base64", STANDARD.encode(name)),
        }
    }

    pub fn text(self, key: &str, value: impl Display) -> Self {
        let mut quoted = String::from('"');
        for character in value.to_string().chars() {
            match character {
                '"' | '\\' => quoted.extend(['\\', character]),
                _ if is_control(character) => quoted += &format!("\\u{:04x}", u32::from(character)),
                _ => quoted.push(character),
            }
        }
        quoted.push('"');
        self.literal(key, &quoted)
    }

    /// A number, or `null`.
    pub fn literal(mut self, key: &str, value: &str) -> Self {
        self.out.extend([self.separator, b'"']);
        self.out.extend(key.as_bytes());
        self.out.extend(b"\":");
        self.out.extend(value.as_bytes());
        self.separator = b',';
        self
    }

    pub fn end(self) {
        self.out.extend(b"}\n");
    }
}

//! One flat JSON object a line, as safe on a terminal as the other formats.

use std::fmt::Display;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hashlanes::files::list::write_json_text;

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
        Self::new(out).name("path", name)
    }

    /// A name, or else its base64 under a key of its own.
    pub fn name(self, key: &str, name: &[u8]) -> Self {
        match str::from_utf8(name) {
            Ok(name) => self.text(key, name),
            Err(_) => self.text(&format!("{key}_base64"), STANDARD.encode(name)),
        }
    }

    pub fn text(self, key: &str, value: impl Display) -> Self {
        let object = self.literal(key, "");
        write_json_text(object.out, &value.to_string());
        object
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

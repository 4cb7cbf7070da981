//! JSON: one object a line as `sum --json` writes them, an array of objects, or a document with one
//! such array. An object's members are read as a table's columns are.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::digest_first::style;
use super::{Context, Format};
use crate::cause::Cause;
use crate::columns::{self, Column};
use crate::digest::has_digest;
use crate::entry::{Event, Form, Naming};
use crate::rules::Rules;
use crate::words::{contains, is_comment, trim};

/// An array or a document is held whole, so it has a limit.
pub const MAX_DOCUMENT_LEN: usize = 64 << 20;
const MAX_MEMBERS: usize = 1024;
const MAX_BAD_ELEMENTS: usize = 1000;
const OTHER_JSON: Cause = Cause::Foreign("JSON without exactly one array of files and digests");

#[derive(Default)]
pub struct Json {
    /// The keys of the last object and their meanings, which the next one nearly always shares.
    keys: Vec<String>,
    columns: Vec<Column>,
    /// Whether the first line has shown that each is an object.
    in_lines: bool,
    /// The first line of a document, and its text so far.
    document: Option<(u64, Vec<u8>)>,
}

impl Json {
    /// Whether JSON starts here. A name such as `[group] film.mkv` does not start it.
    pub fn starts_at(line: &[u8]) -> bool {
        let mut marks = line.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
        matches!(
            [marks.next(), marks.next()],
            [Some(b'['), None | Some(b'{' | b']' | b'"')] | [Some(b'{'), None | Some(b'"' | b'}')]
        )
    }

    fn object(&mut self, text: &[u8], rules: &mut Rules) -> Result<Event, Cause> {
        let Members(members) =
            serde_json::from_slice(text).map_err(|error| Cause::Json(error.column()))?;
        let (mut keys, mut cells) = (Vec::new(), Vec::new());
        for (key, value) in members {
            // Some programs gather a file's digests in an object of their own.
            let inner = value.get().starts_with('{') && Column::of(key.as_bytes()).is_digest();
            let inner = inner.then(|| serde_json::from_str::<Members>(value.get()).ok()).flatten();
            for (key, value) in inner.map_or(vec![(key, value)], |inner| inner.0) {
                keys.push(key);
                cells.push(match value.get().as_bytes() {
                    [b'"', ..] => serde_json::from_str(value.get()).map_err(|_| Cause::Json(0))?,
                    [b'0'..=b'9', ..] => value.get().to_owned(),
                    _ => String::new(),
                });
            }
        }
        if keys != self.keys {
            // Two objects that have run together are valid JSON.
            if keys.iter().enumerate().any(|(at, key)| keys[..at].contains(key)) {
                return Err(Cause::SeveralNames);
            }
            self.columns = keys.iter().map(|key| Column::of(key.as_bytes())).collect();
            self.keys = keys;
        }
        let event = columns::event(&self.columns, &cells, rules)?;
        let is_ours =
            matches!(&self.keys[..], [_, a, b] | [_, a, b, _] if a == "algorithm" && b == "digest");
        Ok(event.with(|entry| {
            entry.naming = Naming::Exact;
            if is_ours && self.in_lines {
                entry.style = style(Form::Json, cells[2].as_bytes(), &entry.claims[0]);
            }
        }))
    }

    fn read_document(
        &mut self,
        first: u64,
        text: &[u8],
        context: &mut Context<'_>,
    ) -> Result<(), (u64, Cause)> {
        let invalid = |error: serde_json::Error| {
            (first + error.line().max(1) as u64 - 1, Cause::Json(error.column()))
        };
        let has_files = |value: &&RawValue| {
            let inside = value.get().strip_prefix('[').unwrap_or_default().trim_start();
            inside.starts_with('{') && has_digest(inside.as_bytes(), false)
        };
        let whole: &RawValue = serde_json::from_slice(text).map_err(invalid)?;
        let array = match serde_json::from_str::<Members>(whole.get()) {
            Ok(Members(members)) => {
                match members.iter().map(|member| member.1).filter(has_files).collect::<Vec<_>>()[..]
                {
                    [array] => array,
                    [] => match self.object(text, context.rules) {
                        Ok(event) => {
                            context.give_for(first, Ok(event));
                            return Ok(());
                        }
                        Err(_) => return Err((first, OTHER_JSON)),
                    },
                    _ => return Err((first, OTHER_JSON)),
                }
            }
            Err(_) => Some(whole).filter(has_files).ok_or((first, OTHER_JSON))?,
        };
        let (mut line, mut counted, mut bad) = (first, 0, 0);
        for element in serde_json::from_str::<Vec<&RawValue>>(array.get()).map_err(invalid)? {
            let start = element.get().as_ptr().addr() - text.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &text[counted..start]).count() as u64;
            counted = start;
            let event = self.object(element.get().as_bytes(), context.rules);
            bad += usize::from(event.is_err());
            if bad > MAX_BAD_ELEMENTS {
                return Err((line, Cause::NotAList));
            }
            context.give_for(line, event);
        }
        Ok(())
    }
}

impl Format for Json {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        if let Some((_, text)) = &mut self.document {
            if text.len() + line.len() > MAX_DOCUMENT_LEN {
                self.document = None;
                return Err(Cause::DocumentTooLong);
            }
            text.push(b'\n');
            text.extend(line);
            return Ok(());
        }
        let object = trim(line).strip_suffix(b",").unwrap_or(trim(line));
        let is_flat = object.starts_with(b"{") && object.ends_with(b"}");
        if is_comment(line) {
            return Ok(());
        } else if !self.in_lines && !Self::starts_at(line) {
            return Err(Cause::NotAChecksum);
        }
        if !self.in_lines
            && (!is_flat || contains(object, b"[") && self.object(object, context.rules).is_err())
        {
            self.document = Some((context.number, line.to_vec()));
            return Ok(());
        }
        self.in_lines = true;
        let event = self.object(object, context.rules)?;
        context.give(event)
    }

    fn is_inside(&self) -> bool {
        self.document.is_some()
    }

    fn has_begun(&self) -> bool {
        self.in_lines || self.document.is_some()
    }

    fn finish(&mut self, context: &mut Context<'_>) {
        let Some((first, text)) = self.document.take() else { return };
        if let Err((line, cause)) = self.read_document(first, &text, context) {
            context.give_for(line, Err(cause));
        }
    }
}

/// An object's members in their order, with any that it repeats.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        // An object with more members is left unfinished, which is an error.
        while let Some(member) = map.next_entry()?.filter(|_| self.0.len() < MAX_MEMBERS) {
            self.0.push(member);
        }
        Ok(self)
    }
}

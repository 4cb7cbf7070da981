//! Writes a list's next version: its old lines, with the table's changes merged in.
//!
//! A line whose digest stands is copied byte for byte. A new line goes where a fresh list would
//! have it, and above any comments that lead up to the line after it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use hashlanes_files::name;
use hashlanes_lists::LineWriter;
use hashlanes_registry::Algorithm;

use super::error::ErrorKind;
use super::look::Look;
use super::rows::Rows;
use super::scope::{Scope, Source};
use super::table::{Line, Table};
use crate::packed;

/// How the lines of one list are written.
pub struct Merge<'a> {
    pub sources: &'a [Source],
    pub scope: &'a Scope,
    /// One for each slot.
    pub algorithms: &'a [Algorithm],
    /// The look of new lines.
    pub look: Look,
    /// Whether the list's names are in byte order.
    pub sorted: bool,
}

impl Merge<'_> {
    /// A file's name as a new line would have it.
    pub fn spell(&self, table: &Table, at: usize) -> Vec<u8> {
        let name = table.name(at);
        let given = table.files[at]
            .source
            .map_or(Cow::from(name), |source| self.sources[source as usize].spell(name));
        self.look.spell(&given).into_owned()
    }

    pub fn writers(&self, look: Look) -> Vec<LineWriter> {
        self.algorithms.iter().map(|&algorithm| LineWriter::new(algorithm, look.style)).collect()
    }

    pub fn write(
        &self,
        mut rows: Rows,
        table: &mut Table,
        out: &mut impl Write,
    ) -> Result<(), ErrorKind> {
        let (end, writers) =
            (if self.look.style.zero { 0 } else { b'\n' }, self.writers(self.look));
        let add = |text: &mut Vec<u8>,
                   table: &Table,
                   at: usize,
                   name: &[u8],
                   look: Look,
                   writers: &[LineWriter]| {
            for (slot, value) in packed::entries(table.digests(at)) {
                look.write(
                    text,
                    &writers[slot],
                    name,
                    &packed::digest(value),
                    table.files[at].record.size,
                );
            }
        };
        let new = (0..table.files.len()).filter(|&at| table.files[at].line == Line::Insert);
        let mut new =
            Vec::from_iter(new.map(|at| at as u32)).into_iter().map(|at| at as usize).peekable();
        let (mut text, mut comments, mut in_header) = (rows.preamble.to_vec(), Vec::new(), true);
        let mut rewritten = HashSet::new();
        while let Some(row) = rows.next()? {
            let Some(entry) = &row.entry else {
                let place = if in_header { &mut text } else { &mut comments };
                place.extend(row.text.iter().chain([&end]));
                continue;
            };
            in_header = false;
            let name = name::normal(&entry.name);
            while let Some(at) = new.next_if(|&at| self.precedes(table, at, &name)) {
                add(&mut text, table, at, &self.spell(table, at), self.look, &writers);
                drain(&mut text, out)?;
            }
            text.append(&mut comments);
            let at = table.find(&name).ok_or(ErrorKind::Overtaken)?;
            match table.files[at].line {
                Line::Keep => text.extend(row.text.iter().chain([&end])),
                Line::Rewrite if rewritten.insert(at) => {
                    // Several algorithms need tags, which the first line of a list then has.
                    let look = if self.algorithms.len() == 1 {
                        Look::of(row.text, entry)
                    } else {
                        self.look
                    };
                    add(&mut text, table, at, &entry.name, look, &self.writers(look));
                }
                Line::Rewrite | Line::Drop => {}
                Line::Absent | Line::Insert => return Err(ErrorKind::Overtaken),
            }
            drain(&mut text, out)?;
        }
        for at in new {
            add(&mut text, table, at, &self.spell(table, at), self.look, &writers);
            drain(&mut text, out)?;
        }
        text.append(&mut comments);
        Ok(out.write_all(&text)?)
    }

    /// Whether a new file's line belongs before that of a listed name.
    fn precedes(&self, table: &Table, new: usize, listed: &[u8]) -> bool {
        match (self.scope.covering(listed).min(), table.files[new].source) {
            (Some(source), Some(own)) => (own as usize, table.name(new)) < (source, listed),
            _ => self.sorted && table.name(new) < listed,
        }
    }
}

fn drain(text: &mut Vec<u8>, out: &mut impl Write) -> std::io::Result<()> {
    if text.len() >= 64 << 10 {
        out.write_all(text)?;
        text.clear();
    }
    Ok(())
}

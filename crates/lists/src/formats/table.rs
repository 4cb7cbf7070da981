//! Tables. A header names the columns, as in hashdeep's and PowerShell's output, a spreadsheet and
//! Markdown. With no header, the cells of the first row show what each column is.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use super::{Context, Format};
use crate::cause::Cause;
use crate::columns::{self, Column, is_cut};
use crate::digest::{CRC_DIGITS, has_digest};
use crate::entry::Event;
use crate::label::Label;
use crate::rules::Rules;
use crate::words::{contains, is_comment, split_last_word, split_word, trim, trim_marks, words};

const MAX_COLUMNS: usize = 1024;
/// How many lines a row with quoted line breaks may have.
const MAX_ROW_LINES: u64 = 100;
const HASHDEEP: &[u8] = b"%%%% ";
/// Stands for any run of blanks.
const BLANKS: u8 = b' ';

type Cells<'a> = Vec<Cow<'a, [u8]>>;

#[derive(Clone)]
pub struct Table {
    delimiter: u8,
    csv: Csv,
    columns: Vec<Column>,
    /// Whether a name may hold the delimiter without quotes.
    unquoted: bool,
    /// Whether blanks around a cell only pad it.
    padded: bool,
    /// The line of the header. Rows start below it.
    header: u64,
    begun: bool,
    /// A row whose quote is open, and its first line.
    open: Option<(u64, Vec<u8>)>,
}

/// Building a reader takes far longer than reading a row, so it waits for the first quote.
#[derive(Default)]
struct Csv(Option<Box<Reader>>);

/// A reader's own clone loses part of its tables.
impl Clone for Csv {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Table {
    fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            csv: Csv::default(),
            columns: Vec::new(),
            unquoted: delimiter == BLANKS,
            padded: matches!(delimiter, BLANKS | b'|'),
            header: 0,
            begun: false,
            open: None,
        }
    }

    fn delimiters(line: &[u8]) -> impl Iterator<Item = u8> {
        b"\t;,|".iter().copied().filter(|delimiter| line.contains(delimiter))
    }

    /// The table that `line`, which has this `number`, is the header of. `below` is the next line.
    pub fn with_header(number: u64, line: &[u8], below: &[u8]) -> Option<Self> {
        Self::delimiters(line).chain([BLANKS]).find_map(|delimiter| {
            let mut table = Self { header: number, ..Self::new(delimiter) };
            // Two words such as `File checksums` are a title, unless they are underlined.
            (table.take_header(line)
                && (delimiter != BLANKS || table.columns.len() > 2 || is_rule(below)))
            .then_some(table)
        })
    }

    fn take_header(&mut self, line: &[u8]) -> bool {
        let hashdeep = line.strip_prefix(HASHDEEP);
        let line = hashdeep.unwrap_or(line);
        let headings: Cells = match self.delimiter {
            _ if is_comment(line) && line[0] != self.delimiter => return false,
            BLANKS => words(line).map(Cow::from).collect(),
            _ => self.split(line).unwrap_or_default(),
        };
        // hashdeep can hash pieces of a file, and its sizes are then theirs.
        let column = |heading: &Cow<[u8]>| match Column::of(heading) {
            Column::Size if hashdeep.is_some() => Column::Other,
            column => column,
        };
        let columns: Vec<_> = headings.iter().map(column).collect();
        let is_prose = self.delimiter == BLANKS && columns.contains(&Column::Other);
        let has_name = columns.iter().any(Column::is_name) || columns.contains(&Column::Algorithm);
        if is_prose
            || !has_name
            || !columns.iter().any(Column::is_digest)
            || has_digest(line, false)
        {
            return false;
        }
        self.padded |= headings.iter().any(|heading| trim(heading).len() < heading.len());
        self.unquoted |= hashdeep.is_some();
        self.columns = columns;
        true
    }

    /// The table that has no header, and `line` for its first row.
    pub fn with_row(line: &[u8], rules: &mut Rules) -> Option<Self> {
        Self::delimiters(line).find_map(|delimiter| {
            let mut table = Self { unquoted: true, ..Self::new(delimiter) };
            let cells = table.split(line)?;
            let mut columns: Vec<Column> = Vec::new();
            for cell in &cells {
                let text = trim_marks(trim(cell), b"`");
                let after_size = columns.last() == Some(&Column::Size);
                let is_crc =
                    text.len() == CRC_DIGITS && (after_size || columns::size(text).is_none());
                let column = match rules.word(None, text) {
                    _ if text.is_empty() => Column::Other,
                    Ok(_) | Err(Cause::Lacking(_) | Cause::NotAsked(_))
                        if text.len() > CRC_DIGITS || is_crc =>
                    {
                        Column::Digest(None)
                    }
                    _ if columns::size(text).is_some() && !columns.contains(&Column::Size) => {
                        Column::Size
                    }
                    _ if Label::of(text).is_some() => Column::Algorithm,
                    _ if text.ends_with(b":") && Label::of_key(text).is_some() => return None,
                    // cfv writes the directory after the digest.
                    _ if cells.len() == 5 && columns.len() == 3 => Column::Path,
                    _ if columns.last() == Some(&Column::Name(1)) && delimiter == b',' => continue,
                    _ if columns.contains(&Column::Name(1)) => return None,
                    _ => Column::Name(1),
                };
                columns.push(column);
            }
            table.padded |= cells.iter().skip(1).all(|cell| cell.starts_with(b" "));
            table.columns = columns;
            // A digest and a name with one tab between them are a line of another format.
            let is_line = delimiter == b'\t' && cells.len() == 2;
            let named = table.columns.iter().any(Column::is_name);
            (named && !is_line && table.columns.iter().any(Column::is_digest)).then_some(table)
        })
    }

    /// The cells of a row, or nothing if it ends inside quotes.
    fn split<'a>(&mut self, row: &'a [u8]) -> Option<Cells<'a>> {
        if !row.contains(&b'"') {
            return Some(
                row.splitn(MAX_COLUMNS, |&byte| byte == self.delimiter).map(Cow::from).collect(),
            );
        }
        let build = || {
            ReaderBuilder::new().delimiter(self.delimiter).terminator(Terminator::Any(0)).build()
        };
        let csv = self.csv.0.get_or_insert_with(|| Box::new(build()));
        let count = memchr::memchr_iter(self.delimiter, row).take(MAX_COLUMNS).count() + 1;
        let (mut text, mut ends) = (vec![0; row.len() + 1], vec![0; count]);
        csv.reset();
        let (_, _, len, done) = csv.read_record(row, &mut text, &mut ends);
        // No line has a NUL, so that ends the row, unless a quote is open.
        let (result, .., last) = csv.read_record(b"\0", &mut text[len..], &mut ends[done..]);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let cells =
            starts.zip(&ends[..done + last]).map(|(start, &end)| text[start..end].to_vec().into());
        (result == ReadRecordResult::Record).then(|| cells.collect())
    }

    /// The cells before and after the name, which is all that lies between them.
    fn split_around_name<'a>(&self, mut row: &'a [u8]) -> Cells<'a> {
        let name = self.columns.iter().position(Column::is_name).unwrap_or(self.columns.len() - 1);
        let (mut before, mut after) = (Cells::new(), Cells::new());
        let is_delimiter = |byte: &u8| *byte == self.delimiter;
        for column in (0..self.columns.len()).filter(|&column| column != name) {
            let cell;
            match (self.delimiter, column < name) {
                (BLANKS, true) => (cell, row) = split_word(trim(row)),
                (BLANKS, false) => (row, cell) = split_last_word(trim(row)),
                (_, true) => {
                    let mut pieces = row.splitn(2, is_delimiter);
                    (cell, row) =
                        (pieces.next().unwrap_or_default(), pieces.next().unwrap_or_default());
                }
                (_, false) => {
                    let mut pieces = row.rsplitn(2, is_delimiter);
                    (cell, row) =
                        (pieces.next().unwrap_or_default(), pieces.next().unwrap_or_default());
                }
            }
            if column < name { before.push(cell.into()) } else { after.insert(0, cell.into()) }
        }
        before.into_iter().chain([row.into()]).chain(after).collect()
    }

    fn row<'a>(
        &mut self,
        row: &'a [u8],
        mut cells: Cells<'a>,
        rules: &mut Rules,
    ) -> Result<Option<Event>, Cause> {
        let count = self.columns.len();
        if cells.iter().all(|cell| trim(cell).is_empty()) && cells.len() >= count {
            return Ok(None);
        } else if self.delimiter == BLANKS || self.unquoted && cells.len() > count {
            cells = self.split_around_name(row);
        }
        // A stray quote or a lost line end would hide whole rows in a cell that is not read.
        let hides_rows = |(at, cell): (usize, &Cow<[u8]>)| match self.columns.get(at) {
            Some(column) => !column.is_name() && cell.contains(&b'\n') && has_digest(cell, true),
            None => !trim(cell).is_empty(),
        };
        if cells.iter().enumerate().any(hides_rows) {
            return Err(Cause::Cells);
        }
        let trimmed = cells
            .iter()
            .map(|cell| if self.padded { trim_marks(trim(cell), b"`") } else { &cell[..] });
        match columns::event(&self.columns, &trimmed.collect::<Vec<_>>(), rules) {
            Ok(Event::Entry(entry)) if self.delimiter == BLANKS && is_cut(&entry.name) => {
                Err(Cause::CutPath)
            }
            Err(Cause::NoDigest) if self.header == 0 && is_unhashed_in_wheel(row) => Ok(None),
            event => event.map(Some),
        }
    }
}

/// A wheel's `RECORD` has no digest for itself, its signature and compiled files.
fn is_unhashed_in_wheel(row: &[u8]) -> bool {
    let ends = ["/RECORD,,", "/RECORD.jws,,", "/RECORD.p7s,,", ".pyc,,"];
    ends.iter().any(|end| row.ends_with(end.as_bytes())) && !contains(row, b",sha")
}

/// The line under a header, such as `---- ----` or `|:--|--:|`.
fn is_rule(line: &[u8]) -> bool {
    contains(line, b"--") && line.iter().all(|byte| b"-:|+ \t".contains(byte))
}

impl Format for Table {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        self.begun |= context.number == self.header;
        let is_note = line.starts_with(b"%%%% HASHDEEP-") || line.starts_with(b"## ");
        let is_note = is_note && self.unquoted
            || is_comment(line) && !has_digest(line, true) && line[0] != self.delimiter;
        if self.open.is_none() && (context.number == self.header || is_note || is_rule(line)) {
            return Ok(());
        } else if context.number < self.header {
            return if is_comment(line) { Ok(()) } else { Err(Cause::NotAChecksum) };
        }
        let (first, row) = match self.open.take() {
            Some((first, start)) => (first, Cow::from([&start[..], b"\n", line].concat())),
            None => (context.number, line.into()),
        };
        let cells = if self.delimiter == BLANKS { Some(Vec::new()) } else { self.split(&row) };
        let event = match cells {
            Some(cells) => self.row(&row, cells, context.rules),
            None if context.number - first < MAX_ROW_LINES => {
                self.open = Some((first, row.into_owned()));
                return Ok(());
            }
            None => Err(Cause::Cells),
        };
        match event {
            // Outputs that were joined have a header each.
            Err(_) if self.take_header(&row) => {}
            Err(cause) if first == context.number => return Err(cause),
            event => event.transpose().into_iter().for_each(|event| context.give_for(first, event)),
        }
        Ok(())
    }

    fn is_inside(&self) -> bool {
        self.open.is_some()
    }

    fn has_begun(&self) -> bool {
        self.begun
    }

    fn finish(&mut self, context: &mut Context<'_>) {
        self.open.take().into_iter().for_each(|(at, _)| context.give_for(at, Err(Cause::Cells)));
    }
}

//! `Get-FileHash`, as PowerShell saves it: a table, a list or CSV.

use super::digest::{Rules, is_tag};
use super::{Cause, Entry, Events, MAX_LINE_LEN, is_blank, skip_blanks, split_word};

const FIELDS: [&str; 3] = ["Algorithm", "Hash", "Path"];
const ALGORITHM: usize = 0;
const HASH: usize = 1;
const PATH: usize = 2;

type Record = [Option<Vec<u8>>; 3];

#[derive(Default)]
pub struct Reader {
    /// Whether the last line was a table's header, which dashes follow.
    after_header: bool,
    /// The delimiter, and each field's column.
    csv: Option<(u8, [Option<usize>; 3])>,
    /// The list-style record that is being gathered, and its first line.
    record: Option<(u64, Record)>,
    /// The field that an indented line would continue.
    wrapping: Option<usize>,
}

impl Reader {
    /// Returns whether the line was of this format.
    pub fn read(&mut self, number: u64, line: &[u8], rules: &Rules, events: &mut Events) -> bool {
        if self.list_line(number, line, rules, events) {
            return true;
        }
        self.flush(rules, events);
        let line = line.trim_ascii();
        let empty_row =
            self.csv.is_some_and(|(delimiter, _)| line.iter().all(|&byte| byte == delimiter));
        if self.table_header(line) || self.csv_header(line) || empty_row {
            return true;
        }
        let record = self.csv_row(line).or_else(|| table_row(line));
        record.map(|record| events.push((number, entry(&record, rules).into()))).is_some()
    }

    pub fn blank_line(&mut self) {
        self.wrapping = None;
    }

    /// Ends the list-style record, if one is open.
    pub fn flush(&mut self, rules: &Rules, events: &mut Events) {
        self.wrapping = None;
        if let Some((number, record)) = self.record.take() {
            events.push((number, entry(&record, rules).into()));
        }
    }

    /// `Hash      : 0123...`, or the indented rest of such a line.
    fn list_line(&mut self, number: u64, line: &[u8], rules: &Rules, events: &mut Events) -> bool {
        let (key, rest) = split_word(skip_blanks(line));
        if let Some(field) = field(key)
            && let Some(value) = skip_blanks(rest).strip_prefix(b":")
        {
            if self.record.as_ref().is_some_and(|(_, record)| record[field].is_some()) {
                self.flush(rules, events);
            }
            self.record.get_or_insert((number, Record::default())).1[field] =
                Some(skip_blanks(value).to_vec());
            self.wrapping = Some(field);
            return true;
        }
        let open = self
            .wrapping
            .zip(self.record.as_mut())
            .and_then(|(field, (_, record))| record[field].as_mut());
        match open {
            Some(value) if line.starts_with(b"    ") && value.len() < MAX_LINE_LEN => {
                value.extend(skip_blanks(line));
                true
            }
            _ => false,
        }
    }

    fn table_header(&mut self, line: &[u8]) -> bool {
        let underline =
            self.after_header && line.iter().all(|byte| *byte == b'-' || is_blank(byte));
        self.after_header =
            line.split(is_blank).all(|word| word.is_empty() || field(word).is_some());
        underline || self.after_header
    }

    fn csv_header(&mut self, line: &[u8]) -> bool {
        // `-UseCulture` gives semicolons in much of the world.
        let header = [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let names = split_csv(line, delimiter);
            let columns = [ALGORITHM, HASH, PATH]
                .map(|wanted| names.iter().position(|name| field(name) == Some(wanted)));
            (names.len() > 1 && columns[HASH].is_some()).then_some((delimiter, columns))
        });
        self.csv = header.or(self.csv);
        header.is_some()
    }

    fn csv_row(&self, line: &[u8]) -> Option<Record> {
        let (delimiter, columns) = self.csv?;
        let values = split_csv(line, delimiter);
        let record = columns.map(|column| values.get(column?).cloned());
        (values.len() > 1 && record[HASH].is_some()).then_some(record)
    }
}

fn field(name: &[u8]) -> Option<usize> {
    FIELDS.iter().position(|field| field.as_bytes().eq_ignore_ascii_case(name.trim_ascii()))
}

/// `SHA256    0123...    C:\path`
fn table_row(line: &[u8]) -> Option<Record> {
    let (tag, rest) = split_word(line);
    let (digest, path) = split_word(skip_blanks(rest));
    let digits = digest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    (is_tag(tag) && digits >= 16).then(|| [tag, digest, path].map(|value| Some(value.to_vec())))
}

/// No Windows path has a line break, so a row is one line. Columns past ours are dropped.
fn split_csv(line: &[u8], delimiter: u8) -> Vec<Vec<u8>> {
    const MAX_COLUMNS: usize = 64;
    let (mut values, mut value) = (Vec::new(), Vec::new());
    let mut quoted = false;
    let mut bytes = line.iter().copied().peekable();
    while let Some(byte) = bytes.next().filter(|_| values.len() < MAX_COLUMNS) {
        match byte {
            b'"' if quoted && bytes.next_if_eq(&b'"').is_some() => value.push(b'"'),
            b'"' => quoted = !quoted,
            _ if byte == delimiter && !quoted => values.push(std::mem::take(&mut value)),
            _ => value.push(byte),
        }
    }
    values.push(value);
    values
}

fn entry(record: &Record, rules: &Rules) -> Result<Entry, Cause> {
    let [tag, digest, path] =
        record.each_ref().map(|value| value.as_deref().unwrap_or_default().trim_ascii());
    if digest.is_empty() {
        return Err(Cause::NotAChecksum);
    }
    if is_cut(digest) {
        return Err(Cause::CutDigest);
    }
    let digest = if tag.is_empty() { rules.untagged(digest) } else { rules.tagged(tag, digest) }?;
    match path {
        b"" => Err(Cause::NoPath),
        _ if is_cut(path) => Err(Cause::CutPath),
        _ => Ok(digest.of(path)),
    }
}

/// PowerShell cuts a value that is too wide for its column at either end.
fn is_cut(value: &[u8]) -> bool {
    // The last is the ellipsis in Windows-1252; in UTF-8 text that byte is part of a letter.
    let marks: &[&[u8]] = if str::from_utf8(value).is_ok() {
        &[b"...", "…".as_bytes()]
    } else {
        &[b"...", b"\x85"]
    };
    marks.iter().any(|mark| value.starts_with(mark) || value.ends_with(mark))
}

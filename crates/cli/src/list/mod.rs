//! The checksum-file parser. It touches no file: bytes go in, in pieces of any size, and events
//! come out.

mod bare;
mod cause;
mod digest;
mod gnu;
mod hashdeep;
mod lines;
mod pgp;
mod powershell;

use hashlanes::Algorithm;

pub use cause::Cause;
use digest::Rules;
pub use gnu::Markers;
use lines::Lines;
use pgp::{Armor, Place};

/// A longer line ends its list in failure.
const MAX_LINE_LEN: usize = 1 << 20;

/// Which lines are read.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// Those of GNU's command for this algorithm.
    Gnu(Algorithm),
    /// All that we know. The algorithms, if any, are those that an untagged line may have.
    Extended(&'a [Algorithm]),
}

/// A file, and the digest that it should have.
#[derive(Debug, PartialEq)]
pub struct Entry {
    pub algorithm: Algorithm,
    pub digest: Vec<u8>,
    /// Whether the line named its algorithm.
    pub tagged: bool,
    pub name: Vec<u8>,
    /// Where the name starts if its first bytes are really part of the format; else 0.
    pub other_start: usize,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Entry(Entry),
    /// Counted, and a failure only with `--strict`.
    Malformed(Cause),
    /// Always a failure.
    Refused(Cause),
    /// The list is PGP clear-signed.
    Signed,
}

/// Events, each with the number of its line.
pub type Events = Vec<(u64, Event)>;

impl From<Result<Entry, Cause>> for Event {
    fn from(parsed: Result<Entry, Cause>) -> Self {
        match parsed {
            Ok(entry) => Self::Entry(entry),
            Err(cause) if cause.is_fatal() => Self::Refused(cause),
            Err(cause) => Self::Malformed(cause),
        }
    }
}

/// Parses one list.
pub struct Parser<'a> {
    lines: Lines,
    reader: Reader<'a>,
    ended: bool,
}

impl<'a> Parser<'a> {
    /// `name` is the list's path, or `-`. `markers` is shared by all the lists of a run.
    pub fn new(dialect: Dialect<'a>, name: &[u8], markers: &'a mut Markers) -> Self {
        let rules = Rules::new(dialect, name);
        let lines = Lines::new(rules.extended());
        let reader = Reader {
            rules,
            markers,
            number: 0,
            first_entry: None,
            armor: Armor::default(),
            bare: bare::Reader::default(),
            hashdeep: hashdeep::Reader::default(),
            powershell: powershell::Reader::default(),
        };
        Self { lines, reader, ended: false }
    }

    /// Takes the next bytes; none mean the end of the list. Returns whether it wants more.
    pub fn feed(&mut self, bytes: &[u8], events: &mut Events) -> bool {
        if self.ended {
            return false;
        }
        let reader = &mut self.reader;
        if self.lines.feed(bytes, |line| reader.line(line, events)).is_err() {
            events.push((reader.number + 1, Event::Refused(Cause::TooLong)));
            self.ended = true;
        } else if bytes.is_empty() {
            reader.end(events);
            self.ended = true;
        }
        !self.ended
    }
}

/// Gives each line to the format that it belongs to.
struct Reader<'a> {
    rules: Rules<'a>,
    markers: &'a mut Markers,
    number: u64,
    /// The line of the first entry so far.
    first_entry: Option<u64>,
    armor: Armor,
    bare: bare::Reader,
    hashdeep: hashdeep::Reader,
    powershell: powershell::Reader,
}

impl Reader<'_> {
    fn line(&mut self, line: &[u8], events: &mut Events) {
        self.number += 1;
        let mut line = line.strip_suffix(b"\r").unwrap_or(line);
        if !self.rules.extended() {
            if !line.is_empty() && line[0] != b'#' {
                events.push((self.number, gnu::parse(line, &self.rules, self.markers).into()));
            }
            return;
        }
        // At any line, as lists get concatenated.
        line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let start = events.len();
        match self.armor.place(line) {
            Place::Text(text) => self.text(text, events),
            Place::Begin => self.begin_signed(events),
            Place::BodyEnd => return self.flush(events),
            Place::Armor => {
                if gnu::parse(line, &self.rules, &mut Markers::default()).is_ok() {
                    events.push((self.number, Event::Refused(Cause::Unsigned)));
                }
            }
        }
        self.review(&mut events[start..]);
    }

    fn text(&mut self, line: &[u8], events: &mut Events) {
        let Self { rules, number, .. } = self;
        if line.starts_with(b"#") {
            return;
        }
        if line.trim_ascii().is_empty() {
            return self.powershell.blank_line();
        }
        let lone_cr = || line.trim_ascii_end().contains(&b'\r');
        let parsed = gnu::parse(line, rules, self.markers)
            .map_err(|cause| if cause != Cause::Nul && lone_cr() { Cause::LoneCr } else { cause });
        let foreign =
            parsed.as_ref().is_err_and(|cause| !matches!(cause, Cause::Nul | Cause::LoneCr));
        if foreign && self.powershell.read(*number, line, rules, events) {
            return;
        }
        self.powershell.flush(rules, events);
        if foreign && self.bare.read(*number, line, rules, events) {
            return;
        }
        self.bare.interrupt(events);
        if !(foreign && self.hashdeep.read(*number, line, rules, events)) {
            events.push((*number, parsed.into()));
        }
    }

    /// Gives up the entries that were waiting for further lines.
    fn flush(&mut self, events: &mut Events) {
        let start = events.len();
        self.powershell.flush(&self.rules, events);
        let alone = self.first_entry.is_none() && events.len() == start;
        self.bare.flush(alone, &self.rules, events);
    }

    fn begin_signed(&mut self, events: &mut Events) {
        self.flush(events);
        // Those that the caller has taken already cannot be called back, but the list still fails.
        let taken =
            self.first_entry.take().filter(|&first| events.iter().all(|(line, _)| *line != first));
        refuse_unsigned(events);
        events.extend(taken.map(|line| (line, Event::Refused(Cause::Unsigned))));
        events.push((self.number, Event::Signed));
    }

    fn end(&mut self, events: &mut Events) {
        let start = events.len();
        self.flush(events);
        self.review(&mut events[start..]);
        if self.armor.is_open() {
            events.push((self.number, Event::Malformed(Cause::NoSignature)));
        }
    }

    fn review(&mut self, events: &mut [(u64, Event)]) {
        if self.armor.is_closed() {
            refuse_unsigned(events);
        }
        if self.first_entry.is_none() {
            self.first_entry = events
                .iter()
                .find(|(_, event)| matches!(event, Event::Entry(_)))
                .map(|&(line, _)| line);
        }
    }
}

fn refuse_unsigned(events: &mut [(u64, Event)]) {
    for (_, event) in events {
        if let Event::Entry(_) = event {
            *event = Event::Refused(Cause::Unsigned);
        }
    }
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn skip_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| is_blank(byte)).count()..]
}

/// Splits `text` before its first blank.
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(is_blank).unwrap_or(text.len()))
}

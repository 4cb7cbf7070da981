//! Reads a list line by line, and keeps every byte for the next version.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use hashlanes_lists::{Dialect, Entry, Event, MAX_LINE_LEN, Parser};
use hashlanes_registry::Algorithm;

use super::error::ErrorKind;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Rows {
    input: BufReader<Box<dyn Read>>,
    parser: Parser,
    /// What stands before the first line, and what ends each.
    pub preamble: &'static [u8],
    end: u8,
    /// Lines that the parser has taken, and the first event that belongs to none so far.
    ahead: VecDeque<Vec<u8>>,
    event: Option<(u64, Event)>,
    number: u64,
    text: Vec<u8>,
}

pub struct Row<'a> {
    pub number: u64,
    /// The line as it stands, less its LF or NUL.
    pub text: &'a [u8],
    /// A comment, a title or a blank line has none. An entry has one claim and a style.
    pub entry: Option<Entry>,
}

impl Rows {
    /// The rows of `file`, if there is one. `likely` is the algorithm of lines with no tag.
    pub fn new(
        file: Option<File>,
        name: &Path,
        likely: Option<Algorithm>,
    ) -> Result<Self, ErrorKind> {
        let mut file =
            file.map_or(Box::new(std::io::empty()) as Box<dyn Read>, |file| Box::new(file));
        let mut start = Vec::new();
        (&mut file).take(64 << 10).read_to_end(&mut start)?;
        if let [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [0, 1..=255, 0, ..]
        | [1..=255, 0, 1..=255, 0, ..] = start[..]
        {
            return Err(ErrorKind::Utf16);
        }
        let preamble = if start.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { b"" };
        let zero = start.contains(&0);
        let mut parser =
            Parser::new(if zero { Dialect::Zero(Vec::new()) } else { Dialect::default() }, name);
        likely.into_iter().for_each(|algorithm| parser.suggest(algorithm));
        let whole: Box<dyn Read> =
            Box::new(std::io::Cursor::new(start.split_off(preamble.len())).chain(file));
        Ok(Self {
            input: BufReader::with_capacity(64 << 10, whole),
            parser,
            preamble,
            end: if zero { 0 } else { b'\n' },
            ahead: VecDeque::new(),
            event: None,
            number: 0,
            text: Vec::new(),
        })
    }

    /// Fails on any line that is neither passed over nor one that could be written back.
    pub fn next(&mut self) -> Result<Option<Row<'_>>, ErrorKind> {
        while (self.ahead.is_empty() || self.parser.is_undecided()) && !self.parser.has_ended() {
            let mut line = std::mem::take(&mut self.text);
            line.clear();
            match (&mut self.input).take(MAX_LINE_LEN as u64).read_until(self.end, &mut line)? {
                0 => self.parser.end(),
                MAX_LINE_LEN => {
                    return Err(ErrorKind::ForeignLine(self.number + self.ahead.len() as u64 + 1));
                }
                _ => {
                    line.pop_if(|last| *last == self.end);
                    self.parser.line(&line);
                    self.ahead.push_back(line);
                }
            }
        }
        self.number += 1;
        let (number, text) = (self.number, self.ahead.pop_front());
        self.event = self.event.take().or_else(|| self.parser.pop());
        let entry = match self.event.take_if(|(line, _)| *line <= number || text.is_none()) {
            None => None,
            Some((line, Event::Entry(entry))) if line == number && entry.style.is_some() => {
                Some(entry)
            }
            Some((_, Event::Signed(_))) => return Err(ErrorKind::Signed),
            Some((line, Event::Bad(cause))) => return Err(ErrorKind::BadLine(line, cause)),
            Some((line, _)) => return Err(ErrorKind::ForeignLine(line)),
        };
        let Some(text) = text else { return Ok(None) };
        self.text = text;
        Ok(Some(Row { number, text: &self.text, entry }))
    }
}

//! A list's events, from anything that can be read.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::cause::Cause;
use crate::entry::Event;
use crate::formats::json::{Json, MAX_DOCUMENT_LEN};
use crate::parser::Parser;
use crate::rules::Dialect;

/// A longer line, in bytes, ends its list in failure. A JSON document may be one longer line.
pub const MAX_LINE_LEN: usize = 1 << 20;
/// Most lists are short, so reads start small and double.
const CHUNK_LENS: (usize, usize) = (4 << 10, 64 << 10);

/// Reads one list, and yields each [`Event`] with the number of its line, counted from 1.
///
/// Memory does not grow with the list, unless it is a JSON array or document. In [`Dialect::Any`],
/// a list that starts with a byte-order mark is decoded from UTF-16; all other bytes pass
/// unchanged, since a name need not be text.
pub struct Reader<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    parser: Parser,
    chunk: Vec<u8>,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// The byte that ends a line, and whether one has yet.
    end: u8,
    has_line: bool,
}

impl<R: Read> Reader<R> {
    /// `name` is the list's path. It may suggest the algorithm, and the file of a digest alone.
    pub fn new(input: R, dialect: Dialect, name: impl AsRef<Path>) -> Self {
        let any = matches!(dialect, Dialect::Any(_));
        Self {
            input: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .bom_sniffing(any)
                .build(input),
            end: if matches!(dialect, Dialect::Zero(_)) { 0 } else { b'\n' },
            parser: Parser::new(dialect, name.as_ref()),
            chunk: Vec::new(),
            partial: Vec::new(),
            has_line: !any,
        }
    }

    /// The parser, which holds the events that are ready.
    pub fn parser(&mut self) -> &mut Parser {
        &mut self.parser
    }

    /// Reads once, and gives the parser the lines that this completes.
    ///
    /// # Errors
    ///
    /// A failed read ends the list.
    pub fn fill(&mut self) -> io::Result<()> {
        let mut chunk = std::mem::take(&mut self.chunk);
        chunk.resize((2 * chunk.len()).clamp(CHUNK_LENS.0, CHUNK_LENS.1), 0);
        match self.input.read(&mut chunk) {
            Ok(0) => self.finish(),
            Ok(len) => self.cut(&chunk[..len]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.parser.abandon();
                return Err(error);
            }
        }
        self.chunk = chunk;
        Ok(())
    }

    fn cut(&mut self, mut bytes: &[u8]) {
        while !self.parser.has_ended() {
            let at = memchr::memchr(self.end, bytes);
            let piece = &bytes[..at.unwrap_or(bytes.len())];
            if self.partial.is_empty() && at.is_some() && piece.len() <= MAX_LINE_LEN {
                self.parser.line(piece);
            } else {
                self.partial.extend(piece);
                let start =
                    self.partial.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.partial);
                let document = self.parser.takes_document() && Json::starts_at(start);
                match self.partial.len() {
                    ..=MAX_LINE_LEN => {}
                    ..=MAX_DOCUMENT_LEN if document => {}
                    _ if document => return self.parser.give_up(Cause::DocumentTooLong),
                    _ if at.is_none() && self.ends_lines_in_cr() => return,
                    _ => return self.parser.give_up(Cause::TooLong),
                }
                if at.is_some() {
                    self.parser.line(&std::mem::take(&mut self.partial));
                }
            }
            let Some(at) = at else { return };
            (bytes, self.has_line) = (&bytes[at + 1..], true);
        }
    }

    /// Takes CR for the end of a line, if the text so far has some and no LF, as on an old Mac.
    fn ends_lines_in_cr(&mut self) -> bool {
        let only_cr = !self.has_line && self.partial.trim_ascii_end().contains(&b'\r');
        if only_cr {
            let text = std::mem::take(&mut self.partial);
            (self.end, self.has_line) = (b'\r', true);
            self.cut(&text);
        }
        only_cr
    }

    fn finish(&mut self) {
        self.ends_lines_in_cr();
        if !self.partial.is_empty() {
            self.parser.line(&std::mem::take(&mut self.partial));
        }
        self.parser.end();
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<(u64, Event)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.parser.pop() {
                None if !self.parser.has_ended() => {}
                event => return event.map(Ok),
            }
            if let Err(error) = self.fill() {
                return Some(Err(error));
            }
        }
    }
}

//! From lines to events. It keeps signed text apart, and hands the rest to the list's format.

use std::path::Path;

use hashlanes_registry::Algorithm;

use crate::body::Body;
use crate::cause::Cause;
use crate::digest::has_digest;
use crate::entry::{Event, Events, Naming, Signature};
use crate::formats::Context;
use crate::formats::digest_first::DigestFirst;
use crate::formats::gnu::StandIn;
use crate::head::Head;
use crate::label::Label;
use crate::rules::{Dialect, Markers, Rules};
use crate::signed::{Armor, Place};
use crate::words::{is_comment, trim};

/// After so many bad lines in a row, the rest of a list is not read.
const MAX_BAD_RUN: u32 = 1000;

/// Takes the lines of one list, and gives each [`Event`] with the number of its line. An event may
/// have to wait for later lines. A [`Reader`](crate::Reader) cuts the lines for it.
pub struct Parser {
    rules: Rules,
    armor: Armor,
    head: Head,
    body: Option<Body>,
    events: Events,
    number: u64,
    first_entry: Option<u64>,
    bad_run: u32,
    ended: bool,
}

impl Parser {
    /// `name` is the list's path. It may suggest the algorithm, and the file of a digest alone.
    pub fn new(dialect: Dialect, name: &Path) -> Self {
        let body = match dialect {
            Dialect::Any(_) => None,
            Dialect::Zero(_) => Some(Body::fixed(DigestFirst::default())),
            _ => Some(Body::fixed(StandIn)),
        };
        Self {
            rules: Rules::new(dialect, name),
            armor: Armor::default(),
            head: Head::default(),
            body,
            events: Events::new(),
            number: 0,
            first_entry: None,
            bad_run: 0,
            ended: false,
        }
    }

    /// Makes `algorithm` the likeliest for digests that have its length and no tag.
    pub fn suggest(&mut self, algorithm: Algorithm) {
        self.rules.named = Some(Label::Exact(algorithm));
    }

    /// What GNU's commands carry over from one list to the next.
    pub fn markers(&mut self) -> &mut Markers {
        &mut self.rules.markers
    }

    /// The dialect that it reads.
    pub fn dialect(&self) -> &Dialect {
        &self.rules.dialect
    }

    /// Whether the list's format is yet to be chosen, so that no line has had its event.
    pub fn is_undecided(&self) -> bool {
        self.body.is_none() && !self.ended
    }

    /// Whether it takes no more lines.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether the next line would start the list's text, or be part of a JSON document.
    pub(crate) fn takes_document(&self) -> bool {
        self.body.as_ref().is_none_or(Body::is_inside)
    }

    /// The next event that is ready.
    pub fn pop(&mut self) -> Option<(u64, Event)> {
        self.events.pop_front()
    }

    /// Takes a line, without its LF or NUL.
    pub fn line(&mut self, line: &[u8]) {
        self.number += 1;
        let start = self.events.len();
        let text = line.strip_suffix(b"\r").unwrap_or(line);
        match self.rules.dialect {
            _ if self.ended => return,
            Dialect::Any(_) => self.unwrap(text),
            Dialect::Zero(_) if line.is_empty() => self.bad(self.number, Cause::Binary),
            Dialect::Zero(_) => self.text(line),
            _ if text.is_empty() => {}
            _ => self.text(text),
        }
        self.review(start, text.len() < line.len());
        if self.bad_run >= MAX_BAD_RUN && !self.rules.dialect.stands_in() {
            self.bad(self.number, Cause::NotAList);
        }
    }

    /// Gives a line's text to the format, unless it belongs to a signature.
    fn unwrap(&mut self, line: &[u8]) {
        // At any line, as lists get concatenated.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let after = self.armor == Armor::After;
        match self.armor.place(line) {
            // DOS ends a text file with Ctrl-Z.
            Place::Text(text)
                if matches!(trim(text), [] | [0x1a])
                    && !self.body.as_ref().is_some_and(Body::is_inside) => {}
            Place::Text(text) if after && has_digest(text, false) && !is_comment(text) => {
                self.bad(self.number, Cause::Unsigned)
            }
            Place::Text(text) if after => self.events.extend(
                (!is_comment(text)).then_some((self.number, Event::Bad(Cause::NotAChecksum))),
            ),
            Place::Text(text) => self.text(text),
            Place::Begin(Signature::Pgp) => self.begin_signed(),
            Place::Begin(other) => self.events.push_back((self.number, Event::Signed(other))),
            Place::BodyEnd => self.end_text(),
            Place::Armor => {}
            Place::Bad(cause) => self.bad(self.number, cause),
        }
    }

    fn text(&mut self, line: &[u8]) {
        let Self { number, rules, events, .. } = self;
        match &mut self.body {
            Some(body) => body.line(line, &mut Context { number: *number, rules, events }),
            None => match self.head.push(*number, line, rules) {
                Ok(body) => body.into_iter().for_each(|body| self.start(body)),
                Err(cause) => self.refuse(cause),
            },
        }
    }

    fn start(&mut self, mut body: Body) {
        std::mem::take(&mut self.head).replay(&mut body, &mut self.rules, &mut self.events);
        self.body = Some(body);
    }

    fn bad(&mut self, line: u64, cause: Cause) {
        self.ended |= matches!(
            cause,
            Cause::Foreign(_) | Cause::NotAList | Cause::TooLong | Cause::DocumentTooLong
        );
        self.events.push_back((line, Event::Bad(cause)));
    }

    /// Refuses the list whole, from its first line of text.
    fn refuse(&mut self, cause: Cause) {
        let first = self.head.others().next().map_or(self.number, |(number, _)| number);
        self.bad(first, cause);
    }

    /// Ends the list at a line that cannot be taken.
    pub(crate) fn give_up(&mut self, cause: Cause) {
        self.bad(self.number + 1, cause);
    }

    /// Ends a list that could not be read.
    pub(crate) fn abandon(&mut self) {
        self.ended = true;
    }

    fn end_text(&mut self) {
        if self.body.is_none() {
            let title = self.head.others().next().map(|(number, _)| number);
            let given = self.events.len();
            match self.head.vote(&self.rules) {
                Ok(body) => self.start(body),
                Err(cause) => return self.refuse(cause),
            }
            self.end_text();
            // With no entry below it, text is no title.
            if let Some(title) = title.filter(|_| self.events.len() == given) {
                self.bad(title, Cause::NotAChecksum);
            }
        } else if let Some(body) = &mut self.body {
            body.finish(&mut Context {
                number: self.number,
                rules: &mut self.rules,
                events: &mut self.events,
            });
        }
    }

    fn begin_signed(&mut self) {
        let head = std::mem::take(&mut self.head);
        let unsigned =
            head.others().find(|(_, line)| has_digest(line, false)).map(|(number, _)| number);
        // Entries that the caller has taken cannot be called back, but the list still fails.
        self.events.retain(|(_, event)| matches!(event, Event::Bad(_)));
        if let Some(line) = self.first_entry.or(unsigned).or(self.body.take().map(|_| self.number))
        {
            self.bad(line, Cause::Unsigned);
        }
        self.events.push_back((self.number, Event::Signed(Signature::Pgp)));
        // No header or marker outside the signed text may change what that text means.
        (self.rules.section, self.rules.markers) = (None, Markers::default());
    }

    /// Hears that no more lines come.
    pub fn end(&mut self) {
        if !self.ended {
            self.end_text();
            if self.armor.is_open() {
                self.bad(self.number, Cause::NoSignature);
            }
        }
        self.ended = true;
    }

    /// Takes note of the events from `start` on. `cr` says whether the last line ended in one.
    fn review(&mut self, start: usize, cr: bool) {
        let start = start.min(self.events.len());
        for (line, event) in self.events.range_mut(start..) {
            self.bad_run = if matches!(event, Event::Bad(_)) { self.bad_run + 1 } else { 0 };
            self.ended |= *event == Event::Bad(Cause::DocumentTooLong);
            if let Event::Entry(entry) = event {
                self.first_entry.get_or_insert(*line);
                // A signature does not cover a CR at the end of a line.
                if cr
                    && *line == self.number
                    && entry.naming == Naming::Text
                    && !self.armor.is_open()
                {
                    entry.naming = Naming::BeforeCr;
                }
            }
        }
    }
}

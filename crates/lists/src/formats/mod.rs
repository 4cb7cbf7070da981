//! The formats, one to a file. Each takes a list's lines in order, and sees no other format's.

pub mod blocks;
pub mod debian;
pub mod digest_first;
pub mod foreign;
pub mod gnu;
pub mod json;
pub mod name_first;
pub mod table;

use crate::cause::Cause;
use crate::entry::{Event, Events};
use crate::rules::Rules;

/// What a format needs besides its line.
pub struct Context<'a> {
    pub number: u64,
    pub rules: &'a mut Rules,
    pub events: &'a mut Events,
}

impl Context<'_> {
    /// Gives the event of the present line.
    pub fn give(&mut self, event: Event) -> Result<(), Cause> {
        self.events.push_back((self.number, event));
        Ok(())
    }

    /// Gives what became of an earlier line.
    pub fn give_for(&mut self, line: u64, event: Result<Event, Cause>) {
        self.events.push_back((line, event.unwrap_or_else(Event::Bad)));
    }
}

pub trait Format: Send {
    /// Takes a line that is not blank. An error makes it a bad line, unless it is a title.
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause>;

    /// Whether it is inside a value, to which even a blank line belongs.
    fn is_inside(&self) -> bool {
        false
    }

    /// Whether it has had a header or a digest, below which no line is a title.
    fn has_begun(&self) -> bool {
        false
    }

    /// Gives what was waiting for further lines.
    fn finish(&mut self, _context: &mut Context<'_>) {}
}

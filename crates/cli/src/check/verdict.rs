//! The result line of one path.

use std::io;

use hashlanes::Algorithm;

use crate::args::Policy;
use crate::output::escape::Escape;
use crate::output::json::Object;
use crate::output::{Console, describe};

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ok,
    New,
    Failed,
    Unreadable,
    Missing,
}

pub struct Line<'a> {
    pub name: &'a [u8],
    pub verdict: Verdict,
    pub algorithm: Option<Algorithm>,
    pub error: Option<&'a io::Error>,
}

impl Line<'_> {
    pub fn print(&self, policy: &Policy, console: &mut Console) -> io::Result<()> {
        if policy.status || (policy.quiet && self.verdict == Verdict::Ok) {
            return Ok(());
        }
        const GREEN: &str = "\x1b[32m";
        const YELLOW: &str = "\x1b[33m";
        const RED: &str = "\x1b[31m";
        let (word, colour) = match self.verdict {
            Verdict::Ok => ("OK", GREEN),
            Verdict::New => ("NEW", YELLOW),
            Verdict::Failed => ("FAILED", RED),
            Verdict::Unreadable => ("FAILED open or read", RED),
            Verdict::Missing => ("MISSING", RED),
        };
        if policy.json {
            return console.write(|out| self.json(out, word));
        }
        let escape = Escape::choose(self.name, b"\n", console.terminal);
        let (colour, plain) = if console.colour { (colour, "\x1b[0m") } else { ("", "") };
        console.write(|out| {
            escape.start_line(out);
            escape.write(out, self.name);
            for part in [": ", colour, word, plain, "\n"] {
                out.extend(part.as_bytes());
            }
        })
    }

    fn json(&self, out: &mut Vec<u8>, status: &str) {
        let object = Object::about(out, self.name);
        let object = match self.algorithm {
            Some(algorithm) => object.text("algorithm", algorithm),
            None => object.literal("algorithm", "null"),
        };
        match self.error {
            Some(error) => object.text("status", status).text("error", describe(error)).end(),
            None => object.text("status", status).end(),
        }
    }
}

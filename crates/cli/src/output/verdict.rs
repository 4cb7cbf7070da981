//! The result lines, as text or JSON.

use std::io::{self, Write};

use anstyle::AnsiColor;
use hashlanes::files::list::digest_text;
use hashlanes::files::verify::{Checked, Diagnosis, Move, Verdict};

use super::console::Console;
use super::json::Object;
use crate::args::{Action, Options};
use crate::escape::{Escape, Message, describe};

/// Systems open no longer path, so what is longer is shown by its two ends.
const MAX_NAME_LEN: usize = 32 << 10;

pub fn file(options: &Options, console: &mut Console, file: &mut Checked) -> io::Result<()> {
    let (word, colour) = match file.verdict {
        Verdict::Ok if options.gnu.quiet => return Ok(()),
        Verdict::Ok => ("OK", AnsiColor::Green),
        Verdict::Failed => ("FAILED", AnsiColor::Red),
        Verdict::Missing if options.checking.audit.is_some() => ("MISSING", AnsiColor::Red),
        Verdict::Missing | Verdict::Unreadable => ("FAILED open or read", AnsiColor::Red),
    };
    if !options.json() {
        return text(options, console, &[&file.name], word, colour, "");
    }
    let error = file.error.take().filter(|_| word != "MISSING");
    json(options, console, &file.name, |mut object| {
        let algorithm = file.expected.algorithm;
        object = object.text("algorithm", algorithm).text("status", word);
        if let Some(error) = error {
            object = object.text("error", describe(&error.into()));
        }
        if let Some(size) = file.size {
            object = object.literal("size", &size.to_string());
        }
        match (file.verdict, file.actual, algorithm.part_size()) {
            (Verdict::Failed, Some(actual), _) => {
                let object = object
                    .text("expected", digest_text(algorithm, &file.expected.digest))
                    .text("actual", digest_text(algorithm, &actual));
                match file.diagnosis {
                    Some(Diagnosis::LikelyCorrupt) => {
                        object.literal("likely_corrupt", "true").text("diagnosis", "corrupt")
                    }
                    Some(Diagnosis::Edited) => object.text("diagnosis", "edited"),
                    Some(Diagnosis::OutOfDate) => object.text("diagnosis", "out-of-date"),
                    Some(Diagnosis::Older) => object.text("diagnosis", "older"),
                    Some(Diagnosis::Suspect) => object.text("diagnosis", "suspect"),
                    _ => object,
                }
            }
            (Verdict::Ok, Some(actual), Some(size)) if actual.parts().is_some() => {
                object.literal("part_size", &size.to_string())
            }
            _ => object,
        }
    })
}

pub fn new(options: &Options, console: &mut Console, name: &[u8]) -> io::Result<()> {
    if !options.json() {
        return text(options, console, &[name], "NEW", AnsiColor::Yellow, "");
    }
    json(options, console, name, |object| object.literal("algorithm", "null").text("status", "NEW"))
}

pub fn moved(options: &Options, console: &mut Console, moved: &Move) -> io::Result<()> {
    let Move { from, to, files, .. } = moved;
    // In an update, `--json` is the form of the list.
    if !options.json() || options.action == Action::Update {
        let count = if *files > 1 { format!(" ({files} files)") } else { String::new() };
        return text(options, console, &[from, to], "MOVED", AnsiColor::Yellow, &count);
    }
    json(options, console, from, |object| {
        object
            .literal("algorithm", "null")
            .text("status", "MOVED")
            .name("to", to)
            .literal("files", &files.to_string())
    })
}

/// `NAME: WORD`, where the name may be a move's two.
pub fn text(
    options: &Options,
    console: &mut Console,
    names: &[&[u8]],
    word: &str,
    colour: AnsiColor,
    after: &str,
) -> io::Result<()> {
    if options.gnu.status {
        return Ok(());
    }
    let joined;
    let name = match names {
        [name] if name.len() <= MAX_NAME_LEN => *name,
        [name] => {
            joined = Message::cut(name, MAX_NAME_LEN).to_string().into_bytes();
            &joined
        }
        _ => {
            joined = names.join(&b" -> "[..]);
            &joined
        }
    };
    let escape = Escape::choose(name, b"\n", console.terminal);
    let style = console.style(colour);
    console.write(|out| {
        escape.start_line(out);
        escape.write(out, name);
        writeln!(out, ": {style}{word}{style:#}{after}").expect("writing to memory cannot fail");
    })
}

pub fn json(
    options: &Options,
    console: &mut Console,
    name: &[u8],
    members: impl FnOnce(Object) -> Object,
) -> io::Result<()> {
    if options.gnu.status {
        return Ok(());
    }
    console.write(|out| members(Object::about(out, name)).end())
}

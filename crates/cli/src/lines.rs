//! `hashlanes sum --lines`.

use std::fs::File;
use std::io::{self, Read, Write};

use hashlanes::Cpu;
use hashlanes::files::list::LineWriter;
use hashlanes::files::name;

use crate::args::Options;
use crate::escape::about;
use crate::names::{Name, Names};
use crate::output::Console;
use crate::{os, pipeline};

/// A digest is known only by its place, so the first input that fails ends the run.
pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let hasher = pipeline::hasher(options, cpu);
    let writer = LineWriter::new(options.algorithms[0], options.style);
    let encode = |digests: &[u8], text: &mut Vec<u8>| writer.write_digests(text, digests);
    for name in Names::new(options, console)? {
        let name = match name {
            Name::Given(name) => name,
            Name::Awaited => continue,
            Name::Bad(error) => return Err(about(&name::of(&error.path), &error.kind.into())),
        };
        let about = |error| about(&name, &error);
        console.reads(&name)?;
        if console.writes_to(&name).map_err(about)? {
            return Err(about(io::Error::other("it is also the output")));
        }
        let input: Box<dyn Read + Send> = match &name[..] {
            b"-" => Box::new(os::Stdin),
            _ => Box::new(File::open(name::path(&name)).map_err(about)?),
        };
        let mut output = Output { console, failed: false };
        let hashed = hasher.hash_lines(input, &mut output, encode);
        hashed.map_err(|error| if output.failed { error } else { about(error) })?;
    }
    Ok(true)
}

struct Output<'a> {
    console: &'a mut Console,
    failed: bool,
}

impl Write for Output<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.console.write_now(text).inspect_err(|_| self.failed = true).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! The lines that `sum` and `sum --tree` print.

use std::io;

use hashlanes::files::list::{LineWriter, tag};
use hashlanes::{Algorithm, DigestBytes};

use super::console::Console;
use super::json::Object;
use crate::args::Options;
use crate::escape::{Escape, describe};

pub struct Printer<'a> {
    algorithms: &'a [Algorithm],
    writers: Vec<LineWriter>,
    json: bool,
    pub failed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(options: &'a Options) -> Self {
        let algorithms = &options.algorithms;
        let writer = |(at, &algorithm)| {
            let (list, own) = match &options.outputs[..] {
                lists @ [_, _, ..] => (lists.get(at), &algorithms[at..=at]),
                lists => (lists.first(), &algorithms[..]),
            };
            let writer = LineWriter::new(
                algorithm,
                options.style.for_list(list.unwrap_or(&Default::default()), own),
            );
            match options.stand_in {
                Some(own) if own.shasum => writer.with_tag(tag(algorithm).replace('-', "/")),
                _ => writer,
            }
        };
        let writers = algorithms.iter().enumerate().map(writer).collect();
        Self { algorithms, writers, json: options.json(), failed: false }
    }

    /// One line for each algorithm. A whole directory has no size.
    pub fn digests(
        &mut self,
        console: &mut Console,
        name: &[u8],
        digests: &[DigestBytes],
        size: Option<u64>,
    ) -> io::Result<()> {
        if !self.writers.iter().all(|writer| writer.can_write(name)) {
            return self.error(
                console,
                name,
                &io::Error::other("an SFV line cannot hold this name"),
            );
        }
        let unsafe_name =
            !self.json && Escape::choose(name, b"", console.terminal) == Escape::Terminal;
        for (index, (writer, digest)) in self.writers.iter().zip(digests).enumerate() {
            console.write_for(index, |out| {
                if unsafe_name {
                    let mut escaped = Vec::new();
                    Escape::Terminal.write(&mut escaped, name);
                    writer.write_escaped(out, &escaped, digest);
                } else {
                    writer.write(out, name, digest, size);
                }
            })?;
        }
        Ok(())
    }

    pub fn error(
        &mut self,
        console: &mut Console,
        name: &[u8],
        error: &io::Error,
    ) -> io::Result<()> {
        self.failed = true;
        console.could_not_read(name);
        for (index, algorithm) in self.algorithms.iter().enumerate().filter(|_| self.json) {
            console.write_for(index, |out| {
                Object::about(out, name)
                    .text("algorithm", algorithm)
                    .text("error", describe(error))
                    .end()
            })?;
        }
        console.warn_about(name, error)
    }
}

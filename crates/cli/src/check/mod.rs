//! `hashlanes check`: reads lists, finds the files that they name, and sends those to be hashed.

mod audit;
mod report;
mod verdict;

use std::fs::File;
use std::io::{self, Read};

use hashlanes::Cpu;

use crate::args::{Options, Policy};
use crate::list::{Cause, Dialect, Entry, Event, Markers, Parser};
use crate::os;
use crate::output::Console;
use crate::pipeline::{Pipeline, Source};
use report::{Expected, Note, Report};

const CHUNK_LEN: usize = 64 << 10;

pub fn run(
    options: &Options,
    policy: &Policy,
    cpu: Cpu,
    console: &mut Console,
) -> io::Result<bool> {
    if let Some(directory) = &policy.audit {
        return audit::run(options, policy, directory, cpu, console);
    }
    let report = Report::new(options, policy, None);
    let mut checker = Checker::new(options, None, Pipeline::new(options, cpu, console, report));
    for name in &options.files {
        checker.check_named(name)?;
    }
    Ok(checker.pipeline.finish()?.passed())
}

fn dialect(options: &Options) -> Dialect<'_> {
    options.gnu.map_or(Dialect::Extended(&options.algorithms), Dialect::Gnu)
}

/// `None` is standard input.
fn open_list(name: &[u8]) -> io::Result<Option<File>> {
    (name != b"-").then(|| File::open(os::path(name))).transpose()
}

fn read_list(file: Option<&File>, buffer: &mut [u8]) -> io::Result<usize> {
    match file {
        Some(mut file) => os::read_some(&mut file, buffer),
        None => os::read_some(&mut os::Stdin, buffer),
    }
}

struct Checker<'a, 'c> {
    options: &'a Options,
    /// The directory under audit.
    root: Option<&'a audit::Root>,
    pipeline: Pipeline<'c, Report<'a>>,
    markers: Markers,
}

impl<'a, 'c> Checker<'a, 'c> {
    fn new(
        options: &'a Options,
        root: Option<&'a audit::Root>,
        pipeline: Pipeline<'c, Report<'a>>,
    ) -> Self {
        Self { options, root, pipeline, markers: Markers::default() }
    }

    fn check_named(&mut self, name: &'a [u8]) -> io::Result<()> {
        let stream = !matches!(Source::named(name), Source::Named(list) if list.is_file());
        if stream {
            self.pipeline.drain()?;
        }
        let mut opened = open_list(name);
        if opened.as_ref().is_err_and(os::is_out_of_descriptors) {
            self.pipeline.drain()?;
            opened = open_list(name);
        }
        match opened {
            Ok(file) => {
                let file = file.as_ref();
                self.check(
                    name,
                    |buffer| read_list(file, buffer),
                    || !stream || os::has_input(file),
                )
            }
            Err(error) => self.unreadable(name, error),
        }
    }

    fn check_copy(&mut self, name: &'a [u8], mut copy: impl Read) -> io::Result<()> {
        self.check(name, |buffer| os::read_some(&mut copy, buffer), || true)
    }

    fn unreadable(&mut self, name: &'a [u8], error: io::Error) -> io::Result<()> {
        self.pipeline.note(Note::Start(name))?;
        self.pipeline.note(Note::End(Err(error)))
    }

    fn check(
        &mut self,
        name: &'a [u8],
        mut read: impl FnMut(&mut [u8]) -> io::Result<usize>,
        has_input: impl Fn() -> bool,
    ) -> io::Result<()> {
        self.pipeline.note(Note::Start(name))?;
        let mut markers = std::mem::take(&mut self.markers);
        let mut parser = Parser::new(dialect(self.options), name, &mut markers);
        let (mut buffer, mut events) = (vec![0; CHUNK_LEN], Vec::new());
        let ended = loop {
            if !has_input() {
                self.pipeline.drain_until(&has_input)?;
            }
            let more = match read(&mut buffer) {
                Ok(len) => parser.feed(&buffer[..len], &mut events),
                Err(error) => break Err(error),
            };
            for (line, event) in events.drain(..) {
                self.event(name, line, event)?;
            }
            if !more {
                break Ok(());
            }
        };
        self.markers = markers;
        self.pipeline.note(Note::End(ended))
    }

    fn event(&mut self, list: &[u8], line: u64, event: Event) -> io::Result<()> {
        let note = match event {
            Event::Entry(entry) if entry.name == b"-" && list == b"-" && self.root.is_none() => {
                Note::Malformed(line, Cause::StdinTwice)
            }
            Event::Entry(entry) => {
                let mut look_up = |path: &[u8]| self.pipeline.look_up(path);
                let (path, source) = match (self.root, self.options.gnu) {
                    (Some(root), _) => locate(&entry, |name| root.path_of(name), look_up),
                    _ if entry.name == b"-" => (entry.name.clone(), Source::Stdin),
                    (None, None) => locate(&entry, <[u8]>::to_vec, look_up),
                    (None, Some(_)) => (entry.name.clone(), look_up(&entry.name)),
                };
                let Entry { algorithm, digest, tagged, .. } = entry;
                let expected = Expected { algorithm, digest: digest.into(), tagged };
                return self.pipeline.hash(expected, path, source, &[algorithm]);
            }
            Event::Malformed(cause) => Note::Malformed(line, cause),
            Event::Refused(cause) => Note::Refused(line, cause),
            Event::Signed => Note::Signed,
        };
        self.pipeline.note(note)
    }
}

/// The file that an entry means: the name as it stands or, only if there is no such file, as it
/// was before an editor or Windows had it.
fn locate(
    entry: &Entry,
    path_of: impl Fn(&[u8]) -> Vec<u8>,
    look_up: impl FnOnce(&[u8]) -> Source,
) -> (Vec<u8>, Source) {
    let path = path_of(&entry.name);
    let source = look_up(&path);
    // With backslashes for slashes, a whole path is one over-long name.
    let absent = source.is_missing()
        || matches!(&source, Source::Failed(error) if error.kind() == io::ErrorKind::InvalidFilename);
    if absent {
        let unmarked = &entry.name[entry.other_start..];
        let mut tried = vec![entry.name.clone()];
        for name in [&entry.name[..], unmarked, unmarked.trim_ascii(), entry.name.trim_ascii()] {
            let with_slashes =
                name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
            for name in [name.to_vec(), with_slashes] {
                if name.is_empty() || tried.contains(&name) {
                    continue;
                }
                let path = path_of(&name);
                match Source::at(&path) {
                    Source::Failed(_) => tried.push(name),
                    source => return (path, source),
                }
            }
        }
    }
    (path, source)
}

//! `hashlanes sum`, to a list or to sidecars.

use std::{fs, io};

use hashlanes::Cpu;
use hashlanes::files::{Entries, EntryKind, Input, Shard, Walk, name};

use crate::args::{Action, Options};
use crate::escape::{Shown, about};
use crate::names::{Name, Names};
use crate::output::{Console, Printer};
use crate::walk::{self, Skipped};
use crate::{pipeline, sidecars};

pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let mut printer = Printer::new(options);
    let mut run = pipeline::builder(options, cpu).times(false).build().run(Inputs {
        names: Names::new(options, console)?,
        template: options
            .choosing
            .recursive
            .then(|| walk::template(options, console))
            .transpose()?,
        shard: options.choosing.shard,
        walk: None,
        barrier: false,
        has_files: false,
        skipped: Skipped::default(),
    });
    while let Some((origin, result)) =
        pipeline::wait(console, |timeout| (run.next_timeout(timeout), run.progress()))?
    {
        match (origin, result) {
            (origin, Some(Ok(file))) => {
                let name = &*name::of(&file.path);
                if options.action == Action::Sidecars {
                    printer.failed |= !sidecars::write(options, &file, console)?;
                } else if origin == Origin::Named && console.replaces(name)? {
                    console.warn(format_args!(
                        "{}: skipped, as it belongs to the output",
                        Shown(name)
                    ))?;
                } else {
                    console.reads(name)?;
                    printer.digests(console, name, &file.digests, Some(file.len))?;
                }
            }
            (origin, Some(Err(error))) => {
                let keep =
                    origin == Origin::List || origin == Origin::Named && error.is_not_found();
                let (name, cause) = (&*name::of(&error.path), pipeline::cause(error.kind));
                if keep {
                    console.keep_output(about(name, &cause));
                }
                printer.error(console, name, &cause)?;
            }
            (Origin::Empty(root), None) => {
                console.keep_output(format_args!("{}: it has no files", Shown(&root)))
            }
            (_, None) => console.flush()?,
        }
    }
    if run.inputs_mut().has_files && options.choosing.shard.is_some() {
        console.has_work();
    }
    run.inputs_mut().skipped.report(console)?;
    Ok(!printer.failed)
}

#[derive(PartialEq)]
enum Origin {
    Named,
    /// The list of names itself, which could not be read whole.
    List,
    /// A named directory that has no files.
    Empty(Box<[u8]>),
    Other,
}

/// The named files, and with `-r` the files under the named directories.
struct Inputs<'a> {
    names: Names<'a>,
    template: Option<Walk>,
    shard: Option<Shard>,
    /// With its root, for as long as it has found no file.
    walk: Option<(Entries, Option<Vec<u8>>)>,
    /// Whether the last input was a stream, so that what follows it must not be looked at yet.
    barrier: bool,
    has_files: bool,
    skipped: Skipped,
}

impl Iterator for Inputs<'_> {
    type Item = Input<Origin>;

    fn next(&mut self) -> Option<Input<Origin>> {
        if std::mem::take(&mut self.barrier) {
            return Some(Input::barrier(Origin::Other));
        }
        let shard = self.shard;
        let is_taken = |name: &[u8]| shard.is_none_or(|shard| shard.has(name));
        loop {
            while let Some((entries, root)) = &mut self.walk {
                match entries.next() {
                    Some(Ok(entry)) if entry.kind != EntryKind::File => {
                        self.skipped.count(entry.kind)
                    }
                    Some(Ok(entry)) => {
                        (*root, self.has_files) = (None, true);
                        if shard.is_none() || is_taken(&name::of(&entry.path)) {
                            return Some(Input::entry(Origin::Other, entry));
                        }
                    }
                    Some(Err(error)) => return Some(Input::failed(Origin::Other, error)),
                    None => {
                        if let Some((_, Some(root))) = self.walk.take() {
                            return Some(Input::note(Origin::Empty(root.into())));
                        }
                    }
                }
            }
            let name = match self.names.next()? {
                Name::Given(name) => name,
                Name::Awaited => return Some(Input::note(Origin::Other)),
                Name::Bad(error) => return Some(Input::failed(Origin::List, error)),
            };
            let (path, is_stdin) = (name::path(&name), name == b"-");
            let found = self
                .template
                .as_ref()
                .filter(|_| !is_stdin)
                .and_then(|template| Some((template, fs::metadata(&path).ok()?)));
            match found {
                Some((template, found)) if found.is_dir() => {
                    self.walk = Some((template.at(path).sparing_stats().into_iter(), Some(name)))
                }
                _ if !is_taken(&name) => self.has_files = true,
                _ if is_stdin => return Some(Input::stdin(Origin::Other)),
                other => {
                    self.barrier = other.is_some_and(|(_, found)| !found.is_file());
                    return Some(Input::path(Origin::Named, path));
                }
            }
        }
    }
}

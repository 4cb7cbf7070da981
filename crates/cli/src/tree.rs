//! `hashlanes sum --tree`: one digest for each whole directory.

use std::io;

use hashlanes::Cpu;
use hashlanes::files::{FileError, FileErrorKind, Next, name};

use crate::args::Options;
use crate::escape::about;
use crate::names::{Name, Names};
use crate::output::{Console, Printer};
use crate::{pipeline, walk};

pub fn run(options: &Options, cpu: Cpu, console: &mut Console) -> io::Result<bool> {
    let (hasher, walk) = (pipeline::hasher(options, cpu), walk::template(options, console)?);
    let mut printer = Printer::new(options);
    for name in Names::new(options, console)? {
        let root = match name {
            Name::Given(root) if options.choosing.shard.is_some_and(|shard| !shard.has(&root)) => {
                console.has_work();
                continue;
            }
            Name::Given(root) => root,
            Name::Awaited => {
                console.flush()?;
                continue;
            }
            Name::Bad(FileError { path, kind }) => {
                let (name, cause) = (&*name::of(&path), kind.into());
                console.keep_output(about(name, &cause));
                printer.error(console, name, &cause)?;
                continue;
            }
        };
        let mut tree = hasher.tree(walk.at(name::path(&root)));
        let mut is_empty = true;
        loop {
            let mut allowed = Ok(());
            let next = tree.next_timeout_with(pipeline::TICK, |file| {
                is_empty = false;
                if allowed.is_ok() {
                    allowed = console.reads(&name::of(&file.path));
                }
            });
            allowed?;
            match next {
                Next::Ready(Ok(digests)) => {
                    if is_empty {
                        console.keep_output(about(&root, &io::Error::other("it has no files")));
                    }
                    printer.digests(console, &root, &digests, None)?;
                }
                Next::Ready(Err(FileError { path, kind })) => {
                    let (name, cause) = (&*name::of(&path), describe(kind));
                    if name == root {
                        console.keep_output(about(name, &cause));
                    }
                    printer.error(console, name, &cause)?;
                }
                Next::Pending => {
                    console.flush()?;
                    console.show_progress(tree.progress().bytes_read, tree.progress().bytes_found);
                }
                Next::Done => break,
            }
        }
    }
    Ok(!printer.failed)
}

fn describe(kind: FileErrorKind) -> io::Error {
    match kind {
        FileErrorKind::NotRegular => io::Error::other("not a regular file or a symbolic link"),
        other => pipeline::cause(other),
    }
}

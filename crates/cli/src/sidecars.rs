//! `hashlanes sum --sidecars`: a list of one line beside each file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hashlanes::files::list::{LineWriter, subject_of_list};
use hashlanes::files::{HashedFile, Replacement, name};

use crate::args::Options;
use crate::escape::{about, describe};
use crate::output::{Console, Guard};

/// Writes a file's sidecar for each algorithm. Returns whether all were written.
pub fn write(options: &Options, file: &HashedFile, console: &mut Console) -> io::Result<bool> {
    let name = name::of(&file.path);
    if is_sidecar(&file.path, options) {
        return Ok(true);
    } else if file.modified.is_none() {
        return console.warn_about(&name, &io::Error::other("not a regular file")).map(|()| false);
    }
    // Alone, `-` would mean standard input.
    let base = Some(name::split_base(&name).1).filter(|&base| base != b"-").unwrap_or(b"./-");
    let mut written = true;
    for (&algorithm, digest) in options.algorithms.iter().zip(&file.digests[..]) {
        let (mut path, mut line) = (file.path.clone().into_os_string(), Vec::new());
        path.push(format!(".{algorithm}"));
        LineWriter::new(algorithm, options.style).write(&mut line, base, digest, Some(file.len));
        if let Err(error) = replace(&PathBuf::from(path), &line, &name, options) {
            console.warn(describe(&error))?;
            written = false;
        }
    }
    Ok(written)
}

/// Whether a file is itself the sidecar of another, so that a second run adds none for it.
fn is_sidecar(path: &Path, options: &Options) -> bool {
    subject_of_list(path).is_some_and(|subject| name::path(&subject).is_file())
        && Guard::new(path, options).is_ok_and(|guard| guard.is_list())
}

fn replace(path: &Path, line: &[u8], subject: &[u8], options: &Options) -> io::Result<()> {
    let about = |error| about(&name::of(path), &error);
    let mut replacement = Replacement::new(path).map_err(about)?;
    Guard::new(path, options)?.reads(subject)?;
    replacement.write_all(line).and_then(|()| replacement.commit()).map_err(about)
}

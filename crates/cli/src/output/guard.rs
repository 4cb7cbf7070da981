//! Decides whether `-o` may replace a file. Whatever cannot be found out keeps it.
//!
//! Only an empty file or an earlier output of the same kind is replaced unasked. Even with `--force`,
//! a file is kept if the run reads it, or if an input is missing, empty or unreadable: each is a slip
//! of the hand or an unmounted disk. An earlier list among the inputs is left out of the run instead,
//! so that `sum * -o SUMS` can be run twice.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use hashlanes::Algorithm;
use hashlanes::files::internal::{stat, stat_if_present};
use hashlanes::files::{OwnFile, files_of_list, journal_of, name};

use super::kind;
use crate::args::{Action, Options};
use crate::escape::{Shown, about, describe};

pub struct Guard {
    path: PathBuf,
    has_content: bool,
    /// The file, if it must not be among the inputs.
    protected: Option<OwnFile>,
    /// The file and those that belong to it, which are left out of the run.
    pub own_files: Vec<OwnFile>,
    /// The run's algorithms, if the file is a list of its own kind.
    old_list: Option<Vec<Algorithm>>,
}

impl Guard {
    /// Guards the file at `path`. Fails if it must not be replaced.
    pub fn new(path: &Path, options: &Options) -> io::Result<Self> {
        let about = |error| about(&name::of(path), &error);
        let has_content =
            stat_if_present(path, true).map_err(about)?.is_some_and(|old| old.len > 0);
        let own_files = files_of_list(path).map_err(about)?;
        let mut this =
            Self { path: path.to_owned(), has_content, protected: None, own_files, old_list: None };
        if !has_content {
            return Ok(this);
        }
        let is_own =
            kind::is_own(path, options.action, &options.algorithms, |_| {}).map_err(about)?;
        let is_list = !matches!(options.action, Action::Check | Action::Lines);
        if !(is_own && is_list) {
            // Under any name: a bind mount is overwritten in place, and all its names see that.
            this.protected =
                File::open(path).and_then(|file| OwnFile::open(&file)).map_err(about)?;
        } else {
            this.old_list = Some(options.algorithms.clone());
        }
        for input in options.files.iter().filter(|_| options.action != Action::Sidecars) {
            if input == b"-"
                && OwnFile::stdin().map_or(Ok(false), |input| input.is_at(path)).map_err(about)?
            {
                return Err(this.kept("it is also standard input"));
            } else if input != b"-"
                && let Err(error) = stat(&name::path(input), true)
            {
                return Err(this.kept(&format!("{}: {}", Shown(input), describe(&error))));
            }
            this.reads(input)?;
        }
        match journal_of(path).and_then(|journal| stat_if_present(&journal, true)).map_err(about)? {
            _ if options.force => Ok(this),
            _ if !is_own => {
                Err(this
                    .kept("it holds something other than this kind of output; --force replaces it"))
            }
            Some(_) => {
                Err(this
                    .kept("it has a journal, so use --update; --force replaces it all the same"))
            }
            None => Ok(this),
        }
    }

    /// Whether the file is a list that `sum` could have written.
    pub fn is_list(&self) -> bool {
        self.old_list.is_some()
    }

    pub fn has_content(&self) -> bool {
        self.has_content
    }

    /// Whether the input `name` is an earlier output, or belongs to one.
    pub fn leaves_out(&self, name: &[u8]) -> io::Result<bool> {
        Ok(self.protected.is_none()
            && OwnFile::any_is_at(&self.own_files, &name::path(name))
                .map_err(|error| about(name, &error))?)
    }

    /// Fails if the input `name` is the protected file.
    pub fn reads(&self, name: &[u8]) -> io::Result<()> {
        match self.protected.as_ref().map(|own| own.is_at(&name::path(name))) {
            Some(Ok(true)) => Err(self.kept("it is also an input")),
            // What cannot be reached is not read either.
            Some(Err(error)) if error.kind() != io::ErrorKind::PermissionDenied => {
                Err(self.kept(&about(name, &error).to_string()))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the old list has a digest for something at, under or above one of the `unread` names.
    pub fn may_lose(&self, unread: &[Vec<u8>]) -> io::Result<()> {
        let Some(algorithms) = self.old_list.as_ref().filter(|_| !unread.is_empty()) else {
            return Ok(());
        };
        let unread: Vec<_> = unread.iter().map(|own| name::normal(own)).collect();
        let whole: HashSet<_> = unread.iter().map(|own| &own[..]).collect();
        let above: HashSet<_> = unread.iter().flat_map(|own| ancestors(own)).collect();
        let mut lost = None;
        kind::is_own(&self.path, Action::Sum, algorithms, |listed| {
            let listed = name::normal(listed);
            if lost.is_none()
                && (above.contains(&*listed) || ancestors(&listed).any(|own| whole.contains(own)))
            {
                lost = Some(Shown(&listed).to_string());
            }
        })?;
        lost.map_or(Ok(()), |lost| {
            Err(self.kept(&format!("it has a digest for {lost}, which could not be read")))
        })
    }

    pub fn kept(&self, reason: &str) -> io::Error {
        let fate = if self.has_content { "not replaced" } else { "not written" };
        io::Error::other(format!("{}: {fate}: {reason}", Shown(&name::of(&self.path))))
    }
}

/// A name, and each directory above it up to the one where it starts.
fn ancestors(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ends = name.iter().enumerate().filter(|(_, byte)| **byte == b'/').map(|(at, _)| at);
    ends.chain([0, name.len()]).map(|len| &name[..len])
}

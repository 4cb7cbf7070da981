//! Files that a program writes itself, and so must not hash by accident.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::replace::{directory_of, target_of};
use crate::sys::{self, Identity, Stat};

/// One particular file, however it is reached: the list being written, or its staging file.
#[derive(Clone, Debug)]
pub struct OwnFile {
    /// The file as it is now, if it exists.
    identity: Option<Identity>,
    /// Its directory and its name there, which outlast a replacement and tell it from its hard links.
    place: Option<(Identity, OsString)>,
}

impl OwnFile {
    /// The file at `path`, if there is one. Its hard links under other names are other files.
    pub fn named(path: &Path) -> Option<Self> {
        Self::at(path).ok().filter(|own| own.identity.is_some())
    }

    /// Whatever file is at `path`, now or later.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot tell where that is.
    pub fn at(path: &Path) -> io::Result<Self> {
        let exists = sys::stat_if_present(path, true)?.is_some();
        // Where case does not matter, a listing may spell the name differently.
        let target = if exists { fs::canonicalize(path)? } else { target_of(path)? };
        let name = target.file_name().unwrap_or_default().to_owned();
        Ok(Self {
            identity: exists.then(|| Identity::of_path(path)).transpose()?,
            place: Some((Identity::of_path(directory_of(&target))?, name)),
        })
    }

    /// Its name in its directory, with any links followed. It is empty if that is not known.
    pub fn name(&self) -> &OsStr {
        self.place.as_ref().map_or(OsStr::new(""), |(_, name)| name)
    }

    /// Whatever file has `name` in the same directory, if this one's directory is known.
    pub fn beside(&self, name: &OsStr) -> Option<Self> {
        let (directory, _) = self.place.as_ref()?;
        Some(Self { identity: None, place: Some((*directory, name.to_owned())) })
    }

    /// An open regular file, under any name. FUSE and NFS show a deleted file under a new one.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot tell which file it is.
    pub fn open(file: &File) -> io::Result<Option<Self>> {
        Ok(Identity::of_file(file)?.map(Self::unnamed))
    }

    /// The regular file that standard input comes from, if it does.
    pub fn stdin() -> Option<Self> {
        Identity::of_stdin().ok()?.map(Self::unnamed)
    }

    /// The regular file that standard output goes to, if it does.
    pub fn stdout() -> Option<Self> {
        Identity::of_stdout().ok()?.map(Self::unnamed)
    }

    /// Whether `path` leads to this file.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot tell.
    pub fn is_at(&self, path: &Path) -> io::Result<bool> {
        Self::any_is_at(std::slice::from_ref(self), path)
    }

    /// Whether `path` leads to one of `files`, or names the place of one.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot tell.
    pub fn any_is_at(files: &[Self], path: &Path) -> io::Result<bool> {
        let Some(stat) = sys::stat_if_present(path, true)? else { return Ok(false) };
        files.iter().try_fold(false, |found, own| {
            let has_name =
                own.place.as_ref().is_some_and(|(_, name)| Some(&**name) == path.file_name());
            Ok(found || has_name && Self::at(path)?.place == own.place || own.is(&stat, path)?)
        })
    }

    pub(crate) fn is(&self, stat: &Stat, path: &Path) -> io::Result<bool> {
        if !self.identity.is_some_and(|identity| identity.may_be(stat)) {
            return Ok(false);
        }
        let other = Self::at(path)?;
        Ok(other.identity == self.identity && (self.place.is_none() || other.place == self.place))
    }

    fn unnamed(identity: Identity) -> Self {
        Self { identity: Some(identity), place: None }
    }
}

/// The files that a walk leaves out. There may be one in every directory.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnFiles {
    by_directory: HashMap<Identity, HashSet<Vec<u8>>>,
    /// Those with no known name, which only their identity gives away.
    unnamed: Vec<OwnFile>,
    named: HashMap<Identity, OwnFile>,
}

impl OwnFiles {
    pub(crate) fn insert(&mut self, own: OwnFile) {
        let Some((directory, name)) = &own.place else { return self.unnamed.push(own) };
        self.by_directory.entry(*directory).or_default().insert(name.as_encoded_bytes().to_vec());
        self.named.extend(own.identity.map(|identity| (identity, own)));
    }

    /// The names of those in one directory.
    pub(crate) fn names_in(&self, directory: &Identity) -> Option<&HashSet<Vec<u8>>> {
        self.by_directory.get(directory)
    }

    /// Whether there is one that no name gives away.
    pub(crate) fn need_stat(&self) -> bool {
        !self.unnamed.is_empty()
    }

    /// Whether a file that has none of those names is one all the same. It may be `linked` to one.
    pub(crate) fn has(&self, stat: &Stat, path: &Path, linked: bool) -> io::Result<bool> {
        let identity = (linked && !self.named.is_empty()).then(|| Identity::of_path(path));
        let target = identity.transpose()?.and_then(|identity| self.named.get(&identity));
        self.unnamed.iter().chain(target).try_fold(false, |has, own| Ok(has || own.is(stat, path)?))
    }
}

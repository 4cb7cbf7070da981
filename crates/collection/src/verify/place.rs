//! Where the names of one list start, and which file a sidecar is about.
//!
//! Names start in the working directory, unless the caller or an audit names another. People also
//! keep a list in each folder, or check a backup through the list inside it. So the names of a list
//! in another directory are looked for in both places. If both have some, nobody can tell which
//! files are meant, and the list is refused.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use hashlanes_files::internal::{Identity, Kind, directory_of, stat_if_present};
use hashlanes_files::{Input, Root, name};
use hashlanes_lists::{Entry, Naming};

use super::respell::respellings;

/// The entries of a list, from its start.
pub type Entries<'a> =
    &'a mut dyn FnMut() -> io::Result<Box<dyn Iterator<Item = io::Result<Entry>>>>;

/// Turns the names of one list into paths.
#[derive(Clone, Default)]
pub struct Place {
    /// The directory under audit.
    pub root: Option<Root>,
    /// The directory that the caller named.
    pub directory: Option<PathBuf>,
    pub prefix: Option<Vec<u8>>,
    /// The list's own directory, if names start there. Unlike the others, it is part of each name.
    pub beside: Vec<u8>,
    /// The list's directory below the audit's root, if it lies there.
    inside: Option<Vec<u8>>,
    /// `FILE`, if the list is a `FILE.sha256` of one name and that is a regular file.
    pub sidecar: Option<Vec<u8>>,
}

impl Place {
    pub fn new(root: Option<Root>, directory: Option<PathBuf>, prefix: Option<Vec<u8>>) -> Self {
        Self { root, directory, prefix, ..Self::default() }
    }

    /// A listed name less the prefix and, in an audit, as a walk would spell it below the root.
    pub fn name<'a>(&self, listed: &'a [u8]) -> Cow<'a, [u8]> {
        let stripped = self.prefix.as_ref().and_then(|prefix| strip_directory(listed, prefix));
        let mut name = stripped.unwrap_or(listed.into());
        if !self.beside.is_empty() {
            name = name::join(&self.beside, &name::normal(&name)).into();
        }
        let Some(root) = &self.root else { return name };
        let top = name::of(root.real_path());
        let below = name.strip_prefix(&*top).and_then(|rest| rest.strip_prefix(b"/"));
        match name::normal(below.unwrap_or(&name)) {
            Cow::Borrowed(normal) if normal.len() == name.len() => name,
            normal => normal.into_owned().into(),
        }
    }

    /// The name of an entry's file.
    pub fn name_of<'a>(&self, entry: &'a Entry) -> Cow<'a, [u8]> {
        let base = name::split_base(&entry.name).1;
        match (entry.naming, &self.root, &self.directory) {
            (Naming::Implied, None, None) => entry.name[..].into(),
            (Naming::Implied, ..) => {
                name::join(self.inside.as_deref().unwrap_or_default(), base).into()
            }
            _ => self.name(&entry.name),
        }
    }

    /// How the list would spell the audit's root.
    pub fn root_name(&self) -> Cow<'_, [u8]> {
        self.prefix.as_deref().map_or(Cow::default(), name::normal)
    }

    pub fn path(&self, name: &[u8]) -> PathBuf {
        match self.root.as_ref().map(Root::path).or(self.directory.as_deref()) {
            Some(directory) => directory.join(name::path(name)),
            None => name::path(name).into_owned(),
        }
    }

    /// `again` is for a file that has been read once, which a FIFO cannot be twice.
    pub fn input<T>(&self, tag: T, name: Vec<u8>, again: bool) -> Input<T> {
        let path = match (&self.root, &self.directory) {
            (Some(root), _) => return Input::beneath(tag, root, name::path(&name)),
            (_, Some(_)) => self.path(&name),
            _ => name::into_path(name),
        };
        if again { Input::regular(tag, path) } else { Input::path(tag, path) }
    }

    /// Whether there is anything of this name, even a broken link.
    pub fn exists(&self, name: &[u8]) -> io::Result<bool> {
        Ok(stat_if_present(&self.path(name), false)?.is_some())
    }

    /// Settles where the names of the list at `list`, a regular file, start.
    pub fn settle(
        &mut self,
        list: &Path,
        real: &mut RealPaths,
        entries: Entries<'_>,
    ) -> io::Result<()> {
        let home = real.of(directory_of(list))?;
        let top = self
            .root
            .as_ref()
            .map_or_else(|| real.of(".".as_ref()), |root| Ok(root.real_path().into()))?;
        let below = home.strip_prefix(&top).ok().map(|below| name::of(below).into_owned());
        let beside = match &self.root {
            Some(_) => {
                self.inside.clone_from(&below);
                below.clone().filter(|_| self.prefix.is_none()).unwrap_or_default()
            }
            None if self.directory.is_some() || home == top => Vec::new(),
            None => name::of(directory_of(list)).into_owned(),
        };
        if beside.is_empty() {
            return Ok(());
        }
        let there = Self { beside, ..self.clone() };
        match self.survey(&there, entries)? {
            (true, true) if self.root.is_none() => Err(io::Error::other(Ambiguous)),
            // Through a link, a directory may be below this one by name alone.
            (false, true) if below.is_some() || Root::contains(list) => {
                *self = there;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Whether some listed file is here, and whether some other is `there`.
    fn survey(&self, there: &Self, entries: Entries<'_>) -> io::Result<(bool, bool)> {
        let (mut sides, mut seen) = ([self, there].map(Side::new), (false, false));
        for entry in entries()? {
            let entry = entry?;
            if entry.naming == Naming::Implied || entry.name == b"-" {
                continue;
            }
            // Once one side has a file, only the other can still change the answer.
            let other = usize::from(seen.0);
            let first = sides[other].find(&entry)?;
            if first.is_none() && seen != (false, false) {
                continue;
            }
            let mut found = [first, sides[1 - other].find(&entry)?];
            found.rotate_left(other);
            if found[0] != found[1] {
                seen = (seen.0 || found[0].is_some(), seen.1 || found[1].is_some());
            }
            if seen == (true, true) {
                break;
            }
        }
        Ok(seen)
    }

    /// Takes the audit's root off the names, if every name starts with it and none exists below it
    /// as written. That is the list of `sum -r DIR`, audited against `DIR`.
    pub fn strip_root(&mut self, real: &mut RealPaths, entries: Entries<'_>) -> io::Result<()> {
        let Some(root) = self.root.as_ref().filter(|_| self.prefix.is_none()) else {
            return Ok(());
        };
        let here = real.of(".".as_ref())?;
        let absolute = here.join(root.path());
        let paths = [Some(root.path()), Some(&absolute), root.real_path().strip_prefix(&here).ok()];
        let mut spellings = Vec::from_iter(
            paths.into_iter().flatten().map(|path| name::normal(&name::of(path)).into_owned()),
        );
        spellings.retain(|spelling| !spelling.is_empty());
        let mut side = Side::new(self);
        for entry in entries()? {
            let entry = entry?;
            let starts_with =
                |entry: &Entry, spelling: &[u8]| strip_directory(&entry.name, spelling).is_some();
            spellings.retain(|own| {
                starts_with(&entry, own)
                    || entry.without_columns().is_some_and(|entry| starts_with(&entry, own))
            });
            if spellings.is_empty()
                || Root::contains(&name::path(&entry.name)) && side.find(&entry)?.is_some()
            {
                return Ok(());
            }
        }
        self.prefix = spellings.into_iter().next();
        Ok(())
    }

    /// Notes `subject`, the `FILE` of a `FILE.sha256`, if it is a regular file and the list has one
    /// name.
    pub fn find_sidecar(&mut self, subject: Vec<u8>, entries: Entries<'_>) -> io::Result<()> {
        if stat_if_present(&name::path(&subject), true)?.is_none_or(|stat| stat.kind != Kind::File)
        {
            return Ok(());
        }
        let mut first = None;
        for entry in entries()? {
            let name = name::normal(&entry?.name).into_owned();
            if *first.get_or_insert_with(|| name.clone()) != name {
                return Ok(());
            }
        }
        // With a directory for names, only a path from the top still leads to it.
        let from_top = self.directory.as_ref().map(|_| std::path::absolute(name::path(&subject)));
        self.sidecar =
            Some(from_top.transpose()?.map_or(subject, |path| name::of(&path).into_owned()));
        Ok(())
    }
}

/// The real paths of directories, which thousands of lists may share.
#[derive(Default)]
pub struct RealPaths(HashMap<PathBuf, PathBuf>);

impl RealPaths {
    fn of(&mut self, directory: &Path) -> io::Result<PathBuf> {
        if !self.0.contains_key(directory) {
            self.0.insert(directory.to_owned(), fs::canonicalize(directory)?);
        }
        Ok(self.0[directory].clone())
    }
}

/// Looks for a list's files in one place.
struct Side<'a> {
    place: &'a Place,
    /// The first component of the last name, and whether it exists. Most names share it.
    top: (Vec<u8>, bool),
}

impl<'a> Side<'a> {
    fn new(place: &'a Place) -> Self {
        Self { place, top: (Vec::new(), true) }
    }

    fn find(&mut self, entry: &Entry) -> io::Result<Option<Identity>> {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"./-_".contains(byte);
        let mut found = self.find_name(&entry.name)?;
        if found.is_none() && !entry.name.iter().all(plain) {
            for other in respellings(entry, false) {
                found =
                    found.map_or_else(|| self.find_name(&other.name), |found| Ok(Some(found)))?;
            }
        }
        Ok(found)
    }

    fn find_name(&mut self, listed: &[u8]) -> io::Result<Option<Identity>> {
        let name = self.place.name(listed);
        let own = name::path(&name[self.place.beside.len().min(name.len())..]);
        let top = own
            .components()
            .find(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
        let top = top.map_or(&[][..], |top| top.as_os_str().as_encoded_bytes());
        if name::path(listed).has_root() && self.place.prefix.is_none() {
            return Ok(None);
        } else if self.top.0 != top {
            self.top = (top.to_vec(), self.place.exists(&name::join(&self.place.beside, top))?);
        }
        let path = self.place.path(&name);
        match self.top.1.then(|| stat_if_present(&path, true)) {
            None | Some(Ok(None)) => Ok(None),
            // The check itself reports a name that cannot be reached.
            Some(Err(error))
                if error.kind() == io::ErrorKind::PermissionDenied || path.is_symlink() =>
            {
                Ok(None)
            }
            Some(found) => found.and_then(|_| Identity::of_path(&path)).map(Some),
        }
    }
}

/// The error of a list whose names are different files in the working directory and beside it.
#[derive(Debug)]
pub struct Ambiguous;

impl std::fmt::Display for Ambiguous {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("its names are different files here and beside the list")
    }
}

impl std::error::Error for Ambiguous {}

/// `name` below `directory`, if it lies there. Either may have `\` for `/`.
fn strip_directory<'a>(name: &'a [u8], directory: &[u8]) -> Option<Cow<'a, [u8]>> {
    let is_slash = |byte: &u8| b"/\\".contains(byte);
    let is_void = |part: &[u8]| matches!(part, [] | [b'.']);
    if name.first().is_some_and(is_slash) != directory.first().is_some_and(is_slash) {
        return None;
    }
    let (mut rest, mut slash) = (name, b'/');
    let mut wanted = directory.split(is_slash).filter(|part| !is_void(part)).peekable();
    while let Some(at) = rest.iter().position(is_slash) {
        let part = &rest[..at];
        if !is_void(part) && wanted.next_if_eq(&part).is_none() {
            break;
        }
        (rest, slash) = (&rest[at + 1..], rest[at]);
    }
    // A backslash after the directory shows that Windows wrote the name.
    let rest = if slash == b'/' { rest.into() } else { name::with_slashes(rest).into() };
    wanted.next().is_none().then_some(rest).filter(|rest: &Cow<_>| !rest.is_empty())
}

//! Replacing a file so that a failure never costs its old content.
//!
//! The new content is collected in a file that has no name, so that no signal can leave it behind.
//! Only when it is complete does it get the old file's owner, mode and access list, and the name of
//! a draft. That is synced, closed and renamed over the old file, which is never opened. Any error
//! on the way leaves the old file as it was.

mod system;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use hashlanes_registry::Algorithm;

use crate::OwnFile;
use crate::sys::{self, Kind};

/// Most file systems take no longer name.
const MAX_NAME_LEN: usize = 255;

/// New content for a regular file, which takes effect only on [`commit`](Self::commit).
///
/// ```
/// use std::io::Write;
///
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path().join("SHA256SUMS");
/// let mut list = hashlanes::files::Replacement::new(&path)?;
/// writeln!(list, "# Nothing yet.")?;
/// assert!(!path.exists());
/// list.commit()?;
/// assert!(path.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Replacement {
    staging: File,
    /// Whether `staging` lies beside the target and can be given a name there.
    linkable: bool,
    target: PathBuf,
    /// The file whose access a new target gets.
    model: Option<PathBuf>,
    only_by_rename: bool,
}

impl Replacement {
    /// Starts to replace or create the file that `path` leads to, through any symbolic links. It
    /// removes the draft of an earlier replacement that was killed.
    ///
    /// # Errors
    ///
    /// Fails at once if the file is read-only, is not a regular file, or cannot be created.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        let target = writable_target(path.as_ref())?;
        let directory = directory_of(&target);
        let (staging, linkable) = match system::create_nameless(directory) {
            Ok(file) => (file, true),
            // On FUSE, NFS and Windows a deleted file keeps a name while it is open. Beside the
            // target, other programs would take that for one of the user's files.
            Err(_) => (tempfile::tempfile().or_else(|_| tempfile::tempfile_in(directory))?, false),
        };
        // If it stays, the commit fails.
        let _ = fs::remove_file(Self::draft_of(&target));
        Ok(Self { staging, linkable, target, model: None, only_by_rename: false })
    }

    /// If the file is new, gives it the owner, mode and access list of the file at `model`.
    #[must_use]
    pub fn like(self, model: impl Into<PathBuf>) -> Self {
        Self { model: Some(model.into()), ..self }
    }

    /// Makes the commit fail where no rename is possible. Otherwise, as with a bind mount or an
    /// owner that cannot be kept, the complete content is copied into the old file.
    #[must_use]
    pub fn only_by_rename(self) -> Self {
        Self { only_by_rename: true, ..self }
    }

    /// The name that the next version of `target` has for a moment.
    pub fn draft_of(target: &Path) -> PathBuf {
        beside(target, "new")
    }

    /// The file that is replaced, with any links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// The file that collects the new content, if it has a name, as on some file systems. A walk
    /// that runs meanwhile should leave it out.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot tell which file it is.
    pub fn staging(&self) -> io::Result<Option<OwnFile>> {
        if self.linkable { Ok(None) } else { OwnFile::open(&self.staging) }
    }

    /// Finds out, without changing anything, whether a new file can be given the old one's owner.
    ///
    /// # Errors
    ///
    /// Fails if it cannot.
    pub fn rehearse(self) -> io::Result<()> {
        let source = self.source()?.filter(|_| self.linkable);
        source.map_or(Ok(()), |source| system::inherit(&self.staging, &source))
    }

    /// The file whose access the new one gets.
    fn source(&self) -> io::Result<Option<PathBuf>> {
        for path in [&self.target].into_iter().chain(&self.model) {
            if sys::stat_if_present(path, true)?.is_some() {
                return Ok(Some(path.clone()));
            }
        }
        Ok(None)
    }

    /// Puts the new content in place, and waits until the disk has it. A signal that would end the
    /// program waits for this, unless another thread takes it.
    ///
    /// # Errors
    ///
    /// After an error the old file has its old content. The exceptions are a failed sync of the
    /// directory, which comes last, and a copy into the old file that failed halfway for a reason
    /// other than a full disk.
    pub fn commit(mut self) -> io::Result<()> {
        hashlanes_os::signals::uninterrupted(|| {
            let draft = Self::draft_of(&self.target);
            let source = self.source()?;
            let exists = source.as_ref() == Some(&self.target);
            if let Err(error) = self.write_draft(&draft, source.as_deref()) {
                return self.unless_forbidden(error, exists);
            }
            match fs::rename(&draft, &self.target) {
                Ok(()) => system::sync_directory(directory_of(&self.target)),
                Err(error) => {
                    let _ = fs::remove_file(&draft);
                    self.unless_forbidden(error, exists)
                }
            }
        })
    }

    /// Makes a complete, synced and closed file at `draft`, with the access of `source`.
    fn write_draft(&mut self, draft: &Path, source: Option<&Path>) -> io::Result<()> {
        let inherit = |file: &File| source.map_or(Ok(()), |source| system::inherit(file, source));
        if self.linkable {
            inherit(&self.staging)?;
            system::sync(&self.staging)?;
            // This needs /proc, which a container may lack.
            if system::link(&self.staging, draft).is_ok() {
                return Ok(());
            }
        }
        let mut file = system::create_new(draft, source.is_some())?;
        let mut fill = || {
            inherit(&file)?;
            self.staging.rewind()?;
            io::copy(&mut self.staging, &mut file)?;
            system::sync(&file)
        };
        fill().inspect_err(|_| drop(fs::remove_file(draft)))
    }

    /// Falls back on a copy if `error` comes from a mount point, a closed directory or an owner
    /// that cannot be kept.
    fn unless_forbidden(self, error: io::Error, exists: bool) -> io::Result<()> {
        use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
        let kinds = [ResourceBusy, CrossesDevices, PermissionDenied, ReadOnlyFilesystem];
        let copies = kinds.contains(&error.kind()) && exists && !self.only_by_rename;
        if copies { self.overwrite() } else { Err(error) }
    }

    /// Copies the new content into the old file. The file grows first, so that a full disk is met
    /// while the old bytes are still whole.
    fn overwrite(mut self) -> io::Result<()> {
        let mut old = File::options().write(true).open(&self.target)?;
        let (old_len, new_len) = (old.seek(SeekFrom::End(0))?, self.staging.metadata()?.len());
        self.staging.seek(SeekFrom::Start(old_len))?;
        if let Err(error) = io::copy(&mut self.staging, &mut old).and_then(|_| system::sync(&old)) {
            old.set_len(old_len)?;
            return Err(error);
        }
        self.staging.rewind()?;
        old.rewind()?;
        io::copy(&mut (&self.staging).take(old_len), &mut old)?;
        old.set_len(new_len)?;
        system::sync(&old)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staging.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The hidden file `.NAME.hashlanes-ROLE` beside `target`. Its name is fixed, so that a run finds
/// what a killed one left behind.
pub fn beside(target: &Path, role: &str) -> PathBuf {
    let (mut name, suffix) = (OsString::from("."), format!(".hashlanes-{role}"));
    match target.file_name().unwrap_or_default() {
        own if own.len() + suffix.len() < MAX_NAME_LEN => name.push(own),
        own => name.push(Algorithm::SHA256.digest(own.as_encoded_bytes()).to_string()),
    }
    name.push(suffix);
    target.with_file_name(name)
}

/// The regular file that a write to `path` would reach, once it is known to be open to one.
pub fn writable_target(path: &Path) -> io::Result<PathBuf> {
    let last = path.as_os_str().as_encoded_bytes().last();
    let names_a_file = last.is_some_and(|&byte| !std::path::is_separator(byte.into()));
    let exists = match sys::stat(path, true) {
        Ok(old) if old.kind != Kind::File => return Err(io::Error::other("not a regular file")),
        // The mode is the owner's wish, so it holds for root too.
        Ok(_) if fs::metadata(path)?.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => true,
        Err(error) if error.kind() == ErrorKind::NotFound && names_a_file => false,
        Err(error) => return Err(error),
    };
    let target = target_of(path)?;
    system::check_writable(if exists { &target } else { directory_of(&target) })?;
    Ok(target)
}

/// `path`, then what it links to, and so on. The last one need not exist.
///
/// # Errors
///
/// Fails if the system cannot tell whether one of them is a link.
pub fn link_chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut chain = vec![path.to_owned()];
    // The system refuses a loop when the path is used; the bound only ends this search.
    while let Some(link) = chain.get(..64).is_none().then(|| &chain[chain.len() - 1])
        && sys::stat_if_present(link, false)?.is_some_and(|stat| stat.kind == Kind::Link)
    {
        chain.push(directory_of(link).join(fs::read_link(link)?));
    }
    Ok(chain)
}

pub(crate) fn target_of(path: &Path) -> io::Result<PathBuf> {
    Ok(link_chain(path)?.pop().expect("the chain starts with the path"))
}

/// The directory that holds `path`, which is `.` for a bare name.
pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn staged(target: &Path, content: &str) -> Replacement {
        let mut replacement = Replacement::new(target).unwrap();
        replacement.write_all(content.as_bytes()).unwrap();
        replacement
    }

    #[test]
    fn every_route_leaves_the_new_content_and_nothing_else() {
        let directory = tempfile::tempdir().unwrap();
        let target = directory.path().join("list");
        let routes: [fn(Replacement) -> io::Result<()>; 3] = [
            Replacement::commit,
            |staged| Replacement { linkable: false, ..staged }.commit(),
            Replacement::overwrite,
        ];
        for route in routes {
            for content in ["", "new", "longer than the old one"] {
                fs::write(&target, "old content").unwrap();
                route(staged(&target, content)).unwrap();
                assert_eq!(fs::read_to_string(&target).unwrap(), content);
                assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
            }
        }
    }

    #[test]
    fn dropping_changes_nothing() {
        let directory = tempfile::tempdir().unwrap();
        drop(staged(&directory.path().join("list"), "new"));
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    }
}

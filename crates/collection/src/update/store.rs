//! The list and its journal on disk: their lock, and their replacement.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hashlanes_files::Replacement;
use hashlanes_files::internal::{Identity, Kind, directory_of, stat_if_present, writable_target};
use hashlanes_registry::Algorithm;

use super::error::ErrorKind;
use super::rows::Rows;
use crate::journal::{self, Time};

/// Which file the list is, its length and its time.
type Version = Option<(Identity, u64, Option<SystemTime>)>;

/// A list that, unless the run is a dry one, no other update touches.
pub struct Store {
    list: PathBuf,
    journal: PathBuf,
    /// The version that this run last saw.
    version: Version,
    /// The likeliest algorithm of lines with no tag.
    pub likely: Option<Algorithm>,
    _lock: Option<Lock>,
}

impl Store {
    pub fn open(list: &Path, dry_run: bool) -> Result<Self, ErrorKind> {
        let journal = journal::journal_of(list)?;
        let lock = (!dry_run)
            .then(|| Lock::take(journal::lock_of(&writable_target(list)?)))
            .transpose()?;
        let this = Self {
            list: list.to_owned(),
            journal,
            version: version(list)?,
            likely: None,
            _lock: lock,
        };
        if !dry_run {
            // This proves, before any work, that new versions can be made.
            this.replacement(&this.list)?.rehearse()?;
            this.replacement(&this.journal)
                .and_then(Replacement::rehearse)
                .map_err(ErrorKind::Journal)?;
        }
        Ok(this)
    }

    fn replacement(&self, path: &Path) -> io::Result<Replacement> {
        Ok(Replacement::new(path)?.like(&self.list).only_by_rename())
    }

    pub fn exists(&self) -> bool {
        self.version.is_some()
    }

    /// The list's time, or the present one if that is earlier.
    pub fn time(&self) -> Time {
        self.version.map_or(Time::now(), |(.., time)| Time::of(time).min(Time::now()))
    }

    pub fn rows(&self) -> Result<Rows, ErrorKind> {
        Rows::new(
            self.version.map(|_| File::open(&self.list)).transpose()?,
            &self.list,
            self.likely,
        )
    }

    pub fn journal(&self) -> Result<Option<journal::Reader>, ErrorKind> {
        journal::Reader::open(&self.journal, true).map_err(ErrorKind::Journal)
    }

    /// New content for the list, which [`commit`](Self::commit) takes.
    pub fn new_list(&self) -> io::Result<Replacement> {
        self.replacement(&self.list)
    }

    /// Puts the journal in place, and then the list if there is a new one. A crash between the two
    /// leaves a journal that knows every digest of both versions.
    pub fn commit(
        &mut self,
        journal: impl FnOnce(&mut Replacement) -> io::Result<()>,
        list: Option<Replacement>,
    ) -> Result<(), ErrorKind> {
        let mut new = self.replacement(&self.journal).map_err(ErrorKind::Journal)?;
        journal(&mut new).map_err(ErrorKind::Journal)?;
        self.expect_no_change()?;
        new.commit().map_err(ErrorKind::Journal)?;
        let Some(list) = list else { return Ok(()) };
        self.expect_no_change()?;
        list.commit().map_err(|error| match error.kind() {
            io::ErrorKind::ResourceBusy => ErrorKind::Mounted,
            _ => error.into(),
        })?;
        self.version = version(&self.list)?;
        Ok(())
    }

    fn expect_no_change(&self) -> Result<(), ErrorKind> {
        if version(&self.list)? == self.version { Ok(()) } else { Err(ErrorKind::Overtaken) }
    }
}

fn version(list: &Path) -> io::Result<Version> {
    match stat_if_present(list, true)? {
        Some(stat) if stat.kind != Kind::File => Err(io::Error::other("not a regular file")),
        Some(stat) => Ok(Some((Identity::of_path(list)?, stat.len, stat.modified))),
        None => fs::metadata(directory_of(list)).map(|_| None),
    }
}

/// A file of its own, since a file that is open cannot be replaced everywhere.
struct Lock(PathBuf, File);

impl Lock {
    fn take(path: PathBuf) -> Result<Self, ErrorKind> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        // Where a file system has no locks, the look before each rename still notices a rival.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ErrorKind::Busy);
        }
        let lock = Self(path, file);
        // Another update may have removed the file between the open and the lock.
        match Identity::of_path(&lock.0) {
            Ok(there) if Identity::of_file(&lock.1)? == Some(there) => Ok(lock),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Err(lock.lose()),
        }
    }

    /// Lets go of a lock whose path is now another run's.
    fn lose(mut self) -> ErrorKind {
        self.0.clear();
        ErrorKind::Busy
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is taken over by the next update.
        let _ = fs::remove_file(&self.0);
    }
}

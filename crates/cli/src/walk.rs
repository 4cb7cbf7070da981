//! Walks as the options ask for them, and the notice of what they passed over.

use std::fs::File;
use std::io;

use hashlanes::files::{EntryKind, Exclude, Walk, name};

use crate::args::Options;
use crate::escape::about;
use crate::os;
use crate::output::{Console, counted};

/// A walk that follows and leaves out what all those of a run do, for [`Walk::at`]. It reads the
/// files of `--exclude-from`.
pub fn template(options: &Options, console: &Console) -> io::Result<Walk> {
    let reading = &options.reading;
    let mut walk = Walk::new("").exclude(reading.exclude.iter().cloned());
    for path in &reading.exclude_from {
        let name = &*name::of(path);
        console.consults(name)?;
        let patterns = match name {
            b"-" => Exclude::read_all(os::Stdin),
            _ => File::open(path).and_then(Exclude::read_all),
        };
        walk = walk.exclude(patterns.map_err(|error| about(name, &error))?);
    }
    let io_depth = if reading.sequential { Some(1) } else { reading.io_depth.map(usize::from) };
    let walk = walk.follow_links(reading.follow).gitignore(reading.gitignore);
    let walk = io_depth.into_iter().fold(walk, Walk::io_depth);
    Ok(console.own_files().into_iter().fold(walk, Walk::skip))
}

/// What walks passed over unopened.
#[derive(Default)]
pub struct Skipped {
    pub links: u64,
    pub special: u64,
}

impl Skipped {
    pub fn count(&mut self, kind: EntryKind) {
        self.links += u64::from(kind == EntryKind::Link);
        self.special += u64::from(kind == EntryKind::Special);
    }

    pub fn report(&self, console: &mut Console) -> io::Result<()> {
        let links = counted(self.links, "symbolic link", "symbolic links");
        let special = counted(self.special, "special file", "special files");
        match (self.links, self.special) {
            (0, 0) => Ok(()),
            (0, _) => console.warn(format_args!("skipped {special}")),
            (_, 0) => console.warn(format_args!("skipped {links} (see --follow)")),
            _ => console.warn(format_args!("skipped {links} (see --follow) and {special}")),
        }
    }
}

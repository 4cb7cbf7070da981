//! A lone short file, which is hashed in less time than a run takes to set up.

use std::path::Path;

use super::buffer::Buffer;
use crate::HashedFile;
use crate::settings::Settings;
use crate::sys::{self, Kind, Links, Opener};

const MOST_LEN: u64 = 256 << 10;

/// The file's digests, if it is regular and one read gives it whole. Anything else, an error too, is
/// left to a run.
pub(crate) fn hash_if_short(settings: &Settings, path: &Path) -> Option<HashedFile> {
    let stat = sys::stat(path, true).ok()?;
    // A size of zero may be that of a file in /proc, which is not to be read twice.
    if stat.kind != Kind::File || !(1..=MOST_LEN).contains(&stat.len) {
        return None;
    }
    let (file, mut buffer) = (Opener::default().open(path, Links::Any).ok()?, Buffer::default());
    let buffer = buffer.with_len(stat.len as usize + 1);
    let len = sys::read(&file, buffer, Some(0)).ok().filter(|&len| len as u64 == stat.len)?;
    let digests = settings.algorithms.iter().map(|own| own.digest_on(settings.cpu, &buffer[..len]));
    let (path, digests) = (path.to_owned(), digests.collect());
    Some(HashedFile { path, len: stat.len, modified: stat.modified, digests })
}

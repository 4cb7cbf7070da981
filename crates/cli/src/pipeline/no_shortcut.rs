//! On systems other than Linux, every file is reached by its whole path.

use std::fs::File;

use crate::os::FileId;

#[derive(Default)]
pub struct Shortcut {}

impl Shortcut {
    pub fn open(&mut self, _path: &[u8], _epoch: u64) -> Option<File> {
        None
    }

    pub fn regular_size(
        &mut self,
        _path: &[u8],
        _epoch: u64,
        _except: Option<&FileId>,
    ) -> Option<u64> {
        None
    }
}

//! A stretch of a large cached file, mapped so that it is hashed without a copy.
//!
//! What comes of a window counts only if the window is not spoilt and the file then still has its
//! size and time, because a file that is cut inside a page gives zeros and no fault. Otherwise the
//! bytes are read after all, and that gives the result or the error.

use std::fs::File;

use crate::sys::{self, Cached, Mapping};

/// One large page. Shorter windows cost more to map than to copy, and longer ones gain little.
const WINDOW_LEN: u64 = 2 << 20;
/// Below this, a file is quicker to read.
pub(super) const LEAST_MAPPED: u64 = 1 << 20;

pub(super) struct Window {
    mapping: Mapping,
    start: u64,
}

impl Window {
    /// The window around `offset` in a file of `len` bytes, if it is cached. A cold file is better
    /// read, since a fault would stall every lane of its worker.
    pub(super) fn around(file: &File, offset: u64, len: u64) -> Option<Self> {
        let start = offset - offset % WINDOW_LEN;
        let end = len.min(start + WINDOW_LEN);
        let mapping = Mapping::new(file, start, (end - start) as usize)?;
        let misses = || matches!(sys::read_cached(file, &mut [0], Some(end - 1)), Cached::Miss);
        (mapping.seems_cached() && !misses()).then_some(Self { mapping, start })
    }

    /// Up to `len` bytes from `offset`, or none if that is beyond it.
    pub(super) fn bytes(&self, offset: u64, len: usize) -> &[u8] {
        let rest = self.mapping.get((offset - self.start) as usize..).unwrap_or_default();
        &rest[..len.min(rest.len())]
    }

    pub(super) fn is_spoilt(&self) -> bool {
        self.mapping.is_spoilt()
    }
}

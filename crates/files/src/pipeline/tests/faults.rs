//! Storage that is slow, short, interrupted or failing, by the throw of seeded dice.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use crate::sys::{self, Cached};

/// A file whose name ends in `.no-open` cannot be opened, one in `.no-read` fails after its first
/// few bytes, and one in `.panic` panics. One in `.stuck` never comes from the cache, and its reads
/// wait for as long as the file `<name>.gate` exists.
#[derive(Debug, Default)]
pub(crate) struct Faults {
    /// With a seed, any call may be slow, short or interrupted, and any cached read may miss.
    pub dice: Option<AtomicU64>,
    /// With this, the storage is a network share: every call waits, and none can be tried.
    pub latency: Option<Duration>,
    waiting: AtomicUsize,
    /// The most calls that ever waited at once.
    pub most_waiting: AtomicUsize,
}

/// The output function of SplitMix64.
pub(super) fn mix(state: u64) -> u64 {
    let z = state.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

fn has(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

impl Faults {
    pub(super) fn seeded(seed: u64) -> Self {
        Self { dice: Some(AtomicU64::new(seed << 32)), ..Self::default() }
    }

    pub(super) fn share(latency: Duration) -> Self {
        Self { latency: Some(latency), ..Self::default() }
    }

    /// A number below `sides`, if there are dice.
    fn throw(&self, sides: usize) -> Option<usize> {
        Some((mix(self.dice.as_ref()?.fetch_add(1, Relaxed)) % sides as u64) as usize)
    }

    fn delay(&self) {
        let by_chance = || self.throw(2000).filter(|_| self.throw(12) == Some(0));
        if let Some(time) =
            self.latency.or_else(|| Some(Duration::from_micros(by_chance()? as u64)))
        {
            self.most_waiting.fetch_max(self.waiting.fetch_add(1, Relaxed) + 1, Relaxed);
            std::thread::sleep(time);
            self.waiting.fetch_sub(1, Relaxed);
        }
    }

    fn shorten<'a>(&self, buffer: &'a mut [u8]) -> &'a mut [u8] {
        let len = match self.throw(6) {
            Some(0) => self.throw(buffer.len()),
            Some(1) => self.throw(buffer.len().min(200)),
            _ => None,
        };
        let len = len.map_or(buffer.len(), |len| len + 1);
        &mut buffer[..len]
    }

    pub(in super::super) fn open(faults: &Option<Arc<Self>>, path: &Path) -> io::Result<()> {
        let Some(faults) = faults else { return Ok(()) };
        faults.delay();
        if has(path, "no-open") { Err(io::ErrorKind::PermissionDenied.into()) } else { Ok(()) }
    }

    pub(in super::super) fn read(
        faults: &Option<Arc<Self>>,
        path: &Path,
        file: &File,
        buffer: &mut [u8],
        offset: Option<u64>,
    ) -> io::Result<usize> {
        let Some(faults) = faults else { return sys::read(file, buffer, offset) };
        faults.delay();
        assert!(!has(path, "panic"), "the storage is on fire");
        while has(path, "stuck") && path.with_extension("stuck.gate").exists() {
            std::thread::sleep(Duration::from_millis(1));
        }
        if faults.throw(8) == Some(0) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if has(path, "no-read") {
            return match offset.map_or_else(|| io::Seek::stream_position(&mut &*file), Ok)? {
                0 => sys::read(file, &mut buffer[..3], offset),
                _ => Err(io::Error::other("bad sector")),
            };
        }
        sys::read(file, faults.shorten(buffer), offset)
    }

    pub(in super::super) fn read_cached(
        &self,
        path: &Path,
        file: &File,
        buffer: &mut [u8],
        offset: Option<u64>,
    ) -> Cached {
        match self.throw(400) {
            _ if self.latency.is_some() => Cached::Unknown,
            _ if ["no-read", "panic", "stuck"].iter().any(|kind| has(path, kind)) => Cached::Miss,
            Some(0) => Cached::Unknown,
            Some(1..8) => Cached::Read(0),
            Some(8..150) => Cached::Miss,
            _ => {
                sys::read(file, self.shorten(buffer), offset).map_or(Cached::Unknown, Cached::Read)
            }
        }
    }
}

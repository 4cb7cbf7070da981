//! One input at a time: any number of algorithms in one read, with reading ahead if it is long.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::{OnceLock, mpsc};
use std::thread;

use hashlanes::{Algorithm, AnyHasher, Cpu};
use smallvec::SmallVec;

use super::Outcome;
use crate::os;

const BUFFER_LEN: usize = 64 << 10;
/// An input that outlasts this is worth a second thread.
const READ_AHEAD_AFTER: u64 = 2 << 20;
const READ_AHEAD_BUFFERS: usize = 3;
const READ_AHEAD_LEN: usize = 1 << 20;

thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_LEN]));

/// Hashes to end of file. `threads` is asked only if the input is long.
pub fn hash(
    cpu: Cpu,
    algorithms: &[Algorithm],
    reader: &mut (dyn Read + Send),
    threads: impl FnOnce() -> usize,
    mut on_read: impl FnMut(usize),
) -> Outcome {
    let mut hashers: SmallVec<[_; 1]> =
        algorithms.iter().map(|algorithm| algorithm.hasher_on(cpu)).collect();
    let mut absorb = |bytes: &[u8], threads: usize| {
        for hasher in &mut hashers {
            update(hasher, bytes, threads);
        }
        on_read(bytes.len());
    };
    let mut start = (&mut *reader).take(READ_AHEAD_AFTER);
    read_here(&mut start, |bytes| absorb(bytes, 1))?;
    if start.limit() == 0 {
        let threads = threads();
        if threads == 1 || !read_ahead(reader, |bytes| absorb(bytes, threads))? {
            read_here(reader, |bytes| absorb(bytes, 1))?;
        }
    }
    Ok(hashers.into_iter().map(AnyHasher::finalize).collect())
}

fn update(hasher: &mut AnyHasher, bytes: &[u8], threads: usize) {
    static POOL: OnceLock<bool> = OnceLock::new();
    let start_pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().is_ok();
    if threads > 1 && hasher.algorithm().lane_count().is_some() && *POOL.get_or_init(start_pool) {
        hasher.update_parallel(bytes);
    } else {
        hasher.update(bytes);
    }
}

fn read_here(reader: &mut dyn Read, mut absorb: impl FnMut(&[u8])) -> io::Result<()> {
    BUFFER.with_borrow_mut(|buffer| {
        loop {
            match os::read_some(reader, buffer)? {
                0 => return Ok(()),
                len => absorb(&buffer[..len]),
            }
        }
    })
}

/// Reads on another thread while this one hashes. Returns `false` if no thread could be started.
fn read_ahead(reader: &mut (dyn Read + Send), mut absorb: impl FnMut(&[u8])) -> io::Result<bool> {
    thread::scope(|scope| {
        let (recycle, empty) = mpsc::channel();
        let (deliver, full) = mpsc::channel();
        let read = move || {
            let fresh = (0..READ_AHEAD_BUFFERS).map(|_| vec![0; READ_AHEAD_LEN]);
            for mut buffer in fresh.chain(empty) {
                let filled = fill(reader, &mut buffer);
                let more = matches!(filled, Ok(READ_AHEAD_LEN));
                if deliver.send(filled.map(|len| (buffer, len))).is_err() || !more {
                    break;
                }
            }
        };
        if thread::Builder::new().spawn_scoped(scope, read).is_err() {
            return Ok(false);
        }
        for filled in full {
            let (buffer, len) = filled?;
            absorb(&buffer[..len]);
            // The reader is gone after its last buffer.
            let _ = recycle.send(buffer);
        }
        Ok(true)
    })
}

/// Reads until `buffer` is full or the input ends.
fn fill(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match os::read_some(reader, &mut buffer[filled..])? {
            0 => break,
            len => filled += len,
        }
    }
    Ok(filled)
}

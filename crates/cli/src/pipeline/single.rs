//! One input at a time: any number of algorithms in one read, with reading ahead if it is long.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use hashlanes::{Algorithm, AnyHasher, Cpu};
use smallvec::SmallVec;

use super::Outcome;
use crate::os;

const BUFFER_LEN: usize = 64 << 10;
/// An input that outlasts this is worth a second thread.
const READ_AHEAD_AFTER: u64 = 2 << 20;
/// Long, because each change of turn waits for a thread to wake.
const READ_AHEAD_LEN: usize = 4 << 20;
const ALIGN: usize = 64;
const POISONED: &str = "the other thread does not panic";

thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_LEN + ALIGN]));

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
    let mut start = (&mut *reader).take(READ_AHEAD_AFTER);
    read_here(&mut start, &mut hashers, &mut on_read)?;
    if start.limit() == 0 {
        match threads() {
            1 => read_here(reader, &mut hashers, on_read)?,
            threads => read_ahead(reader, &mut hashers, threads, on_read)?,
        }
    }
    Ok(hashers.into_iter().map(AnyHasher::finalize).collect())
}

fn read_here(
    reader: &mut dyn Read,
    hashers: &mut [AnyHasher],
    mut on_read: impl FnMut(usize),
) -> io::Result<()> {
    BUFFER.with_borrow_mut(|buffer| {
        let buffer = aligned(buffer);
        loop {
            let len = os::read_some(reader, buffer)?;
            if len == 0 {
                return Ok(());
            }
            hashers.iter_mut().for_each(|hasher| hasher.update(&buffer[..len]));
            on_read(len);
        }
    })
}

/// Two threads take turns: one reads while the other hashes. Each hashes what it read itself,
/// so the bytes stay in one core's caches.
fn read_ahead(
    reader: &mut (dyn Read + Send),
    hashers: &mut [AnyHasher],
    threads: usize,
    mut on_read: impl FnMut(usize),
) -> io::Result<()> {
    let spread = hashers.iter().any(|hasher| hasher.algorithm().lane_count().is_some())
        && start_pool(threads);
    let update = if spread { AnyHasher::update_parallel } else { AnyHasher::update };
    let (reader, hashers) = (Mutex::new(Some(reader)), Mutex::new(hashers));
    let unreported = AtomicUsize::new(0);
    let take_turns = |after_turn: &mut dyn FnMut()| -> io::Result<()> {
        let mut buffer = vec![0; READ_AHEAD_LEN + ALIGN];
        let buffer = aligned(&mut buffer);
        loop {
            let mut reading = reader.lock().expect(POISONED);
            // It goes back only if there is more to read.
            let Some(source) = reading.take() else { return Ok(()) };
            let len = fill(source, buffer)?;
            *reading = (len == buffer.len()).then_some(source);
            // Taking one lock before giving up the other keeps the buffers in order.
            let mut hashing = hashers.lock().expect(POISONED);
            drop(reading);
            hashing.iter_mut().for_each(|hasher| update(hasher, &buffer[..len]));
            drop(hashing);
            unreported.fetch_add(len, Ordering::Relaxed);
            after_turn();
        }
    };
    let mut report = || on_read(unreported.swap(0, Ordering::Relaxed));
    thread::scope(|scope| {
        // If no thread can be had, this one takes every turn.
        let helper = thread::Builder::new().spawn_scoped(scope, || take_turns(&mut || ()));
        take_turns(&mut report)?;
        helper.map_or(Ok(()), |helper| helper.join().expect(POISONED))
    })?;
    report();
    Ok(())
}

fn start_pool(threads: usize) -> bool {
    static STARTED: OnceLock<bool> = OnceLock::new();
    *STARTED
        .get_or_init(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().is_ok())
}

/// All but `ALIGN` bytes of `buffer`. A large allocation starts 16 bytes into a page, and on Zen 3
/// the kernel copies to such an address several times more slowly.
fn aligned(buffer: &mut [u8]) -> &mut [u8] {
    let (start, len) = (buffer.as_ptr().addr().wrapping_neg() % ALIGN, buffer.len() - ALIGN);
    &mut buffer[start..][..len]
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

//! The digest of each line of a stream, on every core and in bounded memory.
//!
//! Threads take turns to read a block of whole lines, and each hashes and encodes its own block. The
//! one that finishes the earliest block writes all that are ready, so none waits for its turn.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use encoding_rs_io::DecodeReaderBytesBuilder;
use hashlanes_registry::{Algorithm, Batch, Cpu};

use crate::lock::lock;
use crate::settings::Settings;
use crate::sys;

/// The longest line that [`hash_lines`](crate::FileHasher::hash_lines) takes, in bytes.
pub const MAX_HASHED_LINE_LEN: usize = 16 << 20;
/// The digests of short lines are many times as long as the lines, and both should stay in cache.
const BLOCK_LEN: usize = 32 << 10;
/// Long lines come in longer blocks, so that enough of them share lanes.
const LONGEST_BLOCK: usize = 1 << 20;
const GROUP_LEN: usize = 128;

struct Lines<R, W, E> {
    algorithm: Algorithm,
    cpu: Cpu,
    threads: usize,
    encode: E,
    source: Mutex<Source<R>>,
    order: Mutex<Order>,
    has_room: Condvar,
    output: Mutex<W>,
}

struct Source<R> {
    input: R,
    /// The start of a line whose end has not been read.
    rest: Vec<u8>,
    next: u64,
    ended: bool,
}

#[derive(Default)]
struct Order {
    /// Each block's text and its number of lines, or why the input ends there.
    ready: BTreeMap<u64, io::Result<(Vec<u8>, u64)>>,
    next: u64,
    lines: u64,
    spare: Vec<Vec<u8>>,
    error: Option<io::Error>,
}

/// Returns how many lines there were.
pub(crate) fn hash(
    settings: &Settings,
    input: impl Read + Send,
    output: impl Write + Send,
    encode: impl Fn(&[u8], &mut Vec<u8>) + Sync,
) -> io::Result<u64> {
    let algorithm = match settings.algorithms[..] {
        [algorithm] if algorithm.part_size().is_none() => algorithm,
        _ => {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "lines take one algorithm, with no part size",
            ));
        }
    };
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let lines = Lines {
        algorithm,
        cpu: settings.cpu,
        threads: settings.threads().min(1 + sys::most_threads()),
        encode,
        source: Mutex::new(Source { input, rest: Vec::new(), next: 0, ended: false }),
        order: Mutex::default(),
        has_room: Condvar::new(),
        output: Mutex::new(output),
    };
    thread::scope(|scope| lines.work(scope));
    let Order { error, lines, .. } = std::mem::take(&mut *lock(&lines.order));
    error.map_or(Ok(lines), Err)
}

impl<R, W, E> Lines<R, W, E>
where
    R: Read + Send,
    W: Write + Send,
    E: Fn(&[u8], &mut Vec<u8>) + Sync,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = OnPanic(self);
        let mut batch = self.algorithm.batch_on(self.cpu);
        let (mut block, mut read_len) = (Vec::new(), BLOCK_LEN);
        while let Some(mut text) = self.wait_for_room() {
            let Some((number, read)) = lock(&self.source).next(&mut block, read_len) else {
                return;
            };
            // Each block after the first pays for one more thread. Any of them can do all the work.
            if (1..self.threads as u64).contains(&number) {
                drop(thread::Builder::new().spawn_scoped(scope, || self.work(scope)));
            }
            let hashed = read.map(|len| {
                let count = self.hash(&block[..len], &mut batch, &mut text);
                read_len = (GROUP_LEN * len / count.max(1)).clamp(BLOCK_LEN, LONGEST_BLOCK);
                (text, count as u64)
            });
            self.hand_in(number, hashed);
        }
    }

    /// A buffer for the next block's text, unless the run has failed.
    fn wait_for_room(&self) -> Option<Vec<u8>> {
        let is_full =
            |order: &mut Order| order.ready.len() > 2 * self.threads && order.error.is_none();
        let waited = self.has_room.wait_while(lock(&self.order), is_full);
        let mut order = waited.unwrap_or_else(PoisonError::into_inner);
        order.error.is_none().then(|| order.spare.pop().unwrap_or_default())
    }

    /// Returns how many lines the block has.
    fn hash(&self, block: &[u8], batch: &mut Batch, text: &mut Vec<u8>) -> usize {
        let unended = block.last().filter(|&&last| last != b'\n').map(|_| block.len());
        let mut start = 0;
        let mut lines = memchr::memchr_iter(b'\n', block).chain(unended).map(|end| {
            let line = &block[std::mem::replace(&mut start, end + 1)..end];
            line.strip_suffix(b"\r").filter(|_| end < block.len()).unwrap_or(line)
        });
        let (mut group, mut count) = (Vec::with_capacity(GROUP_LEN), 0);
        loop {
            group.clear();
            group.extend(lines.by_ref().take(GROUP_LEN));
            if group.is_empty() {
                return count;
            }
            count += group.len();
            (self.encode)(batch.flat_digests(&group), text);
        }
    }

    fn hand_in(&self, number: u64, hashed: io::Result<(Vec<u8>, u64)>) {
        let mut guard = lock(&self.order);
        guard.ready.insert(number, hashed);
        // The next block is taken out before it is written, and counted only after, so there is one
        // writer at a time.
        while let order = &mut *guard
            && order.error.is_none()
            && let Some(hashed) = order.ready.remove(&order.next)
        {
            let line = order.lines + 1;
            drop(guard);
            let written =
                hashed.map_err(|error| at_line(error, line)).and_then(|(mut text, count)| {
                    lock(&self.output).write_all(&text)?;
                    text.clear();
                    Ok((text, count))
                });
            guard = lock(&self.order);
            match written {
                Ok((text, count)) => {
                    guard.spare.push(text);
                    (guard.next, guard.lines) = (guard.next + 1, guard.lines + count);
                }
                Err(error) => guard.error = Some(error),
            }
            if guard.ready.len() >= self.threads || guard.error.is_some() {
                self.has_room.notify_all();
            }
        }
    }
}

fn at_line(error: io::Error, line: u64) -> io::Error {
    match error.kind() {
        io::ErrorKind::FileTooLarge => io::Error::new(
            io::ErrorKind::InvalidData,
            format!("line {line} is over the limit of {} MiB", MAX_HASHED_LINE_LEN >> 20),
        ),
        _ => error,
    }
}

impl<R: Read> Source<R> {
    /// Reads whole lines into the start of `block`, and gives its number and their length.
    fn next(&mut self, block: &mut Vec<u8>, read_len: usize) -> Option<(u64, io::Result<usize>)> {
        if self.ended {
            return None;
        }
        let read = self.read(block, read_len);
        self.ended |= read.is_err();
        self.next += 1;
        Some((self.next - 1, read))
    }

    fn read(&mut self, block: &mut Vec<u8>, read_len: usize) -> io::Result<usize> {
        let mut len = self.rest.len();
        block.resize(block.len().max(len), 0);
        block[..len].swap_with_slice(&mut self.rest);
        self.rest.clear();
        loop {
            block.resize(block.len().max(len + read_len), 0);
            let read = match self.input.read(&mut block[len..len + read_len]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let (new, all) = (&block[len..len + read], &block[..len + read]);
            // Only the first line can be longer than a read.
            let first = &all[..memchr::memchr(b'\n', new).map_or(all.len(), |at| len + at)];
            if first.strip_suffix(b"\r").unwrap_or(first).len() > MAX_HASHED_LINE_LEN {
                return Err(io::ErrorKind::FileTooLarge.into());
            } else if let Some(at) = memchr::memrchr(b'\n', new) {
                self.rest.extend(&new[at + 1..]);
                return Ok(len + at + 1);
            } else if read == 0 {
                self.ended = true;
                return Ok(len);
            }
            len += read;
        }
    }
}

/// Ends the run if its thread panics, since the others would wait for its block.
struct OnPanic<'a, R, W, E>(&'a Lines<R, W, E>);

impl<R, W, E> Drop for OnPanic<'_, R, W, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.order).error = Some(io::ErrorKind::Other.into());
            self.0.has_room.notify_all();
        }
    }
}

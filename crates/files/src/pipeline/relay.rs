//! One long input on several cores, when its bytes must be hashed in order.
//!
//! Workers take chunks in turn. Each reads its own chunk and then passes it through the stages,
//! entering a stage when that has finished the chunk before. A stage is an algorithm, or a group of
//! the lanes of `<inner>-x<j>`. So the bytes stay in the cache of the core that read them, only the
//! states move, and reading and all the stages overlap.
//!
//! The first chunk that comes up short is the last, and any that were read beyond it are ignored.
//! So a file that changes size gives the digest that a plain read would have seen.

use std::fs::File;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hashlanes_registry::{Algorithm, AnyHasher, Family, LaneGroup, LaneGroups};

use super::buffer::Buffer;
use super::job::{Done, Job};
use super::reading::{self, Reading};
use super::shared::Shared;
use super::window::Window;
use crate::lock::lock;
use crate::sys::Seen;
use crate::{FileErrorKind, sys};

/// A chunk that stays in the core's own cache.
const SHORT_CHUNK: usize = 256 << 10;
/// Half of a pipe, so that its writer fills the other half meanwhile.
const PIPE_CHUNK: usize = 128 << 10;
/// A slow stage makes the others sleep, and a long chunk makes up for the time that they take to wake.
const LONG_CHUNK: usize = 2 << 20;
/// The parts of a stream fill lanes only if a chunk holds several. None is longer than this.
const FILLING_CHUNK: u64 = 64 << 20;
/// A stream that outlasts this is worth more threads.
const HELP_AFTER: u64 = 2 << 20;
/// A short chunk that takes this long to read was not cached, and so many more may not be either.
const COLD_READ: Duration = Duration::from_micros(200);
const COLD_CHUNKS: u64 = 16;
/// How long a worker waits for a stage before it sleeps.
const SPIN: Duration = Duration::from_micros(60);
/// How long a wait goes on before the worker looks whether the run has been stopped.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Relay {
    job: Job,
    seen: Seen,
    /// Whether chunks are read at their offsets, so that cached ones can be read at the same time.
    positioned: bool,
    /// How long a chunk is while several workers take turns.
    chunk_len: usize,
    /// Whether a window was spoilt.
    spoilt: AtomicBool,
    /// How many workers are of use.
    seats: usize,
    /// Chunks before this one are read under the lock, because the kernel reads ahead well only
    /// for reads that come in order.
    cold_until: AtomicU64,
    source: Mutex<Source>,
    stages: Vec<Stage>,
}

struct Source {
    /// Standard input has none.
    file: Option<Arc<File>>,
    next_chunk: u64,
    offset: u64,
    ended: bool,
    /// Whether the next chunk may be mapped, and the window of the last that was.
    maps: bool,
    window: Option<Arc<Window>>,
}

struct Stage {
    /// Which of the job's algorithms it belongs to.
    algorithm: usize,
    /// The chunk that it takes next, or `ENDED`.
    turn: AtomicU64,
    state: Mutex<StageState>,
    turn_changed: Condvar,
}

const ENDED: u64 = u64::MAX;

struct StageState {
    hasher: Option<Hasher>,
    sleepers: usize,
}

enum Hasher {
    Whole(AnyHasher),
    Group(LaneGroup),
}

struct Chunk {
    number: u64,
    offset: u64,
    len: usize,
    /// What holds its bytes, unless the buffer does.
    window: Option<Arc<Window>>,
    /// Whether it is the last, and why.
    end: Option<Result<(), FileErrorKind>>,
}

/// What a worker should do after its turn.
pub(super) enum Turn {
    Again,
    /// Call other workers, because the input has proved long.
    CallHelp,
    Over,
    /// It gives the job back if what was mapped cannot be trusted.
    Finished(Result<Done, Box<Job>>),
}

impl Relay {
    pub(super) fn new(shared: &Shared, file: Reading) -> Self {
        let Reading { job, file, seen, .. } = file;
        let cpu = shared.settings.cpu;
        let mut stages = Vec::new();
        for (at, algorithm) in job.algorithms.iter().enumerate() {
            let groups =
                algorithm.lane_count().and_then(|_| algorithm.lane_groups(cpu, shared.threads()));
            match groups.map(LaneGroups::into_groups) {
                Some(groups) => {
                    stages.extend(groups.into_iter().map(|g| Stage::new(at, Hasher::Group(g))))
                }
                None => stages.push(Stage::new(at, Hasher::Whole(algorithm.hasher_on(cpu)))),
            }
        }
        let quick = job.algorithms.iter().all(|algorithm| {
            algorithm.lane_count().is_some()
                || matches!(algorithm.info().family, Family::Crc | Family::XxHash)
        });
        if job.is_stream() {
            sys::widen_pipe(file.as_deref());
        }
        let positioned = quick
            && !shared.sequential
            && !job.is_stream()
            && file.as_deref().is_some_and(sys::is_seekable);
        let filling = |algorithm: &Algorithm| {
            let part = algorithm.split(cpu, u64::MAX)?.range(0).end;
            let lanes = (FILLING_CHUNK / part).min(algorithm.width(cpu) as u64);
            (job.is_stream() && lanes > 1 && part > LONG_CHUNK as u64)
                .then_some((lanes * part) as usize)
        };
        let is_blake3 = |algorithm: &Algorithm| algorithm.info().name == "blake3";
        let (usual, seats) = match stages.len() {
            // The hashing keeps up with a pipe, whose writer needs a core too.
            1 if job.is_stream() && (quick || job.algorithms.iter().all(is_blake3)) => {
                (PIPE_CHUNK, if shared.threads() > 2 { 2 } else { 1 })
            }
            stages if positioned => (SHORT_CHUNK, 2 * stages + 1),
            stages => (if quick { SHORT_CHUNK } else { LONG_CHUNK }, stages + 1),
        };
        let (maps, window) = (job.maps && positioned, None);
        Self {
            chunk_len: job.algorithms.iter().filter_map(filling).max().unwrap_or(usual),
            spoilt: AtomicBool::new(false),
            cold_until: AtomicU64::new(0),
            seats,
            source: Mutex::new(Source {
                file,
                next_chunk: 0,
                offset: 0,
                ended: false,
                maps,
                window,
            }),
            job,
            seen,
            positioned,
            stages,
        }
    }

    /// Whether one more worker would be of use. The plan holds one reference, and each worker one.
    pub(super) fn has_seat(this: &Arc<Self>) -> bool {
        Arc::strong_count(this) <= this.seats
            && this.stages.first().is_some_and(|stage| stage.turn.load(Relaxed) != ENDED)
    }

    pub(super) fn seats(&self) -> usize {
        self.seats
    }

    /// Reads the next chunk and hashes it.
    pub(super) fn take_turn(self: &Arc<Self>, shared: &Shared, buffer: &mut Buffer) -> Turn {
        let helped = Arc::strong_count(self) > 2;
        let buffer =
            buffer.with_len(if helped { self.chunk_len } else { SHORT_CHUNK.min(self.chunk_len) });
        let Some(chunk) = self.read(shared, buffer) else { return Turn::Over };
        // A fault inside a stage would hold up the other workers.
        let window = chunk.window.as_ref();
        let bytes =
            window.map_or_else(|| &buffer[..chunk.len], |own| own.touched(chunk.offset, chunk.len));
        for stage in &self.stages {
            let Some(mut state) = stage.enter(shared, chunk.number) else { return Turn::Over };
            match &mut state.hasher {
                Some(Hasher::Whole(hasher)) => hasher.update(bytes),
                Some(Hasher::Group(group)) => group.update(bytes),
                None => {}
            }
            if window.is_some_and(|window| window.is_spoilt()) {
                self.spoilt.store(true, Relaxed);
            }
            stage.turn.store(if chunk.end.is_some() { ENDED } else { chunk.number + 1 }, Release);
            if state.sleepers > 0 {
                drop(state);
                stage.turn_changed.notify_all();
            }
        }
        shared.bytes_read.fetch_add(chunk.len as u64, Relaxed);
        let end = chunk.offset + chunk.len as u64;
        let help_at = if self.job.is_stream() { HELP_AFTER } else { 0 };
        match chunk.end {
            Some(ended) => Turn::Finished(self.finish(ended.map(|()| end))),
            None if (chunk.offset..end).contains(&help_at) => Turn::CallHelp,
            None => Turn::Again,
        }
    }

    fn read(&self, shared: &Shared, buffer: &mut [u8]) -> Option<Chunk> {
        let mut source = lock(&self.source);
        if source.ended {
            return None;
        }
        let (file, offset) = (source.file.clone(), source.offset);
        let mut chunk =
            Chunk { number: source.next_chunk, offset, len: 0, window: None, end: None };
        source.next_chunk += 1;
        if let Some(window) = source.window_at(offset, self.seen.len) {
            chunk.len = window.bytes(offset, buffer.len()).len();
            source.offset += chunk.len as u64;
            return Some(Chunk { window: Some(window), ..chunk });
        }
        let start = Instant::now();
        if self.positioned && chunk.number >= self.cold_until.load(Relaxed) {
            source.offset += buffer.len() as u64;
            drop(source);
            self.fill(shared, file.as_deref(), buffer, &mut chunk);
        } else {
            self.fill(shared, file.as_deref(), buffer, &mut chunk);
            source.offset += chunk.len as u64;
            source.ended = chunk.end.is_some();
        }
        if start.elapsed() > COLD_READ {
            self.cold_until.store(chunk.number + COLD_CHUNKS, Relaxed);
        }
        Some(chunk)
    }

    /// Reads until `buffer` is full, the input ends, or a stream has taken long enough.
    fn fill(&self, shared: &Shared, file: Option<&File>, buffer: &mut [u8], chunk: &mut Chunk) {
        let start = Instant::now();
        while chunk.len < buffer.len() && chunk.end.is_none() {
            let rest = &mut buffer[chunk.len..];
            let result = match file.filter(|_| !self.job.is_stream()) {
                Some(file) => {
                    let offset = self.positioned.then_some(chunk.offset + chunk.len as u64);
                    reading::read(shared, &self.job, file, rest, offset)
                }
                None if start.elapsed() > PATIENCE => return,
                None => match sys::read_stream(file, rest, PATIENCE).transpose() {
                    Some(result) => result,
                    None => return,
                },
            };
            match result {
                Ok(0) => chunk.end = Some(Ok(())),
                Ok(len) => {
                    chunk.len += len;
                    chunk.end = self.job.check_len(chunk.offset + chunk.len as u64).err().map(Err);
                }
                Err(error) => chunk.end = Some(Err(error.into())),
            }
        }
    }

    fn finish(&self, len: Result<u64, FileErrorKind>) -> Result<Done, Box<Job>> {
        let mut source = lock(&self.source);
        let (file, was_mapped) = (source.file.take(), source.window.take().is_some());
        (source.ended, source.maps) = (true, false);
        drop(source);
        if self.spoilt.load(Relaxed)
            || was_mapped && !file.is_some_and(|file| self.seen.is_still(&file))
        {
            return Err(Box::new(self.job.clone()));
        }
        let digest = |stages: &[Stage]| {
            let mut groups = Vec::new();
            for stage in stages {
                match lock(&stage.state).hasher.take()? {
                    Hasher::Whole(hasher) => return Some(hasher.finalize()),
                    Hasher::Group(group) => groups.push(group),
                }
            }
            Some(LaneGroups::join(groups))
        };
        let by_algorithm = self.stages.chunk_by(|a, b| a.algorithm == b.algorithm);
        Ok(match len {
            Ok(len) => self.job.clone().succeed(
                len,
                self.seen.modified,
                by_algorithm.filter_map(digest).collect(),
            ),
            Err(kind) => self.job.clone().fail(kind),
        })
    }
}

impl Source {
    /// The window that holds the chunk at `offset`, for as long as the file is cached.
    fn window_at(&mut self, offset: u64, len: u64) -> Option<Arc<Window>> {
        self.maps &= offset < len;
        if self.maps && self.window.as_ref().is_none_or(|window| window.bytes(offset, 1).is_empty())
        {
            let next = Window::around(self.file.as_ref()?, offset, len).map(Arc::new);
            self.maps = next.is_some();
            self.window = next.or(self.window.take());
        }
        self.window.clone().filter(|_| self.maps)
    }
}

impl Stage {
    fn new(algorithm: usize, hasher: Hasher) -> Self {
        let state = Mutex::new(StageState { hasher: Some(hasher), sleepers: 0 });
        Self { algorithm, turn: AtomicU64::new(0), state, turn_changed: Condvar::new() }
    }

    /// Waits for the turn of chunk `number`. It never comes if an earlier chunk was the last.
    fn enter(&self, shared: &Shared, number: u64) -> Option<MutexGuard<'_, StageState>> {
        let start = Instant::now();
        while self.turn.load(Acquire) < number && start.elapsed() < SPIN {
            std::hint::spin_loop();
        }
        let mut state = lock(&self.state);
        while self.turn.load(Acquire) < number && !shared.is_stopped() {
            state.sleepers += 1;
            let waited = self.turn_changed.wait_timeout(state, PATIENCE);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            state.sleepers -= 1;
        }
        (self.turn.load(Acquire) == number).then_some(state)
    }
}

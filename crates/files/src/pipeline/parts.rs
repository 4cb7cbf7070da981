//! One large file as independent parts, which fill every lane of every core.
//!
//! Each part is read at its own offsets and hashed as a small file would be. The parts are not read
//! in order, so a file that changes meanwhile could give the digest of no version at all. That is
//! an error: a part must have all its bytes, and the size and time must be the same at the end.
//!
//! One S3 digest may be wanted with several part sizes. The parts of all sizes then share lanes, and
//! go in the order of their offsets, so that the disk is read once.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use hashlanes_registry::{Algorithm, DigestBytes, Joiner, Split, Start};

use super::job::{Done, GIANT, Job};
use super::lock::lock;
use super::shared::Shared;
use crate::sys::Seen;
use crate::{FileErrorKind, sys};

/// A lane reads this much in order, unless the parts are longer or the file is nearly done.
const RUN_LEN: u64 = 16 << 20;

/// A file that has been cut into parts.
pub(super) struct Cut {
    pub job: Job,
    pub seen: Seen,
    /// One for each algorithm. With none, the whole file is its one part.
    splits: Vec<Option<Split>>,
    /// If there are several algorithms: each part's algorithm, and its number there.
    order: Vec<(usize, u64)>,
    /// If there are several: the plain hash of an S3 part.
    inner: Option<Algorithm>,
    state: Mutex<State>,
}

struct State {
    /// Gone after an error, and at the end.
    file: Option<Arc<File>>,
    error: Option<FileErrorKind>,
    unfinished: u64,
    results: Vec<Outcome>,
    /// The number of the next part to be joined, and the values that came before their turn.
    joined: u64,
    early: BTreeMap<u64, Value>,
}

/// What a part comes to.
pub(super) enum Value {
    Digest(DigestBytes),
    /// That of a stream that began as [`Start::Part`].
    Bytes(Vec<u8>),
}

enum Outcome {
    Parts(Joiner),
    Whole(Option<DigestBytes>),
}

#[derive(Clone)]
pub(super) struct Part {
    pub cut: Arc<Cut>,
    pub number: u64,
    /// The parts up to this one follow in the same lane, so that the kernel sees a sequential read.
    pub run_end: u64,
}

impl Cut {
    /// Cuts an open file, if its algorithm has parts and that is worth while. Different algorithms
    /// share one read, so they are not cut.
    pub(super) fn new(
        shared: &Shared,
        job: &Job,
        file: &Arc<File>,
        seen: Seen,
    ) -> Option<Arc<Self>> {
        let first = job.algorithms.first().filter(|_| seen.len >= GIANT && !shared.sequential)?;
        let same_digest = |other: &Algorithm| other.info().name == first.info().name;
        let split = |algorithm: &Algorithm| algorithm.split(shared.settings.cpu, seen.len);
        let splits: Vec<_> = job.algorithms.iter().map(split).collect();
        splits.iter().flatten().next().filter(|_| job.algorithms.iter().all(same_digest))?;
        let count = |split: &Option<Split>| split.as_ref().map_or(1, Split::count);
        let several = splits.len() > 1;
        let each = splits.iter().enumerate().filter(|_| several);
        let mut order: Vec<_> =
            each.flat_map(|(at, split)| (0..count(split)).map(move |part| (at, part))).collect();
        order.sort_by_key(|&(at, part)| splits[at].as_ref().map(|split| split.range(part).start));
        let inner =
            (several && first.part_size().is_some()).then(|| first.part_sizes_for(0, None)[0]);
        let outcome = |split: &Option<Split>| {
            split.as_ref().map_or(Outcome::Whole(None), |split| Outcome::Parts(split.joiner()))
        };
        let state = Mutex::new(State {
            file: Some(sys::is_seekable(file).then(|| file.clone())?),
            error: None,
            unfinished: splits.iter().map(count).sum(),
            results: splits.iter().map(outcome).collect(),
            joined: 0,
            early: BTreeMap::new(),
        });
        Some(Arc::new(Self { job: job.clone(), seen, splits, order, inner, state }))
    }

    pub(super) fn count(&self) -> u64 {
        match &self.splits[..] {
            [Some(split)] => split.count(),
            _ => self.order.len() as u64,
        }
    }

    /// The run of parts that starts at `number`. Runs shorten towards the end, so that the workers
    /// finish together.
    pub(super) fn run_from(self: &Arc<Self>, number: u64, workers: usize) -> Part {
        let most =
            if let [Some(split)] = &self.splits[..] { RUN_LEN / split.range(0).end } else { 1 };
        let count = ((self.count() - number) / (16 * workers as u64)).min(most).max(1);
        Part { cut: self.clone(), number, run_end: number + count }
    }

    /// How many parts wait or are being hashed.
    pub(super) fn unfinished(&self) -> u64 {
        lock(&self.state).unfinished
    }

    /// The file, unless another part has failed.
    pub(super) fn file(&self) -> Option<Arc<File>> {
        lock(&self.state).file.clone()
    }

    /// Which algorithm a part belongs to, and which of its parts it is.
    fn locate(&self, number: u64) -> (usize, u64) {
        self.order.get(number as usize).copied().unwrap_or((0, number))
    }
}

impl Part {
    /// The algorithm of its stream, and how that starts.
    pub(super) fn start(&self) -> (Algorithm, Start<'_>) {
        let (at, number) = self.cut.locate(self.number);
        let algorithm = self.cut.job.algorithms[at];
        match (&self.cut.splits[at], self.cut.inner) {
            (Some(split), Some(inner)) if algorithm.part_size() == Some(split.range(0).end) => {
                (inner, Start::Fresh)
            }
            (Some(split), _) => (algorithm, Start::Part(split, number)),
            (None, _) => (algorithm, Start::Fresh),
        }
    }

    /// The next part of its run.
    pub(super) fn following(&self) -> Option<Self> {
        (self.number + 1 < self.run_end).then(|| Self { number: self.number + 1, ..self.clone() })
    }

    pub(super) fn range(&self) -> Range<u64> {
        let (at, number) = self.cut.locate(self.number);
        self.cut.splits[at].as_ref().map_or(0..self.cut.seen.len, |split| split.range(number))
    }

    /// Hands in its value or its error. The last part gets the file's result.
    pub(super) fn finish(self, value: Result<Value, FileErrorKind>) -> Option<Done> {
        let cut = &*self.cut;
        let state = &mut *lock(&cut.state);
        match value {
            Ok(value) if state.error.is_none() => drop(state.early.insert(self.number, value)),
            Ok(_) => {}
            Err(error) => {
                state.error.get_or_insert(error);
                state.file = None;
            }
        }
        while let Some(value) = state.early.remove(&state.joined) {
            match (&mut state.results[cut.locate(state.joined).0], value) {
                (Outcome::Parts(joiner), Value::Bytes(bytes)) => joiner.push(&bytes),
                (Outcome::Parts(joiner), Value::Digest(digest)) => joiner.push(&digest),
                (Outcome::Whole(whole), Value::Digest(digest)) => *whole = Some(digest),
                (Outcome::Whole(_), Value::Bytes(_)) => unreachable!("a whole file starts fresh"),
            }
            state.joined += 1;
        }
        state.unfinished -= 1;
        if state.unfinished > 0 {
            return None;
        }
        let job = cut.job.clone();
        Some(match state.file.take().map(|file| sys::stat_file(&*file)) {
            Some(Ok(now)) if now.seen() == cut.seen => {
                let digests = state.results.drain(..).filter_map(|outcome| match outcome {
                    Outcome::Parts(joiner) => Some(joiner.finish()),
                    Outcome::Whole(digest) => digest,
                });
                job.succeed(cut.seen.len, cut.seen.modified, digests.collect())
            }
            Some(Err(error)) => job.fail(error),
            _ => job.fail(state.error.take().unwrap_or(FileErrorKind::Changed)),
        })
    }
}

//! Pieces of work to time, for `hashlanes-lab` and for criterion. This is no stable API.
//!
//! All that runs under a stopwatch is here, so the rest of the lab need not be optimised.

#![allow(missing_docs, reason = "only the lab uses it")]

pub mod primitives;

use std::cell::OnceCell;
use std::fmt;
use std::hint::black_box;
use std::rc::Rc;

use clap::ValueEnum;
use hashlanes::{Algorithm, Cpu, Output, Security, Sha256};
use serde::{Deserialize, Serialize};

/// The messages in a batch.
pub const BATCH: usize = 1024;
/// The length of a Merkle node.
pub const NODE: u64 = 64;

/// A group of cases with its own tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suite {
    /// Instructions, field operations, key schedules and encryptions
    Primitives,
    /// The AES-based constructions against their predictions and limits
    Constructions,
    /// Lane modes against the serial hash, by message length
    Lanes,
    /// Many messages at once, and Merkle nodes
    Batches,
    /// The standard hashes and the SHA-3 candidates
    Candidates,
}

/// The shape of a case's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// An instruction, a field operation or a cipher.
    Primitive,
    /// One message.
    Hash,
    /// [`BATCH`] messages of one length.
    Batch,
    /// [`BATCH`] messages of lengths from zero to the case's.
    Uneven,
    /// [`BATCH`] nodes of a Merkle tree.
    Nodes,
}

/// What a case is called. It displays as `kind/name/len`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    pub kind: Kind,
    pub name: String,
    /// The message length; zero for a primitive.
    pub len: u64,
}

impl Id {
    pub fn new(kind: Kind, name: impl ToString, len: u64) -> Self {
        Self { kind, name: name.to_string(), len }
    }

    /// The length of each message that one repetition hashes.
    fn lengths(&self) -> Vec<usize> {
        let len = self.len as usize;
        match self.kind {
            Kind::Primitive => vec![],
            Kind::Hash => vec![len],
            Kind::Batch | Kind::Nodes => vec![len; BATCH],
            // An odd factor shuffles the even steps from zero to `len`.
            Kind::Uneven => (0..BATCH).map(|i| i * 633 % BATCH * len / (BATCH - 1)).collect(),
        }
    }

    /// The bytes that one repetition hashes.
    pub fn bytes(&self) -> usize {
        self.lengths().iter().sum()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind, self.name)?;
        if self.len > 0 { write!(f, "/{}", self.len) } else { Ok(()) }
    }
}

/// The bytes that cases hash: made on first use, shared, and aligned to a cache line.
#[derive(Clone)]
pub struct Input {
    len: usize,
    bytes: Rc<OnceCell<Vec<u8>>>,
}

impl Input {
    const ALIGN: usize = 64;

    /// Enough for any of these cases.
    pub fn covering<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Self {
        Self { len: ids.into_iter().map(Id::bytes).max().unwrap_or(0), bytes: Rc::default() }
    }

    /// The messages of one case.
    pub fn messages(&self, id: &Id) -> Vec<&[u8]> {
        let mut rest = self.bytes();
        id.lengths().into_iter().filter_map(|len| rest.split_off(..len)).collect()
    }

    fn bytes(&self) -> &[u8] {
        let bytes = self.bytes.get_or_init(|| {
            let mut bytes = vec![0; self.len + Self::ALIGN];
            let start = bytes.as_ptr().align_offset(Self::ALIGN);
            bytes[start..].iter_mut().zip((0..251).cycle()).for_each(|(byte, n)| *byte = n);
            bytes
        });
        &bytes[bytes.as_ptr().align_offset(Self::ALIGN)..][..self.len]
    }
}

/// Runs the timed part of a case, which it is handed with the setting up already done.
pub type Stopwatch<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

type Work = Box<dyn Fn(u64, Stopwatch<'_>) -> Vec<u8>>;

/// Work that can be repeated under a stopwatch.
pub struct Case {
    pub id: Id,
    /// The tables that show it. A case that only feeds a prediction has none.
    pub suites: Vec<Suite>,
    pub block_len: Option<u64>,
    pub security: Option<Security>,
    /// The bytes in one repetition, or for a primitive the operations.
    pub units: u64,
    work: Work,
}

impl Case {
    /// A primitive. `kernel` repeats its `units` operations and returns its registers.
    pub(crate) fn primitive(
        name: impl ToString,
        units: usize,
        kernel: impl Fn(u64) -> Vec<u8> + 'static,
    ) -> Self {
        let work = move |repeats, stopwatch: Stopwatch<'_>| {
            let mut output = Vec::new();
            stopwatch(&mut || output = black_box(kernel(black_box(repeats))));
            output
        };
        Self::new(Id::new(Kind::Primitive, name, 0), units, Box::new(work))
    }

    /// Hashes the messages that `id` describes; `hash` returns their digests.
    pub fn hashing<D: AsRef<[u8]>, All: IntoIterator<Item = D>>(
        id: Id,
        input: &Input,
        hash: impl Fn(&[&[u8]]) -> All + 'static,
    ) -> Self {
        let (input, shape, units) = (input.clone(), id.clone(), id.bytes());
        let work = move |repeats, stopwatch: Stopwatch<'_>| {
            let (messages, mut last) = (input.messages(&shape), None);
            stopwatch(&mut || {
                for _ in 0..repeats {
                    last = Some(hash(black_box(&messages)));
                    black_box(&last);
                }
            });
            let mut output = Vec::new();
            last.into_iter().flatten().for_each(|digest| output.extend(digest.as_ref()));
            output
        };
        Self::new(id, units, Box::new(work))
    }

    /// The library's call for `id`.
    pub fn of(algorithm: Algorithm, id: Id, input: &Input, cpu: Cpu) -> Self {
        let case = match id.kind {
            Kind::Hash => Self::hashing(id, input, move |all| [algorithm.digest_on(cpu, all[0])]),
            Kind::Nodes => {
                let nodes = input.clone();
                Self::hashing(id, input, move |_| {
                    let mut digests = vec![Output::<Sha256>::default(); BATCH];
                    let nodes = black_box(&nodes.bytes().as_chunks().0[..BATCH]);
                    hashlanes::hash_nodes::<Sha256>(cpu, nodes, &mut digests);
                    digests
                })
            }
            _ => Self::hashing(id, input, move |all| algorithm.hash_many(cpu, all)),
        };
        let block_len = algorithm.block_len().map(|len| len as u64);
        Self { block_len, security: Some(algorithm.info().security), ..case }
    }

    fn new(id: Id, units: usize, work: Work) -> Self {
        Self { id, suites: Vec::new(), block_len: None, security: None, units: units as u64, work }
    }

    /// Does the work `repeats` times under `stopwatch`, and returns the last output.
    pub fn run(&self, repeats: u64, stopwatch: Stopwatch<'_>) -> Vec<u8> {
        (self.work)(repeats, stopwatch)
    }

    /// The output of [`run`](Self::run), untimed.
    pub fn output(&self, repeats: u64) -> Vec<u8> {
        self.run(repeats, &mut |work| work())
    }
}

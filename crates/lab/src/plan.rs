//! Which cases a run has. They come from the registry, so a new algorithm needs no line here.

use std::collections::BTreeSet;

use clap::ValueEnum;
use hashlanes::{Algorithm, Cpu, Family};
pub use hashlanes_cases::Suite;

use crate::case::{Case, Id, Input, Kind, NODE};
use crate::record::MAX_LENGTHS;
use crate::{Error, primitives};

/// The length of a key, a row or a Merkle node.
pub const TINY: u64 = 64;
/// The length of the published measurements of the constructions.
pub const SHORT: u64 = 4 << 10;
/// A length at which padding and set-up no longer count.
pub const LONG: u64 = 1 << 20;
/// The longest message in a batch.
pub const BATCH_MAX: u64 = 64 << 10;
/// The lengths at which every algorithm is measured.
pub const LENGTHS: [u64; 3] = [TINY, SHORT, LONG];

const LANE_LENGTHS: [u64; 10] =
    [64, 256, 1 << 10, SHORT, 16 << 10, 64 << 10, 256 << 10, LONG, 4 << 20, 16 << 20];
const LANE_COUNTS: [usize; 3] = [4, 8, 16];
/// The lane count shown beside each construction.
pub(crate) const WIDEST: usize = 16;

/// A sweep of every algorithm would take minutes; `--algorithm` asks for others.
const SWEPT: [&str; 4] = ["sha256", "sha512", "mjh-double", "mjh-lee-stam"];
const BATCHED: [&str; 11] = [
    "sha256",
    "sha512",
    "sha3-256",
    "sha1",
    "md5",
    "blake2b",
    "blake3",
    "mjh-lee-stam",
    "blake-256",
    "keccak-256",
    "skein512-512",
];

/// What to measure. An empty list stands for the defaults.
#[derive(Default)]
pub struct Selection {
    pub suites: Vec<Suite>,
    pub algorithms: Vec<Algorithm>,
    pub lengths: Vec<u64>,
}

/// The cases that one suite wants for one algorithm.
type Wanted = Vec<(Kind, Algorithm, u64)>;

impl Selection {
    /// The cases, each once, with the lengths of one series rising.
    pub fn cases(&self, cpu: Cpu) -> Result<Vec<Case>, Error> {
        if self.lengths(&[]).len() > MAX_LENGTHS - 1 {
            return Err(Error::new(format_args!("at most {} sizes fit a run", MAX_LENGTHS - 1)));
        }
        let mut planned: Vec<(Id, Algorithm, Vec<Suite>)> = Vec::new();
        for &suite in Suite::value_variants().iter().filter(|suite| self.has(**suite)) {
            for (kind, algorithm, len) in self.algorithms().flat_map(|a| self.wanted(suite, a)) {
                let id = Id::new(kind, algorithm, len);
                match planned.iter_mut().find(|(other, ..)| *other == id) {
                    Some((.., suites)) if suites.contains(&suite) => {}
                    Some((.., suites)) => suites.push(suite),
                    None => planned.push((id, algorithm, vec![suite])),
                }
            }
        }
        let unused = |asked: &&Algorithm| !planned.iter().any(|(_, found, _)| found == *asked);
        if let Some(algorithm) = self.algorithms.iter().find(unused) {
            return Err(Error::new(format_args!("'{algorithm}' has no case in the chosen suites")));
        }

        let shown = self.suites.contains(&Suite::Primitives)
            || (self.suites.is_empty() && self.algorithms.is_empty());
        let needed = planned.iter().any(|(.., suites)| suites.contains(&Suite::Constructions));
        let mut cases = if shown || needed { primitives::cases(cpu) } else { Vec::new() };
        cases.iter_mut().for_each(|case| case.suites.extend(shown.then_some(Suite::Primitives)));

        let input = Input::covering(planned.iter().map(|(id, ..)| id));
        for (id, algorithm, suites) in planned {
            let mut case = Case::of(algorithm, id, &input, cpu);
            case.suites = suites;
            cases.push(case);
        }
        if cases.is_empty() {
            return Err(Error::new("the chosen suites have no case in this build at these sizes"));
        }
        Ok(cases)
    }

    fn has(&self, suite: Suite) -> bool {
        self.suites.is_empty() || self.suites.contains(&suite)
    }

    fn algorithms(&self) -> impl Iterator<Item = Algorithm> {
        let all = Algorithm::all().filter(|_| self.algorithms.is_empty());
        self.algorithms.iter().copied().chain(all)
    }

    fn lengths(&self, defaults: &[u64]) -> BTreeSet<u64> {
        if self.lengths.is_empty() { defaults } else { &self.lengths }.iter().copied().collect()
    }

    fn series(&self, kind: Kind, algorithm: Algorithm, defaults: &[u64]) -> Wanted {
        self.lengths(defaults).into_iter().map(|len| (kind, algorithm, len)).collect()
    }

    fn wanted(&self, suite: Suite, algorithm: Algorithm) -> Wanted {
        let family = algorithm.info().family;
        let is_mode = family == Family::Lanes || algorithm.lane_count().is_some();
        let chosen = |defaults: &[&str]| {
            !self.algorithms.is_empty() || defaults.contains(&algorithm.info().name)
        };
        let sweep = |all: Vec<Algorithm>| {
            all.into_iter().flat_map(|one| self.series(Kind::Hash, one, &LANE_LENGTHS)).collect()
        };
        match suite {
            Suite::Lanes if is_mode => {
                let serial = serial_name(&algorithm.to_string()).and_then(|name| name.parse().ok());
                sweep(serial.into_iter().chain([algorithm]).collect())
            }
            _ if is_mode => Vec::new(),
            Suite::Lanes if chosen(&SWEPT) && algorithm.block_len().is_some() => {
                let modes = LANE_COUNTS.iter().filter_map(|&j| algorithm.lanes(j).ok());
                sweep([algorithm].into_iter().chain(modes).collect())
            }
            Suite::Constructions if family == Family::Construction => {
                let mut wanted = self.series(Kind::Hash, algorithm, &LENGTHS);
                if let (Ok(mode), true) = (algorithm.lanes(WIDEST), self.lengths.is_empty()) {
                    wanted.push((Kind::Hash, mode, LONG));
                }
                wanted
            }
            Suite::Batches if chosen(&BATCHED) => self.batches(algorithm),
            // One batch of each finds the fastest, for the table of the AVON paper.
            Suite::Batches if family == Family::Construction && self.lengths.is_empty() => {
                vec![(Kind::Hash, algorithm, SHORT), (Kind::Batch, algorithm, SHORT)]
            }
            Suite::Candidates if family != Family::Construction => {
                self.series(Kind::Hash, algorithm, &LENGTHS)
            }
            _ => Vec::new(),
        }
    }

    fn batches(&self, algorithm: Algorithm) -> Wanted {
        let mut wanted = self.series(Kind::Hash, algorithm, &[NODE, SHORT]);
        wanted.extend(self.series(Kind::Batch, algorithm, &[NODE, SHORT]));
        wanted.extend(self.series(Kind::Uneven, algorithm, &[BATCH_MAX]));
        wanted.retain(|(.., len)| *len <= BATCH_MAX);
        // `hash_nodes` takes a type, and SHA-256 stands for them all.
        if algorithm.info().name == "sha256" && self.lengths(&[NODE]).contains(&NODE) {
            wanted.push((Kind::Nodes, algorithm, NODE));
        }
        wanted
    }
}

/// The serial hash that a lane mode is judged against. It goes by the name alone, because a saved
/// run may hold algorithms that this build lacks.
pub(crate) fn serial_name(mode: &str) -> Option<&str> {
    mode.strip_prefix("mh-").or_else(|| {
        let (inner, suffix) = mode.rsplit_once('-')?;
        suffix.strip_prefix(['x', 'w'])?.parse::<u16>().ok().map(|_| inner)
    })
}

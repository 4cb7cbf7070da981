//! Which algorithms a file is hashed with, until its verdict is certain.
//!
//! Most lines leave no choice. Where one does, the likeliest algorithm goes first, so an ordinary
//! list costs one digest of one read. Only after a mismatch is the file read again for the other
//! candidates: BLAKE3, BLAKE2b and SHA-3 for an unnamed digest, other part sizes for an S3 digest.
//! Whichever matches goes first for the rest of the list.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use hashlanes_files::FileError;
use hashlanes_lists::{Basis, Claim, Entry};
use hashlanes_registry::{Algorithm, DigestBytes};
use smallvec::{SmallVec, smallvec};

use super::lists::Known;
use super::report::{Checked, Verdict};

/// After so many files were read again in vain, the others are not. The first number holds until
/// some file of the list has matched, and so shown its algorithm.
const MAX_VAIN_TRIES: [u32; 2] = [256, 4];
/// The first few mismatches of a list that nothing has matched are tried with every algorithm of
/// their length, only to name it. The limit in bytes keeps that quick.
const MAX_PROBES: u32 = 3;
const MAX_PROBE_LEN: u64 = 4 << 20;

/// What the files of one list have shown about its algorithms.
pub struct Knowledge {
    pub list: Arc<Known>,
    asked: Vec<Algorithm>,
    /// The part size of S3 digests, if the caller or the journal gives one.
    part_size: Option<u64>,
    /// Whether it is one digest that a person gave.
    pasted: bool,
    /// The algorithm that last matched, for each likeliest algorithm.
    matched: Vec<(Algorithm, Algorithm)>,
    vain_tries: u32,
    pub verdicts: u64,
}

impl Knowledge {
    pub fn new(
        list: Arc<Known>,
        asked: &[Algorithm],
        part_size: Option<u64>,
        pasted: bool,
    ) -> Self {
        let journal = list.journal.iter().flatten().flat_map(|settings| &settings.algorithms);
        // The journal's part size goes first, but a line that another program added may have its own.
        let sized = journal
            .filter_map(|&own| Some((own.part_size().and(own.to_string().parse().ok())?, own)));
        let (asked, matched) = (asked.to_vec(), sized.collect());
        Self { list, asked, part_size, pasted, matched, vain_tries: 0, verdicts: 0 }
    }

    pub fn has_match(&self) -> bool {
        !self.matched.is_empty()
    }

    fn learned(&self, claim: &Claim) -> Option<Algorithm> {
        let known = self.matched.iter().find(|(likeliest, _)| *likeliest == claim.algorithm);
        known.map(|&(_, matched)| matched)
    }

    fn learn(&mut self, claim: &Claim, algorithm: Algorithm) {
        if self.learned(claim) != Some(algorithm) {
            self.matched.retain(|(likeliest, _)| *likeliest != claim.algorithm);
            self.matched.push((claim.algorithm, algorithm));
        }
    }

    /// The algorithms that may decide `claim` for a file of `len` bytes, likeliest first.
    pub fn candidates(&self, claim: &Claim, len: Option<u64>) -> Vec<Algorithm> {
        let learned = self.learned(claim);
        let mut all = claim.candidates(&self.asked);
        // Anybody can make a file with a given xxHash, so that never stands in for a known MD5.
        let unlikely = |name: &str| match self.pasted {
            true => name == "xxh128",
            false => {
                name.starts_with("sha512-") || name == "xxh128" && learned == Some(claim.algorithm)
            }
        };
        all.retain(|one| claim.basis != Basis::Length || !unlikely(one.info().name));
        let sized = |one: Algorithm| self.part_size.and_then(|size| one.with_part_size(size).ok());
        let mut all: Vec<_> = all
            .into_iter()
            .flat_map(|one| part_sizes(sized(one).unwrap_or(one), len, claim.digest))
            .collect();
        let fits = |size: u64| {
            len.is_none_or(|len| claim.digest.parts() == Some(len.div_ceil(size) as u32))
        };
        if let Some(learned) = learned.filter(|one| {
            all.contains(one) || self.part_size.is_none() && one.part_size().is_some_and(fits)
        }) {
            all.retain(|&one| one != learned);
            all.insert(0, learned);
        }
        all
    }
}

/// `algorithm` with each part size that may have given `digest`. A stream has no `len`.
fn part_sizes(algorithm: Algorithm, len: Option<u64>, digest: DigestBytes) -> Vec<Algorithm> {
    /// rclone and most SDKs; s3cmd; minio-go; the web console; minio-go's streams; rclone's copies.
    const CLIENTS: [u64; 6] = [5 << 20, 15 << 20, 16 << 20, 17_179_870, 528 << 20, 4768 << 20];
    if algorithm.part_size().is_none() || len.is_none() && digest.parts() > Some(1) {
        return vec![algorithm];
    }
    let mut all = algorithm.part_sizes_for(len.unwrap_or(0), digest.parts());
    if digest.parts().is_none() && algorithm.info().name != "s3-etag" {
        // GetObjectAttributes prints a composite checksum without its `-N`.
        let others = len.filter(|_| algorithm.to_string().parse() == Ok(algorithm));
        let sizes = others
            .into_iter()
            .flat_map(|len| CLIENTS.into_iter().chain([(len / 10_000 + 1).max(5 << 20)]));
        let cut =
            [algorithm].into_iter().chain(sizes.flat_map(|size| algorithm.with_part_size(size)));
        let cut = cut.flat_map(|one| one.for_len(len.unwrap_or(0)));
        all.extend(cut.filter(|one| len.is_none_or(|len| one.part_size() < Some(len))));
        all.extend(algorithm.part_sizes_for(0, Some(1)));
    }
    // If no size fits, the file differs, but a report still gives its digest.
    if all.is_empty() {
        vec![algorithm.for_len(len.unwrap_or(0)).unwrap_or(algorithm)]
    } else {
        all
    }
}

/// One digest of a line, on its way to a verdict.
struct Trial {
    claim: Claim,
    /// The algorithms of the present read; empty once it has matched.
    trying: SmallVec<[Algorithm; 1]>,
    /// Filled only if the first read does not match.
    later: Option<Box<Later>>,
    matched: Option<Algorithm>,
}

struct Later {
    first: (Algorithm, DigestBytes),
    candidates: Vec<Algorithm>,
    /// Algorithms that are only named if they match.
    probes: Vec<Algorithm>,
    probing: bool,
}

/// One line, on its way to a verdict.
pub struct Attempt {
    pub list: usize,
    pub line: u64,
    pub entry: Entry,
    /// The name of the file, and the listed one if that is another.
    pub name: Vec<u8>,
    pub listed_as: Option<Vec<u8>>,
    pub first_name: Option<Vec<u8>>,
    pub is_stdin: bool,
    trials: SmallVec<[Trial; 1]>,
    /// What the first read found.
    size: Option<u64>,
    modified: Option<SystemTime>,
    would_match: Option<Algorithm>,
}

impl Attempt {
    pub fn new(list: usize, line: u64, entry: Entry, name: Vec<u8>, known: &Knowledge) -> Self {
        let is_stdin = name == b"-" && known.list.place.root.is_none();
        let trial = |claim: Claim| {
            let trying = if claim.algorithm.part_size().is_some() || known.pasted || is_stdin {
                let file = known.list.place.path(&name).metadata().ok().filter(|_| !is_stdin);
                let len = file.as_ref().filter(|file| file.is_file()).map(|file| file.len());
                let all = known.candidates(&claim, len);
                // A stream can be read only once.
                if len.is_none() && (is_stdin || file.is_some()) {
                    all.into()
                } else {
                    smallvec![all[0]]
                }
            } else if known.learned(&claim).is_some_and(|learned| learned != claim.algorithm) {
                smallvec![known.candidates(&claim, None)[0]]
            } else {
                smallvec![claim.algorithm]
            };
            Trial { claim, trying, later: None, matched: None }
        };
        let trials = entry.claims.iter().copied().map(trial).collect();
        let (listed_as, first_name, size, modified, would_match) = Default::default();
        Self {
            list,
            line,
            entry,
            name,
            listed_as,
            first_name,
            is_stdin,
            trials,
            size,
            modified,
            would_match,
        }
    }

    /// Whether the file has been read.
    pub fn has_begun(&self) -> bool {
        self.trials.iter().any(|trial| trial.later.is_some())
    }

    /// Whether the line leaves its algorithm open.
    pub fn is_guess(&self) -> bool {
        self.trials.iter().any(|trial| trial.claim.basis == Basis::Length)
    }

    /// The algorithms of the next read.
    pub fn algorithms(&self) -> SmallVec<[Algorithm; 2]> {
        let mut all = SmallVec::new();
        for &algorithm in self.trials.iter().flat_map(|trial| &trial.trying) {
            if !all.contains(&algorithm) {
                all.push(algorithm);
            }
        }
        all
    }

    /// Takes the digests of a read, and returns whether another read may still clear the file.
    pub fn take(
        &mut self,
        digests: &[DigestBytes],
        size: Option<u64>,
        modified: Option<SystemTime>,
        known: &mut Knowledge,
    ) -> bool {
        let algorithms = self.algorithms();
        (self.size, self.modified) = (size, modified);
        for trial in self.trials.iter_mut().filter(|trial| trial.matched.is_none()) {
            let (tried, claim) = (std::mem::take(&mut trial.trying), trial.claim);
            let digest_of = |algorithm: Algorithm| {
                digests[algorithms.iter().position(|&one| one == algorithm).expect("it was tried")]
            };
            let matched = tried.iter().copied().find(|&one| holds(&claim, &digest_of(one)));
            if trial.later.as_ref().is_some_and(|later| later.probing) && matched.is_some() {
                self.would_match = matched;
            } else if let Some(algorithm) = matched {
                trial.matched = matched;
                known.learn(&claim, algorithm);
            } else if trial.later.is_none() {
                let mut candidates = known.candidates(&claim, size);
                let probes = probes(&claim, &candidates, size, known);
                let in_vain = known.vain_tries >= MAX_VAIN_TRIES[usize::from(known.has_match())];
                let is_worth = |one: &Algorithm| {
                    !in_vain || one.part_size().is_some() || Some(*one) == known.learned(&claim)
                };
                candidates.retain(|one| !tried.contains(one) && is_worth(one));
                let first = (tried[0], digest_of(tried[0]));
                trial.later = Some(Box::new(Later { first, candidates, probes, probing: false }));
            }
        }
        let resized = self.entry.size.zip(size).is_some_and(|(listed, size)| listed != size);
        let mut again = !(self.is_stdin || resized || self.would_match.is_some());
        let mut open = self.trials.iter_mut().filter(|trial| trial.matched.is_none()).peekable();
        if open.peek().is_none() {
            return false;
        }
        for trial in open {
            let later = trial.later.as_mut().expect("it did not match");
            later.probing = later.candidates.is_empty();
            let from = if later.probing { &mut later.probes } else { &mut later.candidates };
            trial.trying = std::mem::take(from).into();
            again &= !trial.trying.is_empty();
        }
        known.vain_tries += u32::from(!again);
        again
    }

    /// The verdict, from the path that was last read or the error. An error of a later read leaves
    /// the verdict of the first in force.
    pub fn finish(&mut self, outcome: Result<PathBuf, FileError>) -> Checked {
        let open = self.trials.iter().find(|trial| trial.matched.is_none());
        let longest = self.trials.iter().max_by_key(|trial| trial.claim.digest.len());
        let trial = open.or(longest).expect("an entry has a claim");
        let (algorithm, actual) = match (trial.matched, &trial.later) {
            (Some(algorithm), _) => (algorithm, Some(trial.claim.digest)),
            (None, Some(later)) => (later.first.0, Some(later.first.1)),
            (None, None) => (trial.trying[0], None),
        };
        let resized = self.entry.size.zip(self.size).is_some_and(|(listed, size)| listed != size);
        let outcome =
            outcome.or_else(|error| if actual.is_some() { Ok(error.path) } else { Err(error) });
        let verdict = match &outcome {
            Err(error) if error.is_not_found() => Verdict::Missing,
            Err(_) => Verdict::Unreadable,
            Ok(_) if open.is_some() || resized => Verdict::Failed,
            Ok(_) => Verdict::Ok,
        };
        // An S3 digest of an upload in one request is computed as its plain hash.
        let is_s3 = trial.claim.algorithm.part_size().is_some();
        let plain = is_s3 && algorithm.info().name != trial.claim.algorithm.info().name;
        let algorithm = if plain { trial.claim.algorithm } else { algorithm };
        let (path, error) = match outcome {
            Err(FileError { path, kind }) => (path, Some(kind)),
            Ok(path) => (path, None),
        };
        Checked {
            name: std::mem::take(&mut self.name),
            path,
            listed_as: self.listed_as.take(),
            line: self.line,
            verdict,
            expected: Claim { algorithm, ..trial.claim },
            actual,
            size: self.size,
            listed_size: self.entry.size,
            error,
            unexpected_algorithm: verdict == Verdict::Ok
                && !is_s3
                && algorithm != trial.claim.algorithm,
            partly_matched: open.is_some() && self.trials.iter().any(|x| x.matched.is_some()),
            would_match: self.would_match,
            diagnosis: None,
            modified: self.modified,
            first_name: self.first_name.take(),
            list: self.list,
        }
    }
}

/// A claim with no `-N` may be an S3 digest that was printed without it.
fn holds(claim: &Claim, actual: &DigestBytes) -> bool {
    claim.digest == actual.with_parts(claim.digest.parts().and(actual.parts()))
}

fn probes(
    claim: &Claim,
    tried: &[Algorithm],
    size: Option<u64>,
    known: &Knowledge,
) -> Vec<Algorithm> {
    if claim.basis != Basis::Length || known.has_match() || known.vain_tries >= MAX_PROBES {
        return Vec::new();
    }
    let mut all = claim.candidates(&known.asked);
    if size.is_some_and(|size| size <= MAX_PROBE_LEN) {
        all.extend(Algorithm::all().filter(|one| one.digest_len() == claim.digest.len()));
    }
    all.retain(|one| !tried.contains(one));
    all
}

//! The files of an audit that are missing, new or different, until it is known which have moved.

use std::collections::{HashSet, VecDeque};
use std::io::ErrorKind::NotFound;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use hashlanes_files::{Entry, FileError, Input, Next, Progress, Queue, name};
use hashlanes_lists::Claim;
use hashlanes_registry::Algorithm;

use super::checks::Checks;
use super::report::{Checked, Report, Verdict};
use crate::moves::{Kept, Pairs, Stray};
use crate::packed::{self, one as packed};

/// A new file is hashed with at most so many algorithms and part sizes, for so many kinds of claim.
const MAX_ALGORITHMS: usize = 64;
const MAX_KINDS: usize = 256;

#[derive(Default)]
pub struct Strays {
    missing: Vec<Missing>,
    failed: Vec<Checked>,
    new: Vec<New>,
    kept: Kept,
    unhashed: VecDeque<Entry>,
    /// One claim of each kind that the lists make about those files, with its list.
    kinds: Vec<(usize, Claim)>,
    expected: HashSet<Box<[u8]>>,
    queue: Option<Queue<Vec<u8>>>,
}

/// There may be millions, so it keeps only what a report needs.
struct Missing {
    name: Box<[u8]>,
    digest: Box<[u8]>,
    kind: u32,
    line: u64,
}

struct New {
    name: Vec<u8>,
    /// Its digest that some list expects, or else its first. It has none if it is unreadable.
    digest: Box<[u8]>,
    size: u64,
    modified: Option<SystemTime>,
}

impl Strays {
    /// Keeps a file that is missing or differs, and gives any other back.
    pub fn listed(&mut self, file: Checked) -> Option<Checked> {
        if file.verdict != Verdict::Missing {
            self.kept.add(&file.name);
        }
        if !matches!(file.verdict, Verdict::Missing | Verdict::Failed) {
            return Some(file);
        }
        let kind = |list, claim: &Claim| (list, claim.algorithm, claim.basis, claim.digest.parts());
        let known = self
            .kinds
            .iter()
            .rev()
            .take(MAX_ALGORITHMS)
            .position(|(list, claim)| kind(*list, claim) == kind(file.list, &file.expected));
        self.kinds.extend(known.is_none().then_some((file.list, file.expected)));
        if file.verdict == Verdict::Failed {
            self.failed.push(file);
        } else {
            let (kind, digest) =
                ((self.kinds.len() - 1 - known.unwrap_or(0)) as u32, packed(&file.expected.digest));
            self.missing.push(Missing { name: file.name.into(), digest, kind, line: file.line });
        }
        None
    }

    /// Keeps a new file, unless nothing can have moved to it.
    pub fn unlisted(&mut self, entry: Entry) -> Option<Entry> {
        if self.missing.is_empty() {
            return Some(entry);
        }
        self.unhashed.push_back(entry);
        None
    }

    pub fn progress(&self) -> Option<Progress> {
        self.queue.as_ref().map(Queue::progress)
    }

    /// The algorithms in which a file of `len` bytes may have a digest that a list expects.
    fn algorithms(&self, checks: &Checks, len: u64) -> Vec<Algorithm> {
        let mut all = Vec::new();
        for (list, claim) in self.kinds.iter().take(MAX_KINDS) {
            let known = &checks.feed.known[*list];
            let sure = known.has_match() && claim.algorithm.part_size().is_none();
            for one in known.candidates(claim, Some(len)).into_iter().take(if sure {
                1
            } else {
                usize::MAX
            }) {
                all.extend(
                    Some(one).filter(|one| !all.contains(one) && all.len() < MAX_ALGORITHMS),
                );
            }
        }
        all
    }

    /// Hashes the new files, and gives the error of each that cannot be read.
    pub fn hash(&mut self, checks: &Checks, timeout: Duration) -> Next<FileError> {
        if self.queue.is_none() && !self.unhashed.is_empty() {
            let failed = self.failed.iter().map(|file| packed(&file.expected.digest));
            self.expected =
                self.missing.iter().map(|file| file.digest.clone()).chain(failed).collect();
        }
        let mut queue = self.queue.take().unwrap_or_else(|| checks.feed.verifier.hasher.queue());
        let next = loop {
            while !queue.is_full()
                && let Some(entry) = self.unhashed.pop_front()
            {
                let (name, algorithms) =
                    (name::of(entry.relative()).into_owned(), self.algorithms(checks, entry.len));
                queue.push(Input::entry(name, entry).algorithms(&algorithms));
            }
            match queue.pop_timeout(timeout) {
                Next::Ready((name, Some(Ok(file)))) => {
                    // An S3 digest may be listed without its `-N`.
                    let mut digests = file
                        .digests
                        .iter()
                        .flat_map(|own| [packed(own), packed(&own.with_parts(None))]);
                    let digest = digests.find(|digest| self.expected.contains(digest));
                    let digest = digest.unwrap_or_else(|| packed(&file.digests[0]));
                    self.new.push(New { name, digest, size: file.len, modified: file.modified });
                }
                Next::Ready((name, file)) => {
                    self.new.push(New { name, digest: Box::default(), size: 0, modified: None });
                    if let Some(Err(error)) = file {
                        break Next::Ready(error);
                    }
                }
                Next::Pending => break Next::Pending,
                Next::Done => break Next::Done,
            }
        };
        self.queue = Some(queue);
        next
    }

    /// The files that differ, the moves, the files that stay missing, and those that stay new.
    pub fn into_reports(self, checks: &mut Checks) -> impl Iterator<Item = Report> + Send + use<> {
        let digests = |file: &Checked| {
            [Some(&file.expected.digest), file.actual.as_ref()].map(|own| own.map(packed))
        };
        let digests: Vec<_> = self.failed.iter().map(digests).collect();
        let missing = self.missing.iter().map(|file| Stray {
            name: &file.name,
            expected: Some(&file.digest),
            found: None,
        });
        let new = self.new.iter().map(|file| Stray {
            name: &file.name,
            expected: None,
            found: Some(&file.digest),
        });
        let failed = self.failed.iter().zip(&digests).map(|(file, [expected, found])| Stray {
            name: &file.name,
            expected: expected.as_deref(),
            found: found.as_deref(),
        });
        let strays: Vec<_> = missing.chain(new).chain(failed).collect();
        let mut pairs = Pairs::by_content(&strays, false);
        pairs.follow_folders(&strays);
        let moves = pairs.moves(&strays, &self.kept);
        drop(strays);

        let Self { missing, new, failed, kinds, .. } = self;
        let (first_new, first_failed) = (missing.len(), missing.len() + new.len());
        let mut differing = Vec::new();
        for (file, at) in failed.into_iter().zip(first_failed..) {
            match (pairs.from[at], pairs.to[at]) {
                (None, _) => differing.push(file),
                // Another file has taken its name, so its own content is gone.
                (Some(_), None) => differing.push(Checked {
                    verdict: Verdict::Missing,
                    actual: None,
                    diagnosis: None,
                    ..file
                }),
                _ => {}
            }
        }
        let places = Vec::from_iter(checks.feed.known.iter().map(|known| known.list.clone()));
        let report = move |file: &Missing| {
            let (list, claim) = kinds[file.kind as usize];
            file.report(list, claim, places[list].place.path(&file.name))
        };
        for (old, to) in missing.iter().zip(&pairs.to) {
            let moved = to.and_then(|to| new.get(to as usize - first_new));
            let Some(file) = moved.filter(|file| file.digest != old.digest) else { continue };
            let mut checked = Checked {
                name: file.name.clone(),
                verdict: if file.digest.is_empty() { Verdict::Unreadable } else { Verdict::Failed },
                actual: packed::digests(&file.digest).next(),
                size: Some(file.size),
                modified: file.modified,
                error: None,
                ..report(old)
            };
            let place = &checks.feed.known[checked.list].list.place;
            let listed = name::join(&place.root_name(), &old.name);
            checked.path = place.path(&file.name);
            checks.diagnose(&mut checked, &listed);
            differing.push(checked);
        }
        let lost = missing.into_iter().zip(pairs.to).filter(|(_, to)| to.is_none());
        let new =
            new.into_iter().zip(pairs.from.split_off(first_new)).filter(|(_, from)| from.is_none());
        (differing.into_iter().map(Report::File))
            .chain(moves.into_iter().map(Report::Moved))
            .chain(lost.map(move |(file, _)| Report::File(report(&file))))
            .chain(new.map(|(file, _)| Report::New(name::into_path(file.name))))
    }
}

impl Missing {
    fn report(&self, list: usize, claim: Claim, path: PathBuf) -> Checked {
        Checked {
            name: self.name.to_vec(),
            path,
            listed_as: None,
            line: self.line,
            verdict: Verdict::Missing,
            expected: Claim {
                digest: packed::digests(&self.digest).next().unwrap_or(claim.digest),
                ..claim
            },
            actual: None,
            size: None,
            listed_size: None,
            error: Some(std::io::Error::from(NotFound).into()),
            unexpected_algorithm: false,
            partly_matched: false,
            would_match: None,
            diagnosis: None,
            list,
            modified: None,
            first_name: None,
        }
    }
}

//! Telling a move from a loss, for audits, updates and comparisons.
//!
//! A file has moved if its content is found under another name. Among copies, the pair whose paths
//! end most alike goes first. A file that is missing from a folder that moved, and is there under
//! the folder's new name, moved with it whatever its content. A directory has moved if none of its
//! files is still in it, and all that were found have the same path below one other directory.

use std::collections::{HashMap, HashSet};

/// How many components of a path are looked at. Deeper ones would make the work quadratic.
const MAX_DEPTH: usize = 32;

/// A file, or a directory of files, that has a new name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The old path. A directory's ends in `/`, and the root itself is `./`.
    pub from: Vec<u8>,
    /// The new path, likewise.
    pub to: Vec<u8>,
    /// How many files moved. It is more than one just if this is a directory.
    pub files: u64,
}

/// A name whose content is not what was expected: it is missing, new or different.
#[derive(Clone, Copy)]
pub struct Stray<'a> {
    pub name: &'a [u8],
    /// The digest that it should have, and the one that it has.
    pub expected: Option<&'a [u8]>,
    pub found: Option<&'a [u8]>,
}

/// For each stray, the one that its content went to, and the one that it came from.
pub struct Pairs {
    pub to: Vec<Option<u32>>,
    pub from: Vec<Option<u32>>,
}

impl Pairs {
    /// Pairs the strays by their content.
    ///
    /// A name that still exists gives its content away only if it got another's, or a copy that was
    /// made before some damage would explain that damage. If the pairs must be `lossless`, it also
    /// gets another's only if it gave its own away.
    pub fn by_content(strays: &[Stray<'_>], lossless: bool) -> Self {
        let mut pairs = Self { to: vec![None; strays.len()], from: vec![None; strays.len()] };
        let digest = |&(at, is_source): &(u32, bool)| match strays[at as usize] {
            stray if is_source => stray.expected,
            stray => stray.found,
        };
        let ends = (0..strays.len() as u32).flat_map(|at| [(at, false), (at, true)]);
        let mut ends: Vec<_> = ends.filter(|end| digest(end).is_some()).collect();
        ends.sort_unstable_by_key(|end| (digest(end), end.1, end.0));
        for alike in ends.chunk_by(|one, other| digest(one) == digest(other)) {
            match alike.split_at(alike.partition_point(|&(_, is_source)| !is_source)) {
                ([], _) | (_, []) => {}
                ([(target, _)], [(source, _)]) => pairs.link(*source as usize, *target as usize),
                (targets, sources) => pairs.link_copies(strays, sources, targets),
            }
        }
        let mut doubted: Vec<_> = (0..strays.len()).filter(|&at| pairs.to[at].is_some()).collect();
        while let Some(source) = doubted.pop() {
            let Some(target) = pairs.to[source].map(|target| target as usize) else { continue };
            if strays[source].found.is_some() && pairs.from[source].is_none()
                || lossless && strays[target].expected.is_some() && pairs.to[target].is_none()
            {
                (pairs.to[source], pairs.from[target]) = (None, None);
                doubted.push(target);
                doubted.extend(pairs.from[source].map(|earlier| earlier as usize));
            }
        }
        pairs
    }

    pub fn link(&mut self, source: usize, target: usize) {
        (self.to[source], self.from[target]) = (Some(target as u32), Some(source as u32));
    }

    fn link_copies(
        &mut self,
        strays: &[Stray<'_>],
        sources: &[(u32, bool)],
        targets: &[(u32, bool)],
    ) {
        let places = |ends: &[(u32, bool)]| Vec::from_iter(ends.iter().map(|end| end.0 as usize));
        let (mut sources, mut targets) = (places(sources), places(targets));
        let deepest = sources.iter().map(|&at| directories(strays[at].name).count()).max();
        for depth in (0..=deepest.unwrap_or(0)).rev() {
            let mut free: HashMap<&[u8], Vec<usize>> = HashMap::new();
            for &at in targets.iter().rev() {
                end(strays[at].name, depth)
                    .into_iter()
                    .for_each(|end| free.entry(end).or_default().push(at));
            }
            sources.retain(|&source| {
                let target =
                    end(strays[source].name, depth).and_then(|end| free.get_mut(end)?.pop());
                target.map(|target| self.link(source, target)).is_none()
            });
            targets.retain(|&at| self.from[at].is_none());
        }
    }

    /// The strays that are missing, and have gone nowhere so far.
    pub fn lost(&self, strays: &[Stray<'_>]) -> Vec<usize> {
        (0..strays.len())
            .filter(|&at| strays[at].found.is_none() && self.to[at].is_none())
            .collect()
    }

    /// The strays that are new, and have come from nowhere so far.
    pub fn new_ones(&self, strays: &[Stray<'_>]) -> Vec<usize> {
        (0..strays.len())
            .filter(|&at| strays[at].expected.is_none() && self.from[at].is_none())
            .collect()
    }

    /// Also pairs the files that moved with their folder, although their content differs.
    pub fn follow_folders(&mut self, strays: &[Stray<'_>]) {
        let mut new: HashMap<_, _> =
            self.new_ones(strays).into_iter().map(|at| (strays[at].name, at)).collect();
        let lost = if new.is_empty() { Vec::new() } else { self.lost(strays) };
        let mut folders: HashMap<&[u8], Vec<&[u8]>> = HashMap::new();
        for (stray, to) in strays.iter().zip(&self.to).filter(|_| !lost.is_empty()) {
            let Some(to) = to.map(|to| strays[to as usize].name) else { continue };
            for folder in directories(stray.name) {
                let went = to
                    .strip_suffix(&stray.name[folder.len()..])
                    .filter(|went| matches!(went, [] | [.., b'/']));
                let known = folders.entry(folder).or_default();
                known.extend(went.filter(|went| known.len() < MAX_DEPTH && !known.contains(went)));
            }
        }
        for source in lost {
            let name = strays[source].name;
            let found = directories(name).rev().find_map(|folder| {
                let mut places = folders.get(folder)?.iter();
                places.find_map(|went| new.remove(&[went, &name[folder.len()..]].concat()[..]))
            });
            found.into_iter().for_each(|target| self.link(source, target));
        }
    }

    /// As few moves as are true.
    pub fn moves(&self, strays: &[Stray<'_>], kept: &Kept) -> Vec<Move> {
        let gone =
            strays.iter().zip(&self.to).filter(|(stray, to)| to.is_some() || stray.found.is_none());
        let names = gone.map(|(stray, to)| (stray.name, to.map(|to| strays[to as usize].name)));
        if self.to.iter().all(Option::is_none) {
            Vec::new()
        } else {
            fold(&names.collect::<Vec<_>>(), kept)
        }
    }
}

/// The directories that still hold a file, at any depth.
#[derive(Default)]
pub struct Kept(HashSet<Vec<u8>>);

impl Kept {
    pub fn add(&mut self, name: &[u8]) {
        for directory in directories(name).rev() {
            if self.0.contains(directory) {
                break;
            }
            self.0.insert(directory.to_vec());
        }
    }
}

/// The directories above `name`, each with its final slash, from the root's empty name down.
fn directories(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let len = memchr::memchr_iter(b'/', name).nth(MAX_DEPTH).unwrap_or(name.len());
    [&name[..0]].into_iter().chain(memchr::memchr_iter(b'/', &name[..len]).map(|at| &name[..=at]))
}

/// The last `depth` components of `name`, if it has so many.
fn end(name: &[u8], depth: usize) -> Option<&[u8]> {
    let Some(skipped) = depth.checked_sub(1) else { return Some(b"") };
    directories(name).nth_back(skipped).map(|directory| &name[directory.len()..])
}

/// What became of the missing files below one directory.
#[derive(Default)]
struct Fate<'a> {
    /// The directory that all the moved ones went to.
    target: Option<&'a [u8]>,
    scattered: bool,
    moved: u64,
    lost: bool,
}

/// Folds the pairs of old and new names into as few moves as are true.
fn fold(pairs: &[(&[u8], Option<&[u8]>)], kept: &Kept) -> Vec<Move> {
    let mut fates: HashMap<&[u8], Fate> = HashMap::new();
    for &(from, to) in pairs {
        for directory in directories(from) {
            let fate = fates.entry(directory).or_default();
            let Some(to) = to else {
                fate.lost = true;
                continue;
            };
            let target = to.strip_suffix(&from[directory.len()..]);
            let target = target.filter(|target| matches!(target, [] | [.., b'/']));
            fate.scattered |= target.is_none() || (fate.moved > 0 && fate.target != target);
            (fate.target, fate.moved) = (target, fate.moved + 1);
        }
    }
    let (mut moves, mut folded) = (Vec::new(), HashSet::new());
    for (from, to) in pairs.iter().filter_map(|&(from, to)| Some((from, to?))) {
        let whole = directories(from).map(|directory| (directory, &fates[directory]));
        let whole = whole.filter(|(name, fate)| !fate.scattered && !kept.0.contains(*name));
        // Of those that hold the same moves: the highest that lost nothing, or else the lowest.
        let best = whole.filter(|(_, fate)| fate.moved > 1).max_by_key(|(name, fate)| {
            (fate.moved, !fate.lost, if fate.lost { name.len() } else { !name.len() })
        });
        let shown = |name: &[u8]| if name.is_empty() { b"./".to_vec() } else { name.to_vec() };
        match best {
            Some((directory, _)) if !folded.insert(directory) => {}
            Some((directory, fate)) => moves.push(Move {
                from: shown(directory),
                to: shown(fate.target.expect("it is not scattered")),
                files: fate.moved,
            }),
            None => moves.push(Move { from: from.to_vec(), to: to.to_vec(), files: 1 }),
        }
    }
    moves
}

//! Finds the few of many patterns that can match a path, and keeps their number within limits.
//!
//! A pattern can match only a path that has each of its plain pieces. So each is filed under its
//! rarest piece, and one pass over a path finds the pieces that it has.

use std::collections::HashMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::error::ExcludeError;

const MAX_PATTERNS: usize = 100_000;
pub(super) const MAX_BYTES: usize = 8 << 20;
/// Each path would be tried against all of these.
const MAX_ALIKE: usize = 1000;
/// So few patterns are simply all tried.
const FEW: usize = 8;
const PIECE_LEN: usize = 24;

/// How much of the limits some patterns have used.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    patterns: usize,
    bytes: usize,
}

impl Budget {
    pub(super) fn spend(&mut self, patterns: usize, bytes: usize) -> Result<(), ExcludeError> {
        (self.patterns, self.bytes) = (self.patterns + patterns, self.bytes + bytes);
        let within = self.patterns <= MAX_PATTERNS && self.bytes <= MAX_BYTES;
        within.then_some(()).ok_or(ExcludeError("there may be at most 100,000 patterns, in 8 MiB"))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    pieces: Option<AhoCorasick>,
    /// The patterns that are filed under each piece, and those that have none.
    filed: Vec<Vec<usize>>,
    always: Vec<usize>,
}

impl Sieve {
    /// No two of `patterns` should be the same.
    pub(super) fn new(patterns: &[&[u8]]) -> Result<Self, ExcludeError> {
        if patterns.len() <= FEW {
            return Ok(Self {
                pieces: None,
                filed: Vec::new(),
                always: (0..patterns.len()).collect(),
            });
        }
        let mut counts: HashMap<&[u8], usize> = HashMap::new();
        for piece in patterns.iter().flat_map(|pattern| pieces(pattern)) {
            *counts.entry(piece).or_default() += 1;
        }
        let mut filed: HashMap<&[u8], Vec<usize>> = HashMap::new();
        for (at, pattern) in patterns.iter().enumerate() {
            let rarest = pieces(pattern).min_by_key(|piece| (counts[piece], !piece.len()));
            filed.entry(rarest.unwrap_or_default()).or_default().push(at);
        }
        if filed.values().any(|alike| alike.len() > MAX_ALIKE) {
            return Err(ExcludeError("at most 1,000 patterns may differ only in their wildcards"));
        }
        let always = filed.remove(&b""[..]).unwrap_or_default();
        let (keys, filed): (Vec<_>, Vec<_>) = filed.into_iter().unzip();
        let pieces =
            AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(keys);
        Ok(Self { pieces: Some(pieces.expect("the limits keep it small")), filed, always })
    }

    /// The numbers of the patterns that can match `path` or its base name, some of them twice.
    pub(super) fn candidates<'a>(&'a self, path: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let found = self.pieces.iter().flat_map(move |pieces| pieces.find_overlapping_iter(path));
        found.flat_map(|piece| &self.filed[piece.pattern()]).chain(&self.always).copied()
    }
}

/// Plain pieces of a pattern. Those between sets are left out, as is a slash that `**` may take.
fn pieces(pattern: &[u8]) -> impl Iterator<Item = &[u8]> {
    let first = pattern.iter().position(|&byte| byte == b'[').unwrap_or(pattern.len());
    let last = pattern.iter().rposition(|&byte| byte == b']').filter(|&last| last > first);
    let outside = [&pattern[..first], last.map_or(&[][..], |last| &pattern[last + 1..])];
    let plain = outside.into_iter().flat_map(|text| text.split(|byte| b"*?[\\".contains(byte)));
    let trimmed = plain.map(|piece| piece.strip_prefix(b"/").unwrap_or(piece));
    trimmed
        .map(|piece| piece.strip_suffix(b"/").unwrap_or(piece))
        .flat_map(|piece| piece.rchunks(PIECE_LEN))
}

//! The exclude patterns of one walk.
//!
//! A pattern with a slash is a path below the root. But people also write the path as the walk
//! prints it, root and all, or from the top of the file system. So a pattern that starts with the
//! root is read that way, unless it also makes sense below the root, as `src/gen` does in a walk of
//! `src` that has `src/src/gen`. If it names an existing file both ways, the walk fails.

use std::collections::HashSet;
use std::io;
use std::path::{self, Path};
use std::sync::{Arc, OnceLock};

use super::exclude::{Exclude, Rule};
use super::sieve::Sieve;
use crate::error::{ExcludeError, FileErrorKind};
use crate::sys;

/// Patterns that the walks of many roots can share.
#[derive(Clone, Debug, Default)]
pub(super) struct Patterns {
    rules: Vec<Rule>,
    index: OnceLock<Index>,
}

#[derive(Clone, Debug)]
struct Index {
    /// The places of the different rules, in the order of their texts.
    order: Vec<usize>,
    sieve: Result<Sieve, ExcludeError>,
}

impl Patterns {
    pub(super) fn extend(&mut self, patterns: impl IntoIterator<Item = Exclude>) {
        self.rules.extend(patterns.into_iter().flat_map(|pattern| pattern.rules));
        self.index.take();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    fn text(&self, at: usize) -> &str {
        self.rules[at].text.trim_start_matches("./")
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut order = Vec::from_iter(0..self.rules.len());
            order.sort_unstable_by_key(|&at| (self.text(at), self.rules[at].whole_path));
            order.dedup_by_key(|at| (self.text(*at), self.rules[*at].whole_path));
            let texts =
                Vec::from_iter(order.iter().map(|&at| self.rules[at].below_root().as_bytes()));
            Index { sieve: Sieve::new(&texts), order }
        })
    }

    /// The places of the rules whose text starts with `prefix`.
    fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = usize> + 'a {
        let order = &self.index().order;
        let rest = &order[order.partition_point(|&at| self.text(at) < prefix)..];
        rest.iter().copied().take_while(move |&at| self.text(at).starts_with(prefix))
    }

    fn matches(&self, path: &str, is_directory: bool, counts: impl Fn(usize) -> bool) -> bool {
        let Index { order, sieve } = self.index();
        let mut candidates = sieve.iter().flat_map(|sieve| sieve.candidates(path.as_bytes()));
        candidates.any(|at| self.rules[order[at]].matches(path, is_directory) && counts(order[at]))
    }
}

pub(super) struct Excludes {
    shared: Arc<Patterns>,
    /// The rules that start with the root, and what they mean below it.
    respelled: HashSet<usize>,
    below_root: Patterns,
    anchor: Option<String>,
    ambiguous: io::Result<Option<String>>,
}

impl Excludes {
    /// With an `anchor`, patterns start in the directory where the root has that name.
    pub(super) fn new(shared: Arc<Patterns>, root: &Path, anchor: Option<String>) -> Self {
        let (respelled, below_root) = Default::default();
        let mut this = Self { shared, respelled, below_root, anchor, ambiguous: Ok(None) };
        if this.anchor.is_none() && !this.shared.is_empty() {
            this.ambiguous = this.respell(root);
        }
        this
    }

    /// Reads the rules that start with the root. Gives one that names two different files.
    fn respell(&mut self, root: &Path) -> io::Result<Option<String>> {
        let exists = |path: &str| {
            sys::stat_if_present(&root.join(path.trim_matches('/')), true)
                .map(|stat| stat.is_some())
        };
        let paths = [root.to_owned(), path::absolute(root)?, root.canonicalize()?];
        for spelling in paths.iter().filter_map(|path| spell(path)) {
            for at in self.shared.starting_with(&spelling) {
                let text = self.shared.text(at);
                let rest = &text[spelling.len()..];
                if rest.is_empty() || self.respelled.contains(&at) {
                    continue;
                } else if !exists(fixed_part(text))? {
                    self.below_root.rules.extend(Rule::new(&format!("/{rest}")));
                    self.respelled.insert(at);
                } else if exists(text)? && exists(rest)? {
                    return Ok(Some(self.shared.rules[at].text.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Why the walk cannot start.
    pub(super) fn fault(&self) -> Option<FileErrorKind> {
        match &self.ambiguous {
            Ok(Some(pattern)) => Some(FileErrorKind::AmbiguousPattern(pattern.clone())),
            Err(error) => Some(io::Error::new(error.kind(), error.to_string()).into()),
            Ok(None) => {
                let mut sieves =
                    [&*self.shared, &self.below_root].into_iter().map(|own| &own.index().sieve);
                sieves.find_map(|sieve| sieve.as_ref().err().cloned()).map(FileErrorKind::Patterns)
            }
        }
    }

    /// Whether a path below the root is left out.
    pub(super) fn matches(&self, relative: &[u8], is_directory: bool) -> bool {
        if self.shared.is_empty() {
            return false;
        }
        let mut path = String::from_utf8_lossy(relative);
        if let Some(anchor) = self.anchor.as_ref().filter(|anchor| !anchor.is_empty()) {
            path = format!("{anchor}/{path}").into();
        }
        self.shared.matches(&path, is_directory, |at| !self.respelled.contains(&at))
            || self.below_root.matches(&path, is_directory, |_| true)
    }

    /// The patterns, as they read in the directory where the root has the name `anchor`.
    pub(super) fn anchored(&self, anchor: &str) -> Vec<String> {
        let escape = |c| if "*?[]{}".contains(c) { format!("[{c}]") } else { String::from(c) };
        let anchor =
            String::from_iter(anchor.trim_matches('/').replace('\\', r"\\").chars().map(escape));
        let shared =
            self.shared.rules.iter().enumerate().filter(|(at, _)| !self.respelled.contains(at));
        let anchored = |rule: &Rule| match (rule.whole_path, rule.only_directories) {
            (false, _) => rule.text.clone(),
            (true, slash) => {
                let parts = ["", &anchor, rule.below_root(), ""];
                parts[..3 + usize::from(slash)].join("/").replacen(
                    "//",
                    "/",
                    usize::from(anchor.is_empty()),
                )
            }
        };
        shared.map(|(_, rule)| rule).chain(&self.below_root.rules).map(anchored).collect()
    }
}

/// How a pattern would start if it started with `root`.
fn spell(root: &Path) -> Option<String> {
    let text = root.to_str()?.replace(path::MAIN_SEPARATOR, "/");
    let text = text.trim_start_matches("./").trim_end_matches('/');
    (!matches!(text, "" | ".")).then(|| format!("{text}/"))
}

/// The leading components of a pattern that have no wildcard.
fn fixed_part(pattern: &str) -> &str {
    match pattern.find(['*', '?', '[']) {
        Some(wildcard) => &pattern[..pattern[..wildcard].rfind('/').unwrap_or(0)],
        None => pattern,
    }
}

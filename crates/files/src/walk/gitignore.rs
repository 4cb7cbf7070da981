//! The `.gitignore` files that bear on a directory, read as git reads them.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use gix_glob::wildmatch::Mode;

use super::sieve::{Budget, MAX_BYTES, Sieve};
use crate::error::{FileError, FileErrorKind};
use crate::name;
use crate::sys::{self, Kind, Links, Opener};

#[derive(Clone, Default)]
pub(super) struct Ignores {
    /// From the outermost to the innermost, which has the last word.
    files: Vec<Arc<Rules>>,
    budget: Budget,
}

struct Rules {
    /// From the last line, which has the last word, to the first.
    patterns: Vec<Pattern>,
    sieve: Sieve,
    /// The way from the file's directory down to the walk's root, if it lies above that.
    to_root: Vec<u8>,
    /// How much of a path below the walk's root leads to the file's directory.
    skip: usize,
}

struct Pattern {
    text: Vec<u8>,
    negated: bool,
    only_directories: bool,
    whole_path: bool,
}

impl Ignores {
    /// Adds the rules of the repository that holds `root`, if one does, from outside `root`.
    pub(super) fn add_above(&mut self, root: &Path) -> Result<(), FileError> {
        let real = root.canonicalize().map_err(|error| FileError::new(root, error))?;
        let above: Vec<_> = real.ancestors().collect();
        for (top, path) in above.iter().map(|directory| directory.join(".git")).enumerate() {
            if sys::stat_if_present(&path, true)
                .map_err(|error| FileError::new(&path, error))?
                .is_some()
            {
                let files = above[1..=top].iter().rev().map(|&directory| (directory, ".gitignore"));
                return [(above[top], ".git/info/exclude")].into_iter().chain(files).try_for_each(
                    |(directory, file)| {
                        let to_root = real.strip_prefix(directory).unwrap_or(&real);
                        self.add(&directory.join(file), name::of(to_root).into_owned(), 0)
                    },
                );
            }
        }
        Ok(())
    }

    /// Adds the rules of the directory at `prefix`, of which `root_len` bytes are the walk's root.
    pub(super) fn enter(&mut self, prefix: &[u8], root_len: usize) -> Result<(), FileError> {
        let path = sys::into_path([prefix, b".gitignore"].concat());
        self.add(&path, Vec::new(), prefix.len() - root_len)
    }

    fn add(&mut self, path: &Path, to_root: Vec<u8>, skip: usize) -> Result<(), FileError> {
        let mut add = || {
            // Git does not follow a link here either.
            if sys::stat_if_present(path, false)?.is_none_or(|stat| stat.kind != Kind::File) {
                return Ok(());
            }
            let mut text = Vec::new();
            Opener::default()
                .open(path, Links::NotLast)?
                .take(MAX_BYTES as u64 + 1)
                .read_to_end(&mut text)?;
            self.budget.spend(0, text.len()).map_err(FileErrorKind::Patterns)?;
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
            let (mut seen, mut patterns) = (HashSet::new(), Vec::new());
            let lines = text.rsplit(|&byte| byte == b'\n').filter(|&line| seen.insert(line));
            for line in lines {
                self.budget.spend(1, 0).map_err(FileErrorKind::Patterns)?;
                patterns.extend(Pattern::new(line));
            }
            let texts = Vec::from_iter(patterns.iter().map(|pattern| &pattern.text[..]));
            let sieve = Sieve::new(&texts).map_err(FileErrorKind::Patterns)?;
            self.files.push(Arc::new(Rules { patterns, sieve, to_root: to_root.clone(), skip }));
            Ok(())
        };
        add().map_err(|kind: FileErrorKind| FileError::new(path, kind))
    }

    /// Whether the path `relative`, below the walk's root, is ignored.
    pub(super) fn matches(&self, relative: &[u8], is_directory: bool) -> bool {
        let verdict = |rules: &Arc<Rules>| {
            let path = name::join(&rules.to_root, &relative[rules.skip..]);
            let matching = rules
                .sieve
                .candidates(&path)
                .filter(|&at| rules.patterns[at].matches(&path, is_directory));
            matching.min().map(|at| !rules.patterns[at].negated)
        };
        self.files.iter().rev().find_map(verdict).unwrap_or(false)
    }
}

impl Pattern {
    fn new(line: &[u8]) -> Option<Self> {
        let line = line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == 0).next()?;
        // Spaces at the end are dropped, but for one that a backslash keeps.
        let len = line.iter().rposition(|&byte| byte != b' ')? + 1;
        let backslashes = line[..len].iter().rev().take_while(|&&byte| byte == b'\\').count();
        let line = &line[..line.len().min(len + backslashes % 2)];
        let (negated, text) = line.strip_prefix(b"!").map_or((false, line), |rest| (true, rest));
        let (only_directories, text) =
            text.strip_suffix(b"/").map_or((false, text), |rest| (true, rest));
        let (whole_path, text) = (text.contains(&b'/'), text.strip_prefix(b"/").unwrap_or(text));
        (line[0] != b'#').then(|| Self {
            text: text.to_vec(),
            negated,
            only_directories,
            whole_path,
        })
    }

    fn matches(&self, path: &[u8], is_directory: bool) -> bool {
        let path = if self.whole_path { path } else { name::split_base(path).1 };
        // Git compares a plain start by itself, so `**` just after it counts as starting the pattern.
        let plain = self.text.iter().take_while(|byte| !b"*?[\\".contains(byte)).count();
        let (start, pattern) = self.text.split_at(plain);
        let matches = |rest: &[u8]| {
            gix_glob::wildmatch(pattern.into(), rest.into(), Mode::NO_MATCH_SLASH_LITERAL)
        };
        (is_directory || !self.only_directories) && path.strip_prefix(start).is_some_and(matches)
    }
}

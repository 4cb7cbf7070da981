//! Patterns that leave files out of a walk.
//!
//! The `glob` crate does the matching, because its `?` and `[é]` take a character where
//! `globset`'s take a byte. What a shell knows beyond that crate (braces, backslashes and named
//! classes) is first rewritten into its syntax.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::path;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use glob::{MatchOptions, Pattern};

use super::sieve::Budget;
use crate::error::ExcludeError;

/// The longest pattern, in bytes, and the most that its braces may stand for.
const MAX_LEN: usize = 4096;
const MAX_ALTERNATIVES: usize = 1024;
const CLASSES: [(&str, &str); 8] = [
    ("[:alnum:]", "0-9A-Za-z"),
    ("[:alpha:]", "A-Za-z"),
    ("[:blank:]", " \t"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:space:]", " \t-\r"),
    ("[:upper:]", "A-Z"),
    ("[:xdigit:]", "0-9A-Fa-f"),
];

/// A shell pattern for files and directories that a [`Walk`](crate::Walk) leaves out.
///
/// | Pattern | Matches |
/// |---|---|
/// | `*.o`, `*.{log,tgz}`, `[[:digit:]].o`, `a\*b` | That base name, at any depth |
/// | `build/*.o`, `/notes`, `./notes` | That path below the root; `*` stops at `/` |
/// | `**/cache/*.tmp` | `**` is any number of directories |
/// | `target/` | That path below the root, if it is a directory |
/// | `photos/raw`, in a walk of `photos` | The path as the walk gives it |
#[derive(Clone, Debug)]
pub struct Exclude {
    pub(super) rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// The alternative as it was written.
    pub text: String,
    /// A plain name needs none.
    pattern: Option<Pattern>,
    pub whole_path: bool,
    pub only_directories: bool,
}

impl FromStr for Exclude {
    type Err = ExcludeError;

    fn from_str(text: &str) -> Result<Self, ExcludeError> {
        if text.len() > MAX_LEN {
            return Err(ExcludeError("a pattern may have at most 4,096 bytes"));
        }
        let text = text.replace(path::MAIN_SEPARATOR, "/");
        let (mut rules, mut open) = (Vec::new(), vec![text]);
        while let Some(pattern) = open.pop() {
            match expand_braces(&pattern) {
                Some(alternatives) => open.extend(alternatives),
                None => rules.push(Rule::new(&pattern)?),
            }
            if rules.len() + open.len() > MAX_ALTERNATIVES {
                return Err(ExcludeError("braces may stand for at most 1,024 patterns"));
            }
        }
        Ok(Self { rules })
    }
}

impl Exclude {
    /// Reads one pattern a line, skipping blank lines and those that start with `#`.
    ///
    /// A byte-order mark, UTF-16 and CRLF are understood. Blanks around a pattern are dropped,
    /// unless a backslash keeps them. An error names its line. There may be 100,000
    /// patterns, in 8 MiB.
    pub fn read_all(reader: impl Read) -> io::Result<Vec<Self>> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let (mut text, mut patterns) = (BufReader::new(text), Vec::new());
        let mut budget = Budget::default();
        for number in 1u64.. {
            let invalid = |cause: &dyn fmt::Display| {
                io::Error::new(io::ErrorKind::InvalidData, format!("line {number}: {cause}"))
            };
            let mut line = Vec::new();
            match (&mut text).take(2 * MAX_LEN as u64).read_until(b'\n', &mut line)? {
                0 => break,
                len if len == 2 * MAX_LEN => return Err(invalid(&"it is too long for a pattern")),
                len => budget.spend(0, len).map_err(|error| invalid(&error))?,
            }
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_ascii_start().trim_end_matches(['\r', '\n']);
            let kept = line.trim_ascii_end().len();
            let escaped = kept < line.len() && line[..kept].ends_with('\\');
            match &line[..kept + usize::from(escaped)] {
                line if line.is_empty() || line.starts_with('#') => {}
                line if line.contains(['\0', '\r']) => {
                    return Err(invalid(&"it has a NUL or a lone CR; give one pattern a line"));
                }
                line if line.starts_with('!') => {
                    return Err(invalid(
                        &"'!' cannot bring a file back; for the character, write \\!",
                    ));
                }
                line => {
                    let pattern: Self = line.parse().map_err(|error| invalid(&error))?;
                    let len: usize = pattern.rules.iter().map(|rule| rule.text.len()).sum();
                    let added = len.saturating_sub(line.len());
                    budget.spend(pattern.rules.len(), added).map_err(|error| invalid(&error))?;
                    patterns.push(pattern);
                }
            }
        }
        Ok(patterns)
    }
}

impl Rule {
    pub(super) fn new(text: &str) -> Result<Self, ExcludeError> {
        let (whole_path, only_directories) = (text.contains('/'), text.ends_with('/'));
        let mut rule = Self { text: text.to_owned(), pattern: None, whole_path, only_directories };
        if text.contains(['*', '?', '[', '\\']) {
            let pattern = Pattern::new(&rewrite(rule.below_root())?);
            rule.pattern = Some(pattern.map_err(|error| ExcludeError(error.msg))?);
        }
        Ok(rule)
    }

    pub(super) fn below_root(&self) -> &str {
        self.text.trim_start_matches("./").trim_matches('/')
    }

    pub(super) fn matches(&self, path: &str, is_directory: bool) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let text = if self.whole_path { path } else { path.rsplit('/').next().unwrap_or(path) };
        (is_directory || !self.only_directories)
            && self
                .pattern
                .as_ref()
                .map_or(text == self.below_root(), |pattern| pattern.matches_with(text, options))
    }
}

/// The patterns that the first innermost `{a,b}` stands for. Braces with no comma are plain text.
fn expand_braces(pattern: &str) -> Option<Vec<String>> {
    let (mut groups, mut bytes) = (Vec::new(), pattern.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            // A set's first member may be `]`.
            b'[' => drop(bytes.by_ref().skip(1).find(|&(_, byte)| byte == b']')),
            b'{' => groups.push(vec![at]),
            b',' => groups.last_mut().into_iter().for_each(|marks| marks.push(at)),
            b'}' => {
                let Some(mut marks) = groups.pop().filter(|marks| marks.len() > 1) else {
                    continue;
                };
                marks.push(at);
                let (before, after) = (&pattern[..marks[0]], &pattern[at + 1..]);
                let fill =
                    |pair: &[usize]| [before, &pattern[pair[0] + 1..pair[1]], after].concat();
                return Some(marks.windows(2).map(fill).collect());
            }
            _ => {}
        }
    }
    None
}

/// Rewrites backslashes, `[^` and named classes in the syntax of the `glob` crate.
fn rewrite(mut rest: &str) -> Result<String, ExcludeError> {
    let mut out = String::new();
    // Where in `out` the members of the open set start.
    let mut set = None;
    while let Some(character) = rest.chars().next() {
        if set.is_some() && rest.starts_with("[:") {
            let class = CLASSES.iter().find(|(name, _)| rest.starts_with(name));
            let (name, members) = class.ok_or(ExcludeError("that character class is not known"))?;
            out += members;
            rest = &rest[name.len()..];
            continue;
        }
        rest = &rest[character.len_utf8()..];
        match (character, set) {
            ('\\', None) => {
                let escaped = rest.chars().next().ok_or(ExcludeError("it ends in a backslash"))?;
                let (escaped, after) = rest.split_at(escaped.len_utf8());
                out += &Pattern::escape(escaped);
                rest = after;
            }
            ('[', None) => {
                let negated = rest.strip_prefix(['^', '!']);
                out += if negated.is_some() { "[!" } else { "[" };
                rest = negated.unwrap_or(rest);
                set = Some(out.len());
            }
            (']', Some(start)) if start < out.len() => {
                out.push(']');
                set = None;
            }
            _ => out.push(character),
        }
    }
    Ok(out)
}

//! The directories and files that a run was given, and which names each covers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use hashlanes_files::{Walk, name};

#[derive(Clone, Debug)]
pub enum Source {
    Walk(Box<Walk>),
    File(std::path::PathBuf),
}

impl Source {
    pub fn path(&self) -> &Path {
        match self {
            Self::Walk(walk) => walk.root(),
            Self::File(path) => path,
        }
    }

    pub fn normal_name(&self) -> Vec<u8> {
        name::normal(&name::of(self.path())).into_owned()
    }

    /// The normal name of a file that it covers, as it would give it.
    pub fn spell<'a>(&'a self, normal: &[u8]) -> Cow<'a, [u8]> {
        let below = &normal[self.normal_name().len()..];
        match self {
            Self::Walk(walk) => {
                name::join(&name::of(walk.root()), below.strip_prefix(b"/").unwrap_or(below)).into()
            }
            Self::File(path) => name::of(path),
        }
    }
}

pub struct Scope {
    /// The normal name of each source, with a final slash if it is a directory, and its index.
    roots: HashMap<Vec<u8>, usize>,
}

impl Scope {
    pub fn new(sources: &[Source]) -> Self {
        let root = |(index, source): (usize, &Source)| {
            let mut root = source.normal_name();
            if matches!(source, Source::Walk(_)) && root.last().is_some_and(|&last| last != b'/') {
                root.push(b'/');
            }
            (root, index)
        };
        Self { roots: sources.iter().enumerate().rev().map(root).collect() }
    }

    /// The indices of the sources that cover a name.
    pub fn covering(&self, normal_name: &[u8]) -> impl Iterator<Item = usize> {
        let directories = memchr::memchr_iter(b'/', normal_name).map(|at| at + 1).take(2048);
        let top = name::is_under(normal_name, b"").then_some(0);
        let lens = top.into_iter().chain(directories).chain([normal_name.len()]);
        lens.filter_map(|len| self.roots.get(&normal_name[..len]).copied())
    }

    /// Whether a name is that of a walked directory.
    pub fn is_directory(&self, normal_name: &[u8]) -> bool {
        let slash: &[u8] = if normal_name.is_empty() { b"" } else { b"/" };
        self.roots.contains_key(&[normal_name, slash].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directory_covers_only_what_lies_under_it() {
        let walk = |root| Source::Walk(Box::new(Walk::new(root)));
        let scope = Scope::new(&[walk("./t/"), Source::File("u".into()), walk("/v")]);
        let first = |scope: &Scope, name: &str| scope.covering(name.as_bytes()).min();
        let names = ["t/a", "tt/a", "u", "u/a", "/v/a/b", "v/a"];
        assert_eq!(
            names.map(|name| first(&scope, name)),
            [Some(0), None, Some(1), None, Some(2), None]
        );
        let scope = Scope::new(&[walk("."), walk("t")]);
        assert_eq!(["t/a", "../a", "/a"].map(|name| first(&scope, name)), [Some(0), None, None]);
    }
}

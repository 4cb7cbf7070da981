//! What must hold for every algorithm in the registry, on every back end.
//!
//! `HASHLANES_TEST_ONLY=echo,lane-` limits a run to the names that start so.

#[cfg(unix)]
mod guard_pages;
mod known_answers;
mod properties;
mod streams;

use std::sync::LazyLock;

use hashlanes::Algorithm;

/// The prefixes that limit this run. One that matches nothing would let every test pass.
fn only() -> Option<&'static [String]> {
    static ONLY: LazyLock<Option<Vec<String>>> = LazyLock::new(|| {
        let only = std::env::var("HASHLANES_TEST_ONLY").ok()?;
        for prefix in only.split(',') {
            let matches = |algorithm: Algorithm| algorithm.info().name.starts_with(prefix);
            assert!(Algorithm::all().any(matches), "no name in this build starts with '{prefix}'");
        }
        Some(only.split(',').map(String::from).collect())
    });
    ONLY.as_deref()
}

fn selected(name: &str) -> bool {
    only().is_none_or(|only| only.iter().any(|prefix| name.starts_with(prefix)))
}

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().filter(|algorithm| selected(algorithm.info().name))
}

//! What must hold for every algorithm in the registry, on every back end.
//!
//! `HASHLANES_TEST_ONLY=echo,lane-` limits a run to the names that start so.

#[cfg(unix)]
mod guard_pages;
mod known_answers;
mod properties;

use hashlanes::Algorithm;

fn selected(name: &str) -> bool {
    std::env::var("HASHLANES_TEST_ONLY")
        .map_or(true, |only| only.split(',').any(|prefix| name.starts_with(prefix)))
}

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().filter(|algorithm| selected(algorithm.info().name))
}

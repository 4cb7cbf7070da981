//! Figures as text, and the rows and columns that measurements fall into.

use std::collections::{BTreeSet, HashSet};

use crate::record::{Measurement, Run};

/// Three significant digits, or all those before the point.
pub(super) fn figure(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995].iter().take_while(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// A missing figure is an empty cell.
pub(super) fn optional(value: Option<f64>) -> String {
    value.map(figure).unwrap_or_default()
}

/// A figure from a paper, with the digits that it has there.
pub(super) fn quoted(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn cycles(found: Option<&Measurement>) -> String {
    optional(found.map(|found| found.cycles))
}

pub(super) fn gigabytes_per_second(found: &Measurement) -> f64 {
    found.nanoseconds.recip()
}

pub(super) fn ratio(value: Option<f64>) -> String {
    value.map(|value| format!("{value:.2}")).unwrap_or_default()
}

pub(super) fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

/// The widest spread in a row.
pub(super) fn spread<'a>(row: impl IntoIterator<Item = Option<&'a Measurement>>) -> String {
    let spreads = row.into_iter().flatten().map(|found| found.spread);
    spreads.reduce(f64::max).map(percent).unwrap_or_default()
}

/// In the largest unit that divides it.
pub(super) fn length(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    let exact = units.into_iter().find(|(bits, _)| bytes > 0 && bytes.trailing_zeros() >= *bits);
    let (bits, unit) = exact.unwrap_or((0, "B"));
    format!("{} {unit}", bytes >> bits)
}

/// Each name once, in the order of first appearance.
pub(super) fn names<'a>(all: impl Iterator<Item = &'a Measurement>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    all.map(|found| found.id.name.as_str()).filter(|name| seen.insert(*name)).collect()
}

/// Each length once, rising.
pub(super) fn lengths<'a>(all: impl Iterator<Item = &'a Measurement>) -> Vec<u64> {
    all.map(|found| found.id.len).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The hash `name` at each of `lengths`.
pub(super) fn series<'a>(
    run: &'a Run,
    name: &str,
    lengths: &[u64],
) -> Vec<Option<&'a Measurement>> {
    lengths.iter().map(|&len| run.hash(name, len)).collect()
}

/// The last of `lengths` up to `most`, or else the first.
pub(super) fn nearest(lengths: &[u64], most: u64) -> u64 {
    *lengths.iter().rfind(|&&len| len <= most).or(lengths.first()).unwrap_or(&most)
}

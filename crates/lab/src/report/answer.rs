//! What a comparison opens with: which run is faster for the common hashes, and by how much.
//!
//! It goes by time. The other tables go by cycles, which leave the clock out.

use super::figures::*;
use super::verdict::{TIE, job};
use super::{Saved, Table};
use crate::case::{Id, Kind};
use crate::plan::{LONG, SHORT};

const COMMON: [&str; 7] = ["sha256", "sha512", "sha3-256", "sha1", "md5", "blake2b", "blake3"];
const JOBS: [(Kind, u64); 2] = [(Kind::Hash, LONG), (Kind::Batch, SHORT)];

/// The cases that every run has, and what to call them. Narrow runs may share only others.
fn shared(runs: &[Saved]) -> (Vec<Id>, &'static str) {
    let is_shared = |id: &Id| runs.iter().all(|saved| saved.run.get(id).is_some());
    let common = JOBS.iter().flat_map(|&(kind, len)| COMMON.map(|name| Id::new(kind, name, len)));
    let common = Vec::from_iter(common.filter(is_shared));
    if !common.is_empty() {
        return (common, "the common hashes");
    }
    let others = runs[0].run.measurements.iter().map(|found| found.id.clone());
    let others = others.filter(|id| matches!(id.kind, Kind::Hash | Kind::Batch) && is_shared(id));
    (others.take(COMMON.len() * JOBS.len()).collect(), "these cases")
}

/// The places of the runs, fastest first.
fn ranked(speeds: &[f64]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..speeds.len());
    places.sort_by(|&a, &b| speeds[b].total_cmp(&speeds[a]));
    places
}

/// It is empty unless there are several runs, with a hash in common.
pub(super) fn table(runs: &[Saved]) -> Table {
    let (cases, subject) = shared(runs);
    if runs.len() < 2 || cases.is_empty() {
        return Table::new("", &[]);
    }
    let found = |id| runs.iter().filter_map(move |saved| saved.run.get(id));
    let rows =
        Vec::from_iter(cases.iter().map(|id| Vec::from_iter(found(id).map(gigabytes_per_second))));
    let mean = |n| {
        (rows.iter().map(|row: &Vec<f64>| f64::ln(row[n])).sum::<f64>() / rows.len() as f64).exp()
    };
    let means = Vec::from_iter((0..runs.len()).map(mean));
    let order = ranked(&means);
    let [first, second] =
        [order[0], order[1]].map(|n| format!("{} [{}]", runs[n].label, runs[n].run.cpu.name));
    let title = match means[order[0]] / means[order[1]] {
        times if times > TIE => {
            format!("For {subject}, {first} is {times:.2} times as fast as {second}")
        }
        _ => format!("For {subject}, {first} and {second} are equally fast"),
    };

    let columns = runs.iter().map(|saved| format!("{} GB/s", saved.label));
    let mut table =
        Table::new(&title, &["Job", "Algorithm"]).figures(columns).figures(["Fastest", "By"]);
    let names = cases.iter().map(|id| [job(id), runs[0].run.marked(&id.name)]);
    let names = names.chain([["Geometric mean".into(), String::new()]]);
    for (names, speeds) in names.zip(rows.iter().chain([&means])) {
        let order = ranked(speeds);
        let lead = speeds[order[0]] / speeds[order[1]];
        let fastest = if lead > TIE { runs[order[0]].label.clone() } else { "a tie".into() };
        let figures = speeds.iter().map(|&speed| figure(speed));
        table.row(names.into_iter().chain(figures).chain([fastest, ratio(Some(lead))]));
    }
    table.note("On one core. The last column is how many times as fast the fastest is as the next.")
}

//! What was measured on, how, and how well.

use super::Table;
use super::figures::percent;
use crate::record::{Method, Run};

/// A run is too noisy if one case in ten has a wider spread than this.
const NOISY: f64 = 0.05;

pub(super) fn table(run: &Run) -> Table {
    let mut table = Table::new("Machine", &["CPU", &run.cpu.name]);
    facts(run).into_iter().for_each(|(name, value)| table.row([name.into(), value]));
    table
}

/// A column for each of these runs, under its short name.
pub(super) fn side_by_side<'a>(runs: impl Iterator<Item = (&'a str, &'a Run)>) -> Table {
    let (mut header, mut rows) = (vec![""], vec![vec![String::from("CPU")]]);
    for (name, run) in runs {
        header.push(name);
        rows[0].push(run.cpu.name.clone());
        for (n, (fact, value)) in (1..).zip(facts(run)) {
            if rows.len() == n {
                rows.push(vec![fact.into()]);
            }
            rows[n].push(value);
        }
    }
    let mut table = Table::new("Machines", &header);
    rows.into_iter().for_each(|row| table.row(row));
    table
}

/// The back end, the clock and the noise, in a sentence.
pub(super) fn summary(run: &Run) -> String {
    format!("Back end {}, at {:.2} GHz; {}.", run.backend, gigahertz(run), spreads(run))
}

fn facts(run: &Run) -> [(&'static str, String); 5] {
    let build = if run.optimized { "" } else { ", debug build" };
    [
        ("Features", format!("{}: {}", run.cpu.arch, run.cpu.features.join(" "))),
        ("Back end", run.backend.clone()),
        ("Build", format!("hashlanes {}, {}{build}", run.hashlanes, run.compiler)),
        ("Cycles", format!("core cycles, {}; {:.2} GHz", method(run), gigahertz(run))),
        ("Spread", format!("{}, over {} passes", spreads(run), run.passes)),
    ]
}

fn method(run: &Run) -> &'static str {
    match run.method {
        Method::Perf => "from the perf counter",
        Method::Calibrated => "calibrated against a dependent chain",
        Method::Mixed => "from the perf counter, or calibrated while it did not count",
    }
}

pub(super) fn gigahertz(run: &Run) -> f64 {
    quantile(run.measurements.iter().map(|found| found.cycles / found.nanoseconds), 50)
}

fn spread(run: &Run, percentile: usize) -> f64 {
    quantile(run.measurements.iter().map(|found| found.spread), percentile)
}

fn spreads(run: &Run) -> String {
    let [half, most] = [50, 90].map(|percentile| percent(spread(run, percentile)));
    format!("half the cases within {half}, nine in ten within {most}")
}

/// Why `run` should not be trusted, if it should not.
pub(super) fn noise_warning(run: &Run) -> Option<String> {
    if !run.optimized {
        return Some("this is a debug build; measure one made with --release".into());
    }
    (spread(run, 90) > NOISY).then(|| {
        format!(
            "the machine was too noisy to trust these figures: one case in ten has a spread over {}",
            percent(spread(run, 90))
        )
    })
}

fn quantile(values: impl Iterator<Item = f64>, percentile: usize) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().saturating_sub(1) * percentile / 100).copied().unwrap_or_default()
}

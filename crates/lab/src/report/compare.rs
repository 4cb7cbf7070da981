//! Saved runs side by side.

use std::collections::HashSet;
use std::path::PathBuf;

use super::figures::*;
use super::{Format, Table, answer, machine, noise_warning};
use crate::Error;
use crate::case::Kind;
use crate::record::{Measurement, Run};

/// Two runs of one CPU should be this close.
const AGREEMENT: f64 = 1.05;
/// This many gains and as many losses fit one screen.
const SHOWN_CHANGES: usize = 8;

/// A run and its name in a report.
pub struct Saved {
    pub label: String,
    pub run: Run,
}

impl Saved {
    /// Labels each run with its file's name, numbered if another has the same.
    pub fn read_all(files: &[PathBuf]) -> Result<Vec<Self>, Error> {
        let read = |(n, file): (usize, &PathBuf)| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let shared = files.iter().filter(|other| other.file_stem() == file.file_stem()).count();
            let label = if shared > 1 { format!("{stem} #{n}") } else { stem.into() };
            Ok(Self { label, run: Run::read(file)? })
        };
        (1..).zip(files).map(read).collect()
    }
}

/// The answer, the runs, and for two of them the largest gains and losses. If it is `full`, or has no
/// answer, every case follows. CSV has room only for those, so there the columns name the CPUs.
pub fn comparison(runs: &[Saved], format: Format, full: bool) -> Vec<Table> {
    if format == Format::Csv {
        let label =
            |Saved { label, run }: &Saved| format!("{label} [{}; {}]", run.cpu.name, run.backend);
        return vec![cases(runs, label, true)];
    }
    let answer = answer::table(runs);
    let full = full || answer.is_empty();
    let mut tables = Vec::from_iter(Some(answer).filter(|answer| !answer.is_empty()));
    tables.push(if full { legend(runs) } else { legend(runs).note("--full adds every case.") });
    if full || runs.len() == 2 {
        tables.extend(changes(runs));
    }
    tables.extend(full.then(|| every_case(runs)));
    tables
}

/// For each run after the first, the cases that differ most from the first.
pub(super) fn changes(runs: &[Saved]) -> Vec<Table> {
    runs.iter().skip(1).map(|later| largest_changes(&runs[0], later)).collect()
}

fn largest_changes(first: &Saved, later: &Saved) -> Table {
    let title =
        format!("Largest gains and losses per cycle of {} against {}", later.label, first.label);
    let columns = [first, later].map(|saved| format!("{} cycles", saved.label));
    let mut table = Table::new(&title, &["Change", "Case"]).figures(columns).figures(["Speed-up"]);
    let paired = |found| Some((speed_up(&first.run, found)?, found));
    let mut shared: Vec<_> = later.run.measurements.iter().filter_map(paired).collect();
    shared.sort_by(|a, b| b.0.total_cmp(&a.0));
    let gains: Vec<_> = shared.iter().filter(|(times, _)| *times > AGREEMENT).collect();
    let losses: Vec<_> =
        shared.iter().rev().filter(|(times, _)| times.recip() > AGREEMENT).collect();
    for (change, cases) in [("gain", &gains), ("loss", &losses)] {
        for &&(times, found) in cases.iter().take(SHOWN_CHANGES) {
            let (case, before) = (found.mark(&found.id.to_string()), first.run.get(&found.id));
            table.row([
                change.into(),
                case,
                cycles(before),
                figure(found.cycles),
                ratio(Some(times)),
            ]);
        }
    }
    let (shared, gains, losses) = (shared.len(), gains.len(), losses.len());
    table.note(&format!("Of {shared} shared cases, {gains} gain and {losses} lose more than 5%."))
}

pub(super) fn every_case(runs: &[Saved]) -> Table {
    cases(runs, |saved| saved.label.clone(), false)
}

pub(super) fn legend(runs: &[Saved]) -> Table {
    let mut table =
        Table::new("Runs", &["Run", "CPU", "Back end", "Compiler", "Cycles"]).figures(["GHz"]);
    for Saved { label, run } in runs {
        let texts = [label, &run.cpu.name, &run.backend, &run.compiler].map(String::clone);
        let clock = [run.method.to_string(), format!("{:.2}", machine::gigahertz(run))];
        table.row(texts.into_iter().chain(clock));
        if let Some(warning) = noise_warning(run) {
            table = table.note(&format!("Warning for {label}: {warning}."));
        }
    }
    table
}

/// A program that reads the table needs each case's name as it is, so `for_programs` puts the
/// security label in a last column instead.
fn cases(runs: &[Saved], label: impl Fn(&Saved) -> String, for_programs: bool) -> Table {
    let mut table = Table::new("Cycles per byte, or per operation for a primitive", &["Case"]);
    for (n, label) in runs.iter().map(label).enumerate() {
        let columns = ["cycles", "GB/s", "speed-up"].map(|column| format!("{label} {column}"));
        table = table.figures(&columns[..if n == 0 { 2 } else { 3 }]);
    }
    table = table.figures(for_programs.then_some("Label"));
    let mut seen = HashSet::new();
    let all = runs.iter().flat_map(|saved| saved.run.measurements.iter());
    for case in all.filter(|found| seen.insert(&found.id)) {
        let (id, name) = (&case.id, case.id.to_string());
        let mut cells = vec![if for_programs { name } else { case.mark(&name) }];
        for (n, saved) in runs.iter().enumerate() {
            let found = saved.run.get(id);
            let rate = found.filter(|_| id.kind != Kind::Primitive).map(gigabytes_per_second);
            cells.extend([cycles(found), optional(rate)]);
            cells.extend((n > 0).then(|| ratio(found.and_then(|f| speed_up(&runs[0].run, f)))));
        }
        let security = case.label().map(|label| label.to_string());
        cells.extend(for_programs.then(|| security.unwrap_or_default()));
        table.row(cells);
    }
    for Saved { label, run } in runs.iter().skip(1) {
        let shared: Vec<_> =
            run.measurements.iter().filter_map(|found| speed_up(&runs[0].run, found)).collect();
        let close = shared.iter().filter(|ratio| ratio.max(ratio.recip()) <= AGREEMENT).count();
        let (first, shared) = (&runs[0].label, shared.len());
        table = table.note(&format!(
            "Speed-up is per cycle; {label} is within 5% of {first} on {close} of {shared} shared cases."
        ));
    }
    table
}

fn speed_up(first: &Run, found: &Measurement) -> Option<f64> {
    Some(first.get(&found.id)?.cycles / found.cycles)
}

//! Saved runs side by side.

use std::collections::HashSet;
use std::path::PathBuf;

use super::figures::*;
use super::{Format, Table, machine, noise_warning};
use crate::Error;
use crate::case::Kind;
use crate::record::{Measurement, Run};

/// Two runs of one CPU should be this close.
const AGREEMENT: f64 = 1.05;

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

/// A table of the runs and one of their cases. CSV has room only for the second, so there the
/// columns name the CPUs.
pub fn comparison(runs: &[Saved], format: Format) -> Vec<Table> {
    if format == Format::Csv {
        let label =
            |Saved { label, run }: &Saved| format!("{label} [{}; {}]", run.cpu.name, run.backend);
        return vec![cases(runs, label)];
    }
    vec![legend(runs), cases(runs, |saved| saved.label.clone())]
}

fn legend(runs: &[Saved]) -> Table {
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

fn cases(runs: &[Saved], label: impl Fn(&Saved) -> String) -> Table {
    let mut table = Table::new("Cycles per byte, or per operation for a primitive", &["Case"]);
    for (n, label) in runs.iter().map(label).enumerate() {
        let columns = ["cycles", "GB/s", "speed-up"].map(|column| format!("{label} {column}"));
        table = table.figures(&columns[..if n == 0 { 2 } else { 3 }]);
    }
    let mut seen = HashSet::new();
    let ids = runs.iter().flat_map(|saved| saved.run.measurements.iter().map(|found| &found.id));
    for id in ids.filter(|id| seen.insert(*id)) {
        let mut cells = vec![id.to_string()];
        for (n, saved) in runs.iter().enumerate() {
            let found = saved.run.get(id);
            let rate = found.filter(|_| id.kind != Kind::Primitive).map(gigabytes_per_second);
            cells.extend([cycles(found), optional(rate)]);
            cells.extend((n > 0).then(|| ratio(found.and_then(|f| speed_up(&runs[0].run, f)))));
        }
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

//! The tables of the primitives suite.

use super::Table;
use super::figures::{cycles, quoted, ratio, spread};
use crate::plan::Suite;
use crate::primitives::ciphers::{Cipher, SHAPES};
use crate::primitives::steps::{latency_name, throughput_name};
use crate::published;
use crate::record::{Measurement, Run};

/// A primitive, unless it was measured only for a prediction.
fn shown<'a>(run: &'a Run, name: &str) -> Option<&'a Measurement> {
    run.primitive(name).filter(|found| found.suites.contains(&Suite::Primitives))
}

pub(super) fn steps(run: &Run) -> Table {
    let mut table = Table::new("Instructions and field operations, in cycles", &["Step"])
        .figures(["Latency", "Throughput", "Spread"])
        .note("Throughput is the cycles for each of many independent steps.");
    if !run.hardware_aes {
        table = table.note("This back end has no AES instructions: these are their stand-ins.");
    }
    let suffix = latency_name("");
    for step in run.suite(Suite::Primitives).filter_map(|found| found.id.name.strip_suffix(&suffix))
    {
        let row = [latency_name(step), throughput_name(step)].map(|name| shown(run, &name));
        table.row([step.into(), cycles(row[0]), cycles(row[1]), spread(row)]);
    }
    table
}

pub(super) fn ciphers(run: &Run) -> Table {
    let mut table = Table::new("x key schedules (K) with y encryptions (E), in cycles", &["Case"])
        .figures(Cipher::ALL.iter().flat_map(|cipher| [cipher.title(), "Published"]))
        .figures(["Spread"])
        .note(&format!("Published: Bos, Özen and Stam 2011, on a {}.", published::CPU));
    for shape in SHAPES {
        let row = Cipher::ALL.map(|cipher| shown(run, &cipher.case_name(shape)));
        let pair = |(cipher, found)| [cycles(found), quoted(published::cipher(cipher, shape))];
        let pairs = Cipher::ALL.into_iter().zip(row).flat_map(pair);
        if row.iter().any(Option::is_some) {
            table.row([shape.to_string()].into_iter().chain(pairs).chain([spread(row)]));
        }
    }
    table
}

pub(super) fn assist(run: &Run) -> Table {
    let mut table = Table::new("Two ways to expand AES-128 keys, in cycles", &["Case"]).figures([
        "Sliced aesenclast",
        "aeskeygenassist",
        "Ratio",
        "Spread",
    ]);
    for shape in SHAPES {
        let row = [Cipher::Aes128.case_name(shape), shape.assisted_name()].map(|n| shown(run, &n));
        if let [Some(ours), Some(assisted)] = row {
            let slowdown = ratio(Some(assisted.cycles / ours.cycles));
            table.row([shape.to_string(), cycles(row[0]), cycles(row[1]), slowdown, spread(row)]);
        }
    }
    table
}

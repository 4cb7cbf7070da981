//! Tables and plots. They read only a [`Run`], so a saved one reports as a fresh one does.

mod answer;
mod avon;
mod bars;
mod candidates;
mod compare;
mod constructions;
mod docs;
mod figures;
mod html;
mod lanes;
mod machine;
mod plots;
mod primitives;
mod scatter;
mod table;
mod verdict;

pub use compare::{Saved, comparison};
pub use docs::generated_files;
pub use html::page;
use machine::noise_warning;
pub(crate) use table::printable;
pub use table::{Format, Table};

use crate::record::Run;

type Section = fn(&Run) -> Table;

/// Every table of a run, under the name of its marker in the docs.
const SECTIONS: [(&str, Section); 13] = [
    ("choices", verdict::choices),
    ("rivals", verdict::rivals),
    ("machine", machine::table),
    ("steps", primitives::steps),
    ("ciphers", primitives::ciphers),
    ("assist", primitives::assist),
    ("predictions", constructions::predictions),
    ("constructions", constructions::speeds),
    ("lanes", lanes::sweeps),
    ("batches", lanes::batches),
    ("candidates", candidates::speeds),
    ("ranking", candidates::ranking),
    ("avon", avon::table),
];

/// How many of the sections are the verdict.
const VERDICT: usize = 2;

/// What a terminal shows of a run. It ends with the verdict, since the rest scrolls away. The other
/// tables come before it if it is `full`, or if the run has nothing to judge.
pub fn report(run: &Run, full: bool) -> Vec<Table> {
    let verdict = tables(&SECTIONS[..VERDICT], run);
    let full = full || verdict.is_empty();
    let mut all = if full { tables(&SECTIONS[VERDICT..], run) } else { Vec::new() };
    all.extend(verdict);
    let mut last = all.pop().expect("the verdict or the machine").note(&machine::summary(run));
    if !full {
        last = last.note("--full adds the tables of every case.");
    }
    if let Some(warning) = noise_warning(run) {
        last = last.note(&format!("Warning: {warning}."));
    }
    all.push(last);
    all
}

/// The tables for which `run` has figures.
fn tables(sections: &[(&str, Section)], run: &Run) -> Vec<Table> {
    sections.iter().map(|(_, section)| section(run)).filter(|table| !table.is_empty()).collect()
}

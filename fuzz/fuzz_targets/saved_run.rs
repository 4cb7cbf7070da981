//! The reader of `hashlanes bench`'s JSON: whatever it accepts can be saved again and reported.

#![no_main]

use hashlanes_lab::record::Run;
use hashlanes_lab::report::{self, Format, Saved};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(run) = Run::from_json(json) else { return };
    let Ok(again) = Run::from_json(run.to_json().as_bytes()) else {
        panic!("it cannot read its own")
    };
    assert_eq!(again.measurements.len(), run.measurements.len());

    let sections = report::report(&run, true);
    let runs = [run, again].map(|run| Saved { label: run.backend.clone(), run });
    for format in [Format::Terminal, Format::Markdown, Format::Csv] {
        for table in sections.iter().chain(&report::comparison(&runs, format, true)) {
            assert!(!table.render(format).contains('\x1b'), "a file can steer the terminal");
        }
    }
    if let Ok(page) = report::page(&runs) {
        assert!(!page.contains("<injected"), "a file can add markup");
    }
});

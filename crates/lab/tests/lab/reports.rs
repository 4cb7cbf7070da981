//! Tables, pages and the generated docs.

use std::path::Path;

use hashlanes_lab::report::{Format, Saved, Table, comparison, generated_files, page, report};
use serde_json::{Value, json};

use crate::{parse, sample};

fn saved(label: &str, json: &Value) -> Saved {
    Saved { label: label.into(), run: parse(json).unwrap() }
}

pub fn text(tables: &[Table], format: Format) -> String {
    tables.iter().map(|table| table.render(format)).collect()
}

#[test]
fn tables_derive_their_figures() {
    let tables = text(&report(&parse(&sample()).unwrap(), true), Format::Markdown);
    for row in [
        // 1K2E over 16 bytes; the limit is (14 × 4 + 1) / 16.
        "| hirose (research) |  | 5.00 | 6.00 | 1.0% | 3.56 | latency | 1.68 | 9.82 | 1.64 |",
        "Over 15% slower than predicted: hirose (research).",
        "| 1K2E |  | 120.1 | 80.0 | 154 |  | 312 | 1.0% |",
        "| sha256-x8 | 20.0 | 1.00 | 1.0% | 2.00 | 870 B |",
        "| sha256 | 4 KiB | 0.500 | 4.00 | 1.0% | 2.00 | 4.00 |",
        "| echo-256 | 2.00 | 1.0% | 6.8 | 1.50 | 5.10 |",
        "| 1 | echo-256 | 2.00 | 8.00 | 2.246 | 2 | 141489 |",
    ] {
        assert!(tables.contains(row), "no {row} in\n{tables}");
    }
}

#[test]
fn a_comparison_keeps_cases_that_only_one_run_has() {
    let mut other = sample();
    other["measurements"][0]["cycles"] = json!(3.0);
    other["measurements"][1]["name"] = json!("newer");
    let runs = [saved("a", &sample()), saved("b", &other)];
    let csv = text(&comparison(&runs, Format::Csv, true), Format::Csv);
    assert!(csv.starts_with("Case,a [Imaginary 9000; sse] cycles,"), "{csv}");
    for row in [
        "hash/hirose/4096,6.00,0.333,3.00,0.333,2.00,research\n",
        "hash/sha256/64,4.00,0.500,,,,standard\n",
        "hash/newer/64,,,4.00,0.500,,\n",
    ] {
        assert!(csv.contains(row), "no {row} in\n{csv}");
    }
    let terminal = text(&comparison(&runs, Format::Terminal, true), Format::Terminal);
    assert!(terminal.contains("b is within 5% of a on 16 of 17 shared cases"), "{terminal}");
}

#[test]
fn a_page_has_every_plot_and_warns_of_noise() {
    let alone = page(&[saved("a", &sample())]).unwrap();
    for title in ["Speed by algorithm", "Speed against length", "Predicted against", "CPU against"]
    {
        assert!(alone.contains(title), "{title}");
    }
    assert!(!alone.contains("too noisy"));

    let mut noisy = sample();
    (0..5).for_each(|n| noisy["measurements"][n]["spread"] = json!(0.2));
    let both = page(&[saved("a", &sample()), saved("b", &noisy)]).unwrap();
    assert!(both.contains("too noisy") && both.contains("b: Imaginary 9000, sse"));
}

#[test]
fn every_part_of_a_page_has_its_link() {
    for runs in [vec![saved("a", &sample())], vec![saved("a", &sample()), saved("b", &sample())]] {
        let page = page(&runs).unwrap();
        let (contents, body) = page.split_once("</nav>").unwrap();
        let parts = body.matches("<section ").count();
        assert!(parts > 8 && contents.matches("<a ").count() == parts);
        for n in 1..=parts {
            assert!(
                contents.contains(&format!("href=#part-{n}>"))
                    && body.contains(&format!("id=part-{n}>"))
            );
        }
    }
}

#[test]
fn text_from_a_file_stays_text() {
    const ODD: &str = "=1+1,\"</text></svg><script>x</script>|[a](b)\n\u{1b}[2J";
    let mut json = sample();
    for pointer in
        ["/hashlanes", "/cpu/name", "/cpu/arch", "/cpu/features/0", "/backend", "/compiler"]
    {
        *json.pointer_mut(pointer).unwrap() = json!(ODD);
    }
    for n in 1..8 {
        let name = &mut json["measurements"][n]["name"];
        *name = json!(format!("{ODD}{}", name.as_str().unwrap()));
    }
    let runs = [saved(ODD, &json), saved("b", &json)];

    for html in [page(&runs).unwrap(), page(&runs[..1]).unwrap()] {
        assert!(!html.contains("<script") && html.contains("&lt;script&gt;"));
    }
    let [terminal, markdown, csv] = [Format::Terminal, Format::Markdown, Format::Csv]
        .map(|format| text(&comparison(&runs, format, true), format));
    assert!(![&terminal, &markdown, &csv].iter().any(|text| text.contains('\u{1b}')));
    assert!(markdown.contains("\\<script\\>x\\</script\\>\\|\\[a\\]"));
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    for record in records.into_records().map(Result::unwrap) {
        assert!(
            record.len() == 7 && !record.iter().any(|cell| cell.starts_with('=')),
            "{record:?}"
        );
    }
}

#[test]
fn the_docs_show_the_saved_results() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (path, text) in generated_files(&repository).unwrap() {
        let current = std::fs::read_to_string(&path).unwrap().lines().eq(text.lines());
        assert!(current, "{}: run `cargo run -p hashlanes-lab --example docs`", path.display());
    }
}

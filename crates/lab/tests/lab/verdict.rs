//! What a report ends with, what a comparison opens with, and their marks on algorithms that must not be trusted.

use hashlanes_lab::record::Run;
use hashlanes_lab::report::{Format, Saved, comparison, page, report};
use serde_json::json;

use crate::reports::text;
use crate::{parse, sample};

const MIB: u64 = 1 << 20;

/// A run in which the fastest hashes are those that must not be recommended.
fn run() -> Run {
    let cases = [
        ("hash", "lp362-x16", MIB, "lanes", None, 0.1),
        ("hash", "mjh-lee-stam-x16", MIB, "lanes", None, 0.11),
        ("hash", "crc32c", MIB, "candidates", Some("broken"), 0.05),
        ("hash", "s3-sha256", MIB, "candidates", Some("standard"), 0.06),
        ("hash", "unheard-of", MIB, "candidates", None, 0.07),
        ("hash", "sha224", MIB, "candidates", None, 0.15),
        ("hash", "sha256-x16", MIB, "lanes", None, 0.2),
        ("hash", "blake3", MIB, "candidates", Some("sound"), 0.25),
        ("hash", "sha384", MIB, "candidates", None, 0.495),
        ("hash", "sha256", MIB, "candidates", None, 0.5),
        ("hash", "lp362", MIB, "constructions", None, 0.6),
        ("hash", "mjh-double", MIB, "constructions", None, 0.75),
        ("hash", "md5", MIB, "candidates", Some("broken"), 2.5),
        ("batch", "md5", 4096, "batches", Some("broken"), 0.125),
        ("batch", "hirose", 4096, "batches", None, 0.2),
        ("batch", "sha256", 4096, "batches", None, 0.25),
        ("batch", "blake3", 4096, "batches", Some("sound"), 0.5),
    ];
    let mut json = sample();
    json["measurements"] = Vec::from(cases.map(|(kind, name, len, suite, label, time)| {
        json!({
            "kind": kind, "name": name, "len": len, "suites": [suite], "security": label,
            "cycles": 2.0 * time, "nanoseconds": time, "spread": 0.01,
        })
    }))
    .into();
    let speeds = [MIB, 4096].map(|len| json!({ "name": "sha256", "len": len, "nanoseconds": 0.6 }));
    json["openssl"] = json!({ "version": "OpenSSL 9.9", "speeds": speeds });
    parse(&json).unwrap()
}

fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[test]
fn a_report_ends_with_the_fastest_trustworthy_hash_and_its_rivals() {
    let (tables, full) = (report(&run(), false), report(&run(), true));
    assert!(tables.len() == 2 && full.len() > 5);
    assert_eq!(full[full.len() - 2].render(Format::Terminal), tables[0].render(Format::Terminal));
    assert_has(
        &tables[0].render(Format::Markdown),
        &[
            "| One large input, 1 MiB | sha256-x16 | 5.00 | sha256 | 2.00 |",
            "| Many inputs, 4 KiB | sha256 | 4.00 | sha256 | 4.00 |",
        ],
    );
    assert_has(
        &tables[1].render(Format::Markdown),
        &[
            "| One large input, 1 MiB | sha256 | 2.00 | 0.50 | 1.20 |",
            "| One large input, 1 MiB | sha256-x16 | 5.00 | 1.25 | 3.00 |",
            "| Many inputs, 4 KiB | sha256 | 4.00 | 2.00 | 2.40 |",
            "| Many inputs, 4 KiB | md5 (broken) | 8.00 | 4.00 |  |",
            "OpenSSL 9.9",
        ],
    );
    let page = page(&[Saved { label: "a".into(), run: run() }]).unwrap();
    assert!(page.find("What to use").unwrap() < page.find("<svg").unwrap());
}

#[test]
fn the_table_of_avon_shows_other_hashes_under_their_own_names() {
    assert_has(
        &text(&report(&run(), true), Format::Markdown),
        &[
            "| AVON | mjh-double (research) | one message of 1 MiB | 1.50 | 3.36 | 2.65 |",
            "| AVON | hirose (research) | a batch of 4 KiB | 0.400 | 3.36 | 2.65 |",
            "| MD5 | md5 (broken) | one message of 1 MiB | 5.00 | 5.04 | 5.38 |",
            "AVON is not implemented",
        ],
    );
}

/// The run is of version 0.1.0, which recorded no labels, and this build may lack its algorithms.
#[test]
fn every_table_and_plot_marks_research_and_broken_algorithms() {
    let old = Run::from_json(include_bytes!("../../../../tests/released/bench.json")).unwrap();
    let mut new = old.clone();
    let mut slower = new.measurements.to_vec();
    slower.iter_mut().for_each(|found| found.cycles *= 2.0);
    new.measurements = slower.into();
    let runs = [old, new].map(|run| Saved { label: "a".into(), run });

    let mut tables = report(&runs[0].run, true);
    tables.extend(comparison(&runs, Format::Terminal, true));
    let terminal: String = tables.iter().map(|table| table.render(Format::Terminal)).collect();
    for text in [terminal, page(&runs[..1]).unwrap(), page(&runs).unwrap()] {
        for (name, mark) in [("lp362", " (broken)"), ("hirose", " (research)")] {
            let suffix = |c: char| c.is_ascii_digit() || "-x/".contains(c);
            assert!(text.matches(name).count() > 5);
            for rest in text.split(name).skip(1).map(|rest| rest.trim_start_matches(suffix)) {
                assert!(rest.starts_with(mark), "{name}{}", &rest[..20]);
            }
        }
        assert!(!text.contains("sha256 (") && !text.contains("echo-256 ("));
    }
}

#[test]
fn a_comparison_has_the_largest_gains_and_losses() {
    let mut changed = run().measurements.to_vec();
    for (position, factor) in [(0, 0.8), (6, 0.5), (9, 4.0), (10, 1.25), (11, 1.01)] {
        changed[position].cycles *= factor;
    }
    let new = Run { measurements: changed.into(), ..run() };
    let runs =
        [("old", run()), ("new", new)].map(|(label, run)| Saved { label: label.into(), run });
    let text = comparison(&runs, Format::Markdown, false)[2].render(Format::Markdown);
    let expected = "\
        | gain | hash/sha256-x16/1048576 | 0.400 | 0.200 | 2.00 |\n\
        | gain | hash/lp362-x16/1048576 (broken) | 0.200 | 0.160 | 1.25 |\n\
        | loss | hash/sha256/1048576 | 1.00 | 4.00 | 0.25 |\n\
        | loss | hash/lp362/1048576 (broken) | 1.20 | 1.50 | 0.80 |\n\n\
        Of 17 shared cases, 2 gain and 2 lose more than 5%.\n";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_noisy_run_says_so_last_and_a_run_with_no_verdict_shows_its_tables() {
    let mut noisy = run().measurements.to_vec();
    noisy.iter_mut().for_each(|found| found.spread = 0.3);
    let noisy =
        text(&report(&Run { measurements: noisy.into(), ..run() }, false), Format::Terminal);
    assert!(
        noisy.lines().last().unwrap().contains("too noisy") && noisy.lines().count() <= 24,
        "{noisy}"
    );

    let research =
        Vec::from_iter(run().measurements.iter().filter(|found| found.id.name == "lp362").cloned());
    let research = report(&Run { measurements: research.into(), ..run() }, false);
    assert!(text(&research, Format::Terminal).contains("lp362"));
}

#[test]
fn a_comparison_opens_with_the_faster_cpu() {
    let mut changed = run().measurements.to_vec();
    // The clock differs, so the cycles do not.
    for (position, factor) in [(7, 0.5), (9, 0.25), (12, 2.0), (15, 0.25), (16, 0.25)] {
        changed[position].nanoseconds *= factor;
    }
    let mut new = Run { measurements: changed.into(), ..run() };
    new.cpu.name = "Newer".into();
    let runs = [("a", run()), ("b", new)].map(|(label, run)| Saved { label: label.into(), run });
    assert_has(
        &comparison(&runs, Format::Markdown, false)[0].render(Format::Markdown),
        &[
            r"For the common hashes, b \[Newer\] is 2.00 times as fast as a \[Imaginary 9000\]",
            "| One large input, 1 MiB | sha256 | 2.00 | 8.00 | b | 4.00 |",
            "| One large input, 1 MiB | md5 (broken) | 0.400 | 0.200 | a | 2.00 |",
            "| Many inputs, 4 KiB | md5 (broken) | 8.00 | 8.00 | a tie | 1.00 |",
        ],
    );
}

#[test]
fn a_comparison_of_whole_runs_fits_sixty_lines() {
    let whole = Run::from_json(include_bytes!("../../../../benches/results/zen5.json")).unwrap();
    let mut changed = whole.measurements.to_vec();
    for (found, factor) in changed.iter_mut().zip([0.5, 2.0].into_iter().cycle()) {
        (found.cycles, found.spread) = (factor * found.cycles, 0.3);
    }
    let other = Run { measurements: changed.into(), ..whole.clone() };
    let runs = [&other, &whole, &other].map(|run| Saved { label: "a".into(), run: run.clone() });
    for runs in [&runs[..2], &runs] {
        let lines = |full| {
            let tables = comparison(runs, Format::Terminal, full);
            tables
                .iter()
                .map(|table| table.render(Format::Terminal).lines().count() + 1)
                .sum::<usize>()
        };
        assert!(lines(false) <= 60 && lines(true) > 500, "{} lines", lines(false));
    }
}

#[test]
fn a_damaged_figure_of_openssl_is_refused() {
    let mut json = sample();
    let speed = json!({ "name": "sha256", "len": 64, "nanoseconds": 0 });
    json["openssl"] = json!({ "version": "OpenSSL", "speeds": [speed] });
    assert!(parse(&json).unwrap_err().to_string().contains("OpenSSL is out of range"));
}

//! The verdict of a report: which hash to use on this CPU, and how fast that is beside BLAKE3
//! and OpenSSL.
//!
//! A hash is trustworthy here if its label is `standard` or `sound` and it is meant for general
//! use, with a digest of at least 256 bits. Among those that are equally fast, the best known wins,
//! so that noise does not choose `sha384` over `sha512`.

use hashlanes::Security;

use super::Table;
use super::figures::*;
use crate::case::{BATCH, Id, Kind};
use crate::openssl::COMPARED;
use crate::plan::{LONG, SHORT, TINY, serial_name};
use crate::record::{Measurement, Run};

/// Each job, and the shape of the cases that stand for it.
const JOBS: [(&str, Kind, u64); 4] = [
    ("One large input", Kind::Hash, LONG),
    ("Many inputs", Kind::Batch, SHORT),
    ("One short input", Kind::Hash, TINY),
    ("Many short inputs", Kind::Batch, TINY),
];

/// These digests exist to match one service, and split no input as small as the lab's.
const OF_A_SERVICE: [&str; 2] = ["s3-", "dropbox"];
const BEST_KNOWN: [&str; 5] = ["sha256", "sha256-x16", "sha512", "sha3-256", "blake3"];
/// Speeds within this factor count as equal.
pub(super) const TIE: f64 = 1.03;

fn is_trustworthy(found: &Measurement) -> bool {
    let name = found.id.name.as_str();
    // Only a digest of under 256 bits has such a number in its name.
    let is_short = name.split('-').any(|part| part.parse::<u16>().is_ok_and(|bits| bits < 256));
    matches!(found.label(), Some(Security::Standard | Security::Sound))
        && !(is_short || name.starts_with("sha224"))
        && !OF_A_SERVICE.iter().any(|start| name.starts_with(start))
}

/// A lane mode has the label of its inner hash, but is no standard itself.
fn is_standard(found: &Measurement) -> bool {
    found.label() == Some(Security::Standard) && serial_name(&found.id.name).is_none()
}

fn fastest<'a>(all: impl Iterator<Item = &'a Measurement> + Clone) -> Option<&'a Measurement> {
    let best = all.clone().min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))?;
    let mut tied = all.filter(|found| found.nanoseconds <= TIE * best.nanoseconds);
    tied.find(|found| BEST_KNOWN.contains(&found.id.name.as_str())).or(Some(best))
}

pub(super) fn job(id: &Id) -> String {
    let job = JOBS.iter().find(|&&(_, kind, len)| (kind, len) == (id.kind, id.len));
    let other = if id.kind == Kind::Hash { "One input" } else { "Many inputs" };
    format!("{}, {}", job.map_or(other, |job| job.0), length(id.len))
}

fn speed(found: Option<&Measurement>) -> String {
    optional(found.map(gigabytes_per_second))
}

pub(super) fn choices(run: &Run) -> Table {
    let title = format!("What to use on one core of {}", run.cpu.name);
    let mut table =
        Table::new(&title, &["Job", "Fastest"]).figures(["GB/s", "Fastest standard", "GB/s"]);
    let mut has_mode = false;
    for (_, kind, len) in JOBS {
        let shaped = |found: &&Measurement| (found.id.kind, found.id.len) == (kind, len);
        let entrants = run.measurements.iter().filter(shaped).filter(|found| is_trustworthy(found));
        let Some(best) = fastest(entrants.clone()) else { continue };
        let standard = fastest(entrants.filter(|found| is_standard(found)));
        let standard_name = standard.map(|found| found.id.name.clone()).unwrap_or_default();
        has_mode |= serial_name(&best.id.name).is_some();
        let name = best.id.name.clone();
        table.row([job(&best.id), name, speed(Some(best)), standard_name, speed(standard)]);
    }
    let table = table.note(&format!(
        "Research and broken hashes are left out. Many inputs are a batch of {BATCH}."
    ));
    if has_mode { table.note("A lane mode does not give its inner hash's digest.") } else { table }
}

pub(super) fn rivals(run: &Run) -> Table {
    let mut table = Table::new("hashlanes beside BLAKE3 and OpenSSL", &["Job", "Algorithm"])
        .figures(["GB/s", "× BLAKE3", "× OpenSSL"]);
    let mut rows: Vec<_> = COMPARED.map(|(kind, name, len)| Id::new(kind, name, len)).into();
    rows.insert(1, Id::new(Kind::Hash, "sha256-x16", LONG));
    let mut has_blake3 = false;
    for found in rows.iter().filter_map(|id| run.get(id)) {
        let Id { kind, name, len } = &found.id;
        let blake3 = run.get(&Id::new(*kind, "blake3", *len)).map(|other| other.nanoseconds);
        let mut theirs = run.openssl.iter().flat_map(|openssl| &openssl.speeds);
        let inner = serial_name(name).unwrap_or(name);
        let openssl = theirs.find(|other| other.name == inner && other.len == *len);
        let openssl = openssl.map(|other| other.nanoseconds);
        has_blake3 |= blake3.is_some();
        if blake3.or(openssl).is_some() {
            let times = |rival: Option<f64>| ratio(rival.map(|rival| rival / found.nanoseconds));
            let own = [job(&found.id), found.marked_name(), speed(Some(found))];
            table.row(own.into_iter().chain([times(blake3), times(openssl)]));
        }
    }
    table = table.note(match has_blake3 {
        true => "Above 1, hashlanes is faster. BLAKE3 is this run's blake3, on the same job.",
        false => "Above 1, hashlanes is faster. This run does not have BLAKE3.",
    });
    table.note(&match &run.openssl {
        Some(openssl) => {
            format!("{}: its own mean for the serial hash, one input at a time.", openssl.version)
        }
        None => "This run has no figures from an openssl command.".into(),
    })
}

//! Which algorithms a list has.
//!
//! Tags say so, and the journal remembers it. A line with no tag only has a length, which SHA-256
//! shares with BLAKE3, SHA3-256 and others, and a wrong guess would mix two algorithms for good. So
//! unless the list's name settles it, a small untouched file is hashed, to see which algorithm gives
//! its digest. An S3 digest's part size is found in the same way.

use std::collections::HashMap;

use hashlanes_files::{FileHasher, HashedFile, Input, Next, name};
use hashlanes_lists::algorithm_of_list;
use hashlanes_registry::{Algorithm, DigestBytes};

use super::error::ErrorKind;
use super::load::Survey;
use super::report::{Event, Report, TICK};
use super::scan::Scan;
use super::settings::Update;
use super::table::Table;
use crate::packed;

pub fn same(one: Algorithm, other: Algorithm) -> bool {
    one == other || one.to_string() == other.to_string()
}

fn has_chosen_parts(algorithm: &Algorithm) -> bool {
    algorithm.to_string().parse() != Ok(*algorithm)
}

/// The algorithm of each slot, where that is known without reading a file.
pub fn known(
    update: &Update,
    survey: &Survey,
    table: &Table,
) -> Result<Vec<Option<Algorithm>>, ErrorKind> {
    let (asked, remembered) = (&update.algorithms, &table.settings.algorithms);
    let named = algorithm_of_list(&update.list);
    if survey.look.is_none() {
        let all = match [asked, remembered].into_iter().find(|all| !all.is_empty()) {
            Some(all) => all.clone(),
            None => vec![named.map_err(ErrorKind::NamedAlgorithm)?.unwrap_or(Algorithm::SHA256)],
        };
        return Ok(all.into_iter().map(Some).collect());
    }
    // If no record is left, another program has made the list afresh.
    let remembered = || remembered.iter().copied().filter(|_| survey.recorded);
    let slot = |tag: &Option<Algorithm>| {
        let algorithm = tag.or_else(|| {
            let (_, claim) = survey.untagged?;
            let fits = |own: &Algorithm| {
                own.digest_len() == claim.digest.len()
                    && (claim.digest.parts().is_none() || own.part_size().is_some())
            };
            let named = named
                .clone()
                .ok()
                .flatten()
                .filter(|&named| asked.is_empty() || asked.contains(&named));
            remembered().find(fits).or(named.filter(fits))
        })?;
        let sized = |own: &Algorithm| same(*own, algorithm);
        let asked = asked.iter().copied().find(sized);
        match remembered().find(sized) {
            _ if algorithm.part_size().is_none() => Some(algorithm),
            remembered if survey.has_parts => remembered,
            remembered => asked.filter(has_chosen_parts).or(remembered).or(Some(algorithm)),
        }
    };
    Ok(survey.slots.iter().map(slot).collect())
}

/// Finds the algorithms that are not `known`, and makes sure that they are those that were asked
/// for. Notes them in the table's settings, unless one is only assumed.
pub fn complete(
    known: Vec<Option<Algorithm>>,
    (update, survey, scan): (&Update, &Survey, &Scan<'_>),
    table: &mut Table,
    report: &mut Report<'_>,
) -> Result<Vec<Algorithm>, ErrorKind> {
    let (mut all, mut assumed) = (Vec::new(), false);
    for (slot, known) in known.into_iter().enumerate() {
        let (samples, candidates) = match known {
            Some(known) => (Vec::new(), vec![known]),
            None => (samples(scan, table, slot), candidates(update, survey, slot)),
        };
        let found = samples
            .iter()
            .find_map(|(path, digest)| try_sample(update, path, digest, &candidates, report));
        if known.or(found).is_none() && !report.summary.stopped {
            assumed = true;
            let has_new_files = table.files.len() > scan.listed;
            if !samples.is_empty() {
                report.tell(Event::Assumed(candidates[0]));
            } else if has_new_files
                && scan.missing.len() == scan.listed
                && update.algorithms.is_empty()
            {
                return Err(ErrorKind::UnknownAlgorithm);
            }
        }
        all.push(found.unwrap_or(candidates[0]));
    }
    let mut distinct = Vec::new();
    all.iter().for_each(|own| distinct.extend(Some(*own).filter(|own| !distinct.contains(own))));
    if let Some((line, _)) =
        survey.untagged.filter(|_| all.len() > 1 && distinct.len() == all.len())
    {
        return Err(ErrorKind::MixedLine(line));
    }
    let is_listed = |asked: &Algorithm| {
        let has_parts =
            |own: &Algorithm| !has_chosen_parts(asked) || asked.part_size() == own.part_size();
        distinct.iter().any(|own| same(*own, *asked) && has_parts(own))
    };
    let asked = &update.algorithms;
    if !(asked.is_empty() || asked.len() == distinct.len() && asked.iter().all(is_listed)) {
        return Err(ErrorKind::OtherAlgorithms(distinct));
    }
    let remembered = if assumed { Vec::new() } else { distinct };
    table.changed |= table.settings.algorithms != remembered;
    table.settings.algorithms = remembered;
    Ok(all)
}

/// The algorithms that could have made the digests of a slot, likeliest first.
fn candidates(update: &Update, survey: &Survey, slot: usize) -> Vec<Algorithm> {
    let mut asked = update.algorithms.iter().copied();
    let (None, Some((_, claim))) = (survey.slots[slot], survey.untagged) else {
        return Vec::from_iter(
            survey.slots[slot].map(|tag| asked.find(|own| same(*own, tag)).unwrap_or(tag)),
        );
    };
    let modes = ["sha256", "sha512"].into_iter().flat_map(|inner| {
        [2, 4, 8, 16, 32].into_iter().filter_map(move |j| format!("{inner}-x{j}").parse().ok())
    });
    let likely = asked.chain(survey.slots.iter().flatten().copied()).chain(claim.candidates(&[]));
    let mut candidates: Vec<Algorithm> = Vec::new();
    for own in likely.chain(Algorithm::all()).chain(modes) {
        let fits = own.digest_len() == claim.digest.len()
            && (claim.digest.parts().is_none() || own.part_size().is_some());
        candidates.extend(Some(own).filter(|own| fits && !candidates.contains(own)));
    }
    candidates
}

/// Names of files, each with the digest that it should have in `slot`.
fn samples(scan: &Scan<'_>, table: &Table, slot: usize) -> Vec<(Vec<u8>, DigestBytes)> {
    let mut pairs = Vec::from_iter(scan.samples.iter().flatten().map(|&(_, at)| (at, at)));
    if pairs.is_empty() {
        // All the files may have moved.
        let base = |at| name::split_base(table.name(at)).1;
        let missing: HashMap<_, _> = scan.missing.iter().map(|&at| (base(at), at)).collect();
        let is_full =
            |at: &usize| name::path(table.name(*at)).metadata().is_ok_and(|file| file.len() > 0);
        let moved =
            (scan.listed..table.files.len()).filter_map(|at| Some((at, *missing.get(base(at))?)));
        pairs.extend(moved.filter(|(at, _)| is_full(at)).take(4));
    }
    let sample = |(file, listed)| {
        let (_, value) = packed::entries(table.digests(listed)).find(|(own, _)| *own == slot)?;
        Some((table.name(file).to_vec(), packed::digest(value)))
    };
    pairs.into_iter().filter_map(sample).collect()
}

/// The first candidate, with any part size, that gives the file this digest.
fn try_sample(
    update: &Update,
    file: &[u8],
    digest: &DigestBytes,
    candidates: &[Algorithm],
    report: &mut Report<'_>,
) -> Option<Algorithm> {
    let len = name::path(file).metadata().ok()?.len();
    let sized = |own: &Algorithm| match digest.parts() {
        Some(2..)
            if own.for_len(len).is_ok_and(|own| {
                own.part_size().map(|size| len.div_ceil(size) as u32) != digest.parts()
            }) =>
        {
            own.part_sizes_for(len, digest.parts())
        }
        Some(2..) => [*own].into_iter().chain(own.part_sizes_for(len, digest.parts())).collect(),
        _ => vec![*own],
    };
    let candidates: Vec<_> = candidates.iter().flat_map(sized).collect();
    // The likeliest is nearly always right, and the others together are far slower.
    let (first, rest) = candidates.split_at_checked(1)?;
    [first, rest].into_iter().filter(|group| !group.is_empty()).find_map(|group| {
        let hashed =
            hash(&update.hasher.clone().algorithms(group.iter().copied()).build(), file, report)?;
        hashed.digests.iter().position(|own| own == digest).map(|at| group[at])
    })
}

fn hash(hasher: &FileHasher, file: &[u8], report: &mut Report<'_>) -> Option<HashedFile> {
    let mut run = hasher.run([Input::regular((), name::path(file))]);
    while report.goes_on() {
        match run.next_timeout(TICK) {
            Next::Ready(((), file)) => return file?.ok(),
            Next::Pending => {}
            Next::Done => break,
        }
    }
    None
}

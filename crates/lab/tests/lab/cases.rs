//! The cases cover the registry, and none is optimised away.

use std::collections::HashSet;

use hashlanes::{Algorithm, Cpu};
use hashlanes_lab::case::{BATCH, Case, Id, Input, Kind};
use hashlanes_lab::plan::{LENGTHS, Selection, Suite};

fn cases(selection: Selection) -> Vec<Case> {
    selection.cases(Cpu::detect()).unwrap()
}

#[test]
fn every_registered_algorithm_has_cases() {
    let cases = cases(Selection::default());
    let ids: HashSet<_> = cases.iter().map(|case| &case.id).collect();
    assert_eq!(ids.len(), cases.len());
    for algorithm in Algorithm::all() {
        for len in LENGTHS {
            assert!(ids.contains(&Id::new(Kind::Hash, algorithm, len)), "{algorithm} {len}");
        }
    }
}

#[test]
fn every_case_gives_the_librarys_digests() {
    // The default lengths hash a gigabyte, too much for a debug build.
    let lengths = if cfg!(debug_assertions) { vec![64, 1000] } else { vec![] };
    let cases = cases(Selection { lengths, ..Selection::default() });
    let input = Input::covering(cases.iter().map(|case| &case.id));
    for case in cases.iter().filter(|case| case.id.kind != Kind::Primitive) {
        let algorithm: Algorithm = case.id.name.parse().unwrap();
        let messages = input.messages(&case.id);
        let digests: Vec<_> = messages.iter().flat_map(|m| algorithm.digest(m).to_vec()).collect();
        assert!(case.output(1) == digests, "{}", case.id);
        assert_eq!(
            case.units as usize,
            messages.iter().map(|message| message.len()).sum::<usize>()
        );
    }
}

#[test]
fn a_case_repeats_its_work_under_the_stopwatch() {
    let id = Id::new(Kind::Hash, "count", 3);
    let calls = std::cell::Cell::new(0);
    let case = Case::hashing(id.clone(), &Input::covering([&id]), move |messages| {
        calls.set(calls.get() + 1);
        [[messages[0], &[calls.get()]].concat()]
    });
    assert_eq!(case.run(5, &mut |_| {}), [0u8; 0]);
    assert_eq!(case.output(5), [0, 1, 2, 5]);
}

#[test]
fn uneven_lengths_are_spread_and_shuffled() {
    let id = Id::new(Kind::Uneven, "any", 65536);
    let input = Input::covering([&id]);
    let lengths: Vec<_> = input.messages(&id).iter().map(|message| message.len()).collect();
    assert_eq!(lengths.iter().collect::<HashSet<_>>().len(), BATCH);
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&0), Some(&65536)));
    assert!(!lengths.is_sorted());
}

#[test]
fn a_lane_mode_brings_its_serial_hash() {
    for (mode, serial) in
        [("sha384-x3", "sha384"), ("sha512-w4", "sha512"), ("mh-sha256", "sha256")]
    {
        let algorithms = vec![mode.parse().unwrap()];
        let cases = cases(Selection { algorithms, lengths: vec![100], ..Selection::default() });
        let names: Vec<_> = cases.iter().map(|case| case.id.to_string()).collect();
        assert_eq!(names, [serial, mode].map(|name| format!("hash/{name}/100")));
        assert!(cases.iter().all(|case| case.suites == [Suite::Lanes]));
    }
}

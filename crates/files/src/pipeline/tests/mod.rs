//! Runs on storage that misbehaves.

mod faults;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hashlanes_registry::Algorithm;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

pub(crate) use self::faults::Faults;
use self::faults::mix;
use crate::settings::Settings;
use crate::{FileHasher, FileHasherBuilder, Input, Next, Walk};

fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = mix(seed).to_le_bytes().repeat(len.div_ceil(8));
    bytes.truncate(len);
    // Every block differs, so that none can take another's place unnoticed.
    for (block, number) in bytes.chunks_exact_mut(61).zip(0u32..) {
        block[..4].copy_from_slice(&number.to_le_bytes());
    }
    bytes
}

fn files(specs: impl IntoIterator<Item = (&'static str, usize)>) -> (TempDir, Vec<PathBuf>) {
    let directory = tempfile::tempdir().unwrap();
    let write = |((kind, len), number): ((&str, usize), u64)| {
        let path = directory.path().join(format!("{number:04}.{kind}"));
        fs::write(&path, noise(number, len)).unwrap();
        path
    };
    let paths = specs.into_iter().zip(0..).map(write).collect();
    (directory, paths)
}

fn with(builder: FileHasherBuilder, faults: Faults) -> FileHasher {
    FileHasher(Settings { faults: Some(Arc::new(faults)), ..builder.build().0 })
}

#[test]
fn any_mix_of_faults_gives_the_digests_of_sha256sum() {
    let spec = |n: u64| {
        let kind = [(7, "no-open"), (11, "no-read")].into_iter().find(|(at, _)| n % 29 == *at);
        let len = match n {
            30 | 40 => (4 << 20) + 17,
            60 | 61 => 1 << 20,
            _ if n.is_multiple_of(13) => 65536 * (n as usize % 3),
            _ => 10 + mix(n) as usize % (8 << (n % 16)),
        };
        (kind.map_or("ok", |(_, kind)| kind), len)
    };
    let (directory, paths) = files((0..120).map(spec));
    let algorithms = ["sha256", "sha512", "sha256-x32"].map(|name| name.parse().unwrap());
    let expect = |path: &PathBuf| {
        let bytes = fs::read(path).ok().filter(|_| path.extension().unwrap() == "ok")?;
        let digests = algorithms.map(|algorithm: Algorithm| algorithm.digest(&bytes));
        assert_eq!(digests[0][..], Sha256::digest(&bytes)[..]);
        Some((bytes.len() as u64, digests))
    };
    let expected: Vec<_> = paths.iter().map(expect).collect();
    for seed in 0..12 {
        let count = 1 + seed as usize % 3;
        let builder = FileHasher::builder()
            .algorithms(algorithms[..count].iter().copied())
            .threads([1, 2, 3, 8][seed as usize % 4])
            .io_depth([1, 2, 5, 64, 64][seed as usize % 5])
            .sequential(seed == 7);
        let hasher = with(builder, Faults::seeded(seed));
        let results: Vec<_> = match seed % 2 {
            0 => hasher.hash(Walk::new(directory.path())).collect(),
            _ => hasher.hash_paths(&paths).collect(),
        };
        assert_eq!(results.len(), paths.len());
        for ((result, path), expected) in results.iter().zip(&paths).zip(&expected) {
            let got = result.as_ref().map(|file| (&file.path, file.len, &file.digests[..]));
            let expected = expected.as_ref().map(|(len, digests)| (path, *len, &digests[..count]));
            assert_eq!(got.map_err(|error| &error.path), expected.ok_or(path), "seed {seed}");
        }
    }
}

/// How long `count` small files take on a share that adds 5 ms to each open and read, and the most
/// calls that waited at once.
fn on_slow_share(count: usize, builder: FileHasherBuilder) -> (Duration, usize) {
    let (_directory, paths) = files(vec![("ok", 3000); count]);
    let hasher = with(builder, Faults::share(Duration::from_millis(5)));
    let start = Instant::now();
    for (file, number) in hasher.hash_paths(&paths).zip(0..) {
        assert_eq!(file.unwrap().digests[0][..], Sha256::digest(noise(number, 3000))[..]);
    }
    (start.elapsed(), hasher.0.faults.unwrap().most_waiting.load(Relaxed))
}

#[test]
fn a_slow_share_has_many_calls_in_flight_on_one_thread_and_no_more_than_the_depth() {
    let builder = || FileHasher::builder().threads(1);
    assert!((16..=64).contains(&on_slow_share(2000, builder()).1));
    assert!((2..=4).contains(&on_slow_share(100, builder().io_depth(3)).1));
    assert_eq!(on_slow_share(20, builder().sequential(true)).1, 1);
}

#[test]
#[ignore = "a benchmark, which benches/command.sh runs"]
fn slow_share_speed() {
    let (deep, _) = on_slow_share(2000, FileHasher::builder());
    let (shallow, _) = on_slow_share(2000, FileHasher::builder().io_depth(1));
    println!(
        "{deep:.2?} by default, {shallow:.2?} at depth 1: {:.1}",
        shallow.div_duration_f64(deep)
    );
}

#[test]
fn a_stuck_file_stalls_no_other() {
    let (_directory, paths) = files((0..200).map(|n| (if n == 3 { "stuck" } else { "ok" }, 9000)));
    let gate = paths[3].with_extension("stuck.gate");
    fs::write(&gate, "").unwrap();
    let hasher = with(FileHasher::builder().threads(1).in_order(false), Faults::default());
    let mut run = hasher.run(paths.iter().zip(0..).map(|(path, n)| Input::path(n, path)));
    let mut first: Vec<_> = run.by_ref().take(199).map(|(n, _)| n).collect();
    fs::remove_file(gate).unwrap();
    first.sort_unstable();
    assert!(first.into_iter().eq((0..200).filter(|&n| n != 3)));
    assert!(matches!(run.next(), Some((3, Some(Ok(_))))) && run.next().is_none());
}

#[test]
fn threads_that_run_dry_behind_a_stuck_file_send_the_caller_for_more() {
    let (directory, paths) = files((0..2000).map(|n| (if n == 0 { "stuck" } else { "ok" }, 100)));
    let gate = paths[0].with_extension("stuck.gate");
    let entries = Vec::from_iter(Walk::new(directory.path()).without_stats());
    fs::write(&gate, "").unwrap();
    let mut queue = with(FileHasher::builder().threads(1), Faults::default()).queue();
    let mut entries = entries.into_iter().flatten();
    let mut pushed = 0;
    while !queue.is_supplied() {
        queue.push(Input::entry((), entries.next().expect("enough to supply a thread")));
        pushed += 1;
    }
    // Most reports are then waiting, and the very first look finds the thread idle.
    while queue.progress().bytes_read < 100 * pushed * 3 / 4 {
        std::thread::sleep(Duration::from_millis(1));
    }
    // A caller who is kept waiting gets the stuck file instead.
    let late = gate.clone();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(60));
        fs::remove_file(late)
    });
    assert!(matches!(queue.pop_timeout(Duration::from_secs(600)), Next::Pending));
    fs::remove_file(gate).unwrap();
}

#[test]
#[should_panic = "the storage is on fire"]
fn a_panic_on_another_thread_reaches_the_caller() {
    let (_directory, paths) = files((0..200).map(|n| (if n == 90 { "panic" } else { "ok" }, 9000)));
    with(FileHasher::builder(), Faults::default()).hash_paths(&paths).for_each(drop);
}

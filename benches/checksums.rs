//! `cargo bench --bench checksums`: MD5, SHA-1 and BLAKE2b on one core, beside their rivals.
//!
//! Arguments choose among `md5`, `sha1`, `blake2b`, `part-full` and `short`; with none, all run.
//! Messages lie a power of two apart, where all lanes compete for one set of the level-1 cache.
//! The argument `staggered` moves them to different sets.
//!
//! On a shared machine the speed of vector code changes from one second to the next. So the cases
//! of a table take turns in slices of a fraction of a millisecond, and each ratio is the median of
//! several rounds. OpenSSL runs as `openssl speed`, for a second before each round.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use blake2b_simd::many::HashManyJob;
use hashlanes::Inputs;
use hashlanes::{Algorithm, Blake2b, BlockHash, Cpu, Md5, Serial, Sha1};

const ROUNDS: usize = 5;
/// The length of each of many messages. It is the longest that `openssl speed` times by default.
const LEN: usize = 16 << 10;
/// A multiple of every kernel's width.
const COUNT: usize = 96;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Work that returns how many bytes it hashed.
type Case<'a> = &'a mut dyn FnMut() -> usize;

fn main() -> ExitCode {
    let Err(error) = bench() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn bench() -> Result<()> {
    let cpu = Cpu::from_env().map_err(|cause| format!("HASHLANES_BACKEND: {cause}"))?;
    let mut names =
        BTreeSet::from_iter(std::env::args().skip(1).filter(|name| !name.starts_with('-')));
    let stride = if names.remove("staggered") { LEN + 192 } else { LEN };
    let chosen = |name: &str| names.is_empty() || names.contains(name);
    let data = Vec::from_iter((0..COUNT * stride).map(|i| (i % 251) as u8));
    let messages = Vec::from_iter(data.chunks(stride).map(|message| &message[..LEN]));
    println!("hashlanes runs on {cpu}; its rivals choose their own. Above 1, it is faster.");

    if chosen("md5") {
        let (engine, mut digests) = (md5_many::Md5Many::new(), [[0; 16]; COUNT]);
        let mut rival = || {
            engine.hash_many(&messages, black_box(&mut digests));
            COUNT * LEN
        };
        compare::<Md5>(cpu, "md5", &messages, Some(("md5-many", &mut rival)))?;
        assert_eq!(digests[1], Algorithm::MD5.digest(messages[1])[..]);
    }
    if chosen("sha1") {
        compare::<Sha1>(cpu, "sha1", &messages, None)?;
    }
    if chosen("blake2b") {
        let (parameters, mut digest) = (blake2b_simd::Params::new(), None);
        let mut rival = || {
            let mut jobs =
                Vec::from_iter(messages.iter().map(|m| HashManyJob::new(&parameters, m)));
            blake2b_simd::many::hash_many(&mut jobs);
            digest = Some(jobs[1].to_hash());
            COUNT * LEN
        };
        compare::<Blake2b>(cpu, "blake2b512", &messages, Some(("blake2b_simd", &mut rival)))?;
        assert_eq!(digest.ok_or("no round ran")?, Algorithm::BLAKE2B.digest(messages[1])[..]);
    }
    if chosen("part-full") {
        for blocks in [1, 4, 128] {
            part_full::<<Md5 as Serial>::Hash>(cpu, &messages, blocks);
            part_full::<<Sha1 as Serial>::Hash>(cpu, &messages, blocks);
            part_full::<<Blake2b as Serial>::Hash>(cpu, &messages, blocks);
        }
    }
    if chosen("short") {
        let messages = Vec::from_iter(data.chunks(32).take(COUNT));
        short::<Md5>(cpu, &messages);
        short::<Sha1>(cpu, &messages);
        short::<Blake2b>(cpu, &messages);
    }
    Ok(())
}

fn in_lanes<D: Serial>(cpu: Cpu, messages: &[&[u8]]) -> impl FnMut() -> usize {
    let mut digests = vec![hashlanes::Output::<D>::default(); messages.len()];
    move || {
        hashlanes::hash_many_into::<D>(cpu, black_box(messages), black_box(&mut digests));
        messages.len() * messages[0].len()
    }
}

fn in_a_loop<D: Serial>(cpu: Cpu, messages: &[&[u8]]) -> usize {
    use hashlanes::Digest;

    for message in black_box(messages) {
        black_box(hashlanes::Hasher::<D::Hash>::with_cpu(cpu).chain_update(message).finalize());
    }
    messages.len() * messages[0].len()
}

/// Prints many messages and one message beside OpenSSL, and many beside a rival's batch call.
fn compare<D: Serial>(
    cpu: Cpu,
    openssl_name: &str,
    messages: &[&[u8]],
    mut rival: Option<(&str, Case<'_>)>,
) -> Result<()> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let theirs = openssl(openssl_name)?;
        let mut many = in_lanes::<D>(cpu, messages);
        let mut one = || in_a_loop::<D>(cpu, &messages[..COUNT / 8]);
        let mut cases: Vec<Case<'_>> = vec![&mut many, &mut one];
        if let Some((_, work)) = &mut rival {
            cases.push(work);
        }
        rounds.push(
            [
                vec![Speed { mean: theirs, peak: theirs }],
                speeds(&mut cases, Duration::from_secs(1)),
            ]
            .concat(),
        );
    }
    let row = |work: &str, ours: usize, rival: &str, theirs: usize| {
        let speed = |case: usize| sorted(rounds.iter().map(|round| round[case].mean))[ROUNDS / 2];
        let peak = |case: usize| sorted(rounds.iter().map(|round| round[case].peak))[ROUNDS - 1];
        let ratios = sorted(rounds.iter().map(|round| round[ours].mean / round[theirs].mean));
        println!(
            "{:7} {work:4} {:5.2} GB/s (peak {:5.2})  {rival:12} {:5.2} GB/s (peak {:5.2})  \
             ratio {:5.2} ({:.2} to {:.2})",
            D::Hash::INFO.name,
            speed(ours),
            peak(ours),
            speed(theirs),
            peak(theirs),
            ratios[ROUNDS / 2],
            ratios[0],
            ratios[ROUNDS - 1],
        );
    };
    row("one", 2, "openssl", 0);
    row("many", 1, "openssl", 0);
    if let Some((name, _)) = rival {
        row("many", 1, name, 3);
    }
    Ok(())
}

/// Prints the lane kernels over the serial one, for each number of busy lanes.
fn part_full<H: BlockHash>(cpu: Cpu, messages: &[&[u8]], blocks: usize) {
    print!("{:7} {blocks:3} blocks:", H::INFO.name);
    let len = blocks * H::BLOCK_LEN;
    for count in 2..=H::width(cpu) {
        let messages = &messages[..count];
        let [mut many, mut each] = [0; 2].map(|_| vec![H::initial(); count]);
        let mut lanes = || {
            H::lanes(cpu, black_box(&mut many), Inputs::contiguous(messages, len));
            count * len
        };
        let mut serial = || {
            for (state, message) in each.iter_mut().zip(messages) {
                H::serial(cpu, black_box(state), &message[..len]);
            }
            count * len
        };
        print!(" {count}: {:.2}", quick_ratio(&mut lanes, &mut serial));
    }
    println!();
}

/// Prints batches of short messages over a loop, padding and scheduling included.
fn short<D: Serial>(cpu: Cpu, messages: &[&[u8]]) {
    print!("{:7} {} bytes:", D::Hash::INFO.name, messages[0].len());
    for count in [2, 3, 4, 8, 24, COUNT] {
        let messages = &messages[..count];
        let ratio =
            quick_ratio(&mut in_lanes::<D>(cpu, messages), &mut || in_a_loop::<D>(cpu, messages));
        print!(" {count}: {ratio:.2}");
    }
    println!();
}

fn quick_ratio<'a>(ours: Case<'a>, theirs: Case<'a>) -> f64 {
    let mut cases = [ours, theirs];
    let ratios = sorted((0..ROUNDS).map(|_| {
        let speeds = speeds(&mut cases, Duration::from_millis(4));
        speeds[0].mean / speeds[1].mean
    }));
    ratios[ROUNDS / 2]
}

/// In GB/s.
#[derive(Clone, Copy)]
struct Speed {
    mean: f64,
    /// That of the fastest slice, when the core's other thread was most likely idle.
    peak: f64,
}

/// The speed of each case, when they take turns for `duration`.
fn speeds(cases: &mut [Case<'_>], duration: Duration) -> Vec<Speed> {
    let mut slices = vec![Vec::new(); cases.len()];
    let start = Instant::now();
    while start.elapsed() < duration {
        for (case, slices) in cases.iter_mut().zip(&mut slices) {
            let (start, mut bytes) = (Instant::now(), 0);
            while bytes < LEN {
                bytes += case();
            }
            slices.push(start.elapsed().as_nanos() as f64 / bytes as f64);
        }
    }
    Vec::from_iter(slices.into_iter().map(|nanoseconds_per_byte| Speed {
        mean: nanoseconds_per_byte.len() as f64 / nanoseconds_per_byte.iter().sum::<f64>(),
        peak: 1.0 / nanoseconds_per_byte.into_iter().fold(f64::MAX, f64::min),
    }))
}

/// The GB/s of one second of `openssl speed`.
fn openssl(name: &str) -> Result<f64> {
    let output = Command::new("openssl")
        .args([
            "speed",
            "-mr",
            "-elapsed",
            "-seconds",
            "1",
            "-bytes",
            &LEN.to_string(),
            "-evp",
            name,
        ])
        .output()
        .map_err(|cause| format!("cannot run openssl: {cause}"))?;
    // The result is the last field of a line such as `+F:22:md5:612345678.90`.
    let text = String::from_utf8_lossy(&output.stdout);
    let line = text.lines().find(|line| line.starts_with("+F:"));
    let speed = line.and_then(|line| line.rsplit(':').next()?.parse::<f64>().ok());
    Ok(speed.ok_or_else(|| format!("openssl speed gave no result for {name}"))? / 1e9)
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values
}

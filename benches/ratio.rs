//! Timing our code beside a rival's on a noisy machine.
//!
//! The two take turns in short rounds, so that both see the same load and clock. Other work on
//! the machine only ever adds time, so the result is the ratio of their fastest rounds.

#![allow(dead_code, reason = "each benchmark uses some of it")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use hashlanes_testkit::noise;

/// How long one comparison takes, unless a single call is slow.
const ROW: Duration = Duration::from_millis(150);
const ROUND: Duration = Duration::from_micros(100);

/// Seconds for one call of `work`, as the mean of `calls`.
fn time(calls: u32, work: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| work());
    start.elapsed().as_secs_f64() / f64::from(calls)
}

/// Whether the command line selects this row: it names no word, or only words that the row has.
pub fn is_selected(row: &str) -> bool {
    std::env::args().skip(1).all(|word| word.starts_with('-') || row.contains(&word))
}

/// Prints a row with our time and the fastest rival's, and how many times as fast ours is.
pub fn compare(work: &str, ours: &mut dyn FnMut(), rivals: &mut [(&str, &mut dyn FnMut())]) {
    if !is_selected(work) {
        return;
    }
    time(1, rivals[0].1);
    let once = Duration::from_secs_f64(time(3, rivals[0].1));
    let calls = ROUND.div_duration_f64(once).clamp(1.0, 1e5) as u32;
    let (mut our_best, mut their_best, mut fastest) = (f64::MAX, f64::MAX, "");
    let start = Instant::now();
    while start.elapsed() < ROW.max(20 * once) {
        our_best = our_best.min(1e9 * time(calls, ours));
        for (name, theirs) in &mut *rivals {
            let nanoseconds = 1e9 * time(calls, theirs);
            if nanoseconds < their_best {
                (their_best, fastest) = (nanoseconds, name);
            }
        }
    }
    let ratio = their_best / our_best;
    println!("{work:<56} {our_best:>10.0} ns  {fastest:<14} {their_best:>10.0} ns  {ratio:>5.2}x");
}

/// Compares two ways to fill `count` digests, which must agree.
pub fn compare_digests<const N: usize>(
    work: &str,
    rival: &str,
    count: usize,
    mut ours: impl FnMut(&mut [[u8; N]]),
    mut theirs: impl FnMut(&mut [[u8; N]]),
) {
    if !is_selected(work) {
        return;
    }
    let (mut our_digests, mut their_digests) = (vec![[0; N]; count], vec![[0; N]; count]);
    ours(&mut our_digests);
    theirs(&mut their_digests);
    assert!(our_digests == their_digests, "{work}: {rival} disagrees");
    assert!(our_digests.iter().any(|digest| *digest != [0; N]), "{work}: nothing was written");
    let theirs = &mut || theirs(black_box(&mut their_digests));
    compare(work, &mut || ours(black_box(&mut our_digests)), &mut [(rival, theirs)]);
}

/// Hashes the messages one after another.
pub fn each<M: AsRef<[u8]>, const N: usize>(
    messages: impl IntoIterator<Item = M>,
    digests: &mut [[u8; N]],
    hash: impl Fn(&[u8]) -> [u8; N],
) {
    for (message, digest) in messages.into_iter().zip(digests) {
        *digest = hash(black_box(message.as_ref()));
    }
}

/// Messages whose lengths are spread evenly from `least` to `most`, in no order.
pub fn messages(count: usize, least: usize, most: usize) -> Vec<Vec<u8>> {
    let dice = noise(1, 4 * count);
    let len = |die: &[u8; 4]| least + u32::from_le_bytes(*die) as usize % (most - least + 1);
    dice.as_chunks().0.iter().zip(0..).map(|(die, seed)| noise(seed, len(die))).collect()
}

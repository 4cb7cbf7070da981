//! The part sizes of S3 uploads. A digest does not say its part size, but N parts bound it:
//! `ceil(len / N) <= size <= floor((len - 1) / (N - 1))`.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

const MIB: u64 = 1 << 20;
/// The part size of aws-cli and boto3.
pub const DEFAULT: u64 = 8 * MIB;
/// The most parts that S3 takes.
pub const MAX_PARTS: u64 = 10_000;
/// S3 takes no part above 5 GiB. It takes none below 5 MiB either, but stores like it do.
pub const RANGE: RangeInclusive<u64> = 1 << 10..=5 << 30;
/// How many sizes [`likely`] gives at most. Each costs one more hash of the file.
pub const MAX_TRIES: usize = 32;

/// The part size that aws-cli uses for a file: its default, doubled until the parts are few enough.
pub fn default_for(len: u64) -> u64 {
    len.div_ceil(MAX_PARTS).next_power_of_two().clamp(DEFAULT, *RANGE.end())
}

/// The sizes that cut `len` bytes into `parts` parts, two or more, likeliest first.
#[inline]
pub fn likely(len: u64, parts: u64) -> Vec<u64> {
    /// aws-cli; rclone and most SDKs; s3cmd; minio-go; the web console; minio-go's streams; rclone's
    /// copies within S3.
    const CLIENTS: [u64; 7] =
        [DEFAULT, 5 * MIB, 15 * MIB, 16 * MIB, 17_179_870, 528 * MIB, 4768 * MIB];
    // The Go SDK's, once its default would make too many parts.
    let go_sdk = Some(len / MAX_PARTS + 1).filter(|&size| size > 5 * MIB);
    let least = len.div_ceil(parts).max(*RANGE.start());
    let most = (len.saturating_sub(1) / (parts - 1)).min(*RANGE.end());
    let multiples = |unit: u64| (least.div_ceil(unit)..=most / unit).map(move |n| n * unit);
    // Sometimes so few sizes that S3 allows are left that all can be tried.
    let allowed = least.max(5 * MIB)..=most;
    let few = most.saturating_sub(*allowed.start()) < MAX_TRIES as u64 / 2;

    let mut sizes = Vec::new();
    let guesses = CLIENTS
        .into_iter()
        .chain(go_sdk)
        .chain((0..u64::BITS).rev().map(|power| 1 << power))
        .chain(allowed.take_while(|_| few))
        .chain([25 * MIB, 5 * MIB, MIB, 1_000_000].into_iter().flat_map(multiples))
        .chain([least]);
    for size in guesses.filter(|size| (least..=most).contains(size)) {
        if sizes.len() == MAX_TRIES {
            break;
        } else if !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    sizes
}

//! The registry's entries for every length of BLAKE2b. They are data, and share all their code.

use hashlanes_core::Security;
use hashlanes_core::erased::{Entry, Kernels};

use super::{Blake2b, State, info, initial};

static KERNELS: Kernels<State> = Kernels::of::<Blake2b>().starting_at(initial);

const fn entry(name: &'static str, bits: usize) -> Entry {
    let mut info = info(name);
    // SHA-1's 160 bits are the fewest for which RFC 7693 has a parameter set.
    if bits < 160 {
        info = info.note("too short to resist collisions; guards against accidents only");
        info.security = Security::Broken;
    }
    let entry = Entry::of_blocks(info, bits / 8, &KERNELS);
    if matches!(bits, 256 | 512) { entry } else { entry.unlisted() }
}

macro_rules! entries {
    ($($bits:literal)*) => {
        &[entry("blake2b", 512), $(entry(concat!("blake2b-", $bits), $bits)),*]
    };
}

/// One entry for each length.
pub const ALGORITHMS: &[Entry] = entries!(
    8 16 24 32 40 48 56 64 72 80 88 96 104 112 120 128 136 144 152 160 168
    176 184 192 200 208 216 224 232 240 248 256 264 272 280 288 296 304 312 320 328 336
    344 352 360 368 376 384 392 400 408 416 424 432 440 448 456 464 472 480 488 496 504
);

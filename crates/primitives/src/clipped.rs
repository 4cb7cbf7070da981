//! Loads that overlap an end of their slice.
//!
//! Copying the bytes into a buffer of zeros is slow: a load from bytes that were just stored in
//! other pieces waits until all earlier work has retired. AVX-512 has a masked load. Elsewhere each
//! lane comes from the nearest 16 bytes inside the slice, moved by a shuffle that brings in zeros.
//! Masks, shuffles and addresses depend on positions alone.

use crate::Vector;
use crate::vector::ZERO;

/// How far a lane can be shifted either way. A vector that starts a vector's length outside its
/// slice is all zeros, and so is any that starts further out.
const REACH: usize = 256;

/// The 16 bytes from `REACH + n` on shuffle a lane down by `n` bytes, or up for a negative `n`.
static SHIFTS: [u8; 2 * REACH + 16] = {
    let (mut table, mut i) = ([ZERO; 2 * REACH + 16], 0);
    while i < 16 {
        table[REACH + i] = i as u8;
        i += 1;
    }
    table
};

/// The indices for [`Vector::lookup`] that move each lane's bytes down by fewer than 256 places, or up
/// if `places` is negative, and bring in zeros.
#[inline(always)]
pub fn shift_down<V: Vector>(token: V::Token, places: isize) -> V {
    let at = (places as usize).wrapping_add(REACH) % (2 * REACH);
    V::broadcast(V::Lane::load(token, &SHIFTS[at..]))
}

/// One bit for each of the 64 bytes from `start` on that lies in a slice of `len` bytes.
#[inline(always)]
#[allow(dead_code, reason = "only x86 has masked loads")]
pub(crate) fn inside(len: usize, start: isize) -> u64 {
    // Shifts in place of the table would be vectorised, and take three times as long.
    static LOW_BITS: [u64; 65] = {
        let (mut table, mut count) = ([0; 65], 1);
        while count <= 64 {
            table[count] = u64::MAX >> (64 - count);
            count += 1;
        }
        table
    };
    // The difference wraps only if `start` is far before the slice, and then selects nothing.
    let before = |end: usize| LOW_BITS[(end as isize).wrapping_sub(start).clamp(0, 64) as usize];
    before(len) & !before(0)
}

/// [`Vector::load_clipped`] without masks.
#[inline(always)]
pub(crate) fn by_shuffles<V: Vector>(token: V::Token, bytes: &[u8], start: isize) -> V {
    const { assert!(2 * 16 * V::LANES <= REACH) };
    let start = start.max(-16 * V::LANES as isize).min(bytes.len() as isize);
    let Some(last) = bytes.len().checked_sub(16) else {
        let short = V::broadcast(V::Lane::load(token, &short_bytes(bytes)));
        return short.lookup(V::from_lanes(
            #[inline(always)]
            |i| shift_down(token, start + 16 * i as isize),
        ));
    };
    let lanes: [_; 8] = crate::each!(|i| {
        let wanted = start.wrapping_add(16 * i as isize);
        let from = (wanted.max(0) as usize).min(last);
        (from, wanted.wrapping_sub(from as isize))
    });
    let shifts = V::from_lanes(
        #[inline(always)]
        |i| shift_down(token, lanes[i].1),
    );
    let loaded = V::from_lanes(
        #[inline(always)]
        // SAFETY: the position is at most `last`, from which the slice has 16 bytes.
        |i| V::Lane::load(token, unsafe { &*bytes.as_ptr().add(lanes[i].0).cast::<[u8; 16]>() }),
    );
    loaded.lookup(shifts)
}

/// Fewer than 16 bytes, then zeros.
#[inline(always)]
fn short_bytes(bytes: &[u8]) -> [u8; 16] {
    let len = bytes.len();
    let (low, high) = if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let rest = u64::from_le_bytes(*last) >> 8 >> (8 * (15 - len) % 64);
        (u64::from_le_bytes(*first), rest)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let rest = u64::from(u32::from_le_bytes(*last)) << (8 * (len - 4));
        (u64::from(u32::from_le_bytes(*first)) | rest, 0)
    } else if len != 0 {
        let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
        (byte(0) | byte(len / 2) | byte(len - 1), 0)
    } else {
        (0, 0)
    };
    (u128::from(low) | u128::from(high) << 64).to_le_bytes()
}

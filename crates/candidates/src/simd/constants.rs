//! What SIMD's 36 steps and its expansion take from tables.

/// The row of the expanded block that each step adds. Rows 32 to 35 are the old state.
pub(super) const ORDER: [usize; 36] = [
    4, 6, 0, 2, 7, 5, 3, 1, 15, 11, 12, 8, 9, 13, 10, 14, 17, 18, 23, 20, 22, 21, 16, 19, 30, 24,
    25, 31, 27, 29, 28, 26, 32, 33, 34, 35,
];

/// What the first and the second sixteen rows multiply their values by.
pub(super) const SPREADERS: [i16; 2] = [185, 233];

/// The powers of 41, which has order 256 modulo 257, from -128 to 128. Their squares serve the
/// small sizes.
pub(super) static POWERS: [i16; 256] = {
    let mut powers = [1; 256];
    let mut i = 1;
    while i < 256 {
        powers[i] = centered(powers[i - 1] as i32 * 41);
        i += 1;
    }
    powers
};

/// The residue modulo 257 from -128 to 128.
pub(super) const fn centered(value: i32) -> i16 {
    // Adding a multiple of 257 allows an unsigned remainder, which compiles to no branch.
    ((value + 128 + (257 << 20)) as u32 % 257) as i16 - 128
}

/// What step `t` rotates the old and the new row A by.
#[inline(always)]
pub(super) const fn rotations(t: usize) -> (u32, u32) {
    const ROUNDS: [[u32; 4]; 5] =
        [[3, 23, 17, 27], [28, 19, 22, 7], [29, 9, 15, 5], [4, 13, 10, 25], [4, 13, 10, 25]];
    (ROUNDS[t / 8][t % 4], ROUNDS[t / 8][(t + 1) % 4])
}

/// Step `t` adds word `j ^ exchange` of the old row A to word `j` of the new.
#[inline(always)]
pub(super) const fn exchange(width: usize, t: usize) -> usize {
    if width == 4 { 1 + t % 3 } else { [1, 6, 2, 3, 5, 7, 4][t % 7] }
}

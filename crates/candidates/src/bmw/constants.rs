//! The constants of both word sizes.

use hashlanes_primitives::Word;

use crate::words::from_low_bits;

/// What differs between the two word sizes.
pub trait BmwWord: Word {
    /// The right shift, the left shift and the two rotations that s0 to s4 XOR together. Those of
    /// s4 cancel.
    const S: [[u32; 4]; 5];
    /// The rotations of the odd terms in the expansion.
    const R: [u32; 7];

    /// The constant in expanded word `16 + j`.
    #[inline(always)]
    fn expansion_constant(j: usize) -> Self {
        from_low_bits((16 + j as u64) * (0x0555_5555_5555_5555 >> (64 - Self::BITS)))
    }
}

impl BmwWord for u32 {
    const S: [[u32; 4]; 5] =
        [[1, 3, 4, 19], [1, 2, 8, 23], [2, 1, 12, 25], [2, 2, 15, 29], [1, 0, 1, 1]];
    const R: [u32; 7] = [3, 7, 13, 16, 19, 23, 27];
}

impl BmwWord for u64 {
    const S: [[u32; 4]; 5] =
        [[1, 3, 4, 37], [1, 2, 13, 43], [2, 1, 19, 53], [2, 2, 28, 59], [1, 0, 1, 1]];
    const R: [u32; 7] = [5, 11, 27, 32, 37, 43, 53];
}

/// Sum `j` of the first stage takes the words at these distances after `j`, wrapping round.
pub(super) const DISTANCES: [usize; 5] = [5, 7, 10, 13, 14];

/// Whether sum `j` subtracts its word at `DISTANCES[term]`.
#[inline(always)]
pub(super) const fn subtracts(j: usize, term: usize) -> bool {
    const SIGNS: [&[u8; 5]; 16] = [
        b"+-+++", b"+-++-", b"++-++", b"+-++-", b"+--++", b"+-+-+", b"-+--+", b"--+--", //
        b"+-+--", b"++-+-", b"+---+", b"---++", b"++--+", b"+++++", b"+-+--", b"---++",
    ];
    SIGNS[j][term] == b'-'
}

// The shifts of the last stage: left, or right where negative.
pub(super) const Z_SHIFTS: [i32; 8] = [5, -7, -5, -1, -3, 6, -4, -11];
pub(super) const Q_SHIFTS: [i32; 8] = [-5, 8, 5, 5, 0, -6, 6, 2];
pub(super) const Y_SHIFTS: [i32; 8] = [8, -6, 6, 4, -3, -4, -7, -2];

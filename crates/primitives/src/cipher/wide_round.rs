//! A round on eight columns from two AES rounds.

use crate::portable::SHIFT_ROWS;
use crate::{Blocks, Simd, Vector, each};

/// An AES round on eight columns, held as two halves.
///
/// Exchanging some bytes between the halves and shuffling each half makes AES's ShiftRows finish
/// the wider move.
#[derive(Clone, Copy, Debug)]
pub struct WideRound {
    crossing: [u8; 16],
    shuffle: [u8; 16],
    /// Both steps at once, as indices into one half followed by the other.
    sources: [u8; 16],
}

impl WideRound {
    /// The round of Rijndael with a 256-bit block.
    pub const RIJNDAEL: Self = Self::new([0, 1, 3, 4]);

    /// Row `r` moves left by `shifts[r]` columns. Panics if that is more than four.
    pub const fn new(shifts: [usize; 4]) -> Self {
        let mut round = Self { crossing: [0; 16], shuffle: [0; 16], sources: [0; 16] };
        let mut i = 0;
        while i < 16 {
            assert!(shifts[i % 4] <= 4, "a row moves by four columns at most");
            let column = i / 4 + shifts[i % 4];
            let source = column % 4 * 4 + i % 4;
            round.crossing[source] = if column >= 4 { 0xff } else { 0 };
            round.shuffle[SHIFT_ROWS[i] as usize] = source as u8;
            round.sources[SHIFT_ROWS[i] as usize] = (4 * column + i % 4) as u8;
            i += 1;
        }
        round
    }

    /// SubBytes, the rows' moves, MixColumns, then XOR with `keys`.
    #[inline(always)]
    pub fn apply<B: Blocks>(&self, halves: [B; 2], keys: [B; 2]) -> [B; 2] {
        let moved = self.prepare(halves);
        each!(|i| moved[i].aes_round(keys[i]))
    }

    /// The same without MixColumns.
    #[inline(always)]
    pub fn apply_last<B: Blocks>(&self, halves: [B; 2], keys: [B; 2]) -> [B; 2] {
        let moved = self.prepare(halves);
        each!(|i| moved[i].aes_last_round(keys[i]))
    }

    #[inline(always)]
    fn prepare<B: Blocks>(&self, halves: [B; 2]) -> [B; 2] {
        if const { B::Token::GFNI && B::LANES == 1 } {
            let lanes = [halves[0].lane(0), halves[1].lane(0)];
            return each!(|i| B::broadcast(lanes[i].permute8_pair(lanes[1 - i], &self.sources)));
        }
        let crossing = halves[0].constant(self.crossing);
        // Left in sight, a blend and its shuffle become two shuffles and an OR.
        let blended: [B; 2] = each!(|i| crossing.select(halves[1 - i], halves[i]).opaque());
        each!(|i| blended[i].shuffle_bytes(self.shuffle))
    }
}

//! Hamsi's linear expansion, with no address that depends on the message.
//!
//! A byte of the result is the sum of one 16-entry table for each nibble of the block, and a vector
//! lookup serves that for 16 blocks in each lane. A few blocks take one masked sum for each bit.
//! With GFNI it is the sum of one bit matrix for each byte of the block, for 8 blocks at once.

use hashlanes_primitives::{Simd, Vector, Words};

use super::round::place;

/// The blocks in a 256-bit lookup.
const MAX_BATCH: usize = 32;
/// The fewest blocks for which lookups beat masks.
const MIN_BATCH: usize = 6;

/// Expands blocks of `BLOCK` bytes to `LEN`, eight times as many. The results are little-endian
/// words in the order of [`place`].
#[repr(C, align(64))]
pub(super) struct Code<const BLOCK: usize, const LEN: usize> {
    /// What each bit of the block adds.
    bits: [[u8; LEN]; LEN],
    /// For each byte of the result and of the block, what the low and the high nibble add.
    nibbles: [[[[u8; 16]; 2]; BLOCK]; LEN],
    /// For each byte of the block and of the result, the matrix from one to the other.
    matrices: [[[u8; 8]; LEN]; BLOCK],
}

impl<const BLOCK: usize, const LEN: usize> Code<BLOCK, LEN> {
    pub(super) const fn new<const WORDS: usize>(generator: &[[u32; WORDS]]) -> Self {
        let mut code = Self {
            bits: [[0; LEN]; LEN],
            nibbles: [[[[0; 16]; 2]; BLOCK]; LEN],
            matrices: [[[0; 8]; LEN]; BLOCK],
        };
        let mut n = 0;
        while n < LEN * WORDS {
            let (bit, i) = (n / WORDS, n % WORDS);
            let (own, other) = (generator[bit / 2][i], generator[bit / 2][i ^ (WORDS / 2)]);
            let word = match (bit % 2, 2 * i / WORDS) {
                (0, _) => own,
                (_, 0) => other,
                _ => own ^ other,
            };
            code.bits[bit].as_chunks_mut().0[place(WORDS, i)] = word.to_le_bytes();
            n += 1;
        }
        let mut n = 0;
        while n < LEN * LEN {
            let (bit, byte) = (n / LEN, n % LEN);
            let (table, weight) = (&mut code.nibbles[byte][bit / 8][bit / 4 % 2], 1 << (bit % 4));
            let mut below = 0;
            while below < weight {
                table[weight + below] = table[below] ^ code.bits[bit][byte];
                below += 1;
            }
            let mut row = 0;
            while row < 8 {
                code.matrices[bit / 8][byte][7 - row] |=
                    (code.bits[bit][byte] >> row & 1) << (bit % 8);
                row += 1;
            }
            n += 1;
        }
        code
    }

    /// Expands `blocks` and hands them to `consume`, some at a time.
    #[inline(always)]
    pub(super) fn expand<S: Simd>(
        &self,
        simd: S,
        blocks: &[[u8; BLOCK]],
        mut consume: impl FnMut(&[[u8; LEN]]),
    ) {
        let mut expanded = [[0; LEN]; MAX_BATCH];
        for batch in blocks.chunks(MAX_BATCH) {
            if const { S::REGISTERS == 0 } || batch.len() < MIN_BATCH {
                for (block, expanded) in batch.iter().zip(&mut expanded) {
                    self.by_masks::<S::V256>(simd, block, expanded);
                }
            } else if const { S::REGISTERS > 0 } {
                let mut spare = [[0; BLOCK]; MAX_BATCH];
                let whole = batch.try_into().unwrap_or_else(|_| {
                    spare[..batch.len()].copy_from_slice(batch);
                    &spare
                });
                simd.enter(
                    #[inline(always)]
                    || self.by_lookups::<S::V256>(simd, whole, &mut expanded),
                );
            }
            consume(&expanded[..batch.len()]);
        }
    }

    /// Expands up to eight blocks, with GFNI on 512-bit vectors. The results follow one another.
    #[inline(always)]
    pub(super) fn by_matrices<V: Vector>(
        &self,
        token: V::Token,
        blocks: &[[u8; BLOCK]],
    ) -> [V; BLOCK] {
        let mut spare = [[0; BLOCK]; 8];
        let whole: &[_; 8] = blocks.try_into().unwrap_or_else(|_| {
            spare[..blocks.len()].copy_from_slice(blocks);
            &spare
        });
        let bytes = V::gather(token, |lane| &whole.as_flattened()[16 * lane % (8 * BLOCK)..]);
        let mut sums = [V::splat_word(token, 0_u32); BLOCK];
        // Hidden, or the optimiser copies the matrices to the stack on every call.
        for (i, matrices) in core::hint::black_box(&self.matrices).iter().enumerate() {
            // Byte `i` of the eight blocks, in every 64 bits.
            let starts = V::splat_word(token, 0x0706_0504_0302_0100 * BLOCK as u64);
            let mut indices = [0; 64];
            starts.add::<u8>(V::splat_word(token, 0x0101_0101 * i as u32)).store(&mut indices);
            let column = bytes.permute8(&indices);
            sums = each!(|j| {
                sums[j] ^ column.gf_affine::<0>(V::load(token, &matrices.as_flattened()[64 * j..]))
            });
        }
        deinterleave(deinterleave(deinterleave(sums)))
    }

    #[inline(always)]
    fn by_masks<V: Vector>(&self, token: V::Token, block: &[u8; BLOCK], expanded: &mut [u8; LEN]) {
        let mut sums = [V::splat_word(token, 0_u32); 2];
        for (&byte, rows) in block.iter().zip(self.bits.as_chunks::<8>().0) {
            for bit in 0..8 {
                // Hidden, so that the mask cannot turn into a branch.
                let mask = u64::from(byte >> bit & 1).wrapping_neg().opaque();
                for i in 0..LEN / 32 {
                    let row = V::load(token, &rows[bit][32 * i..]);
                    sums[i] = sums[i] ^ (row & V::splat_word(token, mask));
                }
            }
        }
        for i in 0..LEN / 32 {
            sums[i].store(&mut expanded[32 * i..]);
        }
    }

    #[inline(always)]
    fn by_lookups<V: Vector>(
        &self,
        token: V::Token,
        blocks: &[[u8; BLOCK]; MAX_BATCH],
        expanded: &mut [[u8; LEN]; MAX_BATCH],
    ) {
        let bytes = blocks.as_flattened();
        let columns: [V; BLOCK] =
            transpose(each!(|i| V::gather(token, |lane| &bytes[16 * (BLOCK * lane + i)..])));
        let low = columns[0].constant([15; 16]);
        let nibbles: [[V; 2]; BLOCK] =
            each!(|i| [columns[i] & low, columns[i].shr::<u16>(4) & low]);
        for (group, tables) in self.nibbles.as_chunks::<16>().0.iter().enumerate() {
            let sums: [V; 16] = transpose(each!(|byte| {
                let mut sum = V::splat_word(token, 0_u32);
                for i in 0..BLOCK {
                    let [low, high]: [V; 2] =
                        each!(|n| V::splat(token, &tables[byte][i][n]).lookup(nibbles[i][n]));
                    sum = sum ^ (low ^ high).opaque();
                }
                sum
            }));
            for block in 0..16 {
                sums[block].lane(0).store(&mut expanded[block][16 * group..]);
                sums[block].lane(1).store(&mut expanded[16 + block][16 * group..]);
            }
        }
    }
}

/// Turns 16 records of `N` bytes, one after another, into `N` records of 16, in each lane.
#[inline(always)]
fn transpose<V: Vector, const N: usize>(x: [V; N]) -> [V; N] {
    interleave(interleave(interleave(interleave(x))))
}

/// Alternates the bytes of the first half of the vectors with those of the second.
#[inline(always)]
fn interleave<V: Vector, const N: usize>(x: [V; N]) -> [V; N] {
    each!(|i| {
        let (first, second) = (x[i / 2], x[(i + N) / 2]);
        if i % 2 == 0 { first.unpack_low::<u8>(second) } else { first.unpack_high::<u8>(second) }
    })
}

/// Puts the even bytes of all the 512-bit vectors before the odd ones.
#[inline(always)]
fn deinterleave<V: Vector, const N: usize>(x: [V; N]) -> [V; N] {
    let indices: [[u8; 64]; 2] = each!(|odd| each!(|i| (2 * i + odd) as u8));
    each!(|i| x[2 * i % N].permute8_pair(x[2 * i % N + 1], &indices[2 * i / N]))
}

//! Absorbing blocks. A chain of five dependent instructions in each of 48 steps sets the speed,
//! and vectors cannot shorten it.

use hashlanes_primitives::{Portable, Words, each, unroll};

/// The arrays A, then B and C.
type Arrays = ([u32; 12], [[u32; 16]; 2]);

/// The arrays, then the number of blocks so far, and the last block's number, which is `u64::MAX`
/// until the message is padded.
pub(super) type State = (Arrays, [u64; 2]);

/// The state after the two blocks that give the digest's size.
pub(super) const fn initial(digest_len: usize) -> State {
    let (mut blocks, mut i) = ([[0; 16]; 2], 0);
    while i < 32 {
        blocks[i / 16][i % 16] = (8 * digest_len + i) as u32;
        i += 1;
    }
    let first = absorb_plainly(([0; 12], [[0; 16]; 2]), blocks[0], u64::MAX);
    (absorb_plainly(first, blocks[1], 0), [0, u64::MAX])
}

/// One block as the specification has it, for constants.
const fn absorb_plainly((mut a, [mut b, mut c]): Arrays, m: [u32; 16], number: u64) -> Arrays {
    a[0] ^= number as u32;
    a[1] ^= (number >> 32) as u32;
    let mut i = 0;
    while i < 16 {
        b[i] = b[i].wrapping_add(m[i]).rotate_left(17);
        i += 1;
    }
    let mut j = 0;
    while j < 48 {
        let (inner, outer) = terms(&a, &b, &c, m[j % 16], j);
        step(&mut a, &mut b, inner, outer, j);
        j += 1;
    }
    let mut j = 0;
    while j < 36 {
        a[j % 12] = a[j % 12].wrapping_add(c[(j + 3) % 16]);
        j += 1;
    }
    let mut i = 0;
    while i < 16 {
        c[i] = c[i].wrapping_sub(m[i]);
        i += 1;
    }
    (a, [c, b])
}

/// What step `j` XORs in before and after its product by 3. Neither needs the step before.
#[inline(always)]
const fn terms(a: &[u32; 12], b: &[u32; 16], c: &[u32; 16], word: u32, j: usize) -> (u32, u32) {
    (a[j % 12] ^ c[(56 - j) % 16], b[(j + 13) % 16] ^ (b[(j + 9) % 16] & !b[(j + 6) % 16]) ^ word)
}

#[inline(always)]
const fn step(a: &mut [u32; 12], b: &mut [u32; 16], inner: u32, outer: u32, j: usize) {
    a[j % 12] = (a[(j + 11) % 12].rotate_left(15).wrapping_mul(5) ^ inner).wrapping_mul(3) ^ outer;
    b[j % 16] = !(b[j % 16].rotate_left(1) ^ a[j % 12]);
}

#[inline(never)]
pub(super) fn absorb(((a, [b, c]), [count, last]): &mut State, blocks: &[u8]) {
    let (blocks, []) = blocks.as_chunks::<64>() else { panic!("whole blocks only") };
    for block in blocks {
        *count = count.wrapping_add(1);
        let number = (*count).min(*last);
        let m: [u32; 16] = u32::load_transposed(Portable, |_| block);
        let mut working = each!(|i| b[i].wrapping_add(m[i]).rotate_left(17));
        a[0] ^= number as u32;
        a[1] ^= (number >> 32) as u32;
        unroll!(PASS in [0, 1, 2] {
            unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                let (inner, outer) = terms(a, &working, c, m[I], 16 * PASS + I);
                // The optimiser would otherwise regroup the XORs into the chain.
                step(a, &mut working, inner.opaque(), outer.opaque(), 16 * PASS + I);
            });
        });
        for i in 0..12 {
            a[i] = a[i].wrapping_add(
                c[i + 3].wrapping_add(c[(i + 15) % 16]).wrapping_add(c[(i + 27) % 16]),
            );
        }
        *b = each!(|i| c[i].wrapping_sub(m[i]));
        *c = working;
    }
}

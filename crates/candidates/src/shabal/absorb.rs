//! Absorbing blocks. A chain of five dependent instructions in each of 48 steps sets the speed,
//! and vectors cannot shorten it.

use core::hint::black_box;

use hashlanes_primitives::{Cpu, Simd, SimdKernel, Word, Words, unroll};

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
        a[j % 12] = step(a[(j + 11) % 12], &mut b[j % 16], inner, outer);
        j += 1;
    }
    let mut i = 0;
    while i < 12 {
        a[i] = a[i].wrapping_add(sum_from_c(&c, i));
        i += 1;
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

/// Updates a word of B, and returns the word of A that follows `newest`.
#[inline(always)]
const fn step(newest: u32, b: &mut u32, inner: u32, outer: u32) -> u32 {
    let a = (newest.rotate_left(15).wrapping_mul(5) ^ inner).wrapping_mul(3) ^ outer;
    *b = !(b.rotate_left(1) ^ a);
    a
}

/// What word `i` of A gains after the steps.
#[inline(always)]
const fn sum_from_c(c: &[u32; 16], i: usize) -> u32 {
    c[i + 3].wrapping_add(c[(i + 15) % 16]).wrapping_add(c[(i + 27) % 16])
}

struct Absorb<'a> {
    state: &'a mut State,
    blocks: &'a [[u8; 64]],
}

impl SimdKernel for Absorb<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        // With each `black_box`, the arrays stay in memory, where operands cost nothing. Left
        // alone, the optimiser shuffles them between registers and the stack.
        let ((a, halves), [count, last]) = black_box(self.state);
        let [mut b, mut c] = halves.each_mut();
        let (mut newest, mut next_b) = (a[11], *b);
        for block in black_box(self.blocks) {
            *count = count.wrapping_add(1);
            let number = (*count).min(*last);
            let word = |i: usize| u32::read(&block[4 * i..]);
            *b = each!(|i| next_b[i].wrapping_add(word(i)).rotate_left(17));
            a[0] ^= number as u32;
            a[1] ^= (number >> 32) as u32;
            unroll!(PASS in [0, 1, 2] {
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                    const J: usize = 16 * PASS + I;
                    black_box(());
                    let (inner, outer) = terms(a, b, c, word(I), J);
                    // The optimiser would otherwise regroup the XORs into the chain.
                    newest = step(newest, &mut b[I], inner.opaque(), outer.opaque());
                    a[J % 12] = newest.wrapping_add(if J < 36 { 0 } else { sum_from_c(c, J % 12).opaque() });
                });
                if PASS == 0 {
                    black_box(());
                    next_b = each!(|i| c[i].wrapping_sub(word(i)));
                }
            });
            newest = a[11];
            (b, c) = (c, b);
        }
        *b = next_b;
        if self.blocks.len() % 2 == 1 {
            halves.swap(0, 1);
        }
    }
}

#[inline(never)]
pub(super) fn absorb(cpu: Cpu, state: &mut State, blocks: &[u8]) {
    let (blocks, []) = blocks.as_chunks() else { panic!("whole blocks only") };
    cpu.simd(Absorb { state, blocks });
}

//! Luffa with GFNI: transposed as in [`nibbles`](super::nibbles), but with a chain in each lane.
//!
//! Even and odd bit positions have a vector each, so no step crosses lanes. A fifth chain takes a
//! second group of vectors. The injection is a matrix over AES's field.

use hashlanes_primitives::{Packed, Simd, Vector, Words, unroll};

use super::constants::STEP_CONSTANTS;
use super::injection::{Elements, inject};
use super::nibbles::{SBOX, TURNED_SBOX};
use super::{BLOCK_LEN, Chain};

/// The even and the odd positions of four chains.
type Group<V> = [V; 2];

/// The bytes of a vector, at its alignment.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u8; 64]);

macro_rules! line {
    (|$lane:pat_param, $i:pat_param| $byte:expr) => {{
        let mut line = [0; 64];
        let mut n = 0;
        while n < 64 {
            let ($lane, $i) = (n / 16, n % 16);
            line[n] = $byte as u8;
            n += 1;
        }
        line
    }};
}

/// For each group, step and parity: the sum of both constants, and the second before its rotation.
static STEPS: [[[[Line; 2]; 2]; 8]; 2] = {
    let mut steps = [[[[Line([0; 64]); 2]; 2]; 8]; 2];
    let mut n = 0;
    while n < 5 * 8 * 32 {
        let (chain, step, p) = (n / 256, n / 32 % 8, n % 32);
        let second = STEP_CONSTANTS[1][chain][step].rotate_right(1);
        let sum = STEP_CONSTANTS[0][chain][step] ^ second;
        let lines = &mut steps[chain / 4][step][p % 2];
        lines[0].0[chain % 4 * 16 + p / 2] = (sum >> p) as u8 & 1;
        lines[1].0[chain % 4 * 16 + p / 2] = (second >> p) as u8 & 1;
        n += 1;
    }
    steps
};

/// Byte `i` of each 64 bits is `1 << i`. Times a matrix, it gives the matrix transposed.
const UNITS: u64 = 0x8040_2010_0804_0201;
/// The bit matrix that shifts a byte right by four.
const HIGH_NIBBLE: u64 = 0x1020_4080_0000_0000;

#[inline(always)]
pub(super) fn absorb<V: Vector, const CHAINS: usize, const GROUPS: usize>(
    token: V::Token,
    state: &mut [Chain; CHAINS],
    blocks: &[[u8; BLOCK_LEN]],
) {
    let mut h: [Group<V>; GROUPS] = each!(|group| {
        let [first, next] = each!(|half| {
            let word = |i: usize| state[(4 * group + 2 * half + i / 8).min(CHAINS - 1)][i % 8];
            transpose(Packed::<V, u32>::from_fn(token, word).vector().swap_bytes::<u32>())
        });
        [
            first.permute8_pair(next, &const { line!(|lane, i| 32 * lane + 2 * i) }),
            first.permute8_pair(next, &const { line!(|lane, i| 32 * lane + 2 * i + 1) }),
        ]
    });
    for block in blocks {
        let message = transpose(V::gather(token, |lane| &block[lane % 2 * 16..]));
        let message = [
            message.permute8(&const { line!(|_, i| 2 * i) }),
            message.permute8(&const { line!(|_, i| 2 * i + 1) }),
        ];
        h = token.enter(
            #[inline(always)]
            || inject_groups::<V, CHAINS, GROUPS>(h, message),
        );
        h = token.enter(
            #[inline(always)]
            || permute(h),
        );
    }
    for (pair, chains) in state.chunks_mut(2).enumerate() {
        let words = Packed::<V, u32>::new(untranspose(h[pair / 2], pair % 2));
        let chains = chains.as_flattened_mut();
        words.for_each(|i, word| {
            if let Some(place) = chains.get_mut(i) {
                *place = word;
            }
        });
    }
}

/// Turns two chains of big-endian words into a byte for each bit position, in order.
#[inline(always)]
fn transpose<V: Vector>(words: V) -> V {
    let pattern =
        const { line!(|lane, i| lane / 2 * 32 + 31 - i % 8 * 4 - (lane % 2 * 2 + i / 8)) };
    V::splat_word(words.token(), UNITS).gf_affine::<0>(words.permute8(&pattern))
}

/// The little-endian words of a group's first or second two chains.
#[inline(always)]
fn untranspose<V: Vector>([even, odd]: Group<V>, half: usize) -> V {
    const fn positions(half: usize) -> [u8; 64] {
        line!(|lane, i| (i + 1) % 2 * 64 + 32 * half + 8 * lane + (i ^ 7) / 2)
    }
    let matrices = even.permute8_pair(odd, &const { [positions(0), positions(1)] }[half]);
    let bytes = V::splat_word(even.token(), UNITS).gf_affine::<0>(matrices);
    bytes.permute8(&const { line!(|lane, i| lane / 2 * 32 + i % 4 * 8 + lane % 2 * 4 + i / 4) })
}

impl Elements for u8 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn double(self) -> Self {
        (self << 1) ^ ((self >> 7) * 0x1b)
    }
}

/// What each chain of `group` takes of chain `source`, or of the message if that is `CHAINS`.
/// The optimiser makes it a constant.
#[inline(always)]
fn factors<V: Vector, const CHAINS: usize>(token: V::Token, group: usize, source: usize) -> V {
    let column = inject::<u8, CHAINS>(each!(|j| u8::from(j == source)), u8::from(source == CHAINS));
    V::from_lanes(
        #[inline(always)]
        |lane| {
            let factor = column[(4 * group + lane).min(CHAINS - 1)];
            V::Lane::splat_word(token, u32::from(factor) * 0x0101_0101)
        },
    )
}

#[inline(always)]
fn inject_groups<V: Vector, const CHAINS: usize, const GROUPS: usize>(
    h: [Group<V>; GROUPS],
    message: Group<V>,
) -> [Group<V>; GROUPS] {
    let token = message[0].token();
    let chains: [Group<V>; CHAINS] = each!(|j| each!(|parity| {
        let lane: [u32; 16] = each!(|i| (j % 4 * 4 + i % 4) as u32);
        h[j / 4][parity].permute32(&lane)
    }));
    let mut sums = h;
    unroll!(GROUP in [0, 1] {
        if let Some(sum) = sums.get_mut(GROUP) {
            let added = factors::<V, CHAINS>(token, GROUP, CHAINS);
            *sum = each!(|parity| message[parity].gf_mul(added));
            unroll!(J in [0, 1, 2, 3, 4] {
                if let Some(chain) = chains.get(J) {
                    let factors = factors::<V, CHAINS>(token, GROUP, J);
                    *sum = each!(|parity| sum[parity] ^ chain[parity].gf_mul(factors));
                }
            });
        }
    });
    sums
}

#[inline(always)]
fn permute<V: Vector, const GROUPS: usize>(h: [Group<V>; GROUPS]) -> [Group<V>; GROUPS] {
    /// Where each position was before chain `j` rotated by `j`.
    const fn tweak(group: usize, parity: usize) -> [u8; 64] {
        line!(|lane, i| {
            let p = (2 * i + parity + 32 - (4 * group + lane)) % 32;
            p % 2 * 64 + 16 * lane + p / 2
        })
    }
    let token = h[0][0].token();
    let tweaks = &const { [[tweak(0, 0), tweak(0, 1)], [tweak(1, 0), tweak(1, 1)]] };
    let mut halves: [[Group<V>; 2]; GROUPS] = each!(|group| {
        let [even, odd] = h[group];
        let x = each!(|parity| h[group][parity] & even.constant([15; 16]));
        let y = each!(|parity| {
            let rotated = even.permute8_pair(odd, &tweaks[group][parity]);
            rotated.gf_affine::<0>(V::splat_word(token, HIGH_NIBBLE))
        });
        [x, y]
    });
    for i in 0..8 {
        halves = each!(|group| step(halves[group], &STEPS[group][i]));
    }
    each!(|group| each!(|parity| halves[group][0][parity] | halves[group][1][parity].shl::<u16>(4)))
}

#[inline(always)]
fn step<V: Vector>([x, y]: [Group<V>; 2], constants: &[[Line; 2]; 2]) -> [Group<V>; 2] {
    let [even, odd]: [[V; 2]; 2] = each!(|parity| {
        let (x, y) = (x[parity], y[parity]);
        let [both, second] = each!(|i| V::load(x.token(), &constants[parity][i].0));
        let (x, y) = (x.constant(SBOX).lookup(x), y.constant(TURNED_SBOX).lookup(y));
        let y = y ^ x;
        let x = rotate::<V, 2>(x) ^ y;
        let y = rotate::<V, 14>(y).ternary::<0x96>(x, second);
        [rotate::<V, 10>(x).ternary::<0x96>(y, both), y]
    });
    [[even[0], odd[0]], [rotate::<V, 2>(odd[1]), even[1]]]
}

/// Rotates the words left by an even count.
#[inline(always)]
fn rotate<V: Vector, const COUNT: usize>(x: V) -> V {
    x.shuffle_bytes(each!(|i| ((i + 16 - COUNT / 2) % 16) as u8))
}

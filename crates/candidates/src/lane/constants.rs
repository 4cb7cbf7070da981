//! LANE's round constants and initial values.

// From zero, a block of the byte 2 and the digest's size, with counter 0.
pub(super) const IV224: [u128; 2] =
    [0xc8245a86_8d733102_314ddcb9_f60a7ef4, 0x57b8c917_eefeaec2_ff4fc3be_87c4728e];
pub(super) const IV256: [u128; 2] =
    [0xbe292e17_bb541ff2_fe54b6f7_30b1c96a, 0x7b259268_8539bdf3_97c4bdd6_49763fb8];
pub(super) const IV384: [u128; 4] = [
    0x148922ce_548c3001_76978bc8_266e008c,
    0x3dc60765_d85b09d9_4cb1c8d8_e2cab952,
    0xdb72be8e_685f0783_fa436c3d_4b9acb90,
    0x5088dd47_932f55a9_a0c415c6_db6dd795,
];
pub(super) const IV512: [u128; 4] = [
    0x9b603481_1d5a931b_69c4e6e0_975e2681,
    0xb863ba53_8d1be11b_77340080_d42c48a5,
    0x3a3a1d61_1cf3a1c4_f0a30347_7e56a44a,
    0x9530ee60_dadb05b6_3ae3ac7c_d732ac6a,
];

const FIRST_CONSTANT: u32 = 0x07fc_703d;

const fn next_constant(constant: u32) -> u32 {
    (constant >> 1) ^ ((constant & 1) * 0xd000_0001)
}

/// The constants of the large sizes' 48 full rounds, not skewed.
#[repr(align(64))]
pub(super) struct InOrder(pub(super) [u8; 64 * 48]);

pub(super) static LARGE_IN_ORDER: InOrder = {
    let (mut bytes, mut constant, mut index) = ([0; 64 * 48], FIRST_CONSTANT, 0);
    while index < bytes.len() / 4 {
        bytes.as_chunks_mut().0[index] = constant.to_be_bytes();
        (constant, index) = (next_constant(constant), index + 1);
    }
    InOrder(bytes)
};

pub(super) static SMALL: RoundKeys<2> = RoundKeys::new();
pub(super) static LARGE: RoundKeys<4> = RoundKeys::new();

/// One round's constants for a pair of permutations: for each word, the first's and the second's.
pub(super) type PairKeys<const N: usize> = [[[u8; 16]; 2]; N];

/// The constants for a state of `N` words, skewed as the kernel holds the words.
#[repr(C, align(32))]
pub(super) struct RoundKeys<const N: usize> {
    /// By round, for the pairs (P0, P3), (P1, P4) and (P2, P5).
    pub(super) p: [[PairKeys<N>; 3]; 7],
    /// By round, for the pair (Q0, Q1).
    pub(super) q: [PairKeys<N>; 3],
}

impl<const N: usize> RoundKeys<N> {
    /// The full rounds of each P. It is odd.
    pub(super) const P_ROUNDS: usize = N + 3;
    /// The full rounds of each Q.
    pub(super) const Q_ROUNDS: usize = N / 2 + 1;

    const fn new() -> Self {
        let zeros = [[[0; 16]; 2]; N];
        let mut keys = Self { p: [[zeros; 3]; 7], q: [zeros; 3] };
        let mut constant: u32 = FIRST_CONSTANT;
        let mut index = 0;
        while index < 4 * N * (6 * Self::P_ROUNDS + 2 * Self::Q_ROUNDS) {
            let (round, word, column) = (index / (4 * N), index / 4 % N, index % 4);
            let key = if let Some(round) = round.checked_sub(6 * Self::P_ROUNDS) {
                &mut keys.q[round % Self::Q_ROUNDS][word][round / Self::Q_ROUNDS]
            } else {
                let j = round / Self::P_ROUNDS;
                &mut keys.p[round % Self::P_ROUNDS][j % 3][word][j / 3]
            };
            key.as_chunks_mut().0[(column + 4 / N * word) % 4] = constant.to_be_bytes();
            constant = next_constant(constant);
            index += 1;
        }
        keys
    }
}

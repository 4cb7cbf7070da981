//! JH (Wu), the final version with 42 rounds.
//!
//! ```
//! use hashlanes::Digest;
//! use hashlanes::candidates::jh::Jh256;
//!
//! assert_eq!(Jh256::digest(b"")[..4], [0x46, 0xe6, 0x46, 0x19]);
//! ```
//!
//! # Kernels
//! Latency limits the speed. With AVX2 or AVX-512, each four-bit value has a byte of its own, and
//! the S-boxes and the linear layer are lookups in registers. Other back ends hold the state
//! bit-sliced in eight 128-bit words. A batch runs one message at a time.

mod bit_sliced;
mod definition;
mod nibbles;

use digest::consts::{U28, U32, U48, U64};
use hashlanes_core::{Family, Hasher, Info, Padding, Security, block_hash};
use hashlanes_primitives::{Cpu, Simd, SimdKernel, Vector};

const BLOCK_LEN: usize = 64;
const ROUNDS: usize = 42;

type State = [u8; 2 * BLOCK_LEN];

struct Absorb<'a>(&'a mut State, &'a [[u8; BLOCK_LEN]]);

impl SimdKernel for Absorb<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // Lookups need 256 bits to beat logic.
        if const { S::Wide::LANES == 4 } {
            nibbles::absorb::<S, 2>(simd, self.0, self.1);
        } else if const { S::Wide::LANES == 2 } {
            nibbles::absorb::<S, 4>(simd, self.0, self.1);
        } else {
            bit_sliced::absorb::<S::V128>(simd, self.0, self.1);
        }
    }
}

#[inline(never)]
fn absorb(cpu: Cpu, state: &mut State, blocks: &[u8]) {
    let (blocks, []) = blocks.as_chunks() else { panic!("whole blocks only") };
    cpu.simd(Absorb(state, blocks));
}

/// Exchanges bit `p` with bit `p ^ 2^STEP` in each lane, for `STEP` from 3 to 6.
#[inline(always)]
fn exchange_bytes<V: Vector, const STEP: usize>(x: V) -> V {
    match STEP {
        5 => x.shuffle32::<1, 0, 3, 2>(),
        6 => x.shuffle32::<2, 3, 0, 1>(),
        _ => x.shuffle_bytes(each!(|i| (i ^ ((1 << STEP) / 8)) as u8)),
    }
}

/// The algorithm of the JH hasher whose digest has `BITS` bits.
pub struct Jh<const BITS: usize>;

macro_rules! sizes {
    ($($hasher:ident: $bits:literal, $output:ty;)*) => {$(
        #[doc = concat!("JH-", $bits, ".")]
        pub type $hasher = Hasher<Jh<$bits>>;

        block_hash!(Jh<$bits> {
            info: Info::new(concat!("jh-", $bits), Family::Candidate, Security::Sound)
                .source("Wu 2011")
                .primitive("1024-bit permutation, 4-bit S-boxes")
                .note("SHA-3 finalist; distinguishers of its permutation do not reach the hash"),
            sizes: [U64, $output],
            state: State = const { definition::initial($bits) },
            serial: |cpu, state, blocks| absorb(cpu, state, blocks),
            pad: |_, length, last| pad(length, last),
            output: |_, state, digest| digest.copy_from_slice(&state[state.len() - Self::DIGEST_LEN..]),
        });
    )*};
}

sizes! {
    Jh224: 224, U28;
    Jh256: 256, U32;
    Jh384: 384, U48;
    Jh512: 512, U64;
}

/// The length never shares a block with the message.
#[inline]
fn pad(length: u64, last: &mut Padding) {
    let bits = (u128::from(length) << 3).to_be_bytes();
    let partial = !last.bytes().is_empty();
    last.push(&[0x80]);
    if partial {
        last.zeros_leaving(0);
    }
    last.zeros_leaving(bits.len());
    last.push(&bits);
}

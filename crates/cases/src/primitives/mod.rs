//! The cases below the hashes: instructions, field operations and ciphers.
//!
//! Each repetition takes its input from the one before, so none overlaps the next.

pub mod ciphers;
pub mod steps;

use hashlanes::Cpu;
use hashlanes::primitives::{Vector, each};

use crate::Case;

pub fn cases(cpu: Cpu) -> Vec<Case> {
    let mut cases = steps::cases(cpu);
    cases.extend(ciphers::cases(cpu));
    cases
}

/// The starting value of register `index`.
fn seed(index: usize) -> [u8; 16] {
    let value = (index as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    std::hint::black_box(value.to_le_bytes())
}

/// `N` values of `W` registers each, from [`seed`]`(first)` on.
#[inline(always)]
fn seeded<V: Vector, const W: usize, const N: usize>(token: V::Token, first: usize) -> [[V; W]; N] {
    each!(|n| each!(|w| V::splat(token, &seed(first + n * W + w))))
}

/// The last lane of each register.
#[inline(always)]
fn bytes<V: Vector>(registers: &[V]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(16 * registers.len());
    for register in registers {
        bytes.extend(register.lane_bytes(V::LANES - 1));
    }
    bytes
}

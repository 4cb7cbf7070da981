//! The latency and throughput of single instructions and of short sequences.

use std::hint::black_box;
use std::marker::PhantomData;

use hashlanes::Cpu;
use hashlanes::primitives::cipher::WideRound;
use hashlanes::primitives::{Aes, AesKernel, Blocks, Simd, each, gf128, gf256, unroll};

use super::{bytes, seeded};
use crate::Case;

pub const XOR: &str = "pxor";
pub const AES_ROUND: &str = "aesenc";
pub const RIJNDAEL_ROUND: &str = "rijndael256-round";
pub const DOUBLE: &str = "gf128-double";
pub const PRODUCT: &str = "gf128-mul";

pub fn latency_name(step: &str) -> String {
    format!("{step}/latency")
}

pub fn throughput_name(step: &str) -> String {
    format!("{step}/throughput")
}

/// An operation on a value of `W` registers. The other operand stays the same throughout.
trait Step<const W: usize>: 'static {
    const NAME: &str;

    fn apply<B: Blocks>(value: [B; W], other: [B; 2]) -> [B; W];
}

/// `chains` is enough independent values to fill the units, and few enough for 16 registers.
macro_rules! steps {
    ($($type:ident($name:expr, registers: $w:literal, chains: $chains:literal):
        |$value:pat_param, $other:pat_param| $result:expr;)*) => {
        $(struct $type;

        impl Step<$w> for $type {
            const NAME: &str = $name;

            #[inline(always)]
            fn apply<B: Blocks>($value: [B; $w], $other: [B; 2]) -> [B; $w] {
                $result
            }
        })*

        fn narrow_cases(cpu: Cpu) -> Vec<Case> {
            [$(narrow::<$type, $w, $chains>(cpu)),*].into_iter().flatten().collect()
        }

        #[cfg(test)]
        fn narrow_outputs(repeats: u64) -> Vec<Vec<u8>> {
            vec![$(
                tests::expected::<$type, $w>(1, repeats),
                tests::expected::<$type, $w>($chains, repeats)
            ),*]
        }
    };
}

steps! {
    AesRound(AES_ROUND, registers: 1, chains: 12): |[x], [key, _]| [x.aes_round(key)];
    Clmul("pclmulqdq", registers: 1, chains: 12): |[x], [y, _]| [x.clmul::<0>(y)];
    Xor(XOR, registers: 1, chains: 12): |[x], [y, _]| [x ^ y];
    SBox("pshufb+aesenclast", registers: 1, chains: 12):
        |[x], [key, _]| [x.shuffle_bytes(SHUFFLE).aes_last_round(key)];
    RijndaelRound(RIJNDAEL_ROUND, registers: 2, chains: 5):
        |halves, keys| WideRound::RIJNDAEL.apply(halves, keys);
    Double128(DOUBLE, registers: 1, chains: 8): |[x], _| [gf128::double(x)];
    Product128(PRODUCT, registers: 1, chains: 4): |[x], [y, _]| [gf128::mul(x, y)];
    Double256("gf256-double", registers: 2, chains: 4): |x, _| gf256::double(x);
    Product256("gf256-mul", registers: 2, chains: 2): |x, y| gf256::mul(x, y);
}

/// A pattern too irregular for any cheaper instruction than a byte shuffle.
const SHUFFLE: [u8; 16] = [0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13, 2, 3];

/// The steps of each chain in one repetition: enough to hide the loop around them.
const DEPTH: usize = 4;
const WIDE_CHAINS: usize = 12;

pub(super) fn cases(cpu: Cpu) -> Vec<Case> {
    let mut cases = narrow_cases(cpu);
    if cpu.aes_lanes() > 1 {
        let name = format!("vaesenc-{}", 128 * cpu.aes_lanes());
        cases.push(Case::primitive(latency_name(&name), DEPTH, move |n| cpu.aes(Wide::<1>(n))));
        cases.push(Case::primitive(throughput_name(&name), DEPTH * WIDE_CHAINS, move |n| {
            cpu.aes(Wide::<WIDE_CHAINS>(n))
        }));
    }
    cases
}

fn narrow<S: Step<W>, const W: usize, const CHAINS: usize>(cpu: Cpu) -> [Case; 2] {
    [
        Case::primitive(latency_name(S::NAME), DEPTH, move |repeats| {
            cpu.rijndael_narrow(Narrow::<S, W, 1>(repeats, PhantomData))
        }),
        Case::primitive(throughput_name(S::NAME), DEPTH * CHAINS, move |repeats| {
            cpu.rijndael_narrow(Narrow::<S, W, CHAINS>(repeats, PhantomData))
        }),
    ]
}

struct Narrow<S, const W: usize, const CHAINS: usize>(u64, PhantomData<S>);

impl<S: Step<W>, const W: usize, const CHAINS: usize> AesKernel for Narrow<S, W, CHAINS> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) -> Vec<u8> {
        chains::<A::V128, S, W, CHAINS>(aes, self.0)
    }
}

struct Wide<const CHAINS: usize>(u64);

impl<const CHAINS: usize> AesKernel for Wide<CHAINS> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) -> Vec<u8> {
        chains::<A::Wide, AesRound, 1, CHAINS>(aes, self.0)
    }
}

#[inline(always)]
fn chains<B: Blocks, S: Step<W>, const W: usize, const CHAINS: usize>(
    token: B::Token,
    repeats: u64,
) -> Vec<u8> {
    let [other] = seeded::<B, 2, 1>(token, 0);
    let mut values = seeded::<B, W, CHAINS>(token, 2);
    for _ in 0..repeats {
        unroll!(_STEP in [0, 1, 2, 3] {
            values = each!(|i| {
                let value = S::apply(values[i], other);
                // Portable vectors hide nothing, and an even number of XORs would cancel.
                let value = if B::Token::REGISTERS == 0 { black_box(value) } else { value };
                each!(|w| value[w].opaque())
            });
        });
    }
    bytes(values.as_flattened())
}

#[cfg(test)]
mod tests {
    use hashlanes::primitives::{Portable, Vector};

    use super::*;
    use crate::primitives::seed;

    /// A case's output from one portable step at a time.
    pub(super) fn expected<S: Step<W>, const W: usize>(chains: usize, repeats: u64) -> Vec<u8> {
        let load = |index| <Portable as Simd>::V128::load(Portable, &seed(index));
        let chain = |i| {
            let start = std::array::from_fn(|w| load(2 + i * W + w));
            (0..repeats * DEPTH as u64).fold(start, |value, _| S::apply(value, [0, 1].map(load)))
        };
        (0..chains).flat_map(|i| bytes(&chain(i))).collect()
    }

    #[test]
    fn every_case_takes_the_steps_that_it_counts() {
        let mut outputs = narrow_outputs(3);
        outputs.extend([1, WIDE_CHAINS].map(|chains| expected::<AesRound, 1>(chains, 3)));
        for cpu in Cpu::variants() {
            for (case, output) in cases(cpu).iter().zip(&outputs) {
                assert_eq!(case.output(3), *output, "{} on {cpu}", case.id);
            }
        }
    }
}

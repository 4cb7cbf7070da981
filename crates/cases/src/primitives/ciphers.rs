//! x key schedules and y encryptions run together: the published table's `xKyE`.

use std::fmt;
use std::marker::PhantomData;

use hashlanes::Cpu;
use hashlanes::primitives::cipher::*;
use hashlanes::primitives::{Aes, AesKernel, Blocks, each, probe};

use super::{bytes, seed, seeded};
use crate::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cipher {
    Aes128,
    Aes256,
    Rijndael256,
}

impl Cipher {
    pub const ALL: [Self; 3] = [Self::Aes128, Self::Aes256, Self::Rijndael256];

    pub fn title(self) -> &'static str {
        ["AES-128", "AES-256", "Rijndael-256"][self as usize]
    }

    pub fn case_name(self, shape: Shape) -> String {
        format!("{}/{shape}", ["aes128", "aes256", "rijndael256"][self as usize])
    }
}

/// A count of key schedules and a count of encryptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub usize, pub usize);

impl Shape {
    /// The name of these AES-128 key schedules on `aeskeygenassist`.
    pub fn assisted_name(self) -> String {
        format!("aeskeygenassist/{self}")
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.0, 'K'), (self.1, 'E')];
        parts.iter().filter(|(count, _)| *count > 0).try_for_each(|(n, of)| write!(f, "{n}{of}"))
    }
}

macro_rules! shapes {
    ($(($keys:literal, $blocks:literal)),*) => {
        /// The published table's columns, in its order.
        pub const SHAPES: [Shape; 15] = [$(Shape($keys, $blocks)),*];

        fn all_shapes<C: Calls<W>, const W: usize>(cpu: Cpu) -> [Case; 15] {
            [$(Case::primitive(C::CIPHER.case_name(Shape($keys, $blocks)), 1, move |repeats| {
                let chain = Chain::<C, W, $keys, $blocks>(repeats, PhantomData);
                if const { matches!(C::CIPHER, Cipher::Rijndael256) } {
                    cpu.rijndael_narrow(chain)
                } else {
                    cpu.aes_narrow(chain)
                }
            })),*]
        }
    };
}

#[rustfmt::skip]
shapes!(
    (1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2), (0, 3), (0, 4),
    (1, 1), (2, 2), (3, 3), (4, 4), (1, 2), (1, 3), (1, 4)
);

pub(super) fn cases(cpu: Cpu) -> Vec<Case> {
    let ciphers = [
        all_shapes::<Aes128, 1>(cpu),
        all_shapes::<Aes256, 1>(cpu),
        all_shapes::<Rijndael256, 2>(cpu),
    ];
    let assisted = [assisted::<1>(cpu), assisted::<2>(cpu), assisted::<3>(cpu), assisted::<4>(cpu)];
    ciphers.into_iter().flatten().chain(assisted.into_iter().flatten()).collect()
}

fn assisted<const K: usize>(cpu: Cpu) -> Option<Case> {
    let keys: [u128; K] = each!(|k| u128::from_le_bytes(seed(2 * k)));
    let run = move |repeats| probe::schedules_by_assist(cpu, keys, repeats);
    run(0)?;
    Some(Case::primitive(Shape(K, 0).assisted_name(), 1, move |repeats| {
        run(repeats).into_iter().flatten().flat_map(u128::to_le_bytes).collect()
    }))
}

const FIXED_KEY: [u8; 32] = *b"the lab's fixed key, of 32 bytes";

/// One cipher's calls in one form. A block is `W` registers; AES-128 ignores half of each key.
trait Calls<const W: usize>: 'static {
    const CIPHER: Cipher;
    const KEY_REGISTERS: usize = 2;

    /// The end of each key's schedule.
    fn expand<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; 2]; K];
    fn fixed<B: Blocks, const E: usize>(blocks: [[B; W]; E]) -> [[B; W]; E];
    fn keyed<B: Blocks, const K: usize, const E: usize>(
        keys: [[B; 2]; K],
        blocks: [[B; W]; E],
    ) -> [[B; W]; E];
}

struct Aes128;
struct Aes256;
struct Rijndael256;

impl Calls<1> for Aes128 {
    const CIPHER: Cipher = Cipher::Aes128;
    const KEY_REGISTERS: usize = 1;

    #[inline(always)]
    fn expand<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; 2]; K] {
        let [.., last] = expand_aes128::<B, K>(each!(|k| keys[k][0]));
        each!(|k| [last[k]; 2])
    }

    #[inline(always)]
    fn fixed<B: Blocks, const E: usize>(blocks: [[B; 1]; E]) -> [[B; 1]; E] {
        const KEY: Aes128Key = Aes128Key::new(FIXED_KEY.first_chunk().unwrap());
        wrapped(aes128_fixed([&KEY; E], unwrapped(blocks)))
    }

    #[inline(always)]
    fn keyed<B: Blocks, const K: usize, const E: usize>(
        keys: [[B; 2]; K],
        blocks: [[B; 1]; E],
    ) -> [[B; 1]; E] {
        wrapped(aes128_multi::<B, K, E>(each!(|k| keys[k][0]), each!(|e| e % K), unwrapped(blocks)))
    }
}

impl Calls<1> for Aes256 {
    const CIPHER: Cipher = Cipher::Aes256;

    #[inline(always)]
    fn expand<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; 2]; K] {
        last_two(expand_aes256(keys))
    }

    #[inline(always)]
    fn fixed<B: Blocks, const E: usize>(blocks: [[B; 1]; E]) -> [[B; 1]; E] {
        const KEY: Aes256Key = Aes256Key::new(&FIXED_KEY);
        wrapped(aes256_fixed([&KEY; E], unwrapped(blocks)))
    }

    #[inline(always)]
    fn keyed<B: Blocks, const K: usize, const E: usize>(
        keys: [[B; 2]; K],
        blocks: [[B; 1]; E],
    ) -> [[B; 1]; E] {
        wrapped(aes256_multi(keys, each!(|e| e % K), unwrapped(blocks)))
    }
}

impl Calls<2> for Rijndael256 {
    const CIPHER: Cipher = Cipher::Rijndael256;

    #[inline(always)]
    fn expand<B: Blocks, const K: usize>(keys: [[B; 2]; K]) -> [[B; 2]; K] {
        last_two(expand_rijndael256(keys))
    }

    #[inline(always)]
    fn fixed<B: Blocks, const E: usize>(blocks: [[B; 2]; E]) -> [[B; 2]; E] {
        const KEY: Rijndael256Key = Rijndael256Key::new(&FIXED_KEY);
        rijndael256_fixed([&KEY; E], blocks)
    }

    #[inline(always)]
    fn keyed<B: Blocks, const K: usize, const E: usize>(
        keys: [[B; 2]; K],
        blocks: [[B; 2]; E],
    ) -> [[B; 2]; E] {
        rijndael256_multi(keys, each!(|e| e % K), blocks)
    }
}

#[inline(always)]
fn wrapped<B: Copy, const E: usize>(blocks: [B; E]) -> [[B; 1]; E] {
    each!(|e| [blocks[e]])
}

#[inline(always)]
fn unwrapped<B: Copy, const E: usize>(blocks: [[B; 1]; E]) -> [B; E] {
    each!(|e| blocks[e][0])
}

#[inline(always)]
fn last_two<B: Copy, const K: usize, const N: usize>(rounds: [[B; K]; N]) -> [[B; 2]; K] {
    each!(|k| [rounds[N - 2][k], rounds[N - 1][k]])
}

/// Repeats `K` key schedules with `E` encryptions. A schedule alone is rekeyed by its own end;
/// otherwise the ciphertexts are the next blocks, and the last `K` of them the next keys.
struct Chain<C, const W: usize, const K: usize, const E: usize>(u64, PhantomData<C>);

impl<C: Calls<W>, const W: usize, const K: usize, const E: usize> AesKernel for Chain<C, W, K, E> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) -> Vec<u8> {
        use hashlanes::primitives::Vector;

        let mut keys = seeded::<A::V128, 2, K>(aes, 0);
        let mut blocks = seeded::<A::V128, W, E>(aes, 2 * K);
        for _ in 0..self.0 {
            if const { E == 0 } {
                keys = C::expand(keys);
            } else if const { K == 0 } {
                blocks = C::fixed(blocks);
            } else {
                blocks = C::keyed(keys, blocks);
                keys = each!(|k| each!(|half| blocks[E - K + k][half % W].opaque()));
            }
        }
        let mut output = bytes(blocks.as_flattened());
        for key in &keys {
            output.extend(bytes(&key[..C::KEY_REGISTERS]));
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use hashlanes::primitives::{Portable, Simd, Vector};

    use super::*;

    type V = <Portable as Simd>::V128;

    /// A case's output from the library's calls for one key and one block.
    fn expected(cipher: Cipher, Shape(k, e): Shape, repeats: u64) -> Vec<u8> {
        let load = |bytes: &[u8]| V::load(Portable, bytes);
        let width = if cipher == Cipher::Rijndael256 { 2 } else { 1 };
        let pair = |first, width: usize| [load(&seed(first)), load(&seed(first + width - 1))];
        let mut keys: Vec<_> = (0..k).map(|i| pair(2 * i, 2)).collect();
        let mut blocks: Vec<_> = (0..e).map(|i| pair(2 * k + width * i, width)).collect();
        let fixed = [load(&FIXED_KEY), load(&FIXED_KEY[16..])];
        for _ in 0..repeats {
            for (i, block) in blocks.iter_mut().enumerate() {
                let key = if k == 0 { fixed } else { keys[i % k] };
                *block = match cipher {
                    Cipher::Aes128 => [aes128(key[0], [block[0]])[0]; 2],
                    Cipher::Aes256 => [aes256(key, [block[0]])[0]; 2],
                    Cipher::Rijndael256 => rijndael256(key, [*block])[0],
                };
            }
            for (i, key) in keys.iter_mut().enumerate() {
                *key = match cipher {
                    _ if e > 0 => blocks[e - k + i],
                    Cipher::Aes128 => [expand_aes128([key[0]])[10][0]; 2],
                    Cipher::Aes256 => [13, 14].map(|n| expand_aes256([*key])[n][0]),
                    Cipher::Rijndael256 => [28, 29].map(|n| expand_rijndael256([*key])[n][0]),
                };
            }
        }
        let key_width = if cipher == Cipher::Aes128 { 1 } else { 2 };
        let blocks = blocks.iter().flat_map(|block| bytes(&block[..width]));
        blocks.chain(keys.iter().flat_map(|key| bytes(&key[..key_width]))).collect()
    }

    #[test]
    fn every_case_computes_what_the_library_does() {
        let plain = Cipher::ALL.iter().flat_map(|&c| SHAPES.map(|s| (c.case_name(s), c, s)));
        let assisted = SHAPES[..4].iter().map(|&s| (s.assisted_name(), Cipher::Aes128, s));
        let all: Vec<_> = plain.chain(assisted).collect();
        for cpu in Cpu::variants() {
            let cases = cases(cpu);
            assert!(cases.len() >= 45);
            for (case, (name, cipher, shape)) in cases.iter().zip(&all) {
                assert_eq!(case.id.name, *name);
                assert_eq!(case.output(3), expected(*cipher, *shape, 3), "{name} on {cpu}");
            }
        }
    }
}

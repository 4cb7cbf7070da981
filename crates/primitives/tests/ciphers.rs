//! The ciphers against FIPS 197, the `aes` crate and the Rijndael-256 vectors.

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use hashlanes_primitives::cipher::{self, Aes128Key, Aes256Key, Rijndael256Key};
use hashlanes_primitives::{Aes, AesKernel, Blocks, Cpu, Vector, X, each};
use hashlanes_testkit::{lines, noise, seeded};
use proptest::prelude::*;

/// 32 bytes of key or block. AES uses the first 16 where it needs no more.
type Wide = [u8; 32];

/// The results of AES-128, AES-256 and Rijndael-256.
type Encrypted = ([u8; 16], [u8; 16], Wide);

fn halves<B: Blocks>(token: B::Token, lane: impl Fn(usize) -> Wide) -> [B; 2] {
    let lanes: Vec<_> = (0..B::LANES).map(lane).collect();
    each!(|half| B::gather(token, |i| &lanes[i][16 * half..]))
}

fn in_lane<B: Blocks>(lane: usize, aes128: B, aes256: B, rijndael: [B; 2]) -> Encrypted {
    let rijndael = rijndael.map(|half| half.lane_bytes(lane));
    (aes128.lane_bytes(lane), aes256.lane_bytes(lane), rijndael.as_flattened().try_into().unwrap())
}

/// One block, with the key expanded beforehand.
struct Fixed(Wide, Wide);

impl AesKernel for Fixed {
    type Output = Encrypted;

    fn run<A: Aes>(self, aes: A) -> Encrypted {
        let (key, block) = (self.0, halves::<A::Wide>(aes, |_| self.1));
        let [aes128] =
            cipher::aes128_fixed([&Aes128Key::new(key.first_chunk().unwrap())], [block[0]]);
        let [aes256] = cipher::aes256_fixed([&Aes256Key::new(&key)], [block[0]]);
        let [rijndael] = cipher::rijndael256_fixed([&Rijndael256Key::new(&key)], [block]);
        in_lane(A::Wide::LANES - 1, aes128, aes256, rijndael)
    }
}

/// Checks several shapes of on-the-fly work against `Fixed`, which shares no key schedule with it.
struct OnTheFly(u64);

impl OnTheFly {
    fn wide(&self, n: usize, lane: usize) -> Wide {
        noise(self.0 ^ (n * 64 + lane) as u64, 32).try_into().unwrap()
    }

    #[inline(never)]
    fn check<B: Blocks, const K: usize, const E: usize>(&self, token: B::Token) {
        let keys: [_; K] = each!(|k| halves::<B>(token, |lane| self.wide(k, lane)));
        let blocks: [_; E] = each!(|e| halves::<B>(token, |lane| self.wide(K + e, lane)));
        let (key_of, narrow) = (each!(|e| e % K), blocks.map(|block| block[0]));
        let aes128 = cipher::aes128_multi(keys.map(|key| key[0]), key_of, narrow);
        let aes256 = cipher::aes256_multi(keys, key_of, narrow);
        let rijndael = cipher::rijndael256_multi(keys, key_of, blocks);
        for e in 0..E {
            for lane in 0..B::LANES {
                let expected =
                    Cpu::PORTABLE.aes(Fixed(self.wide(e % K, lane), self.wide(K + e, lane)));
                assert_eq!(in_lane(lane, aes128[e], aes256[e], rijndael[e]), expected, "{K}K{E}E");
            }
        }
    }
}

impl AesKernel for OnTheFly {
    type Output = ();

    fn run<A: Aes>(self, aes: A) {
        self.check::<A::V128, 1, 4>(aes);
        self.check::<A::V128, 3, 3>(aes);
        self.check::<A::Wide, 4, 4>(aes);
        self.check::<A::V128, 5, 5>(aes);
        self.check::<X<A::V128, 3>, 2, 2>(aes);
    }
}

/// The last round keys of AES-128 and AES-256, and the fifteenth half of Rijndael-256's.
struct LastRoundKeys(Wide);

impl AesKernel for LastRoundKeys {
    type Output = [[u8; 16]; 3];

    fn run<A: Aes>(self, aes: A) -> Self::Output {
        let key = halves::<A::V128>(aes, |_| self.0);
        let [short] = cipher::expand_aes128([key[0]])[10];
        let ([long], [wide]) =
            (cipher::expand_aes256([key])[14], cipher::expand_rijndael256([key])[14]);
        [short, long, wide].map(|key| key.lane_bytes(0))
    }
}

#[test]
fn fips_197_appendix_c() {
    let key = core::array::from_fn(|i| i as u8);
    let block = core::array::from_fn(|i| (i % 16) as u8 * 0x11);
    for cpu in Cpu::variants() {
        let (aes128, aes256, _) = cpu.aes(Fixed(key, block));
        assert_eq!(hex::encode(aes128), "69c4e0d86a7b0430d8cdb78070b4c55a", "on {cpu}");
        assert_eq!(hex::encode(aes256), "8ea2b7ca516745bfeafc49904b496089", "on {cpu}");
        let [short, long, wide] = cpu.aes(LastRoundKeys(key)).map(hex::encode);
        assert_eq!(short, "13111d7fe3944a17f307a78b4d2b30c5", "on {cpu}");
        assert_eq!([long, wide], ["24fc79ccbf0979e9371ac23c6d68de36"; 2], "on {cpu}");
    }
}

#[test]
fn rijndael256_vectors() {
    for line in lines("primitives", "rijndael256") {
        let [key, block, expected]: [Wide; 3] =
            each!(|i| hex::decode(&line[i]).unwrap().try_into().unwrap());
        for cpu in Cpu::variants() {
            assert_eq!(cpu.aes(Fixed(key, block)).2, expected, "on {cpu}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn aes_equals_the_aes_crate(key: Wide, block: Wide) {
        let mut expected = [aes::Block::from_fn(|i| block[i]); 2];
        aes::Aes128::new_from_slice(&key[..16]).unwrap().encrypt_block(&mut expected[0]);
        aes::Aes256::new_from_slice(&key).unwrap().encrypt_block(&mut expected[1]);
        for cpu in Cpu::variants() {
            let (aes128, aes256, _) = cpu.aes(Fixed(key, block));
            prop_assert_eq!([aes128, aes256], expected.map(<[u8; 16]>::from), "on {}", cpu);
        }
    }

    #[test]
    fn keys_on_the_fly_equal_fixed_keys(seed: u64) {
        Cpu::variants().for_each(|cpu| cpu.aes(OnTheFly(seed)));
    }
}

//! The binary fields against their vectors.

use hashlanes_primitives::{Aes, AesKernel, Cpu, Vector, each, gf128, gf256};
use hashlanes_testkit::lines;

/// `a · b` and `a · x`, in the field of their length.
struct Products<'a>(&'a [u8], &'a [u8]);

impl AesKernel for Products<'_> {
    type Output = [Vec<u8>; 2];

    fn run<A: Aes>(self, aes: A) -> Self::Output {
        let half = |bytes: &[u8], i: usize| A::Wide::splat(aes, &bytes.as_chunks().0[i]);
        let bytes = |halves: &[A::Wide]| {
            halves.iter().flat_map(|v| v.lane_bytes(A::Wide::LANES - 1)).collect()
        };
        if self.0.len() == 16 {
            let (a, b) = (half(self.0, 0), half(self.1, 0));
            [bytes(&[gf128::mul(a, b)]), bytes(&[gf128::double(a)])]
        } else {
            let (a, b) = (each!(|i| half(self.0, i)), each!(|i| half(self.1, i)));
            [bytes(&gf256::mul(a, b)), bytes(&gf256::double(a))]
        }
    }
}

#[test]
fn products_match_the_vectors_and_doubling_is_a_product() {
    for line in ["gf128", "gf256"].into_iter().flat_map(|name| lines("primitives", name)) {
        let [a, b, expected] = [0, 1, 2].map(|i| hex::decode(&line[i]).unwrap());
        let mut x = vec![0; a.len()];
        x[0] = 2;
        for cpu in Cpu::variants() {
            let [product, doubled] = cpu.aes(Products(&a, &b));
            assert_eq!(product, expected, "on {cpu}");
            assert_eq!(doubled, cpu.aes(Products(&a, &x))[0], "on {cpu}");
        }
    }
}

//! Arm's SHA-512 instructions.

use core::arch::aarch64::*;

use super::tokens::NeonSha3;
use super::vectors::Q;
use crate::{Sha512Unit, Vector};

type V = Q<NeonSha3>;

impl Sha512Unit for NeonSha3 {
    #[inline(always)]
    fn two_rounds([ab, cd, ef, gh]: [V; 4], sums: V) -> [V; 4] {
        let (early, fg, de) =
            (sums.window::<8>(sums).add::<u64>(gh), ef.window::<8>(gh), cd.window::<8>(ef));
        // SAFETY: the token proves the SHA-512 instructions.
        unsafe {
            let t1 = ab.with(vsha512hq_u64(early.view(), fg.view(), de.view()));
            [ab.with(vsha512h2q_u64(t1.view(), cd.view(), ab.view())), ab, cd.add::<u64>(t1), ef]
        }
    }

    #[inline(always)]
    fn next_words(w: [V; 8]) -> V {
        let middle = w[4].window::<8>(w[5]);
        // SAFETY: the token proves the SHA-512 instructions.
        w[0].with(unsafe {
            vsha512su1q_u64(vsha512su0q_u64(w[0].view(), w[1].view()), w[7].view(), middle.view())
        })
    }
}

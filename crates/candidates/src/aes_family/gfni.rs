//! The S-box and products in its field, for tokens with [`Simd::GFNI`](hashlanes_primitives::Simd).

use hashlanes_primitives::Vector;

use super::multiply;

/// The constant of the S-box's affine map.
pub(crate) const SBOX_CONSTANT: u8 = 0x63;

/// A multiple of the S-box, less that multiple of [`SBOX_CONSTANT`].
#[derive(Clone, Copy)]
pub(crate) struct ScaledSbox(u64);

impl ScaledSbox {
    const fn new(factor: u8) -> Self {
        Self(bit_matrix(0x1f, factor))
    }

    /// One for each entry of a matrix's row.
    pub(crate) const fn row<const N: usize>(factors: [u8; N]) -> [Self; N] {
        let (mut sboxes, mut i) = ([Self(0); N], 0);
        while i < N {
            sboxes[i] = Self::new(factors[i]);
            i += 1;
        }
        sboxes
    }

    #[inline(always)]
    pub(crate) fn apply<V: Vector>(self, bytes: V) -> V {
        bytes.gf_affine_of_inverse::<0>(V::splat_word(bytes.token(), self.0))
    }
}

/// The S-box on each byte, in place.
#[inline(always)]
pub(crate) fn substitute<V: Vector>(bytes: V) -> V {
    let matrix = V::splat_word(bytes.token(), const { ScaledSbox::new(1).0 });
    bytes.gf_affine_of_inverse::<{ SBOX_CONSTANT as i32 }>(matrix)
}

/// The operand of `gf_affine` that takes bit `i` to `factor` times `image` rotated left by `i`.
pub(super) const fn bit_matrix(image: u8, factor: u8) -> u64 {
    let (mut matrix, mut i) = (0, 0);
    while i < 64 {
        let (from, to) = (i % 8, 7 - i / 8);
        matrix |= ((multiply(image.rotate_left(from), factor) >> to & 1) as u64) << i;
        i += 1;
    }
    matrix
}

/// The XOR of three vectors, as one instruction that the optimiser leaves in place.
#[inline(always)]
pub(crate) fn xor3<V: Vector>(a: V, b: V, c: V) -> V {
    a.ternary::<0x96>(b, c)
}

/// The XOR of a row's eight terms and a constant, two instructions deep.
#[inline(always)]
pub(crate) fn sum_of_nine<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8], constant: V) -> V {
    xor3(xor3(a, b, c), xor3(d, e, f), xor3(g, h, constant))
}

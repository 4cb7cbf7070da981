//! How a block enters the chains, for any layout of their 256 bits.

/// Thirty-two elements of GF(256) modulo x^8 + x^4 + x^3 + x + 1: word `i` of a chain holds their
/// coefficients of x^i.
pub(super) trait Elements: Copy {
    fn plus(self, other: Self) -> Self;
    /// Multiplies by x.
    fn double(self) -> Self;
}

#[inline(always)]
pub(super) fn inject<E: Elements, const CHAINS: usize>(
    mut h: [E; CHAINS],
    mut message: E,
) -> [E; CHAINS] {
    let mut sum = h[0];
    for j in 1..CHAINS {
        sum = sum.plus(h[j]);
    }
    h = each!(|j| h[j].plus(sum.double()));
    if const { CHAINS == 5 } {
        h = each!(|j| h[j].double().plus(h[(j + 1) % CHAINS]));
    }
    if const { CHAINS >= 4 } {
        h = each!(|j| h[j].double().plus(h[(j + CHAINS - 1) % CHAINS]));
    }
    for j in 0..CHAINS {
        h[j] = h[j].plus(message);
        message = message.double();
    }
    h
}

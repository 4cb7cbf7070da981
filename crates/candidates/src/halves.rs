//! Moves between the two 128-bit lanes of 256-bit vectors.
//!
//! Given one source, the optimiser picks `vpermq` or `vpermd`, which on AMD take twice as long as
//! `vperm2i128`. Hiding a copy from it makes two sources.

use hashlanes_primitives::Vector;

/// Exchanges the lanes of a two-lane vector.
#[inline(always)]
pub(crate) fn swap_lanes<V: Vector>(x: V) -> V {
    if const { one_register::<V>() } {
        join::<V>(x.lane(1), x.opaque().lane(0)).opaque()
    } else {
        join(x.lane(1), x.lane(0))
    }
}

/// The two-lane vector of `low` and `high`.
#[inline(always)]
pub(crate) fn join<V: Vector>(low: V::Lane, high: V::Lane) -> V {
    V::from_lanes(
        #[inline(always)]
        |lane| if lane == 0 { low } else { high },
    )
}

const fn one_register<V: Vector>() -> bool {
    <V::Token as hashlanes_primitives::Simd>::Wide::LANES >= V::LANES
}

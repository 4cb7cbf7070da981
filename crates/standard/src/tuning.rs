//! Choices that the kernels of several hashes share.

use hashlanes_core::Inputs;
use hashlanes_primitives::Cpu;

/// `0..count`, for a loop that the optimiser must leave rolled.
///
/// A core's two threads share its cache of decoded instructions. Unrolled, a lane kernel outgrows
/// its half and loses up to a third of its speed while the other thread is busy.
#[inline(always)]
pub(crate) fn rolled(count: usize) -> core::ops::Range<usize> {
    0..core::hint::black_box(count).min(count)
}

/// The cycles that a simple vector instruction takes. A kernel with no more busy lanes than this
/// is slower than scalar code, whose instructions take one.
#[inline]
#[cfg(any(feature = "md5", feature = "sha1", feature = "blake2b"))]
pub(crate) fn vector_latency(cpu: Cpu) -> usize {
    if cfg!(target_arch = "aarch64") { 2 } else { cpu.vector_latency() as usize }
}

/// Compresses each lane on its own.
#[inline]
pub(crate) fn one_by_one<S>(
    cpu: Cpu,
    states: &mut [S],
    inputs: Inputs<'_>,
    serial: fn(Cpu, &mut S, &[u8]),
) {
    for (lane, state) in states.iter_mut().enumerate() {
        inputs.stripes(lane).for_each(|stripe| serial(cpu, state, stripe));
    }
}

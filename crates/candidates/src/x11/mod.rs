//! X11, the chain of eleven round-2 candidates that is the block hash of Dash.
//!
//! ```
//! use hashlanes::Digest;
//! use hashlanes::candidates::x11::X11;
//!
//! assert_eq!(X11::digest(b"")[..4], [0x51, 0xb5, 0x72, 0x20]);
//! ```

use core::fmt;

use digest::common::AlgorithmName;
use digest::consts::{U32, U64};
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};
use hashlanes_core::{BlockHash, Hasher, Serial};
use hashlanes_primitives::Cpu;
use hashlanes_standard::keccak::Keccak512;

use crate::blake::Blake512;
use crate::bmw::Bmw512;
use crate::cubehash::CubeHash512;
use crate::echo::Echo512;
use crate::groestl::Groestl512;
use crate::jh::Jh512;
use crate::luffa::Luffa512;
use crate::shavite3::Shavite3_512;
use crate::simd::Simd512;
use crate::skein::Skein512_512;

/// `x11`, as a streaming hash with RustCrypto's traits, and `std::io::Write` under the `std`
/// feature. Dash prints a digest with its bytes reversed.
///
/// It has no block length, so HMAC does not take it:
///
/// ```compile_fail,E0277
/// fn keyed<D: hashlanes::digest::common::BlockSizeUser>() {}
/// keyed::<hashlanes::candidates::x11::X11>();
/// ```
///
/// Nor do the lane modes:
///
/// ```compile_fail,E0277
/// fn in_lanes<D: hashlanes::Serial>() {}
/// in_lanes::<hashlanes::candidates::x11::X11>();
/// ```
#[derive(Clone, Default)]
pub struct X11(Blake512);

impl X11 {
    /// A hasher that uses only the instructions in `cpu`.
    #[inline]
    pub fn with_cpu(cpu: Cpu) -> Self {
        Self(Blake512::with_cpu(cpu))
    }

    /// The instructions that it uses.
    #[inline]
    pub fn cpu(&self) -> Cpu {
        self.0.cpu()
    }
}

#[cfg(feature = "alloc")]
pub(crate) const ENTRY: hashlanes_core::erased::Entry = {
    use hashlanes_core::erased::{Entry, Whole};
    use hashlanes_core::{Family, Info, Security};

    let info = Info::new("x11", Family::Candidate, Security::Research)
        .source("Duffield 2014")
        .primitive("eleven 512-bit hashes in a chain")
        .note("no known attack and no proof; a collision in BLAKE-512 is one in the chain");
    Entry::whole(info, 32, |cpu| alloc::boxed::Box::new(Whole(X11::with_cpu(cpu))))
};

/// Replaces a digest with its own digest under `D`.
fn stage<D: Serial<Hash: BlockHash<OutputSize = U64>>>(cpu: Cpu, digest: &mut Output<Blake512>) {
    Hasher::<D::Hash>::with_cpu(cpu).chain(&digest).finalize_into(digest);
}

/// The stages after the first. Many lists put Skein later, but this is Dash's order.
const STAGES: [fn(Cpu, &mut Output<Blake512>); 10] = [
    stage::<Bmw512>,
    stage::<Groestl512>,
    stage::<Skein512_512>,
    stage::<Jh512>,
    stage::<Keccak512>,
    stage::<Luffa512>,
    stage::<CubeHash512>,
    stage::<Shavite3_512>,
    stage::<Simd512>,
    stage::<Echo512>,
];

impl FixedOutputReset for X11 {
    fn finalize_into_reset(&mut self, digest: &mut Output<Self>) {
        let mut link = self.0.finalize_fixed_reset();
        for stage in STAGES {
            stage(self.cpu(), &mut link);
        }
        digest.copy_from_slice(&link[..32]);
    }
}

impl FixedOutput for X11 {
    #[inline]
    fn finalize_into(mut self, digest: &mut Output<Self>) {
        self.finalize_into_reset(digest);
    }
}

impl Update for X11 {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }
}

impl Reset for X11 {
    #[inline]
    fn reset(&mut self) {
        self.0.reset();
    }
}

impl HashMarker for X11 {}

impl OutputSizeUser for X11 {
    type OutputSize = U32;
}

impl AlgorithmName for X11 {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("x11")
    }
}

impl fmt::Debug for X11 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("X11")
    }
}

#[cfg(feature = "std")]
impl std::io::Write for X11 {
    fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
        self.update(data);
        Ok(data.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

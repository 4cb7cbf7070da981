//! What the CPU calls itself.

use core::arch::x86_64::{__cpuid, CpuidResult};
use core::fmt;

pub(crate) struct Brand([u8; 48]);

impl Brand {
    pub(crate) fn read() -> Option<Self> {
        const FIRST_LEAF: u32 = 0x8000_0002;
        if cpuid(0x8000_0000).eax < FIRST_LEAF + 2 {
            return None;
        }
        let mut text = [0; 48];
        for (leaf, part) in (FIRST_LEAF..).zip(text.chunks_mut(16)) {
            let CpuidResult { eax, ebx, ecx, edx } = cpuid(leaf);
            part.copy_from_slice([eax, ebx, ecx, edx].map(u32::to_le_bytes).as_flattened());
        }
        Some(Self(text)).filter(|brand| !brand.name().is_empty())
    }

    fn name(&self) -> &str {
        let text = self.0.split(|&byte| byte == 0).next().unwrap_or_default();
        core::str::from_utf8(text).unwrap_or_default().trim()
    }
}

impl fmt::Display for Brand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Model {
    family: u32,
    model: u32,
}

impl Model {
    pub(super) fn read() -> Self {
        Self::of_signature(cpuid(1).eax)
    }

    fn of_signature(signature: u32) -> Self {
        Self {
            family: (signature >> 8 & 0xf) + (signature >> 20 & 0xff),
            model: (signature >> 12 & 0xf0) | (signature >> 4 & 0xf),
        }
    }

    /// No other vendor uses family 0x1a, but Zen 6 shares it. The models are those that Linux lists.
    pub(super) fn is_zen5(self) -> bool {
        self.family == 0x1a
            && matches!(self.model, 0x00..=0x2f | 0x40..=0x4f | 0x60..=0x7f | 0xd0..=0xd7)
    }

    /// Intel's families after 6 are 18 and 19, which are below these.
    pub(super) fn is_zen3_or_later(self) -> bool {
        self.family >= 0x19
    }

    /// Intel's cores up to Granite Rapids are of family 6, and no 64-bit core of AMD's is.
    pub(super) fn is_intel_core(self) -> bool {
        self.family == 6
    }
}

// Newer compilers call `__cpuid` safe.
#[allow(unused_unsafe)]
fn cpuid(leaf: u32) -> CpuidResult {
    // The instruction faults in an enclave. Zeros mean no brand and no known model.
    if cfg!(target_env = "sgx") {
        return CpuidResult { eax: 0, ebx: 0, ecx: 0, edx: 0 };
    }
    // SAFETY: every x86-64 CPU has the instruction.
    unsafe { __cpuid(leaf) }
}

#[cfg(test)]
mod tests {
    use super::Model;

    #[test]
    fn zen5_is_told_from_its_neighbours() {
        // Family 0x1a, models 0x02, 0x11, 0x24, 0x44 and 0x70.
        for zen5 in [0x00b0_0f21, 0x00b1_0f10, 0x00b2_0f40, 0x00b4_0f40, 0x00b7_0f00] {
            assert!(Model::of_signature(zen5).is_zen5(), "{zen5:#x}");
        }
        // Zen 6 (models 0x50, 0x80, 0xc0 and 0xd8), Zen 4, Zen 3, Sapphire Rapids and an enclave.
        let zen6 = [0x00b5_0f00, 0x00b8_0f00, 0x00bc_0f00, 0x00bd_0f80];
        for other in zen6.into_iter().chain([0x00a1_0f11, 0x00a0_0f11, 0x0008_06f8, 0]) {
            assert!(!Model::of_signature(other).is_zen5(), "{other:#x}");
        }
    }

    #[test]
    fn intel_is_told_from_amd() {
        // Ice Lake, Sapphire Rapids and Emerald Rapids.
        for intel in [0x0006_06a6, 0x0008_06f8, 0x000c_06f2] {
            assert!(Model::of_signature(intel).is_intel_core(), "{intel:#x}");
        }
        // Zen 4, Zen 5 and an enclave.
        for other in [0x00a1_0f11, 0x00b0_0f21, 0] {
            assert!(!Model::of_signature(other).is_intel_core(), "{other:#x}");
        }
    }
}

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

/// No other vendor uses this family number.
pub(super) fn is_zen5() -> bool {
    let signature = cpuid(1).eax;
    (signature >> 8 & 0xf) + (signature >> 20 & 0xff) == 0x1a
}

// Newer compilers call `__cpuid` safe.
#[allow(unused_unsafe)]
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 CPU has the instruction.
    unsafe { __cpuid(leaf) }
}

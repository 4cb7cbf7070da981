//! Running a kernel on the best token. Each family of instructions has a dispatch method of its
//! own, so that no kernel is compiled for instructions that it does not use.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[cfg(not(miri))]
use crate::aarch64::tokens::*;
#[cfg(feature = "model")]
use crate::portable::models::*;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
use crate::x86::tokens::*;
use crate::{Aes, Cpu, Portable, Sha1Instructions, Sha256Unit, Sha512Unit, Simd, Vector};

/// Work that needs only vectors.
pub trait SimdKernel {
    /// What the work returns.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Work that needs AES rounds or carry-less multiplication.
pub trait AesKernel {
    /// What the work returns.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<A: Aes>(self, aes: A) -> Self::Output;
}

/// Work that needs SHA-1 instructions.
pub trait Sha1Kernel {
    /// What the work returns.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<S: Sha1Instructions>(self, sha1: S) -> Self::Output;
}

/// Work that needs SHA-256 instructions.
pub trait Sha256Kernel {
    /// What the work returns.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<S: Sha256Unit>(self, unit: S) -> Self::Output;
}

/// Work that needs SHA-512 instructions.
pub trait Sha512Kernel {
    /// What the work returns.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<S: Sha512Unit>(self, unit: S) -> Self::Output;
}

macro_rules! enter {
    ($token:expr, $kernel:ident) => {{
        let token = $token;
        token.enter(
            #[inline(always)]
            move || $kernel.run(token),
        )
    }};
}

/// Returns the kernel's result on the first of these tokens that the CPU grants.
#[allow(unused_macros)]
macro_rules! try_tokens {
    ($cpu:ident, $kernel:ident: $($token:ident),*) => {
        $(if let Some(token) = $token::new($cpu) {
            return enter!(token, $kernel);
        })*
    };
}

impl Cpu {
    /// Runs a kernel on the best vectors.
    #[inline]
    pub fn simd<K: SimdKernel>(self, kernel: K) -> K::Output {
        if_x86!({
            try_tokens!(self, kernel: Avx512, Avx2, Sse);
        });
        if_arm!({
            try_tokens!(self, kernel: Neon);
        });
        #[cfg(feature = "model")]
        try_tokens!(self, kernel: Model);
        enter!(Portable, kernel)
    }

    /// Runs a kernel on the best AES instructions, or on constant-time software.
    #[inline]
    pub fn aes<K: AesKernel>(self, kernel: K) -> K::Output {
        if_x86!({
            try_tokens!(self, kernel: Avx512Vaes, Avx2Vaes);
        });
        #[cfg(feature = "model")]
        try_tokens!(self, kernel: ModelGfni);
        self.aes_narrow(kernel)
    }

    /// Like [`aes`](Self::aes), for a kernel that uses only 128-bit vectors. It compiles fewer
    /// copies.
    #[inline]
    pub fn aes_narrow<K: AesKernel>(self, kernel: K) -> K::Output {
        if_x86!({
            try_tokens!(self, kernel: Avx512Aes, Avx2Aes, SseAes);
        });
        if_arm!({
            try_tokens!(self, kernel: NeonAes);
        });
        enter!(Portable, kernel)
    }

    /// Like [`aes_narrow`](Self::aes_narrow), for a chain of
    /// [`WideRound`](crate::cipher::WideRound)s. Where vectors are slow, one byte permutation beats
    /// a blend and a shuffle.
    #[inline]
    pub fn rijndael_narrow<K: AesKernel>(self, kernel: K) -> K::Output {
        if_x86!({
            if self.vector_latency() > 1 {
                try_tokens!(self, kernel: Avx512Vaes);
            }
        });
        self.aes_narrow(kernel)
    }

    /// Runs a kernel on a token with [`Simd::GFNI`], if there is one. [`aes`](Self::aes) picks the
    /// same token; this method is for kernels that otherwise use another.
    #[inline]
    #[allow(unused_variables)]
    pub fn gfni<K: AesKernel>(self, kernel: K) -> Option<K::Output> {
        if_x86!({
            if let Some(token) = Avx512Vaes::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        #[cfg(feature = "model")]
        if let Some(token) = ModelGfni::new(self) {
            return Some(enter!(token, kernel));
        }
        None
    }

    /// Runs a kernel on SHA-1 instructions, if there are any.
    #[inline]
    #[allow(unused_variables)]
    pub fn sha1<K: Sha1Kernel>(self, kernel: K) -> Option<K::Output> {
        if_x86!({
            if let Some(token) = SseSha::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        if_arm!({
            if let Some(token) = NeonSha::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        None
    }

    /// Whether [`sha1`](Self::sha1) runs its kernel.
    #[inline]
    pub fn has_sha1(self) -> bool {
        self.has(crate::cpu::Features::SHA)
    }

    /// Runs a kernel on SHA-256 instructions, if there are any.
    #[inline]
    #[allow(unused_variables)]
    pub fn sha256<K: Sha256Kernel>(self, kernel: K) -> Option<K::Output> {
        if_x86!({
            if let Some(token) = SseSha::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        if_arm!({
            if let Some(token) = NeonSha::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        None
    }

    /// Whether [`sha256`](Self::sha256) runs its kernel.
    #[inline]
    pub fn has_sha256(self) -> bool {
        self.has(crate::cpu::Features::SHA)
    }

    /// Runs a kernel on SHA-512 instructions, if there are any.
    #[inline]
    #[allow(unused_variables)]
    pub fn sha512<K: Sha512Kernel>(self, kernel: K) -> Option<K::Output> {
        if_arm!({
            if let Some(token) = NeonSha3::new(self) {
                return Some(enter!(token, kernel));
            }
        });
        None
    }

    /// Whether [`sha512`](Self::sha512) runs its kernel.
    #[inline]
    pub fn has_sha512(self) -> bool {
        cfg!(target_arch = "aarch64") && self.has(crate::cpu::Features::SHA3)
    }

    /// Like [`simd`](Self::simd), for Keccak, which has instructions of its own on Arm.
    #[inline]
    pub fn keccak<K: SimdKernel>(self, kernel: K) -> K::Output {
        if_arm!({
            if !self.has(crate::cpu::Features::SLOW_SHA3) {
                try_tokens!(self, kernel: NeonSha3);
            }
        });
        self.simd(kernel)
    }

    /// The 128-bit lanes in a register of [`simd`](Self::simd); 0 on the portable back end.
    #[inline]
    pub fn simd_lanes(self) -> usize {
        self.simd(RegisterLanes)
    }

    /// The 128-bit lanes in a register of [`aes`](Self::aes); 0 on the portable back end.
    #[inline]
    pub fn aes_lanes(self) -> usize {
        self.aes(RegisterLanes)
    }
}

struct RegisterLanes;

impl SimdKernel for RegisterLanes {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> usize {
        if S::PORTABLE { 0 } else { S::Wide::LANES }
    }
}

impl AesKernel for RegisterLanes {
    type Output = usize;

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) -> usize {
        SimdKernel::run(self, aes)
    }
}

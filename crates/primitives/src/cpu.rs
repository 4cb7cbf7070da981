//! Detecting the CPU, and choosing a back end by name.

use core::fmt;
use core::str::FromStr;
use core::sync::atomic::{AtomicU16, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Features(u16);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    /// SSE4.1 on x86, NEON on Arm.
    pub(crate) const VECTOR128: Self = Self(1);
    /// AVX2, BMI1 and BMI2.
    pub(crate) const AVX2: Self = Self(2);
    /// AVX-512 F, VL, BW and DQ.
    pub(crate) const AVX512: Self = Self(4);
    /// AES rounds and carry-less multiplication.
    pub(crate) const AES: Self = Self(8);
    /// The same on vectors wider than 128 bits.
    pub(crate) const VAES: Self = Self(16);
    /// Instructions for both SHA-1 and SHA-256.
    pub(crate) const SHA: Self = Self(32);
    /// GFNI and AVX-512 VBMI and VBMI2, which every CPU with 512-bit VAES has.
    pub(crate) const GFNI: Self = Self(64);
    /// No instruction, but a hint: simple vector instructions take two cycles.
    pub(crate) const SLOW_VECTORS: Self = Self(128);
    /// The software model of AVX-512.
    pub(crate) const MODEL: Self = Self(256);
    /// The software model of VAES and GFNI.
    pub(crate) const MODEL_GFNI: Self = Self(512);
    /// Another hint: two messages on the SHA instructions are hardly faster than one.
    pub(crate) const SLOW_SHA: Self = Self(1024);
    /// And its opposite: it takes four messages to keep the SHA instructions busy.
    pub(crate) const DEEP_SHA: Self = Self(2048);
    /// Arm's instructions for SHA-512 and SHA-3.
    pub(crate) const SHA3: Self = Self(4096);
    /// A hint: Keccak is faster without them. Only Apple's cores are known to gain.
    pub(crate) const SLOW_SHA3: Self = Self(8192);

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

struct Backend {
    name: &'static str,
    /// Whether this build contains it.
    built: bool,
    needs: Features,
    may_use: Features,
}

const X86: bool = cfg!(target_arch = "x86_64");
const NARROW: Features =
    Features::AES.with(Features::SHA).with(Features::DEEP_SHA).with(Features::SLOW_VECTORS);
/// VAES, and what comes only with it.
const VAES: Features = Features::VAES.with(Features::GFNI).with(Features::MODEL_GFNI);
const AVX2: Features = Features::VECTOR128.with(Features::AVX2);
/// What the CPU's model decides.
const HINTS: Features = Features::SLOW_VECTORS
    .with(Features::SLOW_SHA)
    .with(Features::DEEP_SHA)
    .with(Features::SLOW_SHA3);
/// The SHA instructions of every kind.
const SHA: Features = Features::SHA.with(Features::SHA3);

/// Weakest first.
const BACKENDS: [Backend; 6] = [
    Backend { name: "portable", built: true, needs: Features::NONE, may_use: Features::NONE },
    Backend { name: "sse", built: X86, needs: Features::VECTOR128, may_use: NARROW },
    Backend { name: "avx2", built: X86, needs: AVX2, may_use: NARROW.with(Features::VAES) },
    Backend {
        name: "avx512",
        built: X86,
        needs: AVX2.with(Features::AVX512),
        may_use: NARROW.with(Features::VAES).with(Features::GFNI).with(Features::SLOW_SHA),
    },
    Backend {
        name: "neon",
        built: cfg!(target_arch = "aarch64"),
        needs: Features::VECTOR128,
        may_use: NARROW.with(Features::SHA3).with(Features::SLOW_SHA3),
    },
    Backend {
        name: "model",
        built: cfg!(feature = "model"),
        needs: Features::MODEL,
        may_use: Features::MODEL_GFNI.with(Features::SLOW_VECTORS),
    },
];

/// What a `,-name` suffix turns off.
const SWITCHES: [(&str, Features); 4] =
    [("sha", SHA), ("aes", Features::AES.with(VAES)), ("vaes", VAES), ("tuning", HINTS)];

const FEATURE_NAMES: &[(Features, &[&str])] = if X86 {
    &[
        (Features::VECTOR128, &["ssse3", "sse4.1"]),
        (Features::AVX2, &["avx2", "bmi1", "bmi2"]),
        (Features::AVX512, &["avx512f", "avx512vl", "avx512bw", "avx512dq"]),
        (Features::AES, &["aes", "pclmulqdq"]),
        (Features::VAES, &["vaes", "vpclmulqdq"]),
        (Features::GFNI, &["gfni", "avx512vbmi", "avx512vbmi2"]),
        (Features::SHA, &["sha"]),
    ]
} else {
    &[
        (Features::VECTOR128, &["neon"]),
        (Features::AES, &["aes", "pmull"]),
        (Features::SHA, &["sha2"]),
        (Features::SHA3, &["sha3"]),
    ]
};

impl Backend {
    /// This back end with all that the CPU offers it, if the CPU can run it.
    fn best(&self) -> Option<Cpu> {
        let present = if self.needs == Features::MODEL {
            self.needs.with(self.may_use)
        } else {
            Cpu::detect().0
        };
        (self.built && present.has(self.needs))
            .then(|| Cpu(self.needs.with(self.may_use.common(present))))
    }
}

/// The instructions that hashing may use: all that this CPU has, or fewer.
///
/// Digests never depend on it. A back end is named `portable`, `sse`, `avx2`, `avx512` or `neon`,
/// and the suffixes `,-sha`, `,-aes` and `,-vaes` turn single features off. `,-tuning` ignores the
/// CPU's model, which decides [`vector_latency`](Self::vector_latency) and some choices of kernel.
///
/// ```
/// use hashlanes::Cpu;
///
/// let fastest = Cpu::detect();
/// assert_eq!(fastest.to_string().parse(), Ok(fastest));
/// assert_eq!("portable".parse(), Ok(Cpu::PORTABLE));
/// assert!("mmx".parse::<Cpu>().is_err());
/// ```
// The tokens rely on this: every instruction set in a `Cpu` was detected.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cpu(Features);

impl Cpu {
    /// No special instructions.
    pub const PORTABLE: Self = Self(Features::NONE);

    /// Everything that this CPU offers. The answer is cached.
    #[inline]
    pub fn detect() -> Self {
        const UNKNOWN: u16 = u16::MAX;
        static DETECTED: AtomicU16 = AtomicU16::new(UNKNOWN);
        let mut bits = DETECTED.load(Ordering::Relaxed);
        if bits == UNKNOWN {
            bits = detect_features().0;
            DETECTED.store(bits, Ordering::Relaxed);
        }
        Self(Features(bits))
    }

    /// The back end that `HASHLANES_BACKEND` names, or [`detect`](Self::detect) if it is unset or
    /// empty. Nothing else in the library reads the environment.
    #[cfg(feature = "std")]
    pub fn from_env() -> Result<Self, BackendError> {
        match std::env::var_os("HASHLANES_BACKEND") {
            Some(name) if !name.is_empty() => name.to_str().ok_or(BackendError::Unknown)?.parse(),
            _ => Ok(Self::detect()),
        }
    }

    /// The back ends that this CPU can run, weakest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::backends().filter(|cpu| !cpu.has(Features::MODEL))
    }

    /// Enough choices to reach every kernel that this CPU can run, for tests: each back end, with
    /// and without its optional features. The portable one is first.
    pub fn variants() -> impl Iterator<Item = Self> {
        Self::backends().flat_map(|full| {
            let untuned = Self(full.0.without(HINTS));
            let lean = Self(untuned.0.without(SHA.with(VAES)));
            // The model is slow, and its two extremes reach every kernel.
            let between = untuned != full && untuned != lean && !full.has(Features::MODEL);
            [Some(full), between.then_some(untuned), (lean != full).then_some(lean)]
                .into_iter()
                .flatten()
        })
    }

    /// The instruction sets in use, by their usual names.
    pub fn features(self) -> impl Iterator<Item = &'static str> {
        FEATURE_NAMES
            .iter()
            .filter(move |(feature, _)| self.has(*feature))
            .flat_map(|(_, names)| names.iter().copied())
    }

    /// The cycles that a vector addition, shift or logical instruction takes: 2 on AMD's Zen 5,
    /// where scalar code therefore wins more often, and 1 elsewhere.
    #[inline]
    pub fn vector_latency(self) -> u32 {
        if self.has(Features::SLOW_VECTORS) { 2 } else { 1 }
    }

    /// Whether this is an Intel CPU with AVX-512, whose vectors beat its SHA instructions even when
    /// they are half empty.
    #[doc(hidden)]
    #[inline]
    pub fn has_slow_sha(self) -> bool {
        self.has(Features::SLOW_SHA)
    }

    /// How many messages keep the SHA instructions busy: 4 on AMD's cores from Zen 3 on, which start
    /// a round instruction in every cycle, and 2 elsewhere.
    #[doc(hidden)]
    #[inline]
    pub fn sha_streams(self) -> usize {
        if self.has(Features::DEEP_SHA) { 4 } else { 2 }
    }

    /// The model name that the CPU gives itself, where it has one.
    pub fn brand() -> Option<impl fmt::Display> {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        return crate::x86::Brand::read();
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
        None::<&str>
    }

    #[inline]
    pub(crate) fn has(self, features: Features) -> bool {
        self.0.has(features)
    }

    fn backends() -> impl Iterator<Item = Self> {
        BACKENDS.iter().filter_map(Backend::best)
    }
}

#[cold]
fn detect_features() -> Features {
    if_x86!({
        return crate::x86::detect();
    });
    if_arm!({
        return crate::aarch64::detect();
    });
    #[allow(unreachable_code)]
    Features::NONE
}

impl Default for Cpu {
    fn default() -> Self {
        Self::detect()
    }
}

impl FromStr for Cpu {
    type Err = BackendError;

    fn from_str(text: &str) -> Result<Self, BackendError> {
        let mut parts = text.split(',').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let backend = BACKENDS
            .iter()
            .filter(|backend| backend.built || backend.needs != Features::MODEL)
            .find(|backend| backend.name.eq_ignore_ascii_case(name))
            .ok_or(BackendError::Unknown)?;
        let mut cpu = backend.best().ok_or(BackendError::Unsupported(backend.name))?;
        for part in parts {
            let switch = part.strip_prefix('-').ok_or(BackendError::UnknownSuffix)?;
            let (_, features) = SWITCHES
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(switch))
                .ok_or(BackendError::UnknownSuffix)?;
            cpu.0 = cpu.0.without(*features);
        }
        Ok(cpu)
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let backend = BACKENDS
            .iter()
            .rfind(|backend| backend.built && self.has(backend.needs))
            .unwrap_or(&BACKENDS[0]);
        f.write_str(backend.name)?;
        let mut off = backend.best().unwrap_or(*self).0.without(self.0);
        for (name, features) in SWITCHES {
            if off.common(features) != Features::NONE && self.0.common(features) == Features::NONE {
                write!(f, ",-{name}")?;
                off = off.without(features);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cpu({self})")
    }
}

/// Why a back end's name was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    Unknown,
    /// A part after a comma is not a feature switch.
    UnknownSuffix,
    /// This CPU cannot run the named back end.
    Unsupported(&'static str),
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => {
                f.write_str("unknown back end; use portable, sse, avx2, avx512 or neon")
            }
            Self::UnknownSuffix => {
                f.write_str("unknown back end suffix; use -sha, -aes, -vaes or -tuning")
            }
            Self::Unsupported(name) => write!(f, "this CPU cannot run the {name} back end"),
        }
    }
}

impl core::error::Error for BackendError {}

//! The x86-64 back ends.

mod identity;
mod registers;
mod sha1;
mod sha256;
pub(crate) mod tokens;
mod vectors;

pub(crate) use identity::Brand;

use crate::cpu::Features;

// Each list includes the features that enabling the others implies.
cpufeatures::new!(sse, "sse3", "ssse3", "sse4.1");
cpufeatures::new!(avx2, "sse4.2", "avx", "avx2", "bmi1", "bmi2");
cpufeatures::new!(avx512, "fma", "avx512f", "avx512vl", "avx512bw", "avx512dq");
cpufeatures::new!(aes, "aes", "pclmulqdq");
cpufeatures::new!(vaes, "vaes", "vpclmulqdq");
cpufeatures::new!(gfni, "gfni", "avx512vbmi", "avx512vbmi2");
cpufeatures::new!(sha, "sha");

pub(crate) fn detect() -> Features {
    let model = identity::Model::read();
    let steps = [
        (Features::VECTOR128, Features::NONE, sse::get()),
        (Features::AVX2, Features::VECTOR128, avx2::get()),
        (Features::AVX512, Features::AVX2, avx512::get()),
        (Features::AES, Features::VECTOR128, aes::get()),
        (Features::VAES, Features::AES.with(Features::AVX2), vaes::get()),
        (Features::GFNI, Features::VAES.with(Features::AVX512), gfni::get()),
        (Features::SHA, Features::VECTOR128, sha::get()),
        (Features::SLOW_VECTORS, Features::VECTOR128, model.is_zen5()),
        (Features::SLOW_SHA, Features::SHA.with(Features::AVX512), model.is_intel_core()),
        (Features::DEEP_SHA, Features::SHA, model.is_zen3_or_later()),
    ];
    steps.into_iter().fold(Features::NONE, |found, (feature, needs, present)| {
        if present && found.has(needs) { found.with(feature) } else { found }
    })
}

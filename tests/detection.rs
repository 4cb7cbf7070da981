//! CPU detection against another source. A feature that is lost changes no digest, only the speed,
//! so no other test would notice.

use hashlanes::Cpu;

/// The features that `std` finds, in the groups that hashlanes uses together.
#[cfg(target_arch = "x86_64")]
fn found_by_std() -> Vec<&'static str> {
    let mut found = Vec::new();
    macro_rules! group {
        ($prerequisites:expr; $($name:tt),*) => {{
            let present = $prerequisites $(&& is_x86_feature_detected!($name))*;
            if present {
                found.extend([$($name),*]);
            }
            present
        }};
    }
    let sse = group!(true; "ssse3", "sse4.1");
    let avx2 = group!(sse; "avx2", "bmi1", "bmi2");
    let avx512 = group!(avx2; "avx512f", "avx512vl", "avx512bw", "avx512dq");
    let aes = group!(sse; "aes", "pclmulqdq");
    let vaes = group!(aes && avx2; "vaes", "vpclmulqdq");
    group!(vaes && avx512; "gfni", "avx512vbmi", "avx512vbmi2");
    group!(sse; "sha");
    found
}

#[cfg(all(target_arch = "aarch64", any(target_os = "linux", target_os = "macos")))]
fn found_by_std() -> Vec<&'static str> {
    use std::arch::is_aarch64_feature_detected;
    let mut found = vec!["neon"];
    if is_aarch64_feature_detected!("aes") && is_aarch64_feature_detected!("pmull") {
        found.extend(["aes", "pmull"]);
    }
    if is_aarch64_feature_detected!("sha2") {
        found.push("sha2");
        found.extend(is_aarch64_feature_detected!("sha3").then_some("sha3"));
    }
    found
}

/// Under an emulator, `HASHLANES_TEST_FEATURES` also says what the emulated CPU must have.
#[test]
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", any(target_os = "linux", target_os = "macos"))
))]
fn detects_exactly_what_the_cpu_has() {
    let detected = Vec::from_iter(Cpu::detect().features());
    assert_eq!(detected, found_by_std());
    if let Ok(expected) = std::env::var("HASHLANES_TEST_FEATURES") {
        assert_eq!(detected.join(" "), expected);
    }
}

#[test]
fn kernels_get_the_widest_registers_that_were_detected() {
    for cpu in Cpu::available() {
        let has = |name| cpu.features().any(|feature| feature == name);
        let first_of = |choices: [(bool, usize); 3]| {
            choices.into_iter().find_map(|(present, lanes)| present.then_some(lanes)).unwrap_or(0)
        };
        let simd = [(has("avx512f"), 4), (has("avx2"), 2), (has("sse4.1") || has("neon"), 1)];
        let aes = [(has("gfni"), 4), (has("vaes"), 2), (has("aes"), 1)];
        assert_eq!((cpu.simd_lanes(), cpu.aes_lanes()), (first_of(simd), first_of(aes)), "{cpu}");
        assert_eq!(cpu.has_sha256(), has("sha") || has("sha2"), "{cpu}");
        assert_eq!(cpu.has_sha512(), has("sha3"), "{cpu}");
        assert_eq!(cpu.has_sha1(), cpu.has_sha256(), "{cpu}");
    }
    let widest = Cpu::available().last().expect("the portable back end is always there");
    assert_eq!(widest, Cpu::detect());
}

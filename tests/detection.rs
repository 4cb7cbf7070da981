//! CPU detection against another source.

use hashlanes::Cpu;

/// An emulator's features come from `HASHLANES_TEST_FEATURES`, and a real CPU's from `std`.
#[test]
fn detects_what_the_cpu_has() {
    let detected = Vec::from_iter(Cpu::detect().features());
    if let Ok(expected) = std::env::var("HASHLANES_TEST_FEATURES") {
        assert_eq!(detected.join(" "), expected);
    }
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(detected.contains(&"sse4.1"), is_x86_feature_detected!("sse4.1"));
        assert!(!detected.contains(&"avx2") || is_x86_feature_detected!("avx2"));
        assert!(!detected.contains(&"aes") || is_x86_feature_detected!("aes"));
        assert!(!detected.contains(&"gfni") || is_x86_feature_detected!("gfni"));
        assert!(!detected.contains(&"sha") || is_x86_feature_detected!("sha"));
    }
}

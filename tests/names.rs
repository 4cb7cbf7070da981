//! Algorithms and back ends by name.

use hashlanes::{Algorithm, AlgorithmError, BackendError, Cpu};

fn error(name: &str) -> AlgorithmError {
    name.parse::<Algorithm>().unwrap_err()
}

#[test]
fn every_name_is_its_own_and_ignores_case() {
    for algorithm in Algorithm::all() {
        let name = algorithm.to_string();
        assert_eq!(name, name.to_lowercase());
        assert_eq!(name.to_uppercase().parse(), Ok(algorithm));
        assert_eq!(algorithm.digest(b"").len(), algorithm.digest_len());
        // BLAKE2b has blocks, but a lane cannot tell which of them is its last.
        let has_lane_mode = algorithm.block_len().is_some() && !name.starts_with("blake2b");
        assert_eq!(algorithm.lanes(4).is_ok(), has_lane_mode, "{name}");
        assert_eq!(format!("{name}-X256").parse(), algorithm.lanes(256));
    }
}

#[test]
fn bad_lane_counts_are_refused() {
    for name in [
        "sha256-x0",
        "sha256-x1",
        "sha256-x257",
        "sha256-x65538",
        "sha256-x99999999999999999999999",
    ] {
        assert_eq!(error(name), AlgorithmError::LaneCount(name.into()));
    }
    assert_eq!(
        error("sha256-x1").to_string(),
        "'sha256-x1': the number of lanes must be from 2 to 256"
    );
}

#[test]
fn unknown_names_are_named() {
    for name in ["", "md6", "sha256-x", "sha256-x+4", "sha256-x-4", "sha256 ", "sha256-w5"] {
        assert_eq!(error(name), AlgorithmError::Unknown(name.into()));
    }
    assert_eq!(error("md6-x4").to_string(), "unknown algorithm 'md6'");
    assert_eq!(error("a\nb").to_string(), r"unknown algorithm 'a\nb'");
}

#[test]
#[cfg(not(feature = "skein"))]
fn a_name_that_is_left_out_has_its_feature_named() {
    let expected = "'Skein512-512' is not in this build; it needs the cargo feature 'skein'";
    assert_eq!(error("Skein512-512-x4").to_string(), expected);
}

#[test]
fn lane_modes_do_not_nest() {
    for inner in ["sha256-x4", "sha256-w4", "mh-sha256"] {
        assert_eq!(error(&format!("{inner}-x4")), AlgorithmError::NoLaneMode(inner.into()));
    }
}

#[test]
fn back_ends_round_trip_and_only_lose_features() {
    assert_eq!(Cpu::available().next(), Some(Cpu::PORTABLE));
    assert_eq!(Cpu::available().last(), Some(Cpu::detect()));
    for full in Cpu::variants() {
        for suffix in ["", ",-sha", ",-vaes", ",-aes", ",-tuning", ", -SHA,-vaes"] {
            let cpu: Cpu = format!("{full}{suffix}").parse().unwrap();
            assert_eq!(cpu.to_string().parse(), Ok(cpu));
            assert!(cpu.features().all(|feature| full.features().any(|other| other == feature)));
            assert!(!(suffix.to_lowercase().contains("sha") && cpu.has_sha256()));
        }
    }
}

#[test]
fn bad_back_ends_are_refused() {
    assert_eq!("".parse::<Cpu>(), Err(BackendError::Unknown));
    assert_eq!("portable,sha".parse::<Cpu>(), Err(BackendError::UnknownSuffix));
    assert_eq!("portable,-mmx".parse::<Cpu>(), Err(BackendError::UnknownSuffix));
    let foreign = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    assert_eq!(foreign.parse::<Cpu>(), Err(BackendError::Unsupported(foreign)));
}

#[test]
fn the_spellings_of_standards_parse() {
    let spellings = [
        (Algorithm::SHA256, &["SHA-256", "sha_256", "SHA2-256"][..]),
        (Algorithm::SHA512_224, &["SHA-512/224", "SHA512_224", "SHA2-512/224"]),
        (Algorithm::SHA384.lanes(4).unwrap(), &["SHA-384-x4"]),
    ];
    for (algorithm, names) in spellings {
        names.iter().for_each(|name| assert_eq!(name.parse(), Ok(algorithm), "{name}"));
    }
    for name in ["-sha256", "sha256/", "sha2-3-256", "sha-2"] {
        assert_eq!(error(name), AlgorithmError::Unknown(name.into()));
    }
    // No two names differ only in the marks that parsing ignores.
    for algorithm in Algorithm::all() {
        assert_eq!(algorithm.to_string().replace('-', "").parse(), Ok(algorithm));
    }
}

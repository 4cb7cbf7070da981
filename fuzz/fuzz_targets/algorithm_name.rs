//! Names of algorithms and back ends: an accepted one prints as a name for the same thing, and a
//! refused one gives an error of one line.

#![no_main]

use hashlanes::{Algorithm, Cpu, LANE_COUNTS};

libfuzzer_sys::fuzz_target!(|name: &str| {
    match name.parse::<Algorithm>() {
        Ok(algorithm) => {
            assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
            assert_eq!(name.to_ascii_uppercase().parse(), Ok(algorithm));
            assert!(name.to_ascii_lowercase().starts_with(algorithm.info().name));
            assert!(algorithm.lane_count().is_none_or(|j| LANE_COUNTS.contains(&j)));
            assert_eq!(algorithm.digest(b"").len(), algorithm.digest_len());
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    if let Ok(cpu) = name.parse::<Cpu>() {
        assert_eq!(cpu.to_string().parse(), Ok(cpu));
    }
});

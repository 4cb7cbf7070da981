//! The sizes and paddings of Keccak, SHA-3, SHAKE and TurboSHAKE.

use digest::consts::{U28, U32, U48, U64, U72, U104, U136, U144, U168};
use hashlanes_core::{BlockHash, Extendable, Family, Info, Security, block_hash};

use super::absorb::{self, Sponge, State};

/// What tells one family of sponges from another.
struct Version {
    /// The bytes that start the padding.
    suffix: &'static [u8],
    rounds: usize,
    security: Security,
    source: &'static str,
    note: &'static str,
}

const SUBMISSION: Version = Version {
    suffix: &[0x01],
    rounds: 24,
    security: Security::Sound,
    source: "Bertoni, Daemen, Peeters, Van Assche 2011",
    note: "SHA-3's strength with the submission's padding; practical collisions reach 5 of 24 rounds",
};

const FIPS_202: Version = Version {
    suffix: &[0x06],
    rounds: 24,
    security: Security::Standard,
    source: "FIPS 202",
    note: "no known attack; practical collisions reach 5 of 24 rounds",
};

const SHAKE: Version = Version { suffix: &[0x1f], ..FIPS_202 };

/// TurboSHAKE, on which KangarooTwelve is built.
#[cfg(feature = "kt128")]
const fn turbo(suffix: &'static [u8]) -> Version {
    Version { suffix, rounds: 12, source: "RFC 9861", note: "", ..FIPS_202 }
}

macro_rules! sponges {
    ($($type:ident: $name:literal, $version:expr, $rate:ty, $output:ty $(, $oid:literal)?;)*) => {$(
        #[doc = concat!("The algorithm `", $name, "`.")]
        pub struct $type;

        impl $type {
            const SPONGE: Sponge = Sponge::new(Self::BLOCK_LEN, $version.rounds);
        }

        block_hash!($type {
            info: Info::new($name, Family::Candidate, $version.security)
                .source($version.source)
                .primitive("Keccak-f[1600] sponge")
                .note($version.note),
            $(oid: $oid,)?
            sizes: [$rate, $output],
            state: State = [0; 25],
            serial: |cpu, state, blocks| Self::SPONGE.serial(cpu, state, blocks),
            pad: |_, _, last| Self::SPONGE.pad($version.suffix, last),
            output: |cpu, state, digest| Self::SPONGE.output(cpu, state, digest),
            width: absorb::width,
            lanes: |cpu, states, inputs| Self::SPONGE.lanes(cpu, states, inputs),
            finish: |cpu, state, rest, _, digest| Self::SPONGE.finish(cpu, $version.suffix, state, rest, digest),
            group: |cpu, states, group, digests| {
                Self::SPONGE.digest_group(cpu, $version.suffix, states, group, digests)
            },
        });
    )*};
}

sponges! {
    Keccak224: "keccak-224", SUBMISSION, U144, U28;
    Keccak256: "keccak-256", SUBMISSION, U136, U32;
    Keccak384: "keccak-384", SUBMISSION, U104, U48;
    Keccak512: "keccak-512", SUBMISSION, U72, U64;
    Sha3_224: "sha3-224", FIPS_202, U144, U28, "2.16.840.1.101.3.4.2.7";
    Sha3_256: "sha3-256", FIPS_202, U136, U32, "2.16.840.1.101.3.4.2.8";
    Sha3_384: "sha3-384", FIPS_202, U104, U48, "2.16.840.1.101.3.4.2.9";
    Sha3_512: "sha3-512", FIPS_202, U72, U64, "2.16.840.1.101.3.4.2.10";
    Shake128: "shake128", SHAKE, U168, U32, "2.16.840.1.101.3.4.2.11";
    Shake256: "shake256", SHAKE, U136, U64, "2.16.840.1.101.3.4.2.12";
}

impl Extendable for Shake128 {}
impl Extendable for Shake256 {}

// The three kinds of KangarooTwelve's nodes differ only in their padding. The zero that ends every
// message, the length of no customisation string, is part of a single node's.
#[cfg(feature = "kt128")]
sponges! {
    SingleNode: "kt128-single-node", turbo(&[0, 0x07]), U168, U32;
    LeafNode: "kt128-leaf-node", turbo(&[0x0b]), U168, U32;
    FinalNode: "kt128-final-node", turbo(&[0x06]), U168, U32;
}

#[cfg(feature = "kt128")]
impl Extendable for FinalNode {}

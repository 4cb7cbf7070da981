//! Keccak as submitted to the SHA-3 final, which Ethereum uses, and SHA-3 and SHAKE as in FIPS 202.
//!
//! They differ in one padding byte, so their digests are unrelated.
//!
//! One message runs in scalar code, with BMI's and-not and rotation where the CPU has them. A round
//! is then 130 operations, so at four a cycle Keccak-256 takes at least 5.7 cycles per byte. With
//! AVX-512, each word has a 128-bit register of its own and a round is 95 operations. There θ uses
//! two-input XORs after the parities, because Zen 5 runs only 2.5 three-input ones a cycle. Arm's
//! SHA-3 instructions take the same way on Apple's systems. In a batch, a vector holds the same word of each message.
//!
//! ```
//! use hashlanes::Digest;
//! use hashlanes::{Keccak256, Sha3_256};
//!
//! assert_eq!(Keccak256::digest(b"")[..4], [0xc5, 0xd2, 0x46, 0x01]);
//! assert_eq!(Sha3_256::digest(b"")[..4], [0xa7, 0xff, 0xc6, 0xf8]);
//! ```

mod absorb;
mod permutation;
mod sizes;

use hashlanes_core::Hasher;

#[cfg(feature = "kt128")]
#[doc(hidden)]
pub use sizes::{FinalNode, LeafNode, SingleNode};

/// `keccak-224`.
pub type Keccak224 = Hasher<sizes::Keccak224>;
/// `keccak-256`, the hash of Ethereum.
pub type Keccak256 = Hasher<sizes::Keccak256>;
/// `keccak-384`.
pub type Keccak384 = Hasher<sizes::Keccak384>;
/// `keccak-512`.
pub type Keccak512 = Hasher<sizes::Keccak512>;
/// `sha3-224` (FIPS 202).
pub type Sha3_224 = Hasher<sizes::Sha3_224>;
/// `sha3-256` (FIPS 202).
pub type Sha3_256 = Hasher<sizes::Sha3_256>;
/// `sha3-384` (FIPS 202).
pub type Sha3_384 = Hasher<sizes::Sha3_384>;
/// `sha3-512` (FIPS 202).
pub type Sha3_512 = Hasher<sizes::Sha3_512>;
/// `shake128` (FIPS 202). As a `Digest` it gives 32 bytes, and as an `ExtendableOutput` any number.
///
/// ```
/// use hashlanes::Shake128;
/// use hashlanes::digest::ExtendableOutput;
///
/// let mut output = [0; 200];
/// Shake128::digest_xof("", &mut output);
/// assert_eq!(output[..4], [0x7f, 0x9c, 0x2b, 0xa4]);
/// ```
pub type Shake128 = Hasher<sizes::Shake128>;
/// `shake256` (FIPS 202). As a `Digest` it gives 64 bytes, and as an `ExtendableOutput` any number.
pub type Shake256 = Hasher<sizes::Shake256>;

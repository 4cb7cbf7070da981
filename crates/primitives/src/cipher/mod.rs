//! AES-128, AES-256 and Rijndael-256 (256-bit block and key), encryption only.
//!
//! Each lane of a vector has its own key and block. Every function interleaves all its keys and
//! blocks, and runs the key schedule on the fly beside the rounds.
//!
//! | Work | Functions |
//! |---|---|
//! | one key, any number of blocks | [`aes128`], [`aes256`], [`rijndael256`] |
//! | any keys and blocks | [`aes128_multi`], [`aes256_multi`], [`rijndael256_multi`] |
//! | keys expanded beforehand | [`aes128_fixed`], [`aes256_fixed`], [`rijndael256_fixed`] |
//! | key schedules alone | [`expand_aes128`], [`expand_aes256`], [`expand_rijndael256`] |

mod fixed;
mod on_the_fly;
mod schedule;
mod wide_round;

pub use fixed::{Aes128Key, Aes256Key, Rijndael256Key, RoundKeys};
pub use fixed::{aes128_fixed, aes256_fixed, rijndael256_fixed};
pub use on_the_fly::{aes128, aes256, rijndael256};
pub use on_the_fly::{aes128_multi, aes256_multi, rijndael256_multi};
pub use on_the_fly::{expand_aes128, expand_aes256, expand_rijndael256};
pub use wide_round::WideRound;

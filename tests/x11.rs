//! X11 against Dash's own chain.

#![cfg(all(feature = "x11", feature = "std"))]

use std::io::Write;

use hashlanes::candidates::x11::X11;
use hashlanes::{Algorithm, Cpu, Digest};

/// The first block of Dash's main network: version, previous hash, Merkle root, time, target and
/// nonce.
fn genesis_header() -> Vec<u8> {
    let root = "c762a6567f3cc092f0684bb62b7e00a84890b990f07cc71a6bb58d64b98e02e0";
    let [version, time, target, nonce] =
        [1, 1_390_095_618, 0x1e0f_fff0, 28_917_698].map(u32::to_le_bytes);
    [&version[..], &[0; 32], &hex::decode(root).unwrap(), &time, &target, &nonce].concat()
}

#[test]
fn the_genesis_header_gives_its_published_hash() {
    for cpu in Cpu::variants() {
        let mut hasher = X11::with_cpu(cpu);
        hasher.write_all(&genesis_header()).unwrap();
        let mut digest = hasher.finalize();
        digest.reverse();
        let published = "00000ffd590b1485b3caadc19b22e6379c733355108f107a430458cdf3407ab6";
        assert_eq!(hex::encode(digest), published, "on {cpu}");
    }
}

#[test]
fn there_is_no_block_length_and_no_lane_mode() {
    assert_eq!("x11".parse::<Algorithm>().unwrap().block_len(), None);
    assert!("x11-x4".parse::<Algorithm>().is_err());
}

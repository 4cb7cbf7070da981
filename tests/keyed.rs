//! The `hmac`, `hkdf` and `pbkdf2` crates over our hashers.

use hashlanes::digest::block_api::EagerHash;
use hashlanes::{Sha224, Sha256, Sha384, Sha512};
use hkdf::Hkdf;
use hmac::{Hmac, KeyInit, Mac, SimpleHmac};

fn hmac<D: EagerHash>(key: &[u8], message: &[u8]) -> String {
    let mac = Hmac::<D>::new_from_slice(key).unwrap().chain_update(message);
    hex::encode(mac.finalize().into_bytes())
}

#[test]
fn hmac_rfc_4231_case_2() {
    let (key, message) = (b"Jefe", b"what do ya want for nothing?");
    assert_eq!(
        hmac::<Sha224>(key, message),
        "a30e01098bc6dbbf45690f3a7e9e6d0f8bbea2a39e6148008fd05e44"
    );
    assert_eq!(
        hmac::<Sha256>(key, message),
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    );
    assert_eq!(
        hmac::<Sha384>(key, message),
        "af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e\
         8e2240ca5e69e2c78b3239ecfab21649"
    );
    assert_eq!(
        hmac::<Sha512>(key, message),
        "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554\
         9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737"
    );
}

#[test]
fn hmac_rfc_4231_case_6_has_a_key_longer_than_the_block() {
    let (key, message) = (&[0xaa; 131], b"Test Using Larger Than Block-Size Key - Hash Key First");
    let expected = "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54";
    assert_eq!(hmac::<Sha256>(key, message), expected);
    let simple = SimpleHmac::<Sha256>::new_from_slice(key).unwrap().chain_update(message);
    assert_eq!(hex::encode(simple.finalize().into_bytes()), expected);
}

#[test]
fn hkdf_rfc_5869_case_1() {
    let (salt, info): (Vec<u8>, Vec<u8>) = ((0..=0x0c).collect(), (0xf0..=0xf9).collect());
    let mut key = [0; 42];
    Hkdf::<Sha256>::new(Some(&salt), &[0x0b; 22]).expand(&info, &mut key).unwrap();
    assert_eq!(
        hex::encode(key),
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"
    );
}

#[test]
fn pbkdf2_rfc_7914() {
    assert_eq!(
        hex::encode(pbkdf2::pbkdf2_hmac_array::<Sha256, 64>(b"passwd", b"salt", 1)),
        "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc\
         49ca9cccf179b645991664b39d77ef317c71b845b1e30bd509112041d3a19783"
    );
    assert_eq!(
        hex::encode(pbkdf2::pbkdf2_hmac_array::<Sha256, 64>(b"Password", b"NaCl", 80_000)),
        "4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56\
         a1d425a1225833549adb841b51c9b3176a272bdebba1d078478f62b397f33c8d"
    );
}

/// Its block is exactly as long as its digest, the shortest that HMAC may have.
#[cfg(feature = "constructions")]
#[test]
fn hmac_over_a_construction_follows_rfc_2104() {
    use hashlanes::{Digest, DmRijndael256 as Hash};

    for (key_len, message_len) in [(0, 0), (5, 31), (32, 32), (33, 100)] {
        let key = hashlanes_testkit::noise(1, key_len);
        let message = hashlanes_testkit::noise(2, message_len);
        let mut block = if key_len > 32 { Hash::digest(&key).to_vec() } else { key.clone() };
        block.resize(32, 0);
        let keyed = |pad: u8| Hash::new_with_prefix(Vec::from_iter(block.iter().map(|b| b ^ pad)));
        let inner = keyed(0x36).chain_update(&message).finalize();
        let expected = keyed(0x5c).chain_update(inner).finalize();
        assert_eq!(hmac::<Hash>(&key, &message), hex::encode(expected));
    }
}

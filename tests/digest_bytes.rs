//! Digests as values: parsing, printing, comparing and sorting.

use hashlanes::digest::DynDigest;
use hashlanes::{Algorithm, Digest, DigestBytes, DigestError, Sha256};

fn parsed(text: &str) -> DigestBytes {
    text.parse().unwrap()
}

#[test]
fn text_round_trips() {
    let digest = Algorithm::SHA512.digest(b"abc");
    for text in [digest.to_string(), format!("{digest:x}"), format!("{digest:X}")] {
        assert_eq!(parsed(&text), digest);
    }
    assert_eq!(format!("{:X}", parsed("0aff-37")), "0AFF-37");
    assert_eq!((&parsed("0aff-37")[..], parsed("0aff-37").parts()), (&[0x0a, 0xff][..], Some(37)));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let too_long = "00".repeat(65);
    let cases = [
        (DigestError::Length, &["", "abc", "-3", &too_long][..]),
        (DigestError::NotHex, &["zz", " ab", "0x00", "é0"]),
        (DigestError::Parts, &["ab-", "ab-0", "ab-+1", "ab-1-2", "ab-99999999999"]),
    ];
    for (error, texts) in cases {
        texts.iter().for_each(|text| assert_eq!(text.parse::<DigestBytes>(), Err(error), "{text}"));
    }
}

#[test]
fn digests_compare_and_sort_as_their_bytes() {
    let sorted = ["00", "0000", "0001", "01", "01-1", "01-2", "ff"].map(parsed);
    for (i, a) in sorted.iter().enumerate() {
        for (j, b) in sorted.iter().enumerate() {
            assert_eq!((a == b, a.cmp(b)), (i == j, i.cmp(&j)), "{a} and {b}");
        }
    }
}

#[test]
fn digests_convert_to_and_from_arrays() {
    let (typed, named) = (Sha256::digest("abc"), Algorithm::SHA256.digest("abc"));
    assert_eq!(DigestBytes::from(typed), named);
    assert_eq!(<[u8; 32]>::try_from(named).unwrap(), typed.0);
    assert!(<[u8; 20]>::try_from(named).is_err());
}

#[test]
fn a_hasher_chosen_by_name_is_a_dyn_digest() {
    let mut hasher: Box<dyn DynDigest> = Box::new(Algorithm::SHA256.hasher());
    hasher.update(b"ab");
    let mut copy = hasher.box_clone();
    assert_eq!(
        (hasher.output_size(), &hasher.finalize_reset()[..]),
        (32, &Sha256::digest("ab")[..])
    );
    assert_eq!(hasher.finalize()[..], Sha256::digest("")[..]);
    copy.update(b"c");
    assert!(copy.finalize_into_reset(&mut [0; 31]).is_err());
    assert_eq!(copy.finalize()[..], Sha256::digest("abc")[..]);
}

#[test]
#[cfg(feature = "serde")]
fn serde_uses_the_text() {
    assert_eq!(serde_json::to_string(&parsed("0aff-2")).unwrap(), r#""0aff-2""#);
    assert_eq!(serde_json::from_str::<DigestBytes>(r#""0AFF-2""#).unwrap(), parsed("0aff-2"));
    assert!(serde_json::from_str::<DigestBytes>(r#""0af""#).is_err());
}

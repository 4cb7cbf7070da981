//! The states that hashlanes 0.1.0 saved, in tests/released, still resume.

use hashlanes::digest::common::hazmat::{SerializableState, SerializedState};
use hashlanes::{BlockHash, Digest, Hasher};
use hashlanes_testkit::message;

fn resumes<H: BlockHash>(fresh: Hasher<H>) {
    let name = H::INFO.name;
    let mut lines = include_str!("released/states.txt").lines();
    let fields = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.split_once(' '));
    let (digest, state) = fields.unwrap_or_else(|| panic!("no saved state of {name}"));
    let mut saved = SerializedState::<Hasher<H>>::default();
    hex::decode_to_slice(state, &mut saved).unwrap();

    let message = message(1000);
    let resumed = Hasher::<H>::deserialize(&saved).unwrap().chain_update(&message[300..]);
    assert_eq!(hex::encode(resumed.finalize()), digest, "{name}");
    assert_eq!(fresh.chain_update(&message[..300]).serialize(), saved, "{name}");
}

#[test]
fn sha2() {
    resumes(hashlanes::Sha224::new());
    resumes(hashlanes::Sha256::new());
    resumes(hashlanes::Sha384::new());
    resumes(hashlanes::Sha512::new());
    resumes(hashlanes::Sha512_256::new());
}

#[cfg(feature = "constructions")]
#[test]
fn constructions() {
    resumes(hashlanes::Hirose::new());
    resumes(hashlanes::MjhLeeStam::new());
    resumes(hashlanes::LuffaStar::new());
}

#[cfg(feature = "keccak")]
#[test]
fn sha3_and_keccak() {
    use hashlanes::{Keccak256, Sha3_224, Sha3_256, Sha3_512};

    resumes(Sha3_224::new());
    resumes(Sha3_256::new());
    resumes(Sha3_512::new());
    resumes(Keccak256::new());
}

#[cfg(feature = "candidates")]
#[test]
fn candidates() {
    resumes(hashlanes::candidates::blake::Blake256::new());
    resumes(hashlanes::candidates::echo::Echo256::new());
    resumes(hashlanes::candidates::skein::Skein512_512::new());
}

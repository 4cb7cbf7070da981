//! Saving and resuming a hasher.

use hashlanes::digest::common::hazmat::{SerializableState, SerializedState};
use hashlanes::{BlockHash, Cpu, Digest, Hasher, Sha224, Sha256, Sha512};
use hashlanes_testkit::message;

fn resumes<H: BlockHash>(_: Hasher<H>) {
    let message = message(3 * H::BLOCK_LEN + 5);
    for cut in [0, 1, H::BLOCK_LEN - 1, H::BLOCK_LEN, 2 * H::BLOCK_LEN + 3] {
        let (head, tail) = message.split_at(cut);
        let saved = Hasher::<H>::new_with_prefix(head).serialize();
        let resumed = Hasher::<H>::deserialize(&saved).unwrap().chain_update(tail);
        assert_eq!(resumed.finalize(), Hasher::<H>::digest(&message), "{} at {cut}", H::INFO.name);

        for cpu in Cpu::variants() {
            let mut hasher = Hasher::<H>::with_cpu(cpu);
            head.chunks(7).for_each(|piece| hasher.update(piece));
            assert_eq!(hasher.serialize(), saved, "{} at {cut} on {cpu}", H::INFO.name);
        }
    }
}

#[test]
fn sha2_resumes_from_any_back_end() {
    resumes(Sha256::new());
    resumes(Sha512::new());
}

#[cfg(feature = "constructions")]
#[test]
fn constructions_resume_from_any_back_end() {
    resumes(hashlanes::Hirose::new());
    resumes(hashlanes::KnudsenPreneel::new());
    resumes(hashlanes::LuffaStar::new());
}

/// The largest of each family, which must fit the saved form.
#[cfg(feature = "candidates")]
#[test]
fn candidates_resume_from_any_back_end() {
    use hashlanes::candidates::*;

    resumes(arirang::Arirang512::new());
    resumes(blake::Blake512::new());
    resumes(bmw::Bmw512::new());
    resumes(cheetah::Cheetah256::new());
    resumes(cubehash::CubeHash512::new());
    resumes(echo::Echo256::new());
    resumes(echo::Echo512::new());
    resumes(fugue::Fugue512::new());
    resumes(groestl::Groestl512::new());
    resumes(hamsi::Hamsi512::new());
    resumes(jh::Jh512::new());
    resumes(hashlanes::Sha3_224::new());
    resumes(lane::Lane512::new());
    resumes(lesamnta::Lesamnta512::new());
    resumes(luffa::Luffa512::new());
    resumes(lux::Lux256::new());
    resumes(shabal::Shabal512::new());
    resumes(shavite3::Shavite3_512::new());
    resumes(simd::Simd512::new());
    resumes(skein::Skein512_512::new());
    resumes(vortex::Vortex512::new());
}

/// SHA-256 after 67 bytes, computed apart from this library from docs/reference/platforms.md.
fn version_1() -> SerializedState<Sha256> {
    let state = "dfa299fc7a2af48880d1b97ba2c6cd335f755602509a5b9d31cca944a784be5a";
    let mut saved = SerializedState::<Sha256>::default();
    saved[..7].copy_from_slice(b"\x01sha256");
    saved[32] = 67;
    hex::decode_to_slice(state, &mut saved[40..72]).unwrap();
    saved[72..75].copy_from_slice(&[64, 65, 66]);
    hex::decode_to_slice("611c4f81c034ff84282ceb898578fc43", &mut saved[496..]).unwrap();
    saved
}

#[test]
fn the_stored_format_is_pinned() {
    assert_eq!(Sha256::new_with_prefix(message(67)).serialize(), version_1());
    let resumed = Sha256::deserialize(&version_1()).unwrap();
    assert_eq!(resumed.finalize(), Sha256::digest(message(67)));
}

#[test]
fn a_foreign_state_is_refused() {
    assert!(Sha224::deserialize(&version_1()).is_err());
    assert!(Sha512::deserialize(&version_1()).is_err());
    assert!(Sha256::deserialize(&Default::default()).is_err());
}

#[test]
fn any_flipped_bit_is_refused() {
    for bit in 0..8 * 512 {
        let mut saved = version_1();
        saved[bit / 8] ^= 1 << (bit % 8);
        assert!(Sha256::deserialize(&saved).is_err(), "bit {bit}");
    }
}

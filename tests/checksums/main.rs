//! MD5, SHA-1, BLAKE2b, BLAKE3 and the CRCs, against published vectors and other implementations.

mod blake3_lanes;
mod kernels;
mod oracles;
mod published;

use hashlanes::{Algorithm, Cpu};

/// Checks the messages one by one and as a batch, on every back end.
fn check(algorithm: Algorithm, messages: &[impl AsRef<[u8]>], expected: &[Vec<u8>]) {
    assert_eq!(messages.len(), expected.len());
    for cpu in Cpu::variants() {
        let batch = algorithm.hash_many(cpu, messages);
        assert_eq!(batch.len(), expected.len());
        for ((message, expected), in_lanes) in messages.iter().zip(expected).zip(batch) {
            let message = message.as_ref();
            let context = format!("{algorithm} on {cpu}, {} bytes", message.len());
            assert_eq!(algorithm.digest_on(cpu, message)[..], expected[..], "{context}");
            assert_eq!(in_lanes[..], expected[..], "{context}, in lanes");
        }
    }
}

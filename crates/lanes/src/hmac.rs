//! HMAC (RFC 2104) of many messages under one key.
//!
//! The key's two blocks are compressed once. All inner hashes then start from one state and all
//! outer hashes from another, so each is a batch after a shared prefix.

use arrayvec::ArrayVec;
use digest::Output;
use digest::common::{Block, BlockSizeUser};
use hashlanes_core::Messages;
use hashlanes_core::erased::WINDOW;
use hashlanes_primitives::Cpu;

use crate::typed::{Batched, DigestArray, Room, digest_all, digest_one};

/// Writes the HMAC of each message under one key, in SIMD lanes. Like the `hmac` crate, it takes
/// only a hash whose block is at least as long as its digest.
///
/// Compare a tag with an untrusted one in constant time, as `DigestBytes` does. Copies of the key
/// may stay on the stack.
///
/// # Panics
/// Unless there is one tag for each message.
///
/// ```
/// use hashlanes::Sha256;
///
/// let mut tags = [[0u8; 32]; 2];
/// hashlanes::hmac_many::<Sha256>(b"Jefe", ["one", "what do ya want for nothing?"], &mut tags);
/// assert_eq!(tags[1][..4], [0x5b, 0xdc, 0xc1, 0x46]); // RFC 4231, test case 2
/// ```
#[track_caller]
pub fn hmac_many<D: Batched + BlockSizeUser>(
    key: impl AsRef<[u8]>,
    messages: impl IntoIterator<Item = impl AsRef<[u8]>>,
    tags: &mut [impl DigestArray<D::OutputSize>],
) {
    let (cpu, key, tags) = (Cpu::detect(), key.as_ref(), Room::of::<D>(tags));
    let (mut block, digest_len) = (Block::<D>::default(), tags.digest_len);
    if key.len() > block.len() {
        block[..digest_len].copy_from_slice(&digest_one(&D::after(cpu, &[]), key));
    } else {
        block[..key.len()].copy_from_slice(key);
    }
    let [inner, outer] =
        [0x36, 0x5c].map(|pad| D::after(cpu, &block.clone().map(|byte| byte ^ pad)));

    let mut copies = ArrayVec::<Output<D>, WINDOW>::new();
    tags.fill_by(messages.into_iter(), |messages, tags| {
        digest_all(&inner, messages, digest_len, tags);
        copies.clear();
        copies.extend(Output::<D>::slice_as_chunks(tags).0.iter().cloned());
        let digests = Messages::records(Output::<D>::slice_as_flattened(&copies), digest_len);
        outer.digest_each(digests, digest_len, tags);
    });
}

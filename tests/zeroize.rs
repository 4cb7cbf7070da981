//! A dropped or reset hasher keeps nothing of its message.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

use hashlanes::digest::zeroize::ZeroizeOnDrop;
use hashlanes::digest::{Digest, Reset};
use hashlanes::{Lanes, MhSha256, Sha256, Sha256W4, Sha512};
use hashlanes_memcheck::remains;
use hashlanes_testkit::noise;

fn wipes<D: Digest + Reset + ZeroizeOnDrop>() {
    // Whole rows change the states, and the rest waits in the buffer.
    let feed = |seed| move |hasher: &mut D| hasher.update(noise(seed, 4096 + 61));
    let [used, dropped] = remains(D::new(), feed(1));
    let [other, _] = remains(D::new(), feed(2));
    let [reset, _] = remains(D::new(), |hasher| {
        feed(1)(hasher);
        Reset::reset(hasher);
    });

    // The pieces of the hasher in which nearly every byte depends on the message. Padding is less.
    let differing = |at: usize| (at..at + 16).filter(|&i| used[i] != other[i]).count();
    let secret: Vec<_> = (0..used.len() - 15).filter(|&at| differing(at) >= 14).collect();
    assert!(secret.len() >= (32 - 15) + (61 - 15), "the state and the buffer were not found");
    for at in secret {
        assert_ne!(dropped[at..at + 16], used[at..at + 16], "left at {at} by a drop");
        assert_ne!(reset[at..at + 16], used[at..at + 16], "left at {at} by a reset");
    }
}

#[test]
fn serial_hashers() {
    wipes::<Sha256>();
    wipes::<Sha512>();
}

#[test]
fn lane_modes() {
    wipes::<Lanes<Sha256, 4>>();
    wipes::<Sha256W4>();
    wipes::<MhSha256>();
}

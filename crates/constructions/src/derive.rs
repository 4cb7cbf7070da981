//! The constants of a construction, derived from its name at compile time.
//!
//! Constant `i` of a kind is `SHA-256("hashlanes/<name>/<kind>/<i>")`.

use hashlanes_primitives::cipher::{Aes128Key, Rijndael256Key};

use crate::sha2::constants::{IV256, K256};

/// The initial state: constants 0, 1, ... of the kind `iv`, cut to `N` bytes.
pub const fn iv<const N: usize>(name: &str) -> [u8; N] {
    let mut iv = [0; N];
    let mut start = 0;
    while start < N {
        let part = labelled(name, "iv", start / 32);
        let len = if N - start < 32 { N - start } else { 32 };
        iv.split_at_mut(start).1.split_at_mut(len).0.copy_from_slice(part.split_at(len).0);
        start += 32;
    }
    iv
}

/// The constant `C` that tells two encryptions apart. It is dense, because sparse constants help
/// known attacks on reduced-round AES.
pub const fn constant(name: &str) -> [u8; 16] {
    first_half(labelled(name, "const", 0))
}

/// Fixed AES-128 keys 1 to `N`, each the first half of a constant of the kind `key`.
pub const fn aes128_keys<const N: usize>(name: &str) -> [Aes128Key; N] {
    let (mut keys, mut i) = ([Aes128Key::new(&[0; 16]); N], 0);
    while i < N {
        keys[i] = Aes128Key::new(&first_half(labelled(name, "key", i + 1)));
        i += 1;
    }
    keys
}

/// Fixed Rijndael-256 keys 1 to `N`: the constants of the kind `key`.
pub const fn rijndael256_keys<const N: usize>(name: &str) -> [Rijndael256Key; N] {
    let (mut keys, mut i) = ([Rijndael256Key::new(&[0; 32]); N], 0);
    while i < N {
        keys[i] = Rijndael256Key::new(&labelled(name, "key", i + 1));
        i += 1;
    }
    keys
}

const fn first_half(bytes: [u8; 32]) -> [u8; 16] {
    bytes.as_chunks().0[0]
}

const fn labelled(name: &str, kind: &str, index: usize) -> [u8; 32] {
    assert!(name.len() <= 64 && index < 100, "a name has at most 64 bytes, an index two digits");
    let digits = [b'0' + (index / 10) as u8, b'0' + (index % 10) as u8];
    let digits = digits.split_at((index < 10) as usize).1;
    let parts: [&[u8]; 6] = [b"hashlanes/", name.as_bytes(), b"/", kind.as_bytes(), b"/", digits];
    let (mut message, mut len, mut i) = ([0; 128], 0, 0);
    while i < parts.len() {
        message.split_at_mut(len).1.split_at_mut(parts[i].len()).0.copy_from_slice(parts[i]);
        len += parts[i].len();
        i += 1;
    }
    sha256(message, len)
}

/// SHA-256 of the first `len` bytes; the rest are zero. Traits, and so the real kernels, are out
/// of reach at compile time.
const fn sha256(mut message: [u8; 128], len: usize) -> [u8; 32] {
    let end = (len + 9).next_multiple_of(64);
    message[len] = 0x80;
    (message[end - 2], message[end - 1]) = ((len >> 5) as u8, (len << 3) as u8);
    let (mut state, mut start) = (IV256, 0);
    while start < end {
        state = compress(state, message.split_at(start).1.as_chunks().0);
        start += 64;
    }
    let (mut digest, mut i) = ([0; 32], 0);
    while i < 32 {
        digest[i] = state[i / 4].to_be_bytes()[i % 4];
        i += 1;
    }
    digest
}

const fn rotations(x: u32, first: u32, second: u32) -> u32 {
    x.rotate_right(first) ^ x.rotate_right(second)
}

/// Each round's sum of schedule word and round constant.
pub(crate) const fn sha256_sums(block: &[[u8; 4]]) -> [u32; 64] {
    let (mut w, mut sums, mut t) = ([0u32; 64], K256, 0);
    while t < 64 {
        w[t] = if t < 16 {
            u32::from_be_bytes(block[t])
        } else {
            let (x, y) = (w[t - 15], w[t - 2]);
            let sigmas =
                (rotations(x, 7, 18) ^ x >> 3).wrapping_add(rotations(y, 17, 19) ^ y >> 10);
            sigmas.wrapping_add(w[t - 16]).wrapping_add(w[t - 7])
        };
        sums[t] = sums[t].wrapping_add(w[t]);
        t += 1;
    }
    sums
}

const fn compress(state: [u32; 8], block: &[[u8; 4]]) -> [u32; 8] {
    let (sums, mut v, mut t) = (sha256_sums(block), state, 0);
    while t < 64 {
        let [a, b, c, d, e, f, g, h] = v;
        let t1 = (rotations(e, 6, 11) ^ e.rotate_right(25)).wrapping_add(e & f ^ !e & g);
        let t1 = t1.wrapping_add(h).wrapping_add(sums[t]);
        let t2 = (rotations(a, 2, 13) ^ a.rotate_right(22)).wrapping_add(a & b ^ a & c ^ b & c);
        v = [t1.wrapping_add(t2), a, b, c, d.wrapping_add(t1), e, f, g];
        t += 1;
    }
    let mut i = 0;
    while i < 8 {
        v[i] = v[i].wrapping_add(state[i]);
        i += 1;
    }
    v
}

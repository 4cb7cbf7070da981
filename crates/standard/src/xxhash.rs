//! xxHash, as media and copying tools write it, from the `twox-hash` crate.
//!
//! That crate chooses its own instructions, whatever a [`Cpu`](hashlanes_primitives::Cpu) says.

use alloc::boxed::Box;
use core::hash::Hasher as _;

use hashlanes_core::erased::{Entry, Oneshot, Whole};
use hashlanes_core::{Family, Info, Security, hasher_traits};
use twox_hash::{XxHash32, XxHash64, xxhash3_64, xxhash3_128};

macro_rules! xxhashes {
    ($($(#[$doc:meta])* $type:ident($inner:ty = $new:expr): $name:literal, $output:ident, $finish:ident, $at_once:expr;)*) => {$(
        $(#[$doc])*
        ///
        /// It has no seed, and the digest is big-endian, as `xxhsum` prints it. It guards against
        /// accidents only: anyone can make two files with one digest.
        #[derive(Clone)]
        pub struct $type($inner);

        impl $type {
            /// The name, origin and standing.
            pub const INFO: Info = Info::new($name, Family::XxHash, Security::Broken)
                .source("Collet, xxHash")
                .note("guards against accidents only; collisions are easy to make");

            pub(crate) const ENTRY: Entry =
                Entry::whole(Self::INFO, size_of::<digest::Output<Self>>(), |_| Box::new(Whole(Self::default())))
                    .at_once::<Self>();
        }

        impl Oneshot for $type {
            type Digest = [u8; size_of::<digest::Output<Self>>()];

            #[inline]
            fn of(message: &[u8]) -> Self::Digest {
                $at_once(message).to_be_bytes()
            }
        }

        impl Default for $type {
            #[inline]
            fn default() -> Self {
                Self($new)
            }
        }

        hasher_traits!($type {
            output: digest::consts::$output,
            update: |hasher, data| hasher.0.write(data),
            digest: |hasher| hasher.0.$finish().to_be_bytes(),
            reset: |hasher| *hasher = Self::default(),
        });
    )*};
}

type Secret = &'static [u8; xxhash3_64::DEFAULT_SECRET_LENGTH];

xxhashes! {
    /// XXH32, which is `xxhsum -H0`.
    Xxh32(XxHash32 = XxHash32::with_seed(0)): "xxh32", U4, finish_32, |message| XxHash32::oneshot(0, message);
    /// XXH64, which is `xxhsum -H1`.
    ///
    /// ```
    /// use hashlanes::{Digest, Xxh64};
    ///
    /// assert_eq!(u64::from_be_bytes(Xxh64::digest(b"").into()), 0xef46_db37_51d8_e999);
    /// ```
    Xxh64(XxHash64 = XxHash64::with_seed(0)): "xxh64", U8, finish, |message| XxHash64::oneshot(0, message);
    /// XXH3 with 64 bits, which is `xxhsum -H3`.
    Xxh3(xxhash3_64::RawHasher<Secret> = xxhash3_64::RawHasher::new(xxhash3_64::SecretBuffer::default())):
        "xxh3", U8, finish, xxhash3_64::Hasher::oneshot;
    /// XXH3 with 128 bits, which is `xxhsum -H2`.
    Xxh128(xxhash3_128::RawHasher<Secret> = xxhash3_128::RawHasher::new(xxhash3_128::SecretBuffer::default())):
        "xxh128", U16, finish_128, xxhash3_128::Hasher::oneshot;
}

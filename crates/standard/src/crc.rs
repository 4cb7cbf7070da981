//! The CRCs that archives and object stores use, from the `crc-fast` crate.
//!
//! One stream already runs at the speed of memory, so lanes would add nothing. That crate chooses
//! its own instructions, whatever a [`Cpu`](hashlanes_primitives::Cpu) says.

use alloc::boxed::Box;

use crc_fast::CrcAlgorithm;
use hashlanes_core::erased::{Entry, Oneshot, Whole};
use hashlanes_core::{Family, Info, Security, hasher_traits};

macro_rules! crcs {
    ($($(#[$doc:meta])* $type:ident: $name:literal, $algorithm:ident, $at_once:ident, $word:ty, $output:ident, $source:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// The digest is the CRC in big-endian bytes, so its hex is the number that other programs
        /// print. It guards against accidents only: anyone can make a file with a given CRC.
        #[cfg(feature = $name)]
        #[derive(Clone, Default)]
        pub struct $type($word);

        #[cfg(feature = $name)]
        impl $type {
            /// The name, origin and standing.
            pub const INFO: Info = Info::new($name, Family::Crc, Security::Broken)
                .source($source)
                .note("guards against accidents only; any value is easy to forge");

            #[doc(hidden)]
            pub const ENTRY: Entry =
                Entry::whole(Self::INFO, size_of::<$word>(), |_| Box::new(Whole(Self(0)))).at_once::<Self>();

            /// It holds the CRC so far, whose complement is the state. `crc_fast::Digest` would hold
            /// hundreds of bytes of constants too.
            #[inline]
            fn take(&mut self, data: &[u8]) {
                self.0 = if self.0 == 0 {
                    crc_fast::$at_once(data)
                } else {
                    let mut crc = crc_fast::Digest::new_with_init_state(CrcAlgorithm::$algorithm, (!self.0).into());
                    crc.update(data);
                    crc.finalize() as $word
                };
            }
        }

        #[cfg(feature = $name)]
        impl Oneshot for $type {
            type Digest = [u8; size_of::<$word>()];

            #[inline]
            fn of(message: &[u8]) -> Self::Digest {
                crc_fast::$at_once(message).to_be_bytes()
            }
        }

        #[cfg(feature = $name)]
        hasher_traits!($type {
            output: digest::consts::$output,
            update: |crc, data| crc.take(data),
            digest: |crc| crc.0.to_be_bytes(),
            reset: |crc| crc.0 = 0,
        });
    )*};
}

crcs! {
    /// CRC-32, as in ZIP, gzip and SFV files.
    ///
    /// ```
    /// use hashlanes::{Crc32, Digest};
    ///
    /// assert_eq!(u32::from_be_bytes(Crc32::digest(b"123456789").into()), 0xcbf4_3926);
    /// ```
    Crc32: "crc32", Crc32IsoHdlc, crc32_iso_hdlc, u32, U4, "RFC 1952";
    /// CRC-32C, as in iSCSI and Google Cloud Storage.
    Crc32c: "crc32c", Crc32Iscsi, crc32_iscsi, u32, U4, "RFC 3720";
    /// CRC-64/NVME, as in Amazon S3.
    Crc64Nvme: "crc64nvme", Crc64Nvme, crc64_nvme, u64, U8, "NVM Express NVM Command Set Specification";
}

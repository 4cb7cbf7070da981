//! The AES-based hash constructions.
//!
//! There are two layers. [`Compression`] is what the author of an AES construction writes: its
//! equations, on vectors. `BlockHash` is what hashers and the batch engine see, with no vector
//! type in it. [`Iterated`] turns the first into the second, and `Hasher` turns the second into
//! a streaming hash with RustCrypto's traits.
//!
//! ```
//! use hashlanes::{Digest, Hirose};
//!
//! assert_eq!(Hirose::digest(b"")[..4], [0x8c, 0x5b, 0x9a, 0xf3]);
//! ```

#![no_std]

pub mod compression;
pub mod derive;
mod iterated;

pub use compression::Compression;
pub use iterated::{Construction, Iterated};

macro_rules! hashers {
    ($($name:ident),*) => {
        $(
            #[doc = concat!("The hash that iterates [`compression::", stringify!($name), "`].")]
            #[cfg(feature = "built-in")]
            pub type $name = Construction<compression::$name>;
        )*

        /// One entry for each algorithm that is built, for the registry.
        #[cfg(feature = "alloc")]
        #[doc(hidden)]
        pub const ALGORITHMS: &[hashlanes_core::erased::Entry] = &[$(
            #[cfg(feature = "built-in")]
            hashlanes_core::erased::Entry::of::<$name>(),
        )*];
    };
}
hashers!(
    AbreastDm,
    TandemDm,
    Hirose,
    Mdc2Aes,
    Mjh,
    MjhDouble,
    MjhLeeStam,
    Qpb,
    Peyrin1,
    Peyrin2,
    KnudsenPreneel,
    DmRijndael256,
    Lp231,
    Lp362,
    ShrimptonStam,
    LaneStar,
    LuffaStar
);

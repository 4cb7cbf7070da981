//! Every algorithm that has a name. The command, the benchmarks and the tests all read this list.

use crate::entry::{Entry, serial, whole};
use crate::*;

const fn word_lanes(name: &'static str) -> Info {
    Info::new(name, Family::Lanes, Security::Sound)
        .source("Gueron 2012")
        .note("a collision gives one in SHA-2; lanes and root are not separated")
}

const MH_SHA256: Info = Info::new("mh-sha256", Family::Lanes, Security::Sound)
    .source("Intel ISA-L")
    .note("SHA-256's compression function in 16 lanes; lanes and root are not separated");

#[cfg(feature = "x11")]
const X11: Info = Info::new("x11", Family::Candidate, Security::Research)
    .source("Duffield 2014")
    .primitive("eleven 512-bit hashes in a chain")
    .note("no known attack and no proof; a collision in BLAKE-512 is one in the chain");

pub(crate) static ENTRIES: &[Entry] = &[
    serial::<Sha224>(),
    serial::<Sha256>(),
    serial::<Sha384>(),
    serial::<Sha512>(),
    serial::<Sha512_256>(),
    whole!(Sha256W4, word_lanes("sha256-w4")),
    whole!(Sha256W8, word_lanes("sha256-w8")),
    whole!(Sha256W16, word_lanes("sha256-w16")),
    whole!(Sha512W4, word_lanes("sha512-w4")),
    whole!(Sha512W8, word_lanes("sha512-w8")),
    whole!(MhSha256, MH_SHA256),
    #[cfg(feature = "constructions")]
    serial::<AbreastDm>(),
    #[cfg(feature = "constructions")]
    serial::<TandemDm>(),
    #[cfg(feature = "constructions")]
    serial::<Hirose>(),
    #[cfg(feature = "constructions")]
    serial::<Mdc2Aes>(),
    #[cfg(feature = "constructions")]
    serial::<Mjh>(),
    #[cfg(feature = "constructions")]
    serial::<MjhDouble>(),
    #[cfg(feature = "constructions")]
    serial::<MjhLeeStam>(),
    #[cfg(feature = "constructions")]
    serial::<Qpb>(),
    #[cfg(feature = "constructions")]
    serial::<Peyrin1>(),
    #[cfg(feature = "constructions")]
    serial::<Peyrin2>(),
    #[cfg(feature = "constructions")]
    serial::<KnudsenPreneel>(),
    #[cfg(feature = "constructions")]
    serial::<DmRijndael256>(),
    #[cfg(feature = "constructions")]
    serial::<Lp231>(),
    #[cfg(feature = "constructions")]
    serial::<Lp362>(),
    #[cfg(feature = "constructions")]
    serial::<ShrimptonStam>(),
    #[cfg(feature = "constructions")]
    serial::<LaneStar>(),
    #[cfg(feature = "constructions")]
    serial::<LuffaStar>(),
    //
    // arirang
    #[cfg(feature = "arirang")]
    serial::<candidates::arirang::Arirang256>(),
    #[cfg(feature = "arirang")]
    serial::<candidates::arirang::Arirang512>(),
    //
    // blake
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake224>(),
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake256>(),
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake384>(),
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake512>(),
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake32>(),
    #[cfg(feature = "blake")]
    serial::<candidates::blake::Blake64>(),
    //
    // bmw
    #[cfg(feature = "bmw")]
    serial::<candidates::bmw::Bmw224>(),
    #[cfg(feature = "bmw")]
    serial::<candidates::bmw::Bmw256>(),
    #[cfg(feature = "bmw")]
    serial::<candidates::bmw::Bmw384>(),
    #[cfg(feature = "bmw")]
    serial::<candidates::bmw::Bmw512>(),
    //
    // cheetah
    #[cfg(feature = "cheetah")]
    serial::<candidates::cheetah::Cheetah256>(),
    //
    // cubehash
    #[cfg(feature = "cubehash")]
    serial::<candidates::cubehash::CubeHash224>(),
    #[cfg(feature = "cubehash")]
    serial::<candidates::cubehash::CubeHash256>(),
    #[cfg(feature = "cubehash")]
    serial::<candidates::cubehash::CubeHash384>(),
    #[cfg(feature = "cubehash")]
    serial::<candidates::cubehash::CubeHash512>(),
    //
    // echo
    #[cfg(feature = "echo")]
    serial::<candidates::echo::Echo224>(),
    #[cfg(feature = "echo")]
    serial::<candidates::echo::Echo256>(),
    #[cfg(feature = "echo")]
    serial::<candidates::echo::Echo384>(),
    #[cfg(feature = "echo")]
    serial::<candidates::echo::Echo512>(),
    #[cfg(feature = "echo")]
    serial::<candidates::echo::EchoSp256>(),
    #[cfg(feature = "echo")]
    serial::<candidates::echo::EchoSp512>(),
    //
    // fugue
    #[cfg(feature = "fugue")]
    serial::<candidates::fugue::Fugue224>(),
    #[cfg(feature = "fugue")]
    serial::<candidates::fugue::Fugue256>(),
    #[cfg(feature = "fugue")]
    serial::<candidates::fugue::Fugue384>(),
    #[cfg(feature = "fugue")]
    serial::<candidates::fugue::Fugue512>(),
    //
    // groestl
    #[cfg(feature = "groestl")]
    serial::<candidates::groestl::Groestl224>(),
    #[cfg(feature = "groestl")]
    serial::<candidates::groestl::Groestl256>(),
    #[cfg(feature = "groestl")]
    serial::<candidates::groestl::Groestl384>(),
    #[cfg(feature = "groestl")]
    serial::<candidates::groestl::Groestl512>(),
    //
    // hamsi
    #[cfg(feature = "hamsi")]
    serial::<candidates::hamsi::Hamsi224>(),
    #[cfg(feature = "hamsi")]
    serial::<candidates::hamsi::Hamsi256>(),
    #[cfg(feature = "hamsi")]
    serial::<candidates::hamsi::Hamsi384>(),
    #[cfg(feature = "hamsi")]
    serial::<candidates::hamsi::Hamsi512>(),
    //
    // jh
    #[cfg(feature = "jh")]
    serial::<candidates::jh::Jh224>(),
    #[cfg(feature = "jh")]
    serial::<candidates::jh::Jh256>(),
    #[cfg(feature = "jh")]
    serial::<candidates::jh::Jh384>(),
    #[cfg(feature = "jh")]
    serial::<candidates::jh::Jh512>(),
    //
    // keccak
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Keccak224>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Keccak256>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Keccak384>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Keccak512>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Sha3_224>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Sha3_256>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Sha3_384>(),
    #[cfg(feature = "keccak")]
    serial::<candidates::keccak::Sha3_512>(),
    //
    // lane
    #[cfg(feature = "lane")]
    serial::<candidates::lane::Lane224>(),
    #[cfg(feature = "lane")]
    serial::<candidates::lane::Lane256>(),
    #[cfg(feature = "lane")]
    serial::<candidates::lane::Lane384>(),
    #[cfg(feature = "lane")]
    serial::<candidates::lane::Lane512>(),
    //
    // lesamnta
    #[cfg(feature = "lesamnta")]
    serial::<candidates::lesamnta::Lesamnta256>(),
    #[cfg(feature = "lesamnta")]
    serial::<candidates::lesamnta::Lesamnta512>(),
    //
    // luffa
    #[cfg(feature = "luffa")]
    serial::<candidates::luffa::Luffa224>(),
    #[cfg(feature = "luffa")]
    serial::<candidates::luffa::Luffa256>(),
    #[cfg(feature = "luffa")]
    serial::<candidates::luffa::Luffa384>(),
    #[cfg(feature = "luffa")]
    serial::<candidates::luffa::Luffa512>(),
    //
    // lux
    #[cfg(feature = "lux")]
    serial::<candidates::lux::Lux256>(),
    //
    // shabal
    #[cfg(feature = "shabal")]
    serial::<candidates::shabal::Shabal224>(),
    #[cfg(feature = "shabal")]
    serial::<candidates::shabal::Shabal256>(),
    #[cfg(feature = "shabal")]
    serial::<candidates::shabal::Shabal384>(),
    #[cfg(feature = "shabal")]
    serial::<candidates::shabal::Shabal512>(),
    //
    // shavite3
    #[cfg(feature = "shavite3")]
    serial::<candidates::shavite3::Shavite3_224>(),
    #[cfg(feature = "shavite3")]
    serial::<candidates::shavite3::Shavite3_256>(),
    #[cfg(feature = "shavite3")]
    serial::<candidates::shavite3::Shavite3_384>(),
    #[cfg(feature = "shavite3")]
    serial::<candidates::shavite3::Shavite3_512>(),
    //
    // simd
    #[cfg(feature = "simd")]
    serial::<candidates::simd::Simd224>(),
    #[cfg(feature = "simd")]
    serial::<candidates::simd::Simd256>(),
    #[cfg(feature = "simd")]
    serial::<candidates::simd::Simd384>(),
    #[cfg(feature = "simd")]
    serial::<candidates::simd::Simd512>(),
    //
    // skein
    #[cfg(feature = "skein")]
    serial::<candidates::skein::Skein256_256>(),
    #[cfg(feature = "skein")]
    serial::<candidates::skein::Skein512_256>(),
    #[cfg(feature = "skein")]
    serial::<candidates::skein::Skein512_512>(),
    //
    // vortex
    #[cfg(feature = "vortex")]
    serial::<candidates::vortex::Vortex256>(),
    #[cfg(feature = "vortex")]
    serial::<candidates::vortex::Vortex512>(),
    //
    // x11
    #[cfg(feature = "x11")]
    whole!(candidates::x11::X11, X11),
];

//! Fails to build if hashlanes brings in `std`, whose panic handler clashes with this one, or
//! `alloc`, for which there is no allocator.

#![no_std]

use hashlanes::{Digest, Lanes, Sha256};

#[used]
static HASH: fn(&[u8]) -> [u8; 32] =
    |message| Sha256::digest(Lanes::<Sha256, 4>::digest(message)).into();

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

//! What a value leaves behind.

use std::mem::MaybeUninit;

/// The bytes of a value that `fill` has used: before it is dropped, and after.
pub fn remains<T>(value: T, fill: impl FnOnce(&mut T)) -> [Vec<u8>; 2] {
    let mut place = MaybeUninit::uninit();
    fill(place.write(value));
    let before = bytes(&mut place);
    // SAFETY: the value was written above, and is not used again.
    unsafe { place.assume_init_drop() };
    [before, bytes(&mut place)]
}

fn bytes<T>(place: &mut MaybeUninit<T>) -> Vec<u8> {
    let start = place.as_mut_ptr().cast::<u8>();
    // SAFETY: the template is a comment. The compiler must assume that it initialised the padding,
    // so all the bytes can be read.
    unsafe {
        std::arch::asm!("/* {0} */", in(reg) start, options(nostack, preserves_flags));
        std::slice::from_raw_parts(start, size_of::<T>()).to_vec()
    }
}

//! Array helpers that are always inlined.
//!
//! The standard ones may stay out of line, where they lack the kernel's target features.

use core::mem::MaybeUninit;

/// `[f(0), f(1), ...]`.
///
/// The first 25 calls are written out, because only some profiles unroll a loop. Left rolled, it
/// would keep vectors in memory and turn constant indices into variable ones.
#[inline(always)]
pub fn from_fn<T: Copy, const N: usize>(mut f: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = MaybeUninit::<[T; N]>::uninit();
    let array = &raw mut items as *mut [T; N];
    crate::unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24] {
        if const { I < N } {
            let item = f(I);
            // SAFETY: this writes one element of the array, and reads none.
            unsafe { (*array)[I] = item };
        }
    });
    if const { N > 25 } {
        for i in 25..N {
            let item = f(i);
            // SAFETY: this writes one element of the array, and reads none.
            unsafe { (*array)[i] = item };
        }
    }
    // SAFETY: every element is written.
    unsafe { items.assume_init() }
}

/// [`from_fn`] as a loop, which a release build unrolls. Where `f` is large, this builds faster, and
/// an unoptimised build needs far less stack.
#[doc(hidden)]
#[inline(always)]
pub fn from_loop<T: Copy, const N: usize>(mut f: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = MaybeUninit::<[T; N]>::uninit();
    let mut i = 0;
    while i < N {
        // SAFETY: element `i` is inside the array.
        unsafe { items.as_mut_ptr().cast::<T>().add(i).write(f(i)) };
        i += 1;
    }
    // SAFETY: the loop wrote every element.
    unsafe { items.assume_init() }
}

/// `[f(items[0]), f(items[1]), ...]`.
#[inline(always)]
pub fn map<T: Copy, U: Copy, const N: usize>(items: [T; N], mut f: impl FnMut(T) -> U) -> [U; N] {
    from_fn(
        #[inline(always)]
        |i| f(items[i]),
    )
}

/// `[a[0] ^ b[0], a[1] ^ b[1], ...]`.
#[inline(always)]
pub fn xor<T: Copy + core::ops::BitXor<Output = T>, const N: usize>(
    a: [T; N],
    b: [T; N],
) -> [T; N] {
    crate::each!(|i| a[i] ^ b[i])
}

/// [`array::from_fn`](crate::array::from_fn) with its closure always inlined.
///
/// ```
/// let squares: [usize; 3] = hashlanes::primitives::each!(|i| i * i);
/// assert_eq!(squares, [0, 1, 4]);
/// ```
#[macro_export]
macro_rules! each {
    (|$i:pat_param| $item:expr) => {
        $crate::array::from_fn(
            #[inline(always)]
            |$i| $item,
        )
    };
}

/// Repeats a block with a constant index, for loops that the optimiser would leave rolled.
///
/// ```
/// let mut sum = 0;
/// hashlanes::primitives::unroll!(I in [1, 2, 3] { sum += I });
/// assert_eq!(sum, 6);
/// ```
#[macro_export]
macro_rules! unroll {
    ($i:ident in [$($value:expr),* $(,)?] $body:block) => {
        $({
            const $i: usize = $value;
            $body
        })*
    };
}

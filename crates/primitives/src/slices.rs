//! The slices in a kernel's lanes, which one comparison checks for all of them.

use core::marker::PhantomData;
use core::ops::Range;

use crate::each;

/// Up to `L` slices, with the lengths of the shortest and the longest.
pub struct Slices<'a, const L: usize> {
    /// With `lens`, the parts of a `&'a [u8]` for each lane below `count`.
    starts: [*const u8; L],
    lens: [usize; L],
    count: usize,
    shortest: usize,
    longest: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a, const L: usize> Slices<'a, L> {
    /// No slice.
    pub const EMPTY: Self = Self {
        starts: [core::ptr::null(); L],
        lens: [0; L],
        count: 0,
        shortest: 0,
        longest: 0,
        borrow: PhantomData,
    };

    /// Takes the first `count` records of `len` bytes. Panics if `bytes` has fewer.
    #[inline(always)]
    pub fn set_records(&mut self, bytes: &'a [u8], len: usize, count: usize) {
        assert!(count <= L && len.checked_mul(count).is_some_and(|all| all <= bytes.len()));
        if self.count != count || self.shortest != len || self.longest != len {
            (self.lens, self.count, self.shortest, self.longest) = ([len; L], count, len, len);
        }
        let (mut start, mut lane) = (bytes.as_ptr(), 0);
        while lane < L {
            (self.starts[lane], start, lane) = (start, start.wrapping_add(len), lane + 1);
        }
    }

    /// Takes the slice of each of `count` lanes.
    #[inline(always)]
    pub fn set_each(&mut self, count: usize, mut slice: impl FnMut(usize) -> &'a [u8]) {
        assert!(count <= L);
        // If `slice` panics, the extremes are out of date.
        self.count = 0;
        let (mut shortest, mut longest, mut lane) = (usize::MAX, 0, 0);
        while lane < count {
            let slice = slice(lane);
            (self.starts[lane], self.lens[lane]) = (slice.as_ptr(), slice.len());
            (shortest, longest) = (shortest.min(slice.len()), longest.max(slice.len()));
            lane += 1;
        }
        (self.count, self.shortest, self.longest) = (count, shortest, longest);
    }

    /// The length of the shortest slice.
    #[inline(always)]
    pub fn shortest(&self) -> usize {
        self.shortest
    }

    /// The length of the longest.
    #[inline(always)]
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// The length of each. Those of the lanes that are not in use mean nothing.
    #[inline(always)]
    pub fn lens(&self) -> &[usize; L] {
        &self.lens
    }

    /// The slice in a lane. Panics if there is none.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> &'a [u8] {
        assert!(lane < self.count, "a lane in use");
        // SAFETY: the lane is below `count`.
        unsafe { core::slice::from_raw_parts(self.starts[lane], self.lens[lane]) }
    }

    /// The same part of the slices in `count` lanes from `first` on, repeated to make `N`. Panics if
    /// a slice or a byte is absent.
    #[inline(always)]
    pub fn parts<const N: usize>(
        &self,
        first: usize,
        count: usize,
        part: Range<usize>,
    ) -> [&'a [u8]; N] {
        let starts = &self.starts[..self.count][first..][..count];
        assert!(part.start <= part.end && part.end <= self.shortest, "inside every slice");
        each!(|lane| {
            // SAFETY: the lane is below `self.count`, and its slice has at least `shortest` bytes.
            unsafe {
                let start = starts[lane % count].add(part.start);
                core::slice::from_raw_parts(start, part.end - part.start)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ragged() -> Slices<'static, 4> {
        let mut slices = Slices::EMPTY;
        slices.set_each(3, |lane| [&b"abcd"[..], b"efg", b"hijkl"][lane]);
        slices
    }

    #[test]
    fn records_replace_slices_of_other_lengths() {
        let mut slices = ragged();
        assert_eq!((slices.shortest(), slices.longest()), (3, 5));
        assert_eq!(slices.parts(1, 2, 1..3), [b"fg", b"ij", b"fg"]);
        slices.set_records(b"012345678", 3, 3);
        assert_eq!([0, 1, 2].map(|lane| slices.get(lane)), [b"012", b"345", b"678"]);
    }

    #[test]
    #[should_panic = "inside every slice"]
    fn a_part_ends_within_the_shortest() {
        ragged().parts::<1>(0, 1, 0..4);
    }

    #[test]
    #[should_panic = "out of range"]
    fn a_part_needs_lanes_in_use() {
        ragged().parts::<2>(2, 2, 0..1);
    }

    #[test]
    #[should_panic = "assertion failed"]
    fn records_lie_within_their_bytes() {
        ragged().set_records(b"01234567", 3, 3);
    }
}

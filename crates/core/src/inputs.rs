//! Where a lane kernel finds its blocks.

use hashlanes_primitives::{each, prefetch};

/// The most lanes that one [`Rows`] holds, which is the 32-bit words in a 512-bit register.
pub const MAX_WIDTH: usize = 16;
/// The most states that one kernel takes at once. A kernel wider than [`MAX_WIDTH`] reads several
/// [`Rows`].
pub const MAX_LANES: usize = 32;

/// How far ahead lane kernels ask for their input. They outrun the CPU's own prefetching.
#[doc(hidden)]
pub const PREFETCH_DISTANCE: usize = 8192;
/// The same where each lane has a message of its own, which usually goes on after these inputs.
const LANE_PREFETCH_DISTANCE: usize = PREFETCH_DISTANCE / MAX_WIDTH;

/// Equally many whole blocks for each of several states.
///
/// Each lane's blocks come in stripes, a fixed stride apart. Independent messages are one stripe
/// each; the lanes of one message are many.
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    lanes: &'a [&'a [u8]],
    stripe_len: usize,
    stride: usize,
    stripes: usize,
    ahead: Option<usize>,
}

impl<'a> Inputs<'a> {
    /// The first `len` bytes of each lane.
    #[inline]
    pub fn contiguous(lanes: &'a [&'a [u8]], len: usize) -> Self {
        Self::striped(lanes, len, len, 1)
    }

    /// In each lane, `stripes` runs of `stripe_len` bytes that start `stride` bytes apart.
    /// Panics if they overlap.
    #[inline]
    pub fn striped(
        lanes: &'a [&'a [u8]],
        stripe_len: usize,
        stride: usize,
        stripes: usize,
    ) -> Self {
        assert!(stripe_len <= stride, "stripes must not overlap");
        Self { lanes, stripe_len, stride, stripes, ahead: None }
    }

    /// Says that the input which a lane takes next lies this far ahead of its own, for prefetching.
    #[doc(hidden)]
    #[inline]
    pub fn followed_at(self, ahead: Option<usize>) -> Self {
        Self { ahead, ..self }
    }

    /// The stripes of one lane, in order. Panics if the lane is absent or too short.
    #[inline]
    pub fn stripes(self, lane: usize) -> impl Iterator<Item = &'a [u8]> {
        (0..self.stripes).map(move |n| &self.lanes[lane][n * self.stride..][..self.stripe_len])
    }

    /// The number of lanes.
    #[inline]
    pub fn lane_count(self) -> usize {
        self.lanes.len()
    }

    /// Some of the lanes. Panics if they are absent.
    #[inline]
    pub fn part(self, lanes: core::ops::Range<usize>) -> Self {
        Self { lanes: &self.lanes[lanes], ..self }
    }

    /// Cuts `states`, and these inputs with them, into groups of at most `width`.
    /// Panics unless there is one state for each lane.
    #[inline]
    pub fn groups<S>(
        self,
        states: &mut [S],
        width: usize,
    ) -> impl Iterator<Item = (&mut [S], Self)> {
        assert_eq!(states.len(), self.lanes.len(), "one state for each lane");
        states
            .chunks_mut(width)
            .zip(self.lanes.chunks(width).map(move |lanes| Self { lanes, ..self }))
    }

    /// The view for a kernel of `width` lanes. Lanes beyond the last repeat it, so a kernel can
    /// run part full. Panics if a lane is too short or a stripe is not whole blocks.
    #[inline(always)]
    pub fn rows(self, width: usize, block_len: usize) -> Rows<'a> {
        assert!(self.stripe_len.is_multiple_of(block_len), "stripes must be whole blocks");
        let span =
            self.stripes.checked_sub(1).map_or(0, |gaps| gaps * self.stride + self.stripe_len);
        // Equal lengths let one bounds check serve every lane.
        let mut lanes: [&[u8]; MAX_WIDTH] = [&[]; MAX_WIDTH];
        for i in 0..width {
            lanes[i] = &self.lanes[i.min(self.lanes.len() - 1)][..span];
        }
        let Self { stripe_len, stride, ahead, .. } = self;
        Rows { lanes, width, span, block_len, stripe_len, stride, ahead }
    }
}

/// [`Inputs`] as a kernel reads them: one block of every lane at a time.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    lanes: [&'a [u8]; MAX_WIDTH],
    width: usize,
    span: usize,
    block_len: usize,
    stripe_len: usize,
    stride: usize,
    ahead: Option<usize>,
}

impl<'a> Rows<'a> {
    /// The offset of each block, in order. It is the same in every lane. Later blocks are
    /// prefetched on the way.
    #[inline(always)]
    pub fn offsets(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { lanes, width, span, block_len, stripe_len, stride, ahead } = *self;
        let starts: [usize; MAX_WIDTH] = each!(|lane| lanes[lane].as_ptr().addr());
        // Far beyond the end there may be no page, and finding that out is slow.
        let limit = span + ahead.unwrap_or(LANE_PREFETCH_DISTANCE);
        // Whole strides, because another thread may have the stripes between.
        let distance =
            if span > stride { PREFETCH_DISTANCE.next_multiple_of(stride) } else { limit - span };
        let (mut next, mut stripe_end) = (0, stripe_len);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let offset = next;
                next += block_len;
                if next == stripe_end {
                    next += stride - stripe_len;
                    stripe_end += stride;
                }
                if width > 2 {
                    let ahead = (offset + distance).min(limit);
                    for lane in 0..width {
                        prefetch(starts[lane].wrapping_add(ahead), block_len);
                    }
                }
                (offset < span).then_some(offset)
            },
        )
    }

    /// The block of `lane` at one of the [`offsets`](Self::offsets).
    #[inline(always)]
    pub fn block(&self, lane: usize, offset: usize) -> &'a [u8] {
        &self.lanes[lane][..self.span][offset..][..self.block_len]
    }
}

//! Putting a window of messages in order of length, so that neighbours end together.

use hashlanes_core::erased::WINDOW;

/// Lengths are told apart to one part in this many of their range.
const BUCKETS: usize = 64;

static PLACES: [u8; WINDOW] = {
    let (mut places, mut i) = ([0; WINDOW], 0);
    while i < WINDOW {
        places[i] = i as u8;
        i += 1;
    }
    places
};

/// Room for the places of a window.
pub(crate) struct Order([u8; WINDOW]);

impl Order {
    #[inline]
    pub(crate) fn new() -> Self {
        Self([0; WINDOW])
    }

    #[inline]
    pub(crate) fn as_given(count: usize) -> &'static [u8] {
        &PLACES[..count]
    }

    /// The places of messages whose lengths are from `shortest` to `longest`, by a counting sort.
    pub(crate) fn longest_first(
        &mut self,
        messages: &[&[u8]],
        shortest: usize,
        longest: usize,
    ) -> &[u8] {
        // A bucket starts at a multiple of its size, as the lengths that need another block do.
        let mut shift = 3;
        while (longest >> shift) - (shortest >> shift) >= BUCKETS {
            shift += 1;
        }
        let bucket = |message: &[u8]| ((longest >> shift) - (message.len() >> shift)) % BUCKETS;
        let mut starts = [0u8; BUCKETS];
        for message in messages {
            starts[bucket(message)] += 1;
        }
        let mut total = 0;
        for start in &mut starts[..=(longest >> shift) - (shortest >> shift)] {
            (*start, total) = (total, total + *start);
        }
        for place in 0..messages.len() {
            let start = &mut starts[bucket(messages[place])];
            self.0[usize::from(*start)] = place as u8;
            *start += 1;
        }
        &self.0[..messages.len()]
    }
}

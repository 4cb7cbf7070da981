//! One large BLAKE3 message as parts: whole subtrees, whose chaining values are merged as its tree
//! has them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use blake3::hazmat::{self, ChainingValue, Mode};
use hashlanes_core::DigestBytes;

use crate::Split;
use crate::split::{Join, Root};

/// A power of two of chunks, so that each part is a subtree.
const PART_LEN: u64 = 1 << 20;

/// The parts of a BLAKE3 message of `len` bytes, if it has several.
pub fn split(len: u64) -> Option<Split> {
    Split::new(len, PART_LEN, Box::new(Merger { values: Vec::new(), count: 0 }), None)
}

/// The values of finished subtrees, largest first. Two are merged only when a later one comes,
/// because the last merge is the root's and is flagged.
#[derive(Clone)]
struct Merger {
    values: Vec<ChainingValue>,
    count: u64,
}

impl Merger {
    fn merge_down_to(&mut self, len: usize) {
        while self.values.len() > len {
            let right = self.values.pop().expect("two values");
            let left = self.values.last_mut().expect("two values");
            *left = hazmat::merge_subtrees_non_root(left, &right, Mode::Hash);
        }
    }
}

impl Join for Merger {
    fn push(&mut self, value: &[u8]) {
        self.merge_down_to(self.count.count_ones() as usize);
        self.values.push(value.try_into().expect("the value of a BLAKE3 part"));
        self.count += 1;
    }

    fn finish(&mut self, _: u64) -> Root {
        self.merge_down_to(2);
        let root = hazmat::merge_subtrees_root(&self.values[0], &self.values[1], Mode::Hash);
        Root::Digest(DigestBytes::new(root.as_bytes()))
    }

    fn duplicate(&self) -> Box<dyn Join> {
        Box::new(self.clone())
    }
}

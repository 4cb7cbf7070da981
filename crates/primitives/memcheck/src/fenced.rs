//! Memory between two guard pages.

use std::ops::{Deref, DerefMut};

/// Whole pages of zeros. Touching the byte before or after them kills the process.
pub struct Fenced {
    start: *mut u8,
    len: usize,
    page_len: usize,
}

impl Fenced {
    /// At least `len` bytes.
    pub fn new(len: usize) -> Self {
        // SAFETY: `sysconf` only reads a setting.
        let page_len = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let len = len.next_multiple_of(page_len);
        let (total, flags) = (len + 2 * page_len, libc::MAP_PRIVATE | libc::MAP_ANON);
        // SAFETY: the mapping is new, and the part that is opened lies inside it.
        unsafe {
            let mapping = libc::mmap(std::ptr::null_mut(), total, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(mapping, libc::MAP_FAILED, "mmap failed");
            let start = mapping.byte_add(page_len);
            let opened = libc::mprotect(start, len, libc::PROT_READ | libc::PROT_WRITE);
            assert_eq!(opened, 0, "mprotect failed");
            Self { start: start.cast(), len, page_len }
        }
    }
}

impl Deref for Fenced {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: these bytes are readable and initialised until `drop`.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl DerefMut for Fenced {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: these bytes are writable until `drop`, and only `self` leads to them.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

impl Drop for Fenced {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made, and no borrow of it is left.
        unsafe { libc::munmap(self.start.sub(self.page_len).cast(), self.len + 2 * self.page_len) };
    }
}

//! Part of a file as memory, which does not kill the process if the file shrinks or its disk fails.
//!
//! Either raises SIGBUS. The handler puts zeros in the mapping's place and marks it as spoilt, so
//! the thread goes on, and its owner must then throw away what it computed. A fault anywhere else
//! goes to the handler that was there before. The first mapping installs the handler, for good.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{mem, ptr};

/// The handler cannot take a lock, so it searches a fixed table.
static SLOTS: [Slot; 2048] = [const { Slot::new() }; 2048];
static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

struct Slot {
    taken: AtomicBool,
    /// Set last and cleared first. It is zero unless `len` belongs to it.
    start: AtomicUsize,
    len: AtomicUsize,
    spoilt: AtomicBool,
}

impl Slot {
    const fn new() -> Self {
        let (start, len) = (AtomicUsize::new(0), AtomicUsize::new(0));
        Self { taken: AtomicBool::new(false), start, len, spoilt: AtomicBool::new(false) }
    }
}

/// Bytes of a file. They change if the file does, so they suit only code, such as a hash, in which
/// no address depends on them.
pub struct Mapping {
    start: usize,
    len: usize,
    slot: &'static Slot,
}

impl Mapping {
    /// Maps `len` bytes from `offset`, which is a multiple of the page size. It gives nothing if the
    /// system refuses, or if a fault could not be caught.
    pub fn new(file: &File, offset: u64, len: usize) -> Option<Self> {
        let offset = offset.try_into().ok().filter(|_| catches_faults())?;
        let slot =
            SLOTS.iter().find(|slot| !slot.taken.load(SeqCst) && !slot.taken.swap(true, SeqCst))?;
        let (protection, fd) = (libc::PROT_READ, file.as_raw_fd());
        // SAFETY: The system chooses the address, so no memory that is in use changes.
        let start =
            unsafe { libc::mmap(ptr::null_mut(), len, protection, libc::MAP_SHARED, fd, offset) };
        if start == libc::MAP_FAILED {
            slot.taken.store(false, SeqCst);
            return None;
        }
        slot.spoilt.store(false, SeqCst);
        slot.len.store(len, SeqCst);
        slot.start.store(start.expose_provenance(), SeqCst);
        Some(Self { start: start.expose_provenance(), len, slot })
    }

    /// Whether its last page is in memory. Linux says so of any file that the user may not write.
    pub fn seems_cached(&self) -> bool {
        // SAFETY: The call has no preconditions.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let last = ptr::with_exposed_provenance_mut(self.start + (self.len - 1) / page * page);
        let mut state = 0u8;
        // SAFETY: For one page the call writes one byte.
        unsafe { libc::mincore(last, 1, (&raw mut state).cast()) == 0 && state & 1 == 1 }
    }

    /// Whether a page could not be had, so that some bytes were not the file's.
    pub fn is_spoilt(&self) -> bool {
        self.slot.spoilt.load(SeqCst)
    }
}

impl Deref for Mapping {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: The range stays mapped until the drop, and the handler makes every page readable.
        // Another process may change the bytes, which gives a reader only other values.
        unsafe { std::slice::from_raw_parts(ptr::with_exposed_provenance(self.start), self.len) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.slot.start.store(0, SeqCst);
        // SAFETY: The range is this mapping's own, and nothing borrows it any more.
        unsafe { libc::munmap(ptr::with_exposed_provenance_mut(self.start), self.len) };
        self.slot.taken.store(false, SeqCst);
    }
}

/// Whether our handler is in place, and this thread does not block its signal.
fn catches_faults() -> bool {
    let handler = on_fault as extern "C" fn(_, _, _) as libc::sighandler_t;
    // SAFETY: All zeros is a valid `sigaction` and `sigset_t`, and each call gets live ones. The
    // handler has the signature that `SA_SIGINFO` asks for.
    unsafe {
        let [mut action, mut present]: [libc::sigaction; 2] = mem::zeroed();
        PREVIOUS.get_or_init(|| {
            action.sa_sigaction = handler;
            action.sa_flags = (libc::SA_SIGINFO | libc::SA_ONSTACK) as _;
            libc::sigaction(libc::SIGBUS, &action, &mut present);
            present
        });
        let mut blocked = mem::zeroed();
        libc::sigaction(libc::SIGBUS, ptr::null(), &mut present) == 0
            && present.sa_sigaction == handler
            && libc::pthread_sigmask(libc::SIG_BLOCK, ptr::null(), &mut blocked) == 0
            && libc::sigismember(&blocked, libc::SIGBUS) == 0
    }
}

extern "C" fn on_fault(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: The system gives a handler a valid `siginfo_t`.
    let address = unsafe { (*info).si_addr() }.addr();
    for slot in &SLOTS {
        let (start, len) = (slot.start.load(SeqCst), slot.len.load(SeqCst));
        if start != 0 && address.wrapping_sub(start) < len && slot.start.load(SeqCst) == start {
            slot.spoilt.store(true, SeqCst);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
            let start = ptr::with_exposed_provenance_mut(start);
            // SAFETY: The faulting thread borrows this mapping, so the range is still its own.
            if unsafe { libc::mmap(start, len, libc::PROT_READ, flags, -1, 0) } == start {
                return;
            }
        }
    }
    let previous =
        PREVIOUS.get().map_or((libc::SIG_DFL, 0), |old| (old.sa_sigaction, old.sa_flags));
    type Plain = extern "C" fn(c_int);
    type WithInfo = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
    // SAFETY: Any other value is a handler, whose flags tell its signature. `signal` and `raise` may
    // be called in a handler.
    unsafe {
        match previous {
            (libc::SIG_DFL | libc::SIG_IGN, _) => {
                libc::signal(signal, libc::SIG_DFL);
                libc::raise(signal);
            }
            (handler, flags) if flags & libc::SA_SIGINFO != 0 => {
                mem::transmute::<libc::sighandler_t, WithInfo>(handler)(signal, info, context)
            }
            (handler, _) => mem::transmute::<libc::sighandler_t, Plain>(handler)(signal),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    const LEN: usize = 1 << 20;

    fn file() -> File {
        let file = tempfile::tempfile().unwrap();
        std::os::unix::fs::FileExt::write_all_at(&file, &vec![7; LEN], 0).unwrap();
        file
    }

    #[test]
    fn a_file_that_shrinks_spoils_only_its_own_mapping() {
        let files = [file(), file()];
        let [cut, whole] = files.each_ref().map(|file| Mapping::new(file, 0, LEN).unwrap());
        files[0].set_len(1).unwrap();
        assert_eq!([&cut, &whole].map(|own| std::hint::black_box(own[LEN - 1])), [0, 7]);
        assert!(cut.is_spoilt() && !whole.is_spoilt() && whole.seems_cached());
    }

    #[test]
    fn a_fault_elsewhere_still_ends_the_process() {
        const NAME: &str = "mapping::tests::a_fault_elsewhere_still_ends_the_process";
        if std::env::var_os(NAME).is_some() {
            let file = file();
            let mapping = Mapping::new(&file, 0, LEN).unwrap();
            mapping.slot.start.store(0, SeqCst);
            file.set_len(0).unwrap();
            std::hint::black_box(mapping[0]);
            return;
        }
        let mut child = Command::new("sh");
        child.args(["-c", "ulimit -c 0; exec \"$0\" \"$1\""]).arg(std::env::current_exe().unwrap());
        let status = child.arg(NAME).env(NAME, "").output().unwrap().status;
        assert_eq!(status.signal(), Some(libc::SIGBUS));
    }
}

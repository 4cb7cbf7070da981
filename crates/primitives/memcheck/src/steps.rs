//! Counting instructions by running them one at a time. Unlike valgrind, it sees every instruction
//! that the CPU has, and unlike a performance counter, it works in any virtual machine.

use std::arch::asm;
use std::sync::atomic::{AtomicU64, Ordering};

static STEPS: AtomicU64 = AtomicU64::new(0);

extern "C" fn count_step(_: libc::c_int) {
    STEPS.fetch_add(1, Ordering::Relaxed);
}

/// How many instructions `work` runs. Only one thread may count at a time, and each instruction
/// takes microseconds.
pub fn instructions(work: &mut dyn FnMut()) -> u64 {
    let before = STEPS.load(Ordering::Relaxed);
    // SAFETY: the handler only adds to an atomic. The trap flag raises SIGTRAP after each
    // instruction and changes nothing else, and the stack is left as it was.
    unsafe {
        libc::signal(libc::SIGTRAP, count_step as *const () as libc::sighandler_t);
        asm!("pushfq", "or qword ptr [rsp], 0x100", "popfq");
        work();
        asm!("pushfq", "and qword ptr [rsp], -0x101", "popfq");
    }
    STEPS.load(Ordering::Relaxed) - before
}

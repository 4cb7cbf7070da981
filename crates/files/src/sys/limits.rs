//! Keeps threads and open files within the process's limits.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use super::{address_space_limit, descriptor_limit};

/// glibc reserves 64 MiB of addresses for each thread's heap. If threads took all that
/// `ulimit -v` allows, the next allocation would abort the process.
const THREAD_ADDRESSES: u64 = 66 << 20;
/// Descriptors that are left to the rest of the program.
const RESERVED_DESCRIPTORS: u64 = 16;

static THREADS: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Hash,
    /// It finds files or waits for storage, and leaves half of the threads to those that hash.
    Wait,
}

/// How many threads the address space has room for.
pub(crate) fn most_threads() -> usize {
    static MOST: LazyLock<u64> =
        LazyLock::new(|| address_space_limit().unwrap_or(u64::MAX) / 2 / THREAD_ADDRESSES);
    (*MOST).min(1 << 20) as usize
}

/// Starts a thread, if the process can afford one. Every caller can do without.
pub(crate) fn spawn(role: Role, work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    let (name, most, stack) = match role {
        Role::Hash => ("hashlanes-hash", most_threads() as u64, 2 << 20),
        Role::Wait => ("hashlanes-io", most_threads() as u64 / 2, 512 << 10),
    };
    THREADS.fetch_update(Relaxed, Relaxed, |count| (count < most).then_some(count + 1)).ok()?;
    let counted = Counted;
    let run = move || {
        let _counted = counted;
        work();
    };
    thread::Builder::new().name(name.to_owned()).stack_size(stack).spawn(run).ok()
}

struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        THREADS.fetch_sub(1, Relaxed);
    }
}

/// How many files a run may have open. A walk may have half as many directories open beside them.
/// At 1, everything must happen in turn on the caller's thread.
pub(crate) fn open_file_budget() -> usize {
    let spare = descriptor_limit().unwrap_or(u64::MAX).saturating_sub(RESERVED_DESCRIPTORS);
    if spare < 8 { 1 } else { (spare / 2).min(1 << 16) as usize }
}

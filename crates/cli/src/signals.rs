//! Turns the signals that ask a program to end into a clean stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use signal_hook::low_level::emulate_default_handler;
use signal_hook::{consts, flag};

#[cfg(unix)]
const SIGNALS: [i32; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];
/// After a signal, output may block for this long.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Signals {
    caught: Arc<AtomicUsize>,
    /// Odd while something is being printed.
    prints: Arc<AtomicU64>,
}

impl Signals {
    /// Records the first signal that is not ignored. A second one ends the process at once.
    pub fn catch() -> io::Result<Self> {
        let (this, any) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in
            SIGNALS.into_iter().filter(|&signal| !hashlanes_os::signals::is_ignored(signal))
        {
            flag::register_conditional_default(signal, any.clone())?;
            flag::register(signal, any.clone())?;
            flag::register_usize(signal, this.caught.clone(), signal as usize)?;
        }
        let watched = this.clone();
        // Without this thread, only a second signal ends a run whose reader has stopped reading.
        let _ = std::thread::Builder::new().stack_size(64 << 10).spawn(move || watched.watch());
        Ok(this)
    }

    fn watch(&self) {
        loop {
            let before = self.prints.load(Relaxed);
            std::thread::sleep(PATIENCE);
            if !before.is_multiple_of(2) && self.prints.load(Relaxed) == before {
                self.die_if_caught();
            }
        }
    }

    pub fn is_caught(&self) -> bool {
        self.caught.load(Relaxed) != 0
    }

    /// Runs `print`, which a signal cuts short if it blocks.
    pub fn printing<R>(&self, print: impl FnOnce() -> R) -> R {
        self.prints.fetch_add(1, Relaxed);
        let printed = print();
        self.prints.fetch_add(1, Relaxed);
        printed
    }

    /// A shell stops its loop only if the command died of the signal.
    pub fn die_if_caught(&self) {
        if let caught @ 1.. = self.caught.load(Relaxed) {
            // It fails only for a signal that it does not know.
            let _ = emulate_default_handler(caught as i32);
        }
    }
}

//! Asking about signals, and putting them off. On systems that have none, this does nothing.

/// Whether the process ignores `signal`, as it does SIGHUP under `nohup`.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: All zeros is a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether the process ignores `signal`.
#[cfg(not(unix))]
pub fn is_ignored(_signal: i32) -> bool {
    false
}

/// Runs `work`, and only then lets this thread have the signals that ask a program to end.
pub fn uninterrupted<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(unix)]
    let _held = Held::new();
    work()
}

/// The mask that the thread had before.
#[cfg(unix)]
struct Held(libc::sigset_t);

#[cfg(unix)]
impl Held {
    fn new() -> Self {
        // SAFETY: All zeros is a valid `sigset_t`, and each call gets pointers to live ones.
        unsafe {
            let [mut held, mut before]: [libc::sigset_t; 2] = std::mem::zeroed();
            libc::sigemptyset(&mut held);
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGXFSZ]
            {
                libc::sigaddset(&mut held, signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut before);
            Self(before)
        }
    }
}

#[cfg(unix)]
impl Drop for Held {
    fn drop(&mut self) {
        // SAFETY: The mask is one that `pthread_sigmask` gave.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}

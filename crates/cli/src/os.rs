//! The standard streams, without the buffers and the forgiveness of the standard library's.

use std::io::{self, Read, Write};

/// Standard input with no buffer, so that a second reader gets exactly what is left.
pub struct Stdin;

/// Standard output with no buffer.
pub struct Stdout;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        hashlanes::files::internal::read_stdin(buffer)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The standard library's handle takes a write to a bad descriptor for a good one.
        #[cfg(unix)]
        return Ok(rustix::io::write(rustix::stdio::stdout(), bytes)?);
        #[cfg(not(unix))]
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if cfg!(unix) { Ok(()) } else { io::stdout().flush() }
    }
}

/// Rust ignores SIGPIPE; a filter should end by it.
pub fn die_on_closed_pipe() {
    #[cfg(unix)]
    sigpipe::reset();
}

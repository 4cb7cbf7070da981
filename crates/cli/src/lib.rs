//! The hashlanes command: a faster sha256sum, and a benchmark lab.

//! The AES-based and round-2 SHA-3 candidates, for hashlanes.

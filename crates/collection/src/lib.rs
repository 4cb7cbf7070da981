//! Checking, auditing and updating collections of files.

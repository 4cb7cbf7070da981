//! Reading and writing checksum lists.

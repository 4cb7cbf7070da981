//! Safe vector types, AES and binary fields with runtime CPU detection, for hashlanes.

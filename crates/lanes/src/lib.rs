//! Multi-buffer scheduling and j-lanes tree hashing, for hashlanes.

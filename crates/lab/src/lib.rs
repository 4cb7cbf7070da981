//! Benchmark cases, cycle counting and reports, for hashlanes.

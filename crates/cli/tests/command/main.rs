//! Runs the built command as people and scripts do.
#![cfg(unix)]

mod audit;
#[cfg(feature = "checksums")]
mod bad_lines;
#[cfg(feature = "checksums")]
mod cases;
mod checking;
mod choosing;
mod diff;
#[cfg(feature = "checksums")]
mod expect;
#[cfg(target_os = "linux")]
mod failed_calls;
mod false_success;
mod faults;
#[cfg(feature = "checksums")]
mod forms;
mod gnu;
mod journal;
mod large_files;
mod moves;
mod oracle;
mod output_file;
mod parts;
mod places;
mod reading;
mod resume;
mod sidecars;
mod stand_ins;
mod summing;
mod support;
mod terminal;
mod trees;
mod update;
mod usage;

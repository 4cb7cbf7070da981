//! The command line.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use hashlanes::{Algorithm, Cpu};

use crate::plan::Suite;
use crate::record::MAX_LEN;
use crate::report::Format;

/// Measure this CPU, or compare saved runs
#[derive(Args, Clone, Debug)]
#[command(args_conflicts_with_subcommands = true)]
pub struct BenchArgs {
    #[command(subcommand)]
    pub(crate) action: Option<Action>,

    /// Run only these suites
    #[arg(long = "suite", value_name = "SUITE", value_delimiter = ',', ignore_case = true)]
    pub(crate) suites: Vec<Suite>,

    /// Measure only these algorithms
    #[arg(short, long = "algorithm", value_name = "ALG", value_delimiter = ',')]
    pub(crate) algorithms: Vec<Algorithm>,

    /// Message lengths in bytes, such as 100,4K,1M
    #[arg(long = "size", value_name = "SIZE", value_delimiter = ',', value_parser = length)]
    pub(crate) lengths: Vec<u64>,

    /// The back end, in place of HASHLANES_BACKEND
    #[arg(long, value_name = "NAME")]
    pub(crate) backend: Option<Cpu>,

    /// Time every case N times [default: up to 21, as half a minute allows]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(3..=1000))]
    pub(crate) passes: Option<u32>,

    /// Print every table before the verdict
    #[arg(long)]
    pub(crate) full: bool,

    /// Save the run
    #[arg(long, value_name = "FILE")]
    pub(crate) json: Option<PathBuf>,

    /// Write a self-contained page with plots
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,

    /// Time the cases with criterion instead; FILTER is a regular expression
    #[arg(
        long,
        value_name = "FILTER",
        num_args = 0..=1,
        default_missing_value = "",
        conflicts_with_all = ["passes", "full", "json", "html"]
    )]
    pub(crate) criterion: Option<String>,
}

#[derive(Subcommand, Clone, Debug)]
pub(crate) enum Action {
    /// Set saved runs side by side
    Compare(CompareArgs),
}

#[derive(Args, Clone, Debug)]
pub(crate) struct CompareArgs {
    /// Files saved by --json; speeds are relative to the first
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,

    /// Compare only the cases whose names match this regular expression, such as 'batch/sha'
    #[arg(long, value_name = "FILTER")]
    pub(crate) filter: Option<String>,

    /// Print every case after the answer, as --filter and CSV do
    #[arg(long)]
    pub(crate) full: bool,

    /// How to print the tables
    #[arg(long, default_value = "terminal", ignore_case = true)]
    pub(crate) format: Format,

    /// Write a self-contained page with plots
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

fn length(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let scale: u64 = match unit.trim_start().to_ascii_lowercase().as_str() {
        "" | "b" => 1,
        "k" | "kib" => 1 << 10,
        "m" | "mib" => 1 << 20,
        "g" | "gib" => 1 << 30,
        _ => return Err("use a whole number of bytes, with K, M or G for powers of 1024"),
    };
    let bytes = digits.parse().ok().and_then(|count| scale.checked_mul(count));
    bytes.filter(|bytes| (1..=MAX_LEN).contains(bytes)).ok_or("a size is from 1 byte to 1G")
}

#[cfg(test)]
mod tests {
    use super::length;

    #[test]
    fn sizes_take_binary_suffixes_and_stay_in_range() {
        assert_eq!(["100", "4k", "16MiB", "1G"].map(length), [100, 4096, 1 << 24, 1 << 30].map(Ok));
        for bad in ["", "0", "K", "1.5K", "-1", "4kB", "2G", "18014398509481985K"] {
            assert!(length(bad).is_err(), "{bad}");
        }
    }
}

//! The options that say which digests are written, in what form, and where.

use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args, Default)]
pub struct WritingArgs {
    /// The algorithm, or several with commas (default: that in the name of the output, or sha256)
    #[arg(short, long, value_name = "ALG", value_delimiter = ',')]
    pub algorithm: Vec<String>,
    /// The part size of the s3- digests, as in 15MiB (default: as aws-cli)
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub part_size: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Write digests in base64, as S3 and Google Cloud Storage show them
    #[arg(long)]
    pub base64: bool,
    /// Print the digest of each line of the input, without its LF or CRLF
    #[arg(long)]
    pub lines: bool,
    /// Write FILE.sha256, or the like, beside each file
    #[arg(long)]
    pub sidecars: bool,
    /// Write to FILE, which is replaced only when the output is complete; with several algorithms, give
    /// one -o for each to get a plain list of each
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Vec<PathBuf>,
    /// Let -o and --sidecars replace any file, and --prune remove any number of lines
    #[arg(long)]
    pub force: bool,
}

/// A number of bytes. As in aws-cli's settings, `MB` means the same as `MiB`.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    const FORM: &str = "give a whole number of bytes, KiB, MiB or GiB, as in 15MiB";
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim_start() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return Err(FORM),
    };
    let number: u64 = number.parse().map_err(|_| FORM)?;
    number.checked_mul(1 << shift).ok_or("it is far too large")
}

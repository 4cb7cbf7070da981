//! Hashes a file: `cargo run --release --example file -- FILE [ALGORITHM]`.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufReader};

use hashlanes::Algorithm;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: file FILE [ALGORITHM]")?;
    let algorithm: Algorithm = arguments.next().as_deref().unwrap_or("sha256").parse()?;

    let mut hasher = algorithm.hasher();
    io::copy(&mut BufReader::with_capacity(1 << 16, File::open(&path)?), &mut hasher)?;
    println!("{}  {path}", hasher.finalize());
    Ok(())
}

//! The `files` library beside the loops that people write with `sha2`.

mod ratio;

use std::hint::black_box;
use std::io::{self, Write};

use hashlanes::Algorithm;
use hashlanes::files::FileHasher;
use hashlanes::files::list::{LineWriter, Style};
use hashlanes_testkit::noise;
use sha2::{Digest, Sha256};

fn main() -> io::Result<()> {
    let (hasher, directory) = (FileHasher::new(Algorithm::SHA256), tempfile::tempdir()?);
    for len in [100, 8000, 200_000, 3_000_000] {
        let path = directory.path().join("file");
        std::fs::write(&path, noise(1, len))?;
        ratio::compare(
            &format!("hash_file, {len} bytes"),
            &mut || _ = black_box(hasher.hash_file(&path).unwrap()),
            &mut [("fs::read, sha2", &mut || {
                _ = black_box(Sha256::digest(std::fs::read(&path).unwrap()))
            })],
        );
    }

    let writer = LineWriter::new(Algorithm::SHA256, Style::default());
    for (count, pad) in [(10_000_000, 0), (1_000_000, 200)] {
        let mut text = Vec::new();
        for n in 0..count {
            writeln!(text, "user{n}@example.org{}", "x".repeat(pad * (n % 7) / 3))?;
        }
        let ours = |output: &mut (dyn Write + Send)| {
            let lines =
                hasher.hash_lines(&text[..], output, |some, out| writer.write_digests(out, some));
            assert_eq!(lines.unwrap(), count as u64);
        };
        let [mut our_sum, mut their_sum] = [(); 2].map(|()| Algorithm::BLAKE3.hasher());
        ours(&mut our_sum);
        tuned_loop(&text, &mut their_sum);
        assert_eq!(our_sum.finalize(), their_sum.finalize());
        ratio::compare(
            &format!("hash_lines, {count} lines of about {} bytes", text.len() / count),
            &mut || ours(&mut io::sink()),
            &mut [("sha2", &mut || tuned_loop(&text, &mut io::sink()))],
        );
    }
    Ok(())
}

/// It allocates nothing, and finds lines and writes hex with SIMD.
fn tuned_loop(text: &[u8], output: &mut dyn Write) {
    let (mut buffer, mut start) = ([[b'\n'; 65]; 512], 0);
    let mut lines = memchr::memchr_iter(b'\n', text).peekable();
    while lines.peek().is_some() {
        let mut count = 0;
        for (hex, end) in buffer.iter_mut().zip(&mut lines) {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            let digest = Sha256::digest(line.strip_suffix(b"\r").unwrap_or(line));
            faster_hex::hex_encode(&digest, &mut hex[..64]).unwrap();
            count += 1;
        }
        output.write_all(black_box(buffer[..count].as_flattened())).unwrap();
    }
}

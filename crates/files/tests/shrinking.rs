//! A file that is cut short while it is hashed gives an error or the digest of bytes that it held.

use std::fs::{self, File};
use std::time::Duration;

use hashlanes::Algorithm;
use hashlanes::files::{FileErrorKind, FileHasher, Input, Next};

const LEN: usize = 12 << 20;

#[test]
fn no_scheme_crashes_or_hashes_bytes_that_were_never_there() {
    // No byte is zero, since a mapping gives zeros beyond the end.
    let bytes: Vec<u8> = (0..LEN).map(|at| 1 + (at % 251) as u8).collect();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("file");
    let parts = |size| Algorithm::S3_ETAG.with_part_size(size).unwrap();
    let named = ["sha256", "crc32c", "sha256-x16", "blake3", "dropbox", "fsverity", "kt128"];
    let mut schemes = Vec::from(named.map(|name| vec![name.parse().unwrap()]));
    schemes.extend([vec![parts(1 << 20)], vec![parts(1 << 20), parts(3 << 19), parts(1 << 30)]]);
    for (algorithms, threads) in schemes.iter().flat_map(|own| [(own, 1), (own, 3)]) {
        // At a page, inside one, and inside the last, where no fault gives it away.
        for new_len in [LEN, 0, LEN / 2 + 100, LEN - 100] {
            fs::write(&path, &bytes).unwrap();
            let hasher = FileHasher::builder().algorithms(algorithms.clone()).threads(threads);
            let mut run = hasher.map_files(true).build().run([Input::path((), &path)]);
            let mut file = File::options().write(true).open(&path).ok().filter(|_| new_len < LEN);
            let result = loop {
                if let Next::Ready((_, result)) = run.next_timeout(Duration::from_nanos(1)) {
                    break result.unwrap();
                } else if let Some(file) = file.take_if(|_| run.progress().bytes_read > 0) {
                    file.set_len(new_len as u64).unwrap();
                }
            };
            match result {
                Ok(file) => {
                    let held = &bytes[..file.len as usize];
                    let expected = algorithms.iter().map(|algorithm| algorithm.digest(held));
                    assert!(expected.eq(file.digests.iter().copied()), "{algorithms:?} {new_len}");
                    assert!(held.len() >= new_len);
                }
                Err(error) => {
                    assert!(
                        matches!(error.kind, FileErrorKind::Changed) && new_len < LEN,
                        "{error}"
                    )
                }
            }
        }
    }
}

//! One file on every core: chunked digests, BLAKE3 and lane modes.
#![cfg(feature = "checksums")]

use std::fs::File;

use hashlanes::Algorithm;

use crate::oracle::installed;
use crate::support::*;

const MIB: usize = 1 << 20;

/// Writes a file of each size around each boundary, and returns their names.
fn around(sandbox: &Sandbox, boundaries: &[usize]) -> String {
    let mut content = noise(1, 1 << 16).repeat(boundaries.iter().max().unwrap() / (1 << 16) + 2);
    // Every block differs, so that none can take another's place unnoticed.
    content
        .chunks_mut(4096)
        .zip(0u32..)
        .for_each(|(block, n)| block[..4].copy_from_slice(&n.to_le_bytes()));
    let sizes = boundaries.iter().flat_map(|&at| at.saturating_sub(1)..at + 2);
    let write = |size| {
        sandbox.write(format!("d/{size:09}"), &content[..size]);
        format!("d/{size:09} ")
    };
    sizes.map(write).collect()
}

#[test]
fn fsverity_agrees_with_its_own_tool() {
    if installed("fsverity") {
        let sandbox = Sandbox::new();
        let names = around(&sandbox, &[0, 4096, 8192, MIB / 2, MIB, 4 * MIB, 64 * MIB]);
        let theirs = sandbox.shell(&format!("fsverity digest {names}")).out;
        let theirs = theirs.replace("sha256:", "").replace(" d/", "  d/");
        assert_eq!(theirs.lines().count(), 20);
        sandbox.run("sum -a fsverity -r d").gives(0, theirs).silently();
    }
}

#[test]
fn dropbox_agrees_with_rclone() {
    if installed("rclone") {
        let sandbox = Sandbox::new();
        around(&sandbox, &[0, 4 * MIB, 8 * MIB, 20 * MIB]);
        let theirs = sandbox.shell("rclone --config '' hashsum dropbox d | sort -k2").out;
        assert_eq!(theirs.lines().count(), 11);
        sandbox.run("sum -a dropbox -r d").gives(0, theirs.replace("  ", "  d/")).silently();
    }
}

#[test]
fn parts_a_relay_and_a_pipe_give_the_same_digest() {
    let sandbox = Sandbox::new();
    let content = noise(2, 17 * MIB + 5);
    sandbox.write("f", &content);
    for name in ["s3-etag", "dropbox", "fsverity", "kt128", "blake3", "crc32c", "sha256-x64"] {
        let line = format!("{}  ", digest(name, &content));
        for options in ["--threads 1", "--threads 3", "--sequential"] {
            sandbox.run(&format!("sum -a {name} {options} f")).gives(0, format!("{line}f\n"));
        }
        sandbox.pipe(&format!("sum -a {name}"), &content).gives(0, format!("{line}-\n"));
    }
}

#[test]
fn a_file_that_is_not_cached_gives_the_same_digest() {
    let sandbox = Sandbox::new();
    let content = noise(3, 65_539).repeat(1100);
    sandbox.write("f", &content);
    for name in ["blake3", "s3-etag", "crc32c", "sha256"] {
        let evict = "sync f; dd if=f iflag=nocache count=0 2>/dev/null";
        let expected = format!("{}  f\n", digest(name, &content));
        sandbox.shell(&format!("{evict}; $H sum -a {name} --threads 2 f")).gives(0, expected);
    }
}

#[test]
fn the_part_size_can_be_chosen() {
    let sandbox = Sandbox::new();
    // S3 itself gave these digests, as LocalStack's test snapshots record.
    sandbox.write("f", vec![b'a'; 10_485_772]);
    sandbox
        .run("sum -a s3-etag --part-size 5242881 f")
        .gives(0, "4d45984fc3feb2ac9b22683c49674b56-3  f\n");
    sandbox
        .run("sum -a s3-sha256 --part-size 5242881 f")
        .gives(0, "9o++y6AejqboiJ7MZCx0fahK2Vu5YC/qnNhhYsCLciI=-3  f\n");
    let etag = Algorithm::S3_ETAG.with_part_size(5 << 20).unwrap().digest(vec![b'a'; 10_485_772]);
    for size in ["5MiB", "5mb", "5M", "5120KiB"] {
        sandbox
            .run(&format!("sum -a s3-etag --part-size {size} f"))
            .gives(0, format!("{etag}  f\n"));
    }
    for size in ["0", "15", "6GiB", "1.5MiB", "MiB", "99999999999999999999", "18014398509481984GiB"]
    {
        sandbox
            .run(&format!("sum -a s3-etag --part-size {size} f"))
            .gives(1, "")
            .says("--part-size");
    }
    sandbox.run("sum --part-size 5MiB f").gives(1, "").says("needs -a s3-etag");
}

#[test]
fn more_than_ten_thousand_parts_are_refused() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("f")).unwrap().set_len(1 << 40).unwrap();
    let sum = "$H sum -a s3-etag --part-size 1KiB";
    for script in [format!("{sum} f"), format!("{sum} </dev/zero")] {
        sandbox.shell(&script).gives(1, "").says("give a larger --part-size");
    }
    assert!(sandbox.shell(&format!("head -c 10240000 f | {sum}")).out.ends_with("-10000  -\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_changes_size_under_its_parts_is_an_error() {
    let sandbox = Sandbox::new();
    let file = File::create(sandbox.path("f")).unwrap();
    file.set_len(1 << 40).unwrap();
    let child = sandbox.spawn("sum -a dropbox f");
    let bytes_read = || {
        let counts = std::fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap();
        counts.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()
    };
    while bytes_read() < 4 * MIB {
        std::thread::yield_now();
    }
    file.set_len(0).unwrap();
    Ran::from(finish(child, b"")).gives(1, "").says("f: changed while it was being read");
}

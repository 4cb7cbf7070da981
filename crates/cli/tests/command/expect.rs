//! `check --expect`, and the digests of cloud stores.

use crate::support::*;

fn expect(sandbox: &Sandbox, options: &str, text: &str, file: &str) -> Ran {
    let mut command = sandbox.command(BINARY);
    command.arg("check").args(options.split_whitespace()).args(["--expect", text, file]);
    finish(command.spawn().unwrap(), b"abc").into()
}

#[test]
fn a_digest_is_read_however_it_was_pasted() {
    let sandbox = Sandbox::new();
    sandbox.write("bad", "abd");
    let (upper, base64) = (ABC.to_uppercase(), "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
    for (options, text) in [
        ("", format!(" {upper}\r\n")),
        ("", format!("\u{a0}“{ABC}”\u{200b}")),
        ("", format!("{}\n{}", &ABC[..32], &ABC[32..])),
        ("", format!("sha256:{ABC}")),
        ("", format!("SHA-256: \"{ABC}\",")),
        ("", format!("SHA256 (x.iso) = {ABC}")),
        ("", format!("{ABC}  x.iso")),
        ("", base64.into()),
        ("", format!("'sha256-{base64}'")),
        ("", base64.replace('+', "-").replace('/', "_").replace('=', "")),
        ("", "sha384-ywB1P0WjXou1oD1pmsZQBycsMqsO3tFjGotgWkP/W+2AhgcroefMI1i67KE0yCWn".into()),
        ("", "kAFQmDzST7DWlj99KOF/cg==".into()),
        ("", r#""\"900150983cd24fb0d6963f7d28e17f72\"""#.into()),
        ("", "ETag: \"900150983cd24fb0d6963f7d28e17f72\"".into()),
        ("", "crc32c=Nks/tw==".into()),
        ("-a crc32c", "Nks/tw==".into()),
        ("-a crc32", "0x352441C2".into()),
        ("-a sha256-x4", digest("sha256-x4", "abc")),
    ] {
        let ran = expect(&sandbox, options, &text, "abc");
        assert_eq!((ran.code, &ran.out[..]), (Some(0), "abc: OK\n"), "{text}: {}", ran.err);
        expect(&sandbox, options, &text, "bad").gives(1, "bad: FAILED\n");
    }
}

#[test]
fn the_algorithm_that_matched_is_named() {
    let sandbox = Sandbox::new();
    for algorithm in ["md5", "sha1", "sha256", "sha512-256", "sha3-384", "blake2b", "blake3"] {
        // Standard input can be read only once.
        let ran = expect(&sandbox, "", &digest(algorithm, "abc"), "-");
        ran.gives(0, "-: OK\n").says(&format!("matches as {algorithm}\n"));
    }
}

#[test]
fn a_weak_or_rare_algorithm_never_decides_unasked() {
    let sandbox = Sandbox::new();
    for algorithm in ["crc32", "crc64nvme", "blake2b-248"] {
        expect(&sandbox, "", &digest(algorithm, "abc"), "abc").gives(1, "").says(" -a");
    }
    expect(&sandbox, "", &digest("kt128", "abc"), "abc").gives(1, "abc: FAILED\n").says("-a kt128");
    let md5 = digest("md5", "abc");
    expect(&sandbox, "-a sha256", &md5, "abc").gives(1, "").says("a md5 digest, and another");
    expect(&sandbox, "-a sha256", &format!("md5:{md5}"), "abc")
        .gives(1, "")
        .says("another algorithm");
    for text in ["", &ABC[1..], "\x1b[2J", &ABC.repeat(1000)] {
        let ran = expect(&sandbox, "", text, "abc").gives(1, "").says("--expect");
        assert!(ran.err.len() < 400 && !ran.err.contains('\x1b'));
    }
    expect(&sandbox, "", "abc", ABC).gives(1, "").says("the digest comes first");
}

#[test]
fn the_part_size_of_an_s3_digest_is_found() {
    let sandbox = Sandbox::new();
    let upload = noise(2, (10 << 20) + 1);
    sandbox.write("upload", &upload);
    for name in ["s3-etag", "s3-sha256"] {
        let algorithm: hashlanes::Algorithm = name.parse().unwrap();
        let text = |algorithm: hashlanes::Algorithm| {
            hashlanes::files::list::digest_text(algorithm, &algorithm.digest(&upload))
        };
        for mib in [8, 5, 7] {
            let text = text(algorithm.with_part_size(mib << 20).unwrap());
            let said = format!("matches as {name} with a part size of {mib} MiB");
            expect(&sandbox, "", &format!("\"{text}\""), "upload")
                .gives(0, "upload: OK\n")
                .says(&said);
            sandbox.pipe("check", format!("{text}  upload\n")).gives(0, "upload: OK\n").says(&said);
        }
        let one_part = text(algorithm.part_sizes_for(upload.len() as u64, Some(1))[0]);
        expect(&sandbox, "", &one_part, "upload").gives(0, "upload: OK\n").says("in one part");
        let composite = text(algorithm);
        expect(&sandbox, "", &composite, "abc").gives(1, "abc: FAILED\n").says("SSE-KMS");
        if let ("s3-sha256", Some(bare)) = (name, composite.strip_suffix("-2")) {
            expect(&sandbox, "-a s3-sha256", bare, "upload").gives(0, "upload: OK\n");
        }
    }
    let md5 = digest("md5", &upload);
    expect(&sandbox, "-a s3-etag", &md5, "upload").gives(0, "upload: OK\n");
    expect(&sandbox, "", &format!("{md5}-1"), "upload").gives(1, "upload: FAILED\n");
    for count in ["0", "10001", "99999999999999999999999"] {
        expect(&sandbox, "", &format!("{md5}-{count}"), "upload").gives(1, "").says("10,000 parts");
    }
}

/// The composite checksums were computed with Python's `zlib` and `hashlib`.
#[test]
fn composite_checksums_are_checked() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("yes lantern | head -c 9000000 >a; yes harbour | head -c 18000000 >b")
        .gives(0, "");
    expect(&sandbox, "-a crc32", "PgGApA==-2", "a").gives(0, "a: OK\n");
    expect(&sandbox, "-a crc32", "PgGApA==-2", "b").gives(1, "b: FAILED\n");
    let console = "1ADbeD4ZfxgzN+Gdc2d1Ujrd7gyRupjyC58aCUMMXuU=";
    expect(&sandbox, "-a s3-sha256", console, "b").gives(0, "b: OK\n");
    for name in ["s3-sha1", "s3-sha512"] {
        let sum = sandbox.run(&format!("sum -a {name} a")).out;
        expect(&sandbox, "", sum.split(' ').next().unwrap(), "a").gives(0, "a: OK\n").says(name);
    }
    // These need no part size, so a pipe will do.
    let plain = sandbox.run("sum -a md5 a").out[..32].to_owned();
    let one_part = digest("md5", hex::decode(&plain).unwrap()) + "-1";
    for text in [plain, one_part] {
        sandbox.shell(&format!("cat a | $H check -a s3-etag --expect {text}")).gives(0, "-: OK\n");
    }
}

#[test]
fn an_unusual_part_size_can_be_given() {
    let sandbox = Sandbox::new();
    let upload = noise(3, 5000);
    sandbox.write("upload", &upload);
    let etag = hashlanes::Algorithm::S3_ETAG.with_part_size(2001).unwrap().digest(&upload);
    let etag = etag.to_string();
    expect(&sandbox, "", &etag, "upload").gives(1, "upload: FAILED\n").says("--part-size");
    expect(&sandbox, "--part-size 2001", &etag, "upload")
        .gives(0, "upload: OK\n")
        .says("2001 bytes");
}

#[test]
fn the_line_of_fsverity_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("bad", "abd");
    let sum = digest("fsverity", "abc");
    let list = format!("sha256:{sum} abc\nsha256:{sum} bad\n");
    sandbox.pipe("check -a fsverity", list).gives(1, "abc: OK\nbad: FAILED\n");
    expect(&sandbox, "-a fsverity", &format!("sha256:{sum}"), "abc").gives(0, "abc: OK\n");
}

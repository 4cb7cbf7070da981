//! The general rules by which lists are read, on forms that `tests/cases` lacks.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use crate::support::*;

/// A form with `{algorithm}` filled in by the digest of "abc". After a colon come the spellings:
/// `b` for base64, `u` for its URL-safe kind, and a number for groups of so many capitals.
pub fn fill(form: &str) -> String {
    let mut pieces = form.split(['{', '}']);
    let mut text = pieces.next().unwrap().to_owned();
    while let Some((field, after)) = pieces.next().zip(pieces.next()) {
        let (algorithm, spelling) = field.split_once(':').unwrap_or((field, ""));
        let hex = digest(algorithm, "abc");
        let bytes = hex::decode(&hex).unwrap();
        text += &match spelling {
            "" => hex,
            "b" => STANDARD.encode(bytes),
            "u" => URL_SAFE_NO_PAD.encode(bytes),
            width => {
                let groups = bytes.chunks(width.parse::<usize>().unwrap() / 2);
                let groups: Vec<_> = groups.map(hex::encode_upper).collect();
                groups.chunks(7).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n      ")
            }
        };
        text += after;
    }
    text
}

/// Each is about the file `a b.dat`.
const FORMS: &[(&str, &str)] = &[
    ("list", "a b.dat {sha256}\n"),
    ("list", "a b.dat:\t{sha512}\n"),
    ("list", "a b.dat:{sha1}\n"),
    ("list", "a b.dat = {sha256:b}\n"),
    ("list", "a b.dat - SHA256: {sha256}\n"),
    ("list", "a b.dat sha512-{sha512:b}\n"),
    ("list", "\"a b.dat\" {md5}\n"),
    ("list", "a b.dat 3 {sha256}\n"),
    ("list", "a b.dat\t{sha256}\t3\n\x1a"),
    ("list", "a b.dat (SHA256) = {sha256}\n"),
    ("list", "* a b.dat: `{sha256}`\n"),
    ("list", "SHA3-256 a b.dat {sha3-256}\n"),
    ("Manifest", "DIST a b.dat 3 BLAKE2B {blake2b} SHA512 {sha512}\n"),
    ("list", "a b.dat  {crc32}  {md5}  {sha1}  {sha256}\n"),
    ("list", "a b.dat  {sha256}  {sha3-256}  {blake2b}\n"),
    ("list", "{md5}  {sha256}  a b.dat\n"),
    ("list", "{sha256} - a b.dat\n"),
    ("list", "{sha256} 3 a b.dat\n"),
    ("list", "3 {md5} a b.dat\n"),
    ("list", "{sha256:u}  a b.dat\n"),
    ("list", "{md5:b} *a b.dat\n"),
    ("list", "sha3-256:{sha3-256} a b.dat\n"),
    ("list", "blake3={blake3}  a b.dat\n"),
    ("list", "sha256  {sha256}  a b.dat\n"),
    ("list", "{sha256}\u{a0}\u{a0}a b.dat\n"),
    ("list", "{sha256} \u{a0}a b.dat\u{a0}\n"),
    ("list", "SHA256\u{a0}(a b.dat) = {sha256}\n"),
    ("list", "{sha256}  'a b.dat'\n"),
    ("list", "{md5} *a b.dat\r\r\n"),
    ("list", "{sha1} ?SHA1*a b.dat\n"),
    ("list", "{crc32} ?CRC32*a b.dat\n"),
    ("list", "{crc32}  a b.dat\n"),
    ("list", "; comment\na b.dat {crc32}\n"),
    ("list", "a b.dat,3,{crc32},\n"),
    ("list", "{sha256},a b.dat\n"),
    ("list", "| `a b.dat` | `{sha256}` |\n"),
    ("list", "file,hash\na b.dat,{md5}\n"),
    ("list", "BLAKE2b (a b.dat) = {blake2b}\nSize (a b.dat) = 12345678 bytes\n"),
    ("list", "$NetBSD: distinfo,v 1.1 $\nBLAKE2B-512(a b.dat)= {blake2b}\n"),
    ("list", "SHA512t256 (a b.dat) = {sha512-256}\nSIZE (a b.dat) = 12345678\n"),
    ("list", "CRC32 (a b.dat) = {crc32}\n"),
    ("list", "a b.dat: {md5:2}\n"),
    ("list", "a b.dat:   SHA1 = {sha1:4}\n"),
    ("list", "a b.dat: \n{sha512:8}\n"),
    ("list", "[a b.dat]\nMD5: {md5}\nSHA-1: {sha1}\nsha256={sha256}\nCRC32: {crc32}\nSize: 3\n"),
    ("list", "File: a b.dat\nSHA256 checksum: {sha256}\n"),
    ("list", "MD5 hash of a b.dat:\n{md5}\nCertUtil: -hashfile command completed successfully.\n"),
    ("list", "### SHA3-256\n{sha3-256}  a b.dat\n"),
    ("list", "Format: 3.0\nPackage-List:\n x deb\nChecksums-Sha256:\n {sha256} 3 a b.dat\n"),
    ("list", "Origin: X\nSigned-By: {sha1}\nSHA512:\n {sha512}     3 a b.dat\nDate: today\n"),
    ("list", "%%%% size,md5,filename\n3,{md5},a b.dat\n"),
    ("list", "sha256-{sha256:b} sha384-{sha384:b}  a b.dat\n"),
    ("list", "a b.dat,sha256={sha256:u},3\n"),
    ("list", "[a b.dat]\nSize=3\nBLAKE2sp: {blake3}\nSHA256: {sha256}\n"),
    ("a b.dat.verify", "{sha256}\n"),
    ("a b.dat-sha1.txt", "{sha1}\n"),
    ("x_b3sums.txt", "{blake3}  a b.dat\n"),
    ("x.b2", "{blake2b-256}  a b.dat\n"),
    ("tagmanifest-sha3-512.txt", "{sha3-512} a b.dat\n"),
    ("x.md5", "{sha256}  a b.dat\n"),
    ("B3SUMS", "{sha256}  a b.dat\n"),
    ("x.crc32c", "{crc32c}  a b.dat\n"),
    ("a b.dat.md5", "{md5}"),
    ("a b.dat.sha256", "sha256:{sha256}\n"),
    ("a b.dat.sha256", "(stdin)= {sha256}\n"),
    ("a b.dat.sha256", "SHA2-256(stdin)= {sha256}\n"),
    ("a b.dat.sha512", "{sha512:8}\n"),
    ("a b.dat.sha512", "C:\\out\\a b.dat: {sha512:8}\n"),
    ("a b.dat.sha256", "{sha256} *build/out/a b.dat\n"),
    ("a b.dat.sha256", "/out/a b.dat {sha256}\n"),
    ("a b.dat.sha256", "The checksum is:\n{sha256}\n"),
    ("a b.dat.hash", "MD5: {md5}\nSHA256: {sha256}\n"),
    ("a b.dat.digest.txt", "SHA256:\n{sha256}\n"),
];

#[test]
fn every_form_passes_intact_and_fails_corrupt() {
    let sandbox = Sandbox::new();
    let mut wrong = Vec::new();
    for (name, form) in FORMS {
        let list = fill(form);
        let mut expect = |how: &str, code, out: &str| {
            let ran = sandbox.shell(&format!("exec $H check --strict '{name}'"));
            if (ran.code, &ran.out[..]) != (Some(code), out) {
                wrong.push(format!("{name}: {form:?}, {how}: {}{}", ran.out, ran.err));
            }
        };
        sandbox.write(name, &list);
        sandbox.write("a b.dat", "abd");
        expect("corrupt", 1, "a b.dat: FAILED\n");
        sandbox.write("a b.dat", "abc");
        expect("intact", 0, "a b.dat: OK\n");
        for (how, saved) in saved_forms(&list) {
            sandbox.write(name, saved);
            expect(how, 0, "a b.dat: OK\n");
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_digest_of_a_line_must_hold() {
    let sandbox = Sandbox::new();
    let (md5, other) = (digest("md5", "abc"), digest("md5", ""));
    for list in [format!("abc  {other}  {ABC}\n"), format!("[abc]\nMD5: {md5}\nSHA256: {EMPTY}\n")]
    {
        sandbox.pipe("check", list).gives(1, "abc: FAILED\n");
    }
    sandbox.pipe("check", format!("4 {ABC} abc\n")).gives(1, "abc: FAILED\n").says("instead of 4");
}

#[test]
fn what_rhash_and_gpg_write_is_read() {
    let sandbox = Sandbox::new();
    let long = "a-name-so-long-that-the-digest-goes-on-the-next-line.tar.gz";
    sandbox.write(long, "abc");
    for (program, options) in [
        ("gpg", "--homedir . --print-md md5"),
        ("gpg", "--homedir . --print-md sha512"),
        ("gpg", "--homedir . --print-mds"),
        ("rhash", "-C --md5 --sha256 --crc32c"),
        ("rhash", "--sfv -C --sha1"),
        ("rhash", "--bsd --all"),
        ("rhash", "--all"),
    ] {
        if crate::oracle::installed(program) {
            let ran =
                sandbox.shell(&format!("{program} {options} abc {long} >list; $H check list"));
            assert_eq!(ran.code, Some(0), "{program} {options}: {}{}", ran.out, ran.err);
            assert!(ran.out.contains("abc: OK") && ran.out.contains("gz: OK"), "{}", ran.out);
        }
    }
}

#[test]
fn a_name_of_one_word_may_stand_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.iso", "abc");
    sandbox.write("b.iso", "abd");
    sandbox.write("tool", "abc");
    let list = format!("a.iso\nSHA256: {ABC}\n\nb.iso\n{ABC}\ntool:\n{ABC}\n");
    sandbox.pipe("check --strict", list).gives(1, "a.iso: OK\nb.iso: FAILED\ntool: OK\n");
}

#[test]
fn a_debian_upload_has_more_columns() {
    let list = fill("Format: 1.8\nFiles:\n {md5} 3 utils optional abc\n");
    Sandbox::new().pipe("check --strict", list).gives(0, "abc: OK\n").silently();
}

#[test]
fn a_name_that_exists_is_kept() {
    let sandbox = Sandbox::new();
    for name in ["3 abc", "\"abc\"", "- abc", "?SHA256*abc"] {
        sandbox.write(name, "other");
        sandbox.pipe("check", format!("{ABC}  {name}\n")).gives(1, format!("{name}: FAILED\n"));
    }
}

#[test]
fn an_unnamed_algorithm_is_found_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("bad", "abd");
    for algorithm in ["blake3", "blake2b", "blake2b-256", "sha3-256", "sha3-512"] {
        let sum = digest(algorithm, "abc");
        let list = format!("{sum}  bad\n") + &format!("{sum}  abc\n").repeat(100);
        let out = "bad: FAILED\n".to_owned() + &"abc: OK\n".repeat(100);
        sandbox.pipe("check", list).gives(1, out).says(&format!("matches as {algorithm}\n"));
    }
    let list = format!("{}  abc\n", digest("dropbox", "abc"));
    sandbox.pipe("check", list).gives(1, "abc: FAILED\n").says("-a dropbox");
}

#[test]
fn everything_that_sum_writes_is_read_back() {
    let sandbox = Sandbox::new();
    sandbox.write(b"d/new\nline\\\xff", "1");
    sandbox.write("d/s/ \"x\"\t", "2");
    for (write, read) in [
        ("-r --json -a sha256,md5", ""),
        ("-r -z", "-z"),
        ("-r -z --tag -a blake2b-256", "-z --json"),
        ("-r -a crc64nvme", "-a crc64nvme"),
        ("-r -a s3-sha256 --tag", ""),
        ("--tree", "--tree"),
        ("--tree -a blake3", "--tree"),
        ("--tree --json -a sha512,md5", "--tree"),
    ] {
        let check = format!("check --strict {read} d/list");
        sandbox.write("d/s/changes", "before");
        sandbox.shell("rm -f d/list");
        sandbox.run(&format!("sum {write} d -o d/list")).gives(0, "");
        let ran = sandbox.run(&check);
        assert_eq!(ran.code, Some(0), "{write}: {}{}", ran.out, ran.err);
        sandbox.write("d/s/changes", "after");
        let ran = sandbox.run(&check).says("did NOT match");
        assert_eq!(ran.code, Some(1), "{write}");
    }
    sandbox.shell("$H sum --tree d | $H check").says("add --tree");
    sandbox.shell("$H sum -z abc | $H check").gives(1, "").says("check -z");
}

#[test]
fn messages_name_the_real_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("SHA256SUMS", format!("{EMPTY}  abc\n"));
    assert!(!sandbox.run("check SHA256SUMS").gives(1, "abc: FAILED\n").err.contains("algorithm"));

    sandbox.write("app.iso", noise(1, 1 << 20));
    sandbox.write("app.iso.sha256", format!("{ABC}  -\n"));
    let ran = sandbox.run("check app.iso").says("run: hashlanes check app.iso.sha256");
    assert!(ran.code == Some(1) && ran.err.len() < 1000 && !ran.err.contains("CR"), "{}", ran.err);

    let body = fill("{sha384:b}");
    let signature =
        format!("-----BEGIN PGP SIGNATURE-----\n\n{body}\n-----END PGP SIGNATURE-----\n");
    sandbox.write("abc.asc", signature);
    sandbox.run("check abc.asc").gives(1, "").says("detached").says("gpg --verify abc.asc abc");
}

#[test]
fn a_message_never_echoes_much_or_raw() {
    let name = "\x1b[2J".repeat(200_000);
    for list in [format!("{ABC}  {name}\n"), format!("{name} {ABC}\n"), format!("[{name}]\n{ABC}")]
    {
        let ran = Sandbox::new().pipe("check -w", list);
        assert!(ran.out.len() + ran.err.len() < 4000 && !ran.err.contains('\x1b'));
        assert_eq!(ran.code, Some(1));
    }
}

//! Checksum files as people have them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::support::*;

const SIGNATURE: &str = "-----BEGIN PGP SIGNATURE-----\n\n\
    iHUEARYIAB0WIQRnXk1xUe1QzTn4v0mB8sJwPq7LhgUCZk3xYQAKCRCB8sJwPq7L\n=n3Zw\n-----END PGP SIGNATURE-----\n";

fn signed(body: &str) -> String {
    format!("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{body}{SIGNATURE}")
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn check(name: &str, list: impl AsRef<[u8]>) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("d/é, 𝄞", "abc");
    sandbox.write(name, list);
    sandbox.run(&format!("check --strict {name}"))
}

/// Each format, with a file whose digest is `digest`.
fn formats(digest: &str, name: &str) -> Vec<String> {
    let upper = digest.to_uppercase();
    let base64 = STANDARD.encode(hex::decode(digest).unwrap());
    let spaced = digest
        .as_bytes()
        .chunks(2)
        .map(|pair| str::from_utf8(pair).unwrap())
        .collect::<Vec<_>>()
        .join(" ");
    let done = "CertUtil: -hashfile command completed successfully.";
    vec![
        format!("# comment\n\n  \n{upper}  {name}"),
        format!("{digest} *{name}  \n"),
        format!("{digest}    {name}\n"),
        format!("{base64}  {name}\n"),
        format!("SHA256 ({name}) = {base64}\n"),
        format!("SHA2-256({name})= {digest}\n"),
        format!("sha-256   ({name}) = {digest} \n"),
        format!("SHA256 hash of {name}:\n{digest}\n{done}\n"),
        format!("SHA256 hash of file {name}:\n{spaced}\n{done}\n"),
        format!(
            "\nAlgorithm       Hash      Path\n---------       ----      ----\nSHA256          {upper}       {name}   \n\n"
        ),
        format!("\nHash      Path\n----      ----\n{upper} {name}   \n"),
        format!("\n\nAlgorithm : SHA256\nHash      : {upper}\nPath      : {name}\n\n\n"),
        format!(
            "Algorithm : SHA256\nHash      : {}\n            {}\nPath      : {name}\n",
            &upper[..40],
            &upper[40..]
        ),
        format!(
            "#TYPE FileHashInfo\n\"Algorithm\",\"Hash\",\"Path\"\n\"SHA256\",\"{upper}\",\"{name}\"\n"
        ),
        format!("Path;Hash\n{name};{upper}\n"),
        format!(
            "%%%% HASHDEEP-1.0\n%%%% size,md4,sha256,filename\n## $ hashdeep\n##\n3,{},{digest},{name}\n",
            &EMPTY[..32]
        ),
        signed(&format!("{digest}  {name}\n")),
        signed(&format!("- SHA256 ({name}) = {digest}\n")),
    ]
}

#[test]
fn every_format_in_every_encoding() {
    for list in formats(ABC, r"d\é, 𝄞") {
        let windows = list.replace('\n', "\r\n");
        let with_mark = format!("\u{feff}{windows}");
        for saved in [
            list.as_bytes(),
            with_mark.as_bytes(),
            &utf16(&windows, u16::to_le_bytes),
            &utf16(&list, u16::to_be_bytes),
        ] {
            let ran = check("list", saved);
            assert_eq!((ran.code, &ran.out[..]), (Some(0), "d/é, 𝄞: OK\n"), "{list}\n{}", ran.err);
        }
    }
}

#[test]
fn every_format_fails_on_a_mismatch() {
    for list in formats(EMPTY, "abc") {
        check("list", list).gives(1, "abc: FAILED\n");
    }
}

#[test]
fn lines_of_one_format_mix_and_formats_do_not() {
    let lists = formats(ABC, "abc");
    let joined = [0, 3, 4, 5, 6].map(|at| format!("\u{feff}{}\n", lists[at])).concat();
    check("list", joined).gives(0, "abc: OK\n".repeat(5));
    check("list", format!("{ABC}  abc\n{ABC} abc\n{ABC} *abc\n")).gives(0, "abc: OK\n".repeat(3));
    check("list", format!("{ABC}  abc\nabc {ABC}\n")).gives(1, "abc: OK\n").says("list: 2: ");
}

#[test]
fn an_untagged_digest_gets_its_algorithm_from_the_option_the_name_or_the_length() {
    let line = |algorithm| format!("{}  abc\n", digest(algorithm, "abc"));
    check("list", ["sha224", "sha256", "sha384", "sha512"].map(line).concat())
        .gives(0, "abc: OK\n".repeat(4));
    check("SHA512-256SUMS", line("sha512-256")).gives(0, "abc: OK\n");
    check("x.sha256-x16.txt", line("sha256-x16")).gives(0, "abc: OK\n");
    check("SHA512SUMS", line("sha256")).gives(0, "abc: OK\n");
    check("list", line("sha512-256")).gives(1, "abc: FAILED\n").says("another algorithm");
    Sandbox::new().pipe("check -a sha256-x4", line("sha256-x4")).gives(0, "abc: OK\n");
}

#[test]
fn an_algorithm_that_we_lack_is_named() {
    let md4 = &ABC[..32];
    check("list", format!("{ABC}  abc\nRMD160 (other) = {}\n", &ABC[..40]))
        .gives(1, "abc: OK\n")
        .says("2: RMD160 is not supported");
    check("list", format!("BLAKE2S-256(abc)= {ABC}\n")).gives(1, "").says("BLAKE2S256 is not");
    check("list", format!("%%%% size,md4,filename\n3,{md4},abc\n"))
        .gives(1, "")
        .says("2: MD4 is not");
}

#[test]
fn a_bare_digest_checks_the_file_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("d/x.iso", "abc");
    let german = format!(
        "SHA256-Hash von x.iso:\r\n{ABC}\r\nCertUtil: -hashfile-Befehl wurde erfolgreich ausgeführt.\r\n"
    );
    for list in [ABC.to_owned(), format!("{ABC}  \n"), german] {
        sandbox.write("d/x.iso.sha256", list);
        sandbox.run("check --strict d/x.iso.sha256").gives(0, "d/x.iso: OK\n").silently();
    }
    check("list", ABC).gives(1, "").says("list: 1: a digest with no file name");
    check("abc.sha256", format!("{ABC}\n{ABC}\n")).gives(1, "");
    check("abc.sha256", format!("{EMPTY}\n{ABC}  abc\n"))
        .gives(1, "abc: OK\n")
        .says("1: a digest with no file name");
}

#[test]
fn only_the_signed_text_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("added", "");
    let (good, added) = (signed(&format!("{ABC}  abc\n")), format!("{EMPTY}  added\n"));
    sandbox.pipe("check", &good).gives(0, "abc: OK\n").says("signature was not checked");
    for list in [
        format!("{added}{good}"),
        format!("{good}{added}"),
        format!("{good}{}", signed(&added)),
        good.replace("Hash: SHA512\n", &added),
        good.replace("=n3Zw\n", &added),
    ] {
        sandbox.write("list", list);
        let ran = sandbox.run("check list --lenient").gives(1, "abc: OK\n");
        assert!(ran.err.contains("outside the PGP-signed") || ran.err.contains("has been altered"));
    }
    sandbox.write("list", format!("{added}{}{good}", "#\n".repeat(100_000)));
    assert_eq!(sandbox.run("check list").says("list: 1: a checksum outside").code, Some(1));
}

#[test]
fn what_powershell_cut_off_is_a_failure() {
    let table = format!("Algorithm Hash Path\n--------- ---- ----\nSHA256  {ABC}  abc\n");
    let list = format!("Algorithm : SHA256\nHash : {ABC}\nPath : abc\n");
    for (start, row, message) in [
        (&table, format!("SHA256  {ABC}  C:\\Users\\a..."), "path is cut"),
        (&table, format!("SHA256  {ABC}  …\\abc"), "path is cut"),
        (&table, format!("SHA256  {ABC}"), "no file name"),
        (&table, format!("SHA512  {ABC}...  abc"), "digest is cut"),
        (&list, format!("Hash : {ABC}\nPath :"), "no file name"),
    ] {
        let ran = Sandbox::new().pipe("check --ignore-missing", format!("{start}{row}\n"));
        ran.gives(1, "abc: OK\n").says(": 4: ").says(message);
    }
}

#[test]
fn a_name_is_never_guessed() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("check", format!("{ABC}  C:\\x\\abc\n"))
        .gives(1, "C:\\x\\abc: FAILED open or read\n");
    sandbox.write("abc ", "other");
    sandbox.pipe("check", format!("{ABC}  abc \n")).gives(1, "abc : FAILED\n");
}

#[test]
fn a_line_with_nul_is_malformed() {
    check("list", format!("{ABC}  abc\0{ABC}  other\0")).gives(1, "").says("NUL");
}

#[test]
fn lines_may_end_in_cr_alone_if_all_do() {
    for list in [format!("# Note\r{ABC}  abc\r"), format!("Hash,Path\r{ABC},abc\r")] {
        check("list", list).gives(0, "abc: OK\n");
    }
    check("list", format!("{ABC}  abc\n# Note\r{ABC}  x\n")).gives(1, "abc: OK\n").says("CR alone");
}

#[test]
fn an_endless_line_is_refused_at_once() {
    Sandbox::new().run("check /dev/zero").gives(1, "").says("1: the line is over 1 MiB");
    let list = format!("{ABC}  abc\n{}\n{ABC}  abc\n", "#".repeat((1 << 20) + 1));
    Sandbox::new().pipe("check", list).gives(1, "abc: OK\n").says("2: the line is over");
}

#[test]
fn a_list_longer_than_the_window_keeps_its_order() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "");
    let sha512 = digest("sha512", "abc");
    let list = format!("{ABC}  abc\n{ABC}  empty\n{sha512}  abc\n").repeat(15_000);
    let expected = "abc: OK\nempty: FAILED\nabc: OK\n".repeat(15_000);
    sandbox.pipe("check", list).gives(1, expected).says("15000 computed checksums did NOT match");
}

//! Every line of a list is accounted for, and a list in another format is refused by name.

use crate::forms::fill;
use crate::support::*;

/// Checks the intact file `abc` against a list, whose digests are filled in.
fn check(options: &str, name: &str, list: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write(name, fill(list).replace('«', "{").replace('»', "}"));
    sandbox.run(&format!("check {options} {name}"))
}

#[test]
fn a_bad_line_fails_with_its_number_and_cause_unless_the_check_is_lenient() {
    for (list, line, cause) in [
        ("{sha256}  abc\n{sha256}0  x\n", 2, "65 hex digits"),
        ("{sha256}  abc\n\0\0\0\0", 2, "binary data"),
        ("{sha256}  abc\n# a\0\0{sha256}  x\n", 2, "NUL"),
        ("{sha256}  abc\nThe end\n", 2, "not a checksum line"),
        ("commit {sha1}\n{sha256}  abc\n", 1, "not a checksum line"),
        ("x.bin 1234abcd\n{sha256}  abc\n", 1, "not a checksum line"),
        ("3f  x\n{sha256}  abc\n", 1, "not a checksum line"),
        ("SHA256 (abc) = {sha256}\nSHA256 (", 2, ""),
        ("SHA256 (abc) = {sha256}\nSHA256", 2, "no digest"),
        ("SHA256 (abc) = {sha256}\nSIZE (x) = 3\n", 2, "no digest"),
        ("SHA256 (abc) = {sha256}\nRMD160 (x) = {sha1}\n", 2, "RMD160 is not supported"),
        ("./abc  {sha256}\nx.txt  {md5}  {sha256}00\n", 2, "66 hex digits"),
        ("x.txt 1234XBCD\n./abc {crc32}\n", 1, "not a checksum line"),
        ("[abc]\nSHA256: {sha256}\nMD5: {md5}\nREADME: {sha256}\n", 4, "not a checksum line"),
        ("[abc]\nSHA256: {sha256}\n[x]\n", 3, "no digest"),
        ("name,md5\nx,\nabc,{md5}\n", 2, "no digest"),
        ("name,md5\nabc,{md5}\nx,{md5},y,{md5}\n", 3, "cells"),
        ("name,md5,note\nabc,{md5},\nx,{md5},\"a\ny,{md5},\"\n", 3, "cells"),
        ("name\tmd5\nabc\t{md5}\nx;y\t{md5};{md5}\n", 3, "more than one name"),
        (
            "«\"path\":\"abc\",\"md5\":\"{md5}\"»\n«\"path\":\"x\",\"error\":\"gone\"»\n",
            2,
            "records an error",
        ),
        ("«\"path\":\"abc\",\"md5\":\"{md5}\"»\n«\"path\":\"x\",\"md5\n", 2, "not valid JSON"),
        ("[\n«\"path\":\"abc\",\"md5\":\"{md5}\"»,\n«\"md5\":\"{md5}\"»]", 3, "no file name"),
    ] {
        for (options, code) in [("", 1), ("--lenient", 0), ("--lenient --strict", 1)] {
            let ran = check(options, "list", list);
            let said = ran
                .err
                .lines()
                .any(|own| own.contains(&format!("list: {line}: ")) && own.contains(cause));
            let is_right =
                said && ran.code == Some(code) && ran.out.trim_start_matches("./") == "abc: OK\n";
            assert!(is_right, "{list:?} {options}: {}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn titles_tables_and_json_are_read_however_they_are_laid_out() {
    for list in [
        "Release 20240101\n================\nFile checksums\n\n{sha256}  abc\n",
        "MD5 checksums\n{md5}  abc\n",
        "BLAKE3 checksums of the release\n```text\n{blake3}  abc\n```\n",
        "Report,,\nMade 2024-01-01,,\n,,\nsize,FILE NAME,Sha-256 Hash\n3.0,abc,{sha256}\n,,\n",
        "sep=;\n;md5_hash;Bytes;path\n0;{md5:b};3.00E+00;abc\n",
        "id\tfilename\tmd5\tsha1\tmd5_url\n7\tabc\t{md5}\t\thttps://example.org/abc.md5\n",
        "\"Hash\", \"Name\"\n{sha256}, abc\n",
        "name,note,checksum\nabc,\"two\n\nlines\",sha256:{sha256}\n",
        "Name,Folder,CRC32\nabc,,{crc32}\n",
        "# Files\n\n| File | Size | SHA-256 |\n|---|--:|---|\n| `abc` | 3 bytes | `{sha256}` |\n",
        "abc,sha256={sha256:u},3\nx.dist-info/RECORD,,\n",
        "{md5} 2021:04:05:09:30:12  abc\n",
        "XXH3_{xxh3}  abc\n",
        "{xxh64}  abc\n",
        "{xxh128}  abc\n",
        "Hashes [base64] for abc:\n\tHash (crc32c):\t\t{crc32c:b}\n\tHash (md5):\t\t{md5:b}\n",
        "Name: abc\nSize: 3 bytes (0 KiB)\nCRC64: {crc64nvme}\nSHA256: {sha256}\nBLAKE2sp: {blake3}\n",
        "version: 1.4.0\nfiles:\n  - url: abc\n    sha512: {sha512:b}\n    size: 3\nreleaseDate: '2024-03-01T10:00:00.000Z'\n",
        "---\ncrc32c_hash: {crc32c:b}\ndigest_format: base64\nmd5_hash: {md5:b}\nurl: abc\n",
        "[«\"Path\":\"abc\",\"Size\":3,\"Hashes\":«\"md5\":\"{md5}\"»»]",
        "«\n \"tags\": [\"a\"],\n \"files\": [\n  «\"name\": \"abc\", \"size\": \"3\",\n\n \"sha256\": \"{sha256}\"»\n ]\n»\n",
        "// A note\n«\"digest\":\"{sha256}\",\"algorithm\":\"sha256\",\"path\":\"abc\",\"x\":[1]»,\n",
    ] {
        let ran = check("", "list", list);
        assert_eq!((ran.code, &ran.out[..]), (Some(0), "abc: OK\n"), "{list:?}: {}", ran.err);
    }
}

#[test]
fn a_name_may_hold_what_divides_or_comments_other_lines() {
    for (name, list) in [
        ("Doe, Jane.tif", "{md5},abc\n{md5},Doe, Jane.tif\n"),
        ("Doe, Jane.tif", "Doe, Jane.tif,{md5}\nabc,{md5}\n"),
        ("a;b", "Path;Hash\nabc;{md5}\n\"a;b\";{md5}\n"),
        ("#1 single.flac", "#1 single.flac {crc32}\nabc {crc32}\n"),
        ("#1.flac", "name,md5\n#1.flac,{md5}\nabc,{md5}\n"),
        ("[group] film.mkv", "[group] film.mkv {crc32}\nabc {crc32}\n"),
        (
            "d41d8cd98f00b204e9800998ecf8427e.jpg",
            "{crc32}  d41d8cd98f00b204e9800998ecf8427e.jpg\n{crc32}  abc\n",
        ),
        ("01 track.flac", "{md5} 01 track.flac\n{md5} abc\n"),
        ("part 2", "part 2 {sha256}\nabc {sha256}\n"),
        ("Icon\r", "{sha256}  Icon\r\n{sha256}  abc\n"),
    ] {
        let sandbox = with_files(&[name]);
        sandbox.write("list", fill(list));
        sandbox.run("check --quiet list").gives(0, "").silently();
        sandbox.write(name, "abd");
        sandbox.run("check --quiet list").gives(1, format!("{name}: FAILED\n"));
    }
}

#[test]
fn another_format_is_refused_by_name_and_no_file_is_made_up() {
    for (name, list, cause) in [
        ("list", "#mtree\n./abc size=3 sha256digest={sha256}\n", "mtree"),
        ("list", "./abc type=file sha256digest={sha256}\n", "mtree"),
        ("list", "<?xml version=\"1.0\"?>\n<md5>{md5}</md5>\n", "XML"),
        ("list", "1219131554 3 abc\n", "cksum"),
        ("list", "«\"abc\": \"{sha256}\"»\n", "no"),
        ("list", "«\n\"abc\": \"{sha256}\"\n»\n", "JSON"),
        ("list", "[[package]]\nname = \"a\"\nchecksum = \"{sha256}\"\n[[package]]\n", "TOML"),
        ("list", "100644 blob {sha1}\tabc\n", "list: 1"),
        ("list", "a\tb.txt\tc\t{sha1}\n", "list: 1"),
        ("list", "example.org/x v1.0.0 h1:{sha256:b}\n", "go.sum"),
        ("abc.ripemd160.txt", "{sha1}  abc\n", "RIPEMD160 is not supported"),
        ("list", "# Whirlpool digests of my files\n{blake2b}  abc\n", "WHIRLPOOL is not supported"),
        ("list", "file,blake2s\nabc,{sha256}\n", "BLAKE2S is not supported"),
        ("x.blake3", "{sha512}  abc\n", "blake3 digest of 256 bits"),
    ] {
        let ran = check("--lenient", name, list);
        let is_right = ran.code == Some(1) && ran.out.is_empty() && ran.err.contains(cause);
        assert!(is_right, "{list:?}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn an_algorithm_that_is_named_is_the_only_one() {
    let both = "MD5 (abc) = {md5}\nSHA256 (abc) = {sha256}\n{sha1}  ./abc\n";
    check("-a sha256", "list", both).gives(0, "abc: OK\n").silently();
    check("-a md5,sha256", "list", both).gives(0, "abc: OK\n".repeat(2));
    for other in ["MD5 (x) = {md5}\n", "{md5}  x\n", "# BLAKE3\n{blake3}  x\n"] {
        let list = format!("{{sha256}}  abc\n{other}");
        check("-a sha256", "list", &list).gives(1, "abc: OK\n").says("another algorithm was asked");
    }
    check("-a sha256", "list", "name,md5\nabc,{md5}\n").gives(1, "");
    check("-a fsverity", "list", "sha512:{sha512} abc\n").gives(1, "");
    for algorithm in ["blake2b-8", "blake2b-96", "blake2b-192", "s3-crc32"] {
        let script = format!("$H sum -a {algorithm} --base64 abc | $H check -a {algorithm}");
        Sandbox::new().shell(&script).gives(0, "abc: OK\n");
    }
}

#[test]
fn a_disk_image_and_a_list_of_itself_are_explained() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("truncate -s 20G image; $H check -z image")
        .gives(1, "")
        .says("not a checksum list");
    sandbox.write("L", lines(&["L"]));
    sandbox.run("check L").gives(1, "L: FAILED\n").says("names itself");
}

#[test]
fn xxhsum_reads_our_lines_and_we_read_its() {
    if !crate::oracle::installed("xxhsum") {
        return;
    }
    let sandbox = Sandbox::new();
    for (algorithm, number) in [("xxh32", 0), ("xxh64", 1), ("xxh128", 2), ("xxh3", 3)] {
        for tag in ["", "--tag"] {
            sandbox.shell(&format!("xxhsum {tag} -H{number} abc | $H check")).gives(0, "abc: OK\n");
            sandbox
                .shell(&format!("$H sum {tag} -a {algorithm} abc | xxhsum -c"))
                .gives(0, "abc: OK\n");
        }
    }
}

//! `md5sum`, `sha1sum`, `b2sum` and `shasum`, each against the real one.
#![cfg(feature = "checksums")]

use std::os::unix::process::CommandExt;

use crate::gnu::{Comparison, words};
use crate::oracle::installed;
use crate::support::*;

#[test]
fn b2sum_takes_a_length() {
    let Some(comparison) = Comparison::new() else { return };
    for length in
        ["0", "8", "128", "256", "504", "512", "+16", "7", "520", "-8", "x", "99999999999"]
    {
        for flags in ["-l", "--tag --length", "-l 64 -z --le"] {
            comparison.under_name("b2sum", &words(&format!("{flags} {length} abc -")), b"input");
        }
    }
    for name in ["md5sum", "sha1sum", "sha256sum"] {
        comparison.under_name(name, &words("-l 128 abc"), b"");
    }
}

#[test]
fn b2sum_checks_lines_of_any_length() {
    let Some(comparison) = Comparison::new() else { return };
    let script = "for l in 8 128 256 512; do b2sum -l $l abc; b2sum --tag -l $l abc; done";
    let list = comparison.0.shell(script).out;
    let (short, long) = (digest("blake2b-256", "abc"), digest("blake2b", "abc"));
    for list in [
        list,
        format!("{ABC}  abc\n"),
        format!("BLAKE2b-512 (abc) = {long}\n"),
        format!("BLAKE2b (abc) = {short}\n"),
        format!("BLAKE2b-256 (abc) = {long}\n"),
        format!("BLAKE2B-256 (abc) = {short}\n"),
        format!("SHA256 (abc) = {ABC}\n{long}00  abc\n{}  abc\n", &short[1..]),
    ] {
        for flags in ["-c", "-c --strict", "-c -l 256"] {
            comparison.under_name("b2sum", &words(flags), list.as_bytes());
        }
    }
}

#[test]
fn shasum_writes_and_checks_each_algorithm() {
    let Some(comparison) = Comparison::new().filter(|_| installed("shasum")) else { return };
    // shasum's failures have various statuses, where GNU's all have 1.
    let compare = |arguments: &str, input: &str| {
        let run = |command: &mut std::process::Command| {
            let (code, out) = comparison.run(command, &words(arguments), input.as_bytes());
            (code == Some(0), out)
        };
        let theirs = run(&mut comparison.0.command("shasum"));
        assert_eq!(
            run(comparison.0.command(&*BINARY).arg0("shasum")),
            theirs,
            "{arguments} < {input}"
        );
    };
    let mut lists = String::new();
    for n in ["1", "224", "256", "384", "512", "512224", "512256"] {
        for flags in ["", "-b", "-t", "--tag"] {
            compare(&format!("-a {n} {flags} abc back\\slash - missing"), "input");
            let list = comparison.0.shell(&format!("shasum -a {n} {flags} abc back*")).out;
            compare(&format!("--algorithm={n} -c"), &list);
            compare("-c", &list);
            lists += &list;
        }
    }
    compare("abc", "");
    compare("-a 5 abc", "");
    compare("-z abc", "");
    for flags in ["-c", "-c -q", "-c -s", "-c -w --strict", "-c --ignore-missing", "-c -a 256"] {
        compare(flags, &lists);
        compare(flags, &format!("{ABC}  abc\nnonsense\n{ABC}  missing\n"));
        compare(flags, &format!("{}  abc\n", digest("md5", "abc")));
    }
}

#[test]
fn shasum_refuses_the_modes_that_change_the_input() {
    let sandbox = Sandbox::new();
    sandbox.link("shasum", &*BINARY);
    for flag in ["-U", "--UNIVERSAL", "-0", "--01"] {
        sandbox.shell(&format!("./shasum {flag} abc")).gives(1, "").says("not supported");
    }
}

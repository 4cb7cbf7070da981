//! The same standard output and exit status as GNU coreutils.
//!
//! Messages on standard error are never compared, so any version from 9.0 is an oracle. Earlier
//! ones do not escape a carriage return.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::oracle::available;
use crate::support::*;

const AWKWARD_NAMES: [&[u8]; 19] = [
    b"a b",
    b" lead",
    b"trail ",
    b"*star",
    b"back\\slash",
    b"new\nline",
    b"car\rriage",
    b"end\r",
    b"all\\\n\r",
    b"tab\tbed",
    b"\xff\xfe",
    b"caf\xc3\xa9",
    b"pa(r) = en",
    b"#hash",
    b"-dash",
    b"esc\x1b[31m",
    b" ",
    b"*",
    b"\\",
];

/// The major and minor version of the installed coreutils.
fn gnu_version() -> Option<(u32, u32)> {
    let text = String::from_utf8(Command::new("sha256sum").arg("--version").output().ok()?.stdout);
    let text = text.ok()?;
    let mut numbers = text.strip_prefix("sha256sum (GNU coreutils) ")?.split(['.', '-', '\n']);
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// The GNU commands that this build stands in for, each with its algorithm and its tag.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("sha256sum", "sha256", "SHA256"),
    ("sha224sum", "sha224", "SHA224"),
    ("sha384sum", "sha384", "SHA384"),
    ("sha512sum", "sha512", "SHA512"),
    #[cfg(feature = "checksums")]
    ("md5sum", "md5", "MD5"),
    #[cfg(feature = "checksums")]
    ("sha1sum", "sha1", "SHA1"),
    #[cfg(feature = "checksums")]
    ("b2sum", "blake2b", "BLAKE2b"),
];

/// Turns lines that were written for `sha256sum` into lines for another command.
fn translate(list: &str, algorithm: &str, tag: &str) -> String {
    let (abc, empty) = (digest(algorithm, "abc"), digest(algorithm, ""));
    let list = list.replace(ABC, &abc).replace(&ABC.to_uppercase(), &abc.to_uppercase());
    let list = list.replace(EMPTY, &empty).replace("SHA256", tag);
    // b2sum alone takes a second space after its tag, and a digest with one blank and no name.
    // We call both malformed under every name, as the other commands do.
    let is_quirk = |line: &&str| {
        let line = line.trim_start_matches([' ', '\t', '\\']).trim_end_matches(['\r', '\n']);
        line.starts_with("BLAKE2b  (")
            || line.strip_suffix([' ', '\t']).is_some_and(|rest| !rest.contains([' ', '\t']))
    };
    list.split_inclusive('\n').filter(|line| tag != "BLAKE2b" || !is_quirk(line)).collect()
}

pub struct Comparison(pub Sandbox);

impl Comparison {
    pub fn new() -> Option<Self> {
        let sandbox = Sandbox::new();
        for name in AWKWARD_NAMES {
            sandbox.write(name, name);
        }
        sandbox.write("dir/inner", "");
        sandbox.link("dangling", "nowhere");
        sandbox.link("loop", "loop");
        available("GNU coreutils 9", gnu_version() >= Some((9, 0))).then_some(Self(sandbox))
    }

    pub fn run(
        &self,
        command: &mut Command,
        arguments: &[&[u8]],
        input: &[u8],
    ) -> (Option<i32>, String) {
        let child = command
            .args(arguments.iter().map(|argument| OsStr::from_bytes(argument)))
            .spawn()
            .unwrap();
        let output = finish(child, input);
        (output.status.code(), output.stdout.escape_ascii().to_string())
    }

    pub fn under_name(
        &self,
        name: &str,
        arguments: &[&[u8]],
        input: &[u8],
    ) -> (Option<i32>, String) {
        let theirs = self.run(&mut self.0.command(name), arguments, input);
        let ours = self.run(self.0.command(BINARY).arg0(name), arguments, input);
        let shown = arguments.join(&b' ');
        assert_eq!(ours, theirs, "{name} {} < {}", shown.escape_ascii(), input.escape_ascii());
        theirs
    }

    /// Both as `sha256sum` and as `hashlanes sum`, which has GNU's rule for bad lines on request.
    fn both(&self, arguments: &[&[u8]], input: &[u8]) {
        let theirs = self.under_name("sha256sum", arguments, input);
        let checks = arguments.iter().any(|word| word.starts_with(b"-c"));
        let own = ["sum", "--lenient"].into_iter().take(1 + usize::from(checks));
        let ours = self.run(self.0.command(BINARY).args(own), arguments, input);
        assert_eq!(
            ours,
            theirs,
            "sum {} < {}",
            arguments.join(&b' ').escape_ascii(),
            input.escape_ascii()
        );
    }
}

pub fn words(text: &str) -> Vec<&[u8]> {
    text.split_whitespace().map(str::as_bytes).collect()
}

#[test]
fn every_pair_of_flags() {
    let Some(comparison) = Comparison::new() else { return };
    let list = format!("{ABC}  abc\nnonsense\n{ABC}  missing\n{ABC}  a b\n");
    comparison.0.write("list", &list);
    for (name, algorithm, tag) in COMMANDS {
        comparison.0.write(name, translate(&list, algorithm, tag));
    }
    let flags = [
        "",
        "-b",
        "-t",
        "-z",
        "-w",
        "--tag",
        "--quiet",
        "--status",
        "--strict",
        "--ignore-missing",
    ];
    // The commands share their code, so they take the pairs in turns.
    let mut others = COMMANDS[1..].iter().cycle();
    for mode in ["", "-c"] {
        for first in flags {
            for (second, (name, ..)) in flags.iter().zip(others.by_ref()) {
                comparison.both(&words(&format!("{mode} {first} list {second}")), b"");
                comparison.under_name(
                    name,
                    &words(&format!("{mode} {first} {name} {second}")),
                    b"",
                );
            }
        }
    }
}

#[test]
fn spellings_and_orders_of_options() {
    let Some(comparison) = Comparison::new() else { return };
    for arguments in [
        "-bt abc",
        "-tb abc",
        "-btb -b abc",
        "--tag -t -b abc",
        "--tag -t --tag abc",
        "-t --tag -t abc",
        "--tag -bt abc",
        "--ta abc",
        "--te abc",
        "--t abc",
        "-c --st",
        "-c --s",
        "-cw -cw",
        "-c --status --quiet -w",
        "-c -w --status --quiet",
        "-c --quiet -w --status",
        "--tag=x abc",
        "--nonsense",
        "-x",
        "-1",
        "-- -dash",
        "abc -- -dash --",
        "-dash",
        "",
        "-",
        "- -",
        "abc - abc -b",
        "missing abc",
        "dir abc dir/",
        "dangling loop abc/ abc",
        "/dev/null",
        "-c missing - dir",
        "-c - -",
        "-c /dev/null",
    ] {
        comparison.both(&words(arguments), format!("{ABC}  abc\n").as_bytes());
    }
    comparison.both(&[b"", b"abc"], b"");
    // Under its own name the command has more options, so these prefixes fit several.
    for shortened in ["--b --z abc", "--c", "--ch --stat", "-c --str --q --i --w"] {
        comparison.under_name("sha256sum", &words(shortened), format!("{ABC}  abc\n").as_bytes());
    }
    for extra in
        ["-h", "-V", "-r dir", "-a sha512 abc", "--json abc", "--tree dir", "-o out abc", "sum abc"]
    {
        comparison.under_name("sha256sum", &words(extra), b"");
    }
}

#[test]
fn awkward_names_are_written_and_checked() {
    let Some(comparison) = Comparison::new() else { return };
    for flags in ["--", "-b --", "--tag --", "-z --", "-z --tag --"] {
        let arguments = [words(flags), AWKWARD_NAMES.to_vec()].concat();
        comparison.both(&arguments, b"");
        for &(name, ..) in COMMANDS.iter().filter(|_| !flags.contains("-z")) {
            comparison.under_name(name, &arguments, b"");
            let list = comparison
                .0
                .command(name)
                .args(arguments.iter().map(|name| OsStr::from_bytes(name)))
                .output();
            let list = list.unwrap().stdout;
            assert_eq!(comparison.under_name(name, &words("-c --strict"), &list).0, Some(0));
            if name == "sha256sum" {
                comparison.both(&words("-c"), &list);
            }
        }
    }
}

#[test]
fn lists_that_mean_the_same_under_both_names() {
    let Some(comparison) = Comparison::new() else { return };
    let (upper, short, typo) = (ABC.to_uppercase(), &ABC[1..], ABC.replace('b', "g"));
    for list in [
        format!("# comment\n\n \t{upper} *abc\r\n\r\nSHA256(abc)= {ABC}\n{ABC}\t abc"),
        format!("{ABC} abc\n{ABC}\tabc\n{ABC}  lead\n{ABC} *star\n"),
        format!(
            "{ABC}  abc\n{short}  abc\n{ABC}0  abc\n{typo}  abc\n{}  abc\n{ABC}\n # no comment\n",
            "z".repeat(64)
        ),
        format!("{ABC}  dir\n{ABC}  dangling\n{ABC}  loop\n{ABC}  abc/x\n{ABC}  abc\n"),
        format!("{ABC}  missing\n"),
        format!("{ABC}  -\n{EMPTY}  -\n{ABC}  abc\n"),
        format!("\\{ABC}  bad\\escape\n\\{ABC}  abc\\\n\\{ABC}  abc\nSHA256 () = {ABC}\n"),
        format!("MD4 (abc) = {}\n", &ABC[..32]),
    ] {
        comparison.0.write("list", &list);
        for flags in ["-c", "-c --strict", "-c --ignore-missing", "-c --quiet"] {
            comparison.both(&words(flags), list.as_bytes());
            comparison.both(&words(&format!("{flags} list list")), b"abc");
        }
    }
}

#[test]
fn output_that_is_also_an_input() {
    let Some(Comparison(sandbox)) = Comparison::new() else { return };
    let theirs = sandbox.shell("sha256sum abc out abc >out; cat out");
    sandbox.shell("$H sum abc out abc >out; cat out").gives(0, theirs.out);
}

fn line() -> impl Strategy<Value = String> {
    let digest = select(vec![
        ABC.to_owned(),
        ABC.to_owned(),
        ABC.to_uppercase(),
        EMPTY.into(),
        ABC[1..].into(),
        ABC.repeat(2),
    ]);
    let name = select(vec![
        "abc",
        "abc",
        "abc ",
        " lead",
        "*star",
        "*",
        "",
        "-",
        r"new\nline",
        r"back\slash",
        "pa(r) = en",
        "dir",
    ]);
    let shape = select(vec![
        "D  N",
        "D  N",
        "D *N",
        "D N",
        "D\tN",
        "D\t*N",
        "DN",
        "SHA256 (N) = D",
        "SHA256(N)= D",
        "SHA256  (N) = D",
        "SHA256 (N)\t=D",
        "SHA256 (N) = D ",
        "sha256 (N) = D",
        "SHA2-256(N)= D",
        "SHA256 (N = D",
    ]);
    let start = select(vec!["", "", "", "\\", " ", "\t\\", "\\ ", "#", "\u{feff}"]);
    let end = select(vec!["\n", "\n", "\r\n", "\r\r\n", "\n\n", "\n \n"]);
    (start, shape, digest, name, end).prop_map(|(start, shape, digest, name, end)| {
        format!("{start}{}{end}", shape.replace('N', name).replace('D', &digest))
    })
}

#[test]
fn random_lists() {
    let Some(comparison) = Comparison::new() else { return };
    let config = Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    };
    let lists = || prop::collection::vec(line(), 0..5).prop_map(|lines| lines.concat());
    proptest!(config, |(file in lists(), input in lists(), flag in select(vec!["", "--strict", "--ignore-missing"]), (name, algorithm, tag) in select(COMMANDS))| {
        comparison.0.write("list", translate(&file, algorithm, tag));
        let input = translate(&input, algorithm, tag);
        comparison.under_name(name, &words(&format!("-c {flag} - list")), input.as_bytes());
    });
}

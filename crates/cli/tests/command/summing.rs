//! `sum`'s own options, and the small subcommands.

use std::os::unix::fs::{FileTypeExt, PermissionsExt};

use hashlanes::files::list::digest_text;
use hashlanes::{Algorithm, Cpu};
use serde_json::{Value, json};

use crate::support::*;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_unreadable_file_does_not_stop_the_rest() {
    let ran = Sandbox::new()
        .pipe("sum missing abc - -", "abc")
        .gives(1, format!("{ABC}  abc\n{ABC}  -\n{EMPTY}  -\n"));
    assert_eq!(ran.err, "hashlanes: missing: No such file or directory\n");
}

#[test]
fn files_of_every_size_come_in_argument_order() {
    let sandbox = Sandbox::new();
    let sizes = (0..300).map(|n| n * n % 1009).chain([
        65535,
        65536,
        65537,
        1 << 20,
        5,
        2 << 20,
        (3 << 20) + 1,
        0,
    ]);
    let files: Vec<_> = sizes.zip(0..).map(|(size, n)| (format!("f{n}"), noise(n, size))).collect();
    files.iter().for_each(|(name, content)| sandbox.write(name, content));
    let names = files.iter().map(|(name, _)| &name[..]).collect::<Vec<_>>().join(" ");
    for algorithm in ["sha256", "sha512", "sha256-x16"] {
        let expected: String = files
            .iter()
            .map(|(name, content)| format!("{}  {name}\n", digest(algorithm, content)))
            .collect();
        for options in ["", "--threads 1", "--threads 7", "--sequential"] {
            sandbox
                .run(&format!("sum -a {algorithm} {options} {names}"))
                .gives(0, &expected)
                .silently();
        }
        for cpu in Cpu::available() {
            sandbox
                .shell(&format!("HASHLANES_BACKEND={cpu} $H sum -a {algorithm} {names}"))
                .gives(0, &expected);
        }
    }
}

#[test]
fn a_long_input_is_read_ahead() {
    let sandbox = Sandbox::new();
    for len in [2 << 20, 3 << 20, (7 << 20) + 13] {
        let content = noise(1, len);
        sandbox.write("long", &content);
        for algorithm in ["sha256", "sha512-x4"] {
            let digest = digest(algorithm, &content);
            let ran = sandbox.pipe(&format!("sum --threads 2 -a {algorithm} long -"), &content);
            ran.gives(0, format!("{digest}  long\n{digest}  -\n"));
        }
    }
}

#[test]
fn every_algorithm_writes_a_line_that_checks() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = Algorithm::all()
        .map(|algorithm| algorithm.to_string())
        .chain(["sha256-x4".into()])
        .collect();
    let lines: String = names
        .iter()
        .map(|name| {
            let algorithm: Algorithm = name.parse().unwrap();
            let tag = name.to_uppercase().replace("BLAKE2B", "BLAKE2b");
            format!("{tag} (-) = {}\n", digest_text(algorithm, &algorithm.digest(b"abc")))
        })
        .collect();
    sandbox
        .pipe(&format!("sum -a {}", names.join(",").to_uppercase()), "abc")
        .gives(0, &lines)
        .silently();
    sandbox
        .pipe("check --strict", lines.replace("(-)", "(abc)"))
        .gives(0, "abc: OK\n".repeat(names.len()));
}

#[test]
fn a_wrong_algorithm_gets_one_line() {
    for (name, advice) in [
        ("sah256", "did you mean 'sha256'?"),
        ("sha265-x16", "did you mean 'sha256-x16'?"),
        ("sha256sum", "did you mean 'sha256'?"),
        ("sha2", "did you mean 'sha256'?"),
        ("sha3", "did you mean 'sha3-256'?"),
        ("whirlpool", "hashlanes list"),
        ("sha256-x1", "256"),
    ] {
        let ran = Sandbox::new()
            .run(&format!("sum -a {name} abc"))
            .gives(1, "")
            .says(name.trim_end_matches("-x16"))
            .says(advice);
        assert_eq!(ran.err.lines().count(), 1);
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    for arguments in [
        "sum --threads 0",
        "sum --follow",
        "sum --exclude x",
        "sum -r --exclude [",
        "sum --audit .",
        "sum --json -z",
        "sum --tree --follow",
        "check -r",
        "check --tag",
        "check --audit . --ignore-missing",
        "nonsense",
        "",
    ] {
        assert_ne!(Sandbox::new().run(arguments).gives(1, "").err, "");
    }
}

#[test]
fn json_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q\"\\\n\u{9b}é", "abc");
    let ran = sandbox.run("sum --json -r d missing");
    assert!(!ran.out.contains('\u{9b}'));
    let expected = [
        json!({"path": "d/q\"\\\n\u{9b}é", "algorithm": "sha256", "digest": ABC, "size": 3}),
        json!({"path": "missing", "algorithm": "sha256", "error": "No such file or directory"}),
    ];
    assert_eq!((ran.code, objects(&ran.out)), (Some(1), expected.into()));

    let ran = sandbox.pipe(
        "check --json",
        [format!("{ABC}  abc\n{EMPTY}  abc\n{ABC}  ").as_bytes(), b"\xff"].concat(),
    );
    let expected = [
        json!({"path": "abc", "algorithm": "sha256", "status": "OK", "size": 3}),
        json!({"path": "abc", "algorithm": "sha256", "status": "FAILED", "size": 3, "expected": EMPTY, "actual": ABC}),
        json!({"path_base64": "/w==", "algorithm": "sha256", "status": "FAILED open or read", "error": "No such file or directory"}),
    ];
    assert_eq!(objects(&ran.out), expected);
}

#[test]
fn an_output_file_never_lists_itself() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        sandbox.run("sum -r . -o out").gives(0, "").silently();
        assert_eq!(sandbox.read("out"), format!("{ABC}  ./abc\n"));
    }
    sandbox.run("sum -o out abc out").gives(0, "").says("out: skipped");
    assert_eq!(sandbox.read("out"), format!("{ABC}  abc\n"));
    sandbox.shell("$H sum -r . >out && cat out").gives(0, format!("{ABC}  ./abc\n"));
    assert_eq!(sandbox.names(), ["abc", "out"]);
}

#[test]
fn an_output_file_keeps_its_mode_its_links_and_its_kind() {
    let sandbox = Sandbox::new();
    let mode = || sandbox.path("out").metadata().unwrap().permissions().mode() & 0o777;
    sandbox.link("link", "out");
    sandbox.shell("umask 027; $H sum -o link abc").gives(0, "");
    assert_eq!(mode(), 0o640);
    sandbox.shell("chmod 604 out; $H sum -o link abc abc").gives(0, "");
    assert_eq!((mode(), sandbox.read("out").lines().count()), (0o604, 2));
    assert!(sandbox.path("link").is_symlink());

    sandbox.fifo("fifo");
    sandbox.shell("$H sum -o fifo abc & cat fifo; wait").gives(0, format!("{ABC}  abc\n"));
    assert!(sandbox.path("fifo").metadata().unwrap().file_type().is_fifo());
    sandbox.run("sum -o no/such abc").gives(1, "").says("no/such: No such file or directory\n");
    sandbox.run("sum -o . abc").gives(1, "").says("Is a directory");
}

#[test]
fn list_has_every_algorithm() {
    let listed = objects(&Sandbox::new().run("list --json").out);
    assert_eq!(listed.len(), Algorithm::all().count());
    let sha256 = listed.iter().find(|object| object["name"] == "sha256").unwrap();
    assert_eq!((&sha256["digest_bits"], &sha256["label"]), (&json!(256), &json!("standard")));
    let table = Sandbox::new().run("list").out;
    let names: Vec<_> =
        table.lines().skip(1).filter_map(|row| row.split_whitespace().next()).collect();
    assert!(listed.iter().all(|object| names.contains(&object["name"].as_str().unwrap())));
    assert!(names.iter().all(|name| name.parse::<Algorithm>().is_ok()));
    assert_eq!((names.len(), &names[..2]), (listed.len() + 2, &["sha256", "sha512"][..]));
    assert!(table.contains("sha256-x16 is not SHA-256"));
}

#[test]
fn the_back_end_is_chosen_by_the_environment() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.shell("HASHLANES_BACKEND=portable $H cpu").out.contains("back end:  portable\n")
    );
    sandbox.shell("HASHLANES_BACKEND=quantum $H sum abc").gives(1, "").says("quantum");
}

#[test]
fn completions_and_the_manual_cover_the_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = sandbox.run(&format!("completions {shell}")).out;
        assert!(script.contains("audit") && script.contains("sha512-256"), "{shell}");
    }
    let page = sandbox.run("man").out;
    assert!(page.contains(".TH hashlanes 1") && page.contains(r"\-\-ignore\-missing"));
}

#[cfg(feature = "lab")]
#[test]
fn bench_reaches_the_lab() {
    let sandbox = Sandbox::new();
    sandbox.run("bench compare missing.json").gives(1, "").says("missing.json");
    assert!(sandbox.run("man").out.contains("HASHLANES BENCH COMPARE"));
}

#[test]
fn base64_is_written_in_every_form() {
    let (sandbox, abc) = (Sandbox::new(), "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
    sandbox.run("sum --base64 abc").gives(0, format!("{abc}  abc\n"));
    sandbox.run("sum --base64 --tag abc").gives(0, format!("SHA256 (abc) = {abc}\n"));
    assert_eq!(objects(&sandbox.run("sum --base64 --json abc").out)[0]["digest"], abc);
}

#[cfg(feature = "checksums")]
#[test]
fn s3_sha256_is_written_as_s3_shows_it() {
    let sandbox = Sandbox::new();
    sandbox
        .run("sum -a s3-sha256 abc")
        .gives(0, "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=  abc\n");
    sandbox.write("zeros", vec![0; 9 << 20]);
    sandbox
        .run("sum -a s3-sha256 zeros")
        .gives(0, "zWifJvli3SaQ9LZtHxzpOjkUE9x4ovgJZ+34As/NMwc=-2  zeros\n");
}

//! `check --audit --moves`.

use crate::support::*;

/// Runs `changes` in a tree that has been listed, and then an audit.
fn audit(changes: &str, options: &str) -> Ran {
    let sandbox = Sandbox::new();
    for name in ["top", "a/x", "a/y", "a/deep/z", "b/p", "b/q"] {
        sandbox.write(format!("t/{name}"), name);
    }
    sandbox.write("t/a/empty", "");
    sandbox.write("t/a/deep/empty", "");
    let list = "$H sum -r -a sha256,sha512 -o ../L";
    let script = format!("cd t; {list}; {changes}");
    sandbox.shell(&script).gives(0, "");
    sandbox.run(&format!("check --audit t L --quiet {options}"))
}

#[test]
fn a_moved_file_or_folder_is_one_line() {
    for (changes, out) in [
        ("mv top b/new", "top -> b/new: MOVED\n"),
        ("mv a c", "a/ -> c/: MOVED (5 files)\n"),
        ("mv a/deep b", "a/deep/ -> b/deep/: MOVED (2 files)\n"),
        ("mv b/* .", "b/ -> ./: MOVED (2 files)\n"),
        ("mkdir .n; mv * .n", "./ -> .n/: MOVED (8 files)\n"),
        ("mkdir c; mv a/x a/y c", "a/x -> c/x: MOVED\na/y -> c/y: MOVED\n"),
        ("mv b/p a; mv b/q .", "b/p -> a/p: MOVED\nb/q -> q: MOVED\n"),
        ("mv a c; echo >c/x", "c/x: FAILED\na/ -> c/: MOVED (5 files)\n"),
        ("mv b/q b/p", "b/p: MISSING\nb/q -> b/p: MOVED\n"),
        ("mv b/p t; mv b/q b/p; mv t b/q", "b/p -> b/q: MOVED\nb/q -> b/p: MOVED\n"),
        ("cp top copy; echo >top; rm b/p", "top: FAILED\nb/p: MISSING\ncopy: NEW\n"),
        ("cp top one; mv top two", "top -> one: MOVED\ntwo: NEW\n"),
        ("cp top copy", "copy: NEW\n"),
    ] {
        audit(changes, "--moves").gives(1, out);
    }
    audit("", "--moves").gives(0, "").silently();
    audit("mv top new", "").gives(1, "top: MISSING\nnew: NEW\n");
    let json = r#"{"path":"b/","algorithm":null,"status":"MOVED","to":"c/","files":2}"#;
    audit("mv b c", "--moves --json").gives(1, format!("{json}\n"));
}

#[test]
fn an_audit_ends_with_counts() {
    let ran = audit("mv b c; rm top; echo >a/x; echo new >new", "--moves");
    let counts = "audit failed: 4 OK, 1 failed, 0 unreadable, 1 missing, 1 new, 2 moved\n";
    assert!(ran.err.ends_with(counts), "{}", ran.err);
}

#[cfg(feature = "checksums")]
#[test]
fn an_upload_is_found_whatever_its_part_size() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a", noise(1, 11_000_000));
    sandbox.shell("$H sum -a s3-etag --part-size 5MiB -r d >L; mv d/a d/b").gives(0, "");
    sandbox.run("check --audit d --moves L").gives(1, "a -> b: MOVED\n");
}

//! `hashlanes diff`.

use crate::oracle::installed;
use crate::support::*;

/// Two equal trees, of which `changes` then run in `b`.
fn trees(changes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["x", "s/y", "s/z", "s-"] {
        sandbox.write(format!("a/{name}"), name);
    }
    sandbox.shell(&format!("ln -s x a/link; cp -R a b; cd b; {changes}")).gives(0, "");
    sandbox
}

#[test]
fn each_difference_is_one_line() {
    for (changes, out) in [
        ("printf X >x", "x: DIFFERS\n"),
        ("echo longer >s/y", "s/y: DIFFERS\n"),
        ("ln -sf y link", "link: DIFFERS\n"),
        ("rm link; printf x >link", "link: DIFFERS\n"),
        ("rm x; mkfifo x", "x: DIFFERS\n"),
        ("rm s/y; echo new >new", "new: ONLY IN b\ns/y: ONLY IN a\n"),
        ("rm x; printf X >w", "w: ONLY IN b\nx: ONLY IN a\n"),
        ("mv s t", "s/y -> t/y: MOVED\ns/z -> t/z: MOVED\n"),
        ("mv link other", "link -> other: MOVED\n"),
        ("mv x y; mkdir x; mv y x", "x -> x/y: MOVED\n"),
    ] {
        trees(changes).run("diff a b").gives(1, out).silently();
    }
    trees("mkdir empty; chmod 600 x; echo >x.tmp")
        .run("diff a b --exclude *.tmp")
        .gives(0, "")
        .silently();
    let json = [
        r#"{"path":"x","status":"DIFFERS"}"#,
        r#"{"path":"s/y","algorithm":null,"status":"MOVED","to":"y","files":1}"#,
        r#"{"path":"s/z","status":"ONLY IN A"}"#,
    ];
    trees("echo >x; mv s/y .; rm s/z").run("diff a b --json").gives(1, json.join("\n") + "\n");
}

#[test]
fn what_cannot_be_listed_is_an_error_and_no_difference() {
    let sandbox = trees("");
    sandbox.run("diff a typo").gives(1, "").says("typo: No such file");
    sandbox.run("diff abc b").gives(1, "").says("abc: Not a directory");
}

#[cfg(target_os = "linux")]
#[test]
fn files_of_different_sizes_are_not_read() {
    if installed("strace") {
        let sandbox = trees("echo longer >x; echo other >new; rm s/z");
        assert_eq!(sandbox.shell("strace -f -y -o trace -e trace=/open $H diff a b").code, Some(1));
        let trace = sandbox.read("trace");
        let opened = ["a/x", "b/x", "b/new", "a/s/z", "b/s/y"]
            .map(|name| trace.contains(&format!("/{name}>")));
        assert_eq!(opened, [false, false, false, false, true]);
    }
}

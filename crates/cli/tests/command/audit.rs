//! `check --audit`.

use crate::support::*;

#[test]
fn each_path_gets_its_verdict() {
    let sandbox = Sandbox::new();
    for name in ["d/same", "d/s/changed", "d/gone", "d/replaced"] {
        sandbox.write(name, "abc");
    }
    sandbox.shell("cd d && $H sum -r . -a sha256,sha512 -o SUMS").gives(0, "");
    sandbox
        .run("check --audit d d/SUMS")
        .gives(0, "gone: OK\nreplaced: OK\ns/changed: OK\nsame: OK\n")
        .says("audit passed: 4 OK");

    sandbox.write("d/s/new", "");
    sandbox.write("d/x.log", "");
    sandbox.shell("$H check --audit d/ --exclude '*.log' --quiet <d/SUMS").gives(1, "s/new: NEW\n");
    sandbox.run("check --audit d d/SUMS --status").gives(1, "").silently();

    sandbox
        .shell("cd d && echo >s/changed && rm gone replaced x.log && mkdir replaced")
        .gives(0, "");
    let verdicts =
        "gone: MISSING\nreplaced: FAILED open or read\ns/changed: FAILED\nsame: OK\ns/new: NEW\n";
    sandbox.run("check --audit d d/SUMS").gives(1, verdicts);
}

#[test]
fn a_path_listed_twice_gets_its_worst_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("d/s/a", "abc");
    sandbox.write("d/b", "abc");
    let absolute = sandbox.path("d/b").canonicalize().unwrap();
    sandbox.write("first", format!("{EMPTY}  ./s//a\n{ABC}  {}\n", absolute.display()));
    sandbox
        .pipe("check --audit d first -", format!("{ABC}  s/a\n"))
        .gives(1, "b: OK\ns/a: FAILED\n");
}

#[test]
fn a_wrong_directory_or_list_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a", "abc");
    sandbox.run("check --audit abc").gives(1, "").says("abc: Not a directory");
    sandbox.run("check --audit d missing").gives(1, "").says("missing: No such file");
    sandbox
        .pipe("check --audit d", format!("{ABC}  abc\n"))
        .gives(1, "abc: MISSING\na: NEW\n")
        .says("hint:");
}

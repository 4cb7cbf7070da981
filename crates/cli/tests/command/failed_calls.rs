//! Each system call of a run fails in turn. An error is never taken for an answer.

use std::os::unix::fs::PermissionsExt;

use crate::oracle::installed;
use crate::support::*;
use crate::update::{UPDATE, assert_fresh, collection};

/// The calls that touch files, as `strace` names them. The loader's are among them.
const CALLS: [&str; 17] = [
    "open",
    "openat",
    "read",
    "pread64",
    "preadv2",
    "write",
    "statx",
    "fstat",
    "newfstatat",
    "getdents64",
    "fsync",
    "fchmod",
    "linkat",
    "rename",
    "flock",
    "listxattr",
    "fremovexattr",
];

/// Runs the command once for each call that it makes, with that call failing, and `judge`s each run.
/// The command runs in a fresh copy of the sandbox's folder `start`.
fn with_each_failure(sandbox: &Sandbox, error: &str, arguments: &str, judge: impl Fn(Ran, &str)) {
    let mut runs = 0;
    for call in CALLS {
        for nth in 1.. {
            let inject = format!(
                "strace -f -o ../trace -e trace=?{call} -e inject=?{call}:error={error}:when={nth}"
            );
            let ran = sandbox.shell(&format!(
                "rm -rf run; cp -a start run; cd run; {inject} $H {arguments} --sequential"
            ));
            if !sandbox.read("trace").contains("(INJECTED)") {
                break;
            } else if !ran.err.contains("error while loading shared libraries") {
                assert!(matches!(ran.code, Some(0 | 1)), "{call} {nth}: {}", ran.err);
                judge(ran, &format!("{call} {nth}"));
                runs += 1;
            }
        }
    }
    assert!(runs > 10);
}

fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn an_update_loses_nothing_and_reports_what_it_replaces() {
    if !installed("strace") {
        return;
    }
    let sandbox = collection();
    let old = sandbox.read("L");
    let changes = "echo edited >t/a; mv t/b t/z; echo >t/new; chmod 640 L L.journal; mkdir start; mv t L* start";
    sandbox.shell(changes).gives(0, "");
    with_each_failure(&sandbox, "EIO", UPDATE, |ran, call| {
        let is_replaced = !sandbox.read("run/L").contains(&old[..64]);
        assert!(!is_replaced || ran.out.contains("t/a: CHANGED"), "{call}");
        assert_eq!(
            [mode(&sandbox, "run/L"), mode(&sandbox, "run/L.journal")],
            [0o640; 2],
            "{call}"
        );
        let again =
            sandbox.shell(&format!("cd run; $H {UPDATE} --prune >/dev/null && ls -A; mv t L* .."));
        assert_eq!(again.out, "L\nL.journal\nt\n", "{call}: {}", again.err);
        assert_fresh(&sandbox);
        assert!(old.lines().all(|line| sandbox.read("L.journal").contains(&line[..64])), "{call}");
        sandbox.shell("rm -r t L*").gives(0, "");
    });
}

#[test]
fn an_output_file_is_whole_private_and_never_a_data_file() {
    if !installed("strace") {
        return;
    }
    let sandbox = with_files(&["start/t/a", "start/t/b", "start/data"]);
    let (old, new) = (lines(&["t/a"]), lines(&["t/a", "t/b"]));
    sandbox.write("start/L", &old);
    sandbox.shell("chmod 600 start/L").gives(0, "");
    with_each_failure(&sandbox, "EIO", "sum -r t -o L", |ran, call| {
        let list = sandbox.read("run/L");
        assert!(list == new || ran.code == Some(1) && list == old, "{call}: {list}");
        assert_eq!(mode(&sandbox, "run/L"), 0o600, "{call}");
        sandbox.shell("ls -A run").gives(0, "L\ndata\nt\n");
    });
    with_each_failure(&sandbox, "EIO", "sum t/a data -o data --force", |ran, call| {
        assert_eq!((ran.code, &sandbox.read("run/data")[..]), (Some(1), "abc"), "{call}");
    });
    let script = "strace -f -o /dev/null -e inject=linkat:signal=TERM $H sum -r t -o L; ls -A";
    sandbox.shell(&format!("cd start; {script}")).gives(0, "L\ndata\nt\n");
}

#[test]
fn a_tree_digest_is_right_or_absent_and_an_interrupted_call_is_repeated() {
    if !installed("strace") {
        return;
    }
    let sandbox = with_files(&["start/d/secret", "start/d/s/a"]);
    sandbox.write("start/d/.gitignore", "secret\n");
    let arguments = "sum --tree d --gitignore";
    let right = sandbox.shell(&format!("cd start; $H {arguments}")).out;
    with_each_failure(&sandbox, "EIO", arguments, |ran, call| {
        assert!(ran.out == right || ran.out.is_empty() && ran.code == Some(1), "{call}");
    });
    with_each_failure(&sandbox, "EINTR", arguments, |ran, call| {
        assert_eq!(ran.out, right, "{call}: {}", ran.err)
    });
}

#[test]
fn a_check_of_a_backup_never_passes_on_the_original() {
    if !installed("strace") {
        return;
    }
    let sandbox = with_files(&["start/a"]);
    sandbox.write("start/backup/a", "damaged");
    sandbox.write("start/backup/L", lines(&["a"]));
    with_each_failure(&sandbox, "EIO", "check backup/L", |ran, call| {
        assert_eq!(ran.code, Some(1), "{call}")
    });
}

#[test]
fn a_file_that_grows_while_it_is_read_is_not_recorded() {
    if !installed("strace") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("t/v", noise(1, 2_000_000));
    let script = "strace -f -o trace -P $PWD/t/v -e inject=read,pread64,preadv2:delay_enter=1000000:when=2 $H sum -r t --update L &
        until grep -qs 'read.*= [1-9]' trace; do sleep 0.01; done; echo >>t/v; wait $!";
    sandbox.shell(script).gives(1, "").says("changed while it was being read");
}

#[test]
fn a_digest_is_not_replaced_if_that_cannot_be_reported() {
    let sandbox = collection();
    let list = sandbox.read("L");
    sandbox
        .shell(&format!("echo edited >t/a; $H {UPDATE} >/dev/full"))
        .gives(1, "")
        .says("No space");
    assert_eq!(sandbox.read("L"), list);
}

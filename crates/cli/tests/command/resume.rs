//! `sum --update` under signals, rivals and a full disk.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::{Duration, Instant};

use crate::output_file::with_mounts;
use crate::support::*;
use crate::update::{assert_fresh, collection, time_of};

/// Makes a file too long for any run to finish.
fn make_endless(sandbox: &Sandbox, name: &str) {
    File::create(sandbox.path(name)).unwrap().set_len(1 << 40).unwrap();
}

/// Starts an update, and returns once it has saved `count` changes.
fn update_until_saved(sandbox: &Sandbox, count: usize) -> Child {
    let mut child = sandbox.spawn("sum -r t --update L");
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(count).count(), count);
    child
}

/// Starts an update of `t/endless` and of what comes before it, and returns once that is open.
#[cfg(target_os = "linux")]
fn update_until_endless(sandbox: &Sandbox, before: &str) -> Child {
    make_endless(sandbox, "t/z");
    let script = format!("{before} exec $H sum -r t --update L --sequential");
    let mut child = sandbox.command("sh").args(["-c", &script]).spawn().unwrap();
    let descriptors = format!("/proc/{}/fd", child.id());
    let is_endless =
        |fd: std::fs::DirEntry| fd.path().read_link().is_ok_and(|path| path.ends_with("t/z"));
    while !std::fs::read_dir(&descriptors).unwrap().flatten().any(is_endless) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_saves_new_files_and_decides_nothing() {
    // A job in the background inherits SIGINT as ignored, so it is not among these.
    for signal in [1, 15] {
        let sandbox = collection();
        let list = sandbox.read("L");
        sandbox.write("t/b", "edited");
        sandbox.write("t/x", "");
        let child = update_until_endless(&sandbox, "");
        sandbox.shell(&format!("kill -{signal} {}", child.id())).gives(0, "");
        let output = finish(child, b"");
        assert_eq!(output.status.signal(), Some(signal));
        let ran = Ran::from(output).says("1 added, 0 changed").says("again to resume");
        assert_eq!(ran.out, "t/x: ADDED\n");
        assert_eq!(sandbox.read("L"), format!("{list}{EMPTY}  t/x\n"));
        sandbox.shell("rm t/z; $H sum -r t --update L").gives(0, "t/b: CHANGED\n");
        assert_fresh(&sandbox);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = collection();
    let child = update_until_endless(&sandbox, "trap '' INT HUP;");
    sandbox.shell(&format!("for s in INT HUP TERM; do kill -$s {}; done", child.id())).gives(0, "");
    assert_eq!(finish(child, b"").status.signal(), Some(15));
}

#[cfg(target_os = "linux")]
#[test]
fn a_resumed_run_remembers_that_times_meant_nothing() {
    let sandbox = collection();
    sandbox.shell("touch t/a t/b; echo >t/sub/c").gives(0, "");
    let child = update_until_endless(&sandbox, "");
    sandbox.shell(&format!("kill {}; rm t/z", child.id())).gives(0, "");
    finish(child, b"");
    let ran = sandbox.run("sum -r t --update L");
    assert!(ran.code == Some(1) && ran.out.starts_with("t/sub/c: SUSPECT"), "{}", ran.out);
}

#[test]
fn one_signal_ends_a_run_whose_reader_has_stopped() {
    let sandbox = Sandbox::new();
    for n in 0..2000 {
        sandbox.write(format!("t/{n:0100}"), "");
    }
    let mut child = update_until_saved(&sandbox, 1);
    sandbox.shell(&format!("kill {}", child.id())).gives(0, "");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_fresh(&sandbox);
}

#[test]
fn work_is_saved_as_it_goes_and_a_second_update_is_turned_away() {
    let sandbox = collection();
    make_endless(&sandbox, "t/endless");
    sandbox.write("t/new", "");
    let mut first = update_until_saved(&sandbox, 1);
    // This edit falls within the first run.
    sandbox.write("t/b", "edited");
    let second = sandbox.run("sum -r t --exclude endless --update L");
    first.kill().unwrap();
    first.wait().unwrap();
    second.gives(1, "").says("another update of it is running");
    sandbox.shell("rm t/endless; $H sum -r t --update L").gives(0, "t/b: CHANGED\n");
    assert_fresh(&sandbox);
}

#[test]
fn updates_that_race_leave_a_whole_list() {
    let sandbox = Sandbox::new();
    for round in 0..10 {
        sandbox.write(format!("t/{round}"), "");
        let rivals = [(); 4].map(|()| sandbox.spawn("sum -r t --update L"));
        let ran = rivals.map(|rival| Ran::from(finish(rival, b"")));
        assert!(ran.iter().all(|ran| ran.code == Some(0) || ran.err.contains("another update")));
        assert_fresh(&sandbox);
    }
}

#[test]
fn list_and_journal_are_whole_after_a_kill_at_any_moment() {
    let sandbox = Sandbox::new();
    for n in 0..300 {
        sandbox.write(format!("t/{n}"), noise(n, 100));
    }
    let (update, started) = ("sum -r t --update t/L --quiet", Instant::now());
    sandbox.run(update).gives(0, "");
    let duration = started.elapsed();
    for (round, byte) in noise(1, 800).into_iter().skip(7).step_by(8).enumerate() {
        let old = sandbox.read("t/L");
        sandbox.write(format!("t/{round}"), "edited");
        let mut child = sandbox.spawn(update);
        std::thread::sleep(duration * byte.into() / 200);
        child.kill().unwrap();
        child.wait().unwrap();
        let list = sandbox.read("t/L");
        let fresh = || sandbox.run("sum -r t --exclude L* --exclude .L.*").out;
        assert!(list == old || list == fresh(), "round {round}");
        let ran = sandbox.run(update);
        assert_eq!((ran.code, sandbox.read("t/L")), (Some(0), fresh()), "{}{}", ran.out, ran.err);
        let journal = sandbox.read("t/L.journal");
        assert!(old.lines().all(|line| journal.contains(&line[..64])), "round {round}");
    }
    sandbox.shell("mv t/L t/L.journal .").gives(0, "");
    assert_fresh(&sandbox);
}

#[test]
fn the_list_is_whole_after_a_full_disk() {
    let sandbox = collection();
    let (list, stamp) = (sandbox.read("L"), time_of(&sandbox, "L"));
    for n in 0..100 {
        sandbox.write(format!("t/{n}"), "");
    }
    sandbox
        .shell("trap '' XFSZ; ulimit -f 1; $H sum -r t --update L")
        .gives(1, "")
        .says("too large");
    assert_eq!((sandbox.read("L"), time_of(&sandbox, "L")), (list.clone(), stamp));
    assert_eq!(sandbox.names(), ["L", "L.journal", "abc", "t"]);

    let mount = "mkdir disk; mount -t tmpfs -o size=12k none disk";
    let script =
        "cp -p L L.journal disk; $H sum -r t --update disk/L; echo $?; ls -A disk; cat disk/L";
    if let Some(ran) = with_mounts(&sandbox, mount, script) {
        ran.gives(0, format!("1\nL\nL.journal\n{list}")).says("No space left on device");
    }
    sandbox.run("sum -r t --update L --quiet").gives(0, "").says("100 added");
    assert_fresh(&sandbox);
}

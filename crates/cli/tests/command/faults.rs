//! Streams, limits, signals and full disks.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;

use crate::support::*;

#[test]
fn results_are_flushed_before_a_stream_is_opened() {
    let sandbox = Sandbox::new();
    sandbox.fifo("fifo");
    let mut child = sandbox.spawn("sum abc fifo later");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), format!("{ABC}  abc"));
    // What follows a stream is not looked at until the stream has ended.
    let mut fifo = File::create(sandbox.path("fifo")).unwrap();
    sandbox.write("later", "abc");
    fifo.write_all(b"abc").unwrap();
    drop(fifo);
    assert_eq!(lines.collect::<Vec<_>>(), [format!("{ABC}  fifo"), format!("{ABC}  later")]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_list_on_a_pipe_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("check");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(child.stdin.as_ref().unwrap(), "{ABC}  abc").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "abc: OK");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_directory_that_is_replaced_between_lines_is_opened_afresh() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("check --threads 1");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for round in ["1", "2", "3"] {
        sandbox.write("d/f", round);
        let list = format!("{}  d/f\n", digest("sha256", round)).repeat(200);
        child.stdin.as_ref().unwrap().write_all(list.as_bytes()).unwrap();
        assert!(lines.by_ref().take(200).all(|line| line.unwrap() == "d/f: OK"));
        std::fs::rename(sandbox.path("d"), sandbox.path(round)).unwrap();
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn standard_input_is_read_from_its_offset() {
    let sandbox = Sandbox::new();
    sandbox.write("f", "skip\nabc");
    sandbox.shell("{ read -r _; $H sum - -; } <f").gives(0, format!("{ABC}  -\n{EMPTY}  -\n"));
    sandbox.shell("$H sum 0>>f").gives(1, "").says("Bad file descriptor");
}

#[test]
fn few_descriptors_mean_fewer_lanes() {
    let sandbox = Sandbox::new();
    for n in 0..150 {
        sandbox.write(format!("d/{}/{n}", n % 40), noise(n, 70_000));
    }
    let list = sandbox.run("sum -r d").out;
    assert_eq!(list.lines().count(), 150);
    sandbox.write("list", &list);
    // The test may have inherited descriptors, which would count against the limit.
    let start = "exec 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-; ulimit -n";
    for limit in [5, 6, 32] {
        let run =
            |arguments| sandbox.shell(&format!("{start} {limit}; exec $H {arguments} --threads 8"));
        run("sum -r d").gives(0, &list).silently();
        run("check --quiet list list").gives(0, "").silently();
        run("check --quiet --audit d/.. --exclude abc list").gives(0, "").silently();
        run("sum -r d -o list").gives(0, "").silently();
        assert_eq!(sandbox.read("list"), list);
    }
    sandbox
        .shell(&format!("{start} 4; exec $H sum -r d -o list"))
        .gives(1, "")
        .says("Too many open files");
}

#[test]
fn a_closed_pipe_ends_the_command_silently() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("sum");
    drop(child.stdout.take());
    let output = finish(child, b"abc");
    assert_eq!((output.status.signal(), &output.stderr[..]), (Some(13), &b""[..]));
}

#[test]
fn a_signal_leaves_the_old_output_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("out", lines(&["old"]));
    sandbox.fifo("fifo");
    let mut child = sandbox.spawn("sum -o out abc fifo");
    // This returns once the command has written its first line and reached the FIFO.
    let _fifo = File::create(sandbox.path("fifo")).unwrap();
    // Not SIGINT, which a background job inherits as ignored.
    sandbox.shell(&format!("kill -TERM {}", child.id())).gives(0, "");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(sandbox.read("out"), lines(&["old"]));
    assert_eq!(sandbox.names(), ["abc", "fifo", "out"]);
}

#[test]
fn a_failed_write_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("out", lines(&["old"]));
    let script = format!("trap '' XFSZ; ulimit -f 1; $H sum -o out {}", "abc ".repeat(100));
    sandbox.shell(&script).gives(1, "").says("write error: File too large");
    assert_eq!(sandbox.read("out"), lines(&["old"]));
    assert_eq!(sandbox.names(), ["abc", "out"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for script in ["$H sum abc >/dev/full", "$H list >/dev/full", "$H --help >/dev/full"] {
        Sandbox::new().shell(script).gives(1, "").says("No space left on device");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn files_are_read_to_their_end_whatever_their_size() {
    let line =
        format!("{}  /proc/version\n", digest("sha256", std::fs::read("/proc/version").unwrap()));
    for count in [1, 100] {
        // The command's own memory, which has nothing at address 0, is a file that opens but fails to read.
        let ran =
            Sandbox::new().run(&format!("sum /proc/self/mem {}", "/proc/version ".repeat(count)));
        ran.gives(1, line.repeat(count)).says("/proc/self/mem: Input/output error");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_shrinks_gives_the_digest_of_what_was_read() {
    let sandbox = Sandbox::new();
    let mut file = File::create(sandbox.path("sparse")).unwrap();
    let start = noise(7, 1000);
    file.write_all(&start).unwrap();
    file.set_len(1 << 40).unwrap();
    let child = sandbox.spawn("sum sparse abc");
    let descriptors = format!("/proc/{}/fd", child.id());
    let is_sparse =
        |fd: std::fs::DirEntry| fd.path().read_link().is_ok_and(|path| path.ends_with("sparse"));
    while !std::fs::read_dir(&descriptors).unwrap().flatten().any(is_sparse) {
        std::thread::yield_now();
    }
    // While the command stands still, the file is cut at a place that it has not reached.
    sandbox.shell(&format!("kill -STOP {}", child.id())).gives(0, "");
    let counters = std::fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap();
    let read: u64 = counters.split_whitespace().nth(1).unwrap().parse().unwrap();
    // The margin covers the reads that were under way.
    let len = read + (16 << 20) + 1;
    file.set_len(len).unwrap();
    sandbox.shell(&format!("kill -CONT {}", child.id())).gives(0, "");
    let ran = Ran::from(finish(child, b""));
    let mut hasher = "sha256".parse::<hashlanes::Algorithm>().unwrap().hasher();
    std::io::copy(&mut start.chain(std::io::repeat(0)).take(len), &mut hasher).unwrap();
    ran.gives(0, format!("{}  sparse\n{ABC}  abc\n", hasher.finalize()));
}

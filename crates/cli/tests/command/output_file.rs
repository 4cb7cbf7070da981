//! `-o` never costs the user data.

use std::os::unix::fs::MetadataExt;

use crate::oracle::{available, installed, skip};
use crate::support::*;

/// `t` holds `a`, `b` and `sub/c`, and `S` lists them from outside.
fn archive() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    for name in ["t/a", "t/b", "t/sub/c"] {
        sandbox.write(name, name);
    }
    sandbox.run("sum -r t -o S").gives(0, "").silently();
    let list = sandbox.read("S");
    assert_eq!(list.lines().count(), 3);
    (sandbox, list)
}

/// Runs a script with mounts of its own, which end with it. Containers often forbid that, in CI too.
pub fn with_mounts(sandbox: &Sandbox, mount: &str, script: &str) -> Option<Ran> {
    sandbox.write("script", format!("{{ {mount}; }} || exit 77\n{script}"));
    let ran = sandbox.shell("unshare -m true || exit 77; unshare -m sh script");
    if ran.code == Some(77) {
        skip(&format!("the right to run: {mount}"));
        return None;
    }
    Some(ran)
}

fn is_root(sandbox: &Sandbox) -> bool {
    available("root's rights", sandbox.path("abc").metadata().unwrap().uid() == 0)
}

#[test]
fn a_check_replaces_neither_its_list_nor_a_listed_file() {
    let (sandbox, list) = archive();
    sandbox.link("alias", "t/b");
    for command in [
        "check S -o S",
        "check S -o ./t/../S",
        "check -o S <S",
        "check S -o t/a",
        "check --quiet S -o alias",
        "check --status S -o t/sub/c",
        "check --audit . S -o t/a",
        "check --audit . S -o S",
        "check typo -o S",
    ] {
        sandbox.shell(&format!("$H {command}")).gives(1, "").says("not replaced");
        assert_eq!(sandbox.read("S"), list, "{command}");
        sandbox.run("check --quiet S").gives(0, "");
    }
}

#[test]
fn a_report_of_failures_replaces_the_last_report() {
    let (sandbox, _) = archive();
    sandbox.run("check S -o report").gives(0, "");
    sandbox.shell("rm -r t; $H check S -o report").gives(1, "");
    assert_eq!(sandbox.read("report").matches("FAILED open or read").count(), 3);
}

#[test]
fn a_missing_input_or_an_empty_disk_keeps_the_list() {
    let (sandbox, list) = archive();
    sandbox.shell("mkdir -p empty/lost+found; : >names").gives(0, "");
    for (inputs, cause) in [
        ("-r typo", "typo: No such file"),
        ("-r t typo", "typo: No such file"),
        ("--json typo", "typo: No such file"),
        ("-r empty", "empty: it has no files"),
        ("-r t empty --force", "empty: it has no files"),
        ("--tree empty", "it has no files"),
        ("-r t --exclude *", "it has no files"),
        ("-r empty --exclude-from abc", "it has no files"),
        ("--files0-from names", "no file was hashed"),
        ("--files0-from abc/x", "abc/x"),
        ("t", "no file was hashed"),
        ("S", "no file was hashed"),
    ] {
        sandbox.run(&format!("sum {inputs} -o S")).gives(1, "").says(cause);
        assert_eq!(sandbox.read("S"), list, "{inputs}");
    }
    sandbox.run("sum -r empty -o new").gives(1, "").says("new: not written");
    assert!(!sandbox.path("new").exists());
}

#[test]
fn an_input_is_not_replaced() {
    let (sandbox, list) = archive();
    sandbox.link("alias", "t/a");
    let almost_lists = [format!("{list}# A note.\n"), list.trim_end().into()];
    let others = ["text\n", "20240101  a diary\n", "Name  John\n", "{\"path\":\"a\"}\n", "\0\0"];
    for content in almost_lists.iter().map(String::as_str).chain(others) {
        sandbox.write("t/a", content);
        for inputs in ["t/a", "t/b alias", "-r t", "--tree t", "<t/a"] {
            sandbox
                .shell(&format!("$H sum {inputs} -o t/a"))
                .gives(1, "")
                .says("t/a: not replaced");
            assert_eq!(sandbox.read("t/a"), content, "{inputs}");
        }
    }
    sandbox.run("sum -r t -o t/a --force").gives(0, "");
    assert_eq!(sandbox.read("t/a").lines().count(), 2);
}

#[test]
fn only_an_output_of_the_same_kind_is_replaced_unasked() {
    let (sandbox, list) = archive();
    let report = sandbox.run("check S").out;
    let moved = "a/ -> b/: MOVED (2 files)\n{\"path\":\"a\",\"status\":\"NEW\"}\n";
    let digests = format!("{ABC}\n{EMPTY}\n");
    let commands = ["sum abc", "check S", "sum --lines abc"];
    for (content, own) in [
        (&list[..], Some(0)),
        (&report, Some(1)),
        (moved, Some(1)),
        (&digests, Some(2)),
        ("text\n", None),
    ] {
        for (at, command) in commands.into_iter().enumerate() {
            sandbox.write("out", content);
            let ran = sandbox.run(&format!("{command} -o out"));
            if own == Some(at) {
                ran.gives(0, "");
                continue;
            }
            ran.gives(1, "").says("--force");
            assert_eq!(sandbox.read("out"), content);
            sandbox.run(&format!("{command} -o out --force")).gives(0, "");
            assert_eq!(sandbox.read("out"), sandbox.run(command).out);
        }
    }
    sandbox.run("sum abc t/a -o t/a --force").gives(1, "").says("also an input");
}

#[test]
fn a_list_with_a_journal_needs_force_and_keeps_its_digests_there() {
    let (sandbox, list) = archive();
    sandbox.shell("cd t; $H sum -r --update L --quiet; echo new >a").gives(0, "");
    sandbox.shell("cd t; $H sum -r -o L").gives(1, "").says("has a journal");
    sandbox.shell("cd t; $H sum * -o L --force 2>&-; $H sum -r -o L --force").gives(0, "");
    assert_eq!(sandbox.read("t/L").lines().count(), 3);
    sandbox.shell("cd t; $H sum -r --update L --quiet").gives(0, "").silently();
    assert!(sandbox.read("t/L.journal").contains(&list[..64]));
}

#[cfg(feature = "checksums")]
#[test]
fn a_new_list_takes_its_algorithm_from_its_name() {
    let sandbox = Sandbox::new();
    let plain = |algorithm| format!("{}  abc\n", digest(algorithm, "abc"));
    for (name, line) in [
        ("x.md5", plain("md5")),
        ("SHA512SUMS", plain("sha512")),
        ("B2SUMS", plain("blake2b")),
        ("manifest-sha3-256.txt", plain("sha3-256")),
        ("notes.txt", plain("sha256")),
        ("x.sfv", "abc 352441C2\n".into()),
    ] {
        for how in ["-o", "-o", "--quiet --update"] {
            sandbox.run(&format!("sum abc {how} {name}")).gives(0, "");
            assert_eq!(sandbox.read(name), line);
        }
        sandbox
            .shell(&format!("rm {name}*; $H sum abc --quiet --update {name}; cat {name}"))
            .gives(0, line);
    }
    sandbox
        .shell("$H sum abc -o MD5SUMS -o SHA1SUMS; cat MD5SUMS SHA1SUMS")
        .gives(0, plain("md5") + &plain("sha1"));
    sandbox.shell("$H sum abc -a sha1 -o y.md5; cat y.md5").gives(0, plain("sha1"));
    sandbox.run("sum abc -o x.ripemd160").gives(1, "").says("RIPEMD160 is not supported");
}

#[test]
fn a_listed_file_that_cannot_be_read_keeps_the_list() {
    let (sandbox, list) = archive();
    if !is_root(&sandbox) || !installed("setpriv") {
        return;
    }
    let run = "setpriv --reuid 77 --regid 77 --clear-groups ./h sum -r t -o S";
    sandbox.shell("cp $H h; mkdir t/lost+found; chown -R 77:77 .").gives(0, "");
    for locked in ["t/sub", "t/a"] {
        let script = format!("chmod 0 {locked}; {run}; echo $?; chmod 755 {locked}");
        sandbox.shell(&script).gives(0, "1\n").says("not replaced: it has a digest for");
        assert_eq!(sandbox.read("S"), list);
    }
    sandbox.shell(&format!("chmod 0 t/lost+found; rm t/a; {run}")).gives(1, "");
    assert_eq!(sandbox.read("S").lines().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_gets_no_access_list_that_it_lacked() {
    let (sandbox, _) = archive();
    if !installed("setfacl") {
        return;
    } else if sandbox.shell("chmod 640 S; setfacl -d -m user:4242:rwx .").code != Some(0) {
        return skip("a file system with access control lists");
    }
    let script = "$H sum -r t -o S; $H sum -r t abc --update S --quiet; getfacl -c S S.journal";
    sandbox.shell(script).gives(0, "user::rw-\ngroup::r--\nother::---\n\n".repeat(2));
}

#[test]
fn an_earlier_output_among_the_inputs_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("odd\\ (name) = \n", "");
    for options in [
        "",
        "-b",
        "-z",
        "--tag",
        "--tag -z",
        "--json",
        "--base64",
        "-a sha256,sha512",
        "-a sha512-x4",
    ] {
        let expected = sandbox.shell(&format!("$H sum {options} abc odd*")).out;
        for _ in 0..2 {
            sandbox.shell(&format!("$H sum {options} * -o SUMS")).gives(0, "");
            assert_eq!(sandbox.read("SUMS"), expected);
        }
    }
}

#[test]
fn a_descriptor_is_written_through() {
    let sandbox = Sandbox::new();
    sandbox.link("link", "/dev/fd/3");
    for output in ["/dev/fd/3 3>>log", "link 3>>log", "/dev/stderr 2>>log", "/dev/stdout >>log"] {
        sandbox.write("log", "old\n");
        sandbox.shell(&format!("$H sum abc -o {output}")).gives(0, "");
        assert_eq!(sandbox.read("log"), format!("old\n{ABC}  abc\n"), "{output}");
    }
    for output in ["/dev/fd/3 3<log", "/dev/stdin <log", "/dev/fd/3 3>&-"] {
        sandbox.write("log", "old\n");
        sandbox.shell(&format!("$H sum abc -o {output}")).gives(1, "");
        assert_eq!(sandbox.read("log"), "old\n");
    }
}

#[test]
fn a_read_only_file_is_refused_before_any_work() {
    let (sandbox, list) = archive();
    // Opening the FIFO would never return.
    sandbox.fifo("fifo");
    sandbox.shell("chmod a-w S; $H sum fifo -o S").gives(1, "").says("S: the file is read-only");
    assert_eq!(sandbox.read("S"), list);
}

#[test]
fn the_owner_is_kept() {
    let (sandbox, _) = archive();
    if !is_root(&sandbox) || !installed("setpriv") {
        return;
    }
    // The second user may not give a file away, and the third may not write the directory.
    let user = "setpriv --reuid 77 --regid 77 --clear-groups";
    sandbox.shell("cp $H h; chmod a+rx h abc").gives(0, "");
    for (who, directory_mode) in [("", 700), (user, 777), (user, 755)] {
        let script =
            format!("chown 12:34 S; chmod 666 S; chmod {directory_mode} .; echo {ABC} \\ old >S");
        sandbox.shell(&format!("{script}; {who} ./h sum abc -o S")).gives(0, "").silently();
        let file = sandbox.path("S").metadata().unwrap();
        assert_eq!((file.uid(), file.gid(), file.mode() & 0o777), (12, 34, 0o666));
        assert_eq!(sandbox.read("S"), format!("{ABC}  abc\n"));
        assert_eq!(sandbox.names(), ["S", "abc", "h", "t"]);
    }
}

#[test]
fn a_bind_mount_is_written() {
    let (sandbox, _) = archive();
    sandbox.write("mounted", "");
    if let Some(ran) = with_mounts(&sandbox, "mount --bind S mounted", "$H sum abc -o mounted") {
        ran.gives(0, "").silently();
        assert_eq!(sandbox.read("S"), format!("{ABC}  abc\n"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_staging_file_is_never_listed_on_fuse() {
    let (sandbox, _) = archive();
    if !installed("bindfs") {
        return;
    }
    let expected = sandbox.shell("cd t; $H sum -r; $H sum --tree").out;
    // With TMPDIR in the tree, the staging file is there under a hidden name.
    let script =
        "(cd fuse; for TMPDIR in /tmp . missing; do export TMPDIR; for how in -r --tree; do
        $H sum $how -o SUMS; cat SUMS; rm SUMS
        while [ $(ls -A | wc -l) != 3 ]; do sleep 0.01; done; done; done); umount -l fuse";
    if let Some(ran) = with_mounts(&sandbox, "mkdir fuse; bindfs t fuse", script) {
        ran.gives(0, expected.repeat(3)).silently();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_is_synced_before_the_rename_and_the_directory_after() {
    let sandbox = Sandbox::new();
    if !installed("strace") {
        return;
    }
    let trace = sandbox.shell("strace -y -e trace=fsync,/rename $H sum abc -o S").gives(0, "").err;
    let calls: Vec<_> = trace.lines().filter(|line| line.ends_with("= 0")).collect();
    let directory = format!("<{}>)", sandbox.path("").canonicalize().unwrap().display());
    assert!(
        matches!(calls[..], [file, rename, last] if file.starts_with("fsync")
            && rename.starts_with("rename") && last.contains(&directory)),
        "{trace}"
    );
}

#[test]
fn each_algorithm_gets_its_own_list() {
    let sandbox = Sandbox::new();
    // Standard input cannot be read twice.
    sandbox.pipe("sum -a sha256,sha512 -o A -o B", "abc").gives(0, "").silently();
    assert_eq!(sandbox.read("A"), format!("{ABC}  -\n"));
    assert_eq!(sandbox.read("B"), format!("{}  -\n", digest("sha512", "abc")));
    for inputs in ["-r", "A B abc", "--tag abc"] {
        sandbox.run(&format!("sum {inputs} -a sha256,sha512 -o A -o B")).gives(0, "");
        assert_eq!(sandbox.run("check A B").out.matches("abc: OK\n").count(), 2);
        assert_eq!((sandbox.read("A") + &sandbox.read("B")).lines().count(), 2);
    }
    sandbox.run("sum abc -a sha256,sha512 -o C -o ./C").gives(1, "").says("its own file");
    sandbox.run("sum abc -a sha256,sha512 -o C -o D -o E").gives(1, "").says("one for each");
    sandbox.run("sum abc -o C -o D").gives(0, "").silently();
    assert_eq!(sandbox.names(), ["A", "B", "D", "abc"]);
}

//! Which files a check reads: where names start, and the `FILE` of a `FILE.sha256`.

use crate::support::*;

#[test]
fn names_start_where_the_option_says() {
    let sandbox = with_files(&["d/a", "d/s/b"]);
    sandbox.run("sum -C d -r s a -o L").gives(0, "");
    assert_eq!(sandbox.read("L"), lines(&["s/b", "a"]));
    sandbox.run("check -C d L").gives(0, "s/b: OK\na: OK\n");
    sandbox.run(&format!("check -C d --expect {ABC} a --quiet")).gives(0, "").silently();
    sandbox.write("d/s/c", "abc");
    sandbox.run("sum -C d -r s a --update L").gives(0, "s/c: ADDED\n");
    for command in ["sum", "check"] {
        sandbox.run(&format!("{command} -C abc L")).gives(1, "").says("-C abc: Not a directory");
    }
}

#[test]
fn a_list_below_here_is_checked_where_its_files_are() {
    let sandbox = with_files(&["m/x/a", "m/y/a", "m/y/s/b"]);
    sandbox.write("m/x/L", lines(&["./a"]));
    sandbox.write("m/y/L", lines(&["a", r"s\b"]));
    sandbox.run("check m/x/L m/y/L").gives(0, "m/x/a: OK\nm/y/a: OK\nm/y/s/b: OK\n");
    sandbox.run("check --audit m m/x/L m/y/L").gives(0, "x/a: OK\ny/a: OK\ny/s/b: OK\n");
    sandbox.write("m/L", lines(&["m/x/a"]));
    sandbox.run("check m/L").gives(0, "m/x/a: OK\n");
    let ran = sandbox.shell("mkdir other; cd other; $H check ../m/x/L");
    ran.gives(1, "./a: FAILED open or read\n").says("add -C ../m/x/");
}

#[test]
fn names_that_are_different_files_here_and_beside_the_list_are_refused() {
    let sandbox = with_files(&["here/a", "here/b", "here/backup/b", "far/b", "here/part/c"]);
    for list in ["backup/L", "../far/L", "part/L"] {
        sandbox.write(format!("here/{list}"), lines(&["a", "b", "c"]));
        let run = |options| {
            sandbox.shell(&format!("cd here; $H check --ignore-missing {options} {list}"))
        };
        run("").gives(1, "").says("-C .");
        run("-C .").gives(0, "a: OK\nb: OK\n");
    }
    // These names lead to the same file from both places.
    sandbox.write("far/L", lines(&["../abc"]));
    sandbox.shell("cd here; $H check ../far/L").gives(0, "../abc: OK\n");
}

#[test]
fn a_sidecar_never_passes_while_its_file_is_unread() {
    for (named, others) in [
        ("build/f", ""),
        ("d/../build/f", ""),
        ("old-name", ""),
        ("stdin", ""),
        ("-", ""),
        ("abc", "abc: OK\n"),
    ] {
        let sandbox = with_files(&["d/f", "build/f"]);
        sandbox.write("d/f.sha256", lines(&[named]));
        let run = || sandbox.shell("$H check --ignore-missing d/f.sha256 </dev/null");
        run().gives(0, format!("d/f: OK\n{others}")).says("was checked for the listed");
        sandbox.write("d/f", "abd");
        run().gives(1, format!("d/f: FAILED\n{others}"));
    }
    let sandbox = with_files(&["f"]);
    sandbox.write("f.sha256", lines(&["-"]));
    sandbox.pipe("check f.sha256", "other").gives(1, "f: OK\n-: FAILED\n");
}

#[test]
fn a_name_that_a_release_site_filled_with_dots_is_checked() {
    for (listed, name) in [
        ("Note Pad 2.1.exe", "Note.Pad.2.1.exe"),
        ("App (x64).exe", "App.x64.exe"),
        ("App (x64).exe", "App..x64..exe"),
        ("tool_1.0~rc1+b2.deb", "tool_1.0.rc1+b2.deb"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "abd");
        let ran = sandbox.pipe("check --ignore-missing", lines(&["abc", listed, "gone"]));
        ran.gives(1, format!("abc: OK\n{name}: FAILED\n"));
    }
}

#[test]
fn a_respelling_never_lands_on_a_file_that_another_name_claims() {
    let sandbox = with_files(&["d/a"]);
    sandbox.write("one", lines(&["a "]));
    sandbox.write("two", lines(&["a"]));
    sandbox.run("check --audit d one two").gives(1, "a : MISSING\na: OK\n");
    sandbox.pipe("check --audit d", lines(&["a ", "'a'"])).gives(1, "a: OK\n'a': MISSING\n");
}

#[test]
fn a_quiet_check_that_passes_prints_nothing() {
    let sandbox = with_files(&["d/d", "d/s/a"]);
    sandbox.link("d/link", "d");
    sandbox.write("L", lines(&["d/d", r"d\s\a"]));
    for options in ["L", "--audit d L", &format!("--expect {ABC} abc")] {
        sandbox.run(&format!("check --quiet {options}")).gives(0, "").silently();
    }
    sandbox.run(&format!("check --quiet --expect {EMPTY} abc")).gives(1, "abc: FAILED\n").says(ABC);
}

#[cfg(target_os = "linux")]
#[test]
fn an_audit_reaches_what_a_check_does() {
    let sandbox = Sandbox::new();
    let deep = format!("{}/", "x".repeat(199)).repeat(20);
    let script = format!("mkdir -p d/{deep}; echo >d/{deep}{}; $H sum -r d -o L", "f".repeat(88));
    sandbox
        .shell(&format!("{script} && $H check --quiet --audit d L; s=$?; rm -r d; exit $s"))
        .gives(0, "");
}

//! Ways in which a check could pass a file that is lost, or a line that nobody signed.

use crate::support::*;

/// `t/` with `a`, `b` and `sub/c`, and its list `S`.
fn tree() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["t/a", "t/b", "t/sub/c"] {
        sandbox.write(name, name);
    }
    sandbox.shell("cd t; $H sum -r -o ../S").gives(0, "");
    sandbox
}

const INTACT: &str = "a: OK\nb: OK\nsub/c: OK\n";
const BEGIN: &str = "-----BEGIN PGP SIGNED MESSAGE-----";

fn signed(body: &str) -> String {
    let signature = "-----BEGIN PGP SIGNATURE-----\n\niHUE\n-----END PGP SIGNATURE-----\n";
    format!("{BEGIN}\nHash: SHA512\n\n{body}{signature}")
}

#[track_caller]
fn fails(ran: Ran, unchecked: &str) -> Ran {
    let ok = format!("{unchecked}: OK");
    assert!(
        ran.code == Some(1) && !ran.out.contains(&ok),
        "{:?}\n{}{}",
        ran.code,
        ran.out,
        ran.err
    );
    ran
}

#[test]
fn an_audit_never_reads_outside_its_directory() {
    let sandbox = tree();
    sandbox.shell("mkdir backup; $H sum -r $PWD/t -o L; cd backup; $H sum -r ../t -o ../M");
    for list in ["L", "M"] {
        let ran = sandbox.run(&format!("check --audit backup {list}"));
        fails(ran, "").says("lies outside").says("--strip-prefix");
        fails(sandbox.run(&format!("check --audit backup --follow {list}")), "");
    }
}

#[test]
fn the_audited_directory_is_stripped_only_if_that_is_certain() {
    let sandbox = tree();
    for (summed, audited) in [("t", "t"), ("./t/", "t"), ("t", "$PWD/t"), ("$PWD/t", "t/.")] {
        let script = format!("$H sum -r {summed} -o L && $H check --audit {audited} L");
        sandbox.shell(&script).gives(0, INTACT);
    }
    sandbox.shell("cd t/sub; $H sum -r ../../t | $H check --audit ../../t").gives(0, INTACT);
    sandbox.write("t/t/a", "t/a");
    fails(sandbox.shell("$H sum t/a t/b t/sub/c | $H check --audit t"), "b");
}

#[test]
fn another_root_gets_a_hint_with_the_exact_option() {
    let sandbox = tree();
    let list = sandbox.read("S");
    for (prefix, slash, shown) in [("/mnt/old", "/", "/mnt/old"), (r"D:\my x", r"\", r"'D:\my x'")]
    {
        sandbox.write("L", list.replace("./", &format!("{prefix}/")).replace('/', slash));
        fails(sandbox.run("check --audit t L"), "").says(&format!("--strip-prefix {shown}\n"));
        sandbox.shell(&format!("$H check --audit t L --strip-prefix {shown}")).gives(0, INTACT);
        let other = shown.replace('\\', "/");
        sandbox.shell(&format!("cd t; $H check ../L --strip-prefix {other}/")).gives(0, INTACT);
    }
    // Only whole components are a prefix.
    sandbox.write("L", list.replace("./", "old"));
    fails(sandbox.run("check --audit t L --strip-prefix old"), "");
}

#[test]
fn a_copy_never_stands_in_for_a_lost_file() {
    for (lost, copy) in [
        ("a ", "a"),
        (" a", "a"),
        (r"sub\c", "sub/c"),
        ("\"a\"", "a"),
        ("3 a", "a"),
        ("x%25", "x%"),
        ("e\u{301}", "é"),
    ] {
        let sandbox = tree();
        sandbox.write(format!("t/{copy}"), "t/a");
        sandbox.write(format!("t/{lost}"), "t/a");
        sandbox.shell("cd t; $H sum -r -o ../S; sed 's|  \\./|  |' ../S >../L").gives(0, "");
        std::fs::remove_file(sandbox.path(format!("t/{lost}"))).unwrap();
        for list in ["S", "L"] {
            let ran = sandbox.run(&format!("check --audit t {list}"));
            assert!(ran.code == Some(1) && ran.out.contains("MISSING"), "{lost}: {}", ran.out);
            for script in [format!("$H check ../{list}"), format!("tac ../{list} | $H check")] {
                let ran = sandbox.shell(&format!("cd t; {script}"));
                assert!(ran.code == Some(1) && ran.out.contains("FAILED open"), "{lost}");
            }
        }
    }
}

#[test]
fn the_other_name_may_come_much_later_in_a_stream() {
    let sandbox = Sandbox::new();
    let list = format!("{ABC}  abc \n{}{ABC}  ./abc\n", "#\n".repeat(100_000));
    sandbox.pipe("check", list).gives(1, "abc : FAILED open or read\n./abc: OK\n");
}

#[test]
fn a_fallback_is_announced_and_spares_escaped_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("d/x", "abc");
    sandbox
        .pipe("check", format!("{ABC}  d\\x\n"))
        .gives(0, "d/x: OK\n")
        .says("was checked for the listed");
    fails(sandbox.pipe("check", format!("\\{ABC}  d\\\\x\n")), "");
    fails(sandbox.pipe("check -z", format!("{ABC}  abc \0")), "");
    sandbox.write("abc.sha256", format!("{ABC}  old/abc\n{ABC}  d/x\n"));
    fails(sandbox.run("check abc.sha256"), "abc");
}

#[test]
fn a_link_to_a_copy_fails_an_audit() {
    for (name, file) in [("a", "a"), ("sub", "sub/c")] {
        let sandbox = tree();
        sandbox.shell(&format!("mv t/{name} outside; ln -s ../outside t/{name}")).gives(0, "");
        fails(sandbox.run("check --audit t S"), file).says("symbolic link");
        sandbox.run("check --audit t S --follow").gives(0, INTACT);
    }
}

#[test]
fn a_fifo_or_a_device_fails_an_audit_at_once() {
    for make in ["mkfifo t/a", "ln -s /dev/zero t/a"] {
        let sandbox = tree();
        sandbox.shell(&format!("rm t/a; {make}")).gives(0, "");
        for options in ["", "--follow", "--sequential", "--moves"] {
            let ran = sandbox.run(&format!("check --audit t S {options}"));
            ran.gives(1, "a: FAILED open or read\nb: OK\nsub/c: OK\n");
        }
    }
}

#[test]
fn a_damaged_line_fails_an_audit() {
    let sandbox = tree();
    sandbox.shell("rm t/a").gives(0, "");
    let list = sandbox.read("S");
    for damaged in [list[1..].to_owned(), format!("g{}", &list[1..]), list[56..].to_owned()] {
        fails(sandbox.pipe("check --audit t", damaged), "\n");
    }
}

#[test]
fn a_file_with_only_an_unsupported_digest_fails() {
    let sandbox = Sandbox::new();
    let lacking = |name| format!("RMD160 ({name}) = {}\n", &ABC[..40]);
    let good = format!("SHA256 (abc) = {ABC}\n");
    sandbox.pipe("check", lacking("abc") + &good).gives(0, "abc: OK\n").silently();
    sandbox.pipe("check", lacking("other") + &good).gives(1, "abc: OK\n").says("RMD160 is not");
    let section = format!("# WHIRLPOOL HASH\n{ABC}{ABC}  other\n");
    sandbox.pipe("check", good + &section).gives(1, "abc: OK\n").says("WHIRLPOOL is not");
}

#[test]
fn armour_that_gpg_does_not_see_signs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("added", "");
    let (good, added) = (signed(&format!("{ABC}  abc\n")), format!("{EMPTY}  added\n"));
    for list in [
        format!(" {BEGIN}\n\n{added}{good}"),
        format!("\t{}{good}", signed(&added)),
        format!("\n\u{feff}{BEGIN}\n\n{added}{good}"),
        format!("{added}{}", good.replacen("-\n", "-\0\n", 1)),
        good.replace("BEGIN PGP SIGNATURE-----\n", &format!("BEGIN PGP MESSAGE-----\n{added}")),
        signed(&format!("{ABC}  abc\n{ABC}  added\0\n")),
    ] {
        sandbox.write("list", &list);
        assert_eq!(sandbox.run("check list").says("PGP").code, Some(1), "{list}");
    }
    fails(sandbox.pipe("check", format!(" {BEGIN}\n\n{added}{good}")), "added");
}

#[test]
fn what_a_signature_does_not_cover_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "altered");
    for decoy in ["a ", "a\t", "a\r", " a"] {
        sandbox.write(decoy, "abc");
    }
    for end in [" ", "\t", "\r\r", " \r"] {
        sandbox.pipe("check", signed(&format!("{ABC}  a{end}\n"))).gives(1, "a: FAILED\n");
    }
    let list = format!("\\{ABC} bad\\escape\n{}", signed(&format!("{ABC}  a\n")));
    sandbox.pipe("check", list).gives(1, "a: FAILED\n");
}

#[test]
fn the_copy_of_a_stream_has_a_limit_and_its_own_errors() {
    let sandbox = tree();
    let endless = "yes \"#$(printf %01000d 0)\"";
    fails(sandbox.shell(&format!("{endless} | $H check --audit t")), "").says("limit of 256 MiB");
    fails(sandbox.run("check --audit t /dev/zero"), "").says("over 1 MiB");
    sandbox.shell(&format!("{endless} | head -n 5000 >>S")).gives(0, "");
    fails(sandbox.shell("cat S | TMPDIR=nowhere $H check --audit t"), "")
        .says("nowhere (see TMPDIR)");
    sandbox.shell("TMPDIR=nowhere $H check --audit t S").gives(0, INTACT);
}

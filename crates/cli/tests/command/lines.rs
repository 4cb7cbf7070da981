//! `sum --lines`.

use crate::support::*;

fn digests(algorithm: &str, lines: &[impl AsRef<[u8]>]) -> String {
    lines.iter().map(|line| digest(algorithm, line.as_ref()) + "\n").collect()
}

#[test]
fn each_line_has_its_digest_however_the_file_was_saved() {
    let sandbox = Sandbox::new();
    let expected = digests("sha256", &["één", "", "a\rb", " z"]);
    let marked = "\u{feff}één\r\n\r\na\rb\r\n z\r\n";
    let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    for text in
        ["één\n\na\rb\n z\n".as_bytes(), "één\n\r\na\rb\n z".as_bytes(), marked.as_bytes(), &utf16]
    {
        sandbox.write("in", text);
        sandbox.run("sum --lines in").gives(0, &expected).silently();
        sandbox.shell("cat in | $H sum --lines - in").gives(0, expected.repeat(2));
    }
    sandbox.write("in", b"\xff\0\r");
    sandbox.run("sum --lines -a sha512 in").gives(0, digests("sha512", &[b"\xff\0\r"]));
    sandbox.shell(": | $H sum --lines").gives(0, "").silently();
    sandbox
        .run("sum --lines --base64 abc")
        .gives(0, "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=\n");
}

#[test]
fn many_lines_of_any_length_keep_their_order() {
    let sandbox = Sandbox::new();
    let len = |n: usize| if n % 9000 == 8999 { 7 * n } else { n % 150 };
    let lines = Vec::from_iter((0..30_000).map(|n| format!("{n}{}", "x".repeat(len(n)))));
    sandbox.write("in", lines.join("\r\n"));
    let expected = digests("sha256", &lines);
    for threads in [1, 2, 9] {
        sandbox.run(&format!("sum --lines --threads {threads} in -o out")).gives(0, "");
        assert!(sandbox.read("out") == expected, "{threads}");
    }
}

#[test]
fn a_bad_input_ends_the_run_after_the_lines_before_it() {
    let sandbox = Sandbox::new();
    let abc = format!("{ABC}\n");
    sandbox
        .shell("{ echo abc; cat /dev/zero; } | $H sum --lines")
        .gives(1, &abc)
        .says("line 2 is over the limit of 16 MiB");
    sandbox.run("sum --lines abc gone abc").gives(1, &abc).says("gone: No such file");
    sandbox.run("sum --lines .").gives(1, "").says("Is a directory");
    sandbox.shell("$H sum --lines abc >/dev/full").gives(1, "").says("write error");
    for script in [
        "$H sum --lines abc >>abc",
        "$H sum --lines <abc >>abc",
        "$H sum --lines abc -o abc --force",
    ] {
        sandbox.shell(script).gives(1, "").says("is also");
        assert_eq!(sandbox.read("abc"), "abc");
    }
}

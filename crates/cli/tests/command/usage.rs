//! What the command says to someone who has not learnt it yet, or who slips.

use std::collections::BTreeSet;

use crate::oracle::installed;
use crate::support::*;

/// Each place where a command line can hold text that a message then quotes.
const SLOTS: [&str; 12] = [
    "@",
    "--@",
    "help @",
    "sum --@",
    "sum @",
    "sum -a @",
    "sum -a sha256-x1@",
    "sum --threads @",
    "sum --tag=@",
    "sum -o @/x abc",
    "check --audit @ abc",
    "completions @",
];

fn complaint(slot: &str, text: &str) -> String {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(BINARY);
    command.args(slot.split(' ').map(|word| word.replace('@', text)));
    Ran::from(finish(command.spawn().unwrap(), b"")).gives(1, "").err
}

#[test]
fn messages_show_control_characters_as_text() {
    for slot in SLOTS {
        let message = complaint(slot, "x\x1b]0;title\x07\u{9b}\r\u{202e}\nforged");
        let raw = ['\x1b', '\x07', '\u{9b}', '\r', '\u{202e}'];
        assert!(!message.contains(raw) && !message.contains("\nforged"), "{slot}: {message:?}");
        assert!(message.contains("title"), "{slot}: {message:?}");
    }
}

#[test]
fn messages_stay_short() {
    for slot in SLOTS {
        let message = complaint(slot, &"x".repeat(100_000));
        assert!((1..1000).contains(&message.len()), "{slot}: {} bytes", message.len());
    }
    let ran = Sandbox::new().pipe("check --status", format!("{ABC}  {}\n", "x".repeat(900_000)));
    assert!(ran.gives(1, "").says("more bytes]").err.len() < 1000);
}

#[test]
fn a_bad_value_is_shown_even_if_it_is_not_text() {
    Sandbox::new().shell(r#"$H sum -a "$(printf '\377')""#).gives(1, "").says("UTF-8");
}

#[test]
fn json_escapes_are_those_of_the_first_release() {
    let sandbox = Sandbox::new();
    sandbox.write("d/\x08\t\n\x0c\r\x1b\x7f\u{9b}\u{202e}\"\\é", "abc");
    let name = r#"d/\u0008\u0009\u000a\u000c\u000d\u001b\u007f\u009b\u202e\"\\é"#;
    let line = sandbox.run("sum --json -r d").out;
    let start = format!(r#"{{"path":"{name}","algorithm":"sha256","digest":"{ABC}""#);
    assert!(line.starts_with(&start), "{line}");
}

#[test]
fn a_file_in_place_of_a_subcommand_points_to_sum() {
    let sandbox = Sandbox::new();
    sandbox.write("sums", "");
    for first in ["abc", "sums", "missing.iso", "-r"] {
        sandbox.run(first).gives(1, "").says(&format!("'hashlanes sum {first}'"));
    }
    sandbox.run("audit d").gives(1, "").says("check --audit DIR");
    sandbox.run("update d").gives(1, "").says("--update LIST");
    assert!(!sandbox.run("chekc").gives(1, "").says("'check'").err.contains("to hash"));
}

#[test]
fn bash_completes_file_names_options_and_algorithms() {
    let sandbox = Sandbox::new();
    if !installed("bash") {
        return;
    }
    sandbox.write("a b", "");
    sandbox.write(
        "try",
        r#"source <("$H" completions bash); COMP_WORDS=(hashlanes "$@") COMP_CWORD=$#
        _hashlanes hashlanes "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort"#,
    );
    for (words, offered) in [
        ("sum ''", "a b\nabc\ntry\n"),
        ("sum -r a", "a b\nabc\n"),
        ("check abc t", "try\n"),
        ("sum --thr", "--threads\n"),
        ("sum -a sha38", "sha384\n"),
        ("su", "sum\n"),
    ] {
        sandbox.shell(&format!("bash try {words}")).gives(0, offered).silently();
    }
}

#[test]
fn the_help_the_manual_page_and_the_reference_have_every_option() {
    let sandbox = Sandbox::new();
    let options = |text: &str| -> BTreeSet<String> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        words
            .filter(|word| word.starts_with("--") && !word.ends_with('-'))
            .map(String::from)
            .collect()
    };
    // Completions offer even the options that one subcommand's help hides.
    let script = sandbox.run("completions bash").out;
    let all = options(script.lines().find(|line| line.contains("--ignore-missing")).unwrap());
    assert!(all.contains("--update") && all.contains("--audit"));
    let help = sandbox.run("sum --help").out + &sandbox.run("check --help").out;
    let page = sandbox.run("man").out.replace(r"\-", "-").replace(r"\fB", "");
    let reference = include_str!("../../../../docs/reference/command.md");
    for text in [&help, &page, reference] {
        assert_eq!(Vec::from_iter(all.difference(&options(text))), [""; 0]);
    }
    assert_eq!(Vec::from_iter(options(reference).difference(&all)), ["--length"]);
}

#[test]
fn the_examples_of_the_help_work_and_are_in_the_manual_page() {
    let sandbox = Sandbox::new();
    sandbox.write("disk.iso", "abc");
    sandbox.write("photos/a.jpg", "");
    sandbox.write("backup/a.jpg", "");
    let help = ["", "sum", "check", "diff"]
        .map(|name| sandbox.run(&format!("{name} --help")).out)
        .concat();
    let page = sandbox.run("man").out.replace(r"\-", "-");
    let examples: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("    hashlanes ")).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let ran = sandbox.run(&example.replace("DIGEST", ABC));
        assert_eq!(ran.code, Some(0), "{example}: {}", ran.err);
        assert!(page.contains(example), "{example}");
    }
}

//! The examples of `--help` and of the manual page: what each is for, and the command.

type Examples = &'static [(&'static str, &'static str)];

pub const FIRST: Examples = &[SUM[0], SUM[1], CHECK[0]];

pub const SUM: Examples = &[
    ("Print the SHA-256 of a file", "hashlanes sum disk.iso"),
    ("List every file under a directory", "hashlanes sum -r photos -o SHA256SUMS"),
    (
        "Keep a list up to date, reading only what changed",
        "hashlanes sum -r photos --update photos.sha256",
    ),
    ("Write disk.iso.sha256", "hashlanes sum --sidecars disk.iso"),
    (
        "Write two lists from one read",
        "hashlanes sum -r photos -a sha256,sha512 -o SHA256SUMS -o SHA512SUMS",
    ),
    ("Print one digest for a whole directory", "hashlanes sum --tree photos"),
];

pub const CHECK: Examples = &[
    ("Check the files of a list, and print only failures", "hashlanes check --quiet SHA256SUMS"),
    (
        "Check a download against a digest from a web page",
        "hashlanes check --expect DIGEST disk.iso",
    ),
    (
        "Compare a copy with the list, and tell moved files from lost ones",
        "hashlanes check --audit backup --strip-prefix photos --moves SHA256SUMS",
    ),
    ("Check a twelfth of an archive", "hashlanes check --shard 3/12 SHA256SUMS"),
    ("Check only the files that you have", "hashlanes check --ignore-missing SHA256SUMS"),
];

pub const DIFF: Examples =
    &[("Show how a copy differs from its original", "hashlanes diff photos backup")];

pub fn help(examples: Examples) -> String {
    let lines = examples.iter().map(|(purpose, command)| format!("\n  {purpose}:\n    {command}"));
    format!("Examples:{}", String::from_iter(lines))
}

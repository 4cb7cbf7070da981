//! Options that parse, but make no sense together.

use clap::ArgMatches;

use super::grammar::SumArgs;

/// The message of the first rule that `args` break.
pub fn first(args: &SumArgs, matches: &ArgMatches) -> Option<&'static str> {
    let SumArgs { writing, choosing, reading, updating, gnu, checking } = args;
    let (check, update) = (gnu.check, updating.update.is_some());
    let (audit, expect) = (checking.audit.is_some(), checking.expect.is_some());
    let (strips, only) = (checking.strip_prefix.is_some(), !checking.only.is_empty());
    let (output, from_file) = (!writing.output.is_empty(), choosing.files0_from.is_some());
    let walks = choosing.recursive || choosing.tree || audit;
    let names_files = (choosing.recursive || from_file || !gnu.files.is_empty())
        && gnu.files.iter().all(|name| name != "-");
    let formats = gnu.binary || gnu.text || gnu.tag;
    let jobs = [check, update, choosing.tree && !check, writing.lines, writing.sidecars];
    let rules = [
        (
            gnu.tag && gnu.text && matches.index_of("text") > matches.index_of("tag"),
            "--tag does not support --text mode",
        ),
        (
            !check && !update && gnu.quiet,
            "--quiet is meaningful only when verifying checksums, or with --update",
        ),
        (
            !check && (gnu.ignore_missing || gnu.status || gnu.strict || gnu.warn),
            "--ignore-missing, --status, --strict and --warn are meaningful only when verifying checksums",
        ),
        (
            !check && (audit || expect || strips || only || checking.lenient),
            "--audit, --expect, --lenient, --only and --strip-prefix are meaningful only when verifying checksums",
        ),
        (
            check && (formats || gnu.zero && !checking.own_command),
            "--binary, --text, --tag and --zero are meaningless when verifying checksums",
        ),
        (
            check && writing.base64,
            "--base64 is meaningless when verifying checksums, which may be in either form",
        ),
        (
            check && choosing.recursive,
            "--recursive is meaningless when verifying checksums; see --audit",
        ),
        (check && from_file, "--files0-from is meaningless when verifying checksums"),
        (
            jobs.iter().filter(|&&job| job).count() > 1,
            "--check, --update, --tree, --lines and --sidecars are different jobs",
        ),
        (
            writing.json && (gnu.tag || gnu.zero && !check),
            "--json does not support --tag or --zero",
        ),
        (
            from_file && !gnu.files.is_empty(),
            "--files0-from cannot be combined with names on the command line",
        ),
        (
            choosing.tree && reading.follow,
            "--tree does not support --follow: it hashes the links themselves",
        ),
        (reading.follow && !walks, "--follow needs --recursive or --audit"),
        (!reading.exclude.is_empty() && !walks, "--exclude needs --recursive, --tree or --audit"),
        (
            !reading.exclude_from.is_empty() && !walks,
            "--exclude-from needs --recursive, --tree or --audit",
        ),
        (reading.gitignore && !walks, "--gitignore needs --recursive, --tree or --audit"),
        (checking.moves && !audit, "--moves needs --audit"),
        (audit && choosing.tree, "--audit does not support --tree"),
        (audit && gnu.ignore_missing, "--audit does not support --ignore-missing"),
        (
            audit && choosing.directory.is_some(),
            "--audit does not support -C: names start in its own DIR",
        ),
        (
            expect && (audit || strips || only || gnu.zero || choosing.shard.is_some()),
            "--expect reads no list, so it does not support --audit, --only, --shard, --strip-prefix or --zero",
        ),
        (!update && updating.prune, "--prune needs --update"),
        (!update && (updating.accept || updating.dry_run), "--accept and --dry-run need --update"),
        (update && output, "--update does not support -o: it writes to its LIST"),
        (
            update && choosing.shard.is_some(),
            "--update does not support --shard: only one update of a list runs at a time",
        ),
        (
            updating.update.as_ref().is_some_and(|list| list.as_os_str() == "-"),
            "--update needs a file, not standard output",
        ),
        (update && !names_files, "--update needs -r or the names of files, not standard input"),
        (updating.prune && !choosing.recursive, "--prune needs --recursive"),
        (
            writing.force && !(output || writing.sidecars || updating.prune),
            "--force needs -o, --sidecars or --prune",
        ),
        (writing.sidecars && (output || gnu.zero), "--sidecars does not support -o or --zero"),
        (
            writing.sidecars && !names_files,
            "--sidecars needs -r or the names of files, not standard input",
        ),
        (
            writing.lines
                && (formats
                    || gnu.zero
                    || writing.json
                    || choosing.recursive
                    || choosing.shard.is_some()),
            "--lines prints bare digests, so it does not support -b, -t, -z, -r, --tag, --json or --shard",
        ),
    ];
    rules.into_iter().find_map(|(broken, message)| broken.then_some(message))
}

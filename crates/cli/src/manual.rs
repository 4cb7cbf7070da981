//! Shell completions and the manual page, both made from the command line's grammar.

use std::io;

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use clap_mangen::Man;
use hashlanes::Algorithm;

use crate::args::{Cli, examples};

const CLOSING_SECTIONS: &str = r#".SH "EXIT STATUS"
1 for a usage error, a verdict other than OK, a bad line in a list, a suspect file, trees that differ, an unreadable file or list, a failed write, or a file that \-o or \-\-update refused to replace; else 0.
.SH ENVIRONMENT
.TP
.B HASHLANES_BACKEND
Caps the back end: portable, sse, avx2, avx512 or neon. A suffix turns single features off, as in avx2,\-sha.
.TP
.B NO_COLOR
Turns colour off, unless it is empty.
.SH NOTES
Started under the name md5sum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum or b2sum, it is that GNU command, with GNU's options and lines only.
As shasum, it takes \-a and the options that shasum shares with those commands.
.SH "SEE ALSO"
.BR sha256sum (1)
"#;

/// The generated function offers only options where a name belongs, so this one corrects it.
const BASH_FILE_NAMES: &str = r#"
_hashlanes() {
    _hashlanes_options "$@"
    local word=${COMP_WORDS[COMP_CWORD]} name
    case ${COMP_WORDS[1]} in sum | check | diff) ;; *) return 0 ;; esac
    if [[ $COMP_CWORD -gt 1 && $word != -* && ${COMPREPLY[0]:--} == [-[]* ]]; then
        COMPREPLY=()
        while IFS= read -r name; do COMPREPLY+=("$name"); done < <(compgen -f -- "$word")
        compopt -o filenames 2>/dev/null
    fi
    return 0
}
"#;

pub fn completions(shell: Shell) -> Vec<u8> {
    // Only here: `-a` takes more names than can be listed.
    let names = PossibleValuesParser::new(Algorithm::all().map(|algorithm| algorithm.to_string()));
    let offer_names = |command: clap::Command| {
        command.mut_arg("algorithm", |arg| arg.value_parser(names.clone()))
    };
    let mut command =
        Cli::command().mut_subcommand("sum", offer_names).mut_subcommand("check", offer_names);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "hashlanes", &mut script);
    if shell == Shell::Bash {
        let options =
            String::from_utf8_lossy(&script).replacen("_hashlanes()", "_hashlanes_options()", 1);
        script = (options + BASH_FILE_NAMES).into_bytes();
    }
    script
}

/// One page, with a section for each subcommand.
pub fn page() -> io::Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let whole = Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    for subcommand in
        command.get_subcommands().flat_map(|own| [own].into_iter().chain(own.get_subcommands()))
    {
        let part = Man::new(subcommand.clone());
        let mut text = Vec::new();
        part.render_description_section(&mut text)?;
        part.render_synopsis_section(&mut text)?;
        part.render_options_section(&mut text)?;
        let heading =
            format!(".SH \"{}\"", subcommand.get_bin_name().unwrap_or_default().to_uppercase());
        let text = String::from_utf8_lossy(&text).replace(".SH ", ".SS ");
        page.extend(text.replacen(".SS DESCRIPTION", &heading, 1).bytes());
    }
    page.extend(b".SH EXAMPLES\n");
    for (purpose, command) in [examples::SUM, examples::CHECK, examples::DIFF].concat() {
        let (purpose, command) = (purpose.replace('-', r"\-"), command.replace('-', r"\-"));
        page.extend(format!(".TP\n.B {command}\n{purpose}.\n").bytes());
    }
    page.extend(CLOSING_SECTIONS.bytes());
    Ok(page)
}

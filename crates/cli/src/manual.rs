//! Shell completions and the manual page, both made from the command line's grammar.

use std::io;

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use clap_mangen::Man;
use hashlanes::Algorithm;

use crate::args::Cli;

const CLOSING_SECTIONS: &str = r#".SH "EXIT STATUS"
1 for a usage error, a mismatch, an unreadable file or list, a failed write, or a list with no valid line; else 0.
.SH ENVIRONMENT
.TP
.B HASHLANES_BACKEND
Caps the back end: portable, sse, avx2, avx512 or neon. A suffix turns single features off, as in avx2,\-sha.
.TP
.B NO_COLOR
Turns colour off, unless it is empty.
.SH NOTES
Started under the name sha224sum, sha256sum, sha384sum or sha512sum, it is that GNU command, with GNU's options and lines only.
.SH "SEE ALSO"
.BR sha256sum (1)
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
    page.extend(CLOSING_SECTIONS.bytes());
    Ok(page)
}

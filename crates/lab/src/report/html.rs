//! One page that needs no other file and runs no script.
//!
//! Any text may come from a file. Tables escape their own, plotters escapes that of the plots, and
//! the rest goes through [`html_text`].

use super::table::html_text;
use super::{SECTIONS, Saved, Table, VERDICT, answer, compare, noise_warning, plots, tables};
use crate::Error;
use crate::record::Run;

const HEAD: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>hashlanes bench</title>"#;

const STYLE: &str = "
body { font: 15px/1.4 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #bbb }
svg { display: block; max-width: 100%; height: auto; margin: 1.5rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .1rem .55rem; text-align: right; white-space: nowrap }
th { border-bottom: 1px solid #888 }
tbody tr:nth-child(even) { background: #f3f5f7 }
.text { text-align: left }
summary { cursor: pointer; font-weight: bold; margin: 1rem 0 }
nav { background: #f3f5f7; padding: .1rem 1rem 1rem }
nav ul { columns: 2 22rem; margin: 0; padding-left: 1.2rem }
nav li { break-inside: avoid }
nav p { font-weight: bold; margin: .8rem 0 .3rem }
.scroll { overflow-x: auto }
.note { color: #555; font-size: 13px }
.warning { background: #fff3cd; padding: .5rem }
";

/// The answer of a comparison, then a table of contents, then the verdict, plots and tables of each run.
pub fn page(runs: &[Saved]) -> Result<String, Error> {
    let (mut page, answer) = (Page::default(), answer::table(runs));
    if runs.len() > 1 {
        page.chapter("The runs side by side");
        page.tables(&[compare::legend(runs)]);
        page.tables(&compare::changes(runs));
        page.folded("Every algorithm side by side", &plots::cpu_against_cpu(runs)?);
        page.folded("Every case side by side", &[compare::every_case(runs).html()]);
    }
    for Saved { label, run } in runs {
        page.chapter(label);
        page.run(run, runs.len() == 1)?;
    }
    let answer = if answer.is_empty() { String::new() } else { answer.html() };
    let warning = |Saved { label, run }: &Saved| {
        let text = html_text(&format!("Warning for {label}: {}.", noise_warning(run)?));
        Some(format!("<p class=warning>{text}</p>"))
    };
    let (warnings, Page { contents, body, .. }) =
        (String::from_iter(runs.iter().filter_map(warning)), page);
    Ok(format!(
        "{HEAD}<style>{STYLE}</style></head><body><h1>hashlanes bench</h1>{warnings}{answer}\
         <nav aria-label=Contents>{contents}</ul></nav>{body}</body></html>"
    ))
}

/// The body so far, and a link to each of its parts.
#[derive(Default)]
struct Page {
    contents: String,
    body: String,
    parts: usize,
}

impl Page {
    fn chapter(&mut self, title: &str) {
        let (title, end) = (html_text(title), if self.contents.is_empty() { "" } else { "</ul>" });
        self.contents += &format!("{end}<p>{title}</p><ul>");
        self.body += &format!("<h2>{title}</h2>");
    }

    /// A part with no markup is left out.
    fn part(&mut self, title: &str, markup: &[String]) {
        if !markup.is_empty() {
            self.parts += 1;
            self.contents +=
                &format!("<li><a href=#part-{}>{}</a></li>", self.parts, html_text(title));
            self.body += &format!("<section id=part-{}>{}</section>", self.parts, markup.concat());
        }
    }

    fn tables(&mut self, tables: &[Table]) {
        tables.iter().for_each(|table| self.part(table.title(), &[table.html()]));
    }

    /// Markup too long to scroll past, which a click opens.
    fn folded(&mut self, title: &'static str, markup: &[String]) {
        if !markup.is_empty() {
            self.part(
                title,
                &[format!("<details><summary>{title}</summary>{}</details>", markup.concat())],
            );
        }
    }

    fn run(&mut self, run: &Run, alone: bool) -> Result<(), Error> {
        let details = tables(&SECTIONS[VERDICT..], run);
        let (machine, details) = details.split_at(1);
        self.tables(&tables(&SECTIONS[..VERDICT], run));
        self.part("The common hashes", &plots::headline(run)?);
        self.tables(machine);
        self.folded("The speed of every algorithm", &plots::speed_by_algorithm(run)?);
        self.part("Speed against length", &plots::speed_against_length(run)?);
        self.part("Predicted against measured", &plots::predicted_against_measured(run)?);
        if alone {
            self.part("This CPU against the published one", &plots::cpu_against_published(run)?);
        }
        self.tables(details);
        Ok(())
    }
}

//! A table and its forms. Any text in it may come from a file, so each form keeps text as text.

use clap::ValueEnum;
use comfy_table::{CellAlignment, TableComponent, presets};

/// How to print a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Terminal,
    Markdown,
    Csv,
}

/// A title, cells and notes. Columns of text come first, then columns of figures.
pub struct Table {
    title: String,
    text_columns: usize,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Table {
    pub(crate) fn new(title: &str, text_columns: &[&str]) -> Self {
        let table = Self {
            title: printable(title),
            text_columns: text_columns.len(),
            header: Vec::new(),
            rows: Vec::new(),
            notes: Vec::new(),
        };
        table.figures(text_columns)
    }

    /// Adds columns of figures.
    pub(crate) fn figures(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.header.extend(names.into_iter().map(|name| printable(name.as_ref())));
        self
    }

    /// Joins the same table of several runs, each with its name.
    ///
    /// `columns` names the columns to keep, in their order and with `|` between them. Those that
    /// start with `=` identify a row, those with `*` are shown for each run, and the rest once.
    /// A note is kept if it holds for every run.
    pub(crate) fn side_by_side(tables: &[(&str, Self)], columns: &str) -> Self {
        let tables: Vec<_> = tables.iter().filter(|(_, table)| !table.is_empty()).collect();
        let columns: Vec<_> = columns.split('|').collect();
        let is_key = |column: &&str| column.starts_with('=');
        let mut joined = Self::new(tables.first().map_or("", |(_, first)| &first.title), &[]);
        joined.text_columns = columns.iter().rposition(is_key).map_or(0, |last| last + 1);

        // For each key, each run's cells.
        let mut rows: Vec<(Vec<String>, Vec<Vec<String>>)> = Vec::new();
        for (n, (_, table)) in tables.iter().enumerate() {
            for cells in table.only(&columns) {
                let key = columns.iter().zip(&cells).filter(|(column, _)| is_key(column));
                let key: Vec<_> = key.map(|(_, cell)| cell.clone()).collect();
                let at = rows.iter().position(|row| row.0 == key).unwrap_or_else(|| {
                    rows.push((key, vec![vec![String::new(); columns.len()]; tables.len()]));
                    rows.len() - 1
                });
                rows[at].1[n] = cells;
            }
        }
        joined.rows = vec![Vec::new(); rows.len()];
        for (at, column) in columns.iter().enumerate() {
            match column.strip_prefix('*') {
                Some(name) => {
                    joined.header.extend(tables.iter().map(|(run, _)| format!("{name}, {run}")))
                }
                None => joined.header.push(column.trim_start_matches('=').into()),
            }
            for (row, (_, runs)) in joined.rows.iter_mut().zip(&rows) {
                let mut cells = runs.iter().map(|cells| cells[at].clone());
                match column.starts_with('*') {
                    true => row.extend(cells),
                    false => row.push(cells.find(|cell| !cell.is_empty()).unwrap_or_default()),
                }
            }
        }
        let notes = tables.iter().take(1).flat_map(|(_, first)| &first.notes);
        let shared = |note: &&String| tables.iter().all(|(_, table)| table.notes.contains(note));
        Self { notes: notes.filter(shared).cloned().collect(), ..joined }
    }

    /// The cells of these columns, row by row. A name may recur, so each is sought after the last.
    fn only(&self, columns: &[&str]) -> impl Iterator<Item = Vec<String>> {
        let mut start = 0;
        let mut find = |column: &&str| {
            let name = column.trim_start_matches(['=', '*']);
            start += self.header[start..].iter().position(|other| other == name)? + 1;
            Some(start - 1)
        };
        let places: Vec<_> = columns.iter().map(&mut find).collect();
        self.rows.iter().map(move |row| {
            places.iter().map(|place| place.map_or(String::new(), |at| row[at].clone())).collect()
        })
    }

    pub(crate) fn note(mut self, note: &str) -> Self {
        self.notes.push(printable(note));
        self
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Terminal => self.terminal(),
            Format::Markdown => self.markdown(),
            Format::Csv => self.csv(),
        }
    }

    fn terminal(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).set_style(TableComponent::HeaderLines, '-');
        table.set_header(&self.header).add_rows(&self.rows);
        for column in table.column_iter_mut().skip(self.text_columns) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        let notes: String = self.notes.iter().map(|note| format!(" {note}\n")).collect();
        format!("{}\n{}\n{notes}", self.title, table.trim_fmt())
    }

    fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            let cells: Vec<_> = cells.iter().map(|cell| markdown_text(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let figures = self.header.len() - self.text_columns;
        let rule = "|---".repeat(self.text_columns) + &"|--:".repeat(figures);
        let rows: String = self.rows.iter().map(line).collect();
        let notes: String =
            self.notes.iter().map(|note| format!("\n{}", markdown_text(note))).collect();
        let end = if notes.is_empty() { "" } else { "\n" };
        let (title, header) = (markdown_text(&self.title), line(&self.header));
        format!("**{title}**\n\n{header}{rule}|\n{rows}{notes}{end}")
    }

    fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for cells in std::iter::once(&self.header).chain(&self.rows) {
            // A spreadsheet would run such a cell as a formula. No figure starts this way.
            let guarded = |cell: &String| match cell.trim_start().starts_with(['=', '+', '-', '@'])
            {
                true => format!("'{cell}"),
                false => cell.clone(),
            };
            writer.write_record(cells.iter().map(guarded)).expect("rows match the header");
        }
        let bytes = writer.into_inner().expect("a vector takes every write");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(crate) fn html(&self) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cell = |(n, cell): (usize, &String)| {
                let class = if n < self.text_columns { " class=text" } else { "" };
                format!("<{tag}{class}>{}</{tag}>", html_text(cell))
            };
            format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let (title, notes) = (html_text(&self.title), html_text(&self.notes.join(" ")));
        let header = row("th", &self.header);
        let rows: String = self.rows.iter().map(|cells| row("td", cells)).collect();
        format!(
            "<h3>{title}</h3><div class=scroll><table><thead>{header}</thead><tbody>{rows}</tbody>\
             </table></div><p class=note>{notes}</p>\n"
        )
    }
}

/// `text` as the content of an HTML element.
pub(super) fn html_text(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}

/// `text` with no character that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let obeyed =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().fold(String::new(), |mut shown, c| {
        if obeyed(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
        shown
    })
}

fn markdown_text(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

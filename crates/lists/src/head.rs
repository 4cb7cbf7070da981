//! Choosing a list's format from its first lines, once.
//!
//! JSON, a header that fits the row below it, and a line of GNU's own each settle the matter at
//! once, so a list on a pipe is answered line by line. Otherwise each format is tried on the first
//! few digests, and the one with the fewest bad lines wins. A list that none explains is refused
//! whole, since its entries would be files that nobody listed.

use crate::body::Body;
use crate::cause::Cause;
use crate::digest::{has_digest, has_long_digest};
use crate::entry::{Event, Events};
use crate::formats::blocks::Blocks;
use crate::formats::debian::Debian;
use crate::formats::digest_first::DigestFirst;
use crate::formats::json::Json;
use crate::formats::name_first::NameFirst;
use crate::formats::table::Table;
use crate::formats::{Context, Format, foreign};
use crate::label::Label;
use crate::rules::Rules;
use crate::words::{is_comment, is_like_a_file, is_printable, split_word, trim_start};

/// How many lines with digests are enough for a trial, and how many lines may come before them.
const TRIAL_LEN: usize = 16;
const MAX_LINES: usize = 1000;
const MAX_LEN: usize = 4 << 20;
const MAX_BINARY_LINES: usize = 32;

/// A list's lines so far, while its format is unknown.
#[derive(Default)]
pub struct Head {
    lines: Vec<(u64, Vec<u8>)>,
    len: usize,
    /// Lines that are no comments, and those of them that have digests or are binary.
    others: usize,
    digests: usize,
    binary: usize,
    /// The table of the last header.
    table: Option<Table>,
}

impl Head {
    /// Takes a line that is not blank. Gives the format if that is now known.
    pub fn push(
        &mut self,
        number: u64,
        line: &[u8],
        rules: &mut Rules,
    ) -> Result<Option<Body>, Cause> {
        let sure = DigestFirst::is_sure_of(line, rules) && !line.contains(&0);
        if let Some(format) = foreign::by_line(line).filter(|_| !sure && self.digests == 0) {
            return Err(Cause::Foreign(format));
        }
        let has_digest = has_digest(line, true) && is_printable(line);
        // Of many comments, only those are kept that may prove to have a name that starts with `#`.
        let may_be_entry = || {
            line[0] == b'#' && has_digest && !has_long_digest(split_word(trim_start(&line[1..])).0)
        };
        if is_comment(line) && self.lines.len() >= MAX_LINES && !may_be_entry() {
            return Ok(None);
        }
        let above = self.lines.last().map_or((0, &[][..]), |(number, text)| (*number, &text[..]));
        let debian = Debian::starts_at(above.1, line);
        self.table = Table::with_header(above.0, above.1, line).or(self.table.take());
        self.lines.push((number, line.to_vec()));
        self.len += line.len();
        self.others += usize::from(!is_comment(line));
        self.digests += usize::from(has_digest && !is_comment(line));
        self.binary += usize::from(!is_printable(line));

        let table = self.table.clone().filter(|_| has_digest).map(|table| self.body(table));
        let is_row = |events: &Events| {
            events.iter().any(|(at, event)| *at == number && !matches!(event, Event::Bad(_)))
        };
        Ok(if Json::starts_at(line) && self.digests <= 1 && self.table.is_none() {
            Some(self.body(Json::default()))
        } else if debian {
            Some(self.body(Debian::default()))
        } else if table.is_some_and(|table| is_row(&self.trial(table, rules))) {
            self.table.take().map(|table| self.body(table))
        } else if sure {
            Some(self.body(DigestFirst::default()))
        } else if self.binary >= MAX_BINARY_LINES {
            return Err(Cause::NotAList);
        } else if self.digests >= TRIAL_LEN && self.has_entries(rules) {
            Some(self.vote(rules)?)
        } else if self.others >= MAX_LINES || self.len >= MAX_LEN {
            self.has_entries(rules).then(|| self.vote(rules)).ok_or(Cause::NotAList)?.map(Some)?
        } else {
            None
        })
    }

    fn has_entries(&self, rules: &Rules) -> bool {
        self.candidates(rules).into_iter().any(|body| count_entries(&self.trial(body, rules)) > 0)
    }

    /// The format that explains the lines best.
    pub fn vote(&self, rules: &Rules) -> Result<Body, Cause> {
        let trials: Vec<_> =
            self.candidates(rules).into_iter().map(|body| self.trial(body, rules)).collect();
        let count = |events: &Events, wanted: fn(&Event) -> bool| {
            events.iter().filter(|x| wanted(&x.1)).count()
        };
        let bad = |events: &Events| count(events, |event| matches!(event, Event::Bad(_)));
        let vague =
            |events: &Events| count(events, |event| *event == Event::Bad(Cause::NotAChecksum));
        let rank = |(_, events): &(usize, &Events)| {
            (count_entries(events) == 0, bad(events), vague(events))
        };
        let (best, events) = trials.iter().enumerate().min_by_key(rank).expect("there are formats");
        let first = self.lines.iter().find(|(_, line)| !is_comment(line));
        let files = count(
            events,
            |event| matches!(event, Event::Entry(entry) if is_like_a_file(&entry.name)),
        );
        let is_last = best == trials.len() - 1;
        match first.and_then(|(_, line)| foreign::by_failure(line)) {
            Some(format) if count_entries(events) == 0 => Err(Cause::Foreign(format)),
            // Nearly any text before a digest could be a name.
            _ if is_last && bad(events) > 0 && 2 * files < count_entries(events) => {
                Err(Cause::Foreign("in an unknown format"))
            }
            _ => Ok(self.candidates(rules).swap_remove(best)),
        }
    }

    /// In the order in which they win a tie. `NameFirst` is last.
    fn candidates(&self, rules: &Rules) -> Vec<Body> {
        let mut rows = self.lines.iter().filter(|(_, line)| has_digest(line, true)).take(TRIAL_LEN);
        let unheaded = || rows.find_map(|(_, line)| Table::with_row(line, &mut rules.clone()));
        let table = self.table.clone().or_else(unheaded).map(|table| self.body(table));
        let others = [
            self.body(DigestFirst::default()),
            self.body(Blocks::default()),
            self.body(NameFirst::default()),
        ];
        table.into_iter().chain(others).collect()
    }

    fn body(&self, format: impl Format + 'static) -> Body {
        let long = self.lines.iter().any(|(_, line)| !is_comment(line) && has_long_digest(line));
        Body::new(format, !long)
    }

    fn trial(&self, mut body: Body, rules: &Rules) -> Events {
        let (rules, mut events) = (&mut rules.clone(), Events::new());
        self.replay(&mut body, rules, &mut events);
        body.finish(&mut Context { number: 0, rules, events: &mut events });
        events
    }

    /// Gives the lines to their format.
    pub fn replay(&self, body: &mut Body, rules: &mut Rules, events: &mut Events) {
        let title =
            self.lines.iter().take(TRIAL_LEN).take_while(|(_, line)| !has_digest(line, false));
        let mut labels = title.filter_map(|(_, line)| Label::among_words(line));
        rules.named =
            rules.named.or(labels.next().filter(|first| labels.all(|other| other == *first)));
        for (number, line) in &self.lines {
            body.line(line, &mut Context { number: *number, rules, events });
        }
    }

    /// The lines that are no comments.
    pub fn others(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.lines
            .iter()
            .filter(|(_, line)| !is_comment(line))
            .map(|(number, line)| (*number, &line[..]))
    }
}

fn count_entries(events: &Events) -> usize {
    events
        .iter()
        .filter(|(_, event)| matches!(event, Event::Entry(_) | Event::Unchecked(..)))
        .count()
}

//! Lines that start with a digest or a tag: those of GNU, BSD and OpenSSL in any mix, and of fsum,
//! xxhsum, hashdeep's kin and BSD ports. Headers such as `# SHA512 HASH` may divide them.

use std::path::Path;

use super::gnu::{is_marked, split_escape, split_name, split_tag, unescape};
use super::{Context, Format};
use crate::cause::Cause;
use crate::columns::is_cut;
use crate::digest::{CRC_DIGITS, LONG_DIGITS, has_long_digest, is_hex};
use crate::entry::{Claim, Entry, Event, Form, Naming, Style};
use crate::label::Label;
use crate::rules::{Dialect, Rules};
use crate::words::{
    after_blank, is_comment, is_one_of, is_separator, number, split_word, trim, trim_start,
};

#[derive(Default)]
pub struct DigestFirst {
    /// Whether each line starts with a size, once the first has shown that.
    sized: Option<bool>,
    /// The line of a header that no digest has followed yet.
    header: Option<u64>,
}

impl Format for DigestFirst {
    fn line(&mut self, line: &[u8], context: &mut Context<'_>) -> Result<(), Cause> {
        let zero = matches!(context.rules.dialect, Dialect::Zero(_));
        if !zero && is_comment(line) {
            context.rules.section = Label::of_key(line).flatten().or(context.rules.section);
            return Ok(());
        }
        let cause = match self.entry(line, context.rules) {
            Ok((event, tagged)) => {
                // A tagged line that was cut to its tag looks like a header.
                if let Some(header) = self.header.take().filter(|_| tagged) {
                    context.give_for(header, Err(Cause::NoDigest));
                }
                return context.give(event);
            }
            Err(cause) => cause,
        };
        match (trim(line), Label::of_key(line)) {
            _ if zero => return Err(cause),
            // BSD ports have a keyword such as `$NetBSD$`, and a time.
            ([b'$', b'A'..=b'Z', .., b'$'], _) if !has_long_digest(line) => {}
            (text, _) if text.strip_prefix(b"TIMESTAMP = ").and_then(number).is_some() => {}
            (text, Some(label)) if !text.contains(&b'(') && !text.starts_with(b"\\") => {
                self.finish(context);
                self.header = self.sized.map(|_| context.number);
                context.rules.section = label;
            }
            _ => return Err(cause),
        }
        Ok(())
    }

    fn finish(&mut self, context: &mut Context<'_>) {
        self.header.take().into_iter().for_each(|at| context.give_for(at, Err(Cause::NoDigest)));
    }
}

impl DigestFirst {
    /// Whether the line is surely of this format: it is tagged, or has GNU's marker.
    pub fn is_sure_of(line: &[u8], rules: &Rules) -> bool {
        match Self::default().entry(line, &mut rules.clone()) {
            Ok((_, true)) => true,
            Ok((Event::Entry(entry), _)) => entry.style.is_some(),
            _ => false,
        }
    }

    /// The line's event, and whether it is tagged.
    fn entry(&mut self, line: &[u8], rules: &mut Rules) -> Result<(Event, bool), Cause> {
        let (escaped, line) = split_escape(trim_start(line));
        let (mut event, tagged) = match self.untagged(line, rules) {
            Ok(event) => (event, false),
            Err(cause) => {
                let (tag, rest) = split_tag(line);
                let (name, value) = split_name(trim(rest)).ok_or(cause)?;
                (tagged(tag, name, value, rules)?, true)
            }
        };
        self.sized.get_or_insert(false);
        let zero = matches!(rules.dialect, Dialect::Zero(_));
        if let Event::Entry(Entry { name, .. }) | Event::Unchecked(name, _) = &mut event
            && escaped
        {
            *name = unescape(name)?;
        }
        let event = event.with(|entry| {
            entry.naming = if escaped || zero { Naming::Exact } else { entry.naming };
            entry.style.iter_mut().for_each(|style| style.zero = zero);
        });
        Ok((event, tagged))
    }

    /// `[size] [label] digest name`
    fn untagged(&mut self, line: &[u8], rules: &mut Rules) -> Result<Event, Cause> {
        let (mut word, mut rest) = split_word(line);
        let (mut size, mut label) = (None, None);
        let sized = self.sized.unwrap_or_else(|| {
            let (second, name) = split_word(trim_start(rest));
            let is_digest = second.len() >= 2 * LONG_DIGITS && is_hex(second) && !name.is_empty();
            is_digest && number(word).is_some() && !rules.expects(word.len() / 2)
        });
        if sized {
            size = Some(number(word).ok_or(Cause::NotAChecksum)?);
            (word, rest) = split_word(trim_start(rest));
        }
        if word.len() < LONG_DIGITS && !trim_start(rest).starts_with(b"(") {
            label = rules.label(word.strip_suffix(b":").unwrap_or(word));
            if label.is_some() {
                (word, rest) = split_word(trim_start(rest));
            }
        }
        let mut claim = rules.word(label, word);
        let len = match &claim {
            Ok(claim) => claim.digest.len(),
            Err(Cause::Lacking(_) | Cause::NotAsked(_)) => word.len() / 2,
            Err(cause) => return Err(cause.clone()),
        };
        let mut name = after_blank(rest).filter(|name| !name.is_empty()).ok_or(Cause::NoName)?;
        let mut form = None;
        if let Some((own, after)) = fsum(name, rules) {
            (claim, name) = (rules.claim(Some(own), word), after);
        } else if let (time, [b' ', b' ', after @ ..]) = split_word(name)
            && is_time(time)
        {
            name = after;
        } else if !is_marked(name) && word.len() <= CRC_DIGITS && !rules.expects(len) {
            // So short a word is as likely a date or a size.
            return Err(Cause::NotAChecksum);
        } else if rules.markers.expected(len, is_marked(name)) && is_marked(name) {
            form = Some(if name[0] == b'*' { Form::Binary } else { Form::Plain });
            name = &name[1..];
        }
        if trim(name).is_empty() && (form.is_none() || rules.subject.is_some()) {
            return Err(Cause::NoName);
        }
        if label.is_some() && is_cut(trim(name)) {
            return Err(Cause::CutPath);
        }
        self.sized = Some(sized);
        let plain = size.is_none() && label.is_none();
        Ok(Event::about(name, size, [claim])?.with(|entry| {
            entry.style =
                form.filter(|_| plain).and_then(|form| style(form, word, &entry.claims[0]));
        }))
    }
}

fn tagged(tag: &[u8], name: &[u8], value: &[u8], rules: &mut Rules) -> Result<Event, Cause> {
    if is_one_of(tag, &["size"]) {
        number(value.strip_suffix(b" bytes").unwrap_or(value)).ok_or(Cause::NotAChecksum)?;
        return Ok(Event::Unchecked(name.to_vec(), Cause::NoDigest));
    }
    // `name (SHA256) = digest` has its name first, and a value with a blank has swallowed a line.
    if rules.label(tag).is_none() && (Label::of(name).is_some() || !split_word(value).1.is_empty())
    {
        return Err(Cause::NotAChecksum);
    }
    let event = Event::about(name, None, [rules.tagged(tag, value)])?;
    Ok(event.with(|entry| entry.style = style(Form::Tagged, value, &entry.claims[0])))
}

/// The style of a line whose digest is `text`, unless a writer would spell that otherwise.
pub fn style(form: Form, text: &[u8], claim: &Claim) -> Option<Style> {
    let len = claim.digest.len();
    let text = match claim.digest.parts() {
        Some(_) => &text[..text.iter().rposition(|&byte| byte == b'-')?],
        None => text,
    };
    let base64 = text.len() != 2 * len || text.ends_with(b"=");
    let standard = || text.len() == 4 * len.div_ceil(3) && !text.iter().any(|x| b"-_".contains(x));
    (!base64 || standard()).then_some(Style { form, base64, zero: false })
}

/// The label and the name in fsum's `?SHA256*name`.
fn fsum<'a>(text: &'a [u8], rules: &mut Rules) -> Option<(Label, &'a [u8])> {
    let (tag, rest) = split_tag(text.strip_prefix(b"?")?);
    Some((rules.label(tag)?, rest.strip_prefix(b"*")?))
}

/// The column of `md5deep -t`, such as `2021:04:05:09:30:12`.
fn is_time(word: &[u8]) -> bool {
    word.len() == 19 && word.split(|&byte| byte == b':').filter_map(number).count() == 6
}

impl Entry {
    /// The entry that this would be if its name began with further columns: a size, a dash or more
    /// digests. GNU takes those for part of the name, and only the disk can show that it is wrong.
    pub fn without_columns(&self) -> Option<Self> {
        let mut rules = Rules::new(Dialect::default(), Path::new(""));
        let (mut entry, mut name) = (self.clone(), trim_start(&self.name));
        while let (word, rest @ [_, _, ..]) = split_word(name) {
            if let Some(size) = number(word).filter(|_| entry.size.is_none()) {
                entry.size = Some(size);
            } else if word.len() > LONG_DIGITS && entry.claims.len() < 32 {
                let Ok(claim) = rules.word(None, word) else { break };
                entry.claims.push(claim);
            } else if !is_separator(word) {
                break;
            }
            name = trim_start(rest);
        }
        (name.len() < trim_start(&self.name).len()).then(|| Self { name: name.to_vec(), ..entry })
    }
}

//! From bytes to lines of bounded length, by way of UTF-16 if a byte-order mark says so.

use super::MAX_LINE_LEN;

pub struct TooLong;

#[derive(Clone, Copy)]
enum Encoding {
    Undecided,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Lines {
    encoding: Encoding,
    /// Part of a byte-order mark or of a UTF-16 character.
    undecoded: Vec<u8>,
    partial: Vec<u8>,
}

impl Lines {
    pub fn new(allow_utf16: bool) -> Self {
        let encoding = if allow_utf16 { Encoding::Undecided } else { Encoding::Bytes };
        Self { encoding, undecoded: Vec::new(), partial: Vec::new() }
    }

    /// Calls `line` for each line that `bytes` completes, without its LF. No bytes mean the end.
    pub fn feed(&mut self, bytes: &[u8], mut line: impl FnMut(&[u8])) -> Result<(), TooLong> {
        let end = bytes.is_empty();
        if let Encoding::Bytes = self.encoding {
            self.split(bytes, &mut line)?;
        } else {
            self.undecoded.extend(bytes);
            let text = self.decode(end);
            self.split(&text, &mut line)?;
        }
        if end && !self.partial.is_empty() {
            line(&self.partial);
        }
        Ok(())
    }

    fn decode(&mut self, end: bool) -> Vec<u8> {
        if let Encoding::Undecided = self.encoding {
            // The mark decodes to U+FEFF, which is dropped with UTF-8's.
            self.encoding = match self.undecoded[..] {
                [0xff | 0xfe] if !end => return Vec::new(),
                [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Bytes,
            };
        }
        let Encoding::Utf16(unit) = self.encoding else {
            return std::mem::take(&mut self.undecoded);
        };
        let mut units: Vec<_> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
        if !end {
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
        }
        self.undecoded.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if end && !self.undecoded.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text.into_bytes()
    }

    fn split(&mut self, text: &[u8], line: &mut impl FnMut(&[u8])) -> Result<(), TooLong> {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            let whole = piece.strip_suffix(b"\n");
            if self.partial.len() + whole.unwrap_or(piece).len() > MAX_LINE_LEN {
                return Err(TooLong);
            }
            match whole {
                None => self.partial.extend(piece),
                Some(whole) if self.partial.is_empty() => line(whole),
                Some(rest) => {
                    self.partial.extend(rest);
                    line(&self.partial);
                    self.partial.clear();
                }
            }
        }
        Ok(())
    }
}

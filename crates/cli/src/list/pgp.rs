//! The wrapper of a PGP clear-signed message. The signature is not checked.

/// Only the first message counts: anyone can append a second.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Armor {
    #[default]
    Before,
    Headers,
    Body,
    Signature,
    After,
}

pub enum Place<'a> {
    /// A line to parse, less its dash escape.
    Text(&'a [u8]),
    Begin,
    BodyEnd,
    /// A header, or part of the signature.
    Armor,
}

impl Armor {
    pub fn place<'a>(&mut self, line: &'a [u8]) -> Place<'a> {
        let (next, place) = match (*self, line.trim_ascii()) {
            (Self::Before, b"-----BEGIN PGP SIGNED MESSAGE-----") => (Self::Headers, Place::Begin),
            (Self::Headers, b"") => (Self::Body, Place::Armor),
            (Self::Headers | Self::Body, b"-----BEGIN PGP SIGNATURE-----") => {
                (Self::Signature, Place::BodyEnd)
            }
            (Self::Body, _) => (Self::Body, Place::Text(line.strip_prefix(b"- ").unwrap_or(line))),
            (Self::Signature, b"-----END PGP SIGNATURE-----") => (Self::After, Place::Armor),
            (Self::Headers | Self::Signature, _) => (*self, Place::Armor),
            (Self::Before | Self::After, _) => (*self, Place::Text(line)),
        };
        *self = next;
        place
    }

    pub fn is_open(self) -> bool {
        !matches!(self, Self::Before | Self::After)
    }

    pub fn is_closed(self) -> bool {
        self == Self::After
    }
}

//! The names of algorithms, as lists spell them, and which algorithms a length may stand for.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use hashlanes_registry::Algorithm;

use crate::cause::Cause;
use crate::words::is_one_of;

const MAX_TAG_LEN: usize = 32;

/// The algorithms that an unnamed digest may have, the likeliest of each length first. No others
/// are guessed, or the weakest of all would decide.
const COMMON: &[&str] = &[
    "sha256",
    "sha512",
    "sha384",
    "sha224",
    "sha1",
    "md5",
    "crc32",
    "crc32c",
    "blake3",
    "blake2b",
    "sha3-256",
    "sha3-512",
    "sha3-384",
    "sha3-224",
    "blake2b-256",
    "blake2b-384",
    "blake2b-224",
    "blake2b-160",
    "blake2b-128",
    "sha512-256",
    "sha512-224",
    "xxh32",
    "xxh64",
    "xxh3",
    "xxh128",
    "crc64nvme",
];

/// Other programs' names for our algorithms, as [`letters`] gives them.
const ALIASES: &[(&str, &str)] = &[
    ("sha512t256", "sha512-256"),
    ("sha512t224", "sha512-224"),
    ("skein256", "skein256-256"),
    ("skein512", "skein512-512"),
    ("blake2b512", "blake2b"),
    ("blake3256", "blake3"),
    ("crc32b", "crc32"),
    ("kangarootwelve", "kt128"),
    ("k12", "kt128"),
    ("xxhash32", "xxh32"),
    ("xxhash64", "xxh64"),
    ("xxhash128", "xxh128"),
    ("xxh364", "xxh3"),
    ("xxh3128", "xxh128"),
];

/// Well-known algorithms, with their digest lengths. One that this build lacks must be recognised
/// all the same, or its digests would be taken for those of another.
const WELL_KNOWN: &[(usize, &str)] = &[
    (4, "CRC32 CRC32C XXH32 ADLER32"),
    (8, "CRC64 XXH64 XXH3 XXH64LE MACTRIPLEDES"),
    (16, "MD2 MD4 MD5 ED2K XXH128 XXH128LE RMD128 RIPEMD128 SNEFRU128"),
    (20, "SHA1 RMD160 RIPEMD160 HAS160 BTIH QUICKXOR"),
    (24, "TIGER TIGER192"),
    (32, "BLAKE2S BLAKE2S256 BLAKE2SP BLAKE3 SM3 GOST GOST94 GOST12256 STREEBOG256 RIPEMD256"),
    (32, "SHAKE128 SNEFRU256 EDONR256"),
    (40, "RIPEMD320"),
    (64, "WHIRLPOOL BLAKE2BP GOST12512 STREEBOG512 SHAKE256 EDONR512"),
    (128, "SKEIN1024"),
];

fn well_known() -> impl Iterator<Item = (&'static str, usize)> {
    WELL_KNOWN.iter().flat_map(|&(len, names)| names.split(' ').map(move |name| (name, len)))
}

/// Words that stand around an algorithm's name and add nothing to it.
const FILLERS: [&str; 9] =
    ["hash", "hashes", "checksum", "checksums", "sum", "sums", "digest", "digests", "files"];

/// What a word says about the algorithm of a digest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Exact(Algorithm),
    /// The start of the names in a family, in which the digest's length selects one.
    Family(&'static str),
    Lacking(&'static str, usize),
}

impl Label {
    pub fn of(word: &[u8]) -> Option<Self> {
        if !(is_tag(word) && may_be_name(word)) {
            return None;
        }
        let letters = letters(word);
        match &letters[..] {
            "sha" | "sha2" => Some(Self::Family("sha")),
            "sha3" => Some(Self::Family("sha3-")),
            "blake2" | "blake2b" => Some(Self::Family("blake2b-")),
            "xxh" | "xxhash" => Some(Self::Family("xxh")),
            "etag" => algorithm_of_tag(b"s3-etag").map(Self::Exact),
            _ => algorithm_of_tag(word).map(Self::Exact).or_else(|| {
                let known = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(&letters);
                let (name, len) = well_known().find(known)?;
                Some(name.parse().map_or(Self::Lacking(name, len), Self::Exact))
            }),
        }
    }

    /// Also the looser words of file names and headers: `SHA512SUMS`, `b2sum`, `Checksums-Sha1`.
    pub fn suggested_by(word: &[u8]) -> Option<Self> {
        let word = word.get(..MAX_TAG_LEN + 1).unwrap_or(word).to_ascii_lowercase();
        let stem = FILLERS.iter().filter_map(|end| word.strip_suffix(end.as_bytes())).min();
        Self::of(match stem.unwrap_or(&word) {
            b"b2" => b"blake2b",
            b"b3" | b"bk3" => b"blake3",
            b"sfv" | b"crc" => b"crc32",
            stem => stem,
        })
    }

    /// The one algorithm that `text` names among other words, as in `manifest-sha3-256` and
    /// `Hash (md5)`. Only a well-known name is likely to mean an algorithm there.
    pub fn among_words(text: &[u8]) -> Option<Self> {
        let words = text.split(|byte| !byte.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(32).collect();
        let familiar = |label: &Self| !matches!(label, Self::Exact(rare) if !is_common(*rare));
        let (mut rest, mut found) = (&words[..], None);
        while !rest.is_empty() {
            let longest = (1..=rest.len().min(3)).rev().find_map(|len| {
                Some((len, Self::suggested_by(&rest[..len].join(&b'-')).filter(familiar)?))
            });
            rest = &rest[longest.map_or(1, |(len, _)| len)..];
            match (found, longest) {
                (Some(first), Some((_, second))) if first != second => return None,
                (_, longest) => found = found.or(longest.map(|(_, label)| label)),
            }
        }
        found
    }

    /// What a key or a header, such as `SHA-256 checksum:`, says of the digests that follow. The
    /// inner `None` is one that names no algorithm, such as `Checksums:`.
    pub fn of_key(text: &[u8]) -> Option<Option<Self>> {
        if text.len() > 2 * MAX_TAG_LEN || text.contains(&b'.') {
            return None;
        }
        let words = text.split(|byte| !byte.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        words.first()?;
        let words: Vec<_> = words.into_iter().filter(|word| !is_filler(word)).collect();
        if words.is_empty() { Some(None) } else { Self::suggested_by(&words.join(&b'-')).map(Some) }
    }

    /// The algorithm that this label means for a digest of `len` bytes, if it can mean one.
    pub fn fit(self, len: usize) -> Option<Result<Algorithm, Cause>> {
        match self {
            Self::Exact(algorithm) => (algorithm.digest_len() == len).then_some(Ok(algorithm)),
            Self::Lacking(name, own) => (own == len).then(|| Err(Cause::Lacking(name.into()))),
            Self::Family("sha") if len == 20 => Self::of(b"sha1")?.fit(len),
            Self::Family("xxh") => Self::of(format!("xxh{}", 8 * len).as_bytes())?.fit(len),
            Self::Family(start) => match algorithm_of_tag(format!("{start}{}", 8 * len).as_bytes())
            {
                Some(algorithm) => Self::Exact(algorithm).fit(len),
                None if start == "blake2b-" => Some(Err(Cause::Lacking("BLAKE2B".into()))),
                None => None,
            },
        }
    }
}

/// Whether some name starts as `word` does. Most words are prose, and looking one up is slow.
fn may_be_name(word: &[u8]) -> bool {
    fn start(word: &[u8]) -> [Option<u8>; 3] {
        let mut letters = word.iter().filter(|byte| byte.is_ascii_alphanumeric());
        std::array::from_fn(|_| letters.next().map(u8::to_ascii_lowercase))
    }
    static STARTS: LazyLock<BTreeSet<[Option<u8>; 3]>> = LazyLock::new(|| {
        let ours = Algorithm::all().map(|algorithm| algorithm.info().name);
        let others = ALIASES.iter().map(|alias| alias.0).chain(well_known().map(|known| known.0));
        ours.chain(others).chain(["rsa", "etag"]).map(|name| start(name.as_bytes())).collect()
    });
    STARTS.contains(&start(word))
}

/// The letters and digits of a tag, in lower case.
fn letters(tag: &[u8]) -> String {
    let kept = tag.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

pub fn is_tag_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_/".contains(byte)
}

pub fn is_tag(text: &[u8]) -> bool {
    text.len() <= MAX_TAG_LEN
        && text.first().is_some_and(u8::is_ascii_alphabetic)
        && text.iter().all(is_tag_byte)
}

pub fn is_filler(word: &[u8]) -> bool {
    is_one_of(word, &FILLERS)
}

/// The algorithm that a tag names, in any case and in the spellings of OpenSSL, FreeBSD and the
/// standards: `SHA-256`, `RSA-SHA256`, `SHA2-512/256`, `SHA512t256`, `Skein512`.
pub fn algorithm_of_tag(tag: &[u8]) -> Option<Algorithm> {
    let letters = letters(is_tag(tag).then_some(tag)?);
    let name = match ALIASES.iter().find(|(alias, _)| *alias == letters) {
        Some((_, name)) => name,
        None if letters.starts_with("rsa") && tag.get(3) == Some(&b'-') => {
            str::from_utf8(&tag[4..]).ok()?
        }
        None => str::from_utf8(tag).ok()?,
    };
    name.parse().ok()
}

/// The tag of an algorithm in BSD-style lines: its name in capitals, but `BLAKE2b` as `b2sum` has it.
pub fn tag(algorithm: Algorithm) -> String {
    match algorithm.to_string().to_ascii_uppercase() {
        tag if tag == "BLAKE2B-512" => "BLAKE2b".into(),
        tag => tag.replace("BLAKE2B", "BLAKE2b"),
    }
}

fn all_common() -> &'static [Algorithm] {
    static BUILT: LazyLock<Vec<Algorithm>> =
        LazyLock::new(|| COMMON.iter().filter_map(|name| name.parse().ok()).collect());
    &BUILT
}

/// The algorithms that an unnamed digest of `len` bytes may have, likeliest first.
pub fn common(len: usize) -> impl Iterator<Item = Algorithm> {
    all_common().iter().copied().filter(move |algorithm| algorithm.digest_len() == len)
}

/// Whether other programs' lists commonly have this algorithm: MD5, SHA-1, SHA-2, SHA-3, BLAKE2b,
/// BLAKE3, xxHash or a CRC.
pub fn is_common(algorithm: Algorithm) -> bool {
    all_common().contains(&algorithm)
}

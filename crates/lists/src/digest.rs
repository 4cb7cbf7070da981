//! Digests as text: hex or base64, and after them the `-N` of an S3 upload in parts.

use base64::engine::general_purpose::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use hashlanes_core::MAX_DIGEST_LEN;
use hashlanes_registry::{Algorithm, DigestBytes};

use crate::cause::Cause;
use crate::words::{is_like_a_file, number, split_last_word, trim_end};

/// Shorter words are often hex by chance.
pub const LONG_DIGITS: usize = 16;
pub const CRC_DIGITS: usize = 8;
const MAX_PARTS: u64 = 10_000;

const ANY_PADDING: GeneralPurposeConfig =
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
const BASE64: [GeneralPurpose; 2] = [
    GeneralPurpose::new(&alphabet::STANDARD, ANY_PADDING),
    GeneralPurpose::new(&alphabet::URL_SAFE, ANY_PADDING),
];

pub fn is_hex(word: &[u8]) -> bool {
    !word.is_empty() && const_hex::check_raw(word)
}

pub fn from_hex(word: &[u8]) -> Option<DigestBytes> {
    let bytes = &mut [0; MAX_DIGEST_LEN];
    let bytes = bytes.get_mut(..word.len() / 2).filter(|_| is_hex(word))?;
    const_hex::decode_to_slice(word, bytes).ok().map(|()| DigestBytes::new(bytes))
}

/// Reads a word as a digest. `expects` says which lengths, in bytes, a label or the caller has
/// announced. Many names are valid base64, so base64 of any other length must be padded or random.
pub fn decode(word: &[u8], expects: &dyn Fn(usize) -> bool) -> Result<DigestBytes, Cause> {
    let base64 = || {
        let bytes = BASE64.iter().find_map(|engine| engine.decode(word).ok())?;
        let padded = word.ends_with(b"=");
        // Hex with a typing error can be valid base64, too.
        let hex_digits = word.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
        let like_hex = !padded && word.len() > 24 && 4 * hex_digits >= 3 * word.len();
        let evident = match padded {
            true => bytes.len() >= 4,
            false => matches!(bytes.len(), 32 | 48 | 64) && is_random(word),
        };
        let whole = padded || word.len().is_multiple_of(4) || word.len() > 20;
        let fits = (1..=MAX_DIGEST_LEN).contains(&bytes.len()) && !like_hex;
        (fits && (evident || whole && expects(bytes.len()))).then(|| DigestBytes::new(&bytes))
    };
    if let Some(digest) = from_hex(word) {
        // The base64 of a few bytes may be all hex digits.
        let short = word.len() <= LONG_DIGITS && !expects(digest.len());
        return Ok(short.then(base64).flatten().unwrap_or(digest));
    } else if is_hex(word) {
        return Err(Cause::of_length(word.len()));
    } else if word.len() > 3 * MAX_DIGEST_LEN {
        return Err(Cause::NotAChecksum);
    }
    with_parts(word, expects)
        .or_else(|| from_pairs(word).or_else(base64).map(Ok))
        .unwrap_or(Err(Cause::NotAChecksum))
}

fn with_parts(word: &[u8], expects: &dyn Fn(usize) -> bool) -> Option<Result<DigestBytes, Cause>> {
    let (text, count) = word.split_at(word.iter().rposition(|&byte| byte == b'-')?);
    let count = &count[1..];
    let is_whole = text.ends_with(b"=") || is_hex(text) && (text.len() > CRC_DIGITS || expects(4));
    if !is_whole || count.is_empty() || !count.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let digest = decode(text, expects).ok()?;
    let parts = number(count).filter(|parts| (1..=MAX_PARTS).contains(parts));
    Some(parts.map(|parts| digest.with_parts(Some(parts as u32))).ok_or(Cause::PartCount))
}

/// `ba:78:16…` from `openssl dgst -c`, or `BA-78-16…` from .NET.
fn from_pairs(word: &[u8]) -> Option<DigestBytes> {
    let pairs = || word.split(|byte| b":-".contains(byte));
    let paired = word.len() > 2 * LONG_DIGITS && pairs().all(|pair| pair.len() == 2);
    from_hex(&paired.then(|| pairs().flatten().copied().collect::<Vec<_>>())?)
}

/// Base64 changes between capitals, small letters and digits at nearly two places in three. Words
/// that people make up do so at about one in four.
fn is_random(word: &[u8]) -> bool {
    let class = |byte: u8| (byte.is_ascii_uppercase(), byte.is_ascii_lowercase());
    let changes = word.windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    word.iter().any(u8::is_ascii_uppercase) && 20 * changes >= 7 * word.len()
}

/// Whether `text` has a digest of 64 bits or more, or what damage may have left of one.
pub fn has_long_digest(text: &[u8]) -> bool {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let mut words = text.split(|byte| !is_base64(byte));
    let is_padded = |word: &[u8]| word.ends_with(b"==") && !word.starts_with(b"=");
    // gpg and OpenSSL can write hex in groups.
    let mut grouped = text.split(|byte| !byte.is_ascii_hexdigit() && !b" :".contains(byte));
    text.split(|byte| !byte.is_ascii_hexdigit()).any(|run| run.len() >= 12 && !is_date(run))
        || words.any(|word| word.len() >= 20 && is_random(word) || is_padded(word))
        || grouped.any(|run| run.iter().filter(|byte| byte.is_ascii_hexdigit()).count() >= 32)
}

fn is_date(run: &[u8]) -> bool {
    run.len() < LONG_DIGITS && run.iter().all(u8::is_ascii_digit)
}

/// Whether `text` has something like a digest. A CRC is easily a date or a word, so what is left
/// of one counts only among `crcs`.
pub fn has_digest(text: &[u8], crcs: bool) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphanumeric());
    let (before, last) = split_last_word(trim_end(text));
    let is_crc = |word: &[u8]| word.len() == CRC_DIGITS && is_hex(word);
    let mostly_hex = |word: &[u8]| {
        let digits = word.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
        digits == word.len() && digits >= 4 || digits >= 6 && digits + 2 >= word.len()
    };
    has_long_digest(text)
        || is_crc(last) && is_like_a_file(trim_end(before))
        || words.any(|word| if crcs { mostly_hex(word) } else { is_crc(word) && !is_date(word) })
}

/// S3 shows these digests in base64 only.
pub fn is_always_base64(algorithm: Algorithm) -> bool {
    algorithm.info().name.strip_prefix("s3-").is_some_and(|inner| inner != "etag")
}

pub fn encode(out: &mut Vec<u8>, digest: &DigestBytes, base64: bool) {
    if base64 {
        out.extend(STANDARD.encode(digest).bytes());
    } else {
        let start = out.len();
        out.resize(start + 2 * digest.len(), 0);
        const_hex::encode_to_slice(digest, &mut out[start..]).expect("the space was just made");
    }
    if let Some(parts) = digest.parts() {
        out.extend(format!("-{parts}").bytes());
    }
}

/// A digest as lists show it by default: in hex, except that S3's checksums are in base64.
pub fn digest_text(algorithm: Algorithm, digest: &DigestBytes) -> String {
    let mut text = Vec::new();
    encode(&mut text, digest, is_always_base64(algorithm));
    text.into_iter().map(char::from).collect()
}

//! Other crates on the lab's inputs, named `crate::algorithm`. None has a call for batches.

use hashlanes::Algorithm;
use hashlanes_lab::case::{Case, Id, Input, Kind, NODE};
use hashlanes_lab::plan::{BATCH_MAX, LENGTHS, SHORT};

const BATCHES: [(Kind, u64); 4] =
    [(Kind::Batch, NODE), (Kind::Batch, SHORT), (Kind::Uneven, BATCH_MAX), (Kind::Nodes, NODE)];

pub fn cases() -> Vec<Case> {
    use ring::digest::{SHA256, SHA512, digest};

    let input = Input::covering(&ids("").collect::<Vec<_>>());
    let rivals = [
        rival("sha2::sha256", &input, |message| <sha2::Sha256 as sha2::Digest>::digest(message)),
        rival("sha2::sha512", &input, |message| <sha2::Sha512 as sha2::Digest>::digest(message)),
        rival("ring::sha256", &input, |message| digest(&SHA256, message)),
        rival("ring::sha512", &input, |message| digest(&SHA512, message)),
        rival("sha3::keccak-256", &input, |m| <sha3::Keccak256 as sha3::Digest>::digest(m)),
        rival("blake3::blake3", &input, |message| *blake3::hash(message).as_bytes()),
    ];
    rivals.into_iter().flatten().collect()
}

fn ids(name: &str) -> impl Iterator<Item = Id> {
    let shapes = LENGTHS.map(|len| (Kind::Hash, len)).into_iter().chain(BATCHES);
    shapes.map(move |(kind, len)| Id::new(kind, name, len))
}

fn rival<D: AsRef<[u8]>>(
    name: &str,
    input: &Input,
    hash: impl Fn(&[u8]) -> D + Copy + 'static,
) -> Vec<Case> {
    if let Some(Ok(ours)) = name.rsplit("::").next().map(str::parse::<Algorithm>) {
        assert_eq!(hash(b"abc").as_ref(), &ours.digest(b"abc")[..], "{name} is another function");
    }
    let case = |id: Id| match id.kind {
        Kind::Hash => Case::hashing(id, input, move |messages| [hash(messages[0])]),
        _ => Case::hashing(id, input, move |all| all.iter().map(|m| hash(m)).collect::<Vec<_>>()),
    };
    ids(name).map(case).collect()
}

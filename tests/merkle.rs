//! Merkle trees against their definitions, Certificate Transparency's vectors and Bitcoin's blocks.

use hashlanes::{Digest, MerkleKind, MerkleRoot, MerkleTree, Sha256, Sha256d, Sha512};
use hashlanes_testkit::noise;

const KINDS: [MerkleKind; 3] = [MerkleKind::Plain, MerkleKind::Rfc6962, MerkleKind::Bitcoin];

fn sha256(parts: &[&[u8]]) -> [u8; 32] {
    sha2::Sha256::digest(parts.concat()).into()
}

fn leaves(count: usize) -> Vec<Vec<u8>> {
    Vec::from_iter((0..count).map(|i| noise(i as u64, 8 + i % 70)))
}

/// RFC 6962's definition, with its two prefixes as arguments.
fn root_by_definition(leaves: &[Vec<u8>], [leaf, parent]: [&[u8]; 2]) -> [u8; 32] {
    match leaves {
        [] => sha256(&[]),
        [only] => sha256(&[leaf, only]),
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            let [left, right] = [left, right].map(|half| root_by_definition(half, [leaf, parent]));
            sha256(&[parent, &left, &right])
        }
    }
}

#[test]
fn roots_follow_their_definition() {
    let all = leaves(3600);
    for count in (0..20).chain([63, 64, 65, 511, 512, 513, 1024, 1025, 1536, 2048, 3585]) {
        let leaves = &all[..count];
        let of_tree = |kind| MerkleTree::<Sha256>::new(kind, leaves).root().digest;
        let plain = root_by_definition(leaves, [b"", b""]);
        assert_eq!(hashlanes::merkle_root::<Sha256>(leaves)[..], plain, "{count}");
        assert_eq!(of_tree(MerkleKind::Plain)[..], plain, "{count}");
        let digests = hashlanes::hash_many::<Sha256>(leaves);
        assert_eq!(hashlanes::merkle_root_of_digests::<Sha256>(&digests)[..], plain, "{count}");
        let expected = root_by_definition(leaves, [&[0], &[1]]);
        assert_eq!(hashlanes::merkle_root_rfc6962::<Sha256>(leaves)[..], expected, "{count}");
        assert_eq!(of_tree(MerkleKind::Rfc6962)[..], expected, "{count}");
    }
    let pair = [sha2::Sha512::digest("a"), sha2::Sha512::digest("b")].concat();
    assert_eq!(hashlanes::merkle_root::<Sha512>(["a", "b"]), sha2::Sha512::digest(pair));
}

#[test]
fn a_proof_verifies_its_own_leaf_and_nothing_else() {
    let all = leaves(21);
    for (kind, count) in KINDS.into_iter().flat_map(|kind| (0..=21).map(move |count| (kind, count)))
    {
        let tree = MerkleTree::<Sha256>::new(kind, &all[..count as usize]);
        let root = tree.root();
        assert_eq!(tree.proof(count), None);
        for (index, leaf) in (0..count).zip(&all) {
            let proof = tree.proof(index).unwrap();
            for claimed in (0..=2 * count).chain([u64::MAX]) {
                assert_eq!(root.verify(claimed, leaf, &proof), claimed == index, "{root:?}");
            }
            assert!(!root.verify(index, &leaf[1..], &proof));
            assert!(!root.verify(index, leaf, proof.iter().chain([&root.digest])));
            for i in 0..proof.len() {
                let mut wrong = Vec::from_iter(proof.iter().map(|node| node.to_vec()));
                assert!(!root.verify(index, leaf, &wrong[..i]));
                wrong[i][31] ^= 1;
                assert!(!root.verify(index, leaf, &wrong));
                wrong[i].pop();
                assert!(!root.verify(index, leaf, &wrong));
            }
        }
    }
}

#[test]
fn a_parent_does_not_pass_for_a_leaf() {
    let tree = MerkleTree::<Sha256>::new(MerkleKind::Plain, leaves(4));
    let levels = Vec::from_iter(tree.levels());
    let (forged_leaf, proof) = (levels[0][..2].concat(), [levels[1][1]]);
    assert!(MerkleRoot { leaf_count: 2, ..tree.root() }.verify(0, &forged_leaf, proof));
    assert!(!tree.root().verify(0, &forged_leaf, proof));
}

/// The vectors are those of Certificate Transparency's own code, github.com/transparency-dev/merkle.
#[test]
fn certificate_transparency() {
    const LONGEST: &str = "606162636465666768696a6b6c6d6e6f";
    let leaves = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657", LONGEST];
    let leaves = leaves.map(|leaf| hex::decode(leaf).unwrap());
    let roots = [
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
        "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
        "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
        "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
        "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
        "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
        "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
        "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
        "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
    ];
    let tree = |count| MerkleTree::<Sha256>::new(MerkleKind::Rfc6962, &leaves[..count]);
    for (count, root) in roots.into_iter().enumerate() {
        assert_eq!(hex::encode(tree(count).root().digest), root);
        assert_eq!(hex::encode(hashlanes::merkle_root_rfc6962::<Sha256>(&leaves[..count])), root);
    }
    let leaf_1 = "96a296d224f285c67bee93c30f8a309157f0daa35dc5b87e410b78630a09cfc7";
    let leaf_4 = "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b";
    let leaves_2_and_3 = "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e";
    let leaves_6_and_7 = "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0";
    let leaves_4_to_7 = "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4";
    for (index, count, expected) in [
        (0, 1, &[][..]),
        (0, 8, &[leaf_1, leaves_2_and_3, leaves_4_to_7]),
        (5, 8, &[leaf_4, leaves_6_and_7, roots[4]]),
        (2, 3, &[roots[2]]),
        (1, 5, &[roots[1], leaves_2_and_3, leaf_4]),
    ] {
        let proof = tree(count).proof(index).unwrap();
        assert_eq!(Vec::from_iter(proof.iter().map(hex::encode)), expected);
        assert!(tree(count).root().verify(index, &leaves[index as usize], proof));
    }
}

/// Bitcoin shows its digests with their bytes reversed.
fn shown(text: &str) -> Vec<u8> {
    hex::decode(text).unwrap().into_iter().rev().collect()
}

#[test]
fn bitcoin_block_100_000() {
    let header = "0100000050120119172a610421a6c3011dd330d9df07b63616c2cc1f1cd00200000000006657a925\
                  2aacd5c0b2940996ecff952228c3067cc38d4885efb5a4ac4247e9f337221b4d4c86041b0f2b5710";
    let header = hex::decode(header).unwrap();
    let hash = shown("000000000003ba27aa200b1cecaad478d2b00432346c3f1f3986da1afd33e506");
    assert_eq!(Sha256d::digest(&header)[..], hash);
    let ids = [
        "8c14f0db3df150123e6f3dbbf30f8b955a8249b62ac1d1ff16284aefa3d06d87",
        "fff2525b8931402dd09222c50775608f75787bd2b87e56995a7bdd30f79702c4",
        "6359f0868171b1d194cbee1af2f16ea598ae8fad666d9b012c8ed2b79a236ec4",
        "e9a66845e05d5abc0ad04ec80f774a7e585c6e8db975962d069a522137b80c1d",
    ];
    let tree = MerkleTree::<Sha256d>::of_digests(MerkleKind::Bitcoin, ids.map(shown));
    assert_eq!(tree.root().digest[..], header[36..68]);
    assert!(tree.root().verify_digest(2, shown(ids[2]), tree.proof(2).unwrap()));
}

#[test]
fn a_bitcoin_block_of_five_transactions_and_its_forgery() {
    let ids = [
        "a335b243f5e343049fccac2cf4d70578ad705831940d3eef48360b0ea3829ed4",
        "d5fd11cb1fabd91c75733f4cf8ff2f91e4c0d7afa4fd132f792eacb3ef56a46c",
        "0441cb66ef0cbf78c9ecb3d5a7d0acf878bfdefae8a77541b3519a54df51e7fd",
        "1a8a27d690889b28d6cb4dacec41e354c62f40d85a7f4b2d7a54ffc736c6ff35",
        "1d543d550676f82bf8bf5b0cc410b16fc6fc353b2a4fd9a0d6a2312ed7338701",
    ];
    let ids = ids.map(shown);
    let tree = MerkleTree::<Sha256d>::of_digests(MerkleKind::Bitcoin, &ids);
    let root = shown("5766798857e436d6243b46b5c1e0af5b6806aa9c2320b3ffd4ecff7b31fd4647");
    assert_eq!(tree.root().digest[..], root);
    let branch = tree.proof(4).unwrap();
    assert_eq!((branch.len(), &branch[0][..]), (3, &ids[4][..]));
    assert!(tree.root().verify_digest(4, &ids[4], branch) && !tree.has_equal_siblings());

    // CVE-2012-2459: the last transaction twice gives the same root.
    let forged =
        MerkleTree::<Sha256d>::of_digests(MerkleKind::Bitcoin, ids.iter().chain(&ids[4..]));
    assert_eq!(forged.root().digest[..], root);
    assert!(forged.has_equal_siblings());
    assert!(!forged.root().verify_digest(5, &ids[4], forged.proof(5).unwrap()));
}

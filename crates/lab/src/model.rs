//! What a construction should cost on a CPU: the published way to predict it from the cipher
//! table, and the limits that its equations set.

use crate::primitives::ciphers::Cipher::{self, *};
use crate::primitives::ciphers::Shape;
use crate::primitives::steps::{self, latency_name, throughput_name};
use crate::record::Run;

/// A sum of cipher cases, each with its weight for one block.
type Basis = &'static [(f64, Shape)];

/// One construction, per block.
pub(crate) struct Model {
    pub(crate) name: &'static str,
    pub(crate) block_len: f64,
    cipher: Cipher,
    /// The published basis. Two give a range, for work that may or may not overlap.
    bases: &'static [Basis],
    /// Key schedules and encryptions.
    work: Shape,
    /// Products in GF(2^128), one after the other.
    products: f64,
    /// The longest path from one state to the next.
    pub(crate) chain: Chain,
}

/// Counts of the steps on a dependent path, in the order of [`LINKS`].
#[derive(Clone, Copy)]
pub(crate) struct Chain([u8; LINKS.len()]);

/// The symbol of each step in a [`Chain`], and its case.
pub(crate) const LINKS: [(char, &str); 5] = [
    ('R', steps::RIJNDAEL_ROUND),
    ('A', steps::AES_ROUND),
    ('M', steps::PRODUCT),
    ('D', steps::DOUBLE),
    ('X', steps::XOR),
];

/// What a block can run short of, and the case whose throughput is the cost of one.
pub(crate) const PORTS: [(&str, &str); 4] = [
    ("AES instructions", steps::AES_ROUND),
    ("Rijndael rounds", steps::RIJNDAEL_ROUND),
    ("Products", steps::PRODUCT),
    ("Vector instructions", steps::XOR),
];

/// `chain![14 A + 1 X]`.
macro_rules! chain {
    ($($count:literal $symbol:ident $(+)?)*) => { const {
        let mut counts = [0; LINKS.len()];
        $(counts[link(stringify!($symbol))] = $count;)*
        Chain(counts)
    } };
}

const fn link(symbol: &str) -> usize {
    let mut index = 0;
    while LINKS[index].0 as u8 != symbol.as_bytes()[0] {
        index += 1;
    }
    index
}

const fn model(
    name: &'static str,
    block_len: u8,
    cipher: Cipher,
    work: Shape,
    bases: &'static [Basis],
    chain: Chain,
) -> Model {
    Model { name, block_len: block_len as f64, cipher, bases, work, products: 0.0, chain }
}

// The paths through a cipher, from the input that comes last to the ciphertext:
//
//   a plaintext                      10 A, 14 A or 14 R
//   an AES-128 key                   11 A: ten S-boxes of the schedule, then the last round
//   either half of an AES-256 key    14 A: by the rounds, or by thirteen S-boxes and the last
//
// An XOR that could ride in a round key, as every feed-forward can, is not counted; nor are the
// shuffles into and out of a key schedule.
#[rustfmt::skip]
pub(crate) const MODELS: [Model; 17] = [
    // The plaintext and the first round key both come last, so one XOR joins them.
    model("abreast-dm", 16, Aes256, Shape(2, 2), &[&[(1.0, Shape(2, 2))]], chain![14 A + 1 X]),
    // H keys the first call, whose result keys the second.
    model("tandem-dm", 16, Aes256, Shape(2, 2), &[&[(2.0, Shape(1, 1))]], chain![28 A]),
    model("hirose", 16, Aes256, Shape(1, 2), &[&[(1.0, Shape(1, 2))]], chain![14 A + 1 X]),
    // Exchange the halves, then fix two bits of the key.
    model("mdc2-aes", 16, Aes128, Shape(2, 2),
        &[&[(1.0, Shape(2, 2))], &[(1.0, Shape(2, 0)), (1.0, Shape(0, 2))]],
        chain![11 A + 2 X]),
    // The key is the message, so only the rounds and the doubling wait.
    model("mjh", 16, Aes128, Shape(1, 2), &[&[(0.5, Shape(2, 2)), (0.5, Shape(0, 2))]],
        chain![10 A + 1 D]),
    model("mjh-double", 32, Aes256, Shape(1, 2), &[&[(0.5, Shape(2, 2)), (0.5, Shape(0, 2))]],
        chain![14 A + 1 D]),
    model("mjh-lee-stam", 32, Aes256, Shape(1, 2), &[&[(1.0, Shape(1, 2))]], chain![14 A + 1 D]),
    // V2 is the plaintext, and then waits for both products.
    Model {
        products: 2.0,
        ..model("qpb", 16, Aes256, Shape(1, 1), &[&[(1.0, Shape(1, 1))]], chain![14 A + 2 M])
    },
    model("peyrin1", 16, Aes128, Shape(3, 5),
        &[&[(1.0, Shape(3, 3))], &[(1.0, Shape(3, 3)), (1.0, Shape(0, 2))]],
        chain![11 A + 1 X]),
    model("peyrin2", 32, Aes256, Shape(3, 5),
        &[&[(1.0, Shape(3, 3))], &[(1.0, Shape(3, 3)), (1.0, Shape(0, 2))]],
        chain![14 A + 1 X]),
    model("knudsen-preneel", 32, Aes256, Shape(4, 4), &[&[(1.0, Shape(4, 4))]], chain![14 A + 1 X]),
    model("dm-rijndael256", 32, Rijndael256, Shape(1, 1),
        &[&[(0.25, Shape(4, 4))], &[(0.25, Shape(4, 0)), (1.0, Shape(0, 1))]],
        chain![14 R]),
    model("lp231", 32, Rijndael256, Shape(0, 3), &[&[(1.0, Shape(0, 2)), (1.0, Shape(0, 1))]],
        chain![28 R + 1 D]),
    model("lp362", 16, Aes128, Shape(0, 6),
        &[&[(1.0, Shape(0, 3)), (1.0, Shape(0, 2)), (1.0, Shape(0, 1))]],
        chain![30 A]),
    model("shrimpton-stam", 32, Rijndael256, Shape(0, 3),
        &[&[(1.0, Shape(0, 2)), (1.0, Shape(0, 1))]],
        chain![28 R]),
    // The table has no 6E; one and a half 4E give the published prediction.
    model("lane-star", 64, Rijndael256, Shape(0, 8), &[&[(1.5, Shape(0, 4)), (1.0, Shape(0, 2))]],
        chain![28 R + 3 X]),
    // Sum the three words, double the sum, and add it to each.
    model("luffa-star", 32, Rijndael256, Shape(0, 3), &[&[(1.0, Shape(0, 3))]], chain![14 R + 4 X]),
];

/// A least cost, in cycles per byte.
pub(crate) struct Limit {
    pub(crate) latency: f64,
    pub(crate) ports: f64,
}

impl Limit {
    pub(crate) fn cycles(&self) -> f64 {
        self.latency.max(self.ports)
    }
}

impl Model {
    pub(crate) fn of(name: &str) -> Option<&'static Self> {
        MODELS.iter().find(|model| model.name == name)
    }

    /// The least and the most cycles per byte that the published method gives for `run`'s CPU.
    pub(crate) fn predict(&self, run: &Run) -> Option<(f64, f64)> {
        let product = run.primitive(&latency_name(steps::PRODUCT))?.cycles;
        self.predict_from(
            |shape| Some(run.primitive(&self.cipher.case_name(shape))?.cycles),
            product,
        )
    }

    fn predict_from(
        &self,
        case: impl Fn(Shape) -> Option<f64>,
        product: f64,
    ) -> Option<(f64, f64)> {
        let sum = |basis: Basis| {
            let terms = basis.iter().map(|&(weight, shape)| Some(weight * case(shape)?));
            Some((terms.sum::<Option<f64>>()? + self.products * product) / self.block_len)
        };
        let (first, last) = (sum(self.bases.first()?)?, sum(self.bases.last()?)?);
        Some((first.min(last), first.max(last)))
    }

    /// The limits on `run`'s CPU. They mean nothing where AES is software.
    pub(crate) fn limit(&self, run: &Run) -> Option<Limit> {
        let cycles = |name: String| Some(run.primitive(&name).filter(|_| run.hardware_aes)?.cycles);
        let (mut latency, mut ports) = (0.0, 0.0f64);
        for (count, (_, step)) in self.chain.0.into_iter().zip(LINKS) {
            latency += f64::from(count) * cycles(latency_name(step))?;
        }
        for (count, (_, step)) in self.issued().into_iter().zip(PORTS) {
            ports = ports.max(count as f64 * cycles(throughput_name(step))?);
        }
        Some(Limit { latency: latency / self.block_len, ports: ports / self.block_len })
    }

    /// What the ciphers and products of one block issue, in the order of [`PORTS`].
    pub(crate) fn issued(&self) -> [usize; PORTS.len()] {
        let (Shape(keys, blocks), products) = (self.work, self.products as usize);
        let (key_steps, aes_rounds, wide_rounds) = match self.cipher {
            Aes128 => (10, 10 * blocks, 0),
            Aes256 => (13, 14 * blocks, 0),
            Rijndael256 => (28, 0, 14 * blocks),
        };
        // One sliced step serves up to four keys: an `aesenclast`, a shuffle and an XOR, then two
        // instructions for each pair of keys and one for each key. Half a Rijndael-256 round
        // compiles to two shuffles, an OR and an `aesenc`.
        let key_steps = key_steps * keys.div_ceil(4);
        let per_key_step = 3 + 2 * keys.div_ceil(2) + keys;
        [
            key_steps + aes_rounds + 2 * wide_rounds,
            wide_rounds,
            products,
            key_steps * per_key_step + aes_rounds + 8 * wide_rounds + 13 * products,
        ]
    }

    /// The basis as text, such as `AES-256 2 × 1K1E`.
    pub(crate) fn basis(&self) -> String {
        let term = |&(weight, shape): &(f64, Shape)| match weight {
            1.0 => shape.to_string(),
            _ => format!("{weight} × {shape}"),
        };
        let sums =
            self.bases.iter().map(|sum| sum.iter().map(term).collect::<Vec<_>>().join(" + "));
        let text = format!("{} {}", self.cipher.title(), sums.collect::<Vec<_>>().join(" to "));
        if self.products > 0.0 { format!("{text} + {} M", self.products) } else { text }
    }
}

impl Chain {
    /// The formula, such as `14 A + X`.
    pub(crate) fn formula(&self) -> String {
        let terms = self.0.iter().zip(LINKS).filter_map(|(&count, (symbol, _))| match count {
            0 => None,
            1 => Some(symbol.to_string()),
            _ => Some(format!("{count} {symbol}")),
        });
        terms.collect::<Vec<_>>().join(" + ")
    }
}

#[cfg(test)]
mod tests {
    use hashlanes::{Algorithm, Family};

    use super::*;
    use crate::published;

    #[test]
    fn the_published_table_gives_the_published_predictions() {
        let predictions = [
            ("abreast-dm", 11.1, 11.1),
            ("dm-rijndael256", 6.8, 10.2),
            ("hirose", 9.6, 9.6),
            ("knudsen-preneel", 10.6, 10.6),
            ("lane-star", 11.7, 11.7),
            ("lp231", 12.6, 12.6),
            ("lp362", 11.8, 11.8),
            ("luffa-star", 8.8, 8.8),
            ("mdc2-aes", 9.3, 11.7),
            ("mjh", 6.6, 6.6),
            ("mjh-double", 4.1, 4.1),
            ("qpb", 9.5, 9.5),
            ("peyrin1", 12.5, 16.3),
            // The study prints 10.7, which its stated basis does not give.
            ("peyrin2", 7.8, 10.4),
            ("shrimpton-stam", 12.6, 12.6),
        ];
        for (name, least, most) in predictions {
            let model = Model::of(name).unwrap();
            let found = model.predict_from(|shape| published::cipher(model.cipher, shape), 0.0);
            let (low, high) = found.unwrap();
            assert!(
                (low - least).abs() < 0.051 && (high - most).abs() < 0.051,
                "{name}: {found:?}"
            );
        }
    }

    #[test]
    fn models_agree_with_the_registry() {
        for algorithm in Algorithm::all().filter(|a| a.info().family == Family::Construction) {
            let (info, block_len) = (algorithm.info(), algorithm.block_len().unwrap());
            let Some(model) = Model::of(info.name) else { continue };
            assert_eq!(model.block_len, block_len as f64, "{algorithm}");
            assert!(info.primitive.starts_with(model.cipher.title()), "{algorithm}");
            let encrypted = model.work.1 * if model.cipher == Rijndael256 { 32 } else { 16 };
            let (hashed, per) = info.rate.unwrap();
            assert_eq!(block_len * per as usize, encrypted * hashed as usize, "{algorithm}");
        }
    }
}

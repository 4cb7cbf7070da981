//! One large message on one thread and on two.

use hashlanes::{Algorithm, Cpu};
use hashlanes_lab::case::{Case, Id, Input, Kind};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

const LEN: u64 = 256 << 20;
/// Each thread needs lanes enough to fill a kernel: 32 are two shares of the widest.
const MODES: [&str; 4] = ["sha256-x16", "sha256-x32", "mjh-lee-stam-x16", "mjh-lee-stam-x32"];

pub fn cases(cpu: Cpu) -> Result<Vec<Case>, ThreadPoolBuildError> {
    let input = Input::covering([&Id::new(Kind::Hash, "", LEN)]);
    let mut cases = Vec::new();
    for mode in MODES.iter().filter_map(|name| name.parse::<Algorithm>().ok()) {
        for threads in [1, 2] {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
            let id = Id::new(Kind::Hash, format!("{mode}/threads-{threads}"), LEN);
            cases.push(Case::hashing(id, &input, move |messages| {
                let mut hasher = mode.hasher_on(cpu);
                pool.install(|| hasher.update_parallel(messages[0]));
                [hasher.finalize()]
            }));
        }
    }
    Ok(cases)
}

//! `hashlanes list` and `hashlanes cpu`.

use hashlanes::{Algorithm, Cpu};

use crate::output::json::Object;

pub fn list(json: bool) -> Vec<u8> {
    let width = Algorithm::all().map(|algorithm| algorithm.to_string().len()).max().unwrap_or(0);
    let mut out = Vec::new();
    if !json {
        out.extend(format!("{:width$}  BITS  {:8}  SOURCE\n", "NAME", "LABEL").bytes());
    }
    for algorithm in Algorithm::all() {
        let info = algorithm.info();
        let (name, label) = (algorithm.to_string(), info.security.to_string());
        let bits = (8 * algorithm.digest_len()).to_string();
        if json {
            Object::new(&mut out)
                .text("name", name)
                .literal("digest_bits", &bits)
                .text("label", label)
                .text("source", info.source)
                .end();
        } else {
            out.extend(format!("{name:width$}  {bits:>4}  {label:8}  {}\n", info.source).bytes());
        }
    }
    out
}

pub fn cpu(in_use: Cpu) -> Vec<u8> {
    let brand =
        Cpu::brand().map_or_else(|| std::env::consts::ARCH.to_owned(), |brand| brand.to_string());
    let features: Vec<_> = Cpu::detect().features().collect();
    let features = if features.is_empty() { "none".to_owned() } else { features.join(" ") };
    let available: Vec<_> = Cpu::available().map(|cpu| cpu.to_string()).collect();
    let available = available.join(" ");
    format!(
        "cpu:       {brand}\nfeatures:  {features}\nback end:  {in_use}\navailable: {available}\n"
    )
    .into_bytes()
}

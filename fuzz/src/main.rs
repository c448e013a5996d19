//! The targets of `tests/fuzz` under libFuzzer. `TARGET` names one, and `CORPUS` the folder that gets its seeds.
#![no_main]

#[path = "../../tests/support/dice.rs"]
#[expect(dead_code, reason = "libFuzzer makes the changes")]
mod dice;
#[path = "../../tests/fuzz/generate.rs"]
mod generate;
#[path = "../../src/bin/thymos/json.rs"]
mod json;
#[path = "../../src/bin/thymos/serve/protocol/mod.rs"]
mod protocol;
#[path = "../../tests/fuzz/seeds.rs"]
mod seeds;
#[path = "../../tests/fuzz/targets.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

static TARGET: LazyLock<(&str, targets::Target)> = LazyLock::new(|| {
    let wanted = env::var("TARGET").unwrap_or_default();
    targets::TARGETS.into_iter().find(|&(name, _)| name == wanted).expect("TARGET must name a target")
});

fn sow() {
    let Some(corpus) = env::var_os("CORPUS") else { return };
    for (number, seed) in seeds::seeds(TARGET.0, &Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).expect("CORPUS must be a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    TARGET.1(bytes);
});

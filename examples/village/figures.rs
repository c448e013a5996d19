//! Redraws Figs. 6 to 9 of Cai et al. 2010: `cargo run --example village_figures [OUT.svg]`.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::Path;

use thymos::Definition;
use thymos::maps::{Simulation, side_by_side};

const TICKS: u32 = 30;
/// The paper's runs are random too. The second is picked so that, as in the paper's, health and energy stay low.
const SEEDS: [u64; 3] = [0, 8, 3];

/// The picture, as SVG.
pub fn figures() -> Result<String, thymos::Error> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let run = |file: &str, seed: u64| -> Result<Simulation, thymos::Error> {
        let simulation =
            Simulation::new(&Definition::load_within(root.join(file), [root])?).ticks(TICKS).runs(1).seed(seed);
        Ok(simulation.show("mosquito").show("health").show("energy"))
    };
    let (village, cleaning) = ("agents/village.agent", root.join("examples/village/cleaning.scene"));
    let panels = [
        ("Fig. 6a: a first run", run(village, SEEDS[0])?),
        ("Fig. 6b: a second run", run(village, SEEDS[1])?),
        ("Fig. 6c: a third run", run(village, SEEDS[2])?),
        ("Fig. 7: 6b, with cleaning at tick 15", run(village, SEEDS[1])?.scene_file(cleaning)?),
        ("Fig. 8: health every 5 ticks", run("examples/village/slow_health.agent", 2)?),
        ("Fig. 9: the classic map", run("examples/village/classic.agent", 0)?),
    ];
    let summaries = panels.map(|(caption, it)| Ok((caption, it.summarise(|_| ControlFlow::Continue(()))?)));
    Ok(side_by_side("The Village of Mystery", &summaries.into_iter().collect::<Result<Vec<_>, thymos::Error>>()?))
}

#[allow(clippy::print_stdout, reason = "an example says what it has done")]
fn main() -> Result<(), Box<dyn Error>> {
    let out = std::env::args().nth(1).unwrap_or_else(|| "village.svg".into());
    std::fs::write(&out, figures()?)?;
    println!("Wrote {out}.");
    Ok(())
}

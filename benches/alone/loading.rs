//! Loading takes time in proportion to the file.

use thymos::Definition;

use crate::medians;

fn agent(lines: usize) -> String {
    let group = |n| {
        format!(
            "epistemic x{n}: real 0..100 {{ term low = triangle(0, 0, 100)  term high = triangle(0, 100, 100)  drift 1 }}
            event e{n}(d: real 0..9) {{ effect x{n} = x{n} - d }}
            action a{n} {{ poss x{n} < 50  effect x{n} = x{n} + 1 }}
            emotion f{n} {{ poss x{n} is high  on e{n}(d) => d }}
            behaviour b{n} {{ desire intensity(f{n})  do {{ while x{n} is low {{ a{n} }} }} }}\n"
        )
    };
    (0..lines / 5).map(group).collect()
}

fn map(concepts: usize) -> String {
    let concept = |n| {
        format!(
            "concept c{n} relax 0.1\nlink c{} -> c{n} weight 0.5 probability 0.8\nlink c{} -> c{n} weight -0.3\n",
            (n + 1) % concepts,
            n * 7 % concepts
        )
    };
    format!("map world {{\n{}}}", (0..concepts).map(concept).collect::<String>())
}

pub fn run() {
    for (unit, text) in [("lines", agent as fn(usize) -> String), ("concepts", map)] {
        let mut jobs =
            [100, 1_000, 10_000].map(text).map(|text| move || drop(Definition::parse("big.agent", &text).unwrap()));
        let [small, middle, large] =
            medians(7, jobs.each_mut().map(|job| job as &mut dyn FnMut())).map(|seconds| seconds * 1e3);
        println!(
            "  100, 1,000 and 10,000 {unit}: {small:.1}, {middle:.1} and {large:.0} ms ({:.1}×, {:.1}×)",
            middle / small,
            large / middle
        );
    }
}

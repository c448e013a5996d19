//! One context map, shared by several characters: `cargo run --example shared_village`.
//!
//! The place is an agent of its own. Each tick it is read by all the villagers, and their work is read by it.

use thymos::{Agent, Crowd, Definition, Error};

const PLACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village/place.agent");
const VILLAGER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village/villager.agent");
/// Each one's name and frailty.
const PEOPLE: [(&str, f32); 3] = [("baker", 0.2), ("miller", 0.5), ("child", 1.0)];
const FIRST_SEED: u64 = 4;
const TICKS: u32 = 10;
/// When the baker starts to clean.
const CLEANING: u32 = 7;

fn tick(place: &mut Agent, people: &mut Crowd) -> Result<(), Error> {
    for name in ["water", "dirt", "mosquito"] {
        let value = place.output(name)?.as_number().unwrap_or(0.0);
        people.sense_column(name, &[], &vec![value; people.seats()])?;
    }
    place.sense("cleaning", column(people, "work")?.iter().sum::<f32>())?;
    place.tick();
    people.tick();
    Ok(())
}

fn column(people: &mut Crowd, output: &str) -> Result<Vec<f32>, Error> {
    let mut values = vec![0.0; people.seats()];
    people.output_column(output, &[], &mut values).map(|()| values)
}

/// For each tick: the mosquitoes, then each villager's health.
pub fn story() -> Result<Vec<Vec<f32>>, Error> {
    let (mut place, mut people) = (Definition::load(PLACE)?.agent(0), Definition::load(VILLAGER)?.crowd());
    let members: Vec<_> =
        (FIRST_SEED..).zip(PEOPLE).map(|(seed, (_, frailty))| (people.spawn(seed), frailty)).collect();
    members.iter().try_for_each(|&(member, frailty)| people.set(member, "frailty", frailty))?;
    let row = |now| {
        people.sense(members[0].0, "cleaning", now >= CLEANING)?;
        tick(&mut place, &mut people)?;
        Ok(place.output("mosquito")?.as_number().into_iter().chain(column(&mut people, "health")?).collect())
    };
    (1..=TICKS).map(row).collect()
}

#[allow(clippy::print_stdout, reason = "an example shows what happens")]
fn main() -> Result<(), Error> {
    println!("{:20}{:>24}", "", "health of the");
    println!("{:>10}{:>10}{}", "tick", "mosquito", PEOPLE.map(|(name, _)| format!("{name:>10}")).concat());
    for (now, row) in (1..).zip(story()?) {
        let cells: String = row.iter().map(|value| format!("{value:10.2}")).collect();
        println!("{now:10}{cells}{}", if now == CLEANING { "   the baker starts to clean" } else { "" });
    }
    Ok(())
}

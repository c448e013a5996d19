//! A game loop with two agents: a Hubot that acts, and a director that only gives advice.
//!
//! Run it from the crate's folder with `cargo run --example embed`.
#![allow(clippy::print_stdout, reason = "the example shows what happens")]

use thymos::{Definition, Error, Report, Value};

/// An agent with outputs and no behaviours. The game keeps its own logic, and asks for an opinion.
const DIRECTOR: &str = "
    event wounded(damage: real 0..100)
    emotion tension { on wounded(damage) => intensity(tension) + damage / 15  decay every 2s }
    output music_volume = 0.2 + 0.16 * intensity(tension)
";

const FRAME: f64 = 1.0 / 60.0;
const MONSTER: Value = Value::Entity(7);

fn main() -> Result<(), Error> {
    // At start-up: load each file once, and turn names into handles.
    let hubot = Definition::load("agents/hubot.agent")?;
    let (visible, distance, hit) = (hubot.fluent("visible")?, hubot.fluent("distance")?, hubot.event("hit")?);
    let (advance, retreat, aim_error) =
        (hubot.action("advance")?, hubot.action("retreat")?, hubot.output("aim_error")?);
    let mut bot = hubot.agent(1);

    // Names work in place of handles, at the price of a look-up.
    let mut director = Definition::parse("director.agent", DIRECTOR)?.agent(0);

    let (mut metres, mut pace) = (30.0, 0.0);
    for frame in 1..=360 {
        // What happened, then what the bot sees.
        if frame % 90 == 0 {
            bot.event(hit, &[MONSTER, 22.into()])?;
            director.event("wounded", &[22.into()])?;
        }
        bot.sense_of(visible, &[MONSTER], true)?;
        bot.sense_of(distance, &[MONSTER], metres)?;

        // Agents tick by their own clock, whatever the frame rate. An order stands until the next tick.
        director.advance(FRAME)?;
        if bot.advance(FRAME)? > 0 {
            pace = 0.0;
        }
        for deed in bot.reports().filter_map(Report::started) {
            if deed.action() == advance {
                pace = -6.0;
            } else if deed.action() == retreat {
                pace = 6.0;
            }
        }
        metres += pace * FRAME;

        if frame % 30 == 0 {
            let deeds: Vec<_> = bot.reports().filter_map(Report::started).map(|deed| deed.name()).collect();
            println!(
                "{:.1} s  {metres:2.0} m  face {:7} aim error {:4} music {:5} {}",
                f64::from(frame) * FRAME,
                bot.face().unwrap_or("calm"),
                bot.output(aim_error)?,
                director.output("music_volume")?,
                deeds.join(", "),
            );
        }
    }
    Ok(())
}

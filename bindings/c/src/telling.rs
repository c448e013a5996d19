//! What a host tells an agent between ticks.

use crate::agent::thymos_agent;
use crate::names::thymos_name;
use crate::objects::{Who, either};
use crate::status::{guard, thymos_status};
use crate::value::thymos_value;

/// Gives a reading, which replaces the belief. A number is clamped to the fluent's range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_sense(
    agent: thymos_agent,
    fluent: thymos_name,
    arguments: *const thymos_value,
    count: usize,
    value: thymos_value,
) -> thymos_status {
    // The commonest reading is kept apart, so that it stays in registers.
    if let (Some(number), 0) = (value.as_number(), count) {
        return guard(|| {
            agent.with(|who, vocabulary| Ok(either!(who, sense(vocabulary.fluents.get(fluent)?, number))?))
        });
    }
    guard(|| {
        agent.with(|who, vocabulary| {
            let (fluent, value) = (vocabulary.fluents.get(fluent)?, vocabulary.import(&value)?);
            vocabulary.with_arguments(arguments, count, |arguments| either!(who, sense_of(fluent, arguments, value)))
        })
    })
}

/// Reports that something has happened. Its effects come at once, so report it before the readings that it changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_event(
    agent: thymos_agent,
    event: thymos_name,
    arguments: *const thymos_value,
    count: usize,
) -> thymos_status {
    guard(|| {
        agent.with(|who, vocabulary| {
            let event = vocabulary.events.get(event)?;
            vocabulary.with_arguments(arguments, count, |arguments| either!(who, event(event, arguments)))
        })
    })
}

/// Reports that a player or a script has made the character do an action. It must be possible.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thymos_agent_perform(
    agent: thymos_agent,
    action: thymos_name,
    arguments: *const thymos_value,
    count: usize,
) -> thymos_status {
    guard(|| {
        agent.with(|who, vocabulary| {
            let action = vocabulary.actions.get(action)?;
            vocabulary.with_arguments(arguments, count, |arguments| either!(who, perform(action, arguments)))
        })
    })
}

/// Says that a lasting action is done. It ends, with its effects, at the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn thymos_agent_finish(agent: thymos_agent, action: thymos_name) -> thymos_status {
    guard(|| agent.with(|who, vocabulary| Ok(either!(who, finish(vocabulary.actions.get(action)?))?)))
}

/// Says that an action that is running, or was done in the last tick, has failed.
#[unsafe(no_mangle)]
pub extern "C" fn thymos_agent_fail(agent: thymos_agent, action: thymos_name) -> thymos_status {
    guard(|| agent.with(|who, vocabulary| Ok(either!(who, fail(vocabulary.actions.get(action)?))?)))
}

/// Sets a param of this one agent, clamped to its range.
#[unsafe(no_mangle)]
pub extern "C" fn thymos_agent_set(agent: thymos_agent, param: thymos_name, value: f32) -> thymos_status {
    guard(|| agent.with(|who, vocabulary| Ok(either!(who, set(vocabulary.params.get(param)?, value))?)))
}

/// Forgets an entity that has left the game, and all that is about it.
#[unsafe(no_mangle)]
pub extern "C" fn thymos_agent_forget(agent: thymos_agent, entity: u64) -> thymos_status {
    guard(|| {
        agent.with(|who, _| {
            match who {
                Who::Lone(agent) => agent.forget(entity),
                Who::Member(crowd, member) => crowd.forget(member, entity)?,
            }
            Ok(())
        })
    })
}

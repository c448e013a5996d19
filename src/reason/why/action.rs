//! Why an action was started or was not, and when an event last happened.

use super::view::{View, few, fits};
use super::{Explanation, Finding};
use crate::math::NEVER;
use crate::model::{ActionId, ChannelId, Reach, Signature, Type, applied, each};
use crate::runtime::Cause;

/// How many choices of arguments are tried for an action that is asked about without them.
const MOST_CHOICES: usize = 1_024;

impl View<'_> {
    pub fn action(&self, id: ActionId, wanted: &[Option<f32>]) -> Finding {
        let (action, now) = (&self.model[id], self.now());
        let last = self.last_start(id, wanted);
        let by_host =
            last.filter(|&it| matches!(self.moments[it].cause, Cause::Occurred { .. }) && self.time_of(it).0 >= now);
        if action.is_event || by_host.is_some() {
            let slots = self.layout[id];
            let is_fresh = self.word(slots.stamp) == now || slots.pending.is_some_and(|it| self.number(it) != 0.0);
            let is_so = by_host.is_some() || (is_fresh && self.moments.is_empty());
            let remark =
                (action.is_event && !is_so).then(|| Explanation::new("it is an event, which only the game can report"));
            return (
                Explanation { reasons: remark.into_iter().collect(), ..self.last_occurrence(id, wanted) },
                Some(is_so),
            );
        }
        if let Some((channel, arguments)) = self.under_way(id, wanted) {
            return (self.taken(id, channel, &arguments), Some(true));
        }
        let label = self.pattern_label(&action.signature, wanted);
        let text = if now == 0 {
            format!("{label} has not started: there has been no tick yet")
        } else {
            format!("{label} did not start at tick {now}")
        };
        let fact = self.fact(text, action.signature.span).at(now).valued(false);
        (self.because(fact, |view| view.not_taken(id, wanted)), Some(false))
    }

    /// The channel on which it started in the last tick, or still lasts.
    fn under_way(&self, id: ActionId, wanted: &[Option<f32>]) -> Option<(ChannelId, Vec<f32>)> {
        each(&self.model.channels).find_map(|(channel, _)| {
            let slots = &self.layout[channel];
            let mut deeds =
                slots.lasting.map(|it| it.deed).into_iter().chain([slots.did]).filter_map(|it| self.deed(it));
            let (_, arguments) = deeds.find(|(action, arguments)| *action == id && fits(arguments.clone(), wanted))?;
            Some((channel, arguments))
        })
    }

    fn taken(&self, id: ActionId, channel: ChannelId, arguments: &[f32]) -> Explanation {
        let signature = &self.model[id].signature;
        let start = self.past().find_map(|(position, moment)| match moment.cause {
            Cause::Started { channel: it, bidder, .. } if it == channel => Some((position, moment.tick, bidder)),
            _ => None,
        });
        let tick = start.map_or(self.word(self.layout[id].stamp), |(_, tick, _)| tick);
        let fact = self.fact(format!("{} started at tick {tick}", self.label(signature, arguments)), signature.span);
        self.because(fact.at(tick).valued(true), |view| {
            let doer = start.map(|(_, _, bidder)| view.entrant_at(channel, bidder)).or(view.holder(channel));
            let mut reasons: Vec<_> = doer.map(|doer| view.behaviour(doer)).into_iter().collect();
            if !view.evaluator().is_possible(id, arguments) {
                let fact = view.precondition(id, arguments);
                reasons.push(Explanation { text: format!("by now, {}", fact.text), ..fact });
            }
            reasons
        })
    }

    fn not_taken(&self, id: ActionId, wanted: &[Option<f32>]) -> Vec<Explanation> {
        let (model, signature) = (self.model, &self.model[id].signature);
        let choices = self.argument_choices(signature, wanted);
        if choices.is_empty() {
            return vec![Explanation::new(self.absence(signature, wanted))];
        }
        let reach = Reach::of(model);
        let doers = each(&model.behaviours).filter(|(_, it)| reach.actions(std::iter::once(&it.program)).contains(&id));
        let doers: Vec<_> = doers.map(|(doer, _)| doer).collect();
        let possible = choices.iter().find(|arguments| self.evaluator().is_possible(id, arguments));
        let mut reasons = match possible {
            Some(_) if model[id].poss.is_empty() => Vec::new(),
            Some(arguments) => {
                vec![Explanation::new(format!("{} is possible", self.label(signature, arguments))).valued(true)]
            }
            None => few(&choices, |arguments| self.precondition(id, arguments)),
        };
        if doers.is_empty() {
            reasons.push(Explanation::new("no behaviour does it"));
        } else if possible.is_some() {
            reasons.extend(few(doers, |doer| {
                let running = self.evaluator().running(doer).map(|instance| self.entrant(doer, instance));
                let Some(entrant) = running else { return self.behaviours(doer, &[]).0 };
                let text = format!("{} is running, but did not come to it", self.name_of(entrant));
                self.because(self.fact(text, entrant.behaviour.signature.span), |view| {
                    let mut reasons =
                        view.last_contest(entrant).unwrap_or_else(|| view.clone()).bars(entrant, Some(id));
                    reasons.push(view.activity(entrant));
                    reasons
                })
            }));
        }
        reasons
    }

    /// Whether an action is possible, and the parts of its precondition that decide that.
    pub fn precondition(&self, id: ActionId, arguments: &[f32]) -> Explanation {
        let (action, view) = (&self.model[id], self.with(arguments.to_vec()));
        let (label, is_possible) =
            (self.label(&action.signature, arguments), self.evaluator().is_possible(id, arguments));
        let deciding: Vec<_> = action.poss.iter().filter(|axiom| view.holds(axiom) == is_possible).collect();
        let text = match is_possible {
            true => format!("{label} is possible"),
            false if deciding.is_empty() => format!("{label} is not possible: an argument is outside its sort"),
            false => format!("{label} is not possible"),
        };
        let span = deciding.first().map_or(action.signature.span, |axiom| axiom.span);
        view.because(self.fact(text, span).valued(is_possible), |view| view.reasons_of(deciding))
    }

    /// The arguments that fit. Of a real parameter that is left open, only the ends of its range are tried.
    pub fn argument_choices(&self, signature: &Signature, wanted: &[Option<f32>]) -> Vec<Vec<f32>> {
        let (state, mut choices) = (self.evaluator(), vec![Vec::new()]);
        for (position, domain) in signature.domains().enumerate() {
            let mut values: Vec<_> = match wanted.get(position).copied().flatten() {
                Some(value) => vec![value],
                None if domain.ty == Type::Real => vec![domain.low, domain.high],
                None => domain.values().take(MOST_CHOICES).collect(),
            };
            values.retain(|&value| state.is_present(domain, value));
            let longer =
                choices.iter().flat_map(|head| values.iter().map(move |&value| [&head[..], &[value]].concat()));
            choices = longer.take(MOST_CHOICES).collect();
        }
        choices
    }

    /// With `_` for each argument that is left open, unless all are.
    fn pattern_label(&self, signature: &Signature, wanted: &[Option<f32>]) -> String {
        let (state, is_bare) = (self.evaluator(), wanted.iter().all(Option::is_none));
        let arguments = signature.domains().zip(wanted).filter(|_| !is_bare).map(|(domain, argument)| {
            argument.map_or("_".into(), |it| self.definition.value_in(&state.state, domain.ty, it).to_string())
        });
        applied(&signature.name, arguments)
    }

    /// The last moment at which a behaviour started it, or the game reported it.
    fn last_start(&self, id: ActionId, wanted: &[Option<f32>]) -> Option<usize> {
        let given: Vec<_> = wanted.iter().map(|it| it.unwrap_or(f32::MAX)).collect();
        let last = self.latest(|moment| match &moment.cause {
            Cause::Started { action, arguments, .. } | Cause::Occurred { action, arguments, channel: None } => {
                *action == id && fits(arguments.iter().copied(), wanted)
            }
            _ => false,
        });
        last.filter(|&position| Some(position) > self.arrival(&self.model[id].signature, &given))
    }

    pub fn last_occurrence(&self, id: ActionId, wanted: &[Option<f32>]) -> Explanation {
        let (action, slots) = (&self.model[id], self.layout[id]);
        let (signature, verb) = (&action.signature, if action.is_event { "happened" } else { "started" });
        if let Some(position) = self.last_start(id, wanted)
            && let cause @ (Cause::Started { arguments, .. } | Cause::Occurred { arguments, .. }) =
                &self.moments[position].cause
        {
            let (label, (tick, when)) = (self.before(position).label(signature, arguments), self.time_of(position));
            let is_steered = !action.is_event && matches!(cause, Cause::Occurred { .. });
            let verb = if is_steered { "was last done by the game".into() } else { format!("last {verb}") };
            return self.fact(format!("{label} {verb} {when}"), signature.span).at(tick);
        }
        let is_pending = slots.pending.is_some_and(|it| self.number(it) != 0.0);
        let stamp = if is_pending { self.now().saturating_add(1) } else { self.word(slots.stamp) };
        if self.is_whole || stamp == NEVER {
            return self.fact(format!("{} has never {verb}", self.pattern_label(signature, wanted)), signature.span);
        }
        let (when, any) = (if action.is_event { "before" } else { "at" }, signature.parameters.is_empty());
        let any = if any { "" } else { ", with any arguments," };
        self.fact(format!("{}{any} last {verb} {when} tick {stamp}", signature.name), signature.span).at(stamp)
    }
}

//! Why an action was started or was not, and when an event last happened.

use rustc_hash::FxHashSet;

use super::view::{View, few, fits};
use super::{Explanation, Finding};
use crate::math::NEVER;
use crate::model::{ActionId, ChannelId, Expr, ExprKind, Model, Reach, Signature, Symbol, Type, applied, each};
use crate::runtime::Cause;

/// How many choices of arguments are tried for an action that is asked about without them.
const MOST_CHOICES: usize = 1_024;

/// The fluents that an expression reads, with the definitions and preconditions through which it does.
fn fluents_read(model: &Model, expr: &Expr) -> FxHashSet<Symbol> {
    let (mut read, mut pending) = (FxHashSet::default(), vec![expr]);
    while let Some(expr) = pending.pop() {
        expr.walk(&mut |part| match part.kind {
            ExprKind::Fluent(id, _) | ExprKind::Age(id, _) | ExprKind::Last(id, _) => {
                _ = read.insert(Symbol::Fluent(id))
            }
            ExprKind::Define(id, _) if read.insert(Symbol::Define(id)) => pending.push(&model[id].body),
            ExprKind::Possible(id, _) if read.insert(Symbol::Action(id)) => pending.extend(&model[id].poss),
            _ => {}
        });
    }
    read
}

impl View<'_> {
    pub fn action(&self, id: ActionId, wanted: &[Option<f32>]) -> Finding {
        let (action, now) = (&self.model[id], self.now());
        if action.is_event {
            return self.event(id, wanted);
        }
        let is_by_the_game = |&position: &usize| matches!(self.moments[position].cause, Cause::Occurred { .. });
        if self.last_start(id, wanted).filter(is_by_the_game).is_some_and(|it| self.time_of(it).0 > now) {
            return (self.last_occurrence(id, wanted).valued(true), Some(true));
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

    /// One that happened some time ago answers both `why` and `why not`.
    fn event(&self, id: ActionId, wanted: &[Option<f32>]) -> Finding {
        let mut fact = self.last_occurrence(id, wanted);
        fact.reasons.push(Explanation::new("it is an event, which only the game can report"));
        let is_so = fact.tick.map_or(Some(false), |tick| (tick >= self.now()).then_some(true));
        (fact, is_so)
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

    /// The actions that could bear on a goal, and whether each is possible.
    pub fn means_to(&self, goal: &Expr) -> Vec<Explanation> {
        let read = fluents_read(self.model, goal);
        let means = each(&self.model.actions).filter(|(_, action)| {
            let aims = action.effects.iter().map(|effect| &effect.aim).chain(&action.senses);
            let mut written = aims.map(|aim| Symbol::Fluent(aim.id)).chain(action.resets.iter().copied());
            action.is_plannable() && written.any(|symbol| read.contains(&symbol))
        });
        let reasons = few(means, |(id, action)| {
            let choices = self.argument_choices(&action.signature, &[]);
            let best = choices.iter().find(|it| self.evaluator().is_possible(id, it)).or(choices.first());
            let fact = self.fact(format!("{} bears on the goal", action.signature.name), action.signature.span);
            self.because(fact, |view| match best {
                Some(arguments) => vec![view.precondition(id, arguments)],
                None => vec![Explanation::new(view.absence(&action.signature, &[]))],
            })
        });
        if reasons.is_empty() {
            vec![Explanation::new("no action that a plan can use bears on the goal")]
        } else {
            reasons
        }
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

//! How strongly an emotion or mood is felt, what holds it down, and when it will fade.

use super::view::{View, changes, few};
use super::{Explanation, Finding};
use crate::api::Value;
use crate::compile::Phase;
use crate::diagnostic::{counted, decimal};
use crate::math;
use crate::model::{Aspect, Change, Expr, FeelingId, Foremost, Regulation, each};
use crate::runtime::Cause;

/// One instance of an emotion or mood.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Felt {
    pub id: FeelingId,
    pub index: u32,
}

impl View<'_> {
    /// The strongest of the instances that have these arguments, an aroused one first.
    pub fn feelings(&self, id: FeelingId, wanted: &[Option<f32>]) -> Finding {
        let signature = &self.model[id].signature;
        let instances = self.instances(signature, wanted).into_iter().map(|index| Felt { id, index });
        let rank = |felt: Felt| (self.is_aroused(felt), self.intensity(felt));
        let Some(felt) = instances.reduce(|best, next| if rank(next) > rank(best) { next } else { best }) else {
            let text = format!("{} is not felt: {}", signature.name, self.absence(signature, wanted));
            return (self.fact(text, signature.span).valued(0), Some(false));
        };
        (self.feeling(felt), Some(self.intensity(felt) > 0.0))
    }

    pub fn intensity(&self, felt: Felt) -> f32 {
        self.number(self.layout[felt.id].felt + felt.index)
    }

    /// Before `inhibit` and `replace`.
    pub fn level(&self, felt: Felt) -> f32 {
        self.number(self.layout[felt.id].level + felt.index)
    }

    fn is_aroused(&self, felt: Felt) -> bool {
        self.evaluator().aspect(Aspect::Aroused, felt.id, felt.index) != 0.0
    }

    pub fn about(&self, felt: Felt) -> Self {
        self.with(self.model[felt.id].signature.arguments_of(felt.index))
    }

    pub fn feeling(&self, felt: Felt) -> Explanation {
        let (feeling, intensity) = (&self.model[felt.id], self.intensity(felt));
        let label = self.instance_label(&feeling.signature, felt.index);
        let text = match (intensity > 0.0, self.is_aroused(felt)) {
            (false, _) => format!("{label} is not felt"),
            (true, true) => format!("{label} is {intensity} of {}, and aroused", feeling.levels),
            (true, false) => format!("{label} is {intensity} of {}, but not aroused", feeling.levels),
        };
        self.about(felt).because(self.fact(text, feeling.signature.span).valued(intensity), |view| {
            let (is_subject, mut reasons) = (self.depth == 0, Vec::new());
            if view.level(felt) > 0.0 {
                reasons.push(view.raising(felt));
            } else if intensity == 0.0 {
                reasons.extend(view.ending(felt));
                reasons.extend(view.idle_triggers(felt));
            }
            reasons.extend(view.regulations(felt));
            if intensity > 0.0 && (is_subject || !view.is_aroused(felt)) {
                reasons.push(view.threshold(felt));
            }
            reasons.extend((is_subject && view.level(felt) > 0.0).then(|| view.fading(felt)));
            reasons
        })
    }

    fn threshold(&self, felt: Felt) -> Explanation {
        let threshold = &self.model[felt.id].threshold;
        let (value, parts) = (self.value(threshold), self.parts(threshold));
        let formula = if parts.is_empty() { String::new() } else { format!(", from {}", self.quote(threshold.span)) };
        let fact = self.fact(format!("its threshold is {}{formula}", decimal(value)), threshold.span).valued(value);
        // What went into it matters only when it stands in the way.
        if self.is_aroused(felt) { fact } else { self.because(fact, |view| view.briefly(0).reasons(threshold)) }
    }

    /// The `inhibit` and `replace` rules that changed it in the last tick.
    fn regulations(&self, felt: Felt) -> Vec<Explanation> {
        let slot = self.layout[felt.id].felt + felt.index;
        if self.latest(|it| it.cause == Cause::Appraised(Phase::Emotions)).is_none() {
            return self.likely_regulations(felt);
        }
        let is_rule = |cause: &Cause| matches!(cause, Cause::Appraised(Phase::Regulation(_)));
        let since = self.past().take_while(|(_, it)| {
            it.cause != Cause::Appraised(Phase::Emotions) && (is_rule(&it.cause) || !changes(it, slot))
        });
        let mut applied: Vec<_> = since.filter(|(_, moment)| changes(moment, slot)).collect();
        applied.reverse();
        let rules = applied.into_iter().filter_map(|(position, moment)| match moment.cause {
            Cause::Appraised(Phase::Regulation(rule)) => Some((position, &self.model.regulations[rule as usize])),
            _ => None,
        });
        few(rules, |(position, rule)| {
            let (before, to) = (self.before(position), self.after(position).intensity(felt));
            let from = before.intensity(felt);
            let verb = if to < from { "lowers" } else { "raises" };
            let fact = self.fact(format!("{} {verb} it from {from} to {to}", self.quote(rule.span)), rule.span);
            self.because(fact.valued(to), |view| before.at_depth_of(view).briefly(1).rule_reasons(rule, felt))
        })
    }

    fn rule_reasons(&self, rule: &Regulation, felt: Felt) -> Vec<Explanation> {
        let signature = &self.model[rule.aim.id].signature;
        let is_target = rule.aim.id == felt.id;
        let sources = if is_target { vec![felt.index] } else { self.instances(signature, &[]) };
        let sources = sources.into_iter().map(|index| Felt { id: rule.aim.id, index });
        let mut applying = sources.filter(|&source| self.intensity(source) > 0.0).filter_map(|source| {
            let mut views = self.aimed(&rule.aim, signature, source.index).into_iter();
            Some((source, views.find(|view| view.evaluator().allows(rule.when.as_ref()))?))
        });
        let Some((source, view)) = applying.next() else { return Vec::new() };
        let mut reasons = view.reasons_of(&rule.when);
        reasons.extend((!is_target && reasons.len() <= 1).then(|| self.feeling(source)));
        reasons
    }

    /// Without the tick's moments, all that shows is that some rule applied.
    fn likely_regulations(&self, felt: Felt) -> Vec<Explanation> {
        let (level, intensity) = (self.level(felt), self.intensity(felt));
        let could_have = |rule: &&Regulation| match &rule.change {
            Change::Replace { with } if intensity > level => with.id == felt.id,
            _ => intensity < level && rule.aim.id == felt.id,
        };
        few(self.model.regulations.iter().filter(could_have), |rule| {
            self.fact(format!("its level is {level}, which {} can change", self.quote(rule.span)), rule.span)
        })
    }

    /// How its level last came to 0.
    fn ending(&self, felt: Felt) -> Option<Explanation> {
        let position = self.latest(|it| changes(it, self.layout[felt.id].level + felt.index))?;
        let (tick, when) = self.time_of(position);
        let is_its_own = Some(position) > self.arrival(&self.model[felt.id].signature, &self.variables);
        let fact = match &self.moments[position].cause {
            Cause::Occurred { action, arguments, .. } => {
                let signature = &self.model[*action].signature;
                self.fact(
                    format!("{} reset it {when}", self.before(position).label(signature, arguments)),
                    signature.span,
                )
            }
            _ => Explanation::new(format!("it faded {when}")),
        };
        is_its_own.then(|| fact.at(tick))
    }

    fn period(&self, felt: Felt) -> u32 {
        math::whole_ticks(self.about(felt).value(&self.model[felt.id].decay)).max(1)
    }

    /// The tick at which decay alone takes its level below this one.
    fn falls_below(&self, felt: Felt, level: f32) -> u32 {
        let (period, timer) = (self.period(felt), self.number(self.layout[felt.id].timer + felt.index) as u32);
        let whole_levels = ((self.level(felt) - level) as u32).saturating_mul(period);
        math::later(self.now(), whole_levels.saturating_add(period.saturating_sub(timer).max(1)))
    }

    /// A mood is fed for as long as its emotions last, and each of their levels renews it.
    fn fading(&self, felt: Felt) -> Explanation {
        let (period, mut tick) = (self.period(felt), self.falls_below(felt, 1.0));
        for emotion in self.feeders(felt).into_iter().filter(|&it| self.intensity(it) == self.level(it)) {
            for level in (1..=self.level(emotion) as u32).map(|level| level as f32) {
                let lasts = (self.same_share(level, emotion.id, felt.id) as u32).saturating_mul(period);
                tick = tick.max(math::later(self.falls_below(emotion, level).saturating_sub(1), lasts));
            }
        }
        let every = if period == 1 { "tick".into() } else { counted(period, "tick") };
        Explanation::new(format!("left alone, it loses a level every {every} and is gone at tick {tick}")).at(tick)
    }

    /// `emotion`, `mood` or `face`.
    pub fn foremost(&self, which: Foremost, expr: &Expr) -> Explanation {
        let value = self.answer(expr);
        let name = ["emotion", "mood", "face"][which as usize];
        self.with([]).because(Explanation::new(format!("the {name} is {value}")).valued(value), |view| match which {
            Foremost::Face => view.showing(),
            _ => view.ranking(which == Foremost::Mood),
        })
    }

    fn ranking(&self, moods: bool) -> Vec<Explanation> {
        let Some((id, index)) = self.evaluator().strongest(moods) else {
            return vec![Explanation::new(if moods { "no mood is above 0" } else { "no emotion is felt" })];
        };
        let (winner, model) = (Felt { id, index }, self.model);
        let share = |felt: Felt| self.intensity(felt) / model[felt.id].levels;
        let kin = each(&model.feelings).filter(|(other, it)| it.is_mood == moods && *other != id);
        let kin = kin.flat_map(|(id, it)| (0..it.signature.count()).map(move |index| Felt { id, index }));
        let mut reasons = vec![self.briefly(1).feeling(winner)];
        reasons.extend(few(kin.filter(|&it| share(it) > 0.0), |rival| {
            let (feeling, priority) = (&model[rival.id], model[id].priority);
            let lack = match () {
                () if share(rival) < share(winner) => "a smaller share".into(),
                () if feeling.priority < priority => {
                    format!("the same share, with priority {} against {priority}", feeling.priority)
                }
                () => "the same share and priority, but declared later".into(),
            };
            let (label, intensity) = (self.instance_label(&feeling.signature, rival.index), self.intensity(rival));
            self.fact(format!("{label} is {intensity} of {}: {lack}", feeling.levels), feeling.signature.span)
                .valued(intensity)
        }));
        reasons
    }

    /// The face is the emotion's if it shows, and else the mood's.
    fn showing(&self) -> Vec<Explanation> {
        let mut reasons = Vec::new();
        for (moods, kind) in [(false, "emotion"), (true, "mood")] {
            let Some((id, index)) = self.evaluator().strongest(moods) else {
                reasons.push(Explanation::new(format!("there is no {kind} to show")).valued(Value::None));
                continue;
            };
            let (felt, feeling) = (Felt { id, index }, &self.model[id]);
            let (shows, name) = (self.about(felt).value(&feeling.shows), &feeling.signature.name);
            let is_shown = self.intensity(felt) >= shows;
            let verdict = if is_shown { "which shows from" } else { "but it shows only from" };
            let fact = self.fact(format!("the {kind} is {name}, {verdict} {}", decimal(shows)), feeling.signature.span);
            reasons.push(self.because(fact, |view| view.ranking(moods)));
            if is_shown {
                break;
            }
        }
        reasons
    }
}

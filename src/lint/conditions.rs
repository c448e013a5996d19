//! Conditions that hold in no state.
//!
//! It gathers what must be so for a condition to hold. It may gather too little, and so miss one, but never too much.

use rustc_hash::FxHashMap;

use super::Ranges;
use super::demands::{Conflict, Demands, Outcome};
use super::identity::identity;
use super::uses::{Role, Use};
use super::values::Values;
use crate::diagnostic::{Problem, decimal, listed};
use crate::fuzzy::Interval;
use crate::model::{Binder, Comparison, Connective, DefineId, Expr, ExprKind, Hedge, Knowledge, Model, Term, Type};
use crate::source::Span;

/// What is asked of a condition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Goal {
    /// Whether it is asked of the condition itself, not of its negation.
    is_positive: bool,
    /// Whether any degree above 0 will do.
    is_graded: bool,
}

impl Goal {
    const HOLDS: Self = Self { is_positive: true, is_graded: false };

    fn negated(self) -> Self {
        Self { is_positive: !self.is_positive, ..self }
    }

    /// The degree that the condition must reach, or for a negation stay under.
    fn level(self) -> f32 {
        match self {
            Self { is_graded: false, .. } => 0.5,
            Self { is_positive, .. } => f32::from(!is_positive),
        }
    }
}

struct Prover<'m> {
    model: &'m Model,
    ranges: Ranges<'m>,
    defines: FxHashMap<(DefineId, Goal), Outcome>,
    crisp_defines: FxHashMap<DefineId, bool>,
    warnings: Vec<Problem>,
}

pub(super) fn impossible<'m>(model: &'m Model, uses: &[Use<'m>]) -> Vec<Problem> {
    let (defines, crisp_defines, warnings) = Default::default();
    let mut prover = Prover { model, ranges: Ranges::new(model), defines, crisp_defines, warnings };
    for it in uses {
        prover.ranges.parameters = it.parameters;
        if it.role != Role::Value {
            _ = prover.demands(it.expr, Goal { is_graded: it.role == Role::Degree, ..Goal::HOLDS });
        }
        it.expr.walk(&mut |expr| guards(expr).into_iter().for_each(|guard| _ = prover.demands(guard, Goal::HOLDS)));
    }
    for action in model.actions.iter().filter(|action| action.poss.len() > 1) {
        prover.ranges.parameters = &action.signature.parameters;
        if let Err(conflict) = prover.all(action.poss.iter().map(|axiom| (axiom, Goal::HOLDS))) {
            prover.report(action.signature.span, format!("`{}` is never possible", action.signature.name), conflict);
        }
    }
    prover.warnings
}

/// The conditions that an expression tests on the way to its value.
fn guards(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::If(arms, _) => arms.iter().map(|(condition, _)| condition).collect(),
        ExprKind::Bind(bind) => {
            bind.filter.iter().chain((bind.binder == Binder::Count).then_some(&bind.body)).collect()
        }
        _ => Vec::new(),
    }
}

impl Prover<'_> {
    /// Reports the smallest part that can't hold.
    fn demands(&mut self, expr: &Expr, goal: Goal) -> Outcome {
        match self.gather(expr, goal) {
            Err(conflict) if goal.is_positive => {
                self.report(expr.span, "this condition can never hold".into(), conflict);
                Err(Conflict::Reported)
            }
            outcome => outcome,
        }
    }

    fn gather(&mut self, expr: &Expr, goal: Goal) -> Outcome {
        match &expr.kind {
            // `false`, or a const, is how an author turns something off.
            ExprKind::Literal(_) | ExprKind::Constant(_) => Ok(Demands::default()),
            ExprKind::Not(inner) => Ok(self.demands(inner, goal.negated())?.because(expr.span)),
            ExprKind::Logic(connective, operands) => self.logic(*connective, operands, goal, expr.span),
            ExprKind::Compare(comparison, left, right) if left.ty != Type::Bool => {
                let comparison = if goal.is_positive { *comparison } else { comparison.opposite() };
                self.comparison(comparison, left, right, expr.span)
            }
            ExprKind::Is(subject, hedge, term) => self.confine(subject, members(term, *hedge, goal), expr.span),
            ExprKind::Define(id, arguments) if arguments.is_empty() => {
                self.define(*id, goal)?.because(expr.span).and(self.atom(expr, goal))
            }
            ExprKind::Knowledge(Knowledge::Knows, inner) if goal.is_positive => {
                self.demands(inner, Goal::HOLDS)?.because(expr.span).and(self.atom(expr, goal))
            }
            // What the body demands is about its own variable, and means nothing outside.
            ExprKind::Bind(bind) if (bind.binder == Binder::Exists) == goal.is_positive => {
                self.demands(&bind.body, goal).map(|_| self.atom(expr, goal))
            }
            _ => Ok(self.atom(expr, goal)),
        }
    }

    fn logic(&mut self, connective: Connective, operands: &[Expr], goal: Goal, span: Span) -> Outcome {
        let parts: Vec<_> = match (connective, operands) {
            (Connective::And | Connective::Or, _) => operands.iter().map(|operand| (operand, goal)).collect(),
            (Connective::Implies, [premise, conclusion]) => vec![(premise, goal.negated()), (conclusion, goal)],
            _ => return Ok(Demands::default()),
        };
        if (connective == Connective::And) == goal.is_positive {
            return self.all(parts);
        }
        let either = |a: Outcome, b: Outcome| match (a, b) {
            (Ok(a), Ok(b)) => Ok(a.or(b)),
            (Err(_), other) | (other, Err(_)) => other,
        };
        let outcomes = parts.into_iter().map(|(part, goal)| self.demands(part, goal));
        Ok(outcomes.reduce(either).transpose()?.unwrap_or_default().because(span))
    }

    fn all<'e>(&mut self, parts: impl IntoIterator<Item = (&'e Expr, Goal)>) -> Outcome {
        parts.into_iter().try_fold(Demands::default(), |all, (part, goal)| all.and(self.demands(part, goal)?))
    }

    fn define(&mut self, id: DefineId, goal: Goal) -> Outcome {
        if let Some(known) = self.defines.get(&(id, goal)) {
            return known.clone();
        }
        let outer = std::mem::take(&mut self.ranges.parameters);
        let outcome = self.demands(&self.model[id].body, goal);
        self.ranges.parameters = outer;
        self.defines.insert((id, goal), outcome.clone());
        outcome
    }

    fn comparison(&mut self, comparison: Comparison, left: &Expr, right: &Expr, span: Span) -> Outcome {
        let (left_range, right_range) = (self.ranges.of(left), self.ranges.of(right));
        match (left_range.is_point(), right_range.is_point()) {
            (true, true) => Ok(Demands::default()),
            (_, true) => self.confine(left, Values::comparing(comparison, right_range), span),
            (true, _) => self.confine(right, Values::comparing(comparison.mirrored(), left_range), span),
            _ => self
                .confine(left, Values::comparing(comparison, right_range), span)?
                .and(order(comparison, left, right, span)),
        }
    }

    fn confine(&mut self, subject: &Expr, values: Values, reason: Span) -> Outcome {
        let range = self.ranges.of(subject);
        let values = values.and(&Values::of([range]));
        if values.is_empty() {
            return Err(Conflict::Range(subject.span, range));
        }
        let values = if matches!(subject.ty, Type::Real | Type::Tunable) { values } else { values.whole() };
        if values.is_empty() {
            return Err(Conflict::Fraction(subject.span));
        }
        Ok(Demands::one(identity(subject), values, reason))
    }

    /// A condition taken as a whole. One with degrees can hold together with its negation, at 0.5.
    fn atom(&mut self, expr: &Expr, goal: Goal) -> Demands {
        if !self.is_crisp(expr) {
            return Demands::default();
        }
        Demands::one(identity(expr), Values::of([Interval::point(f32::from(goal.is_positive))]), expr.span)
    }

    fn is_crisp(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Is(..) | ExprKind::Recalled(..) => false,
            ExprKind::Variable(index) => (*index as usize) < self.ranges.parameters.len(),
            ExprKind::Define(id, _) => self.crisp_defines.get(id).copied().unwrap_or_else(|| {
                let outer = std::mem::replace(&mut self.ranges.parameters, &self.model[*id].signature.parameters);
                let is_crisp = self.is_crisp(&self.model[*id].body);
                self.ranges.parameters = outer;
                self.crisp_defines.insert(*id, is_crisp);
                is_crisp
            }),
            ExprKind::Not(_) | ExprKind::Logic(..) | ExprKind::If(..) | ExprKind::Bind(_) => {
                expr.kind.children().into_iter().all(|child| self.is_crisp(child))
            }
            _ => true,
        }
    }

    fn report(&mut self, span: Span, message: String, conflict: Conflict) {
        let quote = |span| format!("`{}`", self.model.sources().quote(span));
        let (note, help) = match conflict {
            Conflict::Reported => return,
            Conflict::Range(subject, range) => {
                (format!("{} is always {}", quote(subject), in_words(range)), "change the condition, or the range")
            }
            Conflict::Fraction(subject) => {
                (format!("{} is always a whole number", quote(subject)), "compare it with a whole number")
            }
            Conflict::Clash(reasons) => (
                format!("{} exclude each other", listed(reasons.into_iter().map(quote), "and")),
                "change one of them, or join them with `or`",
            ),
        };
        self.warnings.push(Problem::warning(span, message).note(note).help(help));
    }
}

fn members(term: &Term, hedge: Hedge, goal: Goal) -> Values {
    let level = match hedge {
        Hedge::Plain => goal.level(),
        Hedge::Very => goal.level().sqrt(),
        Hedge::Somewhat => goal.level() * goal.level(),
    };
    if goal.is_positive { Values::inside(term.shape, level) } else { Values::outside(term.shape, level) }
}

/// A demand on the sign of the difference, for two sides that both vary.
fn order(comparison: Comparison, left: &Expr, right: &Expr, reason: Span) -> Demands {
    let Some((left, right)) = identity(left).zip(identity(right)) else { return Demands::default() };
    let (comparison, pair) =
        if left <= right { (comparison, [left, right]) } else { (comparison.mirrored(), [right, left]) };
    Demands::one(Some(pair.join(" against ")), Values::comparing(comparison, Interval::point(0.0)), reason)
}

fn in_words(range: Interval) -> String {
    match (range.low > f32::MIN, range.high < f32::MAX) {
        (true, true) => format!("from {} to {}", decimal(range.low), decimal(range.high)),
        (true, false) => format!("at least {}", decimal(range.low)),
        (false, true) => format!("at most {}", decimal(range.high)),
        (false, false) => "a finite number".into(),
    }
}

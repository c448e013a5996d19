//! Effects that always lose to an earlier one on the same fluent.

use rustc_hash::FxHashMap;

use super::identity::identity;
use crate::diagnostic::Problem;
use crate::model::{Effect, FluentId, Model};
use crate::source::Span;

pub(super) fn collisions(model: &Model) -> Vec<Problem> {
    let actions = model.actions.iter().map(|action| (action.signature.name.as_str(), &action.effects));
    actions.chain([("tick", &model.tick_effects)]).flat_map(|(cause, effects)| among(model, cause, effects)).collect()
}

/// A fluent, its arguments unless it is all instances, and the condition if there is one.
type Claim = (FluentId, Option<String>, Option<String>);

/// An effect with a condition, then one without, is how to write "otherwise", and is no collision.
fn among(model: &Model, cause: &str, effects: &[Effect]) -> Vec<Problem> {
    let (mut claims, mut warnings) = (FxHashMap::<Claim, Span>::default(), Vec::new());
    for effect in effects {
        let Some((id, arguments, when)) = claim(effect) else { continue };
        let rivals = [(id, None, None), (id, arguments.clone(), None), (id, arguments.clone(), when.clone())];
        if let Some(&first) = rivals.iter().find_map(|rival| claims.get(rival)) {
            let message = format!("`{cause}` changes `{}` twice, and the first change wins", model[id].signature.name);
            let problem =
                Problem::warning(effect.span, message).related(first, "this applies whenever the other would");
            warnings.push(problem.help("join the two, or put first the one with the narrower `when`"));
        } else {
            claims.insert((id, arguments, when), effect.span);
        }
    }
    warnings
}

fn claim(effect: &Effect) -> Option<Claim> {
    let aim = &effect.aim;
    let arguments: String = aim.arguments.iter().map(identity).collect::<Option<_>>()?;
    let when = effect.when.as_ref().map_or(Some(None), |when| identity(when).map(Some))?;
    Some((aim.id, (aim.each.len() < aim.arguments.len()).then_some(arguments), when))
}

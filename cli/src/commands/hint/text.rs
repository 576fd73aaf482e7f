//! A hint as text.

use twenty48_shared::coach::AssessedMove;
use twenty48_shared::review::Hint;

use crate::draw::phrases::{self, NOTHING_AT_STAKE};
use crate::draw::text_layout::{Align, columns};

/// Each with its name. Those that a game does not have are `None`.
fn figures(one: &AssessedMove) -> [Option<(&'static str, String)>; 3] {
    let lead = || ("lead", phrases::chance_or_lead(one));
    [
        Some(one.loss.map_or_else(lead, |loss| ("loss", phrases::percent(loss)))),
        one.risk.map(|risk| ("risk", phrases::percent(100.0 * risk))),
        one.chance.map(|chance| ("chance", phrases::chance(chance))),
    ]
}

/// `None` if there is no move.
pub(super) fn table(hint: &Hint) -> Option<String> {
    let best = hint.best?;
    let row = |one: &AssessedMove| {
        let [loss, risk, chance] = figures(one).map(|figure| figure.unwrap_or_default().1);
        [
            if one.rated.step == best { "*" } else { " " }.into(),
            one.rated.step.to_string(),
            loss,
            risk,
            chance,
        ]
    };
    let [loss, risk, chance] =
        figures(hint.ratings.first()?).map(|figure| figure.unwrap_or_default().0.to_uppercase());
    let rows =
        [[String::new(), String::new(), loss, risk, chance]].into_iter().chain(hint.ratings.iter().map(row));
    let mut text = format!("{best}\n")
        + &columns(rows, [Align::Left, Align::Left, Align::Right, Align::Right, Align::Right]);
    if let Some((step, reason)) = hint.for_person.zip(hint.reason.as_ref()) {
        let stake = if hint.is_nothing_at_stake() { format!(" {NOTHING_AT_STAKE}") } else { String::new() };
        text += &format!("For a person: {step}, which {reason}.{stake}\n");
    }
    Some(text)
}

/// Its first word is the coach's move, or `none`.
pub(super) fn line(hint: &Hint) -> String {
    let Some(best) = hint.best else { return "none".into() };
    let describe = |one: &AssessedMove| {
        let figures = figures(one).into_iter().flatten().map(|(name, figure)| format!("{name} {figure}"));
        format!("{}: {}", one.rated.step, Vec::from_iter(figures).join(", "))
    };
    format!("{:5} {}", best.word(), Vec::from_iter(hint.ratings.iter().map(describe)).join("; "))
}

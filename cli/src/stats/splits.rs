//! The time to each large tile in the game on the screen, against the player's best.

use twenty48_shared::games::Setup;
use twenty48_shared::protocol::{GameId, Split, call};

use crate::draw::phrases::{self, ahead_or_behind, counted};
use crate::screen::effect::{Effect, Request};
use crate::screen::live_game::Bests;
use crate::screen::model::Model;

/// `1024 in 4:12`, or `1024 in 480 moves` in a game without times.
pub(crate) fn describe(split: &Split) -> String {
    format!(
        "{} in {}",
        split.tile,
        split.ms.map_or_else(|| counted(split.moves as u64, "move"), phrases::clock)
    )
}

/// `1024 in 4:12, 0:19 ahead`.
pub(crate) fn describe_with_lead(own: &Split, bests: &[Split]) -> String {
    let lead = |best: &Split| match (own.ms, best.ms) {
        (Some(own), Some(best)) => {
            Some(ahead_or_behind(best.cmp(&own), phrases::time_difference(best.abs_diff(own))))
        }
        (Some(_), None) => None,
        (None, _) => Some(ahead_or_behind(
            best.moves.cmp(&own.moves),
            counted(best.moves.abs_diff(own.moves) as u64, "move"),
        )),
    };
    let lead = bests.iter().find(|best| best.tile == own.tile).and_then(lead);
    describe(own) + &lead.map(|lead| format!(", {lead}")).unwrap_or_default()
}

/// Once a game, when it has its first split.
pub(crate) fn look_up_bests(model: &mut Model) -> Option<Effect> {
    let game =
        model.cx.game.as_mut().filter(|game| matches!(game.bests, Bests::Unknown) && !game.is_over())?;
    game.splits.first()?;
    // A game that is not ranked is still compared with the games that have its options.
    let setup = Setup::new(game.state.kind, &game.details.options, game.state.seed?);
    let Some(table) = setup.ok().and_then(|setup| setup.table()) else {
        game.bests = Bests::Known(Vec::new());
        return None;
    };
    game.bests = Bests::Awaited;
    let id = game.state.id;
    let call = call::Records { table: Some(table), without: Some(id), ..Default::default() };
    let request = Request::new(call, move |model, records| {
        set_bests(model, id, records.splits.into_iter().map(|best| best.split).collect())
    });
    // Without the bests, the splits are still worth showing.
    Some(Effect::LookUp(request.on_error(move |model, _| set_bests(model, id, Vec::new()))))
}

fn set_bests(model: &mut Model, id: GameId, splits: Vec<Split>) -> Vec<Effect> {
    if let Some(game) = model.cx.game.as_mut().filter(|game| game.state.id == id) {
        game.bests = Bests::Known(splits);
    }
    Vec::new()
}

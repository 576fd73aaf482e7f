//! The player's best splits, against which those of the game on the screen are shown.

use twenty48_shared::games::Setup;
use twenty48_shared::protocol::{GameId, Split};

use crate::tui::effect::Effect;
use crate::tui::live_game::Bests;
use crate::tui::model::Model;

/// Once a game, when it has its first split.
pub(super) fn look_up(model: &mut Model) -> Option<Effect> {
    let game = model.cx.game.as_mut().filter(|game| matches!(game.bests, Bests::Unknown))?;
    game.splits.first()?;
    // A game that is not ranked is still compared with the games that have its options.
    let table = Setup::new(game.state.kind, &game.details.options, game.state.seed?)
        .ok()
        .and_then(|setup| setup.table());
    game.bests = if table.is_some() { Bests::Awaited } else { Bests::Known(Vec::new()) };
    Some(Effect::LookUpBests(table?, game.state.id))
}

pub(super) fn take(model: &mut Model, id: GameId, splits: Vec<Split>) {
    if let Some(game) = model.cx.game.as_mut().filter(|game| game.state.id == id) {
        game.bests = Bests::Known(splits);
    }
}

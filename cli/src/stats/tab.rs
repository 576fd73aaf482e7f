//! What each tab of the statistics provides.

use twenty48_shared::games::Table;
use twenty48_shared::protocol::GameLabel;

use crate::draw::Rect;
use crate::screen::action::{Action, Destination, StatsTab};
use crate::screen::widgets::{Button, Canvas};
use crate::wrap_around::{Side, cycle};

/// `row` is the one that is selected.
pub(crate) trait Tab: Send {
    fn title(&self, row: usize) -> String;

    /// How many rows the arrows go through.
    fn rows(&self) -> usize;

    fn buttons(&self, row: usize) -> Vec<Button>;

    fn draw(&self, canvas: &mut Canvas, area: Rect, row: usize);

    /// The table that the other tabs open with, if the player has chosen it here.
    fn table(&self, _row: usize) -> Option<Table> {
        None
    }
}

/// For a tab that shows one of so many tables at a time.
pub(super) fn table_buttons(count: usize, show: impl Fn(Side) -> Action) -> Vec<Button> {
    let both = || {
        vec![Button::new(',', "prev", show(Side::Previous)), Button::new('.', "next table", show(Side::Next))]
    };
    if count > 1 { both() } else { Vec::new() }
}

/// The same for a tab that asks the daemon for each table. `shown` need not be among those that have entries.
pub(super) fn other_tables(tab: StatsTab, tables: &[Table], shown: Table) -> Vec<Button> {
    let tables: Vec<_> = tables.iter().copied().chain((!tables.contains(&shown)).then_some(shown)).collect();
    table_buttons(tables.len(), |side| Destination::Statistics(tab, Some(cycle(&tables, shown, side))).into())
}

pub(super) fn replay(game: Option<&GameLabel>) -> Action {
    match game {
        None => Action::Tell("The game of this score is not here"),
        Some(game) if game.deleted => Action::Tell("This game is deleted. It may still be in the trash"),
        Some(game) => Destination::Replay(game.id, None).into(),
    }
}

/// For the row of a score or a record.
pub(super) fn game_buttons(game: Option<&GameLabel>) -> Vec<Button> {
    let race = game.filter(|game| !game.deleted && game.top_tile.is_some()).map(|game| Button::race(game.id));
    [Button::new('p', "replay", replay(game))].into_iter().chain(race).collect()
}

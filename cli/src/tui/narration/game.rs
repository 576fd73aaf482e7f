//! A game of tiles in words.

use twenty48_shared::config::Binding;
use twenty48_shared::games::{Cell, Event, UNSTABLE, View};
use twenty48_shared::protocol::State;

use crate::draw::phrases::counted;
use crate::draw::renderer;
use crate::games::Control;
use crate::race;
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;

pub(super) fn introduction(game: &LiveGame) -> Vec<String> {
    let state = &game.state;
    let title = game.declaration().title;
    let Some(tiles) = renderer(&state.view).tiles() else {
        return vec![format!("{} is a game of {title}, which cannot be played in lines.", state.name)];
    };
    let goal = game.open_goal().map(|goal| format!(", goal {goal}")).unwrap_or_default();
    let size = tiles.size();
    let moves = counted(state.moves as u64, "move");
    let headline = format!("{}: {} by {}{goal}, {moves} so far.", game.title(), size.rows, size.cols);
    [headline].into_iter().chain(position(state)).chain(race_standing(game)).collect()
}

pub(super) fn keys(cx: &Context, game: &LiveGame) -> String {
    let key = |binding| game.declaration().keys(Control::Common(binding), &cx.config).first().copied();
    let named =
        [(Binding::Help, "lists the keys"), (Binding::New, "starts a new game"), (Binding::Quit, "quits")];
    let named = named.into_iter().filter_map(|(binding, does)| Some(format!("{} {does}, ", key(binding)?)));
    format!("{}and ctrl-l repeats the board.", named.collect::<String>())
}

pub(super) fn change(old: &State, game: &LiveGame) -> Vec<String> {
    let state = &game.state;
    let events = &game.last_move.events;
    if renderer(&state.view).tiles().is_none() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    match state.moves.checked_sub(old.moves) {
        None => lines.push(format!("Took back {}.", counted((old.moves - state.moves) as u64, "move"))),
        Some(1) if !events.is_empty() => {}
        Some(count) => lines.push(format!("Played {}.", counted(count as u64, "move"))),
    }
    lines.extend(events.iter().find_map(direction).map(|direction| format!("Moved {direction}.")));
    lines.extend(events.iter().filter_map(|event| match *event {
        Event::Merge { at, value, .. } => Some(format!("Merged into {value} at {}.", place(at))),
        Event::Spawn { at, value } => Some(format!("New {value} at {}.", place(at))),
        _ => None,
    }));
    lines.into_iter().chain(position(state)).chain(race_standing(game)).collect()
}

/// It is told with the player's own moves, and not at each of the rival's. The ending has the result.
fn race_standing(game: &LiveGame) -> Vec<String> {
    if game.is_over() { Vec::new() } else { race::text::standing(&game.state) }
}

fn direction(event: &Event) -> Option<&'static str> {
    let &Event::Slide { from: Cell(row, col), to: Cell(to_row, to_col), .. } = event else { return None };
    let ways =
        [(to_col < col, "left"), (to_col > col, "right"), (to_row < row, "up"), (to_row > row, "down")];
    ways.into_iter().find_map(|(is_taken, word)| is_taken.then_some(word))
}

fn place(Cell(row, col): Cell) -> String {
    format!("row {}, column {}", row + 1, col + 1)
}

/// The score, a line for each row with a dot for an empty cell, and the tiles that have heat.
fn position(state: &State) -> Vec<String> {
    let Some(tiles) = renderer(&state.view).tiles() else { return Vec::new() };
    let word = |&value: &u64| if value == 0 { ".".into() } else { value.to_string() };
    let rows = tiles
        .values()
        .chunks(tiles.size().cols.into())
        .map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "));
    let mut lines: Vec<_> = [format!("Score {}.", state.score)].into_iter().chain(rows).collect();
    if let View::Thermal(view) = &state.view {
        for heat in 1..=u64::from(UNSTABLE) {
            let warm = tiles.size().cells().filter(|&cell| view.heat.get(cell) == heat);
            let warm: Vec<_> = warm.map(|cell| format!("{} at {}", tiles.get(cell), place(cell))).collect();
            let danger = if heat == u64::from(UNSTABLE) { ", unstable" } else { "" };
            lines.extend((!warm.is_empty()).then(|| format!("Heat {heat}{danger}: {}.", warm.join("; "))));
        }
    }
    lines
}

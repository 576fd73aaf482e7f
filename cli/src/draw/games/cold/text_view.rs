//! Cold as plain lines, for `--simple` and where the ring does not fit.

use twenty48_shared::games::{ColdView, Move, Pawn, Player};

use super::labels::{computer_line, landing, letter, side, turn_line};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Frame, Rect, Scene};

const COLUMN: i32 = 19;
const WIDTH: i32 = 2 * COLUMN;

/// A long list of safe cells must not keep the game off a small terminal.
pub(super) fn extents(view: &ColdView) -> [Extent; 2] {
    [Extent::new(WIDTH, 7 + safe_lines(view).len() as i32), Extent::new(WIDTH, 8)]
}

fn safe_lines(view: &ColdView) -> Vec<String> {
    let safe: Vec<_> = view.safe.iter().map(u8::to_string).collect();
    text_layout::wrap(&format!("{} cells, safe: {}", view.cells, safe.join(" ")), WIDTH)
}

pub(super) fn draw(view: &ColdView, frame: &mut Frame, mut area: Rect, scene: &Scene) -> Vec<(Rect, Move)> {
    let theme = scene.theme;
    let mut targets = Vec::new();
    let table = area.take_top(5);
    for (player, x) in [(Player::One, 0), (Player::Two, COLUMN)] {
        let column = Rect { x: table.x + x, w: COLUMN - 1, ..table };
        let style = theme.on_page(side(player, theme));
        let title = format!("Player {}, home {}", u8::from(player), player.home(view.cells));
        frame.label(column.row(0), &title, Align::Left, style.bold());
        for (row, &pawn) in (1..).zip(player.pawns()) {
            let is_chosen = scene.choice == Some(Move::Advance(pawn));
            let style = if is_chosen { theme.marked(side(player, theme)) } else { style };
            let marker = if is_chosen { theme.focus_marker() } else { "" };
            frame.label(column.row(row), &format!("{marker}{}", pawn_line(view, pawn)), Align::Left, style);
            targets.extend(landing(view, pawn).map(|_| (column.row(row), Move::Advance(pawn))));
        }
    }
    let footer = area.take_bottom(2);
    frame.label(footer.row(0), &computer_line(scene), Align::Left, theme.quiet());
    frame.label(footer.row(1), &turn_line(view, scene.opponent), Align::Left, theme.text().bold());
    let lines = safe_lines(view);
    for (row, line) in (0..).zip(&lines) {
        let is_cut = row + 1 == area.h && lines.len() as i32 > area.h;
        frame.label(
            area.row(row),
            &if is_cut { format!("{line} ...") } else { line.clone() },
            Align::Left,
            theme.quiet(),
        );
    }
    targets
}

fn pawn_line(view: &ColdView, pawn: Pawn) -> String {
    let Some(&place) = view.pawns.get(&pawn) else { return String::new() };
    let name = letter(pawn, place);
    match landing(view, pawn) {
        _ if place.done => format!("{name} is done"),
        Some(landing) => format!("{name} on {} -> {}", place.cell, landing.label()),
        None => format!("{name} on {}", place.cell),
    }
}

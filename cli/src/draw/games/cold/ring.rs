//! Cold as a ring of cells, with the dice inside it and the choice of pawns below.

use twenty48_shared::games::{ColdView, Move, Opponent, Pawn, Player, Size, View};

use super::animation::{self, Moment};
use super::dice::{self, DIE};
use super::labels::{Landing, computer_line, landing, letter, roll_line, side, turn_line};
use super::pawns;
use crate::draw::text_layout::Align;
use crate::draw::{Border, Extent, Frame, Rect, Scene, Style, Theme};

/// From one cell to the next, largest first. In the last, rows have no gap.
const PITCHES: [Extent; 8] = [
    Extent::new(26, 13),
    Extent::new(22, 11),
    Extent::new(18, 9),
    Extent::new(14, 7),
    Extent::new(11, 6),
    Extent::new(8, 5),
    Extent::new(6, 4),
    Extent::new(6, 3),
];
/// For the computer's last move, the turn, and the pawns to choose from.
const FOOTER: i32 = 3;
const MIN_WIDTH: i32 = 38;

pub(super) fn extents(view: &ColdView, theme: &Theme) -> impl Iterator<Item = Extent> {
    layouts(view.size, theme).map(|(_, extent)| extent)
}

/// The most modest ring that has gaps, for `show`.
pub(super) fn compact_extent(view: &ColdView, theme: &Theme) -> Extent {
    let layouts: Vec<_> = layouts(view.size, theme).collect();
    layouts[layouts.len() - 2].1
}

fn layouts(size: Size, theme: &Theme) -> impl Iterator<Item = (Extent, Extent)> + use<> {
    // Frames need two more lines than shades do.
    let usable = if theme.has_shades() { &PITCHES[..] } else { &PITCHES[..PITCHES.len() - 1] };
    let layout = move |&pitch: &Extent| {
        (
            pitch,
            Extent::new(
                (pitch.w * i32::from(size.cols)).max(MIN_WIDTH),
                pitch.h * i32::from(size.rows) + FOOTER,
            ),
        )
    };
    usable.iter().map(layout).collect::<Vec<_>>().into_iter()
}

/// The row and column of a cell. Cell 0 is the middle of the left side, and numbers run clockwise.
fn position(size: Size, cell: u8) -> (i32, i32) {
    let last_row = i32::from(size.rows) - 1;
    let last_col = i32::from(size.cols) - 1;
    let from_corner = (i32::from(cell) - last_row / 2).rem_euclid((2 * (last_row + last_col)).max(1));
    match from_corner {
        step if step <= last_col => (0, step),
        step if step <= last_col + last_row => (step - last_col, last_col),
        step if step <= 2 * last_col + last_row => (last_row, 2 * last_col + last_row - step),
        step => (2 * (last_col + last_row) - step, 0),
    }
}

struct Ring<'a> {
    view: &'a ColdView,
    scene: &'a Scene<'a>,
    moment: Moment,
}

/// The pitch of the largest ring that fits, and the place of its cells.
fn lay_out(view: &ColdView, area: Rect, theme: &Theme) -> Option<(Extent, Rect)> {
    let (pitch, _) = layouts(view.size, theme).find(|(_, extent)| extent.fits(area.extent()))?;
    let above_footer = Rect { h: area.h - FOOTER, ..area };
    Some((pitch, above_footer.centred(Extent::new(pitch.w * i32::from(view.size.cols), area.h))))
}

/// The room within the ring, where the dice lie.
fn inside(view: &ColdView, area: Rect, theme: &Theme) -> Option<Rect> {
    let (pitch, ring) = lay_out(view, area, theme)?;
    // Shaded cells have their gap to the right and below.
    let gap = i32::from(theme.has_shades() && pitch.h > 3);
    let middle = ring.inset(pitch.w, pitch.h);
    Some(Rect::new(middle.x - gap, middle.y - gap, middle.w + gap, middle.h + gap))
}

/// `None` if no ring fits the area.
pub(super) fn draw(
    view: &ColdView,
    frame: &mut Frame,
    area: Rect,
    scene: &Scene,
) -> Option<Vec<(Rect, Move)>> {
    let theme = scene.theme;
    let footer = { area }.take_bottom(FOOTER);
    let (pitch, cells) = lay_out(view, area, theme)?;
    let ring = Ring { view, scene, moment: animation::moment(view, scene.events, scene.beats) };
    let mut targets = Vec::new();
    for cell in 0..view.cells {
        let (row, col) = position(view.size, cell);
        let place = Rect::new(cells.x + col * pitch.w, cells.y + row * pitch.h, pitch.w, pitch.h);
        targets.extend(ring.draw_cell(frame, place, cell));
    }
    let roll = match (ring.moment.player, scene.before) {
        (None, _) => Some(view.dice).filter(|_| view.winner.is_none()),
        (Some(Player::Two), _) if scene.opponent == Opponent::Computer => {
            scene.computer_turn.map(|turn| turn.dice)
        }
        (_, Some(View::Cold(before))) => Some(before.dice),
        _ => None,
    };
    if let Some(roll) = roll {
        dice::draw(frame, inside(view, area, theme)?, roll, theme);
    }
    match (ring.moment.player, roll) {
        (None, _) => targets.extend(ring.draw_choices(frame, footer)),
        (Some(player), Some(roll)) => {
            let style = theme.on_page(side(player, theme)).bold();
            frame.label(footer.row(1), &roll_line(player, roll, scene.opponent), Align::Centre, style);
        }
        (Some(_), None) => {}
    }
    Some(targets)
}

impl Ring<'_> {
    /// The pawns that would land on a cell.
    fn arriving_pawns(&self, cell: u8) -> impl Iterator<Item = Pawn> {
        let lands = move |&pawn: &Pawn| {
            self.moment.player.is_none() && landing(self.view, pawn).is_some_and(|at| at.cell == cell)
        };
        Pawn::ALL.iter().copied().filter(lands)
    }

    fn draw_cell(&self, frame: &mut Frame, place: Rect, cell: u8) -> Vec<(Rect, Move)> {
        let view = self.view;
        let theme = self.scene.theme;
        let owner = [Player::One, Player::Two].into_iter().find(|player| player.home(view.cells) == cell);
        let is_safe = view.safe.contains(&cell);
        let is_aim = self.arriving_pawns(cell).any(|pawn| self.scene.choice == Some(Move::Advance(pawn)));
        let (head, body) = if theme.has_shades() {
            let ground = theme
                .inks
                .panel
                .blend(theme.inks.text, if place.h == 3 && cell % 2 == 1 { 0.08 } else { 0.0 });
            let tint = owner.map(|owner| side(owner, theme)).or(is_safe.then_some(theme.inks.text));
            let ground = tint.map_or(ground, |tint| theme.inks.panel.blend(tint, 0.22));
            let face = Rect { w: place.w - 1, h: (place.h - 1).max(3), ..place };
            frame.fill(face, Style::default().on(ground));
            (face.row(0), Rect { y: face.y + 1, h: face.h - 1, ..face })
        } else {
            let style = owner.map_or(theme.quiet(), |owner| theme.on_page(side(owner, theme)));
            frame.border(place, if is_safe { Border::Double } else { Border::Round }, theme.glyphs, style);
            (place.inset(1, 0).row(0), place.inset(1, 1))
        };

        let sign = match (owner, is_safe) {
            (Some(_), _) if head.w >= 9 => " home",
            (Some(_), _) => theme.glyphs.pick("⌂", "H"),
            (None, true) if head.w >= 9 => " safe",
            (None, true) => "+",
            (None, false) => "",
        };
        let plain = if is_safe { theme.text() } else { theme.quiet() };
        frame.label(
            head,
            &format!("{cell}{sign}"),
            Align::Left,
            owner.map_or(plain, |owner| theme.on_page(side(owner, theme)).bold()),
        );
        if self.arriving_pawns(cell).next().is_some() {
            let style = if is_aim {
                theme.marked(side(view.turn, theme))
            } else {
                theme.on_page(side(view.turn, theme))
            };
            let names: String = self.arriving_pawns(cell).map(Pawn::word).collect();
            let mark = theme.glyphs.pick("▼", "v");
            // Below the pawns where there is a line for it, else beside the number.
            match body.h >= 3 {
                true => frame.label(
                    body.row(body.h - 1),
                    &format!("{}{names}", theme.glyphs.pick("→", ">")),
                    Align::Centre,
                    style,
                ),
                false => frame.label(head, mark, Align::Right, style),
            }
        }
        self.draw_pawns(frame, Rect { h: body.h - i32::from(body.h >= 3), ..body }, cell)
    }

    fn draw_pawns(&self, frame: &mut Frame, body: Rect, cell: u8) -> Vec<(Rect, Move)> {
        let theme = self.scene.theme;
        let mut targets = Vec::new();
        let here: Vec<_> = self.moment.pawns.iter().filter(|(_, at)| at.cell == cell).collect();
        let (figure, places) = pawns::arrange(here.len() as i32, body, theme);
        for (place, (&pawn, &at)) in places.into_iter().zip(here) {
            let is_chosen = self.moment.player.is_none() && self.scene.choice == Some(Move::Advance(pawn));
            let ink = side(pawn.owner(), theme);
            let style = match (is_chosen || self.moment.walker == Some(pawn), at.done) {
                (true, _) => theme.marked(DIE),
                (false, true) if theme.has_shades() => theme.on(ink.blend(theme.inks.page, 0.5)),
                (false, true) => theme.on_page(ink).bold(),
                (false, false) => theme.on(ink),
            };
            figure.draw(frame, place, letter(pawn, at), style);
            targets.extend(landing(self.view, pawn).map(|_| (place, Move::Advance(pawn))));
        }
        targets
    }

    fn draw_choices(&self, frame: &mut Frame, footer: Rect) -> Vec<(Rect, Move)> {
        let view = self.view;
        let theme = self.scene.theme;
        let ink = side(view.winner.unwrap_or(view.turn), theme);
        frame.label(
            footer.row(1),
            &turn_line(view, self.scene.opponent),
            Align::Centre,
            theme.on_page(ink).bold(),
        );
        frame.label(footer.row(0), &computer_line(self.scene), Align::Centre, theme.quiet());
        let choices: Vec<_> =
            Pawn::ALL.iter().filter_map(|&pawn| Some((pawn, landing(view, pawn)?))).collect();
        let width = (footer.w / 4).min(13);
        let mut line = footer.row(FOOTER - 1).centred(Extent::new(width * choices.len() as i32, 1));
        let draw = |(pawn, landing): (Pawn, Landing)| {
            let button = Rect { w: width - 1, ..line.take_left(width) };
            let step = Move::Advance(pawn);
            let style = if self.scene.choice == Some(step) {
                theme.marked(ink)
            } else {
                Style { bg: None, ..theme.text() }
            };
            frame.fill(button, Style { bg: style.bg.or(theme.page().bg.map(|_| theme.inks.panel)), ..style });
            let marker = if self.scene.choice == Some(step) { theme.focus_marker() } else { "" };
            let text = if self.scene.takes_keys && button.w >= 12 {
                format!("{marker}({pawn}) to {}", landing.label())
            } else {
                format!("{marker}{pawn} {} {}", theme.glyphs.pick("→", "to"), landing.label())
            };
            frame.label(button, &text, Align::Centre, style);
            (button, step)
        };
        choices.into_iter().map(draw).collect()
    }
}

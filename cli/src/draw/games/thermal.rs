//! How thermal looks: a reactor, in which a tile's hue is its heat, and its shade is its value.

use twenty48_shared::games::{Cell, Event, Matrix, Move, Opponent, ThermalView, UNSTABLE, View};

use super::tiles::{self, Grid, Marks, Sprite, whole_rows};
use super::{Renderer, Scene};
use crate::draw::phrases::counted;
use crate::draw::text_layout::Align;
use crate::draw::theme::Inks;
use crate::draw::{Extent, Frame, Ink, Rect, Style, Theme};

const HEAT: [Ink; 4] = [
    Ink::new(0x3b82f6, 33).or_basic(4),
    Ink::new(0xf59e0b, 214).or_basic(3),
    Ink::new(0xef4444, 203).or_basic(1),
    Ink::new(0xffffff, 231).or_basic(15),
];
/// For each heat, the shades of the values from 2 to 2048, among the 256 colours. They get lighter.
const SHADES: [[u8; 11]; 4] = [
    [24, 26, 62, 33, 105, 39, 111, 44, 81, 153, 123],
    [130, 137, 172, 173, 208, 179, 214, 215, 220, 222, 229],
    [52, 88, 124, 131, 160, 167, 196, 204, 174, 210, 217],
    [250, 251, 251, 252, 252, 253, 253, 254, 254, 255, 231],
];
const BORDER: Ink = Ink::new(0x475569, 60);
const STEAM: Ink = Ink::new(0x67e8f9, 123).or_basic(6);
const SHIMMER: Ink = Ink::new(0xffe29a, 229).or_basic(15);
const CRACK: Ink = Ink::new(0xb91c1c, 160).or_basic(1);

/// Heat blends, and vents pulse, after the slide.
const BEATS: f32 = 3.0;

fn heat_at(heat: &Matrix, cell: Cell) -> usize {
    heat.get(cell).min(UNSTABLE.into()) as usize
}

/// Past 2048 the lightest shades come round again.
fn shade(heat: usize, value: u64) -> Ink {
    let place = value.max(2).ilog2() as usize - 1;
    Ink::indexed(SHADES[heat][if place < 11 { place } else { 7 + (place - 11) % 4 }]).or_basic_of(HEAT[heat])
}

fn has_unstable(view: &ThermalView) -> bool {
    view.heat.values().contains(&UNSTABLE.into())
}

impl Renderer for ThermalView {
    fn compact(&self, theme: &Theme) -> Frame {
        let size = self.board.size();
        let left = tiles::compact_width(&self.board) * i32::from(size.cols) + 2;
        let mut frame =
            Frame::new(Extent::new(left + 5 + 2 * i32::from(size.cols), size.rows.into()), Style::default());
        tiles::draw_compact(&mut frame, &self.board, theme, |cell| {
            shade(heat_at(&self.heat, cell), self.board.get(cell))
        });
        frame.text(left, 0, "heat", Style::default());
        for cell @ Cell(row, col) in size.cells() {
            let heat = if self.board.get(cell) == 0 { ".".into() } else { self.heat.get(cell).to_string() };
            frame.text(left + 6 + 2 * i32::from(col), row.into(), &heat, Style::default());
        }
        frame
    }

    fn extents(&self, theme: &Theme) -> Vec<Extent> {
        Grid::all(self.board.size(), theme, Marks::Heat).iter().map(Grid::extent).collect()
    }

    fn draw(&self, frame: &mut Frame, area: Rect, scene: &Scene) -> Vec<(Rect, Move)> {
        let Some(grid) = Grid::within(area, self.board.size(), scene.theme, Marks::Heat) else {
            return Vec::new();
        };
        let sprites = tiles::draw_board(frame, &grid, &self.board, scene);
        draw_vents(frame, &grid, self, scene);
        let heats: Vec<_> = sprites.iter().map(|sprite| Heat::now(self, sprite, scene)).collect();
        for (sprite, _) in sprites.iter().zip(&heats).filter(|(_, heat)| heat.is_unstable()) {
            tiles::draw_glow(frame, &grid, sprite, HEAT[2].blend(HEAT[1], scene.pulse()), scene.theme);
        }
        for (sprite, &heat) in sprites.iter().zip(&heats) {
            draw_tile(frame, &grid, sprite, heat, scene);
        }
        tiles::draw_choice(frame, &grid, scene);
        Vec::new()
    }

    fn game_over_text(&self, won: bool, _: Opponent) -> String {
        if has_unstable(self) { format!("Meltdown! {}", tiles::ending(won)) } else { tiles::ending(won) }
    }

    fn tiles(&self) -> Option<&Matrix> {
        Some(&self.board)
    }

    fn tile_area(&self, area: Rect, theme: &Theme, tile: Cell) -> Option<Rect> {
        Grid::within(area, self.board.size(), theme, Marks::Heat).map(|grid| grid.tile_area(tile))
    }

    #[rustfmt::skip]
    fn theme(&self, mut theme: Theme) -> Theme {
        theme.inks = Inks {
            page: Ink::new(0x0f172a, 233), panel: Ink::new(0x1e293b, 235), board: Ink::new(0x1e293b, 235),
            empty: Ink::new(0x334155, 238), text: Ink::new(0xe2e8f0, 254), quiet: Ink::new(0x94a3b8, 109),
            accent: HEAT[1], sides: [HEAT[2], HEAT[0]], dark: Ink::new(0x0f172a, 233).or_basic(0), ..theme.inks
        };
        theme
    }

    fn beats(&self, _: &[Event]) -> f32 {
        BEATS
    }

    fn event_message(&self, events: &[Event]) -> Option<String> {
        let crack = events.iter().find_map(|event| match event {
            Event::Crack { was, value, .. } => Some(format!("Crack! {was} fell to {value}")),
            _ => None,
        });
        let is_cool = |event: &&Event| matches!(event, Event::Merge { value, points, .. } if points > value);
        let cool = events.iter().filter(is_cool).count() as u64;
        crack.or_else(|| (cool > 0).then(|| counted(cool, "cool merge")))
    }

    fn shimmers(&self) -> bool {
        has_unstable(self)
    }

    fn heat(&self) -> Option<f32> {
        let tiles = self.board.values().iter().filter(|&&value| value > 0).count().max(1);
        Some(self.heat.values().iter().sum::<u64>() as f32 / tiles as f32 / f32::from(UNSTABLE))
    }

    fn goal(&self) -> Option<u64> {
        Some(self.goal.get())
    }
}

/// A tile's heat, on its way from what it was before the move.
#[derive(Clone, Copy)]
struct Heat {
    old: usize,
    new: usize,
    /// From 0 to 1.
    progress: f32,
}

impl Heat {
    fn now(view: &ThermalView, sprite: &Sprite, scene: &Scene) -> Self {
        let new = heat_at(&view.heat, sprite.to);
        let old = match (scene.before, sprite.from) {
            (Some(View::Thermal(before)), Some(from)) => heat_at(&before.heat, from),
            (_, Some(_)) => new,
            (_, None) => 0,
        };
        Self { old, new, progress: ((scene.beats - 0.5) / 1.5).clamp(0.0, 1.0) }
    }

    fn level(self) -> usize {
        if self.progress > 0.0 { self.new } else { self.old }
    }

    fn is_unstable(self) -> bool {
        self.level() == usize::from(UNSTABLE)
    }

    fn ink(self, of_level: impl Fn(usize) -> Ink) -> Ink {
        of_level(self.old).blend(of_level(self.new), self.progress)
    }
}

fn draw_tile(frame: &mut Frame, grid: &Grid, sprite: &Sprite, heat: Heat, scene: &Scene) {
    let theme = scene.theme;
    let outer = whole_rows(sprite.rect);
    let shimmer = if heat.is_unstable() { scene.pulse() } else { 0.0 };
    let ink = heat.ink(|level| shade(level, sprite.value)).blend(SHIMMER, shimmer);
    let (face, style) = tiles::draw_blank(frame, sprite, ink, theme);
    let pure = heat.ink(|level| HEAT[level]);
    if outer.h < 3 {
        tiles::draw_number(frame, grid, sprite, Rect { w: face.w - 1, ..face }, style, theme);
        let mark = Rect { x: face.right() - 1, w: 1, ..face };
        let style = if theme.has_shades() { theme.on_tile(pure) } else { style };
        return frame.label(mark, [" ", ".", ":", "!"][heat.level()], Align::Left, style);
    }
    // A band has the pure colour of the heat, whatever the shade.
    let mut below_band = sprite.rect;
    if theme.has_shades() {
        let thickness = if theme.has_half_blocks() && sprite.rect.h < 16 { 1 } else { 2 };
        frame.fill_pixels(below_band.take_top(thickness), pure);
    }
    if heat.is_unstable() {
        draw_cracks(frame, whole_rows(below_band), Style { fg: Some(CRACK), ..style }, theme);
    }
    tiles::draw_number(frame, grid, sprite, face, style, theme);
    frame.label(
        outer.row(outer.h - 1),
        &theme.glyphs.pick("▲", "^").repeat(heat.level()),
        Align::Centre,
        style,
    );
}

/// From each corner, as far as they stay clear of the number.
fn draw_cracks(frame: &mut Frame, tile: Rect, style: Style, theme: &Theme) {
    let [rising, falling] = theme.glyphs.pick(['╱', '╲'], ['/', '\\']);
    for step in 0..(tile.h / 4).max(1) {
        frame.put(tile.x + 1 + step, tile.y + step, falling, style);
        frame.put(tile.right() - 2 - step, tile.y + step, rising, style);
        frame.put(tile.right() - 1 - step, tile.bottom() - 1 - step, falling, style);
        frame.put(tile.x + step, tile.bottom() - 1 - step, rising, style);
    }
}

/// A slot in the rim beside each edge cell, which lights up while that cell vents.
fn draw_vents(frame: &mut Frame, grid: &Grid, view: &ThermalView, scene: &Scene) {
    let board = grid.board();
    let size = view.board.size();
    let theme = scene.theme;
    let thick = if theme.has_half_blocks() { 1 } else { 2 };
    for cell @ Cell(row, col) in size.cells().filter(|_| grid.rim.w > 0 && scene.choice.is_none()) {
        let pulse = match scene.events.contains(&Event::Vent { at: cell }) && scene.beats < BEATS {
            true => libm::sinf(scene.beats / BEATS * std::f32::consts::PI).sqrt(),
            false => 0.0,
        };
        let slot = grid.place(cell).inset(grid.tile.w / 3, grid.tile.h / 3 / thick * thick);
        let slots = [
            (row == 0, Rect { y: board.y, h: thick, ..slot }),
            (row + 1 == size.rows, Rect { y: board.bottom() - thick, h: thick, ..slot }),
            (col == 0, Rect { x: board.x, w: 1, ..slot }),
            (col + 1 == size.cols, Rect { x: board.right() - 1, w: 1, ..slot }),
        ];
        for (_, slot) in slots.into_iter().filter(|&(is_edge, _)| is_edge) {
            if theme.has_shades() {
                frame.fill_pixels(slot, BORDER.blend(STEAM, pulse));
                continue;
            }
            let slot = whole_rows(slot);
            let style = if pulse > 0.0 { theme.marked(STEAM) } else { theme.quiet() };
            let grille = theme.glyphs.pick("░", ":").repeat(slot.w.max(0) as usize);
            frame.centre(slot, &vec![grille; slot.h.max(0) as usize], style);
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_shared::config::ThemeName;

    use super::*;
    use crate::draw::{Glyphs, Palette};

    #[test]
    fn digits_read_well_at_every_heat() {
        let board: Matrix = "2 ./. .".parse().unwrap();
        let view = ThermalView { goal: Default::default(), heat: board.clone(), board };
        for palette in [Palette::Indexed, Palette::Direct] {
            let theme = view.theme(Theme::new(ThemeName::Paper, palette, Glyphs::Unicode));
            let shades = (0..4).flat_map(|heat| (1..20).map(move |rank| shade(heat, 1 << rank)));
            for ink in shades.chain(HEAT).chain([SHIMMER]) {
                assert!(theme.on_tile(ink).fg.unwrap().contrast(ink, palette) >= 2.95, "{palette:?} {ink:?}");
            }
        }
    }

    #[test]
    fn each_value_has_a_shade_of_its_own_while_it_is_stable() {
        for heat in 0..usize::from(UNSTABLE) {
            let shades: Vec<_> = (1..=11).map(|rank| shade(heat, 1 << rank)).collect();
            assert!((1..shades.len()).all(|count| !shades[..count].contains(&shades[count])), "{heat}");
        }
    }
}

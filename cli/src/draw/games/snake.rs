//! How Snake looks. A cell is as many columns wide as it is half rows tall, so the snake runs equally fast both ways.

use twenty48_shared::games::{Cell, Direction, Event, Move, Opponent, SnakeView};

use super::tiles::{fill_rounded, whole_rows};
use super::{Renderer, Scene};
use crate::draw::theme::WHITE;
use crate::draw::{Border, Extent, Frame, Glyphs, Ink, Palette, Rect, Style, Theme};

const SWALLOW_BEATS: f32 = 4.0;
/// In columns. A cell of the smallest size is drawn with two characters.
const SMALLEST_CELL: i32 = 2;
const LARGEST_CELL: i32 = 12;

/// The field at one size.
#[derive(Clone, Copy)]
struct Field {
    /// With its border, in cells of the terminal.
    area: Rect,
    cell_size: i32,
}

impl Field {
    fn all(view: &SnakeView, theme: &Theme) -> impl Iterator<Item = Self> {
        let sizes =
            (SMALLEST_CELL..=LARGEST_CELL).rev().filter(|size| theme.has_half_blocks() || size % 2 == 0);
        sizes.map(|cell_size| {
            let (w, h) = (cell_size * i32::from(view.size.cols), cell_size * i32::from(view.size.rows));
            Self { area: Rect::new(0, 0, w + 2, (h + 1) / 2 + 2), cell_size }
        })
    }

    fn within(area: Rect, view: &SnakeView, theme: &Theme) -> Self {
        let largest = Self::all(view, theme).find(|field| field.area.extent().fits(area.extent()));
        Self { area, cell_size: largest.map_or(SMALLEST_CELL, |field| field.cell_size) }
    }

    /// In pixels.
    fn place(self, Cell(row, col): Cell) -> Rect {
        let size = self.cell_size;
        Rect::new(
            self.area.x + 1 + size * i32::from(col),
            2 * self.area.y + 2 + size * i32::from(row),
            size,
            size,
        )
    }

    /// A large snake is narrower than its cells, so that its coils stand apart.
    fn segment(self, cell: Cell, theme: &Theme) -> Rect {
        let side = self.cell_size - i32::from(self.cell_size >= 4 && theme.has_half_blocks());
        Rect { w: side, h: side, ..self.place(cell) }
    }

    /// Fills the cell with copies of two characters.
    fn write(self, frame: &mut Frame, cell: Cell, text: &str, style: Style) {
        let place = whole_rows(self.place(cell));
        frame.centre(place, &vec![text.repeat(place.w as usize / 2); place.h as usize], style);
    }

    fn draw_apple(self, frame: &mut Frame, cell: Cell, theme: &Theme) {
        let [red, green] = theme.inks.sides;
        let place = self.segment(cell, theme);
        if self.cell_size == SMALLEST_CELL || !theme.has_half_blocks() {
            return self.write(
                frame,
                cell,
                if theme.glyphs == Glyphs::Unicode { "◖◗" } else { "()" },
                Style::of(red).bold(),
            );
        }
        fill_rounded(frame, place, red, place.w >= 4);
        frame.fill_pixels(Rect { x: place.x + place.w / 2, w: 1, h: 1, ..place }, green);
    }

    /// With the link to the segment before it.
    fn draw_segment(self, frame: &mut Frame, [before, cell]: [Cell; 2], ink: Ink, theme: &Theme) {
        if theme.palette == Palette::Mono {
            return self.write(frame, cell, theme.glyphs.pick("▓▓", "[]"), Style::default());
        }
        let [a, b] = [before, cell].map(|cell| self.segment(cell, theme));
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        frame.fill_pixels(Rect::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y), ink);
    }

    fn draw_head(self, frame: &mut Frame, cell: Cell, heading: Direction, has_crashed: bool, theme: &Theme) {
        let ink = theme.inks.sides[usize::from(!has_crashed)];
        if self.cell_size == SMALLEST_CELL || !theme.has_half_blocks() {
            let faces = match heading {
                _ if has_crashed => ["xx"; 2],
                Direction::Left => ["◀ ", "<:"],
                Direction::Right => [" ▶", ":>"],
                Direction::Up => ["◢◣", "/\\"],
                Direction::Down => ["◥◤", "\\/"],
            };
            return self.write(
                frame,
                cell,
                faces[usize::from(theme.glyphs != Glyphs::Unicode)],
                theme.marked(ink),
            );
        }
        let head = self.segment(cell, theme);
        frame.fill_pixels(head, ink);
        let eye = (head.w / 5).max(1);
        let edge = (head.w - 1) / 4;
        let far = |offset: i32| head.w - eye - offset;
        for across in [edge, far(edge)] {
            let (dx, dy) = match heading {
                Direction::Left => (eye, across),
                Direction::Right => (far(eye), across),
                Direction::Up => (across, eye),
                Direction::Down => (across, far(eye)),
            };
            // A dark eye at the edge of a small head would look like a hole.
            frame.fill_pixels(
                Rect::new(head.x + dx, head.y + dy, eye, eye),
                if edge == 0 { WHITE } else { theme.inks.page },
            );
        }
    }
}

impl Renderer for SnakeView {
    fn compact(&self, theme: &Theme) -> Frame {
        let mut frame = Frame::new(self.extents(theme).pop().unwrap_or_default(), Style::default());
        let area = frame.area();
        self.draw(&mut frame, area, &Scene::still(theme));
        frame
    }

    fn extents(&self, theme: &Theme) -> Vec<Extent> {
        Field::all(self, theme).map(|field| field.area.extent()).collect()
    }

    fn draw(&self, frame: &mut Frame, area: Rect, scene: &Scene) -> Vec<(Rect, Move)> {
        let theme = scene.theme;
        let field = Field::within(area, self, scene.theme);
        let [apple, skin] = theme.inks.sides;
        let has_crashed = scene.is_over && self.apple.is_some();
        if theme.has_shades() {
            let lawn = [theme.inks.panel, theme.inks.panel.blend(theme.inks.page, 0.45)];
            for cell @ Cell(row, col) in self.size.cells() {
                frame.fill_pixels(field.place(cell), lawn[usize::from((row ^ col) & 1)]);
            }
        }
        if let Some(cell) = self.apple {
            field.draw_apple(frame, cell, theme);
        }
        // A swallowed apple runs down the body.
        let gulp = (self.beats(scene.events) > scene.beats).then(|| scene.beats as usize + 1);
        // From the tail, so that each segment covers its half of the link behind it.
        for index in (1..self.snake.len()).rev() {
            // Only direct colours have the shades for a tail that fades.
            let length = if theme.palette == Palette::Direct { self.snake.len() as f32 } else { f32::MAX };
            let shade = 0.15 + 0.3 * index as f32 / length;
            let ink = if gulp == Some(index) { apple } else { skin.blend(theme.inks.page, shade) };
            field.draw_segment(frame, [self.snake[index - 1], self.snake[index]], ink, theme);
        }
        if let Some(&head) = self.snake.first() {
            field.draw_head(frame, head, self.heading, has_crashed, theme);
        }
        frame.border(
            area,
            Border::Heavy,
            theme.glyphs,
            if has_crashed { theme.on_page(apple) } else { theme.quiet() },
        );
        Vec::new()
    }

    fn game_over_text(&self, won: bool, _: Opponent) -> String {
        if won {
            "The field is full. You won!".into()
        } else {
            format!("Game over at length {}", self.snake.len())
        }
    }

    fn beats(&self, events: &[Event]) -> f32 {
        if events.iter().any(|event| matches!(event, Event::Eat { .. })) { SWALLOW_BEATS } else { 0.0 }
    }

    fn needs_glyphs(&self) -> bool {
        true
    }
}

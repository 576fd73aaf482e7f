//! How classic looks.

use twenty48_shared::games::{Cell, ClassicView, Event, Matrix, Move, Opponent};

use super::tiles::{self, Grid, Marks};
use super::{Renderer, Scene};
use crate::draw::{Extent, Frame, Rect, Style, Theme};

impl Renderer for ClassicView {
    fn compact(&self, theme: &Theme) -> Frame {
        let size = self.board.size();
        let extent = Extent::new(tiles::compact_width(&self.board) * i32::from(size.cols), size.rows.into());
        let mut frame = Frame::new(extent, Style::default());
        tiles::draw_compact(&mut frame, &self.board, theme, |cell| theme.tile(self.board.get(cell)));
        frame
    }

    fn extents(&self, theme: &Theme) -> Vec<Extent> {
        Grid::all(self.board.size(), theme, Marks::None).iter().map(Grid::extent).collect()
    }

    fn draw(&self, frame: &mut Frame, area: Rect, scene: &Scene) -> Vec<(Rect, Move)> {
        if let Some(grid) = Grid::within(area, self.board.size(), scene.theme, Marks::None) {
            for sprite in tiles::draw_board(frame, &grid, &self.board, scene) {
                let (face, style) =
                    tiles::draw_blank(frame, &sprite, scene.theme.tile(sprite.value), scene.theme);
                tiles::draw_number(frame, &grid, &sprite, face, style, scene.theme);
            }
            tiles::draw_choice(frame, &grid, scene);
        }
        Vec::new()
    }

    fn game_over_text(&self, won: bool, _: Opponent) -> String {
        tiles::ending(won)
    }

    fn tiles(&self) -> Option<&Matrix> {
        Some(&self.board)
    }

    fn tile_area(&self, area: Rect, theme: &Theme, tile: Cell) -> Option<Rect> {
        Grid::within(area, self.board.size(), theme, Marks::None).map(|grid| grid.tile_area(tile))
    }

    fn beats(&self, _: &[Event]) -> f32 {
        1.0
    }

    fn goal(&self) -> Option<u64> {
        Some(self.goal.get())
    }
}

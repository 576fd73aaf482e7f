//! The board, and the slide that both tile games begin a move with.

use std::ops::{Index, IndexMut};

use super::Matrix;
use crate::games::rng::Rng;
use crate::games::{Cell, Direction, Event, Size};

/// The highest heat. A tile that has it merges with nothing.
pub const UNSTABLE: u8 = 3;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    /// The value's logarithm to base 2, or 0 on an empty cell.
    pub(crate) rank: u8,
    /// Always 0 in classic and on an empty cell.
    pub(crate) heat: u8,
}

impl Tile {
    pub(crate) fn is_empty(self) -> bool {
        self.rank == 0
    }

    pub(crate) fn value(self) -> u64 {
        if self.is_empty() { 0 } else { 1 << self.rank }
    }

    fn merges_with(self, other: Self) -> bool {
        self.rank == other.rank && self.heat < UNSTABLE && other.heat < UNSTABLE
    }
}

/// How many pairs of one row or column merge in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merges {
    All,
    First,
}

/// One half of a merge, where it stood before the slide.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) cell: Cell,
    pub(crate) tile: Tile,
}

/// The result of a slide.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shift {
    pub(crate) points: u64,
    /// The highest rank that a merge made, or 0.
    pub(crate) top_rank: u8,
    /// A bit for each cell that holds a merged tile, in reading order.
    pub(crate) merged: u64,
}

/// Up to 8x8 tiles, without heap, so that a search can copy it freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    size: Size,
    tiles: [Tile; 64],
}

impl Board {
    pub(crate) fn empty(size: Size) -> Self {
        Self { size, tiles: [Tile::default(); 64] }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// In reading order.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.size.area()]
    }

    /// A bit for each empty cell, in reading order.
    pub(crate) fn free(&self) -> u64 {
        self.tiles().iter().rev().fold(0, |free, tile| free << 1 | u64::from(tile.is_empty()))
    }

    pub(crate) fn sum(&self) -> u64 {
        self.tiles().iter().map(|tile| tile.value()).sum()
    }

    /// A bit for each rank that stands on a cell.
    pub(crate) fn ranks_present(&self) -> u64 {
        self.tiles().iter().fold(0, |present, tile| present | 1 << tile.rank)
    }

    /// With a new tile on the cell that has this place in reading order.
    pub(crate) fn with(mut self, index: usize, rank: u8) -> Self {
        self.tiles[index] = Tile { rank, heat: 0 };
        self
    }

    /// Rows become columns.
    pub(crate) fn transposed(&self) -> Self {
        let mut turned = Self::empty(Size::new(self.size.cols, self.size.rows));
        self.size.cells().for_each(|Cell(row, col)| turned[Cell(col, row)] = self[Cell(row, col)]);
        turned
    }

    pub(crate) fn matrix(&self, number: impl Fn(Tile) -> u64) -> Matrix {
        Matrix::new(self.size, self.tiles().iter().copied().map(number).collect())
    }

    pub(crate) fn can_slide(&self, direction: Direction) -> bool {
        let tiles = self.tiles();
        let cols = usize::from(self.size.cols);
        let may_enter =
            |ahead: &Tile, tile: &Tile| !tile.is_empty() && (ahead.is_empty() || ahead.merges_with(*tile));
        let mut across = tiles.chunks(cols).flat_map(|row| row.iter().zip(&row[1..]));
        let mut down = tiles.iter().zip(&tiles[cols..]);
        match direction {
            Direction::Left => across.any(|(left, right)| may_enter(left, right)),
            Direction::Right => across.any(|(left, right)| may_enter(right, left)),
            Direction::Up => down.any(|(upper, lower)| may_enter(upper, lower)),
            Direction::Down => down.any(|(upper, lower)| may_enter(lower, upper)),
        }
    }

    pub(crate) fn is_stuck(&self) -> bool {
        !self.tiles().iter().any(|tile| tile.is_empty())
            && !self.can_slide(Direction::Left)
            && !self.can_slide(Direction::Up)
    }

    /// Slides every tile. `merge` gives a merged tile its heat and its points. `None` if nothing changes.
    pub(crate) fn slide(
        &mut self,
        direction: Direction,
        merges: Merges,
        merge: impl Fn(Source, Source) -> (Tile, u64),
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift> {
        // Compiled once for each direction, as opening a long game and the coach both spend most of their time here.
        match direction {
            Direction::Left => self.slide_lines(Direction::Left, merges, merge, emit),
            Direction::Right => self.slide_lines(Direction::Right, merges, merge, emit),
            Direction::Up => self.slide_lines(Direction::Up, merges, merge, emit),
            Direction::Down => self.slide_lines(Direction::Down, merges, merge, emit),
        }
    }

    #[inline(always)]
    fn slide_lines(
        &mut self,
        direction: Direction,
        merges: Merges,
        merge: impl Fn(Source, Source) -> (Tile, u64),
        emit: &mut (impl FnMut(Event) + ?Sized),
    ) -> Option<Shift> {
        let (lines, length) = self.lines(direction);
        let mut shift = Shift::default();
        let mut changed = false;
        for line in 0..lines {
            let mut filled = 0;
            // The tile nearest the wall that may still merge, and the cell where it now stands.
            let mut waiting: Option<(Source, Cell)> = None;
            let mut may_merge = true;
            for place in 0..length {
                let from = self.cell(direction, line, place);
                let tile = std::mem::take(&mut self[from]);
                if tile.is_empty() {
                    continue;
                }
                let source = Source { cell: from, tile };
                let value = tile.value();
                match waiting.take() {
                    Some((first, at)) if may_merge && first.tile.merges_with(tile) => {
                        let (merged, points) = merge(first, source);
                        self[at] = merged;
                        shift.points += points;
                        shift.top_rank = shift.top_rank.max(merged.rank);
                        shift.merged |= 1 << self.size.index(at);
                        may_merge = merges == Merges::All;
                        changed = true;
                        if first.cell == at {
                            emit(Event::Slide { from: at, to: at, value });
                        }
                        emit(Event::Slide { from, to: at, value });
                        emit(Event::Merge { at, value: merged.value(), points });
                    }
                    _ => {
                        let to = self.cell(direction, line, filled);
                        self[to] = tile;
                        waiting = Some((source, to));
                        filled += 1;
                        if to != from {
                            changed = true;
                            emit(Event::Slide { from, to, value });
                        }
                    }
                }
            }
        }
        changed.then_some(shift)
    }

    /// Adds a 2 or a 4. A slide always leaves a cell free for it.
    pub(crate) fn spawn(&mut self, rng: &mut Rng) -> Option<Event> {
        let mut free = self.free();
        for _ in 0..rng.below(std::num::NonZero::new(free)?.get().count_ones() as usize) {
            free &= free - 1;
        }
        let index = free.trailing_zeros() as u8;
        let rank = if rng.below(10) == 0 { 2 } else { 1 };
        Some(self.put(Cell(index / self.size.cols, index % self.size.cols), rank))
    }

    pub(crate) fn put(&mut self, at: Cell, rank: u8) -> Event {
        self[at] = Tile { rank, heat: 0 };
        Event::Spawn { at, value: self[at].value() }
    }

    /// How many lines run in a direction, and how long each is.
    fn lines(&self, direction: Direction) -> (u8, u8) {
        match direction {
            Direction::Left | Direction::Right => (self.size.rows, self.size.cols),
            Direction::Up | Direction::Down => (self.size.cols, self.size.rows),
        }
    }

    /// The cell of a line that is `place` cells from the wall that the tiles move toward.
    fn cell(&self, direction: Direction, line: u8, place: u8) -> Cell {
        match direction {
            Direction::Left => Cell(line, place),
            Direction::Right => Cell(line, self.size.cols - 1 - place),
            Direction::Up => Cell(place, line),
            Direction::Down => Cell(self.size.rows - 1 - place, line),
        }
    }
}

impl Index<Cell> for Board {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.tiles[self.size.index(cell)]
    }
}

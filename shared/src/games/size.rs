//! Sizes of boards, and places on them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Direction;
use crate::Invalid;

/// `[row, column]`, from the top left and from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(pub u8, pub u8);

/// Rows and columns. JSON has it as `[rows, cols]`, and may also give it as `"5x5"` or `5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[u8; 2]", try_from = "SizeJson")]
pub struct Size {
    pub rows: u8,
    pub cols: u8,
}

impl Size {
    /// Any size; each game checks it against its own limits.
    pub const fn new(rows: u8, cols: u8) -> Self {
        Self { rows, cols }
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// The cell's place in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.0) * usize::from(self.cols) + usize::from(cell.1)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell(row, col)))
    }

    /// Where some cells land, as rows and columns, under each turn and reflection that keeps the board's shape.
    pub(crate) fn symmetries(self, cells: impl Iterator<Item = Cell>) -> Vec<Vec<(usize, usize)>> {
        let cells: Vec<_> = cells.collect();
        let under = |symmetry: u8| {
            let place = |&Cell(row, col): &Cell| {
                let row = if symmetry & 1 == 0 { row } else { self.rows - 1 - row };
                let col = if symmetry & 2 == 0 { col } else { self.cols - 1 - col };
                if symmetry & 4 == 0 { (row.into(), col.into()) } else { (col.into(), row.into()) }
            };
            cells.iter().map(place).collect()
        };
        (0..if self.rows == self.cols { 8 } else { 4 }).map(under).collect()
    }

    pub(crate) fn is_edge(self, Cell(row, col): Cell) -> bool {
        row == 0 || col == 0 || row + 1 == self.rows || col + 1 == self.cols
    }

    /// The next cell in a direction, unless a wall is there.
    pub fn neighbour(self, Cell(row, col): Cell, direction: Direction) -> Option<Cell> {
        match direction {
            Direction::Left => (col > 0).then(|| Cell(row, col - 1)),
            Direction::Right => (col + 1 < self.cols).then(|| Cell(row, col + 1)),
            Direction::Up => (row > 0).then(|| Cell(row - 1, col)),
            Direction::Down => (row + 1 < self.rows).then(|| Cell(row + 1, col)),
        }
    }

    pub(crate) fn within(self, rows: RangeInclusive<u8>, cols: RangeInclusive<u8>) -> Result<Self, Invalid> {
        for (count, range, noun) in [(self.rows, &rows, "rows"), (self.cols, &cols, "columns")] {
            if !range.contains(&count) {
                let fault = if count < *range.start() { "few" } else { "many" };
                return Err(Invalid::new(format!("the size {self} has too {fault} {noun}")).hint(format!(
                    "use {} to {} {noun}",
                    range.start(),
                    range.end()
                )));
            }
        }
        Ok(self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| {
            side.trim().parse::<u8>().map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => {
                    Invalid::new(format!("the size {} is too large for any game", Invalid::quote(text)))
                        .hint("tile boards go up to 8x8, Snake to 50x100 and Cold to 25x50")
                }
                _ => Invalid::new(format!("{} is not a size", Invalid::quote(text)))
                    .hint("write ROWSxCOLS, as in 5x5, or one number for a square"),
            })
        };
        Ok(Self::new(side(rows)?, side(cols)?))
    }
}

impl From<Size> for [u8; 2] {
    fn from(size: Size) -> Self {
        [size.rows, size.cols]
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a size is [rows, cols], \"ROWSxCOLS\" or one number")]
enum SizeJson {
    Pair([u8; 2]),
    Square(u8),
    Text(String),
}

impl TryFrom<SizeJson> for Size {
    type Error = Invalid;

    fn try_from(json: SizeJson) -> Result<Self, Invalid> {
        match json {
            SizeJson::Pair([rows, cols]) => Ok(Self::new(rows, cols)),
            SizeJson::Square(side) => Ok(Self::new(side, side)),
            SizeJson::Text(text) => text.parse(),
        }
    }
}

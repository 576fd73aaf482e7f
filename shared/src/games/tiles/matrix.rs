//! Rectangles of numbers: boards and heat, as typed and as shown.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::board_text;
use crate::Invalid;
use crate::games::{Cell, Size};

/// A number for each cell of a board of 2x2 to 8x8, with 0 for an empty one.
///
/// As text, rows are split by `/` or new lines and cells by spaces or commas, and `.` is 0. It may also be
/// nested lists, a table, or what `2048 show` prints. JSON has an array of rows, and may also give the text.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "MatrixJson")]
pub struct Matrix {
    size: Size,
    values: Vec<u64>,
}

impl Matrix {
    pub(crate) fn new(size: Size, values: Vec<u64>) -> Self {
        Self { size, values }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The number in a cell, or 0 outside the board.
    pub fn get(&self, cell: Cell) -> u64 {
        if cell.0 < self.size.rows && cell.1 < self.size.cols {
            self.values[self.size.index(cell)]
        } else {
            0
        }
    }

    /// Does nothing outside the board.
    pub(crate) fn set(&mut self, cell: Cell, value: u64) {
        if cell.0 < self.size.rows && cell.1 < self.size.cols {
            self.values[self.size.index(cell)] = value;
        }
    }

    /// Every number, in reading order.
    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// Like `parse`, and also gives the heat if the text is a whole thermal game.
    pub fn parse_with_heat(text: &str) -> Result<(Self, Option<Self>), Invalid> {
        let parsed = board_text::parse(text)?;
        Ok((Self::from_rows(parsed.rows)?, parsed.heat.map(Self::from_rows).transpose()?))
    }

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.values.chunks(self.size.cols.into())
    }

    fn from_rows(rows: Vec<Vec<u64>>) -> Result<Self, Invalid> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(Invalid::new(format!(
                "row {} has {} cells, but row 1 has {width}",
                odd + 1,
                rows[odd].len()
            ))
            .hint("give every row the same number of cells, with . for an empty one"));
        }
        let side = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
        let size = Size::new(side(rows.len()), side(width)).within(2..=8, 2..=8).map_err(|error| {
            error.hint("use 2 to 8 rows split by /, each of 2 to 8 cells, as in '2 2 ./. . ./. 4 .'")
        })?;
        Ok(Self::new(size, rows.concat()))
    }
}

impl FromStr for Matrix {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::parse_with_heat(text).map(|(numbers, _)| numbers)
    }
}

/// Uses commas and slashes, so that the text means the same without its spaces.
impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        f.write_str(&self.rows().map(row).collect::<Vec<_>>().join(" / "))
    }
}

impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a board is an array of rows of numbers, or text such as \"2 2/. .\"")]
enum MatrixJson {
    Rows(Vec<Vec<u64>>),
    Text(String),
}

impl TryFrom<MatrixJson> for Matrix {
    type Error = Invalid;

    fn try_from(json: MatrixJson) -> Result<Self, Invalid> {
        match json {
            MatrixJson::Rows(rows) => Self::from_rows(rows),
            MatrixJson::Text(text) => text.parse(),
        }
    }
}

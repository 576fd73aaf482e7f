//! Rectangles of numbers: boards and heat, as typed and as shown.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::board_text::{self, Numbers};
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

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.values.chunks(self.size.cols.into())
    }

    /// A single row or column is a flat list of all cells, and takes the shape `size`.
    fn from_rows(mut rows: Vec<Vec<u64>>, size: Option<Size>) -> Result<Self, Invalid> {
        if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
            rows = fold_flat_list(&rows.concat(), size)?;
        }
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

fn fold_flat_list(cells: &[u64], size: Option<Size>) -> Result<Vec<Vec<u64>>, Invalid> {
    let square = (3..=5).map(|side| Size::new(side, side)).find(|size| size.area() == cells.len());
    match size.or(square) {
        _ if cells.is_empty() => {
            Err(Invalid::new("the board is empty").hint("write its rows, as in '2 2 ./. . ./. 4 .'"))
        }
        Some(size) if size.area() == cells.len() => {
            Ok(cells.chunks(size.cols.into()).map(Vec::from).collect())
        }
        Some(size) => {
            Err(Invalid::new(format!("the list has {} cells, but {size} has {}", cells.len(), size.area()))
                .hint("give every cell, with . for an empty one"))
        }
        None => Err(Invalid::new(format!(
            "the board is one list of {} cells, and not of 9, 16 or 25",
            cells.len()
        ))
        .hint("split the rows by /, as in '2 2 ./. . ./. 4 .', or in a command add --size ROWSxCOLS")),
    }
}

/// Numbers as they were typed or copied. A copy of a whole game says more than its tiles.
pub struct GivenBoard {
    pub numbers: Matrix,
    pub heat: Option<Matrix>,
    pub one_merge: bool,
}

impl GivenBoard {
    /// `size` gives a flat list its shape.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Invalid> {
        let parsed = board_text::parse(text)?;
        let numbers = Matrix::from_rows(parsed.rows, size)?;
        let heat = parsed.heat.map(|heat| Matrix::from_rows(heat, Some(numbers.size))).transpose()?;
        Ok(Self { numbers, heat, one_merge: parsed.one_merge })
    }
}

impl From<Matrix> for GivenBoard {
    fn from(numbers: Matrix) -> Self {
        Self { numbers, heat: None, one_merge: false }
    }
}

impl FromStr for Matrix {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        GivenBoard::parse(text, None).map(|given| given.numbers)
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
    Numbers(Numbers),
    Text(String),
}

impl TryFrom<MatrixJson> for Matrix {
    type Error = Invalid;

    fn try_from(json: MatrixJson) -> Result<Self, Invalid> {
        match json {
            MatrixJson::Numbers(numbers) => Self::from_rows(numbers.into_rows(), None),
            MatrixJson::Text(text) => text.parse(),
        }
    }
}

//! A position as one character a cell: the tile's exponent in base 36, or 0.

use crate::Invalid;
use crate::games::{Matrix, Size};

/// A code does not hold its width.
const USUAL_SIZES: [(u8, u8); 8] = [(2, 4), (3, 3), (3, 4), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)];
const FEWEST_CELLS: usize = 4;

/// The tiles' values, row by row.
#[derive(Clone, Debug)]
pub struct PositionCode(Vec<u64>);

impl PositionCode {
    /// From a code, or a link that ends in one. `None` for any other text.
    pub fn find(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('<').trim_end_matches('>');
        let host = text.split('/').next()?;
        let is_link = text.contains("://")
            || (host.contains('.') && host.ends_with(|letter: char| letter.is_ascii_alphabetic()));
        let code = if is_link {
            text.split(['?', '#']).next()?.trim_end_matches('/').rsplit('/').next()?
        } else {
            text
        };
        let value = |letter: char| letter.to_digit(36).map(|exponent| (1 << exponent) & !1);
        let values: Vec<u64> = code.chars().map(value).collect::<Option<_>>()?;
        (values.len() >= FEWEST_CELLS).then_some(Self(values))
    }

    /// The board, in the given size or else in the usual one for so many cells.
    pub fn board(&self, size: Option<Size>) -> Result<Matrix, Invalid> {
        let cells = self.0.len();
        let usual = USUAL_SIZES
            .map(|(rows, cols)| Size::new(rows, cols))
            .into_iter()
            .find(|size| size.area() == cells);
        let size = size.or(usual).ok_or_else(|| {
            Invalid::new(format!("as a position code, the board has {cells} cells, which is no usual size"))
                .hint("add --size ROWSxCOLS, or write rows split by /, as in '2 2 ./. . ./. 4 .'")
        })?;
        if size.within(2..=8, 2..=8)?.area() != cells {
            let message =
                format!("the position code has {cells} cells, but --size {size} has {}", size.area());
            return Err(Invalid::new(message).hint("copy the whole code, or give its own size"));
        }
        Ok(Matrix::new(size, self.0.clone()))
    }
}

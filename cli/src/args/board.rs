//! The values of `--board` and `--heat`.

use std::str::FromStr;

use twenty48_shared::Invalid;
use twenty48_shared::formats::verse::PositionCode;
use twenty48_shared::games::{Matrix, Size};

/// Numbers as they were typed or copied. A copy of a whole thermal game has the heat too.
#[derive(Clone)]
pub(crate) struct Rows {
    pub(crate) numbers: Matrix,
    pub(crate) heat: Option<Matrix>,
}

#[derive(Clone)]
pub(crate) enum BoardArgument {
    Rows(Rows),
    Code(PositionCode),
}

impl BoardArgument {
    /// `size` is that of `--size`, which gives a code its shape.
    pub(crate) fn rows(self, size: Option<Size>) -> Result<Rows, Invalid> {
        match self {
            Self::Rows(rows) => Ok(rows),
            Self::Code(code) => code.board(size).map(|numbers| Rows { numbers, heat: None }),
        }
    }

    pub(crate) fn has_heat(&self) -> bool {
        matches!(self, Self::Rows(Rows { heat: Some(_), .. }))
    }
}

impl FromStr for Rows {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Matrix::parse_with_heat(text).map(|(numbers, heat)| Self { numbers, heat })
    }
}

impl FromStr for BoardArgument {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.parse().map(Self::Rows).or_else(|error| PositionCode::find(text).map(Self::Code).ok_or(error))
    }
}

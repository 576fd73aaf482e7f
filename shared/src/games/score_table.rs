//! Names of highscore tables.

use std::fmt;

use super::{Kind, Size};

/// A highscore table, such as `4x4`, `thermal` or `5x5-assisted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    category: Category,
    assisted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Category {
    /// Classic has a table for each size.
    Sized(Size),
    /// The other games have one, for their default options.
    Named(Kind),
}

impl Table {
    /// Classic 4x4.
    pub const MAIN: Self = Self::sized(Size::new(4, 4));

    pub(super) const fn sized(size: Size) -> Self {
        Self { category: Category::Sized(size), assisted: false }
    }

    pub(super) const fn named(kind: Kind) -> Self {
        Self { category: Category::Named(kind), assisted: false }
    }

    /// This table's twin for games with or without assistance.
    #[must_use]
    pub fn with_assistance(self, assisted: bool) -> Self {
        Self { assisted, ..self }
    }

    pub fn is_assisted(self) -> bool {
        self.assisted
    }

    /// The name of its file in the data folder.
    pub fn file_name(self) -> String {
        match (self.category == Self::MAIN.category, self.assisted) {
            (true, false) => "highscores.txt".into(),
            (true, true) => "highscores-assisted.txt".into(),
            (false, _) => format!("highscores-{self}.txt"),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.category {
            Category::Sized(size) => write!(f, "{size}")?,
            Category::Named(kind) => write!(f, "{kind}")?,
        }
        f.write_str(if self.assisted { "-assisted" } else { "" })
    }
}

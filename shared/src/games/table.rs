//! Names of highscore tables.

use std::fmt;
use std::str::FromStr;

use super::{Kind, Options, Seed, Setup, Size};
use crate::Invalid;

/// A highscore table, such as `4x4`, `thermal` or `5x5-assisted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    contest: Contest,
    assisted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Contest {
    /// Classic has a table for each size.
    Sized(Size),
    /// The other games have one, for their default options.
    Named(Kind),
}

impl Table {
    /// Classic 4x4.
    pub const MAIN: Self = Self::sized(Size::new(4, 4));

    pub(super) const fn sized(size: Size) -> Self {
        Self { contest: Contest::Sized(size), assisted: false }
    }

    pub(super) const fn named(kind: Kind) -> Self {
        Self { contest: Contest::Named(kind), assisted: false }
    }

    /// This table's twin for games with or without assistance.
    #[must_use]
    pub fn with_assistance(self, assisted: bool) -> Self {
        Self { assisted, ..self }
    }

    /// Whether it holds games that had assistance.
    pub fn is_assisted(self) -> bool {
        self.assisted
    }

    /// The name of its file in the data folder.
    pub fn file_name(self) -> String {
        match (self.contest == Self::MAIN.contest, self.assisted) {
            (true, false) => "highscores.txt".into(),
            (true, true) => "highscores-assisted.txt".into(),
            (false, _) => format!("highscores-{self}.txt"),
        }
    }

    /// The table that a file in the data folder holds, if it holds one.
    pub fn of_file(name: &str) -> Option<Self> {
        let table = match name.strip_prefix("highscores")?.strip_suffix(".txt")? {
            "" => Self::MAIN,
            rest => rest.strip_prefix('-')?.parse().ok()?,
        };
        (table.file_name() == name).then_some(table)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.contest {
            Contest::Sized(size) => write!(f, "{size}")?,
            Contest::Named(kind) => write!(f, "{kind}")?,
        }
        f.write_str(if self.assisted { "-assisted" } else { "" })
    }
}

impl FromStr for Table {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let lower = text.to_ascii_lowercase();
        let name = if lower == "assisted" { "4x4-assisted" } else { &lower };
        let plain = name.strip_suffix("-assisted");
        let contest = plain.unwrap_or(name);
        // The games themselves know which options have a table.
        let (kind, size) = match contest.parse::<Kind>() {
            Ok(kind) => (Some(kind), None),
            Err(_) => contest.parse().map_or((None, None), |size| (Some(Kind::Classic), Some(size))),
        };
        let options = Options { size, ..Options::default() };
        let table = kind.and_then(|kind| Setup::new(kind, &options, Seed::from_bits(0)).ok()?.table());
        table.map(|table| table.with_assistance(plain.is_some())).ok_or_else(|| {
            Invalid::new(format!("there is no highscore table {}", Invalid::quote(text)))
                .hint("tables are sizes from 2x2 to 8x8, thermal and snake, each also with -assisted")
        })
    }
}

serde_as_text!(Table);

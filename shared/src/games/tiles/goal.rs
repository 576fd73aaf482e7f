//! The tile that wins.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// A power of two from 8 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Goal(u64);

impl Goal {
    pub fn get(self) -> u64 {
        self.0
    }

    fn refuse(text: &str) -> Invalid {
        Invalid::new(format!("{} is not a valid goal", Invalid::quote(text)))
            .hint("use a power of two from 8 up, such as 512 or 4096")
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self(2048)
    }
}

impl TryFrom<u64> for Goal {
    type Error = Invalid;

    fn try_from(value: u64) -> Result<Self, Invalid> {
        if value >= 8 && value.is_power_of_two() {
            Ok(Self(value))
        } else {
            Err(Self::refuse(&value.to_string()))
        }
    }
}

impl FromStr for Goal {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.trim().parse::<u64>().map_err(|_| Self::refuse(text))?.try_into()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

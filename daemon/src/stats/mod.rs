//! What the player has achieved: `scores`, `records` and `stats`.

mod records;
mod scores;
mod totals;

pub(crate) use self::records::{records, table_of_records};
pub(crate) use self::scores::{chosen_table, scores};
pub(crate) use self::totals::stats;

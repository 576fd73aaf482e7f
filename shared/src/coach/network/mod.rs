//! N-tuple networks, which rate the classic boards from 2x4 to 4x4. Each size has its own.

pub(super) mod indexer;
pub(super) mod layout;
mod packed;
mod player;
mod rules;
#[cfg(test)]
mod tests;
pub(super) mod weights;

pub(crate) use packed::RowTable;
pub use packed::{Packed, PackedRules};
pub(super) use player::NetworkPlayer;
pub(super) use rules::PlainRules;
pub use rules::TileRules;

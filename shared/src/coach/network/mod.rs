//! Classic boards that are judged by a network which learned from self-play. Each such size has its own, and
//! 4x4 has a second one for its endgame.

pub(crate) mod indexer;
pub(crate) mod layout;
mod model;
mod packed;
mod packed_rules;
mod plain_rules;
mod player;
mod rows;
pub(crate) mod scale;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
mod tile_rules;

pub(crate) use packed::Packed;
pub(crate) use packed_rules::PackedRules;
pub(crate) use player::NetworkPlayer;
pub(crate) use rows::Rows;
pub(crate) use tile_rules::TileRules;

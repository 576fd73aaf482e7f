//! Classic boards that are judged by a network which learned from self-play. Each such size has its own, and
//! 4x4 has a second one for its endgame.

pub(super) mod indexer;
pub(super) mod layout;
mod model;
mod packed;
mod packed_rules;
mod plain_rules;
mod player;
mod rows;
pub(super) mod scale;
pub(super) mod stored;
#[cfg(test)]
mod tests;
mod tile_rules;

pub(super) use packed::Packed;
pub(super) use packed_rules::PackedRules;
pub(super) use player::NetworkPlayer;
pub(super) use rows::Rows;
pub(super) use tile_rules::TileRules;

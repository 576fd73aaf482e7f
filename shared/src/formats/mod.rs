//! Games as text that people pass around.

pub(crate) mod export;
pub(crate) mod move_times;
pub mod verse;

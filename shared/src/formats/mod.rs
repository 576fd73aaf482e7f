//! Games as text that people pass around.

pub mod export;
pub mod verse;

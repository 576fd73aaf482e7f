//! What the daemon and its clients have in common: the rules, the coach, the protocol and the file formats.
//!
//! Nothing here opens a socket, reads a clock or draws on a terminal.

#[macro_use]
mod macros;

pub mod coach;
pub mod games;
mod invalid;

pub use invalid::Invalid;

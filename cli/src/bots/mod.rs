//! Other people's programs as players. `docs/bots.md` has what they read and write.

mod bot;
mod fault;
mod pipes;
mod process;
mod process_group;
pub(crate) mod simulate;
mod stop_flag;

pub(crate) use self::bot::Bot;
pub(crate) use self::fault::{Fault, NoMove};
pub(crate) use self::stop_flag::StopFlag;

//! Other people's programs as players, and `simulate`, which measures them. `docs/bots.md` has what they read and
//! write.

mod bot;
mod fault;
mod process;
pub(crate) mod simulate;
mod stop_flag;

pub(crate) use self::bot::{Bot, finish};
pub(crate) use self::fault::{Fault, NoMove};
pub(crate) use self::stop_flag::StopFlag;

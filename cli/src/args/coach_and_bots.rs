//! The flags of the commands in which the coach or a bot plays.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use twenty48_shared::coach::Depth;
use twenty48_shared::games::Seed;
use twenty48_shared::protocol::GameRef;

use super::bot_command::BotCommand;
use super::game_options::{BoardOptions, GameOptions};
use super::values::{count, jobs, seconds};

#[derive(Args)]
pub(crate) struct DepthArg {
    /// How hard the coach thinks; higher is stronger and slower [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) depth: Option<Depth>,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct BotOptions {
    /// How long a bot may take for a move, and to exit at the end [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(crate) timeout: Option<Duration>,
    /// Ask a bot again up to N times after a blocked move; the state's `blocked` then lists those moves
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    pub(crate) retries: u16,
}

impl BotOptions {
    pub(crate) fn timeout(self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10))
    }
}

#[derive(Args)]
pub(crate) struct Hint {
    /// Its name or id [default: the current game]
    #[arg(conflicts_with = "board")]
    pub(crate) game: Option<GameRef>,
    #[command(flatten)]
    pub(crate) board_options: BoardOptions,
    /// Add each move's chance: how often a player of a person's strength lasts 150 more moves
    #[arg(long)]
    pub(crate) chance: bool,
    #[command(flatten)]
    pub(crate) coach_options: DepthArg,
}

#[derive(Args)]
pub(crate) struct Auto {
    /// Its name or id [default: the current game]
    pub(crate) game: Option<GameRef>,
    /// Who plays: coach, coach:DEPTH, random, a program or a shell command, as for `simulate`
    #[arg(long, value_name = "COMMAND", default_value = "coach")]
    pub(crate) bot: BotCommand,
    /// Stop after this many moves
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) moves: Option<u64>,
    /// Wait at least this long from move to move
    #[arg(long, value_name = "MS", default_value = "0")]
    pub(crate) delay: u16,
    #[command(flatten)]
    pub(crate) bot_options: BotOptions,
    #[command(flatten)]
    pub(crate) coach_options: DepthArg,
}

#[derive(Args)]
pub(crate) struct Simulate {
    /// Who plays: coach, coach:DEPTH, random, a program or a shell command. Give it again to compare bots with the first
    #[arg(long = "bot", value_name = "COMMAND", default_value = "coach")]
    pub(crate) bots: Vec<BotCommand>,
    /// How many games each bot plays
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    pub(crate) games: u64,
    /// The first game's seed; each next game has the next
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: Seed,
    /// Stop each game after this many moves [default: 100000, and on more than 16 tiles at the win]
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) moves: Option<u64>,
    /// Stop each game as soon as it is won, and compare the bots' shares of wins
    #[arg(long)]
    pub(crate) until_won: bool,
    /// How many games are played at once [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = jobs)]
    pub(crate) jobs: Option<u64>,
    /// Write each game into this folder, as an export
    #[arg(long, value_name = "FOLDER")]
    pub(crate) save: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) game_options: GameOptions,
    #[command(flatten)]
    pub(crate) bot_options: BotOptions,
    #[command(flatten)]
    pub(crate) coach_options: DepthArg,
}

#[derive(clap::Args)]
pub(crate) struct Explore {
    /// A game's name or id, an exported file, or a replay [default: the current game]
    #[arg(value_name = "GAME|FILE", conflicts_with = "board")]
    pub(crate) source: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) board_options: BoardOptions,
}

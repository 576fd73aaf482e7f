//! The flags of the commands in which the coach or a bot plays.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use twenty48_shared::coach::Depth;
use twenty48_shared::games::{Kind, Seed, Size};
use twenty48_shared::protocol::GameRef;

use super::bot_command::BotCommand;
use super::game_options::{BoardArgument, Rows};
use super::values::{count, jobs, seconds};

#[derive(Args)]
pub(crate) struct DepthArg {
    /// How hard the coach thinks; higher is stronger and slower
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) depth: Option<Depth>,
}

#[derive(Args)]
pub(crate) struct TimeoutArg {
    /// How long a bot may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub(crate) timeout: Duration,
}

#[derive(Args)]
pub(crate) struct Hint {
    /// Its name or id [default: the current game]
    pub(crate) game: Option<GameRef>,
    /// Rate these tiles instead, written as for `new`, and make no game
    #[arg(long, allow_hyphen_values = true, conflicts_with = "game")]
    pub(crate) board: Option<BoardArgument>,
    /// The heat of the tiles of --board, which makes it thermal
    #[arg(long, allow_hyphen_values = true, requires = "board")]
    pub(crate) heat: Option<Rows>,
    /// The rows and columns of --board, if it is a position code of an unusual shape
    #[arg(long, requires = "board")]
    pub(crate) size: Option<Size>,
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
    /// Who plays: coach, random, or a shell command, as for `simulate`
    #[arg(long, value_name = "COMMAND", default_value = "coach")]
    pub(crate) bot: BotCommand,
    /// Stop after this many moves
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) moves: Option<u64>,
    /// Wait at least this long from move to move
    #[arg(long, value_name = "MS", default_value = "0")]
    pub(crate) delay: u16,
    #[command(flatten)]
    pub(crate) bot_options: TimeoutArg,
    #[command(flatten)]
    pub(crate) coach_options: DepthArg,
}

#[derive(Args)]
pub(crate) struct Simulate {
    /// classic, thermal, snake or cold [default: classic]
    pub(crate) kind: Option<Kind>,
    /// Who plays: coach, random, or a shell command. Give it again to compare bots with the first
    #[arg(long = "bot", value_name = "COMMAND", default_value = "coach")]
    pub(crate) bots: Vec<BotCommand>,
    /// How many games each bot plays
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    pub(crate) games: u64,
    /// The first game's seed; each next game has the next
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: Seed,
    /// Rows and columns, as in 5x5, or 5
    #[arg(long)]
    pub(crate) size: Option<Size>,
    /// Stop each game after this many moves [default: 100000, and on more than 16 tiles at the win]
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) moves: Option<u64>,
    /// Stop each game as soon as it is won
    #[arg(long)]
    pub(crate) until_won: bool,
    /// How many games are played at once [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = jobs)]
    pub(crate) jobs: Option<u64>,
    /// Write each game into this folder, as an export
    #[arg(long, value_name = "FOLDER")]
    pub(crate) save: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) bot_options: TimeoutArg,
    #[command(flatten)]
    pub(crate) coach_options: DepthArg,
}

#[derive(clap::Args)]
pub(crate) struct Explore {
    /// A game's name or id, an exported file, or a replay [default: the current game]
    #[arg(value_name = "GAME|FILE")]
    pub(crate) source: Option<PathBuf>,
    /// Open these tiles instead, written as for `new`
    #[arg(long, allow_hyphen_values = true, conflicts_with = "source")]
    pub(crate) board: Option<BoardArgument>,
    /// The heat of the tiles of --board, which makes it thermal
    #[arg(long, allow_hyphen_values = true, requires = "board")]
    pub(crate) heat: Option<Rows>,
    /// The rows and columns of --board, if they do not follow from it
    #[arg(long, requires = "board")]
    pub(crate) size: Option<Size>,
}

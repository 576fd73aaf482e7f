//! The commands and their flags. The doc comments here are the text of `--help` and of the manual page.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use twenty48_shared::games::Seed;
use twenty48_shared::protocol::GameRef;
use twenty48_shared::{GameName, PlayerName};

use super::coach_and_bots::{Auto, Explore, Hint, Simulate};
use super::game_filter::GameFilter;
use super::game_options::GameOptions;
use super::values::count;
use crate::capabilities::ColorChoice;
use crate::output::Template;
use crate::{daily, learn, practice, race, replay, review, stats};

pub(crate) const EXAMPLES: &str = "\
Examples:
  2048                                  play; close the terminal, and run it again to resume
  2048 move left                        move from any shell; an open screen follows at once
  2048 new --size 5 --name big          start another game; the one before is paused
  2048 new snake --attach               play another kind
  2048 simulate --bot ./my-bot          measure a program of yours, and store nothing
  2048 show --format '{score} {status}' one line for a status bar

Exit codes:
  0  done
  1  failure
  2  wrong usage or a bad value
  3  every move was blocked, or nothing is left to undo or redo
  4  the game was already over";

const NEW_EXAMPLES: &str = "\
Examples:
  2048 new --size 5x5 --name lunch
  2048 new --seed 7 --goal 512
  2048 new --board '2 2 . ./. . . ./. 4 . ./. . . .'
  2048 new snake --speed 15 --attach
  2048 new cold --vs computer --safe-cells safe.txt";

const MOVE_EXAMPLES: &str = "\
Examples:
  2048 move left up
  2048 move lldr                 four moves
  2048 move aw                   in Cold: pawn a, then pawn w
  2048 move - --json < moves     a line of state for each line of moves";

const DELETE_EXAMPLES: &str = "\
Examples:
  2048 delete lunch tea
  2048 delete --unranked --yes            every game that was started with --unranked
  2048 delete --player BOT --scores       that player's games, with their highscore lines
  2048 delete --match 'try-*' --ended
  2048 restore                            undo the whole last delete";

const SIMULATE_EXAMPLES: &str = "\
A bot reads a line of JSON, the state, and writes and flushes a line with a move.
It does not answer a state whose status is \"over\"; the next game follows.

Examples:
  2048 simulate --bot 'python3 bot.py' --games 1000
  2048 simulate --bot ./old --bot ./new --games 1000    is the new one better?
  2048 simulate snake --bot ./bot --save games          keep each game, for 2048 replay";

/// 2048 for the terminal, on a daemon that never loses a game
#[derive(Parser)]
#[command(name = "2048", version, after_help = EXAMPLES, max_term_width = 110)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) global: Global,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Global {
    /// Act on this game, by name or id, without making it current [env: TWENTY48_GAME]
    #[arg(long, global = true, id = "on_game", value_name = "GAME")]
    pub(crate) game: Option<GameRef>,
    /// Print JSON, on one line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Open the current game; this is what plain `2048` does
    Attach(Attach),
    /// Start a game and make it current; --attach also opens it
    #[command(after_help = NEW_EXAMPLES)]
    New(Box<New>),
    /// Play moves and print the game
    #[command(after_help = MOVE_EXAMPLES)]
    Move(Moves),
    /// Print the game
    Show {
        #[command(flatten)]
        which: GameArg,
        #[command(flatten)]
        style: Formatted,
    },
    /// Take moves back, or reopen a finished game
    Undo(Count),
    /// Play undone moves again
    Redo(Count),
    /// Finish the game, and start another with the same options
    Restart {
        #[command(flatten)]
        which: GameArg,
        /// Deal the same tiles again, in an unranked game
        #[arg(long)]
        same_seed: bool,
    },
    /// Pause a game
    Pause(GameArg),
    /// Resume a game and make it current
    Resume(GameArg),
    /// End the game and record its score
    Finish {
        #[command(flatten)]
        which: GameArg,
        /// The name for the highscore table; on an ended game, renames its entry
        #[arg(long, value_name = "NAME")]
        player: Option<PlayerName>,
    },
    /// List the unfinished games, latest first
    List {
        /// The ended ones too
        #[arg(long)]
        all: bool,
        /// The games in the trash instead
        #[arg(long)]
        deleted: bool,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Rename a game
    Rename {
        /// Its name or id
        game: GameRef,
        /// Its new name
        name: GameName,
    },
    /// Move games to the trash, for 30 days
    #[command(after_help = DELETE_EXAMPLES)]
    Delete(Delete),
    /// Undo the last delete, or bring one deleted game back
    Restore {
        /// Its name or id [default: all that the last delete took]
        #[arg(id = "deleted_game", value_name = "GAME")]
        game: Option<GameRef>,
    },
    /// Print the top five of a highscore table
    Scores(stats::highscores::Args),
    /// Print the game now and at every change
    Watch {
        #[command(flatten)]
        which: GameArg,
        #[command(flatten)]
        style: Formatted,
    },
    /// Play Don't Catch a Cold; short for `new cold --attach`
    Cold(Cold),
    /// Print the coach's move, and the loss and risk of each move
    Hint(Hint),
    /// Let the coach or a bot play the current game
    Auto(Auto),
    /// Print where a game turned, and its mistakes with better moves
    Review(review::command::Args),
    /// Try the positions again in which you made mistakes
    Practice(practice::command::Args),
    /// Learn the game with lessons, drills and your own mistakes
    Learn(learn::command::Args),
    /// Try moves on a scratch board that shows their chances
    Explore(Explore),
    /// Measure bots or the coach over many games, storing nothing
    #[command(after_help = SIMULATE_EXAMPLES)]
    Simulate(Box<Simulate>),
    /// Print a game as portable text
    Export {
        #[command(flatten)]
        which: GameArg,
        /// The format; vrs is that of 2048verse, for classic games
        #[arg(long = "as", value_name = "FORMAT", default_value = "text")]
        format: ExportFormat,
    },
    /// Import exported games, a replay from another site, or a backup folder
    Import {
        /// An export, a .vrs replay of 2048verse, - for standard input, or a data folder
        #[arg(value_name = "FILE|FOLDER")]
        file: PathBuf,
        /// The new game's name
        #[arg(long)]
        name: Option<GameName>,
    },
    /// Watch a game again, move by move; --json prints each position
    Replay(replay::command::Args),
    /// Print totals, and plots of recent scores and accuracy
    Stats(stats::totals::Args),
    /// Start today's daily game, or return to it
    Daily(daily::command::Args),
    /// Print your best score, and your fastest way to each tile
    Records(stats::records::Args),
    /// Play the tiles of another game, with its board beside yours
    Race(race::command::Args),
    /// Control the daemon, which otherwise starts by itself
    #[command(subcommand, arg_required_else_help = false)]
    Daemon(Daemon),
    /// Print the completion script for a shell
    Completions {
        /// Which shell
        shell: Shell,
        /// Print the candidates for the last of these words instead; the scripts call this
        #[arg(last = true, hide = true)]
        words: Vec<std::ffi::OsString>,
    },
    /// Print the manual page
    Man,
}

impl Command {
    /// Whether what it prints depends on the time zone. The others do not spend the time to look that up.
    pub(crate) fn tells_time(&self) -> bool {
        matches!(
            self,
            Self::List { .. }
                | Self::Scores(_)
                | Self::Records(_)
                | Self::Stats(_)
                | Self::Daily(_)
                | Self::Practice(_)
        )
    }
}

#[derive(Args, Default)]
pub(crate) struct Attach {
    /// Its name or id [default: the current game]
    pub(crate) game: Option<GameRef>,
    /// Tell each move in plain lines, for screen readers and dumb terminals; plays classic and thermal
    #[arg(long)]
    pub(crate) lines: bool,
}

#[derive(Args, Default)]
pub(crate) struct GameArg {
    /// Its name or id [default: the current game]
    pub(crate) game: Option<GameRef>,
}

#[derive(Args, Default)]
pub(crate) struct Moves {
    /// left, right, up, down, or their first letters; reverse; a pawn's letter; or - for standard input
    #[arg(required = true, value_name = "MOVE")]
    pub(crate) moves: Vec<String>,
    /// Print only errors; the exit code stays the same
    #[arg(long, short)]
    pub(crate) quiet: bool,
    #[command(flatten)]
    pub(crate) style: Formatted,
}

#[derive(Args)]
pub(crate) struct Count {
    /// How many moves [default: 1]
    #[arg(value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(crate) count: Option<u64>,
}

#[derive(Args, Default)]
pub(crate) struct Formatted {
    /// Print this line instead, with {field} for any scalar field of the state, as in '{score} {status}'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) format: Option<Template>,
}

#[derive(Args)]
pub(crate) struct Delete {
    /// Names or ids. With filters too, only those of them that match
    #[arg(value_name = "GAME")]
    pub(crate) games: Vec<GameRef>,
    /// Do not ask, even if some are unfinished
    #[arg(long, short)]
    pub(crate) yes: bool,
    /// Remove their highscore lines too
    #[arg(long)]
    pub(crate) scores: bool,
    /// Delete them for good; a GAME may be in the trash already
    #[arg(long)]
    pub(crate) purge: bool,
    #[command(flatten)]
    pub(crate) filter: GameFilter,
}

#[derive(Args, Default)]
pub(crate) struct New {
    /// The game's name [default: KIND-ID]
    #[arg(long)]
    pub(crate) name: Option<GameName>,
    /// A number below 2^53; the same seed and moves give the same game
    #[arg(long, allow_negative_numbers = true)]
    pub(crate) seed: Option<Seed>,
    /// Play it on the screen at once
    #[arg(long)]
    pub(crate) attach: bool,
    /// Keep it out of all highscores and statistics, as for a bot
    #[arg(long)]
    pub(crate) unranked: bool,
    /// Rank it under this name, and keep it out of your own statistics
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<PlayerName>,
    #[command(flatten)]
    pub(crate) options: GameOptions,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Cold {
    /// 0 draws the ring, 1 a plain listing
    #[arg(value_parser = clap::value_parser!(u8).range(0..=1))]
    pub(crate) mode: Option<u8>,
    /// An odd number from 3 to 25 [default: 3]
    pub(crate) rows: Option<u8>,
    /// From 5 to 50 [default: 7]
    pub(crate) cols: Option<u8>,
    /// A file with the numbers of safe cells
    #[arg(value_name = "SAFE-FILE")]
    pub(crate) safe_cells: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(crate) enum Daemon {
    /// Run the daemon in the foreground
    Run {
        /// Fork into the background; this is how clients start it
        #[arg(long, hide = true)]
        detach: bool,
    },
    /// Start the daemon, unless it runs
    Start,
    /// Stop the daemon; no game is lost
    Stop,
    /// Say whether the daemon runs, and where; exits with 1 if none does
    Status,
    /// Write and enable the systemd user units for this binary
    Install,
    /// Disable and remove those units
    Uninstall,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Shell {
    Bash,
    Zsh,
    Fish,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ExportFormat {
    Text,
    Vrs,
}

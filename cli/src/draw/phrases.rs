//! How the commands and the front end say numbers, times and refusals.

use std::cmp::Ordering;

use twenty48_shared::coach::AssessedMove;
use twenty48_shared::games::{Kind, Move};
use twenty48_shared::protocol::ChangedGames;
use twenty48_shared::review::points;
use twenty48_shared::{DailyDate, GameName};

use super::text_layout::width;

pub(crate) const NOTHING_AT_STAKE: &str = "Nothing is at stake yet.";

/// A tile's value in at most `room` columns, or in four: `131072`, or else `128K`.
pub(crate) fn tile(value: u64, room: i32) -> String {
    let full = value.to_string();
    let power = value.max(1).ilog2() / 10;
    match ["K", "M", "G", "T", "P", "E"].get((power as usize).wrapping_sub(1)) {
        Some(unit) if width(&full) > room => format!("{}{unit}", value >> (10 * power)),
        _ => full,
    }
}

/// What the front end calls a game. A daily game goes by its date, unless the user has named it.
pub(crate) fn title(name: &GameName, daily: Option<DailyDate>) -> String {
    match daily {
        Some(date) if name.default_of().is_some() => format!("Daily {date}"),
        _ => name_and_daily(name, daily),
    }
}

/// What commands call a game. It begins with the name, which other commands take.
pub(crate) fn name_and_daily(name: &GameName, daily: Option<DailyDate>) -> String {
    daily.map_or_else(|| name.to_string(), |date| format!("{name} (Daily {date})"))
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `lunch`, or `12 games and 5 highscore lines`.
pub(crate) fn changed_games(ChangedGames { games, scores }: &ChangedGames) -> String {
    let games =
        if let [only] = &games[..] { only.name.to_string() } else { counted(games.len() as u64, "game") };
    if *scores == 0 { games } else { format!("{games} and {}", counted(*scores as u64, "highscore line")) }
}

/// One that is not 0 never reads as 0%, nor one below 100 as 100%.
pub(crate) fn percent(value: f64) -> String {
    match value {
        ..=0.0 => "0%".into(),
        ..0.1 => "<0.1%".into(),
        ..9.95 => format!("{value:.1}%"),
        ..100.0 => format!("{:.0}%", value.min(99.0)),
        _ => "100%".into(),
    }
}

/// `84%`.
pub(crate) fn chance(share: f64) -> String {
    format!("{}%", points(share))
}

/// `left 84%, up 31%`.
pub(crate) fn chances<'a>(moves: impl IntoIterator<Item = &'a AssessedMove>) -> String {
    Vec::from_iter(moves.into_iter().map(|one| format!("{} {}", one.rated.step, chance_or_lead(one))))
        .join(", ")
}

pub(crate) fn chance_or_lead(one: &AssessedMove) -> String {
    one.chance.map_or_else(|| format!("{:+.1}", one.rated.rating), chance)
}

/// `a`, `a or b`, or `a, b or c`.
pub(crate) fn list(words: &[&str], conjunction: &str) -> String {
    match words {
        [all_but_last @ .., last] if words.len() > 1 => {
            format!("{} {conjunction} {last}", all_but_last.join(", "))
        }
        _ => words.concat(),
    }
}

/// Why a move did nothing, and which ones would do something. `step` is the move, if there was only one.
pub(crate) fn blocked(step: Option<Move>, legal: &[Move]) -> String {
    let choices = list(&legal.iter().map(|step| step.word()).collect::<Vec<_>>(), "or");
    match (step, legal.first()) {
        (Some(Move::Advance(pawn)), Some(Move::Advance(other))) if pawn.owner() == other.owner() => {
            format!("pawn {pawn} is already home; move {choices}")
        }
        (Some(Move::Advance(pawn)), _) => format!("it is not pawn {pawn}'s turn; move {choices}"),
        (Some(Move::Go(direction)), _) => format!("can't move {}; try {choices}", Move::Go(direction)),
        _ => format!("nothing moved; try {choices}"),
    }
}

/// Why undo or redo did nothing.
pub(crate) fn nothing_to(verb: &str, kind: Kind) -> String {
    if kind.has_clock() { format!("{kind} has no {verb}") } else { format!("nothing is left to {verb}") }
}

/// The same words as a sentence of their own.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As on a stopwatch: `4:07`, or `1:04:07`.
pub(crate) fn clock(milliseconds: u64) -> String {
    let (minutes, seconds) = (milliseconds / 60_000, milliseconds / 1000 % 60);
    match minutes {
        ..60 => format!("{minutes}:{seconds:02}"),
        _ => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
    }
}

/// The difference of two times. Under ten seconds it has tenths, so that a close race shows who won.
pub(crate) fn time_difference(milliseconds: u64) -> String {
    match milliseconds {
        // "0:00.0 ahead" would contradict itself.
        ..100 => "0:00.1".into(),
        100..10_000 => format!("{}.{}", clock(milliseconds), milliseconds / 100 % 10),
        _ => clock(milliseconds),
    }
}

/// `lead` is how the player compares with a rival or a record.
pub(crate) fn ahead_or_behind(lead: Ordering, amount: String) -> String {
    match lead {
        Ordering::Greater => amount + " ahead",
        Ordering::Less => amount + " behind",
        Ordering::Equal => "level".into(),
    }
}

pub(crate) fn duration(milliseconds: u64) -> String {
    match milliseconds / 1000 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min", seconds / 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

pub(crate) fn ago(then_ms: u64, now_ms: u64) -> String {
    match now_ms.saturating_sub(then_ms) / 1000 {
        ..60 => "just now".into(),
        seconds @ ..3600 => format!("{} min ago", seconds / 60),
        seconds @ ..86_400 => counted(seconds / 3600, "hour") + " ago",
        seconds => counted(seconds / 86_400, "day") + " ago",
    }
}

/// As many of the last items as fit a line of `room` columns.
pub(crate) fn last_that_fit(items: &[String], room: i32) -> Option<String> {
    (0..items.len()).map(|first| items[first..].join(",  ")).find(|line| width(line) <= room)
}

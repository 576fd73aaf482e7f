//! What the commands and the front end say of splits and records.

use twenty48_shared::protocol::{GameLabel, Records, Split};

use super::phrases::{self, counted};
use super::race_text::ahead_or_behind;
use crate::local_time;

/// `1024 in 4:12`, or `1024 in 480 moves` in a game without times.
pub(crate) fn split(split: &Split) -> String {
    format!(
        "{} in {}",
        split.tile,
        split.ms.map_or_else(|| counted(split.moves as u64, "move"), phrases::clock)
    )
}

/// `1024 in 4:12, 0:19 ahead`.
pub(crate) fn split_with_lead(own: &Split, bests: &[Split]) -> String {
    let lead = |best: &Split| match (own.ms, best.ms) {
        (Some(own), Some(best)) => {
            Some(ahead_or_behind(best.cmp(&own), phrases::time_difference(best.abs_diff(own))))
        }
        (Some(_), None) => None,
        (None, _) => Some(ahead_or_behind(
            best.moves.cmp(&own.moves),
            counted(best.moves.abs_diff(own.moves) as u64, "move"),
        )),
    };
    let lead = bests.iter().find(|best| best.tile == own.tile).and_then(lead);
    split(own) + &lead.map(|lead| format!(", {lead}")).unwrap_or_default()
}

pub(crate) fn none_yet(records: &Records) -> String {
    match records.table.is_assisted() {
        true => "Assisted games set no records.".into(),
        false => {
            format!("No records in {} yet. Your own games set them, unless they are assisted.", records.table)
        }
    }
}

/// One line of the records.
pub(crate) struct Row<'a> {
    pub(crate) what: String,
    pub(crate) value: String,
    pub(crate) game: &'a GameLabel,
}

impl Row<'_> {
    pub(crate) fn date(&self) -> String {
        local_time::date(self.game.updated_ms)
    }
}

pub(crate) fn rows(records: &Records) -> Vec<Row<'_>> {
    fn row(what: String, value: Option<String>, game: Option<&GameLabel>) -> Option<Row<'_>> {
        Some(Row { what, value: value?, game: game? })
    }
    let totals = [
        row("best score".into(), Some(records.best.to_string()), records.best_game.as_ref()),
        row(
            "largest tile".into(),
            records.top_tile.map(|tile| tile.to_string()),
            records.top_tile_game.as_ref(),
        ),
    ];
    let splits = || records.splits.iter().rev();
    let times = splits().map(|best| {
        row(
            format!("fastest to {}", best.split.tile),
            best.split.ms.map(phrases::clock),
            best.ms_game.as_ref(),
        )
    });
    let moves = splits().map(|best| {
        row(
            format!("fewest moves to {}", best.split.tile),
            Some(best.split.moves.to_string()),
            Some(&best.moves_game),
        )
    });
    totals.into_iter().chain(times).chain(moves).flatten().collect()
}

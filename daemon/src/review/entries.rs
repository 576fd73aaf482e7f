//! Which of the checked moves and tiles a review lists.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{BadLuck, Entry, Mistake};
use twenty48_shared::review::{Grade, points};

/// One mistake leads to others, so of those within so many moves only the worst is listed.
const NEARBY: usize = 10;
/// A fall by so many points within `NEARBY` moves always has an entry. The points of the curve are rough, so this is
/// well below the 40 that the manual promises.
const SHARP_FALL: i32 = 32;
/// A review has an entry for every so many moves, but always room for a few. Sharp falls and blunders may add more.
const MOVES_PER_ENTRY: usize = 125;
const MIN_ROOM: usize = 3;
const MIN_COLD_ROOM: usize = 10;

/// What the close look at one move has found.
#[derive(Default)]
pub(super) struct Checked {
    /// For the curve.
    pub(super) chances: Vec<(usize, f64)>,
    pub(super) mistake: Option<Mistake>,
    /// The new tiles that were looked at, whatever they did.
    pub(super) bad_luck: Vec<BadLuck>,
    /// Whether the move ended the game, where another would not have.
    pub(super) had_escape: bool,
}

/// Both lists are in the order of the game. `chances` has one for each move, and is empty in Cold.
pub(super) fn listed(
    checked: Vec<Checked>,
    timeline: &Timeline,
    chances: &[f64],
) -> (Vec<Mistake>, Vec<BadLuck>) {
    let moves = timeline.played().len();
    let mut all: Vec<_> = checked.iter().flat_map(|one| &one.mistake).map(Entry::Mistake).collect();
    all.extend(checked.iter().flat_map(|one| &one.bad_luck).map(Entry::BadLuck));
    all.sort_by_key(|entry| (Reverse(entry.weight()), entry.number()));
    let is_mistake = |entry: &Entry| matches!(entry, Entry::Mistake(_));
    let mut kept: Vec<Entry> = Vec::new();

    if checked.iter().any(|one| one.had_escape) {
        kept.extend(all.iter().filter(|entry| entry.number() == moves).max_by_key(|entry| is_mistake(entry)));
    }
    let falls = sharp_falls(chances, timeline.now().is_over());
    for entry in all.iter().filter(|entry| entry.drop() >= Grade::Inaccuracy.least_drop()) {
        let explains = |entry: &Entry, fall: &RangeInclusive<usize>| fall.contains(&entry.number());
        let is_explained =
            |fall| kept.iter().any(|other| explains(other, fall) && other.drop() >= entry.drop());
        if falls.iter().any(|fall| explains(entry, fall) && !is_explained(fall)) {
            kept.push(*entry);
        }
    }
    // The move that allowed a bad tile.
    let is_before_bad_tile =
        |entry: &&Entry| kept.iter().any(|other| !is_mistake(other) && other.number() == entry.number());
    kept.extend(Vec::from_iter(all.iter().filter(|entry| is_mistake(entry)).filter(is_before_bad_tile)));
    kept.sort_by_key(|entry| (entry.number(), is_mistake(entry)));
    kept.dedup_by_key(|entry| (entry.number(), is_mistake(entry)));

    let room = (moves / MOVES_PER_ENTRY).max(if chances.is_empty() { MIN_COLD_ROOM } else { MIN_ROOM });
    let is_notable = |entry: &&Entry| match entry {
        // The simple players misjudge some moves that the coach would have made itself.
        Entry::Mistake(mistake) => mistake.loss != Some(0.0),
        Entry::BadLuck(_) => entry.drop() >= Grade::Mistake.least_drop(),
    };
    for entry in all.iter().filter(is_notable) {
        // In Cold each roll of the dice is a new question.
        let is_near =
            |other: &Entry| !chances.is_empty() && other.number().abs_diff(entry.number()) <= NEARBY;
        let has_room = kept.len() < room || entry.weight().1 == Some(Grade::Blunder);
        if has_room && !kept.iter().any(|other| is_near(other) && other.drop() >= entry.drop()) {
            kept.push(*entry);
        }
    }

    kept.sort_by_key(|entry| entry.number());
    let (mut mistakes, mut bad_luck) = (Vec::new(), Vec::new());
    for entry in kept {
        match entry {
            Entry::Mistake(mistake) => mistakes.push(mistake.clone()),
            Entry::BadLuck(luck) => bad_luck.push(luck.clone()),
        }
    }
    (mistakes, bad_luck)
}

/// The numbers of the moves from the start of each sharp fall to its end. A lost game ends with a chance of 0.
fn sharp_falls(chances: &[f64], is_lost: bool) -> Vec<RangeInclusive<usize>> {
    let chances = [chances, if is_lost { &[0.0] } else { &[] }].concat();
    let mut falls: Vec<RangeInclusive<usize>> = Vec::new();
    for (to, after) in chances.iter().enumerate() {
        // From the latest move that is high enough, so that the range holds no more than the fall.
        let start =
            (to.saturating_sub(NEARBY)..to).rfind(|&from| points(chances[from] - after) >= SHARP_FALL);
        if let Some(from) = start.filter(|from| falls.last().is_none_or(|last| from + 1 >= *last.end())) {
            falls.push(from + 1..=to + 1);
        }
    }
    falls
}

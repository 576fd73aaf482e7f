//! Which mistakes are due to be practised, and how an answer changes that.

use std::cmp::Reverse;
use std::collections::HashSet;

use jiff::Zoned;
use twenty48_shared::coach::Coach;
use twenty48_shared::games::{Kind, Move, Seed, Setup, View};
use twenty48_shared::protocol::{
    Entry, Exercise, Exercises, Feedback, Origin, ScoreOptions, Status, Summary, WhyLeftOut,
};
use twenty48_shared::review::{Grade, Rollouts, Verdict};
use twenty48_shared::{Invalid, timestamp};

use super::answers::{Answers, LastAnswer};
use crate::saved_reviews::SavedReview;

/// After so many right answers in a row, a position comes back in so many days. The last is for any longer streak.
const DAYS: [u32; 6] = [1, 3, 7, 16, 35, 80];
/// The clock of another machine may be ahead of ours by so much.
const CLOCK_TOLERANCE_MS: u64 = 4 * 3_600_000;

/// `None` for the user's own ended games of tiles. A replay of 2048verse is taken to be their own, and has no ending to
/// wait for.
pub(super) fn why_left_out(game: &Summary) -> Option<WhyLeftOut> {
    match game.origin {
        _ if !matches!(game.kind, Kind::Classic | Kind::Thermal) => Some(WhyLeftOut::NoTiles),
        Origin::Import => (!game.recorded).then_some(WhyLeftOut::Imported),
        _ if game.chosen_score_options() != ScoreOptions::default() => Some(WhyLeftOut::Unranked),
        _ => (game.status != Status::Over).then_some(WhyLeftOut::Unfinished),
    }
}

/// `reviews` are latest first. The caller fills in the counts of games.
pub(super) fn deal(reviews: Vec<(Summary, SavedReview)>, answers: &Answers, now: &Zoned) -> Exercises {
    let mut exercises = Exercises::default();
    let mut seen = HashSet::new();
    for (game, SavedReview { findings }) in reviews {
        // A move that is listed only because it ended the game has no answer that is clearly better.
        for mistake in findings
            .mistakes
            .into_iter()
            .filter(|one| Entry::Mistake(one).drop() >= Grade::Inaccuracy.least_drop())
        {
            let exercise = Exercise {
                game: game.id,
                name: game.name.clone(),
                daily: game.daily(),
                one_merge: findings.one_merge,
                streak: None,
                mistake,
            };
            let key = key(&exercise);
            let last = answers.get(&key);
            match last.and_then(|last| wait_ms(last, now)) {
                _ if !seen.insert(key) => {}
                None => exercises.due.push(Exercise { streak: last.map(|last| last.streak), ..exercise }),
                Some(wait) => {
                    exercises.later += 1;
                    exercises.next_in_ms = Some(exercises.next_in_ms.map_or(wait, |other| wait.min(other)));
                }
            }
        }
    }
    exercises.due.sort_by_key(|exercise| Reverse(Entry::Mistake(&exercise.mistake).drop()));
    exercises
}

/// By the chances, as in a review.
pub(super) fn grade(coach: &mut Coach, exercise: &Exercise, step: Move) -> Result<Feedback, Invalid> {
    let game = Setup::from_view(&exercise.mistake.view, exercise.one_merge, Seed::from_bits(0))?.start();
    let mut feedback = || {
        let position = game.position()?;
        let mut moves = coach.assess(&position)?.moves;
        Rollouts::new(&position).add_chances(&position, &mut moves);
        let verdict = Verdict::new(&moves, step)?;
        Some(Feedback {
            grade: verdict.grade,
            reason: verdict.grade.and_then(|_| verdict.reason(&position)).map(|reason| reason.fault),
            chance: verdict.played.chance,
            better: verdict.better.rated.step,
            better_chance: verdict.better.chance,
            again_in_days: None,
            warnings: Vec::new(),
        })
    };
    feedback().ok_or_else(|| Invalid::new(format!("{step} is blocked in this position")))
}

/// Returns in how many days it comes back. A second try, when the answer has been seen, changes nothing.
pub(super) fn note_answer(
    answers: &mut Answers,
    exercise: &Exercise,
    is_right: bool,
    now: &Zoned,
) -> Option<u32> {
    let key = key(exercise);
    let last = answers.get(&key);
    if last.is_some_and(|last| wait_ms(last, now).is_some()) {
        return None;
    }
    let streak = if is_right { last.map_or(0, |last| last.streak).saturating_add(1) } else { 0 };
    answers.insert(key, LastAnswer { streak, answered_ms: now.timestamp().as_millisecond().max(0) as u64 });
    Some(days(streak))
}

fn days(streak: u32) -> u32 {
    DAYS[(streak as usize).min(DAYS.len() - 1)]
}

/// `None` if it is due, which it is from the start of its day. So is one that was answered in the future, under a clock
/// that has since been put right.
fn wait_ms(last: &LastAnswer, now: &Zoned) -> Option<u64> {
    let now_ms = u64::try_from(now.timestamp().as_millisecond()).ok()?;
    let answered = timestamp(last.answered_ms).to_zoned(now.time_zone().clone());
    let due = answered
        .checked_add(jiff::Span::new().days(days(last.streak)))
        .and_then(|day| day.start_of_day())
        .ok()?;
    let wait = u64::try_from(due.timestamp().as_millisecond()).ok()?.checked_sub(now_ms)?;
    (wait > 0 && last.answered_ms <= now_ms + CLOCK_TOLERANCE_MS).then_some(wait)
}

/// This is stored, so it may never change.
fn key(exercise: &Exercise) -> String {
    let position = match &exercise.mistake.view {
        View::Classic(view) => view.board.to_string(),
        View::Thermal(view) => format!("{}; heat {}", view.board, view.heat),
        _ => String::new(),
    };
    position + if exercise.one_merge { "; one-merge" } else { "" }
}

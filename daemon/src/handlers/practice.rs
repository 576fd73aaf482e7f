//! `practice` and `practice_answer`: the mistakes of the user's own games, as exercises.

use twenty48_shared::Invalid;
use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{Error, Exercises, Feedback, Games, Summary, call};

use super::context::Context;
use super::json_result::{Answer, to_json};
use super::review::cached_or_new;
use crate::dates;
use crate::jobs::{JobContext, practice};
use crate::sessions::Access;
use crate::storage::CachedReview;
use crate::tasks::on_worker_thread;

/// So that the first practice after years of play does not take minutes to begin.
const MAX_NEW_REVIEWS: usize = 5;
/// A longer game is practised only once the user has asked for its review.
const MAX_MOVES_TO_REVIEW: usize = 20_000;

pub(super) async fn practice(cx: &Context) -> Result<Answer, Error> {
    let storage = cx.daemon.storage.clone();
    let with_reviews = move |all: Games| -> Vec<_> {
        let cached = storage.reviews.reader();
        let games = all.games.into_iter().filter(practice::is_practised);
        games.map(|game| (cached(&game), game)).collect()
    };
    let games = cx.daemon.lookup.with_all_games(&cx.progress, with_reviews).await?;
    let (storage, count) = (cx.daemon.storage.clone(), games.len());
    let (too_long, mut games): (Vec<_>, Vec<_>) =
        games.into_iter().partition(|(review, game)| review.is_none() && game.moves > MAX_MOVES_TO_REVIEW);
    let mut warnings = review_latest(cx, &mut games).await;

    let unreviewed = games.iter().filter(|(review, _)| review.is_none()).count();
    let reviews: Vec<_> = games.into_iter().filter_map(|(review, game)| Some((game, review?))).collect();
    let deal = move || {
        let (exercises, warning) =
            storage.practice.update(|answers| practice::deal(reviews, answers, dates::now_ms()))?;
        warnings.extend(warning);
        if let Some((_, Summary { id, name, .. })) = too_long.first().filter(|_| exercises.due.is_empty()) {
            warnings.push(format!("{name} is too long to review now; to practise it, run: 2048 review {id}"));
        }
        Ok(to_json(&Exercises { games: count, unreviewed, warnings, ..exercises }))
    };
    Answer::long(on_worker_thread(deal).await?, &cx.daemon.transfers)
}

/// Returns a warning for each game that could not be reviewed.
async fn review_latest(cx: &Context, games: &mut [(Option<CachedReview>, Summary)]) -> Vec<String> {
    let latest: Vec<_> =
        games.iter_mut().filter(|(review, _)| review.is_none()).take(MAX_NEW_REVIEWS).collect();
    let (total, mut before, mut warnings) =
        (latest.iter().map(|(_, game)| game.moves as u64).sum(), 0, Vec::new());
    for (review, game) in latest {
        let report = |done| cx.progress.set((before + done) as u64, total);
        let outcome = match cx.sessions().open(game.id, Access::Read, &cx.progress).await {
            Ok(session) => cached_or_new(cx, &session, Depth::default(), report).await,
            Err(error) => Err(error),
        };
        *review = outcome.inspect_err(|error| warnings.push(error.message.clone())).ok();
        before += game.moves;
    }
    warnings
}

pub(super) async fn practice_answer(cx: &Context, call: call::PracticeAnswer) -> Result<Feedback, Error> {
    let incomplete = || Invalid::new("practice_answer needs the parameters 'exercise' and 'move'");
    let (exercise, step) = call.exercise.zip(call.step).ok_or_else(incomplete)?;
    let job = JobContext::new(&cx.daemon.coaches, None);
    let (feedback, exercise) =
        job.with_coach(move |coach| (practice::grade(coach, &exercise, step), exercise)).await?;
    let (feedback, storage) = (feedback?, cx.daemon.storage.clone());
    let is_right = feedback.grade.is_none();
    let note = move || {
        storage
            .practice
            .update(|answers| practice::note_answer(answers, &exercise, is_right, dates::now_ms()))
    };
    let (again_in_days, warning) = on_worker_thread(note).await?;
    Ok(Feedback { again_in_days, warnings: Vec::from_iter(warning), ..feedback })
}

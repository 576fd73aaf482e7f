//! `practice` and `practice_answer`: the mistakes of the user's own games, as exercises.

use twenty48_shared::Invalid;
use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{Error, Exercises, Feedback, FullGames, Summary, call};

use super::context::Context;
use super::review::cached_or_new;
use crate::dates;
use crate::jobs::{JobContext, practice};
use crate::sessions::Access;
use crate::storage::CachedReview;
use crate::tasks::on_worker_thread;

/// So that the first practice after years of play does not take minutes to begin.
const MAX_NEW_REVIEWS: usize = 5;

pub(super) async fn practice(cx: &Context) -> Result<Exercises, Error> {
    let storage = cx.daemon.storage.clone();
    let with_reviews = move |all: FullGames| -> Vec<_> {
        let cached = storage.reviews.reader();
        let games = all.games.into_iter().filter(practice::is_practised);
        games.map(|game| (cached(&game.summary), game.summary)).collect()
    };
    let mut games = cx.daemon.lookup.with_all_games(&cx.progress, with_reviews).await?;
    let mut warnings = review_latest(cx, &mut games).await;

    let (storage, count) = (cx.daemon.storage.clone(), games.len());
    let reviews: Vec<_> = games.into_iter().filter_map(|(review, game)| Some((game, review?))).collect();
    let unreviewed = count - reviews.len();
    let deal = move || storage.practice.update(|answers| practice::deal(reviews, answers, dates::now_ms()));
    let (exercises, warning) = on_worker_thread(deal).await?;
    warnings.extend(warning);
    Ok(Exercises { games: count, unreviewed, warnings, ..exercises })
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

//! `practice`, `practice_answer` and `learn`, and their part in the import of a folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{
    Error, Exercises, Feedback, Learned, LeftOut, Summary, Tally, WhyLeftOut, call,
};
use twenty48_shared::{Invalid, timestamp};

use super::answers::{self, Contents};
use super::exercises::{deal, grade, note_answer, why_left_out};
use crate::context::{Context, Json};
use crate::disk::now_ms;
use crate::review::cached_or_new;
use crate::saved_reviews::{MadeBy, SavedReview};
use crate::store::Store;
use crate::worker::on_worker_thread;
use twenty48_shared::time_zone;

/// So that the first practice after years of play does not take minutes to begin.
const MAX_NEW_REVIEWS: usize = 5;
/// A longer game is practised only once the user has asked for its review.
const MAX_MOVES_TO_REVIEW: usize = 20_000;

pub(crate) async fn practice(cx: &Context, call: call::Practice) -> Result<Json, Error> {
    let zone = time_zone::of_request(call.time_zone.as_deref())?;
    let games = cx.with_all_games(|all| {
        let cached = SavedReview::reader(&all.folder, MadeBy::TodaysCoach);
        let (mut games, mut left_out) = (Vec::new(), BTreeMap::new());
        for game in all.games().into_iter().filter(|game| game.moves > 0) {
            let reason = why_left_out(&game);
            let review = reason.is_none().then(|| cached(&game)).flatten();
            let is_too_long = review.is_none() && game.moves > MAX_MOVES_TO_REVIEW;
            match reason.or(is_too_long.then_some(WhyLeftOut::TooLong)) {
                Some(reason) => leave_out(&mut left_out, reason, game),
                None => games.push((review, game)),
            }
        }
        Ok((games, left_out))
    });
    let (mut games, mut left_out) = games.await?;
    let mut warnings = review_latest(cx, &mut games).await;
    let (answers, warning) = answers::update(cx, |contents| contents.positions.clone()).await?;
    warnings.extend(warning);
    let json = on_worker_thread(move || {
        let mut reviews = Vec::new();
        for (review, game) in games {
            match review {
                Some(review) => reviews.push((game, review)),
                None => leave_out(&mut left_out, WhyLeftOut::Unreviewed, game),
            }
        }
        let count = |reason| left_out.get(&reason).map_or(0, |group: &LeftOut| group.games);
        let unreviewed = count(WhyLeftOut::Unreviewed);
        let games = reviews.len() + unreviewed + count(WhyLeftOut::TooLong);
        let exercises = deal(reviews, &answers, &timestamp(now_ms()).to_zoned(zone));
        Ok(Json::of(Exercises {
            games,
            unreviewed,
            left_out: left_out.into_values().collect(),
            warnings,
            ..exercises
        }))
    });
    cx.long_answer(json.await?)
}

/// The first game of each reason gives its name to the group.
fn leave_out(
    groups: &mut BTreeMap<WhyLeftOut, LeftOut>,
    reason: WhyLeftOut,
    Summary { id, name, .. }: Summary,
) {
    groups.entry(reason).or_insert(LeftOut { reason, games: 0, id, name }).games += 1;
}

/// Returns a warning for each game that could not be reviewed.
async fn review_latest(cx: &Context, games: &mut [(Option<SavedReview>, Summary)]) -> Vec<String> {
    let latest: Vec<_> =
        games.iter_mut().filter(|(review, _)| review.is_none()).take(MAX_NEW_REVIEWS).collect();
    let total = latest.iter().map(|(_, game)| game.moves as u64).sum();
    let mut moves_before = 0;
    let mut warnings = Vec::new();
    for (review, game) in latest {
        let report = |done| cx.progress.set((moves_before + done) as u64, total);
        let open = |store: &mut Store| {
            store.open(game.id).map(|game| (game.history().summary(), game.history().timeline.clone()))
        };
        let outcome = match cx.read(open).await {
            Ok((game, timeline)) => cached_or_new(cx, game, timeline, Depth::default(), report).await,
            Err(error) => Err(error),
        };
        *review = outcome.inspect_err(|error| warnings.push(error.message.clone())).ok();
        moves_before += game.moves;
    }
    warnings
}

pub(crate) async fn practice_answer(cx: &Context, call: call::PracticeAnswer) -> Result<Feedback, Error> {
    let incomplete = || Invalid::new("practice_answer needs the parameters 'exercise' and 'move'");
    let (exercise, step) = call.exercise.zip(call.step).ok_or_else(incomplete)?;
    let now = timestamp(now_ms()).to_zoned(time_zone::of_request(call.time_zone.as_deref())?);
    let (feedback, exercise) = cx
        .daemon
        .coaches
        .run(Depth::default(), move |coach| (grade(coach, &exercise, step), exercise))
        .await?;
    let feedback = feedback?;
    let note = |contents: &mut Contents| {
        note_answer(&mut contents.positions, &exercise, feedback.grade.is_none(), &now)
    };
    let (again_in_days, warning) = answers::update(cx, note).await?;
    Ok(Feedback { again_in_days, warnings: Vec::from_iter(warning), ..feedback })
}

pub(crate) async fn learn(cx: &Context, call: call::Learn) -> Result<Learned, Error> {
    let count = |contents: &mut Contents| {
        if let Some(name) = call.name.clone().filter(|_| call.tried || call.succeeded) {
            let tally = contents.learned.entry(name).or_default();
            tally.successes = tally.successes.saturating_add(call.succeeded.into());
            tally.tries = tally.tries.saturating_add(call.tried.into()).max(tally.successes);
        }
        contents.learned.clone()
    };
    let (progress, warning) = answers::update(cx, count).await?;
    Ok(Learned { progress, warnings: Vec::from_iter(warning) })
}

/// Takes those of another folder's answers that are later than ours, and its tallies where they are higher. They are not
/// added, because a backup has the same tries as we do. Returns a warning for the user.
pub(crate) async fn merge_answers(cx: &Context, file: PathBuf) -> Result<Option<String>, Error> {
    let theirs = match on_worker_thread(move || answers::read(&file)).await {
        Ok(theirs) if theirs.positions.is_empty() && theirs.learned.is_empty() => return Ok(None),
        Ok(theirs) => theirs,
        Err(error) => return Ok(Some(format!("{error}; it was not imported"))),
    };
    let merge = |ours: &mut Contents| {
        for (position, other) in &theirs.positions {
            let our = ours.positions.entry(position.clone()).or_insert(*other);
            if (our.answered_ms, our.streak) < (other.answered_ms, other.streak) {
                *our = *other;
            }
        }
        for (name, other) in &theirs.learned {
            let our = ours.learned.entry(name.clone()).or_default();
            *our = Tally { tries: our.tries.max(other.tries), successes: our.successes.max(other.successes) };
        }
    };
    answers::update(cx, merge).await.map(|((), warning)| warning)
}

//! A game as clients are told it.

use tokio::time::Instant;
use twenty48_shared::games::{Event, Move, Opponent, Player, Timeline, View};
use twenty48_shared::protocol::{ComputerTurn, Counts, Details, GameReply, Placing, Score, State, Update};

use super::session::Session;
use crate::scoring::{Ranking, Rankings};

const TOP: usize = 5;

pub(super) fn state(session: &Session, rankings: &Rankings) -> State {
    if let Some(before) = session.state_before_lock() {
        return before;
    }
    let history = session.history();
    let (game, setup) = (history.game(), history.setup());
    State {
        id: session.id,
        name: history.name.clone(),
        kind: setup.kind(),
        status: session.status(),
        won: game.has_won(),
        assisted: history.assisted,
        rev: history.rev,
        seed: Some(setup.seed()),
        score: game.score(),
        moves: history.timeline.played().len(),
        best: scores(&ranking(session, rankings)).first().map_or(0, |best| best.score),
        legal: if history.finished { Vec::new() } else { game.legal() },
        top_tile: game.top_tile(),
        view: game.view(),
        daily: history.daily(),
        race: session.with_rival(|rival, racer| Box::new(rival.standing(racer))),
    }
}

/// The warnings go with it, and are not told again.
pub(super) fn reply(session: &Session, rankings: &Rankings, counts: Counts) -> GameReply {
    let mut warnings = if session.is_locked() { Vec::new() } else { session.take_warnings() };
    warnings.extend(highscore_warning(&ranking(session, rankings)));
    GameReply { state: state(session, rankings), counts, warnings }
}

pub(super) fn update(session: &Session, rankings: &Rankings, events: Vec<Event>) -> Update {
    let (state, history, ranking) = (state(session, rankings), session.history(), ranking(session, rankings));
    let line = history.table().and_then(|table| history.entries.get(&table));
    let entry = line.filter(|line| history.is_over() && line.score == state.score).and_then(|line| {
        let place = scores(&ranking).iter().rposition(|other| other == line)?;
        Some(Placing { player: line.player.clone(), rank: place + 1 })
    });
    let previous_best = entry.as_ref().and_then(|entry| {
        let others = (1..).zip(scores(&ranking)).filter(|&(rank, _)| rank != entry.rank);
        others.map(|(_, line)| line).find(|line| line.player == entry.player).map(|line| line.score)
    });
    let details = Details {
        options: history.setup().options().clone(),
        table: history.table(),
        top: scores(&ranking).iter().take(TOP).cloned().collect(),
        entry,
        finished: history.finished,
        auto: session.autoplay().is_some(),
        countdown_ms: session.with_clock(|clock| clock.countdown_ms(Instant::now())).unwrap_or(0),
    };
    let warnings = session.warnings().into_iter().chain(highscore_warning(&ranking)).collect();
    Update {
        state,
        events,
        details,
        warnings,
        played_ms: history.played_ms,
        has_player: history.player.is_some(),
        previous_best,
        computer_turn: computer_turn(&history.timeline),
        splits: history.large_splits(),
        pinned: false,
    }
}

/// The state has only the next roll, so the computer's is taken from the game before its move.
fn computer_turn(timeline: &Timeline) -> Option<ComputerTurn> {
    let (&Move::Advance(pawn), earlier) = timeline.played().split_last()? else { return None };
    let is_computers =
        timeline.setup().options().vs == Some(Opponent::Computer) && pawn.owner() == Player::Two;
    match is_computers.then(|| timeline.after(earlier.len()).view())? {
        View::Cold(before) => Some(ComputerTurn { dice: before.dice, pawn }),
        _ => None,
    }
}

/// `None` if the game enters no table.
fn ranking(session: &Session, rankings: &Rankings) -> Option<Ranking> {
    session.history().table().map(|table| rankings.get(table))
}

fn scores(ranking: &Option<Ranking>) -> &[Score] {
    ranking.as_deref().and_then(|scores| scores.as_deref().ok()).unwrap_or_default()
}

/// Play goes on without the highscores, but a `best` of 0 must not pass for the truth.
fn highscore_warning(ranking: &Option<Ranking>) -> Option<String> {
    let error = ranking.as_deref()?.as_ref().err()?;
    Some(format!("{error}; the game goes on without highscores"))
}

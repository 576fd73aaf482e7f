//! A game as clients are told it: in a reply, and in the notifications to its subscribers.

use std::rc::Rc;
use std::time::Instant;

use twenty48_shared::games::{Event, Move, Opponent, Player, Timeline, View};
use twenty48_shared::protocol::{
    ComputerTurn, Counts, Details, Error, GameId, GameRef, GameReply, Placing, Score, State, Update,
};

use super::change::{Halt, Transition};
use super::contents::Store;
use super::open_game::{AutoplayId, OpenGame};
use super::race::RaceMoment;
use super::snake_clock::Start;
use super::subscribers::{Outbox, Role};
use super::tables::Ranking;

const TOP: usize = 5;

impl Store {
    /// For a game that the step has opened or created. Its warnings go with the reply, and are not told again.
    pub(crate) fn reply(&mut self, id: GameId, counts: Counts) -> Result<GameReply, Error> {
        let mut warnings = self.games.get_mut(&id).map(OpenGame::take_warnings).unwrap_or_default();
        let game = self.games.get(&id).ok_or_else(|| Error::no_such_game(&id.into()))?;
        warnings.extend(self.highscore_warning(game));
        Ok(GameReply { state: self.state_of(game), counts, warnings })
    }

    /// Returns the game as it is now, unless the subscription is to the current game and there is none.
    pub(crate) fn subscribe(
        &mut self,
        outbox: &Rc<Outbox>,
        game: Option<&GameRef>,
        role: Role,
    ) -> Result<Option<Update>, Halt> {
        let id = self.find(game)?.map(|game| game.id());
        self.subscribers.add(outbox, id.filter(|_| game.is_some()), role);
        let Some(id) = id else { return Ok(None) };
        let update = self.update(id, Vec::new());
        self.clocks_changed.notify_one();
        let game = self.open(id)?;
        game.warnings.clear();
        // A front end that is suspended subscribes again as an observer. That pauses only a game that would run on unseen.
        if game.has_running_clock() {
            self.pause_unless_shown(id);
        }
        Ok(update)
    }

    /// Ends the connection's subscriptions, and pauses the games whose last front end it was.
    pub(crate) fn unsubscribe(&mut self, outbox: &Rc<Outbox>) {
        self.subscribers.remove(outbox).into_iter().for_each(|id| self.pause_unless_shown(id));
    }

    pub(crate) fn is_subscribed(&self, outbox: &Rc<Outbox>) -> bool {
        self.subscribers.includes(outbox)
    }

    /// Makes the front ends that show a game stay with it, but for those of `except`. Returns whether there are any.
    pub(crate) fn pin_front_ends(&mut self, id: GameId, except: &Rc<Outbox>) -> bool {
        self.update(id, Vec::new()).is_some_and(|update| self.subscribers.pin_front_ends(update, except))
    }

    /// Does nothing if another run has taken its place.
    pub(crate) fn stop_autoplay(&mut self, id: GameId, run: AutoplayId) {
        if self.games.get_mut(&id).is_some_and(|game| game.autoplay.take_if(|own| *own == run).is_some()) {
            self.publish(id, Vec::new());
        }
    }

    /// The game that was current is paused, unless a front end stays with it or it is being raced.
    pub(super) fn set_current(&mut self, id: Option<GameId>) {
        let before = std::mem::replace(&mut self.subscribers.current, id);
        let link = id.and_then(|id| self.games.get(&id)?.history().rival);
        let raced = link.filter(|link| link.live).map(|link| link.id);
        if let Some(before) = before.filter(|&before| ![id, raced].contains(&Some(before))) {
            self.pause_unless_shown(before);
        }
    }

    /// Starts the clock again that only a lost focus has stopped, because somebody steers from another window.
    pub(crate) fn resume_if_unfocused(&mut self, id: GameId) {
        let is_shown = self.subscribers.has_front_end(id);
        if let Some(game) = self.games.get_mut(&id).filter(|game| is_shown && game.is_unfocused()) {
            game.apply(Transition::Run(Start::AtOnce));
            self.publish(id, Vec::new());
        }
    }

    fn pause_unless_shown(&mut self, id: GameId) {
        if !self.subscribers.has_front_end(id) {
            self.playing_on_disk.remove(&id);
            if let Some(game) =
                self.games.get_mut(&id).filter(|game| !game.is_paused() || game.is_unfocused())
            {
                game.apply(Transition::Pause);
                self.publish(id, Vec::new());
            }
        }
    }

    /// Tells those who watch the game, and those who watch a race against it.
    pub(super) fn publish(&mut self, id: GameId, mut events: Vec<Event>) {
        for watched in self.subscribers.watched_games() {
            // A game that is being written is published when that is done.
            let Some(game) = self.games.get(&watched).filter(|_| !self.is_being_written(watched)) else {
                continue;
            };
            let is_racer = game.history().rival.is_some_and(|link| link.id == id);
            if watched != id && !is_racer {
                continue;
            }
            if game.is_race() || game.has_running_clock() {
                self.clocks_changed.notify_one();
            }
            let events = if watched == id { std::mem::take(&mut events) } else { Vec::new() };
            if let Some(update) = self.update(watched, events) {
                let rival = self.games.get_mut(&watched).and_then(|game| game.rival.as_mut());
                if let Some((rival, race)) = rival.zip(update.state.race.as_ref()) {
                    rival.told_moves = race.rival.moves;
                }
                self.subscribers.send_state(update);
            }
        }
    }

    /// `None` unless the game is a race.
    pub(super) fn race<'a>(&'a self, game: &'a OpenGame) -> Option<RaceMoment<'a>> {
        let schedule = game.rival.as_ref()?;
        let rival = self.games.get(&schedule.id)?.history();
        Some(RaceMoment { racer: game.history(), idle_ms: game.stopwatch.ms(), rival, schedule })
    }

    fn state_of(&self, open: &OpenGame) -> State {
        let history = open.history();
        let game = history.game();
        State {
            id: history.id,
            name: history.name.clone(),
            kind: history.setup().kind(),
            status: open.status(),
            won: game.has_won(),
            assisted: history.assisted,
            rev: history.rev,
            seed: Some(history.setup().seed()),
            score: game.score(),
            moves: history.timeline.played().len(),
            best: self.scores_of(open).first().map_or(0, |best| best.score),
            top_tile: game.top_tile(),
            one_merge: history.setup().options().one_merge,
            legal: if history.finished { Vec::new() } else { game.legal() },
            view: game.view(),
            daily: history.daily(),
            race: self.race(open).map(|race| Box::new(race.standing())),
        }
    }

    /// `None` if the game is not in memory.
    fn update(&self, id: GameId, events: Vec<Event>) -> Option<Update> {
        let game = self.games.get(&id)?;
        let history = game.history();
        let state = self.state_of(game);
        let scores = self.scores_of(game);
        let line = history.table().and_then(|table| history.entries.get(&table));
        let entry = line.filter(|line| history.is_over() && line.score == state.score).and_then(|line| {
            let place = scores.iter().rposition(|other| other == line)?;
            Some(Placing { player: line.player.clone(), rank: place + 1 })
        });
        let previous_best = entry.as_ref().and_then(|entry| {
            let others = (1..).zip(scores).filter(|&(rank, _)| rank != entry.rank);
            others.map(|(_, line)| line).find(|line| line.player == entry.player).map(|line| line.score)
        });
        let details = Details {
            options: history.setup().options().clone(),
            table: history.table(),
            top: scores.iter().take(TOP).cloned().collect(),
            entry,
            finished: history.finished,
            auto: game.autoplay.is_some(),
            countdown_ms: game.clock().map_or(0, |clock| clock.countdown_ms(Instant::now())),
        };
        Some(Update {
            state,
            events,
            details,
            played_ms: history.played_ms,
            has_player: history.player.is_some(),
            previous_best,
            computer_turn: computer_turn(&history.timeline),
            splits: history.large_splits(),
            pinned: false,
            warnings: game.warnings.iter().cloned().chain(self.highscore_warning(game)).collect(),
        })
    }

    fn ranking_of(&self, game: &OpenGame) -> Option<&Ranking> {
        self.tables.get(game.history().table()?)
    }

    fn scores_of(&self, game: &OpenGame) -> &[Score] {
        self.ranking_of(game).map_or(&[], Ranking::best_first)
    }

    /// Play goes on without the highscores, but a `best` of 0 must not pass for the truth.
    fn highscore_warning(&self, game: &OpenGame) -> Option<String> {
        let error = self.ranking_of(game)?.scores.as_ref().err()?;
        Some(format!("{error}; the game goes on without highscores"))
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

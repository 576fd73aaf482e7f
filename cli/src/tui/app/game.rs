//! What the player does to the game on the screen.

use twenty48_shared::games::Move;
use twenty48_shared::protocol::{Error, GameRef, GameReply, Progress, Status, call};

use super::errand::Task;
use super::{App, Wish};
use crate::draw::phrases;
use crate::tui::action::GameAction;
use crate::tui::model::{Dialog, Screen};

/// Between the coach's moves, besides the animation, so that one can follow them.
const AUTO_DELAY_MS: u16 = 25;
/// Pawns take longer to watch than tiles.
const PAWN_DELAY_MS: u16 = 900;

impl App {
    pub(super) fn act(&mut self, action: GameAction) -> Result<(), Error> {
        let is_confirmed = self.model.dialog.take().is_some();
        if !is_confirmed && self.needs_confirming(action) {
            self.model.dialog = Some(Dialog::Confirm(action));
            return Ok(());
        }
        let beat_ms = self.model.beat().as_millis() as u16;
        let Some(shown) = &mut self.model.game else { return Ok(()) };
        let (game, rev) = (Some(GameRef::from(shown.state.id)), shown.state.rev);
        match action {
            GameAction::Restart => self.client.call(&call::Restart { game }).map(drop),
            GameAction::Undo => {
                let reply = self.client.call_once(rev, |if_rev| call::Undo {
                    game: game.clone(),
                    count: None,
                    if_rev,
                });
                reply.map(|reply| self.tell_if_stuck(reply, "undo"))
            }
            GameAction::Redo => {
                let reply = self.client.call_once(rev, |if_rev| call::Redo {
                    game: game.clone(),
                    count: None,
                    if_rev,
                });
                reply.map(|reply| self.tell_if_stuck(reply, "redo"))
            }
            GameAction::Review => {
                self.send_errand(Task::Review, &call::Review { game, depth: None, progress: true })?;
                self.model.push(Screen::Reviewing(Progress::default()));
                Ok(())
            }
            _ if shown.is_over() => Ok(()),
            GameAction::Move(step) => self.play(step),
            GameAction::Choose(step) => {
                (shown.choice, shown.ratings) = (Some(step), Vec::new());
                Ok(())
            }
            GameAction::Pause if shown.state.status == Status::Playing => self.pause(),
            GameAction::Pause | GameAction::KeepGoing => self.resume(),
            GameAction::FinishAndLeave => {
                self.client.call(&call::Finish { game, player: None })?;
                self.wish = Some(Wish::Leave);
                Ok(())
            }
            GameAction::Hint => self.send_errand(Task::Hint, &call::Hint { game, ..call::Hint::default() }),
            GameAction::Auto => {
                let delay_ms = if matches!(shown.state.legal[..], [Move::Advance(_), ..]) {
                    PAWN_DELAY_MS
                } else {
                    AUTO_DELAY_MS + beat_ms
                };
                self.send_errand(Task::Auto, &call::Auto { game, delay_ms, ..call::Auto::default() })
            }
        }
    }

    /// Restart and the assisting keys lie next to the moving ones.
    fn needs_confirming(&self, action: GameAction) -> bool {
        let Some(game) = self.model.game.as_ref().filter(|game| !game.is_over()) else { return false };
        let has_moves = game.state.moves > 0;
        let assists = match action {
            GameAction::Restart => return has_moves,
            GameAction::Undo => has_moves,
            _ => matches!(action, GameAction::Hint | GameAction::Auto | GameAction::Review),
        };
        let is_plain = game.details.table.is_some_and(|table| !table.is_assisted());
        assists && is_plain && !game.has_clock() && self.model.config.confirm_assist
    }

    fn play(&mut self, step: Move) -> Result<(), Error> {
        let Some(shown) = &self.model.game else { return Ok(()) };
        let (game, rev) = (Some(GameRef::from(shown.state.id)), shown.state.rev);
        let request = |if_rev| call::Move { game: game.clone(), moves: vec![step.word().into()], if_rev };
        if shown.has_clock() {
            if !self.is_game_visible() {
                return Ok(());
            }
            // A turn on a paused game would be a step without the clock, which counts as assistance. Someone
            // else may have paused it just now, so this does not go by the status.
            self.resume()?;
            return self.client.call_or_drop(&request(None));
        }
        let reply = self.client.call_once(rev, request)?;
        match reply.filter(|reply| reply.counts.blocked == Some(1)) {
            Some(reply) => {
                self.model.tell(format!("Blocked: {step}; {}", phrases::legal(&reply.state.legal)))
            }
            None => self.model.hush(),
        }
        Ok(())
    }

    fn tell_if_stuck(&mut self, reply: Option<GameReply>, verb: &str) {
        if let Some(reply) = reply.filter(|reply| reply.counts.steps == Some(0)) {
            self.model.tell(phrases::stuck(reply.state.kind, verb));
        }
    }

    fn shown(&self) -> Option<GameRef> {
        self.model.game.as_ref().map(|game| game.state.id.into())
    }

    pub(super) fn pause(&mut self) -> Result<(), Error> {
        self.client.call(&call::Pause { game: self.shown() }).map(drop)
    }

    fn resume(&mut self) -> Result<(), Error> {
        self.client.call(&call::Resume { game: self.shown(), background: true, countdown: false }).map(drop)
    }

    /// Ends a pause that the player did not ask for. A game with a clock waits for a key.
    pub(super) fn wake(&mut self) -> Result<(), Error> {
        let is_asleep = self
            .model
            .game
            .as_ref()
            .is_some_and(|game| game.state.status == Status::Paused && !game.has_clock());
        if is_asleep { self.resume() } else { Ok(()) }
    }

    /// Pauses a game that would run on unseen.
    pub(super) fn stop_clock(&mut self) -> Result<(), Error> {
        let is_running = self
            .model
            .game
            .as_ref()
            .is_some_and(|game| game.state.status == Status::Playing && game.has_clock());
        if is_running { self.pause() } else { Ok(()) }
    }

    /// A suspended front end must not count as one, or Snake would run on unseen.
    pub(in crate::tui) fn set_attached(&mut self, attach: bool) -> Result<(), Error> {
        self.errand.take_if(|errand| errand.task == Task::Auto);
        self.stop_clock()
            .and_then(|()| self.client.set_attached(attach))
            .or_else(|error| self.report(error))?;
        self.absorb()
    }

    pub(super) fn is_autoplaying(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| errand.task == Task::Auto)
            || self.model.game.as_ref().is_some_and(|game| game.details.auto)
    }

    /// Also stops a `2048 auto` in another terminal.
    pub(super) fn stop_autoplay(&mut self) -> Result<(), Error> {
        self.errand = None;
        self.client.call(&call::Interrupt { game: self.shown() }).map(drop)
    }
}

//! The calls to the daemon that each request stands for.

use twenty48_shared::protocol::{Call, Error, GameId, GameRef, GameReply, Progress, call};

use crate::client::Client;
use crate::draw::phrases;
use crate::local_time;
use crate::tui::effect::Request;
use crate::tui::event::{ReplaySource, Reply};

/// The main connection, during one request.
pub(super) struct Caller<'a> {
    pub(super) client: &'a mut Client,
    /// Whether the front end stays with its game, instead of following the current one.
    pub(super) is_pinned: bool,
    pub(super) on_progress: &'a dyn Fn(Progress),
}

fn by_id(id: GameId) -> Option<GameRef> {
    Some(id.into())
}

impl Caller<'_> {
    pub(super) fn make(&mut self, request: Request) -> Result<Reply, Error> {
        let resume = |id| call::Resume { game: by_id(id), background: true, countdown: false };
        let is_stuck = |reply: &GameReply| reply.counts.steps == Some(0);
        match request {
            Request::Move { game, rev, step } => {
                let moves = vec![step.word().to_owned()];
                let reply = self.client.call_once(rev, |if_rev| call::Move {
                    game: by_id(game),
                    moves: moves.clone(),
                    if_rev,
                })?;
                let blocked = reply.filter(|reply| reply.counts.blocked == Some(1));
                Ok(blocked.map_or(Reply::Done, |reply| Reply::Blocked { step, legal: reply.state.legal }))
            }
            Request::Turn(id, step) => {
                // Stepping a paused Snake removes the time pressure, so it counts as assistance. Another client may
                // have paused the game just now, so it is always resumed first.
                self.call(&resume(id))?;
                let turn = call::Move { game: by_id(id), moves: vec![step.word().into()], if_rev: None };
                self.client.call_or_drop(&turn).map(|()| Reply::Done)
            }
            Request::Undo { game, rev } => {
                let reply = self.client.call_once(rev, |if_rev| call::Undo {
                    game: by_id(game),
                    count: None,
                    if_rev,
                })?;
                Ok(reply.filter(is_stuck).map_or(Reply::Done, |reply| Reply::NothingToUndo(reply.state.kind)))
            }
            Request::Redo { game, rev } => {
                let reply = self.client.call_once(rev, |if_rev| call::Redo {
                    game: by_id(game),
                    count: None,
                    if_rev,
                })?;
                Ok(reply.filter(is_stuck).map_or(Reply::Done, |reply| Reply::NothingToRedo(reply.state.kind)))
            }
            Request::Restart { game, same_seed } => {
                self.call(&call::Restart { game: by_id(game), same_seed }).map(|_| Reply::Done)
            }
            Request::Pause(id) => self.call(&call::Pause { game: by_id(id) }).map(|_| Reply::Done),
            Request::Resume(id) => self.call(&resume(id)).map(|_| Reply::Done),
            Request::Finish(id) => {
                self.call(&call::Finish { game: by_id(id), player: None }).map(|_| Reply::Finished)
            }
            Request::StopAutoplay(id) => self.call(&call::Interrupt { game: by_id(id) }).map(|_| Reply::Done),
            Request::SetAttached(attach) => self.client.set_attached(attach).map(|()| Reply::Done),
            Request::Start(kind, options) => {
                let new = call::New { kind, options: *options, ..call::New::default() };
                self.call(&new).and_then(|reply| self.switch_to(reply))
            }
            Request::Daily(date) => self.call(&call::Daily { date }).and_then(|reply| self.switch_to(reply)),
            Request::Race(rival) => self
                .call(&call::Race { rival: rival.map(Into::into), text: None })
                .and_then(|reply| self.switch_to(reply)),
            Request::Select(id) => {
                self.call(&call::Select { game: by_id(id) }).and_then(|reply| self.switch_to(reply))
            }
            Request::Branch { export, at } => {
                let import = call::Import { text: export, branch: Some(at), ..call::Import::default() };
                self.client
                    .import(import, self.on_progress)
                    .and_then(|imported| self.switch_to(imported.first))
            }
            Request::Delete(id) => {
                self.call(&call::Delete { game: by_id(id), yes: true }).map(|_| Reply::Deleted)
            }
            Request::Purge(id) => {
                self.call(&call::Purge { game: by_id(id), yes: true, deleted: true }).map(|_| Reply::Purged)
            }
            Request::Restore(id) => self
                .call(&call::Restore { game: by_id(id) })
                .map(|reply| Reply::Restored(Box::new(reply.game))),
            Request::Rename(id, name) => {
                Ok(Reply::Named(self.call(&call::Rename { game: by_id(id), name: Some(name) }).map(drop)))
            }
            Request::NameEntry(id, name) => {
                Ok(Reply::Named(self.call(&call::Finish { game: by_id(id), player: Some(name) }).map(drop)))
            }
            Request::ListGames { all, select } => {
                let report = self.call(&call::List { all, progress: true })?;
                Ok(Reply::Games { report, all, select })
            }
            Request::DailyHistory => {
                let report = self.call(&call::List { all: true, progress: true })?;
                Ok(Reply::DailyHistory { report, now_ms: local_time::now_ms() })
            }
            Request::Records(table) => {
                let records = call::Records { table: Some(table), progress: true, ..Default::default() };
                self.call(&records).map(|records| Reply::Records(Box::new(records)))
            }
            Request::ListTrash => self
                .call(&call::ListDeleted {})
                .map(|report| Reply::Trash { report, now_ms: local_time::now_ms() }),
            Request::ListScores(table) => self
                .call(&call::Scores { game: None, table: Some(table), all: true, with_games: true })
                .map(Reply::Scores),
            Request::Statistics => self
                .call(&call::Stats { progress: true, player: None, time_zone: Some(local_time::zone_name()) })
                .map(Reply::Statistics),
            Request::SaveConfig { before, after } => {
                let path = self.client.paths().config_file();
                after
                    .save_changes(&before, &path)
                    .map(|()| Reply::Done)
                    .map_err(|cause| Error::storage("write", &path, &cause))
            }
            Request::LoadReplay(id, at) => {
                let shown = self.call(&call::Show { game: by_id(id), existing: true })?;
                let title = phrases::title(&shown.state.name, shown.state.daily);
                let export = self.call(&call::Export { game: by_id(id) })?.text.parse()?;
                Ok(Reply::Replay(Box::new(ReplaySource { title, export, game: Some(id) }), at))
            }
            Request::Answer(exercise, step) => {
                let answer = call::PracticeAnswer { exercise: Some(exercise), step: Some(step) };
                self.call(&answer).map(|feedback| Reply::Feedback(step, feedback))
            }
        }
    }

    fn call<C: Call>(&mut self, call: &C) -> Result<C::Reply, Error> {
        self.client.call_long(call, self.on_progress)
    }

    /// Subscribes to a game that has just become current.
    fn switch_to(&mut self, GameReply { state, warnings, .. }: GameReply) -> Result<Reply, Error> {
        self.client
            .subscribe(call::Subscribe { game: by_id(state.id).filter(|_| self.is_pinned), attach: true })?;
        Ok(Reply::Switched { warnings })
    }
}

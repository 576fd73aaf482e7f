//! What the player does to the game on the screen.

use twenty48_shared::games::Move;
use twenty48_shared::protocol::{Call, GameId, GameReply, HintReply, Pace, Status, call};

use crate::draw::phrases;
use crate::review;
use crate::screen::action::{GameAction, Question};
use crate::screen::animation::beat;
use crate::screen::context::Dialog;
use crate::screen::effect::{Effect, Request};
use crate::screen::live_game::LiveGame;
use crate::screen::model::{Job, Model};
use crate::tui::screens;

pub(super) fn perform(model: &mut Model, action: GameAction) -> Vec<Effect> {
    let is_confirmed = model.cx.dialog.take().is_some();
    let has_fixed_seed =
        model.cx.game.as_ref().is_some_and(|game| game.state.daily.is_some() || game.state.race.is_some());
    let action = if action == GameAction::Restart && has_fixed_seed { GameAction::TryAgain } else { action };
    if !is_confirmed && needs_confirming(model, action) {
        model.cx.dialog = Some(Dialog::Question(Question::Confirm(action)));
        return Vec::new();
    }
    let is_visible = is_game_visible(model);
    let needs_full_screen = !model.cx.is_full_screen()
        && model.cx.game.as_ref().is_some_and(|game| !screens::fits(&game.state.view, &model.cx));
    let Some(live) = &mut model.cx.game else { return Vec::new() };
    let id = live.state.id;
    let game = Some(id.into());
    let rev = live.state.rev;
    let request = match action {
        GameAction::Restart => Request::ignoring_reply(call::Restart { game, same_seed: false }),
        GameAction::TryAgain => Request::ignoring_reply(call::Restart { game, same_seed: true }),
        GameAction::Undo => exactly_once(
            rev,
            move |if_rev| call::Undo { game: Some(id.into()), count: None, if_rev },
            |reply| why_no_step("undo", reply),
        ),
        GameAction::Redo => exactly_once(
            rev,
            move |if_rev| call::Redo { game: Some(id.into()), count: None, if_rev },
            |reply| why_no_step("redo", reply),
        ),
        GameAction::Review => return review::screen::open(model, id),
        _ if live.is_over() || needs_full_screen => return Vec::new(),
        GameAction::Move(step) if !live.has_clock() => {
            model.toast.clear_notice();
            play(id, rev, step)
        }
        GameAction::Move(step) if is_visible => steer(id, step),
        GameAction::Move(_) => return Vec::new(),
        GameAction::Choose(step) => {
            live.choice = Some(step);
            live.hint = None;
            return Vec::new();
        }
        GameAction::TogglePause if live.is_playing() => pause(id),
        GameAction::TogglePause | GameAction::KeepGoing => resume(id),
        GameAction::FinishAndQuit => {
            Request::new(call::Finish { game, player: None }, |_, _| vec![Effect::Quit])
        }
        GameAction::Hint => {
            let hint = call::Hint { game, chance: true, ..Default::default() };
            return model.start_job(Job::Coach, Request::new(hint, show_hint));
        }
        GameAction::Autoplay => {
            let delay = (live.declaration().autoplay_delay)(beat(&model.cx.config));
            let delay_ms = delay.as_millis().try_into().unwrap_or(u16::MAX);
            let auto = call::Auto { game, delay_ms, ..Default::default() };
            return model.start_job(Job::Autoplay, Request::ignoring_reply(auto));
        }
    };
    request.into()
}

/// A change to the game at `rev` that is made once, even if the daemon is replaced. `why_refused` tells from the reply
/// why nothing has happened, if that is so.
fn exactly_once<C: Call<Reply = GameReply>>(
    rev: u64,
    with_if_rev: impl Fn(Option<u64>) -> C + Send + 'static,
    why_refused: impl FnOnce(GameReply) -> Option<String> + Send + 'static,
) -> Request {
    Request::custom(
        with_if_rev(Some(rev)),
        move |client, _, _| client.call_once(rev, with_if_rev),
        |model, reply| {
            if let Some(reason) = reply.and_then(why_refused) {
                model.tell(phrases::capitalised(&reason));
            }
            Vec::new()
        },
    )
}

fn why_no_step(verb: &str, reply: GameReply) -> Option<String> {
    (reply.counts.steps == Some(0)).then(|| phrases::nothing_to(verb, reply.state.kind))
}

fn move_call(game: GameId, step: Move, if_rev: Option<u64>) -> call::Move {
    call::Move { game: Some(game.into()), moves: vec![step.word().into()], if_rev }
}

fn play(game: GameId, rev: u64, step: Move) -> Request {
    exactly_once(
        rev,
        move |if_rev| move_call(game, step, if_rev),
        move |reply| {
            (reply.counts.blocked == Some(1)).then(|| phrases::blocked(Some(step), &reply.state.legal))
        },
    )
}

/// A move in a game with a clock, which it starts. The move is dropped if the daemon is replaced.
fn steer(game: GameId, step: Move) -> Request {
    Request::custom(
        move_call(game, step, None),
        move |client, turn, on_progress| {
            // Stepping a paused Snake removes the time pressure, so it counts as assistance. Another client may
            // have paused the game just now, so it is always resumed first.
            client.call_with_progress(&resume_call(game), on_progress)?;
            client.call_or_drop(&turn)
        },
        |_, ()| Vec::new(),
    )
}

pub(super) fn pause(game: GameId) -> Request {
    Request::ignoring_reply(call::Pause { game: Some(game.into()), unfocused: false })
}

pub(super) fn resume(game: GameId) -> Request {
    Request::ignoring_reply(resume_call(game))
}

fn resume_call(game: GameId) -> call::Resume {
    call::Resume { game: Some(game.into()), background: true, countdown: false }
}

/// Says whether somebody is looking. Without an attached front end, the daemon stops a game's clock.
pub(super) fn set_attached(attach: bool) -> Request {
    Request::custom(
        call::Subscribe { game: None, attach },
        |client, subscribe, _| client.set_attached(subscribe.attach),
        |_, ()| Vec::new(),
    )
}

/// A hint for a position that the game has left meanwhile is dropped.
fn show_hint(model: &mut Model, HintReply { game, hint }: HintReply) -> Vec<Effect> {
    let hinted = &game.state;
    if let Some(game) = &mut model.cx.game
        && game.state.id == hinted.id
        && game.state.rev == hinted.rev
    {
        game.choice = hint.for_person;
        game.hint = Some(hint);
    }
    Vec::new()
}

/// The keys for restart and for assistance lie next to the move keys, so they are easily hit by accident.
fn needs_confirming(model: &Model, action: GameAction) -> bool {
    let Some(game) = model.cx.game.as_ref() else { return false };
    // The player must know that a second try of the daily game is not ranked.
    if action == GameAction::TryAgain && game.details.table.is_some() {
        return true;
    } else if game.is_over() {
        return false;
    }
    let has_moves = game.state.moves > 0;
    let assists = match action {
        GameAction::Restart | GameAction::TryAgain => return has_moves,
        GameAction::Undo => has_moves,
        _ => matches!(action, GameAction::Hint | GameAction::Autoplay | GameAction::Review),
    };
    let is_unassisted = game.details.table.is_some_and(|table| !table.is_assisted());
    assists && is_unassisted && game.declaration().has_assistance && model.cx.config.confirm_assist
}

pub(super) fn is_game_visible(model: &Model) -> bool {
    !model.is_terminal_stalled
        && model.game_in_front().is_some_and(|game| screens::fits(&game.state.view, &model.cx))
}

fn request_if(
    model: &Model,
    applies: impl Fn(&LiveGame) -> bool,
    request: fn(GameId) -> Request,
) -> Vec<Effect> {
    model
        .cx
        .game
        .iter()
        .filter(|game| applies(game))
        .map(|game| Effect::Request(request(game.state.id)))
        .collect()
}

/// Ends a pause that the player did not ask for. A game with a clock waits for a key instead.
pub(super) fn resume_if_paused(model: &Model) -> Vec<Effect> {
    request_if(model, |game| game.state.status == Status::Paused && !game.has_clock(), resume)
}

/// Pauses a game that would move on by itself.
pub(super) fn stop_clock(model: &mut Model) -> Vec<Effect> {
    let has_lost_focus = std::mem::take(&mut model.has_lost_focus);
    request_if(model, |game| (game.is_playing() || has_lost_focus) && game.has_clock(), pause)
}

/// Stops the clock of Snake or of a race. It is sent only as the focus goes, so that a shell in another window can take over.
pub(super) fn lose_focus(model: &mut Model) -> Vec<Effect> {
    model.has_lost_focus = true;
    let runs_on_time = |game: &LiveGame| {
        game.has_clock() || game.race().is_some_and(|race| race.rival.pace == Pace::Recorded)
    };
    let pause =
        |game: GameId| Request::ignoring_reply(call::Pause { game: Some(game.into()), unfocused: true });
    request_if(model, |game| game.is_playing() && runs_on_time(game) && !game.details.auto, pause)
}

/// A suspended front end must not count as attached, or another client could start Snake with nobody looking.
pub(super) fn suspend(model: &mut Model) -> Vec<Effect> {
    let mut effects = if model.has_autoplay_job() { model.cancel_job() } else { Vec::new() };
    let runs_on_time = |game: &LiveGame| game.has_clock() || game.race().is_some();
    effects.extend(request_if(model, |game| game.is_playing() && runs_on_time(game), pause));
    effects.extend([Effect::Request(set_attached(false)), Effect::Suspend]);
    effects
}

/// Also stops a `2048 auto` in another terminal.
pub(super) fn stop_autoplay(model: &mut Model) -> Vec<Effect> {
    let mut effects = model.cancel_job();
    effects.extend(request_if(
        model,
        |_| true,
        |game| Request::ignoring_reply(call::Interrupt { game: Some(game.into()) }),
    ));
    effects
}

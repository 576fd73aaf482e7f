//! The update, without a terminal or a daemon.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;
use twenty48_shared::config::Key;
use twenty48_shared::games::{Direction, Kind, Timeline};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Notification, State, Status, call};

use super::game_actions::{pause, resume, set_attached};
use super::update;
use crate::draw::Extent;
use crate::screen::action::{GameAction, Question};
use crate::screen::effect::{Effect, Request};
use crate::screen::model::Model;
use crate::terminal::Input;
use crate::tui::event::Event;
use crate::tui::samples::{classic, game_update, playing, timeline};
use crate::tui::screens::GameMenu;

fn id() -> GameId {
    "1".parse().unwrap()
}

fn snake() -> Timeline {
    timeline(Kind::Snake, json!({}), "u")
}

fn press(model: &mut Model, key: Key) -> Vec<Effect> {
    update(model, Event::Input(Input::Key(key)))
}

fn type_text(model: &mut Model, text: &str) -> Vec<Effect> {
    text.chars().flat_map(|letter| press(model, Key::Char(letter))).collect()
}

fn notify(model: &mut Model, timeline: &Timeline, change: impl Fn(&mut State)) -> Vec<Effect> {
    let mut game = game_update(timeline, "game");
    change(&mut game.state);
    update(model, Event::Notification(Notification::State(Box::new(game))))
}

fn requests(requests: impl IntoIterator<Item = Request>) -> Vec<Effect> {
    requests.into_iter().map(Effect::Request).collect()
}

fn move_request(word: &str, if_rev: Option<u64>) -> Request {
    Request::ignoring_reply(call::Move { game: Some(id().into()), moves: vec![word.into()], if_rev })
}

/// The daemon refuses the only request among `effects`.
fn refuse(model: &mut Model, mut effects: Vec<Effect>, code: ErrorCode) -> Vec<Effect> {
    let Some(Effect::Request(request)) = effects.pop() else { panic!("no request") };
    update(model, Event::Answer(request.fail(Error::new(code, "no"))))
}

/// The daemon answers a pause.
fn confirm_pause(model: &mut Model) -> Vec<Effect> {
    let mut answer = pause(id()).fail(Error::no_current_game());
    answer.result = Ok(Box::new(|_| Vec::new()));
    update(model, Event::Answer(answer))
}

#[test]
fn a_key_makes_the_move_that_its_game_has_declared() {
    assert_eq!(type_text(&mut playing(&classic()), "a"), requests([move_request("left", Some(0))]));
    assert_eq!(type_text(&mut playing(&snake()), "r"), requests([move_request("reverse", None)]));
    let cold = timeline(Kind::Cold, json!({}), "");
    assert_eq!(type_text(&mut playing(&cold), "a"), requests([move_request("a", Some(0))]));
}

#[test]
fn the_first_hint_is_asked_about_and_only_y_answers() {
    let mut model = playing(&classic());
    assert_eq!(type_text(&mut model, "i"), []);
    assert_eq!([Key::Left, Key::Enter].map(|key| press(&mut model, key)), [[], []]);
    assert_eq!(model.question(), Some(Question::Confirm(GameAction::Hint)));
    let hint = call::Hint { game: Some(id().into()), chance: true, ..Default::default() };
    assert_eq!(type_text(&mut model, "y"), [Effect::StartJob(Request::ignoring_reply(hint))]);
}

#[test]
fn a_question_is_dropped_when_another_game_takes_the_screen() {
    let mut model = playing(&classic());
    type_text(&mut model, "r");
    assert_eq!(model.question(), Some(Question::Confirm(GameAction::Restart)));
    notify(&mut model, &classic(), |state| state.id = "2".parse().unwrap());
    assert_eq!(model.question(), None);
}

#[test]
fn snake_is_paused_once_whenever_it_cannot_be_seen() {
    let help = Event::Input(Input::Key(Key::Char('?')));
    for event in [Event::Stalled(true), Event::Resize(Extent::new(10, 5)), help] {
        let mut model = playing(&snake());
        assert_eq!(update(&mut model, event), requests([pause(id())]));
        assert_eq!(notify(&mut model, &snake(), |state| state.rev = 1), []);
        // A refusal does not lead to an endless loop, and the next step leads to another try.
        assert_eq!(refuse(&mut model, pause(id()).into(), ErrorCode::Failed), []);
        assert_eq!(update(&mut model, Event::Tick(Duration::from_secs(1))), []);
        assert_eq!(notify(&mut model, &snake(), |state| state.rev = 2), requests([pause(id())]));
        assert_eq!(confirm_pause(&mut model), []);
    }
}

#[test]
fn the_menu_stays_for_a_step_before_its_pause_and_closes_for_a_move_after_it() {
    let mut model = playing(&snake());
    assert_eq!(press(&mut model, Key::Esc), requests([pause(id())]));
    notify(&mut model, &snake(), |state| state.rev = 1);
    notify(&mut model, &snake(), |state| (state.rev, state.status) = (1, Status::Paused));
    confirm_pause(&mut model);
    assert!(model.page.is::<GameMenu>());
    notify(&mut model, &snake(), |state| state.rev = 2);
    assert!(model.game_in_front().is_some());
}

#[test]
fn a_new_daemon_resumes_only_a_game_that_was_being_played() {
    for (before, expected) in [(Status::Playing, vec![resume(id())]), (Status::Paused, vec![])] {
        let mut model = playing(&classic());
        notify(&mut model, &classic(), |state| state.status = before);
        update(&mut model, Event::Reconnected);
        assert_eq!(notify(&mut model, &classic(), |state| state.status = Status::Paused), requests(expected));
    }
}

#[test]
fn keys_typed_as_a_game_ends_delay_the_name_field_and_a_refused_name_stays() {
    let mut model = playing(&classic());
    notify(&mut model, &timeline(Kind::Classic, json!({}), &"ldru".repeat(500)), |state| state.rev = 1);
    update(&mut model, Event::Tick(Duration::from_millis(400)));
    assert_eq!(type_text(&mut model, "nu"), []);
    assert_eq!(update(&mut model, Event::Swipe(Direction::Left)), []);
    update(&mut model, Event::Tick(Duration::from_millis(800)));
    assert!(model.cx.name_field().is_none());
    update(&mut model, Event::Tick(Duration::from_millis(900)));
    type_text(&mut model, "Ann");
    let effects = press(&mut model, Key::Enter);
    let finish = call::Finish { game: Some(id().into()), player: "Ann".parse().ok() };
    assert_eq!(effects, requests([Request::ignoring_reply(finish)]));
    refuse(&mut model, effects, ErrorCode::BadValue);
    assert!(model.cx.name_field().is_some_and(|field| field.text == "Ann" && field.error.is_some()));
}

#[test]
fn a_suspend_pauses_snake_and_detaches_first() {
    let mut expected = requests([pause(id()), set_attached(false)]);
    expected.push(Effect::Suspend);
    assert_eq!(press(&mut playing(&snake()), Key::Ctrl('z')), expected);
}

fn any_key() -> impl Strategy<Value = Key> {
    use Key::*;
    let named = select(vec![Left, Right, Up, Down, Enter, Esc, Tab, Backspace, End, PageDown]);
    prop_oneof![named, proptest::char::range(' ', 'z').prop_map(Char)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_keys_restart_a_game_without_a_y_and_every_request_is_counted(
        kind in select(Kind::ALL),
        (w, h) in (1..100, 1..40),
        keys in proptest::collection::vec(any_key(), 0..80),
    ) {
        let mut model = playing(&timeline(kind, json!({}), if kind == Kind::Cold { "a" } else { "lu" }));
        model.cx.extent = Extent::new(w, h);
        let mut made = 0;
        for key in keys {
            let effects = press(&mut model, key);
            let restart = Effect::Request(Request::ignoring_reply(call::Restart { game: Some(id().into()), same_seed: false }));
            prop_assert!(key.folded() == Key::Char('y') || !effects.contains(&restart));
            made += effects.iter().filter(|effect| matches!(effect, Effect::Request(_))).count();
            prop_assert_eq!(model.open_requests, made);
        }
    }
}

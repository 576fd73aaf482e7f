//! Games and models for the tests of the update and the view.

use serde_json::{Value, from_value, json};
use twenty48_shared::config::Config;
use twenty48_shared::games::{Kind, Seed, Setup, Timeline};
use twenty48_shared::protocol::{Details, State, Status, Update};

use super::screens::Play;
use crate::capabilities::Capabilities;
use crate::draw::{Glyphs, Palette};
use crate::screen::context::Presentation;
use crate::screen::live_game::LiveGame;
use crate::screen::model::{Model, Page};
use crate::terminal::KeyboardLayouts;

pub(super) const NAMES: [&str; 3] = ["日本語のゲーム", "Zoë Cafe\u{301}", "%s%n %d"];

pub(super) fn timeline(kind: Kind, options: Value, moves: &str) -> Timeline {
    let mut timeline =
        Timeline::new(Setup::new(kind, &from_value(options).unwrap(), Seed::from_bits(7)).unwrap());
    kind.parse_moves([moves]).unwrap().into_iter().for_each(|step| _ = timeline.play(step));
    timeline
}

pub(super) fn classic() -> Timeline {
    timeline(Kind::Classic, json!({}), &"ldru".repeat(30))
}

pub(super) fn live_game(timeline: &Timeline, name: &str) -> LiveGame {
    LiveGame::new(game_update(timeline, name))
}

pub(super) fn game_update(timeline: &Timeline, name: &str) -> Update {
    let game = timeline.now();
    let setup = timeline.setup();
    let state = State {
        id: "1".parse().unwrap(),
        name: name.parse().unwrap(),
        kind: setup.kind(),
        status: if game.is_over() { Status::Over } else { Status::Playing },
        won: game.has_won(),
        assisted: false,
        rev: 0,
        seed: Some(setup.seed()),
        score: game.score(),
        moves: timeline.played().len(),
        best: 42000,
        legal: game.legal(),
        top_tile: game.top_tile(),
        view: game.view(),
        one_merge: false,
        daily: None,
        race: None,
    };
    let entry = game.is_over().then(|| from_value(json!({"player": NAMES[1], "rank": 2})).unwrap());
    let details = Details {
        options: setup.options().clone(),
        table: setup.table(),
        top: from_value(scores()).unwrap(),
        entry,
        ..Details::default()
    };
    Update {
        state,
        details,
        events: Vec::new(),
        played_ms: 754_000,
        has_player: false,
        previous_best: None,
        computer_turn: None,
        splits: Vec::new(),
        pinned: false,
        warnings: Vec::new(),
    }
}

pub(super) fn scores() -> Value {
    json!([{"player": NAMES[0], "score": 42000}, {"player": NAMES[1], "score": 34000}, {"player": NAMES[2], "score": 28000}])
}

pub(super) fn terminal(palette: Palette, glyphs: Glyphs) -> Capabilities {
    Capabilities { palette, glyphs, is_utf8: glyphs != Glyphs::Ascii }
}

pub(super) fn playing(timeline: &Timeline) -> Model {
    let mut model = Model::new(
        Config::default(),
        terminal(Palette::Mono, Glyphs::Unicode),
        Presentation::FullScreen,
        KeyboardLayouts::default(),
        Page::new(Play),
    );
    model.cx.game = Some(live_game(timeline, NAMES[0]));
    model
}

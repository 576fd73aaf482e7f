//! The looks of every screen, as snapshots and as properties.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{from_value, json};
use twenty48_shared::config::{Key, ThemeName};
use twenty48_shared::games::{Cell, Direction, Kind, Move, Size, Table, Timeline};
use twenty48_shared::protocol::{Feedback, Learned, Progress, Records, ScoreTable, Status, Summary};
use twenty48_shared::{Export, Standing};

use super::view;
use crate::daily::history::DailyHistory;
use crate::draw::{Extent, Glyphs, Palette, text_layout};
use crate::explore::screen::Explore;
use crate::learn::board::CourseScreen;
use crate::learn::catalog::CATALOG;
use crate::learn::list::{self, LearnList};
use crate::practice::screen::Practice;
use crate::replay::screen::Replay;
use crate::replay::source::ReplaySource;
use crate::review::screen::{ReviewProgress, ReviewScreen};
use crate::screen::action::{GameAction, GamesTab, Message, NameOf, Question, StatsTab};
use crate::screen::animation::LastMove;
use crate::screen::context::{Context, Dialog};
use crate::screen::live_game::EndingFacts;
use crate::screen::local_board::ScratchStart;
use crate::screen::model::{Model, Page, Screen};
use crate::screen::name_field::NameField;
use crate::screen::widgets::Canvas;
use crate::stats::screen::Statistics;
use crate::stats::tab::Tab;
use crate::stats::totals::Totals;
use crate::tui::samples::{NAMES, classic, live_game, playing, scores, terminal, timeline};
use crate::tui::screens::saved_games::{Row, SavedGames};
use crate::tui::screens::*;

/// Those of code page 437 that we draw with.
const CONSOLE_GLYPHS: &str = "─│┌┐└┘═║╔╗╚╝▀▄█▌▐░▓▲▼◄►←→↑↓·•";

/// Noon of UTC on 2026-03-09, which has that date in nearly every time zone.
const NOON_MS: u64 = 1_773_057_600_000;

/// Every screen and dialog, over one game.
fn every_screen(timeline: &Timeline) -> Vec<(&'static str, Model)> {
    let state = live_game(timeline, NAMES[0]).state;
    let summary = |(id, name): (u64, &&str)| {
        json!({
            "id": id, "name": name, "kind": state.kind, "status": "paused", "score": 512 * id, "current": id == 1,
            "moves": 40, "won": false, "origin": if id == 3 { "daily" } else { "new" }, "seed": 20260308, "updated_ms": NOON_MS,
            "played_ms": 61_000, "top_tile": 64, "size": state.view.size(), "started_ms": 0,
        })
    };
    let games: Vec<Summary> = from_value((1..).zip(&NAMES).map(summary).collect()).unwrap();
    let rows = |remark: &str| {
        let row = |game: &Summary| Row {
            game: game.clone(),
            view: Some(state.view.clone()),
            remark: remark.into(),
        };
        games.iter().map(row).collect()
    };
    let saved = SavedGames { tab: GamesTab::Unfinished, rows: rows(""), index: 0 };
    let trash = SavedGames { tab: GamesTab::Trash, rows: rows(", deleted 2 hours ago"), index: 1 };
    let mut history = DailyHistory::new(games.clone(), NOON_MS);
    history.footer = "The next one begins at 16:00.".into();
    let tab = |kind, tab: Box<dyn Tab>| Page::new(Statistics { kind, table: Table::MAIN, tab, row: 0 });
    let label = json!({"id": 1, "name": NAMES[0], "top_tile": 2048, "updated_ms": NOON_MS});
    let split = |tile: u64| json!({"tile": tile, "ms": 200 * tile, "moves": tile / 2, "ms_game": label, "moves_game": label});
    let records = json!({
        "table": "4x4", "best": 42000, "best_game": label, "top_tile": 2048, "top_tile_game": label,
        "splits": [split(1024), split(2048)], "tables": ["4x4", "5x5"],
    });
    let race = |first_to_goal: Option<&str>| {
        let mut rival = json!({
            "id": 2, "name": NAMES[1], "pace": "recorded", "score": 980, "moves": 101, "has_ended": false, "events": [],
        });
        rival.as_object_mut().unwrap().append(json!(timeline.after(101).view()).as_object_mut().unwrap());
        let leads = json!([{"tile": 128, "ms": 19_000, "moves": 4}, {"tile": 256, "ms": -2500, "moves": -1}]);
        from_value(
            json!({"rival": rival, "clock_ms": 755_000, "leads": leads, "first_to_goal": first_to_goal}),
        )
        .unwrap()
    };
    let highscores =
        json!({"table": "4x4", "scores": scores(), "tables": ["4x4", "snake"], "games": [label, null, null]});
    let explore = |cursor| {
        let view = Some(state.view.clone())
            .filter(|view| view.top_tile().is_some())
            .unwrap_or(classic().now().view());
        let mut explore = Explore::new(ScratchStart::of(NAMES[0].into(), view, false)).unwrap();
        explore.update(Message::MoveCursor(cursor), Duration::ZERO);
        Page::new(explore)
    };
    let unit = |kind| {
        list::page(CATALOG.iter().find(|unit| unit.kind() == kind).unwrap(), &Learned::default()).unwrap()
    };
    let stats = json!({"streak": 2, "best_streak": 5, "tables": [{
        "table": "4x4", "games": 6, "wins": 1, "best": 21000, "mean": 8000, "played_ms": 4_000_000,
        "top_tiles": [{"tile": 2048, "games": 1}, {"tile": 512, "games": 5}], "recent": [3000, 5000, 4000, 21000, 7000, 8000],
        "accuracy": [55.0, 71.2, 64.0], "common_mistake": {"cause": "corner", "count": 4, "of": 9},
    }]});
    let mistake = |number: usize, grade: &str| {
        let mut mistake = json!({
            "game": 1, "name": NAMES[1], "number": number, "played": "up", "better": "left", "grade": grade, "loss": 41.5,
            "chance": 0.31, "better_chance": 0.84,
            "reason": "pulls your 64 out of its corner", "cause": "corner",
        });
        mistake.as_object_mut().unwrap().append(json!(state.view).as_object_mut().unwrap());
        mistake
    };
    let mistakes = json!([mistake(8, "inaccuracy"), mistake(21, "blunder"), mistake(33, "mistake")]);
    let mut bad_luck = json!({"number": 30, "played": "up", "chance_before": 0.9, "chance": 0.4, "cell": [0, 0], "reason": "a new 2 lands"});
    bad_luck.as_object_mut().unwrap().append(json!(state.view).as_object_mut().unwrap());
    let review = json!({
        "id": 1, "name": NAMES[1], "rated": 40, "moves": 40, "agreed": 37, "blunders": [], "ratings": [9.0, 8.0, 8.5, 2.0], "accuracy": 71.2,
        "chances": [1.0, 0.8, 0.9, 0.2], "bad_luck": [bad_luck], "habit": "What cost you most was leaving your largest tile out of a corner.",
        "mistakes": mistakes, "milestones": [{"number": 12, "tile": 32}, {"number": 30, "tile": 64}],
        "luck": {"fours": 5, "ending": {"cause": "choice", "number": 33}},
    });
    let practice = |feedback: Option<Feedback>| {
        let exercises = json!({"due": mistakes, "later": 2, "games": 3, "unreviewed": 0, "left_out": []});
        let mut practice = Practice::new(from_value(exercises).unwrap());
        feedback.into_iter().for_each(|feedback| practice.show_feedback(Move::Go(Direction::Down), feedback));
        Page::new(CourseScreen(practice))
    };
    let feedback = json!({"grade": "mistake", "reason": "misses the merge of your two 16s", "again_in_days": 1, "chance": 0.5, "better": "left", "better_chance": 0.84});
    let export = Export { timeline: timeline.clone(), standing: Standing::Unfinished, assisted: false };
    let source = ReplaySource { title: NAMES[2].into(), export, game: None, warning: None };
    let replay = Replay::new(source, None, from_value(review.clone()).unwrap(), Duration::ZERO);
    let mut replay = replay;
    let mut new_game = NewGame::default();
    replay.update(Message::Select(20), Duration::ZERO);
    new_game.update(Message::ChooseGame(state.kind, Box::default()), Duration::ZERO);

    let on = |page| {
        let mut model = playing(timeline);
        model.history.push(std::mem::replace(&mut model.page, page));
        model
    };
    let with = |change: &dyn Fn(&mut Model)| {
        let mut model = playing(timeline);
        change(&mut model);
        model
    };
    let asking = |dialog: Dialog| with(&|model| model.cx.dialog = Some(dialog.clone()));
    let in_status = |status| with(&|model| model.cx.game.as_mut().unwrap().state.status = status);
    vec![
        ("play", playing(timeline)),
        ("paused", in_status(Status::Paused)),
        ("win", in_status(Status::Won)),
        (
            "warning",
            with(&|model| {
                model.warn(format!(
                    "the file of {} is damaged in line 4, so the game goes on from move 2",
                    NAMES[0]
                ))
            }),
        ),
        (
            "hint",
            with(&|model| {
                let game = model.cx.game.as_mut().unwrap();
                let rated = |step| json!({"move": step, "rating": 12.5, "chance": matches!(step, &Move::Go(_)).then_some(0.97)});
                let ratings: Vec<_> = game.state.legal.iter().map(rated).collect();
                let hint = json!({"for_person": game.state.legal.first(), "reason": "merges your two 8s", "ratings": ratings});
                game.hint = from_value(hint).unwrap();
                game.choice = game.state.legal.first().copied();
            }),
        ),
        ("quit", asking(Dialog::Question(Question::Quit))),
        ("restart", asking(Dialog::Question(Question::Confirm(GameAction::Restart)))),
        ("assist", asking(Dialog::Question(Question::Confirm(GameAction::Undo)))),
        ("delete", asking(Dialog::Question(Question::Delete(state.id, state.name.to_string())))),
        ("rename", asking(Dialog::Name(NameField::new(NameOf::Game(state.id), NAMES[1])))),
        ("main menu", on(Page::new(MainMenu { can_go_back: true }))),
        ("game menu", on(Page::new(GameMenu))),
        ("chooser", on(Page::new(new_game))),
        ("saved games", on(Page::new(saved))),
        ("trash", on(Page::new(trash))),
        (
            "highscores",
            on(tab(StatsTab::Highscores, Box::new(from_value::<ScoreTable>(highscores).unwrap()))),
        ),
        ("records", on(tab(StatsTab::Records, Box::new(from_value::<Records>(records).unwrap())))),
        ("daily games", on(tab(StatsTab::Daily, Box::new(history)))),
        ("race", with(&|model| model.cx.game.as_mut().unwrap().state.race = race(None))),
        ("race lost", with(&|model| model.cx.game.as_mut().unwrap().state.race = race(Some("rival")))),
        ("statistics", on(tab(StatsTab::Totals, Box::new(Totals(from_value(stats).unwrap()))))),
        ("settings", on(Page::new(Settings))),
        ("help", on(Page::new(Help::default()))),
        ("replay", on(Page::new(replay))),
        ("reviewing", on(Page::new(ReviewProgress(Progress { done: 10, total: 40 })))),
        ("review", on(Page::new(ReviewScreen::new(from_value(review).unwrap())))),
        ("explore", on(explore(None))),
        ("explore tiles", on(explore(Some(Cell(1, 1))))),
        ("learn", on(Page::new(LearnList::new(Learned::default(), None)))),
        ("lesson", on(unit("lesson"))),
        ("drill", on(unit("drill"))),
        (
            "triumph",
            with(&|model| {
                let game = model.cx.game.as_mut().unwrap();
                (game.state.status, game.state.won, game.previous_best) = (Status::Over, true, Some(500));
                let daily = vec![
                    "2048 Daily 2026-03-09\nScore 1140, top tile 128\n".into(),
                    "Your streak: 2 days.".into(),
                ];
                game.ending =
                    Some(EndingFacts { daily, turning_point: Some("It turned at move 21.".into()) });
            }),
        ),
        ("practice", on(practice(None))),
        ("practice answered", on(practice(from_value(feedback).unwrap()))),
    ]
}

/// The models one below the other, each under its title.
fn gallery<T: std::fmt::Display>(models: impl IntoIterator<Item = (T, Model)>, extent: Extent) -> String {
    let picture = |(title, mut model): (T, Model)| {
        model.cx.extent = extent;
        let lines = view(&model).frame.lines();
        format!(
            "== {title}\n{}",
            lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect::<String>()
        )
    };
    models.into_iter().map(picture).collect()
}

fn other_games() -> Vec<(&'static str, Model)> {
    let reactor = json!({"board": "2 4 . . ./8 64 32 . ./16 128 256 4 ./. . . . ./. . . . .", "heat": ". . . . ./1 3 2 . ./. 2 3 1 ./. . . . ./. . . . ."});
    let games = [
        ("game over", timeline(Kind::Classic, json!({}), &"ldru".repeat(500))),
        ("thermal", timeline(Kind::Thermal, reactor, "")),
        ("snake", timeline(Kind::Snake, json!({}), "uull")),
        ("snake over", timeline(Kind::Snake, json!({}), &"u".repeat(20))),
        ("cold", timeline(Kind::Cold, json!({"safe_cells": [3, 12]}), "awbxc")),
        ("cold simple", timeline(Kind::Cold, json!({"simple": true}), "awbxc")),
    ];
    games.into_iter().map(|(title, timeline)| (title, playing(&timeline))).collect()
}

#[test]
fn every_screen_at_three_sizes() {
    for (w, h) in [(80, 24), (40, 15), (200, 60)] {
        let models = every_screen(&classic()).into_iter().chain(other_games());
        insta::assert_snapshot!(format!("screens_{w}x{h}"), gallery(models, Extent::new(w, h)));
    }
}

#[test]
fn the_games_in_colour_and_in_ascii() {
    for (name, palette, glyphs) in
        [("colour", Palette::Indexed, Glyphs::Unicode), ("ascii", Palette::Eight, Glyphs::Ascii)]
    {
        let models = other_games().into_iter().map(|(title, mut model)| {
            model.cx.terminal = terminal(palette, glyphs);
            (title, model)
        });
        insta::assert_snapshot!(format!("games_in_{name}"), gallery(models, Extent::new(80, 24)));
    }
}

#[test]
fn boards_of_every_size_with_tiles_up_to_two_to_the_forty() {
    let board = |side: u64| {
        let tile = |place: u64| 1u64 << (1 + place * 39 / (side * side - 1));
        let rows: Vec<Vec<u64>> =
            (0..side).map(|row| (0..side).map(|col| tile(row * side + col)).collect()).collect();
        (format!("{side}x{side}"), playing(&timeline(Kind::Classic, json!({"board": rows}), "")))
    };
    for (w, h) in [(80, 24), (40, 15), (200, 60)] {
        insta::assert_snapshot!(format!("boards_{w}x{h}"), gallery((2..=8).map(board), Extent::new(w, h)));
    }
}

fn any_game() -> impl Strategy<Value = (Kind, Size, String)> {
    let sizes = |kind| match kind {
        Kind::Classic | Kind::Thermal => (2..=8u8, 2..=8u8).boxed(),
        Kind::Snake => (4..=50u8, 4..=100u8).boxed(),
        Kind::Cold => ((1..=12u8).prop_map(|half| 2 * half + 1), 5..=50u8).boxed(),
    };
    let parts = select(Kind::ALL).prop_flat_map(move |kind| {
        (Just(kind), sizes(kind), proptest::collection::vec(select(kind.moves()), 0..300))
    });
    parts.prop_map(|(kind, (rows, cols), moves)| {
        let words: Vec<_> = moves.iter().map(|step| step.word()).collect();
        (kind, Size::new(rows, cols), words.join(" "))
    })
}

fn any_terminal() -> impl Strategy<Value = (Extent, Palette, Glyphs, ThemeName)> {
    let extent = prop_oneof![(1..=12, 1..=8), (1..=90, 1..=30), (1..=220, 1..=70)]
        .prop_map(|(w, h)| Extent::new(w, h));
    let palettes = [Palette::Mono, Palette::Eight, Palette::Sixteen, Palette::Indexed, Palette::Direct];
    (
        extent,
        select(palettes.to_vec()),
        select(vec![Glyphs::Unicode, Glyphs::Console, Glyphs::Ascii]),
        select(ThemeName::ALL),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_state_draws_at_any_size_and_moment_within_its_frame(
        (kind, size, moves) in any_game(),
        (extent, palette, glyphs, theme) in any_terminal(),
        moment in 0..400u64,
    ) {
        let timeline = timeline(kind, json!({"size": size}), &moves);
        let mut before = timeline.after(timeline.played().len().saturating_sub(1));
        let mut events = Vec::new();
        let old_view = before.view();
        timeline.played().last().map(|&last| before.play_into(last, &mut events));
        for (title, model) in every_screen(&timeline) {
            let mut model = Model { cx: Context { extent, terminal: terminal(palette, glyphs), now: Duration::from_millis(moment), ..model.cx }, ..model };
            model.cx.config.theme = theme;
            model.cx.game.as_mut().unwrap().last_move = LastMove { events: events.clone(), before: Some(old_view.clone()), at: Duration::ZERO };
            let lines = view(&model).frame.lines();
            prop_assert_eq!(lines.len() as i32, extent.h);
            for line in lines {
                prop_assert!(text_layout::width(&line) == extent.w && !line.contains(char::is_control), "{}: {:?}", title, line);
                let can_show = |letter: char| match glyphs {
                    _ if letter.is_ascii() => true,
                    Glyphs::Unicode => true,
                    Glyphs::Console => CONSOLE_GLYPHS.contains(letter) || NAMES.concat().contains(letter),
                    Glyphs::Ascii => false,
                };
                prop_assert!(line.chars().all(can_show), "{}: {:?}", title, line);
            }
        }
    }

    #[test]
    fn the_border_of_snake_is_always_whole(
        (rows, cols) in (4..=50u8, 4..=100u8),
        moves in "[lrud]{0,80}",
        spare in (0..30, 0..10),
    ) {
        let mut model = playing(&timeline(Kind::Snake, json!({"size": [rows, cols]}), &moves));
        let (width, height) = (2 * usize::from(cols), usize::from(rows));
        // The end of a game takes up to eight lines more.
        model.cx.extent = Extent::new((width as i32 + 2).max(20) + spare.0, height as i32 + 10 + spare.1);
        let lines = view(&model).frame.lines();
        let top = lines.iter().position(|line| line.contains('┏')).unwrap();
        let scale = lines[top].matches('━').count() / width;
        let (width, height) = (scale * width, scale * height);
        let left = lines[top].chars().position(|letter| letter == '┏').unwrap();
        for line in &lines[top + 1..=top + height] {
            prop_assert_eq!([line.chars().nth(left), line.chars().nth(left + width + 1)], [Some('┃'); 2]);
        }
        let bottom = format!("┗{}┛", "━".repeat(width));
        prop_assert!(lines[top + height + 1].contains(&bottom));
    }
}

#[test]
fn only_the_shimmer_moves_by_itself_and_it_stops_when_idle_or_paused() {
    let mut models = other_games();
    for (title, model) in &mut models {
        assert_eq!(model.next_change().is_some(), *title == "thermal", "{title}");
        model.cx.now = Duration::from_secs(10);
        assert_eq!(model.next_change(), None, "{title}");
        model.cx.now = Duration::ZERO;
        model.cx.game.as_mut().unwrap().state.status = Status::Paused;
        assert_eq!(model.next_change(), None, "{title}");
    }
}

#[test]
fn every_screen_draws_the_buttons_that_it_lists_in_their_order() {
    let models = every_screen(&classic()).into_iter().chain(other_games());
    for (title, model) in models.filter(|(_, model)| model.question().is_none() && model.cx.dialog.is_none())
    {
        let mut drawn = view(&model).click_targets.into_iter().map(|(_, action)| action);
        for button in model.page.screen.buttons(&model.cx) {
            assert!(drawn.any(|action| action == button.action), "{title}: {:?}", button.action);
        }
    }
}

/// The keys of play, and `y` and `n`, are left out.
#[test]
fn a_letter_has_one_meaning_on_all_other_screens() {
    let mut meanings = std::collections::BTreeMap::new();
    for (title, model) in every_screen(&classic()).into_iter().chain(other_games()) {
        for button in model.page.screen.buttons(&model.cx) {
            let is_of_play = model.is_on_game_screen()
                && matches!(button.key, Some(Key::Char('r' | 'q' | 'p')))
                && !button.text().contains("replay");
            if let Some(Key::Char(letter @ ('a'..='m' | 'o'..='x' | 'z'))) =
                button.key.filter(|_| !is_of_play)
            {
                assert_eq!(meanings.entry(letter).or_insert(button.text()), &button.text(), "{title}");
            }
        }
    }
    assert!(meanings.len() > 12, "{meanings:?}");
}

#[test]
fn both_menus_have_nine_items_which_fit_39_by_11() {
    for (title, mut model) in
        every_screen(&classic()).into_iter().filter(|(title, _)| title.ends_with("menu"))
    {
        model.cx.extent = Extent::new(39, 11);
        let text = view(&model).frame.lines().concat();
        let buttons = model.page.screen.buttons(&model.cx);
        assert!(
            buttons.len() == 9 && buttons.iter().all(|button| text.contains(&button.text())),
            "{title}: {text}"
        );
    }
}

/// The letters in brackets on the screen, as in `(n) new game`.
fn shown_keys(model: &Model) -> Vec<char> {
    let letters: Vec<char> = view(model).frame.lines().concat().chars().collect();
    letters.windows(3).filter(|word| word[0] == '(' && word[2] == ')').map(|word| word[1]).collect()
}

#[test]
fn under_a_question_or_a_name_field_no_other_key_is_shown() {
    for (title, mut model) in every_screen(&classic()).into_iter().chain(other_games()) {
        model.cx.dialog = Some(Dialog::Question(Question::Quit));
        assert_eq!(shown_keys(&model), ['y', 'n'], "{title}");
        model.cx.dialog = Some(Dialog::Name(NameField::new(NameOf::Player, "Ann")));
        assert_eq!(shown_keys(&model), [], "{title}");
        assert!(!view(&model).frame.lines().concat().contains("? help"), "{title}");
    }
}

#[test]
fn the_focus_has_a_marker_with_the_cursor_on_it() {
    let mut screens = every_screen(&classic());
    screens.retain(|(_, model)| model.page.focus.is_some());
    assert!(!screens.is_empty());
    for (title, model) in screens {
        let Canvas { frame, cursor, .. } = view(&model);
        assert_eq!(frame.lines()[cursor.y as usize].chars().nth(cursor.x as usize), Some('▸'), "{title}");
    }
}

#[test]
fn snake_and_the_pawns_of_cold_grow_with_the_terminal() {
    for title in ["snake", "cold"] {
        let (_, mut model) = other_games().into_iter().find(|(other, _)| *other == title).unwrap();
        model.cx.terminal = terminal(Palette::Direct, Glyphs::Unicode);
        let ink = Some(model.cx.theme().inks.sides[1]);
        let painted = [(80, 24), (120, 35), (200, 50)].map(|(w, h)| {
            model.cx.extent = Extent::new(w, h);
            view(&model).frame.rows().flatten().filter(|cell| cell.style.bg == ink).count()
        });
        assert!(painted.is_sorted_by(|smaller, larger| smaller < larger), "{title}: {painted:?}");
    }
}

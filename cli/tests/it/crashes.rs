//! SIGKILL at any moment loses no answered move, and neither loses nor doubles a score.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use twenty48_test_support::{Dice, Home, Wire, eventually, is_gone};

const SIZES: [&str; 4] = ["2x2", "2x3", "3x2", "3x3"];

#[test]
fn two_hundred_kills_during_play_and_endings() {
    let (home, mut dice) = (Home::new(), Dice(2048));
    let (mut id, mut answered, mut lost_answers) = (json!(null), 0, 0);
    let endings = std::cell::Cell::new(0);
    // On a loaded machine more kills come before the ending, so it takes more rounds to see enough endings.
    for round in (0..1000).take_while(|&round| round < 200 || endings.get() < 45) {
        let status = home.json(&["daemon", "start"]);
        let mut wire = Wire::connect(status["socket"].as_str().unwrap().as_ref());
        let mut state = if round == 0 { json!({"status": "over"}) } else { wire.call("show", json!({})) };
        if round > 0 {
            assert!(
                state["id"] == id && state["moves"].as_u64().unwrap() >= answered,
                "round {round}: {state}"
            );
        }
        if state["status"] == "over" {
            endings.set(endings.get() + u32::from(state["score"].as_u64() > Some(0)));
            state = wire.call("new", json!({"size": SIZES[round % 4], "seed": round}));
        }
        (id, answered) = (state["id"].clone(), state["moves"].as_u64().unwrap());

        // Half of the rounds end their game, and the kill lands anywhere in the time that this takes.
        let began = Instant::now();
        wire.call("rename", json!({"name": format!("round {round}")}));
        let (requests, span) = if dice.below(2) == 0 {
            (vec!["ldru".repeat(300)], 15)
        } else {
            (vec!["ld".into(), "ru".into()], 2)
        };
        let moment =
            (began.elapsed() * span).min(Duration::from_millis(8)).mul_f64(dice.below(1000) as f64 / 1000.0);
        requests.iter().for_each(|moves| wire.send("move", json!({"moves": [moves]})));
        std::thread::sleep(moment);
        let pid = Pid::from_raw(status["pid"].as_i64().unwrap() as i32);
        kill(pid, Signal::SIGKILL).unwrap();
        let answers: Vec<_> = std::iter::from_fn(|| wire.next()).collect();
        answered = answers.last().map_or(answered, |answer| answer["result"]["moves"].as_u64().unwrap());
        lost_answers += requests.len() - answers.len();
        eventually("the daemon dies", || is_gone(pid));
    }

    let games = home.json(&["list", "--all"]);
    let ended: Vec<_> = games
        .as_array()
        .unwrap()
        .iter()
        .filter(|game| game["status"] == "over" && game["score"] != 0)
        .collect();
    assert!(
        ended.len() >= 40 && lost_answers > 0,
        "{} games ended, {lost_answers} answers lost",
        ended.len()
    );
    assert_tables_have_the_scores_of(&home, games.as_array().unwrap());
}

/// The files as a kill or a backup may have them after each step of recording, made exactly and not by chance.
#[test]
fn a_score_is_recorded_once_from_every_step_of_recording_it() {
    let home = Home::new();
    let before = "tester 4\n";
    home.write(home.data("highscores.txt"), before);
    home.shell("2048 new --seed 7 && 2048 move left && 2048 finish && 2048 new && 2048 daemon stop").exits(0);
    let (journal, after) = (home.read("games/1.jsonl"), home.read("highscores.txt"));
    assert_eq!(after, "tester 4\ntester 4\n");
    let up_to = |record: &str| {
        &journal[..journal.find(record).map(|at| at + journal[at..].find('\n').unwrap() + 1).unwrap()]
    };

    let steps = [
        (up_to("\"move\""), before, before),
        (up_to("\"finish\""), before, &after),
        (up_to("\"scoring\""), before, &after),
        (up_to("\"scoring\""), &after, &after),
        (up_to("\"scored\""), &after, &after),
        // And if the user has removed the line since.
        (up_to("\"scored\""), before, before),
    ];
    for (journal, table, expected) in steps {
        home.write(home.data("pending/1"), "");
        home.write(home.data("games/1.jsonl"), journal);
        home.write(home.data("highscores.txt"), table);
        home.shell("2048 daemon start && 2048 daemon stop").exits(0);
        assert_eq!(home.read("highscores.txt"), *expected, "{journal}");
        assert!(!home.data("pending/1").exists());
    }
}

/// What one client knows for certain of its own games: how many moves the last answer showed.
type AnsweredMoves = BTreeMap<u64, u64>;

/// Plays, ends, restarts, renames, deletes, restores and imports games at random, until the daemon is gone.
fn act_until_killed(mut wire: Wire, mut dice: Dice, other: &Path, answers: &AtomicU64) -> AnsweredMoves {
    let mut answered = AnsweredMoves::new();
    let mut game = json!(1);
    loop {
        let name = format!("n{}", dice.below(6));
        let (method, params) = match dice.below(13) {
            0 | 1 => ("new", json!({"size": SIZES[dice.below(4) as usize], "name": name})),
            2 => ("finish", json!({"game": game})),
            3 => ("restart", json!({"game": game})),
            4 => ("rename", json!({"game": game, "name": name})),
            5 => ("delete_many", json!({"games": [game, 1 + dice.below(8)], "yes": true, "scores": true})),
            6 => ("restore", json!({})),
            7 => ("select", json!({"game": 1 + dice.below(8)})),
            8 => ("import_folder", json!({"folder": other})),
            _ => ("move", json!({"game": game, "moves": ["ldru"]})),
        };
        let line = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string() + "\n";
        let Some(answer) = wire.stream().write_all(line.as_bytes()).ok().and_then(|()| wire.next()) else {
            return answered;
        };
        answers.fetch_add(1, Relaxed);
        let refusal = answer["error"]["data"]["code"].as_str();
        assert!(matches!(refusal, None | Some("no_such_game" | "name_in_use")), "{method}: {answer}");
        if let Some((id, moves)) = answer["result"]["id"].as_u64().zip(answer["result"]["moves"].as_u64()) {
            answered.insert(id, moves);
            game = json!(id);
        }
    }
}

#[test]
fn kills_among_several_clients_lose_no_move_and_leave_games_names_and_scores_in_step() {
    let home = Home::new();
    let mut dice = Dice(22);
    let other = Home::new();
    other.shell("for seed in 1 2 3 4 5 6 7 8 9; do 2048 new --size 2 --seed $seed && 2048 move ldruldru; 2048 finish; done").exits(0);
    let other = &other.data("");
    let mut scores_seen = 0;
    for round in 0..25 {
        let wires = [(); 4].map(|()| (home.wire(), Dice(dice.below(1 << 30))));
        let pid = home.daemon();
        let answers = AtomicU64::new(0);
        let enough = 4 + dice.below(40);
        let answered = std::thread::scope(|scope| {
            let answers = &answers;
            let clients =
                wires.map(|(wire, dice)| scope.spawn(move || act_until_killed(wire, dice, other, answers)));
            eventually("the clients get answers", || answers.load(Relaxed) >= enough);
            kill(pid, Signal::SIGKILL).unwrap();
            clients.map(|client| client.join().unwrap())
        });
        eventually("the daemon dies", || is_gone(pid));

        let mut wire = home.wire();
        let [live, trashed] =
            [("list", json!({"all": true})), ("list_deleted", json!({}))].map(|(method, params)| {
                let mut list = wire.call(method, params);
                assert!(list.get("warnings").is_none(), "round {round}: {list}");
                std::mem::take(list["games"].as_array_mut().unwrap())
            });
        for (&id, &moves) in answered.iter().flatten() {
            let copies: Vec<_> = live.iter().chain(&trashed).filter(|game| game["id"] == id).collect();
            assert!(
                copies.len() == 1 && copies[0]["moves"].as_u64() >= Some(moves),
                "round {round}: {id} {copies:?}"
            );
        }
        let names: BTreeSet<_> = live.iter().map(|game| game["name"].as_str()).collect();
        assert_eq!(names.len(), live.len(), "round {round}");
        assert_tables_have_the_scores_of(&home, &live);
        home.has_no_leftovers();
        scores_seen += home.read("highscores-2x2.txt").lines().count();
    }
    assert!(scores_seen > 25, "{scores_seen}");
}

#[track_caller]
fn assert_tables_have_the_scores_of(home: &Home, games: &[Value]) {
    for size in SIZES {
        let ended = games
            .iter()
            .filter(|game| game["status"] == "over" && game["score"] != 0 && game["table"] == size);
        let mut scores: Vec<_> = ended.map(|game| game["score"].as_u64().unwrap()).collect();
        scores.sort_unstable_by(|a, b| b.cmp(a));
        let expected: String = scores.iter().map(|score| format!("tester {score}\n")).collect();
        assert_eq!(home.read(&format!("highscores-{size}.txt")), expected);
    }
}

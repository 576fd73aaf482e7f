//! The highscore files.

use serde_json::{Value, json};

use twenty48_test_support::Home;

pub(crate) const FAMILY: &str = "TOM 42000\nLILLY 34000\nBOB 28000\n";

fn finish_with_four_points(home: &Home, player: &str) {
    home.ok(&["new", "--seed", "7"]);
    home.ok(&["move", "left"]);
    home.ok(&["finish", "--player", player]);
}

#[test]
fn a_shell_loop_plays_to_the_end_and_the_score_stands_once() {
    let home = Home::new();
    home.write(home.data("highscores.txt"), FAMILY);
    home.shell("while 2048 move ldru; do :; done; 2048 move ldru").exits(4);
    home.ok(&["finish"]);
    home.kill_daemon();
    assert_eq!(home.read("highscores.txt"), format!("{FAMILY}tester {}\n", home.state()["score"]));
    assert_eq!(home.json(&["scores"])[0], json!({"player": "TOM", "score": 42000}));
}

#[test]
fn each_game_enters_its_own_table_or_none() {
    let home = Home::new();
    let games: [&[&str]; 7] = [
        &["--size", "2x3"],
        &["--goal", "64"],
        &["thermal"],
        &["thermal", "--size", "4"],
        &["--one-merge"],
        &["--board", "2 2/. ."],
        &["snake", "--size", "4"],
    ];
    for options in games {
        home.ok(&[&["new", "--seed", "1"], options].concat());
        assert_ne!(home.json(&["move", "ulldru"])["score"], 0, "{options:?}");
        home.ok(&["finish"]);
    }
    home.ok(&["new", "--size", "6"]);
    home.ok(&["finish"]);
    let names = std::fs::read_dir(home.data(""))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut tables: Vec<_> = names.filter(|name| name.starts_with("highscores")).collect();
    tables.sort();
    assert_eq!(tables, ["highscores-2x3.txt", "highscores-thermal.txt", "highscores.txt"]);
    assert!(tables.iter().all(|table| home.read(table).lines().count() == 1));
}

#[test]
fn a_reopened_game_keeps_one_entry_a_table_its_best() {
    let home = Home::new();
    finish_with_four_points(&home, "ANN");
    home.ok(&["undo"]);
    assert_eq!(home.read("highscores.txt"), "ANN 4\n");
    let line = format!("ANN {}\n", home.play_out()["score"]);
    assert_eq!(home.read("highscores.txt"), line);

    home.ok(&["undo"]);
    home.ok(&["redo"]);
    home.ok(&["undo", "20"]);
    home.ok(&["finish"]);
    assert_eq!([home.read("highscores.txt"), home.read("highscores-assisted.txt")], [line.clone(), line]);
    assert_eq!(home.json(&["scores", "4x4-assisted"]), home.json(&["scores"]));
}

#[test]
fn an_entry_is_renamed_and_a_removed_line_never_comes_back() {
    let home = Home::new();
    finish_with_four_points(&home, "ANN");
    finish_with_four_points(&home, "ANN");
    home.ok(&["finish", "--player", "Player 2"]);
    assert_eq!(home.read("highscores.txt"), "ANN 4\nPlayer 2 4\n");

    home.write(home.data("highscores.txt"), "ANN 4\n");
    home.kill_daemon();
    assert!(home.run(&["finish", "--player", "BEA"]).exits(0).err.contains("no highscore entry"));
    home.ok(&["undo"]);
    home.ok(&["finish"]);
    home.ok(&["delete", "1"]);
    assert_eq!(home.read("highscores.txt"), "ANN 4\n");
}

#[test]
fn only_the_best_hundred_enter_and_no_line_is_dropped() {
    let home = Home::new();
    let text = "TOP 5\n".repeat(99) + &"LOW 1\n".repeat(20);
    home.write(home.data("highscores.txt"), &text);
    finish_with_four_points(&home, "IN");
    finish_with_four_points(&home, "OUT");
    assert_eq!(home.read("highscores.txt"), text.replacen("LOW", "IN 4\nLOW", 1));
    assert_eq!(
        [&["scores"][..], &["scores", "--all"]].map(|args| home.json(args).as_array().unwrap().len()),
        [5, 120]
    );
}

#[test]
fn files_read_right_however_people_save_them_and_are_written_back_in_utf8_with_their_line_ends() {
    let home = Home::new();
    home.ok(&["new"]);
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let files: [(Vec<u8>, &str); 7] = [
        ("Zoé 2: 500\nMary Ann 42 000".into(), "Mary Ann 42 000\nZoé 2: 500\nNEW 4\n"),
        (
            "\u{feff}Mary\tAnn\t42,000\r\n\r\n  Zoé 2   500 \r\n".into(),
            "Mary\tAnn\t42,000\r\n\r\n  Zoé 2   500 \r\nNEW 4\r\n",
        ),
        (b"Mary Ann 42.000\nZo\xe9 2, 500\n".into(), "Mary Ann 42.000\nZoé 2, 500\nNEW 4\n"),
        (
            "Mary Ann 42\u{202f}000\rZoé 2\u{3000}500".into(),
            "Mary Ann 42\u{202f}000\nZoé 2\u{3000}500\nNEW 4\n",
        ),
        ("Mary Ann;42000\nZoé 2;500\n".into(), "Mary Ann;42000\nZoé 2;500\nNEW 4\n"),
        (
            utf16("\u{feff}Mary Ann 42000\r\nZoé 2, 500", u16::to_le_bytes),
            "Mary Ann 42000\r\nZoé 2, 500\r\nNEW 4\r\n",
        ),
        (
            utf16("\u{feff}Mary Ann 42000\nZoé 2, 500\n", u16::to_be_bytes),
            "Mary Ann 42000\nZoé 2, 500\nNEW 4\n",
        ),
    ];
    for (before, after) in files {
        home.write(home.data("highscores.txt"), &before);
        let run = home.run(&["scores", "4x4", "--json"]);
        assert_eq!(
            run.json(),
            json!([{"player": "Mary Ann", "score": 42000}, {"player": "Zoé 2", "score": 500}]),
            "{before:?}"
        );
        assert_eq!(run.err, "");
        finish_with_four_points(&home, "NEW");
        assert_eq!(home.read("highscores.txt"), after);
    }
}

#[test]
fn a_file_in_windows_1251_is_read_and_takes_any_name() {
    let home = Home::new();
    home.ok(&["new"]);
    home.write(home.data("highscores.txt"), b"\xc0\xeb\xe5\xea\xf1\xe5\xe9 900\n\xc8\xe2\xe0\xed 800\n");
    finish_with_four_points(&home, "太郎");
    assert_eq!(home.read("highscores.txt"), "Алексей 900\nИван 800\n太郎 4\n");
}

#[test]
fn a_line_that_cannot_be_read_is_kept_and_named() {
    let home = Home::new();
    let text = "Our records\nTOM 42000\nBOB 4.5\nEVE\x1b[2J 7\n";
    home.write(home.data("highscores.txt"), text);
    finish_with_four_points(&home, "ANN");
    assert_eq!(home.read("highscores.txt"), text.replace("BOB", "ANN 4\nBOB"));
    let run = home.run(&["scores"]).exits(0);
    assert!(run.err.contains("line 1: 'Our records'") && run.err.contains("line 4: 'BOB 4.5'"), "{run:?}");
    assert!(!(run.out + &run.err).contains('\x1b'));
}

#[test]
fn an_edit_shows_at_once_and_a_symlink_stays_one() {
    let home = Home::new();
    let best = || -> Value { home.state()["best"].take() };
    assert_eq!(best(), 0);
    let target = home.write("shared/scores.txt", "TOM 500\n");
    std::os::unix::fs::symlink(&target, home.data("highscores.txt")).unwrap();
    assert_eq!(best(), 500);
    home.write(&target, "TOM 600\n");
    assert_eq!(best(), 600);
    finish_with_four_points(&home, "ANN");
    assert!(home.data("highscores.txt").is_symlink());
    assert_eq!(std::fs::read_to_string(target).unwrap(), "TOM 600\nANN 4\n");
}

#[test]
fn a_file_past_the_limit_is_left_alone_and_the_score_waits() {
    let home = Home::new();
    let huge = vec![b'x'; (16 << 20) + 1];
    home.write(home.data("highscores.txt"), &huge);
    home.run(&["scores"]).fails(1, "limit of 16 MiB");
    finish_with_four_points(&home, "ANN");
    assert!(std::fs::read(home.data("highscores.txt")).unwrap() == huge);
    home.write(home.data("highscores.txt"), FAMILY);
    assert_eq!(home.json(&["scores"])[3], json!({"player": "ANN", "score": 4}));
}

#[test]
fn finishing_a_reopened_game_under_another_name_renames_its_entry() {
    let home = Home::new();
    finish_with_four_points(&home, "ANN");
    home.ok(&["undo"]);
    home.ok(&["finish", "--player", "BOB"]);
    assert_eq!(home.read("highscores.txt"), "BOB 4\n");
}

#[test]
fn many_equal_scores_wait_for_a_table_that_cannot_be_written_and_each_enters_once() {
    let home = Home::new();
    let mut wire = home.wire();
    std::os::unix::fs::symlink(home.path("share/scores.txt"), home.data("highscores.txt")).unwrap();
    for _ in 0..80 {
        wire.call("new", json!({"seed": 7}));
        wire.call("move", json!({"moves": ["left"]}));
        assert!(wire.call("finish", json!({}))["warnings"].is_array());
    }
    home.kill_daemon();
    home.ok(&["show"]);
    std::fs::create_dir(home.path("share")).unwrap();
    home.ok(&["show"]);
    assert_eq!(home.read("highscores.txt"), "tester 4\n".repeat(80));
}

#[test]
fn a_score_is_found_again_in_a_file_with_stray_zero_bytes() {
    let home = Home::new();
    home.write(home.data("highscores.txt"), b"ary \x05\0`\0*\0~\xaf\x00576n \n");
    finish_with_four_points(&home, "Zoë 2");
    assert_eq!(home.json(&["scores"]), json!([{"player": "Zoë 2", "score": 4}]));
}

#[test]
fn a_line_with_two_readings_is_named_and_left_where_and_as_it_is() {
    let home = Home::new();
    let file = |scores: &str| {
        let doubtful = b"# OLD 99999\r\nTOM 42000 2026\r\nANN 9 500\r\n# a note\r\n";
        [b"Meine Rekorde 2048\r\n", scores.as_bytes(), doubtful].concat()
    };
    home.write(home.data("highscores.txt"), file("2. BOB, 2\r\n1. TOM: 42 000\r\n"));
    finish_with_four_points(&home, "Zoë");
    assert_eq!(
        std::fs::read(home.data("highscores.txt")).unwrap(),
        file("1. TOM: 42 000\r\nZoë 4\r\n2. BOB, 2\r\n")
    );
    let run = home.run(&["scores", "--json"]).exits(0);
    let expected = [("TOM", 42000), ("Zoë", 4), ("BOB", 2)]
        .map(|(player, score)| json!({"player": player, "score": score}));
    assert_eq!(run.json(), json!(expected));
    let named: Vec<_> = (1..=9).filter(|number| run.err.contains(&format!("line {number}:"))).collect();
    assert_eq!(named, [1, 5, 6, 7]);
}

#[test]
fn an_unclear_line_is_a_score_if_it_stands_as_a_release_would_have_written_it() {
    let home = Home::new();
    home.ok(&["new"]);
    let ranked = |text: &str| {
        home.write(home.data("highscores.txt"), text);
        let scores = home.json(&["scores", "--all"]);
        let line = |line: &Value| format!("{}={}", line["player"].as_str().unwrap(), line["score"]);
        scores.as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(",")
    };
    for (text, expected) in [
        ("Zoë 9 336\n", "Zoë 9=336"),
        ("My Nguyen 2032\nPlayer 2 500\nTotal 500\n007 4\n", "My Nguyen=2032,Player 2=500,Total=500,007=4"),
        ("TOM 900\nZoë 9 336\nANN 100\nDAD 5000\n", "DAD=5000,TOM=900,Zoë 9=336,ANN=100"),
        ("Highscores 2026\nTOM 42000\n", "TOM=42000"),
        ("Top 10\nZoë 9 336\n", "Zoë 9=336"),
        ("TOM 900\n# OLD 800\nANN 9 950\nANN 100\nTotal 1000\n", "TOM=900,ANN=100"),
        ("1. TOM 42 000\nANN: 500\n", "TOM=42000,ANN=500"),
    ] {
        assert_eq!(ranked(text), expected);
    }
    ranked("Zoë 9 336\n");
    finish_with_four_points(&home, "ANN");
    assert_eq!(home.read("highscores.txt"), "\"Zoë 9\" 336\nANN 4\n");
}

#[test]
fn our_own_change_to_a_table_turns_no_title_into_a_score() {
    let home = Home::new();
    home.ok(&["new", "--seed", "4"]);
    let score = home.play_out()["score"].take();
    home.write(home.data("highscores.txt"), format!("Top 10\ntester {score}\n"));
    home.shell("2048 delete 1 --scores && 2048 restore").exits(0);
    assert_eq!(home.read("highscores.txt"), format!("# Top 10\ntester {score}\n"));
}

const AWKWARD_NAMES: [&str; 6] = ["#1 Dad", "1. FC Köln", "TOM 42", "TOM:", "\"Ace\"", "7"];

/// Scores of three digits, which can be taken for a group of a larger number.
fn finish_under_awkward_names(home: &Home) -> Value {
    let finish = |player| {
        home.shell("2048 new --seed 7 && 2048 move ldruldruldruldruldruldruldruldru").exits(0);
        let score = home.json(&["finish", "--player", player])["score"].take();
        assert_eq!(score.to_string().len(), 3);
        json!({"player": player, "score": score})
    };
    json!(AWKWARD_NAMES.map(finish))
}

#[test]
fn every_name_that_we_write_reads_back_the_same_without_its_journal() {
    let (here, there) = (Home::new(), Home::new());
    let expected = finish_under_awkward_names(&here);
    there.write(there.data("highscores.txt"), here.read("highscores.txt"));
    let run = there.run(&["scores", "--all", "--json"]);
    assert_eq!((run.json(), &run.err[..]), (expected, ""));
}

#[test]
fn a_line_that_a_journal_recorded_reads_as_release_1_0_wrote_it_even_once_the_game_is_gone() {
    let home = Home::new();
    let expected = finish_under_awkward_names(&home);
    home.ok(&["daemon", "stop"]);
    home.write(home.data("state.json"), r#"{"format":1,"current":6,"next_id":7}"#);
    home.write(
        home.data("highscores.txt"),
        AWKWARD_NAMES.map(|name| format!("{name} {}\n", expected[0]["score"])).concat(),
    );
    assert_eq!(home.json(&["scores", "--all"]), expected);
    home.shell("for id in 1 2 3 4 5 6; do 2048 delete $id --purge; done; 2048 daemon stop").exits(0);
    assert_eq!(home.json(&["scores", "4x4", "--all"]), expected);
}

#[test]
fn a_file_of_blank_lines_at_the_limit_takes_little_memory_and_no_score_makes_it_unreadable() {
    let home = Home::new();
    let full = "TOM 5".to_owned() + &"\n".repeat((16 << 20) - 7);
    home.write(home.data("highscores.txt"), &full);
    home.shell("2048 new --seed 7 && 2048 move left").exits(0);
    assert!(home.run(&["finish"]).exits(0).err.contains("at the limit of 16 MiB"));
    assert!(home.read("highscores.txt") == full);
    let peak_kib: u64 =
        twenty48_test_support::process_field(home.daemon(), "VmHWM").unwrap().parse().unwrap();
    assert!(peak_kib < 200_000, "{peak_kib}");
}

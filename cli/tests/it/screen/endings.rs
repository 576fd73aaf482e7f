//! Winning, losing, the name for a highscore, and the next game.

use serde_json::json;
use vt100::Color;

use super::{SEVEN, home, playing};
use crate::highscores::FAMILY;
use twenty48_test_support::{ESC, Home, LEFT, NEARLY_WON, Pty, RIGHT, eventually};

fn home_of_ann() -> Home {
    let home = Home::new();
    home.configure("digits = \"text\"\nplayer = \"Ann\"\n");
    home
}

fn config(home: &Home) -> String {
    std::fs::read_to_string(home.config_file()).unwrap()
}

#[test]
fn the_winning_tile_stays_lit_and_uncovered_wherever_it_is() {
    for row in 0..4 {
        let home = home();
        let mut rows = [". . . ."; 4];
        rows[row] = ". . 1024 1024";
        let mut pty = playing(&home, &["--board", &rows.join("/")]);
        pty.send(RIGHT).sees("Congratulations! You made it to 2048. Want to keep going? y/n");
        pty.sees("It took 0:0")
            .sees(" and 1 move")
            .sees("(y) yes, keep going")
            .sees("(n) no, record the score and quit");
        pty.until("the tile in its own colour", |pty| {
            let cell = |col| pty.screen().cell(3 + 5 * row as u16, col).unwrap();
            (42..46).map(|col| cell(col).contents()).collect::<String>() == "2048"
                && cell(42).bgcolor() == Color::Idx(203)
        });
        assert!(!pty.has("new game"), "{}", pty.text());
    }
}

#[test]
fn an_ending_has_a_headline_and_the_score_against_the_players_best() {
    for (scores, headline, words) in [
        ("TOM 42000\nAnn 5000\n", "Game over", "Score 1588, your best is 5000"),
        ("TOM 42000\nAnn 900\n", "★ A new best! ★", "Score 1588, your best yet (was 900)"),
        ("TOM 42000\n", "Game over", "Score 1588, the highscore is 42000"),
        ("", "Game over", "Score 1588, your best yet"),
    ] {
        let home = home_of_ann();
        home.write(home.data("highscores.txt"), scores);
        let mut pty = playing(&home, SEVEN);
        home.play_out();
        pty.sees(&format!("{headline} {words}")).sees("(n) new game").sees("(v) review").sees("(c) race");
    }
}

#[test]
fn a_name_is_asked_for_once_with_no_other_key_on_the_screen() {
    let home = home();
    home.write(home.data("highscores.txt"), FAMILY);
    let mut pty = playing(&home, SEVEN);
    pty.sees("1 TOM 42000").sees("2 LILLY 34000").sees("3 BOB 28000");
    pty.send(&"asdw".repeat(500)).sees("Game over. Rank 4!").sees("(enter) save");
    assert!(!pty.has("(n)") && !pty.has("(q)"), "{}", pty.text());
    pty.until("the cursor", |pty| !pty.screen().hide_cursor());
    pty.send("Zoë 太郎x\x7f\r").sees("4 Zoë 太郎 1588").sees("(n) new game");
    assert_eq!(home.read("highscores.txt"), format!("{FAMILY}Zoë 太郎 1588\n"));

    pty.send("n").sees("the same again").send("\r").sees("classic-2");
    let score = home.play_out()["score"].take();
    pty.sees("(e) edit name").send("n").sees("the same again").send(ESC).sees("(e) edit name");
    assert!(home.read("highscores.txt").contains(&format!("Zoë 太郎 {score}\n")));

    pty.send("ePaul\r").sees(&format!("Paul {score}"));
    assert!(config(&home).contains("player = \"Zoë 太郎\""), "a guest's name is not remembered");
}

#[test]
fn the_name_field_closes_in_one_front_end_once_it_is_answered_in_the_other() {
    for (answer, name) in [("Ann\r", "Ann"), (ESC, "tester")] {
        let home = home();
        let (mut first, mut second) = (playing(&home, SEVEN), Pty::open(&home, &[]));
        second.sees("moves 0");
        home.play_out();
        second.sees("(enter) save");
        first.sees("(enter) save").send(answer);
        second.no_longer_sees("(enter) save").sees(&format!("1 {name} 1588")).sees("(n) new game");
    }
}

#[test]
fn an_ending_names_the_move_where_the_game_turned() {
    let home = home_of_ann();
    let mut pty = playing(&home, SEVEN);
    home.play_out();
    let review = home.json(&["review"]);
    let entries = ["mistakes", "bad_luck"].into_iter().flat_map(|list| review[list].as_array().unwrap());
    let places: Vec<_> = entries.map(|entry| format!("at move {}", entry["number"])).collect();
    pty.until("a move of the review", |pty| places.iter().any(|place| pty.has(place)));
}

#[test]
fn after_keeping_going_the_next_goal_shows_and_the_game_ends_as_a_win() {
    let home = home_of_ann();
    let mut pty = playing(&home, &["--board", NEARLY_WON]);
    pty.sees("goal 2048").send(LEFT).sees("keep going? y/n").send("y").sees("goal 4096");
    home.play_out();
    pty.sees("★ You won with 2048! ★");
    assert!(!pty.has("Game over"), "{}", pty.text());
    pty.send(ESC)
        .sees("(1) resume game shows its end")
        .send("1")
        .no_longer_sees("resume game")
        .sees("You won");
}

#[test]
fn the_ending_of_the_daily_game_has_the_streak_and_the_text_to_share() {
    let home = home_of_ann();
    home.ok(&["daily"]);
    let mut pty = Pty::open(&home, &[]);
    assert!(!pty.sees("moves 0").has("next daily"));
    home.play_out();
    pty.sees("Your streak: 1 day");
    for line in home.ok(&["daily", "--share"]).lines() {
        pty.sees(line);
    }
}

#[test]
fn declining_to_give_a_name_is_remembered_too() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    home.play_out();
    pty.sees("(esc) skip").send(ESC).sees("Saved as tester").sees("(n) new game");
    eventually("the login name is in the config", || config(&home).contains("player = \"tester\""));
}

#[test]
fn keys_that_were_meant_for_the_game_do_not_become_the_name() {
    let home = home();
    let mut pty = playing(&home, SEVEN);
    home.play_out();
    pty.sees("(enter) save").send(LEFT).send("n\r").sees("n is a key of the game");
    assert_eq!(home.read("highscores.txt"), "tester 1588\n");
    pty.send("ed\r").sees("1 ned 1588");
}

#[test]
fn n_offers_the_same_again_in_play_and_at_the_end() {
    let home = home_of_ann();
    let mut pty = playing(&home, &["--size", "3x5", "--goal", "4096", "--one-merge"]);
    let options = |home: &Home| home.wire().call("subscribe", json!({}))["details"]["options"].take();
    let first = options(&home);
    pty.send("n").sees("the same again").sees("‹ 3x5 ›").send("\r").sees("classic-2");
    assert_eq!((options(&home), home.json(&["list"]).as_array().unwrap().len()), (first.clone(), 2));
    home.play_out();
    pty.sees("Game over").send("n").sees("the same again").send("\r").sees("classic-3");
    assert_eq!(options(&home), first);
}

#[test]
fn the_menu_gives_each_size_a_goal_that_fits() {
    let home = home();
    let mut pty = playing(&home, &["--size", "8"]);
    for (game, (size, goal)) in
        (2..).zip([("2x2", 16), ("2x4", 256), ("3x3", 512), ("3x4", 2048), ("4x4", 2048)])
    {
        pty.send("n5").sees(&format!("‹ {size} ›")).sees("(n) start").send("n");
        pty.sees(&format!("classic-{game}")).sees(&format!("goal {goal}"));
        assert_eq!(home.state()["goal"], goal);
    }
}

#[test]
fn a_goal_that_cannot_be_reached_is_not_shown() {
    let home = home();
    for (options, is_shown) in [
        (&["--size", "3"][..], false),
        (&["--size", "3", "--goal", "1024"], true),
        (&["--size", "2x5"], true),
        (&["--board", "1024 1024/. ."], true),
        (&["--board", "512 512/. ."], false),
    ] {
        let mut pty = playing(&home, options);
        assert_eq!(pty.sees("? help").has("goal"), is_shown, "{options:?}");
    }
    assert_eq!(home.json(&["new", "--size", "3"])["goal"], 2048);
}

#[test]
fn the_computer_shows_its_roll_before_it_walks_and_is_named_when_it_wins() {
    let (home, by_hand) = (home(), Home::new());
    by_hand.ok(&["new", "cold", "--seed", "4"]);
    let dice = by_hand.json(&["move", "a"])["dice"].take();
    let roll = format!("{} + {}", dice[0], dice[1]);

    let mut pty = playing(&home, &["cold", "--vs", "computer", "--seed", "4"]);
    let before = pty.sees("Your move: ").bytes.len();
    pty.send("a").sees(&format!("The computer rolled {roll} and moved"));
    // Goes through what was written byte by byte, so that no frame is missed.
    let mut parser = vt100::Parser::new(24, 80, 0);
    parser.process(&pty.bytes[..before]);
    let shows_roll = |byte: &u8| {
        parser.process(&[*byte]);
        parser.screen().contents().contains(&format!("The computer rolls {roll}"))
    };
    assert!(pty.bytes[before..].iter().any(shows_roll));
    let mut at_home: Vec<_> = parser
        .screen()
        .rows(48, 8)
        .collect::<String>()
        .matches(['w', 'x', 'y', 'z'])
        .map(String::from)
        .collect();
    at_home.sort();
    assert_eq!(at_home.concat(), "wxyz");

    assert!(home.ok(&["move", &"abcd".repeat(50)]).ends_with("The computer wins\n"));
    pty.sees("The computer wins");
    Pty::open(&home, &["attach", "1"]).sees("The computer wins");
}

#[test]
fn a_move_that_does_nothing_is_explained_in_a_players_words() {
    let home = home();
    let mut pty = playing(&home, &["cold"]);
    pty.send("w").sees("It is not pawn w's turn; move a, b, c or d");
    assert_eq!(home.run(&["move", "w"]).exits(3).err, "2048: it is not pawn w's turn; move a, b, c or d\n");
    playing(&home, &["--board", "2 ./. ."]).send(LEFT).sees("Can't move left");
    assert_eq!(home.run(&["move", "lu"]).exits(3).err, "2048: nothing moved; try right or down\n");
}

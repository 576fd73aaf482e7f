//! Measures whether a review's mistakes are mistakes for a person, and how long a review takes.
//!
//! `cargo bench --bench reviews [-- GAMES]`

#![allow(clippy::unwrap_used, reason = "in a benchmark, a panic is the report")]

use std::time::Instant;

use twenty48_shared::games::Timeline;
use twenty48_test_support::Home;
use twenty48_test_support::players::{Effect, Player, Style};

/// No threshold of the review was chosen on these games.
const FIRST_SEED: u64 = 5000;
const TIMED_MOVES: usize = 1500;

fn main() {
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(20);
    let (home, mut rng) = (Home::new(), fastrand::Rng::with_seed(FIRST_SEED));
    println!(
        "| Player | Slips | Moves a game | Accuracy | Mistakes a game | Helped | Hurt | With a reason |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let corner_players = [Style::Snake, Style::Tidy, Style::Planner]
        .into_iter()
        .flat_map(|style| [0.0, 0.03].map(|slips| Player { style, slips }));
    for player in corner_players.chain([Player { style: Style::Random, slips: 0.0 }]) {
        let (mut moves, mut accuracy, mut effects, mut reasons) = (0.0, 0.0, Vec::new(), 0);
        for seed in FIRST_SEED..FIRST_SEED + games {
            home.import(player.play(seed));
            let review = home.json(&["review"]);
            moves += review["moves"].as_f64().unwrap();
            accuracy += review["accuracy"].as_f64().unwrap();
            for mistake in
                review["mistakes"].as_array().unwrap().iter().filter(|one| one["grade"] != "inaccuracy")
            {
                effects.push(player.effect_of_advice(mistake, &mut rng));
                reasons += usize::from(mistake["reason"].is_string());
            }
        }
        let share = |count: usize| format!("{:.0}%", 100.0 * count as f64 / effects.len().max(1) as f64);
        let [helped, hurt] = [Effect::Helps, Effect::Hurts]
            .map(|wanted| share(effects.iter().filter(|&&effect| effect == wanted).count()));
        let [moves, accuracy, found] = [moves, accuracy, effects.len() as f64].map(|sum| sum / games as f64);
        let (style, slips, reasons) = (player.style, 100.0 * player.slips, share(reasons));
        println!(
            "| {style:?} | {slips:.0}% | {moves:.0} | {accuracy:.0} | {found:.1} | {helped} | {hurt} | {reasons} |"
        );
    }
    for slips in [0.0, 0.03] {
        let long_games = (FIRST_SEED..).map(|seed| Player { style: Style::Tidy, slips }.play(seed));
        let seconds = long_games
            .filter(|game| game.played().len() >= TIMED_MOVES)
            .take(5)
            .map(|game| time_review(&home, game));
        println!(
            "The slowest of 5 reviews of {TIMED_MOVES} moves, with {:.0}% slips: {:.2} s",
            100.0 * slips,
            seconds.fold(0.0, f64::max)
        );
    }
}

fn time_review(home: &Home, mut game: Timeline) -> f64 {
    game.seek(TIMED_MOVES);
    home.import(game);
    let began = Instant::now();
    assert_eq!(home.json(&["review"])["rated"], TIMED_MOVES);
    began.elapsed().as_secs_f64()
}

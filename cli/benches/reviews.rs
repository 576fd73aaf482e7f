//! Measures whether a review's mistakes are mistakes for a person, and how long a review takes.
//!
//! `cargo bench --bench reviews [-- GAMES]`. With 0 games it measures only the time.

#![allow(clippy::unwrap_used, reason = "in a benchmark, a panic is the report")]

use std::time::Instant;

use twenty48_shared::coach::Coach;
use twenty48_shared::games::{Kind, Options, Seed, Setup, Timeline};
use twenty48_test_support::Home;
use twenty48_test_support::players::{Effect, Player, Style};

/// No threshold of the review was chosen on these games.
const FIRST_SEED: u64 = 5000;
const TIMED_MOVES: usize = 1500;
const TIMED_GAMES: usize = 5;
/// Each with a share of random moves that keeps its games in trouble, which gives a review the most work.
const OTHER_BOARDS: [(Kind, &str, f64); 7] = [
    (Kind::Thermal, "4x4", 0.0),
    (Kind::Thermal, "5x5", 0.3),
    (Kind::Thermal, "8x8", 1.0),
    (Kind::Classic, "3x4", 0.0),
    (Kind::Classic, "4x5", 0.15),
    (Kind::Classic, "5x5", 0.5),
    (Kind::Classic, "8x8", 1.0),
];

fn main() {
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(20);
    let home = Home::new();
    if games > 0 {
        print_advice(&home, games);
    }
    print_times(&home);
}

fn corner_players() -> impl Iterator<Item = Player> {
    [Style::Snake, Style::Tidy, Style::Planner]
        .into_iter()
        .flat_map(|style| [0.0, 0.03].map(|slips| Player { style, slips }))
}

fn print_advice(home: &Home, games: u64) {
    let mut rng = fastrand::Rng::with_seed(FIRST_SEED);
    println!(
        "| Player | Slips | Moves a game | Accuracy | Mistakes a game | Helped | Hurt | With a reason |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for player in corner_players().chain([Player { style: Style::Random, slips: 0.0 }]) {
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
}

fn print_times(home: &Home) {
    println!("\n| Game | Player | Slips | Median | Slowest |\n|---|---|--:|--:|--:|");
    for player in corner_players() {
        let times = time_reviews(home, |seed| player.play(seed));
        println!("| classic 4x4 | {:?} | {:.0}% | {times} |", player.style, 100.0 * player.slips);
    }
    for (kind, size, slips) in OTHER_BOARDS {
        let times = time_reviews(home, |seed| weak_coachs_game(kind, size, slips, seed));
        println!("| {kind} {size} | The coach at depth 1 | {:.0}% | {times} |", 100.0 * slips);
    }
}

/// The median and the slowest, as two cells of a table. Each game is cut to the same length.
fn time_reviews(home: &Home, play: impl Fn(u64) -> Timeline) -> String {
    let long_games = (FIRST_SEED..).map(play).filter(|game| game.played().len() >= TIMED_MOVES);
    let time = |mut game: Timeline| {
        game.seek(TIMED_MOVES);
        home.import(game);
        let began = Instant::now();
        assert_eq!(home.json(&["review"])["rated"], TIMED_MOVES);
        began.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<_> = long_games.take(TIMED_GAMES).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    format!("{:.1} s | {:.1} s", seconds[TIMED_GAMES / 2], seconds[TIMED_GAMES - 1])
}

fn weak_coachs_game(kind: Kind, size: &str, slips: f64, seed: u64) -> Timeline {
    let options = Options { size: Some(size.parse().unwrap()), ..Options::default() };
    let mut game = Timeline::new(Setup::new(kind, &options, Seed::from_bits(seed)).unwrap());
    let (mut coach, mut rng) = (Coach::new("1".parse().unwrap()), fastrand::Rng::with_seed(seed));
    while game.played().len() < TIMED_MOVES
        && let Some(advice) = game.now().position().and_then(|position| coach.advise(&position))
    {
        let slip = (rng.f64() < slips).then(|| rng.choice(game.now().legal())).flatten();
        assert!(game.play(slip.unwrap_or(advice.best)));
    }
    game
}

//! Measures whether a review's mistakes are mistakes for a person, and how long a review and a chance take.
//!
//! `cargo bench --bench reviews [-- GAMES]`. With 0 games it measures only the time.

#![allow(clippy::unwrap_used, reason = "in a benchmark, a panic is the report")]

use std::time::Instant;

use twenty48_shared::coach::Coach;
use twenty48_shared::games::{Kind, Options, Seed, Setup, Timeline};
use twenty48_shared::review::{Estimate, Rollouts};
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
    print_hint_times(&home);
}

fn corner_players() -> impl Iterator<Item = Player> {
    [Style::Snake, Style::Tidy, Style::Planner]
        .into_iter()
        .flat_map(|style| [0.0, 0.03].map(|slips| Player { style, slips }))
}

fn print_advice(home: &Home, games: u64) {
    let mut rng = fastrand::Rng::with_seed(FIRST_SEED);
    println!(
        "| Player | Slips | Moves a game | Entries in 1,000 moves | With a reason | Falls with an entry | Helped | Hurt |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for player in corner_players() {
        let (mut moves, mut effects, mut has_reason, mut has_entry) = (0, Vec::new(), Vec::new(), Vec::new());
        for seed in FIRST_SEED..FIRST_SEED + games {
            let game = player.play(seed);
            home.import(game.clone());
            let review = home.json(&["review"]);
            let list = |field: &str| review[field].as_array().unwrap();
            let entries = || list("mistakes").iter().chain(list("bad_luck"));
            moves += game.played().len();
            has_reason.extend(entries().map(|entry| entry["reason"].is_string()));
            let numbers: Vec<_> = entries().map(|entry| entry["number"].as_u64().unwrap() as usize).collect();
            std::thread::scope(|scope| {
                let falls = scope.spawn(|| sharp_falls(&game));
                let grave = list("mistakes").iter().filter(|one| one["grade"] != "inaccuracy");
                effects.extend(grave.map(|mistake| player.effect_of_advice(mistake, &mut rng)));
                let is_near = |end: usize| {
                    numbers.iter().any(|number| (end.saturating_sub(15)..=end + 5).contains(number))
                };
                has_entry.extend(falls.join().unwrap().into_iter().map(is_near));
            });
        }
        let share =
            |facts: &[bool]| format!("{} of {}", facts.iter().filter(|&&fact| fact).count(), facts.len());
        let [helped, hurt] = [Effect::Helps, Effect::Hurts]
            .map(|wanted| share(&Vec::from_iter(effects.iter().map(|&effect| effect == wanted))));
        println!(
            "| {:?} | {:.0}% | {} | {:.1} | {} | {} | {helped} | {hurt} |",
            player.style,
            100.0 * player.slips,
            moves as u64 / games,
            1000.0 * has_reason.len() as f64 / moves as f64,
            share(&has_reason),
            share(&has_entry),
        );
    }
}

/// The numbers of the moves at which the chance has fallen by 40 points within ten moves, by that of every fifth move.
fn sharp_falls(game: &Timeline) -> Vec<usize> {
    let rollouts = Rollouts::new(&game.now().position().unwrap());
    let chance = |index: usize| {
        let mut estimate = Estimate::new(game.played()[index]);
        rollouts.refine(&game.after(index).position().unwrap(), &mut estimate, 0.0);
        (index + 1, estimate.chance())
    };
    let chances: Vec<_> = (0..game.played().len()).step_by(5).map(chance).collect();
    let is_fall = |three: &&[(usize, f64)]| three[0].1.max(three[1].1) - three[2].1 >= 0.4;
    let mut ends: Vec<_> = chances.windows(3).filter(is_fall).map(|three| three[2].0).collect();
    ends.dedup_by(|later, earlier| *later - *earlier <= 5);
    ends
}

/// The whole command, on every 25th position of a game of each player.
fn print_hint_times(home: &Home) {
    let mut milliseconds = Vec::new();
    for game in corner_players().map(|player| player.play(FIRST_SEED)) {
        for count in (0..game.played().len()).step_by(25) {
            let board = serde_json::json!(game.after(count).view())["board"].to_string();
            let began = Instant::now();
            home.ok(&["hint", "--chance", "--board", &board]);
            milliseconds.push(began.elapsed().as_millis());
        }
    }
    milliseconds.sort_unstable();
    let (count, slowest) = (milliseconds.len(), milliseconds.last().unwrap());
    println!(
        "\n`hint --chance --board` on {count} positions: median {} ms, slowest {slowest} ms",
        milliseconds[count / 2]
    );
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

//! Times hints on every size, each by a fresh coach, and prints the slowest.
//!
//! `cargo run --release --example latency -- DEPTH POSITIONS`

use std::error::Error;
use std::time::{Duration, Instant};

use twenty48_shared::coach::{Coach, Depth, Position};
use twenty48_shared::games::{Kind, Options, Seed, Setup, Size};

/// Careless play fills a board, so a game passes through every degree of crowding that its size allows.
const MOVES: usize = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [depth, count] = arguments.as_slice() else { return Err("usage: latency DEPTH POSITIONS".into()) };
    let depth: Depth = depth.parse()?;
    let count: usize = count.parse()?;
    for kind in [Kind::Classic, Kind::Thermal] {
        for size in (2..=8).flat_map(|rows| (rows..=8).map(move |cols| Size::new(rows, cols))) {
            let positions = careless_game(kind, size)?;
            let sample = positions.iter().step_by(positions.len().div_ceil(count.max(1)));
            let slowest = sample.map(|position| time(depth, position)).max().unwrap_or_default();
            println!("{kind} {size} {:.1} ms", slowest.as_secs_f64() * 1000.0);
        }
    }
    Ok(())
}

fn careless_game(kind: Kind, size: Size) -> Result<Vec<Position>, Box<dyn Error>> {
    let options = Options { size: Some(size), ..Options::default() };
    let mut game = Setup::new(kind, &options, Seed::from_bits(1))?.start();
    let mut positions = Vec::new();
    while !game.is_over() && positions.len() < MOVES {
        positions.extend(game.position());
        let legal = game.legal();
        game.play(legal[positions.len().pow(2) / 7 % legal.len()]);
    }
    Ok(positions)
}

/// The better of two tries, to leave out what other programs took.
fn time(depth: Depth, position: &Position) -> Duration {
    let once = || {
        let start = Instant::now();
        std::hint::black_box(Coach::new(depth).advise(position));
        start.elapsed()
    };
    once().min(once())
}

//! Measures the coach's noise: the loss that the default depth gives to the move which depth 6 finds best.

use std::error::Error;

use twenty48_shared::coach::{Advice, Coach, Depth};
use twenty48_shared::games::{Kind, Move, Options, Seed, Setup, Size};

const POSITIONS: usize = 500;
const MOVES_PER_GAME: usize = 1000;
const MOVES_BETWEEN_POSITIONS: usize = 13;

pub(crate) fn measure(kind: Kind, size: Size) -> Result<(), Box<dyn Error>> {
    let options = Options { size: Some(size), ..Options::default() };
    let mut player = Coach::new(Depth::MIN);
    let mut default_coach = Coach::new(Depth::default());
    let mut deep_coach = Coach::new(6.try_into()?);
    let mut losses = Vec::new();
    let mut seed = 0;
    while losses.len() < POSITIONS {
        seed += 1;
        let mut game = Setup::new(kind, &options, Seed::from_bits(seed))?.start();
        for number in 1..=MOVES_PER_GAME {
            let position = game.position().ok_or("this game has no coach")?;
            let Some(advice) = player.advise(&position) else { break };
            game.play(advice.best);
            if number % MOVES_BETWEEN_POSITIONS == 0
                && let Some(advice) = default_coach.advise(&position)
                && let Some(deep_advice) = deep_coach.advise(&position)
            {
                losses.extend(loss(&advice, deep_advice.best));
            }
        }
    }
    losses.sort_by(f64::total_cmp);
    let [p95, p99] = [0.95, 0.99].map(|share| losses[(losses.len() as f64 * share) as usize]);
    println!("{kind} {size}: under {p95:.2}% in 95 of 100 positions, and under {p99:.2}% in 99");
    Ok(())
}

/// In percent. `None` if every move loses.
fn loss(advice: &Advice, step: Move) -> Option<f64> {
    let rating =
        |step| advice.ratings.iter().find(|rated| rated.step == step).map_or(0.0, |rated| rated.rating);
    (rating(advice.best) > 0.0).then(|| 100.0 * (1.0 - rating(step) / rating(advice.best)))
}

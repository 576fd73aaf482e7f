//! Tunes the weights of a board's health with an evolution strategy: it tries random variations of the weights, and moves
//! toward those that play best at depth 1.

use std::error::Error;

use twenty48_shared::coach::internals::{HealthWeights, Rng};
use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::games::{Event, Kind, Options, Seed, Setup, Size, View};

use crate::FIRST_SEED;

const GENERATIONS: usize = 30;
const POPULATION: usize = 24;
const PARENTS: usize = 6;

/// The logarithms of the weights, so that they vary in proportion and stay positive.
type Genes = [f32; 11];

const INITIAL_WEIGHTS: [f32; 11] = [0.3, 0.03, 0.3, 0.02, 0.05, 0.005, 0.03, 0.005, 0.002, 0.02, 0.1];

/// The games by which a set of weights is judged.
struct Trial {
    kind: Kind,
    /// One for each game.
    sizes: Vec<Size>,
    max_moves: usize,
}

/// Prints the weights, to be pasted into `coach/health.rs`.
pub(crate) fn tune(kind: Kind) -> Result<(), Box<dyn Error>> {
    let size = Size::new;
    let trial = match kind {
        // Games on large boards take too long to end.
        Kind::Classic => Trial {
            kind,
            sizes: [size(3, 3), size(3, 4), size(3, 4), size(3, 5)].repeat(3),
            max_moves: usize::MAX,
        },
        // Cracks can keep a game alive that gets nowhere.
        Kind::Thermal => Trial { kind, sizes: vec![size(5, 5), size(4, 4), size(4, 4)], max_moves: 1200 },
        _ => return Err("only classic and thermal have a health".into()),
    };
    println!("{:#?}", evolve(&trial));
    Ok(())
}

fn evolve(trial: &Trial) -> HealthWeights {
    let mut rng = Rng::new(Seed::from_bits(FIRST_SEED));
    let mut mean = INITIAL_WEIGHTS.map(f32::ln);
    for generation in 0..GENERATIONS {
        let step_size = 1.2 - 0.9 * generation as f32 / GENERATIONS as f32;
        let mut population = Vec::new();
        for _ in 0..POPULATION / 2 {
            // Opposite variations cancel, so a weight that makes no difference drifts little.
            let change = mean.map(|_| step_size * (rng.below(2001) as f32 / 1000.0 - 1.0));
            for sign in [1.0, -1.0] {
                let genes: Genes = std::array::from_fn(|gene| mean[gene] + sign * change[gene]);
                population
                    .push((trial.fitness(weights(genes), FIRST_SEED + 1000 * generation as u64), genes));
            }
        }
        population.sort_by(|a, b| b.0.total_cmp(&a.0));
        let sum = |gene: usize| population[..PARENTS].iter().map(|(_, genes)| genes[gene]).sum::<f32>();
        mean = std::array::from_fn(|gene| sum(gene) / PARENTS as f32);
        eprintln!("generation {}: median fitness {:.3}", generation + 1, population[POPULATION / 2].0);
    }
    weights(mean)
}

fn weights(genes: Genes) -> HealthWeights {
    let [
        square,
        cube,
        crowding,
        tile,
        mismatch,
        difference,
        non_monotonic,
        opposed_slopes,
        heat,
        unstable,
        cracked,
    ] = genes.map(f32::exp);
    HealthWeights {
        square,
        cube,
        crowding,
        tile,
        mismatch,
        difference,
        non_monotonic,
        opposed_slopes,
        heat,
        unstable,
        cracked,
    }
}

impl Trial {
    /// The mean logarithm of the final sum of the tiles.
    fn fitness(&self, weights: HealthWeights, first_seed: u64) -> f64 {
        let mut coach = Coach::with_health_weights(Depth::MIN, weights);
        let sums =
            (first_seed..).zip(&self.sizes).map(|(seed, &size)| self.final_tile_sum(&mut coach, size, seed));
        sums.map(|sum| (sum as f64).ln()).sum::<f64>() / self.sizes.len() as f64
    }

    fn final_tile_sum(&self, coach: &mut Coach, size: Size, seed: u64) -> u64 {
        let options = Options { size: Some(size), ..Options::default() };
        let mut game = Setup::new(self.kind, &options, Seed::from_bits(seed)).expect("a valid size").start();
        let mut events = Vec::new();
        for _ in 0..self.max_moves {
            events.clear();
            let Some(advice) = game.position().and_then(|position| coach.advise(&position)) else { break };
            let best = advice.ratings.iter().max_by(|a, b| a.rating.total_cmp(&b.rating));
            game.play_into(best.map_or(advice.best, |rated| rated.step), &mut events);
        }
        let board = match game.view() {
            View::Classic(view) => view.board,
            View::Thermal(view) => view.board,
            _ => unreachable!("a trial is of a tile game"),
        };
        // The tile after the last allowed move is chance alone.
        let last_tile = if let Some(&Event::Spawn { value, .. }) = events.last() { value } else { 0 };
        board.values().iter().sum::<u64>() - last_tile
    }
}

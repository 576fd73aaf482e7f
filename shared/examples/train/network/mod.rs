//! Trains the network of one size by self-play, from nothing. Each run gives the same weights.

mod learner;
mod stages;

use std::error::Error;
use std::fs;
use std::path::Path;

use twenty48_shared::coach::internals::Layout;
use twenty48_shared::games::Size;

use self::learner::Learner;
use self::stages::Stages;

struct Recipe {
    size: Size,
    million_moves: u64,
    stage_sum: u32,
}

const RECIPES: [Recipe; 4] = [
    Recipe { size: Size::new(2, 4), million_moves: 200, stage_sum: 16 },
    Recipe { size: Size::new(3, 3), million_moves: 200, stage_sum: 32 },
    Recipe { size: Size::new(3, 4), million_moves: 600, stage_sum: 64 },
    Recipe { size: Size::new(4, 4), million_moves: 3000, stage_sum: 256 },
];

/// The percent of all moves that each phase has, and its learning rate.
const PHASES: [(u64, f32); 6] = [(7, 2.0), (15, 1.0), (23, 0.5), (25, 0.25), (19, 0.12), (11, 0.05)];
const GAMES_PER_REPORT: u64 = 300;

pub(crate) fn train(size: Size, file: &Path) -> Result<(), Box<dyn Error>> {
    let recipe = RECIPES.iter().find(|recipe| recipe.size == size);
    let (recipe, layout) = recipe.zip(Layout::of(size)).ok_or("the networks are 2x4, 3x3, 3x4 and 4x4")?;
    let mut learner = Learner::new(layout, Stages::new(layout, recipe.stage_sum));
    for (percent, learning_rate) in PHASES {
        learner.train(recipe.million_moves * 10_000 * percent, learning_rate);
        println!(
            "after the rate {learning_rate}: {} moves a game without search",
            learner.mean_moves(GAMES_PER_REPORT)
        );
        fs::write(file, learner.file())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_run_learns_and_gives_the_same_file_each_time() {
        let Recipe { size, stage_sum, .. } = RECIPES[0];
        let layout = Layout::of(size).unwrap();
        let run = |reports: u64| {
            let mut learner = Learner::new(layout, Stages::new(layout, stage_sum));
            learner.train(500_000, 1.0);
            learner.mean_moves(reports);
            learner.train(500_000, 0.5);
            learner
        };
        let [one, other] = [1, 5].map(run);
        // A random player lasts about 35 moves here.
        assert!(one.mean_moves(100) > 90);
        assert!(one.file() == other.file());
    }
}

//! Trains one n-tuple network by self-play. The same number of rounds always gives the same weights.

mod checkpoint;
mod learner;
mod quantize;
mod recipe;
mod stages;

use std::error::Error;
use std::fs;
use std::path::Path;

use twenty48_shared::coach::internals::{LAYOUTS, file_section};
use twenty48_shared::files;

use self::checkpoint::Checkpoint;
use self::recipe::Recipe;

const MOVES_PER_ROUND: usize = 20_000_000;

/// Goes on from the checkpoint if there is one, and writes it after each round. In the end it replaces this network's
/// section of the weights file.
pub(crate) fn train(
    name: &str,
    rounds: u32,
    checkpoint_file: &Path,
    weights_file: &Path,
) -> Result<(), Box<dyn Error>> {
    let recipe = Recipe::named(name)?;
    let mut state = if checkpoint_file.exists() {
        Checkpoint::from_bytes(recipe, &fs::read(checkpoint_file)?).ok_or_else(|| {
            format!("the checkpoint is not one of the {name} network; delete it to start anew")
        })?
    } else {
        Checkpoint::new(recipe)
    };
    while state.rounds < rounds {
        learner::play_round(recipe, &mut state, MOVES_PER_ROUND);
        println!("round {}: {:.0} moves a game without search", state.rounds, state.stages.mean_moves());
        files::replace(checkpoint_file, &state.to_bytes())?;
    }

    let usage: Vec<f32> = state.errors.iter().map(|&[_, absolute]| absolute).collect();
    let section = quantize::encode(recipe, &folded_weights(recipe, &state.weights), &usage);
    let mut file = if weights_file.exists() { fs::read(weights_file)? } else { Vec::new() };
    file.resize(file_section(&LAYOUTS[LAYOUTS.len() - 1]).end, 0);
    file[file_section(recipe.layout)].copy_from_slice(&section);
    Ok(fs::write(weights_file, file)?)
}

/// Adds each subtuple's weights to those of the tuple that holds its cells, so that the search need not look them up.
fn folded_weights(recipe: &Recipe, learned: &[f32]) -> Vec<f32> {
    let layout = recipe.layout;
    let ranks = usize::from(layout.ranks);
    let (stored, mut rest) = learned.split_at(layout.weight_count(layout.tuples));
    let mut weights = stored.to_vec();
    for subtuple in recipe.subtuples {
        let subtuple_weights = rest.split_off(..layout.weight_count(&[subtuple])).unwrap_or_default();
        let cells = &layout.placements(subtuple)[0];
        // For each cell of the subtuple, which digit of the parent's index it is.
        let digits_in = |parent: &str| {
            let all = &layout.placements(parent)[0];
            cells.iter().map(|cell| all.iter().position(|other| other == cell)).collect::<Option<Vec<_>>>()
        };
        let mut parents =
            layout.tuples.iter().enumerate().filter_map(|(number, tuple)| Some((number, digits_in(tuple)?)));
        let (number, digits) = parents.next().expect("each subtuple lies within a tuple");
        let start = layout.weight_count(&layout.tuples[..number]);
        let strides = layout.strides().map(|step| step as usize);
        let length = layout.placements(layout.tuples[number])[0].len();
        for filling in 0..ranks.pow(length as u32) {
            let rank_at = |digit: usize| filling / ranks.pow(digit as u32) % ranks;
            let index: usize = (0..length).zip(strides).map(|(digit, step)| rank_at(digit) * step).sum();
            let subtuple_index: usize =
                digits.iter().zip(strides).map(|(&digit, step)| rank_at(digit) * step).sum();
            weights[start + index] += subtuple_weights[subtuple_index];
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use twenty48_shared::coach::internals::{Indexer, NO_INDICES};

    use super::recipe::RECIPES;
    use super::*;

    #[test]
    fn a_run_that_is_resumed_learns_as_an_unbroken_one_does() {
        let recipe = Recipe::named("2x4").unwrap();
        let mut unbroken = Checkpoint::new(recipe);
        learner::play_round(recipe, &mut unbroken, 20_000);
        let mut resumed = Checkpoint::from_bytes(recipe, &unbroken.to_bytes()).unwrap();
        learner::play_round(recipe, &mut unbroken, 1_000_000);
        learner::play_round(recipe, &mut resumed, 1_000_000);
        // A random player lasts about 35 moves here.
        assert!(unbroken.stages.mean_moves() > 70.0);
        assert!(unbroken.to_bytes() == resumed.to_bytes());
        assert!(Checkpoint::from_bytes(Recipe::named("3x3").unwrap(), &unbroken.to_bytes()).is_none());
    }

    #[test]
    fn no_placement_of_a_subtuple_is_left_out() {
        for recipe in &RECIPES {
            let placements = recipe.tuples().into_iter().flat_map(|tuple| recipe.layout.placements(tuple));
            assert_eq!(Indexer::new(recipe.layout, &recipe.tuples()).count(), placements.count());
        }
    }

    #[test]
    fn folding_the_subtuples_in_changes_no_estimate() {
        for recipe in &RECIPES {
            let layout = recipe.layout;
            let learned: Vec<_> = (0..recipe.weight_count()).map(|index| (index % 1009) as f32).collect();
            let ranks = std::array::from_fn(|cell| (cell * 7 % 9) as u8);
            let sum = |tuples: &[&str], weights: &[f32]| -> f32 {
                Indexer::new(layout, tuples)
                    .select(&ranks, &mut { NO_INDICES })
                    .iter()
                    .map(|&index| weights[index as usize])
                    .sum()
            };
            assert_eq!(
                sum(layout.tuples, &folded_weights(recipe, &learned)),
                sum(&recipe.tuples(), &learned)
            );
        }
    }
}

//! Stores each weight in a byte, which picks one of its group's levels.

use twenty48_shared::coach::internals::{Indexer, LEVELS};

use super::recipe::Recipe;

/// A network's section of the file. `usage` says how much each weight is used.
pub(super) fn encode(recipe: &Recipe, weights: &[f32], usage: &[f32]) -> Vec<u8> {
    let layout = recipe.layout;
    let initial_weight = recipe.initial_sum / Indexer::new(layout, layout.tuples).count() as f32;
    let to_fixed_point =
        |level: &f32| ((level + initial_weight) * layout.scale.fixed_point_one()).round() as i32;
    let mut all_levels = Vec::new();
    let mut level_indices = Vec::new();
    for group in layout.groups() {
        let table = level_indices.len()..level_indices.len() + layout.weight_count(group);
        let levels = levels(&weights[table.clone()], &usage[table.clone()]);
        let thresholds: Vec<_> = levels.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
        all_levels.extend(levels.iter().map(to_fixed_point).flat_map(i32::to_le_bytes));
        level_indices.extend(
            weights[table]
                .iter()
                .map(|&weight| thresholds.partition_point(|&threshold| threshold < weight) as u8),
        );
    }
    [all_levels, level_indices].concat()
}

/// Spaces the levels by the cube root of the weights' density, which gives the least squared error. A weight counts by
/// the root of its use, so that the common boards are judged most finely.
fn levels(weights: &[f32], usage: &[f32]) -> Vec<f32> {
    const QUANTILES: f64 = 20_000.0;
    let mut sorted: Vec<_> =
        weights.iter().zip(usage).map(|(&weight, &used)| (weight, f64::from(used).sqrt())).collect();
    sorted.sort_by(|one, other| one.0.total_cmp(&other.0));
    // From one quantile to the next there is the same amount of use.
    let spacing = sorted.iter().map(|&(_, used)| used).sum::<f64>() / QUANTILES;
    let mut usage_so_far = 0.0;
    let mut quantiles = Vec::new();
    for (weight, used) in sorted {
        usage_so_far += used;
        while quantiles.len() as f64 * spacing < usage_so_far {
            quantiles.push(weight);
        }
    }
    let mut total = 0.0;
    let mut cumulative = Vec::new();
    for pair in quantiles.windows(2) {
        total += f64::from(pair[1] - pair[0]).powf(2.0 / 3.0);
        cumulative.push(total);
    }
    let level = |level| {
        quantiles[cumulative.partition_point(|&sum| sum < total * (level as f64 + 0.5) / LEVELS as f64)]
    };
    (0..LEVELS).map(level).collect()
}

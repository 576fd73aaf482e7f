//! The tables of each evaluator against its plain definition, on every size that the corner players take.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::evaluator::{Evaluator, Value};
use super::{CornerPlayers, Policy};
use crate::coach::network::{Packed, TileRules};
use crate::coach::random::Random;
use crate::games::Size;
use crate::games::tiles::Merges;

/// Ranks near each other, so that many tiles merge.
fn boards(size: Size) -> impl Strategy<Value = Packed> {
    let ranks = (1..=15u8).prop_flat_map(|high| {
        prop::array::uniform16(prop_oneof![Just(0), 1..=high, high.saturating_sub(2)..=high])
    });
    let is_inside = move |cell: u8| cell / 4 < size.rows && cell % 4 < size.cols;
    ranks.prop_map(move |ranks| {
        Packed::of((0..).zip(ranks).map(|(cell, rank)| if is_inside(cell) { rank } else { 0 }))
    })
}

/// In points, which the tables hold rounded and multiplied by 2048.
fn chain_points(board: Packed, width: u8) -> f64 {
    let path = (0..4)
        .flat_map(|row| (0..width).map(move |n| 4 * row + if row % 2 == 0 { n } else { width - 1 - n }));
    let points = |(steps, cell): (i32, u8)| match board.ranks()[usize::from(cell)] {
        0 => 0.3,
        rank => 0.6f64.powi(steps) * f64::from(1 << rank),
    };
    10_000.0 + (0..).zip(path).map(points).sum::<f64>()
}

fn slope(board: Packed) -> Value {
    let weights = board.ranks().map(|rank| Value::from(rank).pow(2));
    let rise = |near: usize, far: usize| (weights[far] - weights[near]).max(0);
    let across: Value = (0..16).filter(|cell| cell % 4 < 3).map(|cell| rise(cell, cell + 1)).sum();
    let down: Value = (0..12).map(|cell| rise(cell, cell + 4)).sum();
    10_000 + weights[0] + 10 * board.free().count_ones() as Value - across - down
}

#[test]
fn the_value_after_each_move_is_that_of_its_afterstate_and_0_if_it_is_blocked() {
    let sizes = [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)].map(|(rows, cols)| Size::new(rows, cols));
    for (size, merges) in sizes.into_iter().flat_map(|size| [(size, Merges::All), (size, Merges::First)]) {
        let CornerPlayers { rules, chain, slope: tables } = CornerPlayers::new(size, merges);
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(2048),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(config, |(board in boards(size))| {
            prop_assert!((f64::from(chain.value(board)) / 2048.0 - chain_points(board, size.cols)).abs() < 0.02);
            let afterstates = rules.afterstates(&board);
            prop_assert_eq!(tables.afterstate_values(board).to_array(), afterstates.map(|afterstate| afterstate.map_or(0, slope)));
            let values = afterstates.map(|afterstate| afterstate.map_or(0, |afterstate| chain.value(afterstate)));
            prop_assert_eq!(chain.afterstate_values(board).to_array(), values);
        });
    }
}

/// A change here changes reviews, so the daemon's `COACH_VERSION` must rise with it.
#[test]
fn each_player_plays_the_same_games_on_every_machine_and_far_longer_than_random_play() {
    const GAMES: usize = 20;
    let players = CornerPlayers::new(Size::new(4, 4), Merges::All);
    let start = Packed::of([2, 1].into_iter());
    let moves = [Policy::Chain, Policy::Slope, Policy::Planner].map(|policy| {
        let mut random = Random::default();
        (0..GAMES).map(|_| players.roll_out(policy, start, 3, 5000, &mut random)).sum::<usize>()
    });
    assert!(moves.iter().all(|moves| moves / GAMES > 500), "{moves:?}");
    assert_eq!(moves, [32_350, 29_539, 20_624]);
}

#[test]
fn nobody_makes_a_move_on_a_lost_board() {
    let players = CornerPlayers::new(Size::new(4, 4), Merges::All);
    // After left, the one empty cell has no neighbour that a new tile could join.
    let lost = Packed::of([5, 6, 5, 6, 6, 5, 6, 5, 5, 6, 5, 6, 0, 6, 5, 7].into_iter());
    for policy in [Policy::Chain, Policy::Slope, Policy::Planner] {
        assert_eq!(players.roll_out(policy, lost, 0, 100, &mut Random::default()), 0);
    }
}

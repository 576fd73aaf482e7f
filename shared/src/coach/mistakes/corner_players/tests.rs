//! The tables of each style against its plain definition, on every size that the corner players take.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::style::{Style, Worth};
use super::{CornerPlayers, Person};
use crate::coach::network::{Packed, TileRules};
use crate::coach::random::Random;
use crate::games::Size;
use crate::games::tiles::Merges;

/// Ranks near each other, so that many tiles merge. A play-out makes no tile above rank 14.
fn boards(size: Size) -> impl Strategy<Value = Packed> {
    let ranks = (1..=14u8).prop_flat_map(|high| {
        prop::array::uniform16(prop_oneof![Just(0), 1..=high, high.saturating_sub(2)..=high])
    });
    let is_inside = move |cell: u8| cell / 4 < size.rows && cell % 4 < size.cols;
    ranks.prop_map(move |ranks| {
        Packed::of((0..).zip(ranks).map(|(cell, rank)| if is_inside(cell) { rank } else { 0 }))
    })
}

fn slope(board: Packed) -> Worth {
    let weights = board.ranks().map(|rank| Worth::from(rank).pow(2));
    let rise = |near: usize, far: usize| (weights[far] - weights[near]).max(0);
    let across: Worth = (0..16).filter(|cell| cell % 4 < 3).map(|cell| rise(cell, cell + 1)).sum();
    let down: Worth = (0..12).map(|cell| rise(cell, cell + 4)).sum();
    10_000 + weights[0] + 10 * board.free().count_ones() as Worth - across - down
}

#[test]
fn the_worth_after_each_move_is_that_of_the_slid_board_and_0_if_it_is_blocked() {
    let sizes = [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)].map(|(rows, cols)| Size::new(rows, cols));
    for (size, merges) in sizes.into_iter().flat_map(|size| [(size, Merges::All), (size, Merges::First)]) {
        let CornerPlayers { rules, chain, slope: tables } = CornerPlayers::new(size, merges);
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(2048),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(config, |(board in boards(size))| {
            let slides = rules.slides(&board);
            prop_assert_eq!(tables.after_slides(board).to_array(), slides.map(|slid| slid.map_or(0, slope)));
            let worths = slides.map(|slid| slid.map_or(0, |slid| chain.worth(slid)));
            prop_assert_eq!(chain.after_slides(board).to_array(), worths);
        });
    }
}

#[test]
fn each_person_lasts_on_an_open_board_and_makes_no_move_on_a_lost_one() {
    let players = CornerPlayers::new(Size::new(4, 4), Merges::All);
    let open = Packed::of([2, 1].into_iter());
    // After left, the one empty cell has no neighbour that a new tile could join.
    let lost = Packed::of([5, 6, 5, 6, 6, 5, 6, 5, 5, 6, 5, 6, 0, 6, 5, 7].into_iter());
    for person in [Person::Chain, Person::Slope, Person::Planner] {
        assert_eq!(players.play_on(person, open, 3, 100, &mut Random::new()), 100);
        assert_eq!(players.play_on(person, lost, 0, 100, &mut Random::new()), 0);
    }
}

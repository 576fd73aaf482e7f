//! The fast paths against the plain ones, on every size that has a network.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::indexer::{Indexer, LANES, NO_INDICES};
use super::layout::{LAYOUTS, Layout};
use super::player::NetworkModel;
use super::rules::PlainRules;
use super::weights::Network;
use super::{Packed, PackedRules, TileRules};
use crate::coach::search::{self, Limits, Model};
use crate::coach::transposition_table::TranspositionTable;
use crate::games::tiles::{Board, Merges};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() }
}

/// Ranks near each other, so that many tiles merge.
fn boards(layout: &'static Layout, top: u8) -> impl Strategy<Value = Board> {
    let ranks = (1..=top).prop_flat_map(|high| {
        prop::array::uniform16(prop_oneof![Just(0), 1..=high, high.saturating_sub(2)..=high])
    });
    let cells = 0..layout.size.area();
    ranks.prop_map(move |ranks| {
        cells.clone().fold(Board::empty(layout.size), |board, cell| board.with(cell, ranks[cell]))
    })
}

fn pack(plain: &PlainRules, board: &Board) -> Packed {
    Packed::of(plain.ranks(board).into_iter())
}

#[test]
fn each_file_fits_its_layout_and_all_stay_under_12_5_mb() {
    for layout in &LAYOUTS {
        assert_eq!(layout.weights.len(), 4 * layout.bias_count() + layout.weight_count());
    }
    assert!(LAYOUTS.iter().map(|layout| layout.weights.len()).sum::<usize>() <= 12_500_000);
}

#[test]
fn packed_slides_agree_with_the_plain_rules() {
    for (layout, merges) in LAYOUTS.iter().flat_map(|layout| [(layout, Merges::All), (layout, Merges::First)])
    {
        let packed = PackedRules::new(layout.size, merges);
        let plain = PlainRules::new(layout.size, merges);
        proptest!(config(1000), |(board in boards(layout, 14))| {
            let same = pack(&plain, &board);
            let expected = plain.afterstates(&board).map(|next| next.map(|afterstate| plain.ranks(&afterstate)));
            prop_assert_eq!(packed.afterstates(&same).map(|next| next.map(|afterstate| packed.ranks(&afterstate))), expected);
            prop_assert_eq!(packed.free(&same).count_ones(), board.free().count_ones());
        });
    }
}

#[test]
fn the_portable_path_selects_the_same_weights_and_no_placement_is_left_out() {
    for layout in &LAYOUTS {
        let fast = Indexer::new(layout);
        let portable = Indexer::portable(layout);
        let placements = layout.tuples.iter().map(|tuple| layout.placements(tuple).len());
        assert_eq!(fast.group_count() * LANES, placements.sum::<usize>());
        proptest!(config(1000), |(ranks in prop::array::uniform16(prop_oneof![0..16u8, 0..45u8]))| {
            let [mut one, mut other] = [NO_INDICES; 2];
            fast.select(&ranks, &mut one);
            portable.select(&ranks, &mut other);
            prop_assert_eq!(one, other);
            prop_assert!(one.as_flattened().iter().all(|&index| (index as usize) < layout.weight_count()));
        });
    }
}

/// Expectimax with no table and no budget.
fn naive(model: &NetworkModel<PlainRules>, afterstate: &Board, horizon: u8) -> f64 {
    if horizon == 0 {
        return model.evaluate(afterstate);
    }
    let best = |cell, rank| {
        let afterstates = model.afterstates(&afterstate.with(cell, rank)).into_iter().flatten();
        afterstates
            .map(|next| model.one_move_earlier(naive(model, &next, horizon.saturating_sub(rank))))
            .fold(0.0, f64::max)
    };
    let free: Vec<_> =
        (0..afterstate.tiles().len()).filter(|&cell| afterstate.tiles()[cell].is_empty()).collect();
    free.iter().map(|&cell| 0.9 * best(cell, 1) + 0.1 * best(cell, 2)).sum::<f64>() / free.len() as f64
}

#[test]
fn the_fast_search_agrees_with_a_naive_one_on_the_plain_rules_and_the_portable_path() {
    for (layout, is_parallel) in LAYOUTS.iter().flat_map(|layout| [(layout, false), (layout, true)]) {
        let packed = PackedRules::new(layout.size, Merges::All);
        let plain = PlainRules::new(layout.size, Merges::All);
        let network = Network::new(layout);
        let portable = Network::with_indexer(layout, Indexer::portable(layout));
        let fast = NetworkModel::new(&packed, &network);
        let slow = NetworkModel::new(&plain, &portable);
        let limits = Limits { horizon: 2, budget: 1 << 22, is_parallel };
        proptest!(config(30), |(board in boards(layout, 11))| {
            let rated = search::rate(&fast, &pack(&plain, &board), limits, &mut TranspositionTable::default(), 3);
            for (slide, rated) in slow.afterstates(&board).into_iter().zip(rated) {
                let expected = slide.map(|afterstate| naive(&slow, &afterstate, 2));
                prop_assert_eq!(expected.is_some(), rated.is_some());
                prop_assert!(expected.zip(rated).is_none_or(|(expected, rated)| (expected - rated).abs() < 1e-9));
            }
        });
    }
}

#[test]
fn every_symmetry_of_a_board_has_the_same_value() {
    for layout in &LAYOUTS {
        let network = Network::new(layout);
        let plain = PlainRules::new(layout.size, Merges::All);
        proptest!(config(300), |(board in boards(layout, 15))| {
            for cells in layout.size.symmetries(layout.size.cells()) {
                let cols = usize::from(layout.size.cols);
                let turned = cells.iter().zip(board.tiles()).fold(board, |turned, (&(row, col), tile)| turned.with(row * cols + col, tile.rank));
                prop_assert_eq!(network.evaluate(&plain.ranks(&turned)), network.evaluate(&plain.ranks(&board)));
            }
        });
    }
}

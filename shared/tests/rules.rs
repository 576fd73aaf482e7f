//! Properties of the rules, over seeded random games.

#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twenty48_shared::games::{
    Cell, ClassicView, Direction, Event, Game, Kind, Matrix, Move, Opponent, Options, Player, Seed, Setup,
    Size, Timeline, View,
};
use twenty48_shared::{Export, Standing};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    }
}

fn setup(kind: Kind, options: Options, seed: u64) -> Setup {
    Setup::new(kind, &options, Seed::from_bits(seed)).unwrap()
}

/// A game of a kind, with any of its sizes, and moves for it.
fn games(kind: Kind) -> impl Strategy<Value = (Options, u64, Vec<Move>)> {
    let sized = |(rows, cols)| Options { size: Some(Size::new(rows, cols)), ..Options::default() };
    let options = match kind {
        Kind::Classic | Kind::Thermal => ((2..=8u8, 2..=8u8), any::<bool>())
            .prop_map(move |(size, one_merge)| Options { one_merge, ..sized(size) })
            .boxed(),
        Kind::Snake => (4..=9u8, 4..=9u8).prop_map(sized).boxed(),
        Kind::Cold => (1..=12u8, 5..=50u8, vec(0..40u64, 0..12))
            .prop_map(move |(half, cols, safe)| Options {
                safe_cells: Some(safe),
                ..sized((2 * half + 1, cols))
            })
            .boxed(),
    };
    (options, any::<u64>(), vec(proptest::sample::select(kind.moves()), 0..400))
}

fn any_game() -> impl Strategy<Value = (Kind, (Options, u64, Vec<Move>))> {
    proptest::sample::select(Kind::ALL).prop_flat_map(|kind| (Just(kind), games(kind)))
}

fn board(game: &Game) -> Matrix {
    let View::Classic(ClassicView { board, .. }) = game.view() else { panic!("not classic") };
    board
}

/// The rows after a move, without its spawn, and its points.
fn slid(rows: &[Vec<u64>], direction: Direction, one_merge: bool) -> (Vec<Vec<u64>>, u64) {
    let given = Some(serde_json::from_value(serde_json::json!(rows)).unwrap());
    let mut game = setup(Kind::Classic, Options { board: given, one_merge, ..Options::default() }, 1).start();
    let mut events = Vec::new();
    game.play_into(Move::Go(direction), &mut events);
    let mut rows: Vec<Vec<u64>> = serde_json::from_value(serde_json::json!(board(&game))).unwrap();
    if let Some(&Event::Spawn { at: Cell(row, col), .. }) = events.last() {
        rows[usize::from(row)][usize::from(col)] = 0;
    }
    (rows, game.score())
}

fn mirrored(rows: &[Vec<u64>]) -> Vec<Vec<u64>> {
    rows.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

fn transposed(rows: &[Vec<u64>]) -> Vec<Vec<u64>> {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_move_keeps_the_sum_of_tiles_apart_from_its_one_spawn((options, seed, moves) in games(Kind::Classic)) {
        let mut game = setup(Kind::Classic, options, seed).start();
        for step in moves {
            let before = board(&game);
let mut events = Vec::new();
            let is_played = game.play_into(step, &mut events);
            let spawns: Vec<u64> = events.iter().filter_map(|event| match event {
                Event::Spawn { value, .. } => Some(*value),
                _ => None,
            }).collect();
            prop_assert!(matches!((is_played, &spawns[..]), (true, [2 | 4]) | (false, [])));
            prop_assert_eq!(board(&game).values().iter().sum::<u64>(), before.values().iter().chain(&spawns).sum::<u64>());
        }
    }

    #[test]
    fn the_four_directions_mirror_each_other(
        mut rows in (2..=8usize).prop_flat_map(|cols| vec(vec(proptest::sample::select(&[0u64, 0, 2, 2, 4, 8][..]), cols), 2..=8)),
        one_merge: bool,
    ) {
        rows[0][0] = 2;
        let (left, points) = slid(&rows, Direction::Left, one_merge);
        prop_assert_eq!(slid(&mirrored(&rows), Direction::Right, one_merge), (mirrored(&left), points));
        prop_assert_eq!(slid(&transposed(&rows), Direction::Up, one_merge), (transposed(&left), points));
        let turned = |rows| transposed(&mirrored(rows));
        prop_assert_eq!(slid(&turned(&rows), Direction::Down, one_merge), (turned(&left), points));
    }

    #[test]
    fn legal_names_exactly_the_moves_that_play_and_a_blocked_one_draws_nothing((kind, (options, seed, moves)) in any_game()) {
        let mut game = setup(kind, options, seed).start();
        let mut without_blocked = game.clone();
        for step in moves {
            let legal = game.legal();
            prop_assert_eq!(legal.is_empty(), game.is_over());
            prop_assert_eq!(game.play(step), legal.contains(&step));
            if legal.contains(&step) {
                without_blocked.play(step);
            }
            prop_assert_eq!(game.view(), without_blocked.view());
        }
    }

    #[test]
    fn undo_then_redo_changes_nothing_and_the_same_moves_give_the_same_game(
        (kind, (options, seed, moves)) in any_game(),
        back in 0..400usize,
    ) {
        let mut timeline = Timeline::new(setup(kind, options, seed));
        let mut views = vec![timeline.now().view()];
        for step in moves {
            if timeline.play(step) {
                views.push(timeline.now().view());
            }
        }
        let end = timeline.played().len();
let score = timeline.now().score();
        let earlier = end.saturating_sub(back);
        for stop in [earlier, end, earlier] {
            timeline.seek(stop);
            prop_assert_eq!(&timeline.now().view(), &views[stop]);
        }
        for step in timeline.undone().to_vec() {
            prop_assert!(timeline.play(step));
        }
        prop_assert_eq!((&timeline.after(end).view(), timeline.now().score()), (&views[end], score));
    }

    #[test]
    fn an_export_reads_back_however_it_is_wrapped((kind, (options, seed, moves)) in any_game(), width in 1..90usize) {
        let mut timeline = Timeline::new(setup(kind, options, seed));
        moves.into_iter().for_each(|step| _ = timeline.play(step));
        let standing = if timeline.now().is_over() { Standing::Over } else { Standing::Finished };
        let text = Export { timeline, standing, assisted: true }.to_string();
        let wrapped = String::from_utf8(text.as_bytes().chunks(width).collect::<Vec<_>>().join(&b"\r\n"[..])).unwrap();
        prop_assert_eq!(wrapped.parse::<Export>().unwrap().to_string(), text);
    }

    #[test]
    fn heat_stays_within_zero_to_three_and_off_empty_cells((options, seed, moves) in games(Kind::Thermal)) {
        let mut game = setup(Kind::Thermal, options, seed).start();
        for step in moves {
            game.play(step);
            let View::Thermal(view) = game.view() else { panic!("not thermal") };
            let mut cells = view.board.values().iter().zip(view.heat.values());
            prop_assert!(cells.all(|(&value, &heat)| heat <= 3 && (value > 0 || heat == 0)));
        }
    }

    #[test]
    fn the_apple_is_never_on_the_snake_and_the_snake_is_whole((options, seed, moves) in games(Kind::Snake)) {
        let mut game = setup(Kind::Snake, options, seed).start();
        for step in moves {
            // Fatal steps are left out, so that the snake grows.
            let mut next = game.clone();
            next.play(step);
            if !next.is_over() || next.has_won() {
                game = next;
            }
            let View::Snake(view) = game.view() else { panic!("not snake") };
            let taken: std::collections::HashSet<_> = view.snake.iter().chain(&view.apple).collect();
            prop_assert_eq!(taken.len(), view.snake.len() + view.apple.iter().count());
            prop_assert!(taken.iter().all(|cell| cell.0 < view.size.rows && cell.1 < view.size.cols));
            prop_assert!(view.snake.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1));
        }
    }

    #[test]
    fn no_pawn_on_a_safe_cell_catches_a_cold((options, seed, moves) in games(Kind::Cold)) {
        let mut game = setup(Kind::Cold, options, seed).start();
        for step in moves {
            let View::Cold(before) = game.view() else { panic!("not cold") };
            game.play(step);
            let View::Cold(after) = game.view() else { panic!("not cold") };
            for (pawn, place) in before.pawns.iter().filter(|(pawn, _)| Move::Advance(**pawn) != step) {
                let is_spared = before.safe.contains(&place.cell) || pawn.owner() == before.turn;
                prop_assert!(after.pawns[pawn] == *place || (!is_spared && after.pawns[pawn].cell == pawn.owner().home(after.cells)));
            }
        }
    }
}

#[test]
fn the_computer_beats_random_play_in_seven_of_ten_games() {
    let mut chance = 1u64;
    let is_won = |&seed: &u64| {
        let mut game =
            setup(Kind::Cold, Options { vs: Some(Opponent::Computer), ..Options::default() }, seed).start();
        while let legal @ [_, ..] = &game.legal()[..] {
            chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            game.play(game.computers_move().unwrap_or(legal[(chance >> 33) as usize % legal.len()]));
        }
        matches!(game.view(), View::Cold(view) if view.winner == Some(Player::Two))
    };
    let wins = (0..1000).filter(is_won).count();
    println!("the computer won {wins} of 1000");
    assert!(wins >= 700, "{wins}");
}

#[test]
fn a_game_too_long_for_all_its_checkpoints_goes_back_to_any_move() {
    let mut timeline =
        Timeline::new(setup(Kind::Classic, Options { size: Some(Size::new(8, 8)), ..Options::default() }, 1));
    let mut seen = Vec::new();
    for &step in Kind::Classic.parse_moves(["ldru"]).unwrap().iter().cycle().take(600_000) {
        if timeline.play(step) && timeline.played().len() % 65_536 < 2 {
            seen.push((timeline.played().len(), timeline.now().view()));
        }
    }
    assert!(seen.len() > 16 && seen.iter().all(|(count, view)| timeline.after(*count).view() == *view));
}

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    let texts = [
        "2 . 4 8/2 2 . 4",
        "2,,4,8/2,2,,4",
        "2, , 4, 8\r\n2, 2, , 4\r\n",
        "2,0,4,8,\n2,2,0,4",
        "```csv\n2;;4;8\n2;2;;4\n```",
        "2\t\t4\t8\n2\t2\t\t4\n",
        "\t2 0 4 8\n\t2 2 0 4",
        "2\t\t.\t4\t8\n2\t2\t.\t4",
        "\"2\",\"\",\"4\",\"8\"\n\"2\",\"2\",\"\",\"4\"",
        "[[2,0,4,8],[2,2,0,4]]",
        "[\n  [\n    2,\n    0,\n    4,\n    8\n  ],\n  [\n    2,\n    2,\n    0,\n    4\n  ]\n]",
        "board = [(2, None, 4, 8), (2, 2, None, 4),]",
        "array([[2., 0., 4., 8.],\n       [2., 2., 0., 4.]])",
        "[[2 0 4 8]\n [2 2 0 4]]",
        "[2 0 4 8; 2 2 0 4]",
        r#"{"id":1,"name":"a/[b]","board":[[2,0,4,8],[2,2,0,4]]}"#,
        "| 2 |   | 4 | 8 |\n| 2 | 2 |   | 4 |",
        "| 2 | - | 4 | 8 |\n|---|---|---|---|\n| 2 | 2 | - | 4 |",
        "| a | b | c | d |\n|:-:|:-:|:-:|:-:|\n| 2 | | 4 | 8 |\n| 2 | 2 | | 4 |",
        "| | | | |\n|-|-|-|-|\n|2||4|8|\n|2|2||4|",
        "┌─┬─┬─┬─┐\n│2│ │4│8│\n├─┼─┼─┼─┤\n│2│2│ │4│\n└─┴─┴─┴─┘",
        "$ 2048 show\n{a/b}  score 4  best 8  moves 3  assisted\n  2  .  4  8\n  2  2  .  4\nPaused\n",
    ];
    for text in texts {
        assert_eq!(
            text.parse::<Matrix>().map(|board| board.to_string()),
            Ok("2,0,4,8 / 2,2,0,4".into()),
            "{text}"
        );
    }
}

#[test]
fn empty_rows_and_columns_of_a_spreadsheet_or_table_count() {
    for text in [
        ",,\n,2,\n,,",
        "\t\t\n\t2\t\n\t\t",
        "| | | |\n|---|---|---|\n| |2| |\n| | | |",
        "|-|-|-|\n|-|2|-|\n|-|-|-|",
    ] {
        assert_eq!(text.parse::<Matrix>().unwrap().to_string(), "0,0,0 / 0,2,0 / 0,0,0", "{text}");
    }
    for text in ["2,,4/2,2", "[[2,0],[2,2]", "2 4 8 16"] {
        assert!(text.parse::<Matrix>().is_err(), "{text}");
    }
}

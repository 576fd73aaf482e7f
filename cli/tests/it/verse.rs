//! Replays and position codes of 2048verse. The files are made here, by a writer that shares no code with the product.

use serde_json::{Value, json};
use twenty48_shared::games::{Event, Kind, Options, Seed, Setup, Size};
use twenty48_test_support::{Home, Pty};

/// A move, the row and the column of its new tile, the tile, and the bits of its time.
#[derive(Clone, Copy)]
struct Turn(char, u32, u32, u64, u32);

const UNKNOWN_TIME: u32 = 2047;

/// Up to `moves` moves of a game, and its last board and score. Move N takes N milliseconds, but for each tenth.
fn game(size: Size, moves: u32) -> (Vec<Turn>, Value, u64) {
    let options = Options { size: Some(size), ..Options::default() };
    let mut game = Setup::new(Kind::Classic, &options, Seed::from_bits(99)).unwrap().start();
    let board: Vec<Vec<u64>> = serde_json::from_value(json!(game.view())["board"].take()).unwrap();
    let tiles = size.cells().map(|cell| (cell, board[usize::from(cell.0)][usize::from(cell.1)]));
    let mut turns: Vec<_> = tiles
        .filter(|&(_, tile)| tile > 0)
        .map(|(cell, tile)| Turn('u', cell.0.into(), cell.1.into(), tile, UNKNOWN_TIME))
        .collect();
    for number in 1..=moves {
        let (legal, mut events) = (game.legal(), Vec::new());
        let Some(&step) = legal.get(number as usize % legal.len().max(1)) else { break };
        game.play_into(step, &mut events);
        let Some(&Event::Spawn { at, value }) = events.last() else { panic!() };
        let time = if number % 10 == 0 { UNKNOWN_TIME } else { (number % 256) << 3 };
        turns.push(Turn(step.letter(), at.0.into(), at.1.into(), value, time));
    }
    (turns, json!(game.view())["board"].take(), game.score())
}

fn current_form(size: Size, turns: &[Turn]) -> String {
    let digit = |number: u32| match number & 127 {
        low @ ..10 => 0x30 + low,
        low @ ..36 => 0x61 + low - 10,
        low @ ..62 => 0x41 + low - 36,
        low @ ..126 => 0xc0 + low - 62,
        low => [0xa4, 0xbe][low as usize - 126],
    };
    let record = |&Turn(letter, row, col, tile, time): &Turn| {
        let bits =
            "udlr".find(letter).unwrap() as u32 | (tile as u32 / 4) << 2 | col << 4 | row << 7 | time << 10;
        [bits >> 14, bits >> 7, bits].map(|part| char::from_u32(digit(part)).unwrap())
    };
    format!("{size}-1_{}", turns.iter().flat_map(record).collect::<String>())
}

fn older_number(&Turn(letter, row, col, tile, _): &Turn) -> u8 {
    ("urdl".find(letter).unwrap() as u32 * 32 + tile as u32 / 4 * 16 + col * 4 + row) as u8
}

fn older_form(start: &str, turns: &[Turn]) -> String {
    let letters: Vec<char> = (' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()).collect();
    start.chars().chain(turns.iter().map(|turn| letters[usize::from(older_number(turn))])).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| if letter == 'ƒ' { 0x83 } else { u8::try_from(letter).unwrap() }).collect()
}

fn exported(home: &Home) -> Vec<u8> {
    let output = home.command(&["export", "--as", "vrs"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

const FOUR: Size = Size::new(4, 4);

#[test]
fn a_replay_of_any_size_comes_out_as_it_went_in_and_enters_no_table() {
    let home = Home::new();
    for size in [Size::new(2, 4), Size::new(4, 3), FOUR, Size::new(8, 8)] {
        let (turns, board, score) = game(size, 700);
        let file = latin1(&current_form(size, &turns));
        let state = home.json(&["import", &home.write("any-name", &file)]);
        assert_eq!(
            [&state["board"], &state["score"], &state["moves"]],
            [&board, &json!(score), &json!(turns.len() - 2)]
        );
        home.kill_daemon();
        assert_eq!(exported(&home), file, "{size}");
        home.shell("2048 finish && 2048 export | 2048 import -").exits(0);
        assert_eq!(exported(&home), file, "{size}");
        let (listed, known) =
            (home.json(&["list", "--all"])[0].take(), turns.iter().filter(|turn| turn.4 != UNKNOWN_TIME));
        let played_ms: u32 = known.map(|turn| turn.4 >> 3).sum();
        assert_eq!(
            [&listed["origin"], &listed["table"], &listed["played_ms"]],
            [&json!("import"), &Value::Null, &json!(played_ms)]
        );
    }
    assert_eq!(home.shell("ls home/.local/share/2048 | grep -c highscores").out, "0\n");
}

#[test]
fn both_forms_are_read_however_they_were_saved_or_copied() {
    let (home, (turns, board, _)) = (Home::new(), game(FOUR, 300));
    let (current, older) = (current_form(FOUR, &turns), older_form("replay_", &turns));
    let wrapped = |text: &str| {
        text.chars()
            .collect::<Vec<_>>()
            .chunks(70)
            .map(|line| String::from_iter(line) + "\r\n")
            .collect::<String>()
    };
    let code_page = turns.iter().map(older_number).map(|number| number + if number < 95 { 32 } else { 33 });
    let files = [
        current.clone().into_bytes(),
        format!("\u{feff}\n {current} \n").into_bytes(),
        latin1(&wrapped(&current.replace("-1_", "-v2.0_"))),
        format!("\u{feff}{current}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        older.clone().into_bytes(),
        latin1(&(older.clone() + "\n")),
        wrapped(&older).into_bytes(),
        older_form("replay", &turns).into_bytes(),
        older_form("replay:4x4", &turns).into_bytes(),
        b"replay".iter().copied().chain(code_page).collect(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(home.json(&["import", &home.write("game.vrs", file)])["board"], board, "{index}");
    }
    let (turns, board, _) = game(Size::new(3, 3), 300);
    assert_eq!(
        home.feed(&["import", "-", "--json"], older_form("replay_3x3", &turns)).json()["board"],
        board
    );
}

#[test]
fn a_space_or_a_colon_at_the_edge_of_the_older_form_is_a_tile() {
    let home = Home::new();
    let imported = |text: &str| home.feed(&["import", "-", "--json"], text).exits(0).json()["board"].take();
    assert_eq!(imported("replay_2x2 !"), json!([[2, 0], [2, 0]]));
    assert_eq!(imported("replay_2x2%$ \n"), json!([[2, 4], [0, 0]]));
    assert_eq!(imported("replay: ")[2][2], 4);
}

#[test]
fn a_file_in_latin_1_that_would_pass_for_utf_8_is_read_by_its_moves() {
    let home = Home::new();
    let file = latin1(&current_form(FOUR, &[Turn('u', 0, 0, 2, 0), Turn('u', 0, 1, 2, 0)]));
    // The bytes c3 a4 are also one letter of UTF-8. As digits they are a time, and row 6, so the board is 8x8.
    let file = [b"8x8", &file[3..], b"\xc3\xa4", b"2"].concat();
    assert!(std::str::from_utf8(&file).is_ok());
    assert_eq!(home.feed(&["import", "-", "--json"], file).exits(0).json()["board"][6][0], 2);
}

#[test]
fn a_replay_that_does_not_follow_is_refused_with_the_number_of_the_move() {
    let (home, small) = (Home::new(), Size::new(2, 2));
    let start = [Turn('u', 0, 0, 2, 0), Turn('u', 1, 0, 4, 0), Turn('r', 0, 0, 4, 0)];
    let then = |turn: Turn| current_form(small, &[&start[..], &[turn]].concat());
    let (whole, ..) = game(small, 1000);
    let faults = [
        (then(Turn('u', 1, 0, 2, 0)), "move 2: up is blocked".to_owned()),
        (
            then(Turn('d', 1, 1, 2, 0)),
            "move 2: the new tile's cell, in row 2 and column 2, is not empty".into(),
        ),
        (
            then(Turn('d', 0, 2, 2, 0)),
            "move 2: the new tile's cell, in row 1 and column 3, is off the board".into(),
        ),
        (then(Turn('d', 0, 0, 8, 0)), "move 2: the new tile is neither a 2 nor a 4".into()),
        (current_form(small, &start) + "0", "move 2: the replay is cut off".into()),
        (current_form(small, &start) + "0\x1b0", "move 2: '\\u{1b}' is no character".into()),
        (current_form(small, &[start[0], start[0]]), "opening tile 2: ".into()),
        (
            current_form(small, &[&whole[..], &[start[0]]].concat()),
            format!("move {}: up comes after the end", whole.len() - 1),
        ),
        ("4x4-1_".into(), "ends before its two opening tiles".into()),
        ("9x9-1_000001".into(), "too many rows".into()),
        ("replay !€€€€€€".into(), "move 1: '€' is no character".into()),
    ];
    for (file, words) in faults {
        home.feed(&["import", "-"], file).fails(1, &words);
    }
    assert_eq!(home.json(&["list", "--all"]), json!([]));
}

#[test]
fn recorded_tiles_hold_while_the_moves_are_the_recorded_ones_and_then_the_seed_gives_them() {
    let (home, (turns, board, _)) = (Home::new(), game(FOUR, 40));
    home.feed(&["import", "-"], current_form(FOUR, &turns)).exits(0);
    home.ok(&["undo", "10"]);
    assert_eq!(
        home.json(&["move", &turns[32..].iter().map(|turn| turn.0).collect::<String>()])["board"],
        board
    );
    home.ok(&["undo", "10"]);
    let last = home.play_out();
    home.kill_daemon();
    assert_eq!(home.state()["board"], last["board"]);
    let (text, file) = (home.ok(&["export"]), exported(&home));
    assert!(text.contains("format: 2;") && home.read("games/1.jsonl").starts_with("{\"format\":2"));
    for copy in [text.to_uppercase().replace('\n', " ").into_bytes(), file] {
        assert_eq!(home.feed(&["import", "-", "--json"], copy).exits(0).json()["board"], last["board"]);
    }
    home.ok(&["restart"]);
    assert!(
        home.ok(&["export"]).contains("format: 1;")
            && home.read("games/3.jsonl").starts_with("{\"format\":1")
    );
}

#[test]
fn our_own_game_is_exported_with_the_times_of_its_single_moves() {
    let home = Home::new();
    home.shell("2048 new --seed 7 && 2048 move ld && 2048 move r && 2048 move u && 2048 undo && 2048 move l")
        .exits(0);
    let (file, board) = (exported(&home), home.state()["board"].take());
    let is_known: Vec<bool> = file[6..].chunks(3).map(|record| record[0] != 0xbe).collect();
    assert_eq!((&file[..6], &is_known[..]), (&b"4x4-1_"[..], &[false, false, false, false, true, true][..]));
    assert_eq!(home.feed(&["import", "-", "--json"], &file).json()["board"], board);
    assert_eq!(latin1(home.json(&["export", "--as", "vrs"])["text"].as_str().unwrap()), file);
    for (options, words) in [
        (&["--one-merge"][..], "--one-merge"),
        (&["--board", "2 2/. ."], "--board"),
        (&["thermal"], "thermal"),
        (&["snake"], "snake"),
    ] {
        home.ok(&[&["new"], options].concat());
        home.run(&["export", "--as", "vrs"]).fails(2, words);
    }
}

#[test]
fn a_position_code_or_its_link_is_a_board() {
    let home = Home::new();
    let board = |code: &str, size: &[&str]| {
        let board = home.json(&[&["new", "--board", code], size].concat())["board"].take();
        assert_eq!(home.json(&[&["hint", "--board", code], size].concat())["board"], board);
        board
    };
    let rows = json!([[2048, 1024, 2, 0], [0, 4, 0, 0], [0, 0, 0, 0], [0, 0, 0, 65536]]);
    for code in [
        "ba1002000000000g",
        " BA1002000000000G\n",
        "https://2048verse.com/p/ba1002000000000g",
        "2048verse.com/p/ba1002000000000g/?from=chat",
    ] {
        assert_eq!(board(code, &[]), rows, "{code}");
    }
    assert_eq!(board("12000003", &[]), json!([[2, 4, 0, 0], [0, 0, 0, 8]]));
    assert_eq!(board("12000003", &["--size", "4x2"]), json!([[2, 4], [0, 0], [0, 0], [0, 8]]));
    assert_eq!(board("120000003", &[]), json!([[2, 4, 0], [0, 0, 0], [0, 0, 8]]));
    assert_eq!(board("120000000003", &[]).as_array().unwrap().len(), 3);
    home.run(&["new", "--board", "2048"]).fails(2, "has 4 cells, which is no usual size");
    home.run(&["new", "--board", "12000003", "--size", "3"]).fails(2, "has 8 cells, but --size 3x3 has 9");
}

fn leb128(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    [bytes, vec![number as u8]].concat()
}

/// A record of RPL1. A board of more than 16 cells needs the long one.
fn binary_move(size: Size, &Turn(letter, row, col, tile, time): &Turn) -> Vec<u8> {
    let (direction, cell, four) =
        ("urdl".find(letter).unwrap() as u8, (row * u32::from(size.cols) + col) as u8, tile as u8 / 4);
    let start = if size.rows * size.cols > 16 {
        vec![133, direction, cell, four]
    } else {
        vec![direction | cell << 2 | four << 6]
    };
    [start, leb128(if time == UNKNOWN_TIME { u32::MAX } else { time >> 3 }.into())].concat()
}

/// `more` follows the moves.
fn binary_form(size: Size, turns: &[Turn], more: &[u8]) -> Vec<u8> {
    let is_wide = size.rows * size.cols > 16;
    let mut bytes = [&b"RPL1"[..], &[size.rows << 4 | size.cols, if is_wide { 9 } else { 0 }, 2]].concat();
    bytes.extend(if is_wide { leb128(1_790_000_000_000) } else { Vec::new() });
    for &Turn(_, row, col, tile, _) in &turns[..2] {
        let (cell, four) = ((row * u32::from(size.cols) + col) as u8, tile as u8 / 4);
        bytes.push(if is_wide { 2 * cell + four } else { cell | four << 4 });
    }
    bytes.extend(
        turns[2..].iter().flat_map(|turn| binary_move(size, turn)).chain(more.iter().copied()).chain([132]),
    );
    with_checksum(bytes)
}

fn with_checksum(bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes).to_le_bytes();
    [bytes, checksum.into()].concat()
}

fn checkpoint(board: &Value) -> Vec<u8> {
    let rows: Vec<Vec<u64>> = serde_json::from_value(board.clone()).unwrap();
    let bits = rows
        .concat()
        .iter()
        .rev()
        .fold(0u128, |bits, tile| bits << 5 | u128::from(tile.checked_ilog2().unwrap_or(0)));
    [&[130], &bits.to_le_bytes()[..10]].concat()
}

#[test]
fn the_binary_form_and_its_base64_text_give_the_game_of_the_current_form() {
    for size in [FOUR, Size::new(3, 4), Size::new(5, 6)] {
        let (home, (turns, ..)) = (Home::new(), game(size, 200));
        home.write("game.vrs", binary_form(size, &turns, b"\x83\x02\x04pow2"));
        home.shell("{ printf '\\n REPLAY_v1RPL_B64_'; base64 game.vrs; } | sed 's/$/\\r/' > copied.txt")
            .exits(0);
        for file in ["game.vrs", "copied.txt"] {
            assert_eq!(home.ok(&["replay", file, "--json"]).lines().count(), turns.len() - 1);
            assert_eq!(home.json(&["import", file])["assisted"], false);
            assert_eq!(exported(&home), latin1(&current_form(size, &turns)), "{size} {file}");
        }
    }
    let home = Home::new();
    assert_eq!(
        home.json(&["review", &home.write("short", binary_form(FOUR, &game(FOUR, 9).0, &[]))])["moves"],
        9
    );
}

#[test]
fn the_binary_forms_undos_are_followed_and_its_checkpoints_are_checked() {
    let (home, (turns, board, _), (_, earlier, _)) = (Home::new(), game(FOUR, 9), game(FOUR, 6));
    let import = |file: Vec<u8>| home.run(&["import", &home.write("game.vrs", file), "--json"]);
    let undos =
        [&checkpoint(&board)[..], &[128, 1, 129, 2, 1], &checkpoint(&earlier), &binary_move(FOUR, &turns[8])]
            .concat();
    let state = import(binary_form(FOUR, &turns, &undos)).exits(0).json();
    assert_eq!([&state["board"], &state["assisted"]], [&game(FOUR, 7).1, &json!(true)]);
    assert_eq!(home.json(&["list"])[0]["played_ms"], (1..=9).sum::<u32>() + 2 + 7);

    let from_checkpoint = |board: &Value| {
        with_checksum(
            [&b"RPL1\x44\0\0"[..], &checkpoint(board), &binary_move(FOUR, &turns[2]), &[132]].concat(),
        )
    };
    assert_eq!(import(from_checkpoint(&game(FOUR, 0).1)).exits(0).json()["board"], game(FOUR, 1).1);
    let whole = binary_form(FOUR, &turns, &[]);
    for (file, words) in [
        (from_checkpoint(&board), "does not start with two new tiles"),
        (binary_form(FOUR, &turns, &checkpoint(&earlier)), "after move 9, the replay's checkpoint"),
        (binary_form(FOUR, &turns, &[129, 10, 1]), "past the start"),
        (binary_form(FOUR, &turns, &[133, 4, 0, 0, 1]), "move 10: its direction belongs to other rules"),
        (binary_form(FOUR, &turns, &[131, 1, 99]), "cut off"),
        (whole[..whole.len() - 1].into(), "checksum"),
    ] {
        import(file).fails(1, words);
    }
}

#[test]
fn a_replay_that_is_printed_on_a_terminal_can_be_copied_and_imported() {
    let (home, (turns, board, _)) = (Home::new(), game(FOUR, 100));
    home.ok(&["import", &home.write("game.vrs", current_form(FOUR, &turns))]);
    let mut pty = Pty::open(&home, &["export", "--as", "vrs"]);
    assert_eq!(pty.exit_code(), Some(0));
    assert_eq!(Home::new().feed(&["import", "-", "--json"], pty.text()).exits(0).json()["board"], board);
}

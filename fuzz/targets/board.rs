//! `--board` and `--heat`, split by `;`, and a few moves on what they give.

#![no_main]

use twenty48_shared::games::{Kind, Matrix, Options, Seed, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split(';').map(|part| part.parse::<Matrix>().ok());
    let options = Options { board: parts.next().flatten(), heat: parts.next().flatten(), ..Options::default() };
    if let Some(board) = &options.board {
        assert_eq!(board.to_string().parse().as_ref(), Ok(board));
    }
    for kind in [Kind::Classic, Kind::Thermal] {
        let Ok(setup) = Setup::new(kind, &options, Seed::from_bits(1)) else { continue };
        let mut game = setup.start();
        for &step in kind.moves().iter().cycle().take(12) {
            assert_eq!(game.legal().contains(&step), game.play(step));
        }
    }
});

//! Learns one network, such as `3x4` or `4x4-endgame`, by self-play. The same number of rounds gives the same weights.
//!
//! `cargo run --release --example learn -- NETWORK ROUNDS CHECKPOINT shared/src/coach/network/weights.bin`
//!
//! The checkpoint is written after each round, and a run goes on from it if it is there. The weights are written once
//! there are ROUNDS in all; those of the other networks stay as they are.

use std::error::Error;
use std::fs;
use std::path::Path;

use twenty48_shared::coach::training::Training;
use twenty48_shared::files;

const MOVES_A_ROUND: usize = 20_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [network, rounds, checkpoint, weights] = arguments.as_slice() else {
        return Err("usage: learn NETWORK ROUNDS CHECKPOINT WEIGHTS".into());
    };
    let (rounds, checkpoint) = (rounds.parse::<u32>()?, std::path::absolute(checkpoint)?);
    let saved = checkpoint.exists().then(|| fs::read(&checkpoint)).transpose()?;
    let mut training = Training::new(network, saved.as_deref())?;
    while training.rounds() < rounds {
        let moves = training.round(MOVES_A_ROUND);
        println!("round {}: {moves:.0} moves a game without search", training.rounds());
        files::replace(&checkpoint, &training.checkpoint())?;
    }
    let mut file = if Path::new(weights).exists() { fs::read(weights)? } else { Vec::new() };
    training.store(&mut file);
    Ok(fs::write(weights, file)?)
}

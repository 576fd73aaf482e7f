//! Makes the coach's weights by self-play, and measures how exact they are. `CONTRIBUTING.md` has the recipes.

mod health;
mod network;
mod noise;

use std::error::Error;
use std::path::Path;

const USAGE: &str = "usage: train network SIZE FILE | train health KIND | train noise KIND SIZE";

/// Tuning plays only the seeds from here up, which leaves all others for measuring. A network's learner uses no seeds.
const FIRST_SEED: u64 = 1 << 52;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["network", size, file] => network::train(size.parse()?, Path::new(file)),
        ["health", kind] => health::tune(kind.parse()?),
        ["noise", kind, size] => noise::measure(kind.parse()?, size.parse()?),
        _ => Err(USAGE.into()),
    }
}

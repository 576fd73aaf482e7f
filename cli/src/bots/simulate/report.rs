//! The figures of a run, as `--json` prints them.

use serde::Serialize;
use twenty48_shared::games::Setup;

use super::game::GameResult;
use super::statistics::{Estimate, median};
use super::workers::{BotResults, Results};
use crate::args::Simulate;

/// What a bot is judged by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Metric {
    Score,
    /// In a game against the computer.
    ShareOfWins,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    /// The first bot's.
    pub(super) games: &'a [GameResult],
    pub(super) moves_per_second: f64,
    pub(super) threads: u64,
    pub(super) bots: Vec<BotReport<'a>>,
    #[serde(skip)]
    pub(super) metric: Metric,
}

#[derive(Serialize)]
pub(super) struct BotReport<'a> {
    pub(super) command: String,
    /// `None` before its first game has ended.
    #[serde(flatten)]
    pub(super) estimate: Option<Estimate>,
    pub(super) median: Option<f64>,
    pub(super) ms_per_move: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) difference: Option<Difference>,
    /// The share of games that it has won.
    pub(super) wins: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wins_difference: Option<Difference>,
    pub(super) games: &'a [GameResult],
    #[serde(skip)]
    pub(super) sorted_scores: Vec<u64>,
}

/// This bot's result less the first bot's, over the seeds that both have played.
#[derive(Serialize)]
pub(super) struct Difference {
    #[serde(flatten)]
    pub(super) estimate: Estimate,
    pub(super) pairs: usize,
    /// In how many of them the results differ.
    #[serde(skip)]
    pub(super) differing: usize,
}

impl Metric {
    fn of(self, game: &GameResult) -> f64 {
        match self {
            Self::Score => game.score as f64,
            Self::ShareOfWins => f64::from(game.won),
        }
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &Simulate, first: &Setup, results: &'a Results) -> Self {
        let metric = if first.options().vs.is_some() { Metric::ShareOfWins } else { Metric::Score };
        let games = results.bots.first().map_or(&[][..], |bot| &bot.games);
        let mut bots: Vec<_> = args
            .bots
            .iter()
            .zip(&results.bots)
            .map(|(command, bot)| BotReport::new(command.to_string(), bot, metric))
            .collect();
        for bot in bots.iter_mut().skip(1) {
            bot.difference = difference(games, bot.games, metric);
            bot.wins_difference = difference(games, bot.games, Metric::ShareOfWins);
        }
        let moves: u64 = bots.iter().flat_map(|bot| bot.games).map(|game| game.moves).sum();
        let moves_per_second = (moves as f64 / results.time.as_secs_f64()).round();
        Self { games, moves_per_second, threads: results.threads, bots, metric }
    }

    pub(super) fn has_failures(&self) -> bool {
        self.bots.iter().flat_map(|bot| bot.games).any(|game| game.failure.is_some())
    }
}

impl<'a> BotReport<'a> {
    fn new(command: String, BotResults { games, thinking_time, .. }: &'a BotResults, metric: Metric) -> Self {
        let mut sorted_scores: Vec<_> = games.iter().map(|game| game.score).collect();
        sorted_scores.sort_unstable();
        let wins = Estimate::of_share(games.iter().filter(|game| game.won).count(), games.len());
        let (estimate, median) = match metric {
            Metric::Score => {
                (Estimate::of_mean(games.iter().map(|game| metric.of(game))), median(&sorted_scores))
            }
            Metric::ShareOfWins => (wins, None),
        };
        let ms_per_move = (thinking_time.moves > 0)
            .then(|| thinking_time.total.as_secs_f64() * 1000.0 / thinking_time.moves as f64);
        Self {
            command,
            estimate,
            median,
            ms_per_move,
            difference: None,
            wins,
            wins_difference: None,
            games,
            sorted_scores,
        }
    }
}

/// Both lists are in the order of their seeds.
fn difference(first: &[GameResult], other: &[GameResult], metric: Metric) -> Option<Difference> {
    let differences = other.iter().filter_map(|game| {
        let same_seed = first.binary_search_by_key(&game.seed, |game| game.seed).ok()?;
        Some(metric.of(game) - metric.of(&first[same_seed]))
    });
    let pairs = differences.clone().count();
    let differing = differences.clone().filter(|&value| value != 0.0).count();
    let estimate = Estimate::of_mean(differences)?;
    let estimate = if metric == Metric::ShareOfWins { estimate.widened_for_wins(pairs) } else { estimate };
    Some(Difference { estimate, pairs, differing })
}

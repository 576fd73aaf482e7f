//! Means, and how far luck may have moved them.

use distrs::StudentsT;
use serde::Serialize;

/// 95% of a normal distribution lie within so many standard deviations.
const Z: f64 = 1.959_964;
/// With fewer pairs that differ, even a bot that wins all of them does so by luck more than one time in twenty.
pub(super) const MIN_DIFFERING_PAIRS: usize = 6;

/// A mean with its 95% interval. A single value has no interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Better,
    Worse,
    MayBeLuck,
    TooFewGames,
}

impl Estimate {
    /// By Student's t.
    pub(super) fn of_mean(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = values.clone().count() as f64;
        if count == 0.0 {
            return None;
        }
        let mean = values.clone().sum::<f64>() / count;
        let margin = (count > 1.0).then(|| {
            let degrees_of_freedom = count - 1.0;
            let variance =
                values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / degrees_of_freedom;
            StudentsT::ppf(0.975, degrees_of_freedom) * (variance / count).sqrt()
        });
        Some(Self { mean, low: margin.map(|margin| mean - margin), high: margin.map(|margin| mean + margin) })
    }

    /// By Wilson's interval, which stays between 0 and 1 and is not empty when all games or none are won.
    pub(super) fn of_share(successes: usize, count: usize) -> Option<Self> {
        if count == 0 {
            return None;
        }
        let count = count as f64;
        let share = successes as f64 / count;
        let shrinkage = Z * Z / count;
        let centre = (share + shrinkage / 2.0) / (1.0 + shrinkage);
        let margin = Z * (share * (1.0 - share) / count + shrinkage / 4.0 / count).sqrt() / (1.0 + shrinkage);
        Some(Self {
            mean: share,
            low: Some((centre - margin).clamp(0.0, share)),
            high: Some((centre + margin).clamp(share, 1.0)),
        })
    }

    /// For a mean of so many differences between wins and losses. Those come in whole steps, so Student's interval is
    /// too narrow by about one of them.
    pub(super) fn widened_for_wins(self, pairs: usize) -> Self {
        let step = 1.0 / pairs as f64;
        Self {
            low: self.low.map(|low| (low - step).max(-1.0)),
            high: self.high.map(|high| (high + step).min(1.0)),
            ..self
        }
    }

    /// For a mean of differences, of which so many are not 0.
    pub(super) fn verdict(self, differing_pairs: usize) -> Verdict {
        match self.low.zip(self.high).filter(|_| differing_pairs >= MIN_DIFFERING_PAIRS) {
            None => Verdict::TooFewGames,
            Some((low, _)) if low > 0.0 => Verdict::Better,
            Some((_, high)) if high < 0.0 => Verdict::Worse,
            Some(_) => Verdict::MayBeLuck,
        }
    }
}

pub(super) fn median(sorted: &[u64]) -> Option<f64> {
    let lower = sorted[sorted.len().checked_sub(1)? / 2];
    let upper = sorted[sorted.len() / 2];
    Some((lower as f64 + upper as f64) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_intervals_hold_the_true_mean_in_95_of_100_runs() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |estimate: Option<Estimate>, truth| {
            estimate.is_some_and(|e| e.low < Some(truth) && Some(truth) < e.high)
        };
        let mut means = 0;
        let mut shares = 0;
        for _ in 0..4000 {
            let values: Vec<_> = (0..10).map(|_| rng.f64() + rng.f64() + rng.f64()).collect();
            means += u32::from(covers(Estimate::of_mean(values.into_iter()), 1.5));
            shares +=
                u32::from(covers(Estimate::of_share((0..200).filter(|_| rng.f64() < 0.3).count(), 200), 0.3));
        }
        assert!((3740..3860).contains(&means) && (3740..3860).contains(&shares), "{means} {shares}");
    }

    #[test]
    fn the_verdict_on_wins_agrees_with_the_exact_sign_test_at_its_border() {
        for (won, lost, is_significant) in
            [(5, 0, false), (6, 0, true), (7, 1, false), (8, 1, true), (14, 6, false), (15, 5, true)]
        {
            let differences = [vec![1.0; won], vec![-1.0; lost], vec![0.0; 200 - won - lost]].concat();
            let estimate = Estimate::of_mean(differences.into_iter()).unwrap().widened_for_wins(200);
            assert_eq!(estimate.verdict(won + lost) == Verdict::Better, is_significant, "{won} to {lost}");
        }
    }

    #[test]
    fn a_few_equal_differences_are_not_called_more_than_luck() {
        let verdict = |pairs| Estimate::of_mean(std::iter::repeat_n(1.0, pairs)).unwrap().verdict(pairs);
        assert_eq!([1, 5, 6].map(verdict), [Verdict::TooFewGames, Verdict::TooFewGames, Verdict::Better]);
    }
}

//! All that the learner knows. A run that is taken up from it ends as it would have without the break.

use serde::{Deserialize, Serialize};

use super::starts::Starts;
use crate::coach::network::layout::Layout;
use crate::coach::random::Random;

/// Its file is this as a line of JSON, and then the weights and their errors as raw numbers.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) rounds: u32,
    pub(super) starts: Starts,
    pub(super) random: Random,
    #[serde(skip)]
    pub(super) weights: Vec<f32>,
    /// For each weight the sum of its errors, and of their sizes. It learns quickly while they agree in sign, and
    /// settles once they cancel.
    #[serde(skip)]
    pub(super) errors: Vec<[f32; 2]>,
}

impl Checkpoint {
    pub(super) fn new(layout: &Layout) -> Self {
        let count = layout.weight_count(&layout.learned_tuples());
        let (weights, errors) = (vec![0.0; count], vec![[0.0; 2]; count]);
        Self { rounds: 0, starts: Starts::new(layout), random: Random::new(), weights, errors }
    }

    /// `None` if the bytes are no checkpoint of this layout.
    pub(super) fn from_bytes(layout: &Layout, bytes: &[u8]) -> Option<Self> {
        let (json, numbers) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let mut numbers: Vec<f32> =
            numbers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let count =
            Some(layout.weight_count(&layout.learned_tuples())).filter(|count| 3 * count == numbers.len())?;
        let errors = numbers.split_off(count).as_chunks().0.to_vec();
        Some(Self { weights: numbers, errors, ..serde_json::from_slice(json).ok()? })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).unwrap_or_default();
        bytes.push(b'\n');
        bytes.extend(
            self.weights.iter().chain(self.errors.as_flattened()).flat_map(|number| number.to_le_bytes()),
        );
        bytes
    }
}

//! The learner's whole state. A run that resumes from it ends as it would have without the break.

use serde::{Deserialize, Serialize};
use twenty48_shared::coach::internals::Random;

use super::recipe::Recipe;
use super::stages::Stages;

/// Its file is this as a line of JSON, and then the weights and their errors as raw numbers.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) rounds: u32,
    pub(super) stages: Stages,
    pub(super) random: Random,
    #[serde(skip)]
    pub(super) weights: Vec<f32>,
    /// For each weight, the sum of its errors and of their absolute values. Their ratio is the weight's learning rate
    /// (temporal coherence): it learns quickly while its errors agree in sign, and settles once they cancel.
    #[serde(skip)]
    pub(super) errors: Vec<[f32; 2]>,
}

impl Checkpoint {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let count = recipe.weight_count();
        let weights = vec![0.0; count];
        let errors = vec![[0.0; 2]; count];
        Self { rounds: 0, stages: Stages::new(recipe.layout), random: Random::default(), weights, errors }
    }

    /// `None` if the bytes are no checkpoint of this network.
    pub(super) fn from_bytes(recipe: &Recipe, bytes: &[u8]) -> Option<Self> {
        let (json, numbers) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let mut numbers: Vec<f32> =
            numbers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let count = Some(recipe.weight_count()).filter(|count| 3 * count == numbers.len())?;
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

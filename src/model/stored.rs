//! Prediction with a model that was stored as plain data.

use super::ModelCache;
use crate::{ArgumentError, Result, Scene};
use kernel_methods::model::TaskWeights;
use kernel_methods::{Predictor, Task};

/// The predictor with these weights on the scene's points. `weights` has `alpha` and `bias` of each binary model,
/// or one such pair for two classes and for regression.
pub fn restore_predictor(scene: &Scene, weights: &[(Vec<f64>, f64)]) -> Result<Predictor> {
    let (config, mut cache) = (scene.config(), ModelCache::default());
    let trainer = cache.get_trainer(config)?;
    let dataset = trainer.dataset();
    let tasks = Task::list(dataset.targets(), dataset.training_indices(), config.fit.multiclass);
    let is_valid = |(alpha, bias): &(Vec<f64>, f64)| {
        alpha.len() == dataset.point_count() && alpha.iter().chain([bias]).all(|weight| weight.is_finite())
    };
    if weights.len() != tasks.len() || !weights.iter().all(is_valid) {
        return Err(ArgumentError::WeightCount { point_count: dataset.point_count() }.into());
    }
    let weights: Vec<_> = tasks
        .into_iter()
        .zip(weights)
        .map(|(task, (alpha, bias))| TaskWeights { task, alpha, bias: *bias })
        .collect();
    Ok(Predictor::new(trainer.kernel(), dataset, &weights, config.fit.tie)?)
}

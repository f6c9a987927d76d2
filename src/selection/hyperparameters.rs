//! Which hyperparameters the sweep and the grid vary, and through which values.

use crate::scene::{KernelName, Key, LearnerName, Scene, Stage};
use kernel_methods::Dataset;
use kernel_methods::numeric::{compute_range, round_to_significant_digits};

const SWEEP_INTERVAL_COUNT: u32 = 20;
/// The fraction of the epochs' slider that is swept: up to 200 epochs.
const EPOCHS_SWEEP_FRACTION: f64 = 0.5753;

/// The hyperparameters that affect the scene's model: the kernel's main one, its others, and then the learner's.
pub(crate) fn list_tunable_keys(scene: &Scene) -> Vec<Key> {
    let learner = scene.get_learner();
    let mut keys: Vec<Key> =
        scene.get_hyperparameter_names().into_iter().filter_map(Key::from_name).collect();
    if matches!(learner, LearnerName::Svm | LearnerName::Svr)
        && scene.config().kernel.name == KernelName::Linear
    {
        // The bias absorbs a constant that is added to K.
        keys.clear();
    }
    keys.extend(match learner {
        LearnerName::Perceptron | LearnerName::Averaged => &[Key::Epochs][..],
        LearnerName::Svm => &[Key::C],
        LearnerName::Svr => &[Key::C, Key::Epsilon],
        LearnerName::Ridge | LearnerName::Gp => &[Key::Ridge],
    });
    keys
}

/// What a search over `keys` depends on, so that setting them from its chart does not restart it.
pub(crate) fn clear_hyperparameters(scene: &Scene, keys: &[Key]) -> Scene {
    let changes: Vec<_> = keys.iter().chain(&[Key::Step]).map(|&key| (key, None)).collect();
    let scene = scene.select_stage_keys(Stage::Model, &[Key::Sweep, Key::Grid, Key::Folds]);
    scene.change(&changes).expect("every hyperparameter has a default")
}

/// About twenty values along the key's slider.
pub(crate) fn list_sweep_values(key: Key, dataset: &Dataset) -> Vec<f64> {
    let fraction = if key == Key::Epochs { EPOCHS_SWEEP_FRACTION } else { 1.0 };
    let positions =
        (0..=SWEEP_INTERVAL_COUNT).map(|step| fraction * f64::from(step) / f64::from(SWEEP_INTERVAL_COUNT));
    let scale = get_data_scale(key, dataset);
    let mut values: Vec<f64> = positions
        .map(|position| round_to_significant_digits(scale * key.interpolate_slider_value(position), 2))
        .collect();
    values.dedup();
    values
}

/// Up to thirteen round values, in ascending order.
pub(crate) fn list_grid_values(key: Key, dataset: &Dataset) -> Vec<f64> {
    let list_half_decades = |first_exponent: f64, count: u32| {
        (0..count).map(|step| libm::exp10(first_exponent + f64::from(step) / 2.0)).collect()
    };
    let values: Vec<f64> = match key {
        Key::Gamma => list_half_decades(-3.0, 13),
        Key::C => list_half_decades(-2.0, 13),
        Key::Ridge => list_half_decades(-4.0, 13),
        Key::Epsilon => list_half_decades(-3.0, 7),
        Key::Epochs => vec![1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0],
        Key::Degree => (1..=9).map(f64::from).collect(),
        Key::Coef0 => vec![0.0, 0.1, 0.2, 0.5, 1.0, 2.0, 4.0],
        _ => unreachable!("{} is not a hyperparameter", key.name()),
    };
    let scale = get_data_scale(key, dataset);
    values.into_iter().map(|value| round_to_significant_digits(scale * value, 1)).collect()
}

/// The power of ten by which the data's units shift the useful range of `key`. The range stays within its limits.
fn get_data_scale(key: Key, dataset: &Dataset) -> f64 {
    let targets = dataset.targets();
    let (low, high) = compute_range(dataset.training_indices().iter().map(|&index| targets.value(index)));
    let target_scale = if targets.is_real() && high > low { (high - low) / 2.0 } else { 1.0 };
    let (scale, min_exponent, max_exponent) = match key {
        Key::Gamma => (dataset.compute_scale_gamma(), -9.0, 3.0),
        Key::C => (target_scale, -4.0, 5.0),
        Key::Epsilon => (target_scale, -12.0, 12.0),
        _ => return 1.0,
    };
    libm::exp10(libm::log10(scale).trunc().clamp(min_exponent, max_exponent))
}

//! Choosing and judging a scene's model: cross-validation, grid search and calibration.

mod calibration;
mod hyperparameters;

pub use calibration::{Calibration, compute_calibration};
pub(crate) use calibration::{HoldoutScores, fit_calibration};
pub(crate) use hyperparameters::{
    clear_hyperparameters, list_grid_values, list_sweep_values, list_tunable_keys,
};

use crate::error::EvaluationError;
use crate::scene::{HYPERPARAMETERS, Key, ModelConfig, Scene, Value, compute_scale_gamma};
use crate::{Error, Result};
use kernel_methods::selection::{self, Candidate, Folds, GridSearch};
use kernel_methods::{Dataset, Learner, Scheduler};
use serde::{Serialize, Serializer};
use std::sync::Arc;

/// The number of folds where neither the call nor the scene gives one.
pub const DEFAULT_FOLD_COUNT: usize = 5;
pub const MAX_GRID_CELLS: usize = 2500;

/// How the training points are split.
#[derive(Debug, Clone, PartialEq)]
pub enum FoldChoice {
    /// This many folds, drawn from each class by the scene's `seed`.
    Count(usize),
    /// The fold index of every point.
    Assignments(Vec<usize>),
}

impl FoldChoice {
    /// The scene's `folds`, or else the default.
    pub fn from_scene(scene: &Scene) -> Self {
        let count = scene.get_number(Key::Folds) as usize;
        Self::Count(if count == 0 { DEFAULT_FOLD_COUNT } else { count })
    }

    pub(crate) fn build_folds(&self, scene: &Scene, dataset: &Dataset) -> Result<Folds> {
        Ok(match self {
            Self::Count(count) => Folds::stratify(dataset, *count, scene.get_number(Key::Seed) as u32)?,
            Self::Assignments(assignments) => Folds::from_assignments(dataset, assignments)?,
        })
    }
}

/// How training ended, from the best outcome to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FitStatus {
    Converged,
    /// A perceptron made all the epochs that it was given. That is the model that was requested.
    EpochLimit,
    /// A solver ran out of iterations, so its weights are not the model that was requested.
    Unconverged,
    Failed,
}

impl FitStatus {
    pub(crate) fn new(learner: &Learner, is_converged: bool) -> Self {
        match learner {
            _ if is_converged => Self::Converged,
            Learner::Perceptron(_) => Self::EpochLimit,
            _ => Self::Unconverged,
        }
    }

    /// The status of a finished candidate of a search.
    pub(crate) fn from_outcome(
        learner: &Learner,
        outcome: &kernel_methods::Result<selection::CrossValidation>,
    ) -> Self {
        outcome.as_ref().map_or(Self::Failed, |validation| Self::new(learner, validation.is_converged))
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CrossValidation {
    /// Each fold's accuracy, or its RMSE for regression.
    pub scores: Vec<f64>,
    pub mean: f64,
    pub status: FitStatus,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct GridScores {
    /// The mean score of each pair, with a row for each value of the first key. It is missing where the status is
    /// `unconverged` or `failed`.
    pub scores: Vec<Vec<Option<f64>>>,
    pub statuses: Vec<Vec<FitStatus>>,
    /// The two values with the best score. The first pair wins a tie.
    #[cfg_attr(feature = "typescript", tsify(type = "Pick<Scene, NonNullable<Scene['sweep']>> | null"))]
    pub best: Option<Settings>,
}

/// Two hyperparameters with their values.
#[derive(Debug, PartialEq)]
pub struct Settings(pub [(Key, f64); 2]);

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.map(|(key, value)| (key.name(), value)))
    }
}

/// The score on each fold of a model trained on the other folds. Held-out points play no part.
pub fn cross_validate(scene: &Scene, folds: &FoldChoice) -> Result<CrossValidation> {
    let dataset = Arc::new(scene.config().data.build_dataset()?);
    let folds = folds.build_folds(scene, &dataset)?;
    let candidate = build_candidate(scene.config(), &dataset, compute_scale_gamma(&dataset))?;
    let validation = Scheduler::block_on(async |scheduler| {
        selection::cross_validate(&dataset, &folds, &candidate, scheduler).await
    })?;
    let status = FitStatus::new(&candidate.params.learner, validation.is_converged);
    Ok(CrossValidation { mean: validation.compute_mean(), scores: validation.scores, status })
}

/// Cross-validates every pair of values. `grid` has two hyperparameters' names, each with a list of values.
pub fn search_grid(
    scene: &Scene,
    grid: &[(impl AsRef<str>, Value)],
    folds: &FoldChoice,
) -> Result<GridScores> {
    let [first, second] = grid else {
        return Err(EvaluationError::GridKeyCount { key_count: grid.len() }.into());
    };
    let axes = [parse_axis(first.0.as_ref(), &first.1)?, parse_axis(second.0.as_ref(), &second.1)?];
    let dataset = Arc::new(scene.config().data.build_dataset()?);
    let mut search = build_grid_search(scene, &dataset, &axes, folds)?;
    Scheduler::block_on(async |scheduler| search.run(scheduler).await)?;

    let outcomes: Vec<_> = search.outcomes().iter().flatten().collect();
    if let Some(Err(error)) = outcomes.first().filter(|_| outcomes.iter().all(|outcome| outcome.is_err())) {
        return Err(error.clone().into());
    }
    let learner = &scene.config().fit.learner;
    let statuses: Vec<_> = outcomes.iter().map(|outcome| FitStatus::from_outcome(learner, outcome)).collect();
    let scores: Vec<_> = (0..outcomes.len()).map(|index| search.compute_mean(index)).collect();
    let row_length = axes[1].1.len();
    let [(first_key, first_values), (second_key, second_values)] = &axes;
    let get_settings = |index: usize| {
        Settings([
            (*first_key, first_values[index / row_length]),
            (*second_key, second_values[index % row_length]),
        ])
    };
    Ok(GridScores {
        scores: scores.chunks(row_length).map(<[_]>::to_vec).collect(),
        statuses: statuses.chunks(row_length).map(<[_]>::to_vec).collect(),
        best: search.find_best().map(get_settings),
    })
}

/// A search with one candidate for each pair of values. The second key varies fastest.
pub(crate) fn build_grid_search(
    scene: &Scene,
    dataset: &Arc<Dataset>,
    [(first_key, first_values), (second_key, second_values)]: &[(Key, Vec<f64>); 2],
    folds: &FoldChoice,
) -> Result<GridSearch> {
    let cell_count = first_values.len() * second_values.len();
    if cell_count > MAX_GRID_CELLS {
        return Err(EvaluationError::GridTooLarge { cell_count }.into());
    }
    let (scale_gamma, mut candidates) = (compute_scale_gamma(dataset), Vec::new());
    for &first in first_values {
        for &second in second_values {
            let cell =
                scene.change(&[(*first_key, Some(first.into())), (*second_key, Some(second.into()))])?;
            candidates.push(build_candidate(cell.config(), dataset, scale_gamma)?);
        }
    }
    Ok(GridSearch::new(dataset.clone(), folds.build_folds(scene, dataset)?, candidates))
}

fn build_candidate(config: &ModelConfig, dataset: &Dataset, scale_gamma: f64) -> Result<Candidate> {
    let kernel = config.kernel.build_kernel(dataset.feature_count(), scale_gamma)?;
    Ok(Candidate { kernel, params: config.fit.clone() })
}

fn parse_axis(name: &str, values: &Value) -> Result<(Key, Vec<f64>)> {
    let key = (Key::from_name(name).filter(|_| HYPERPARAMETERS.contains(&name)))
        .ok_or_else(|| Error::from(EvaluationError::NotHyperparameter { name: name.into() }))?;
    if values.as_list().is_empty() {
        return Err(EvaluationError::NoGridValues { key }.into());
    }
    let parse_value = |value| Ok(key.spec().value_type.validate(name, value)?.as_number());
    Ok((key, values.as_list().iter().map(parse_value).collect::<Result<_>>()?))
}

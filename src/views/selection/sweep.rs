//! The same scene trained at many values of one hyperparameter.

use crate::scene::{Key, Scene, Stage};
use crate::selection::{FitStatus, FoldChoice, clear_hyperparameters, list_sweep_values, list_tunable_keys};
use crate::views::{CacheKey, Context, View};
use crate::{ErrorKind, ModelCache, Result};
use kernel_methods::Scheduler;
use kernel_methods::selection::{Candidate, Folds, cross_validate, find_best_score};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SweepView {
    #[cfg_attr(feature = "typescript", tsify(type = "NonNullable<Scene['sweep']>"))]
    pub key: &'static str,
    /// The hyperparameters of this model.
    #[cfg_attr(feature = "typescript", tsify(type = "NonNullable<Scene['sweep']>[]"))]
    pub available_keys: Vec<&'static str>,
    pub values: Vec<f64>,
    pub is_logarithmic: bool,
    pub is_regression: bool,
    pub training_count: usize,
    /// One for each of the values that have been tried so far.
    pub trials: Vec<SweepTrial>,
    /// The trial with the best cross-validated score.
    pub best_index: Option<usize>,
}

/// Each score is an accuracy or an RMSE. There is none unless training gave the requested model.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SweepTrial {
    pub value: f64,
    pub status: FitStatus,
    pub training: Option<f64>,
    pub holdout: Option<f64>,
    pub validation: Option<f64>,
    pub support_count: Option<usize>,
}

impl SweepTrial {
    fn without_scores(value: f64, status: FitStatus) -> Self {
        Self { value, status, training: None, holdout: None, validation: None, support_count: None }
    }
}

/// The scene's `sweep` if the model has that hyperparameter, or else its main one.
fn select_key(scene: &Scene) -> Key {
    let available = list_tunable_keys(scene);
    Key::from_name(scene.get_text(Key::Sweep)).filter(|key| available.contains(key)).unwrap_or(available[0])
}

pub(in crate::views) fn get_cache_key(scene: &Scene) -> CacheKey {
    let fixed = clear_hyperparameters(scene, &[select_key(scene)]);
    CacheKey::new(&fixed, Stage::Model, &[Key::Sweep, Key::Folds, Key::Seed])
}

pub(in crate::views) async fn compute(context: Context<'_>) -> Result<SweepView> {
    let Context { scene, model, cache, scheduler, preview, .. } = context;
    let (key, dataset) = (select_key(scene), model.dataset());
    let values = list_sweep_values(key, dataset);
    let has_folds = scene.get_number(Key::Folds) != 0.0;
    let folds = has_folds.then(|| FoldChoice::from_scene(scene).build_folds(scene, dataset)).transpose()?;
    let trials = cache.sweep.get_or_try_insert_with(get_cache_key(scene), || Result::Ok(Vec::new()))?;
    let mut models = ModelCache::default();
    loop {
        let view = SweepView {
            key: key.name(),
            available_keys: list_tunable_keys(scene).into_iter().map(Key::name).collect(),
            values: values.clone(),
            is_logarithmic: key.spec().slider.is_some_and(|slider| slider.log),
            is_regression: scene.is_regression(),
            training_count: dataset.training_indices().len(),
            trials: trials.clone(),
            best_index: find_best_score(trials.iter().map(|trial| trial.validation), dataset.targets()),
        };
        let Some(&value) = values.get(trials.len()) else { return Ok(view) };
        preview(View::Sweep(view));
        let trial_scene = scene.change(&[(key, Some(value.into()))])?;
        trials.push(match run_trial(&trial_scene, value, folds.as_ref(), &mut models, scheduler).await {
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled) => return Err(error),
            Err(_) => SweepTrial::without_scores(value, FitStatus::Failed),
            Ok(trial) => trial,
        });
    }
}

async fn run_trial(
    scene: &Scene,
    value: f64,
    folds: Option<&Folds>,
    models: &mut ModelCache,
    scheduler: &Scheduler,
) -> Result<SweepTrial> {
    let (model, params) = (models.fit(scene, scheduler).await?, &scene.config().fit);
    let (mut is_converged, mut validation) = (model.fitted.is_converged(), None);
    if let Some(folds) = folds {
        let candidate = Candidate { kernel: model.kernel().clone(), params: params.clone() };
        let outcome = cross_validate(model.dataset(), folds, &candidate, scheduler).await?;
        is_converged &= outcome.is_converged;
        validation = Some(outcome.compute_mean());
    }
    Ok(match FitStatus::new(&params.learner, is_converged) {
        FitStatus::Unconverged => SweepTrial::without_scores(value, FitStatus::Unconverged),
        status => SweepTrial {
            value,
            status,
            training: model.accuracy.or(model.rmse),
            holdout: model.holdout_accuracy.or(model.holdout_rmse),
            validation,
            support_count: Some(model.retained()),
        },
    })
}

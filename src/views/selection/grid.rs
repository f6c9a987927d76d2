//! The cross-validated score over two hyperparameters.

use crate::Result;
use crate::error::EvaluationError;
use crate::scene::{Key, Scene, Stage};
use crate::selection::{
    FitStatus, FoldChoice, build_grid_search, clear_hyperparameters, list_grid_values, list_tunable_keys,
};
use crate::views::{CacheKey, Context, View};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GridView {
    #[cfg_attr(feature = "typescript", tsify(type = "NonNullable<Scene['sweep']>[]"))]
    pub keys: [&'static str; 2],
    /// The hyperparameters of this model.
    #[cfg_attr(feature = "typescript", tsify(type = "NonNullable<Scene['sweep']>[]"))]
    pub available_keys: Vec<&'static str>,
    pub values: [Vec<f64>; 2],
    pub fold_count: usize,
    pub is_regression: bool,
    /// One for each pair of values, with the second key varying fastest.
    pub cells: Vec<GridCell>,
    pub best_index: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GridCell {
    /// Missing until the cell is computed.
    pub status: Option<FitStatus>,
    /// Missing unless training gave the requested model.
    pub score: Option<f64>,
}

/// The scene's `grid` if the model has both its keys, or else the kernel's main hyperparameter and the learner's.
fn select_keys(scene: &Scene) -> Result<[Key; 2]> {
    let available = list_tunable_keys(scene);
    let requested = scene.get_explicit(Key::Grid).map_or(&[][..], |names| names.as_list());
    let requested: Vec<Key> = requested.iter().filter_map(|name| Key::from_name(name.as_text())).collect();
    match (&requested[..], &available[..]) {
        (&[first, second], _) if first != second && requested.iter().all(|key| available.contains(key)) => {
            Ok([first, second])
        }
        (_, &[key]) => Err(EvaluationError::OneHyperparameter { key }.into()),
        _ => {
            let learner_key = available[1..].iter().find(|key| key.spec().stage == Stage::Model);
            Ok([available[0], *learner_key.expect("every learner has a hyperparameter")])
        }
    }
}

pub(in crate::views) fn get_cache_key(scene: &Scene) -> CacheKey {
    let varied_keys = select_keys(scene).map_or(Vec::new(), Vec::from);
    CacheKey::new(
        &clear_hyperparameters(scene, &varied_keys),
        Stage::Model,
        &[Key::Grid, Key::Folds, Key::Seed],
    )
}

pub(in crate::views) async fn compute(context: Context<'_>) -> Result<GridView> {
    let Context { scene, model, cache, scheduler, preview, .. } = context;
    let (keys, dataset) = (select_keys(scene)?, model.dataset());
    let axes = keys.map(|key| (key, list_grid_values(key, dataset)));
    let search = cache.grid.get_or_try_insert_with(get_cache_key(scene), || {
        build_grid_search(scene, dataset, &axes, &FoldChoice::from_scene(scene))
    })?;
    loop {
        let cells = search.outcomes().iter().enumerate().map(|(index, outcome)| GridCell {
            status: outcome
                .as_ref()
                .map(|outcome| FitStatus::from_outcome(&scene.config().fit.learner, outcome)),
            score: search.compute_mean(index),
        });
        let view = GridView {
            keys: keys.map(Key::name),
            available_keys: list_tunable_keys(scene).into_iter().map(Key::name).collect(),
            values: axes.clone().map(|(_, values)| values),
            fold_count: search.folds().test_indices().len(),
            is_regression: scene.is_regression(),
            cells: cells.collect(),
            best_index: search.find_best(),
        };
        if search.is_finished() {
            return Ok(view);
        }
        preview(View::Grid(view));
        search.run_next_kernel(scheduler).await?;
    }
}

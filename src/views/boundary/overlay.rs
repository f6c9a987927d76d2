//! Other models on the main plot: the pinned one, and this one before its last update.

use super::graph::CURVE_INTERVAL_COUNT;
use super::surface::select_submodel;
use super::{PREVIEW_BUDGET_NS, Plot};
use crate::engine::cached::Cached;
use crate::scene::{Key, ModelConfig, Scene, Stage};
use crate::views::ViewCache;
use crate::{Error, ModelCache, Result};
use kernel_methods::{Model, Scheduler};
use kernel_raster::Line;
use serde::Serialize;
use std::sync::Arc;

/// A longer value is left out of the pinned model's name.
const MAX_NAMED_VALUE_LENGTH: usize = 24;

/// The pinned model, or why it could not be trained; `None` until training ends.
pub(in crate::views) type PinnedCache = Cached<ModelConfig, Option<Result<crate::Model>>>;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Pinned {
    /// Its boundary, or its graph, or its contours at a regression's levels.
    pub lines: Vec<Line>,
    /// How its scene differs, such as "gamma = 4".
    pub changes: Vec<String>,
    pub is_converged: bool,
    /// Why it could not be trained.
    pub error: Option<Error>,
}

pub(super) struct Overlays {
    pinned: Option<Result<(Arc<Model>, Vec<String>)>>,
    previous: Option<Arc<Model>>,
}

impl Overlays {
    pub(super) async fn fit(
        scene: &Scene,
        model: &crate::Model,
        cache: &mut ViewCache,
        scheduler: &Scheduler,
    ) -> Result<Self> {
        let mut overlays = Self { pinned: None, previous: None };
        if let Some(pinned_scene) = scene.get_pinned_scene()? {
            let slot =
                cache.pinned.get_or_try_insert_with(pinned_scene.config().clone(), || Result::Ok(None))?;
            if slot.is_none() {
                match ModelCache::default().fit(&pinned_scene, scheduler).await {
                    Err(error) if scheduler.is_cancelled() => return Err(error),
                    result => *slot = Some(result),
                }
            }
            let describe =
                |pinned: &crate::Model| (pinned.fitted.clone(), list_changes(&model.scene, &pinned.scene));
            overlays.pinned = slot.as_ref().map(|result| result.as_ref().map(describe).map_err(Error::clone));
        }
        let visit_count = model.submodel().run.as_ref().map_or(0, |run| run.visit_count);
        if scene.has(Key::Step) && visit_count > 0 {
            let earlier = scene
                .select_stage_keys(Stage::Model, &[Key::Submodel])
                .change(&[(Key::Step, Some((visit_count - 1).into()))])?;
            let earlier = cache.models.fit(&earlier, scheduler).await?;
            overlays.previous = (earlier.alpha != model.alpha).then_some(earlier.fitted);
        }
        Ok(overlays)
    }
}

/// The keys of `pinned` that affect training and differ from `current`. Both have their defaults filled in.
fn list_changes(current: &Scene, pinned: &Scene) -> Vec<String> {
    let mut changes = Vec::new();
    for (key, value) in pinned.iter_entries().filter(|(key, _)| key.spec().stage <= Stage::Model) {
        if current.get_explicit(key) == Some(value) {
            continue;
        }
        changes.push(match key {
            Key::Points | Key::Labels | Key::Targets => format!("other {}", key.name()),
            _ => match value.to_string().trim_matches('"') {
                text if text.len() > MAX_NAMED_VALUE_LENGTH => format!("another {}", key.name()),
                text => format!("{} = {text}", key.name()),
            },
        });
    }
    changes
}

impl Plot<'_> {
    pub(super) async fn trace_pinned(&self, overlays: &Overlays) -> Result<Option<Pinned>> {
        Ok(match &overlays.pinned {
            None => None,
            Some(Err(error)) => Some(Pinned {
                lines: Vec::new(),
                changes: Vec::new(),
                is_converged: false,
                error: Some(error.clone()),
            }),
            Some(Ok((model, changes))) => Some(Pinned {
                lines: self.trace_other_model(model).await?,
                changes: changes.clone(),
                is_converged: model.is_converged(),
                error: None,
            }),
        })
    }

    pub(super) async fn trace_previous(&self, overlays: &Overlays) -> Result<Vec<Line>> {
        match &overlays.previous {
            Some(model) => self.trace_other_model(model).await,
            None => Ok(Vec::new()),
        }
    }

    async fn trace_other_model(&self, model: &Model) -> Result<Vec<Line>> {
        if let Some(index) = select_submodel(self.scene, model).filter(|_| self.is_graph()) {
            return Ok(self.trace_graph(&model.decisions()[index], CURVE_INTERVAL_COUNT));
        }
        // A plane lies in the scaled space of one model, and its axes are not orthonormal in another's.
        if model.dataset().feature_count() > 2 && model.dataset().scaler() != self.model.dataset().scaler() {
            return Ok(Vec::new());
        }
        let surface = self.build_surface(model)?;
        let raster = surface
            .rasterize(surface.fit_grid(self.get_raster_grid(), PREVIEW_BUDGET_NS), self.scheduler)
            .await?;
        Ok(match model.dataset().targets().is_real() {
            true => self.trace_levels(&raster).into_iter().flat_map(|level| level.lines).collect(),
            false => self.extend_if_vertical(raster.trace_boundary()),
        })
    }
}

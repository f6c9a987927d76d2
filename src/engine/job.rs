//! The work for one request: training, then each view that is out of date.

use super::{SharedState, Task};
use crate::scene::{Key, ModelConfig, Scene};
use crate::views::{self, CacheKey, Context, Priority, Request, Requirement, View, ViewCache, ViewName};
use crate::{Model, Result};
use kernel_methods::numeric::sort_by_key;
use std::rc::Rc;

/// What lasts from job to job.
#[derive(Default)]
pub(super) struct EngineCache {
    view_cache: ViewCache,
    model: Option<(ModelConfig, Rc<Model>)>,
    /// Each view that the owner has received, with the inputs that it was computed from.
    computed_views: Vec<(Request, CacheKey)>,
}

impl EngineCache {
    pub(super) async fn run_job(&mut self, shared: &SharedState) {
        if let Err(error) = self.process_request(shared).await
            && !shared.scheduler.is_cancelled()
        {
            shared.update.borrow_mut().error = Some(error);
        }
        self.view_cache.models.trim();
    }

    async fn process_request(&mut self, shared: &SharedState) -> Result<()> {
        let Some(request) = shared.pending_request.take() else { return Ok(()) };
        let model = self.get_model(&request.0, shared).await;
        // A request that arrived during training needs the same model.
        let (scene, requests) = shared.pending_request.take().unwrap_or(request);
        self.computed_views.retain(|(request, _)| requests.contains(request));
        let result = match model {
            Ok(model) => {
                let publish_model = || shared.publish_model(&scene, &model);
                self.compute_stale_views(&scene, &model, &requests, &publish_model, shared).await
            }
            Err(error) => Err(error),
        };
        if result.is_err() && !shared.scheduler.is_cancelled() {
            // The first error is the one to report.
            _ = self.compute_views_without_model(&scene, requests, shared).await;
        }
        result
    }

    async fn get_model(&mut self, scene: &Scene, shared: &SharedState) -> Result<Rc<Model>> {
        let config = scene.config().clone();
        if let Some((_, model)) = self.model.as_mut().filter(|(key, _)| *key == config) {
            if model.scene.get_explicit(Key::Submodel) != scene.get_explicit(Key::Submodel) {
                *model = Rc::new(model.with_scene(scene));
            }
            return Ok(model.clone());
        }
        shared.start_task(Task::Training);
        shared.training_config.replace(Some(config.clone()));
        let model = self.view_cache.models.fit(scene, &shared.scheduler).await;
        shared.training_config.take();
        Ok(self.model.insert((config, Rc::new(model?))).1.clone())
    }

    /// The last good model stays on screen, but the views of the kernel must describe this scene. If there has
    /// never been a model, the plots show the points alone.
    async fn compute_views_without_model(
        &mut self,
        scene: &Scene,
        mut requests: Vec<Request>,
        shared: &SharedState,
    ) -> Result<()> {
        let is_first = shared.displayed.borrow().is_none();
        requests.retain(|request| match request.name.get_requirement() {
            Requirement::Kernel => true,
            Requirement::Points => is_first,
            Requirement::Model => false,
        });
        let untrained = Rc::new(self.view_cache.models.build_untrained_model(scene)?);
        let publish_model = || shared.update.borrow_mut().untrained = is_first.then(|| untrained.clone());
        let result = self.compute_stale_views(scene, &untrained, &requests, &publish_model, shared).await;
        if is_first {
            self.computed_views.retain(|(request, _)| request.name.get_requirement() == Requirement::Kernel);
        }
        result
    }

    async fn compute_stale_views(
        &mut self,
        scene: &Scene,
        model: &Rc<Model>,
        requests: &[Request],
        publish_model: &dyn Fn(),
        shared: &SharedState,
    ) -> Result<()> {
        let publish_view = |view: View| {
            publish_model();
            shared.update.borrow_mut().views.push(view);
        };

        // The main plot comes first, because the scene fails as a whole without it.
        let get_rank = |name: ViewName| {
            if name == ViewName::Boundary { -1.0 } else { f64::from(name.get_priority() as u8) }
        };
        let requests = sort_by_key(requests.iter().collect(), |request| get_rank(request.name));
        let mut has_flushed = false;
        for request in requests {
            let entry = (request.clone(), request.name.get_cache_key(scene));
            if self.computed_views.contains(&entry) {
                continue;
            }
            if request.name.get_priority() != Priority::High && !std::mem::replace(&mut has_flushed, true) {
                flush_primary_views(shared).await?;
            }
            self.computed_views.retain(|(computed, _)| computed != request);
            shared.start_task(Task::View(request.name));
            let (cache, scheduler) = (&mut self.view_cache, &shared.scheduler);
            match views::compute(Context { scene, model, request, cache, scheduler, preview: &publish_view })
                .await
            {
                Ok(view) => publish_view(view),
                Err(error) if scheduler.is_cancelled() || request.name == ViewName::Boundary => {
                    return Err(error);
                }
                Err(error) => shared.update.borrow_mut().failures.push((request.name, error)),
            }
            self.computed_views.push(entry);
        }
        publish_model();
        Ok(())
    }
}

/// Ends the time slice, so that the views computed so far reach the screen.
async fn flush_primary_views(shared: &SharedState) -> Result<()> {
    if shared.update.borrow().views.is_empty() {
        return Ok(());
    }
    shared.start_task(Task::Trailing);
    Ok(shared.scheduler.yield_now().await?)
}

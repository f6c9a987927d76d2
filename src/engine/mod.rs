//! One figure's work: the newest scene wins, long work runs in time slices, and only what changed is redone.

pub(crate) mod cached;
mod job;

use crate::scene::{ModelConfig, Scene};
use crate::views::{Request, View, ViewName};
use crate::{Error, ErrorKind, Model};
use job::EngineCache;
use kernel_methods::Scheduler;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

/// The results of one time slice.
#[derive(Default)]
pub struct Update {
    /// A new model. It comes with its first picture, so that the two never disagree on screen.
    pub model: Option<Rc<Model>>,
    /// If the very first scene fails: its points with no weights, so that they can still be plotted.
    pub untrained: Option<Rc<Model>>,
    pub views: Vec<View>,
    /// The views that cannot be computed, each with its error.
    pub failures: Vec<(ViewName, Error)>,
    /// Why the scene cannot be shown at all.
    pub error: Option<Error>,
    /// The current task and the fraction of it that is done, or `None` once all is done.
    pub progress: Option<(Task, f64)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[default]
    Training,
    /// The high-priority views are done. The owner may postpone the others in favour of a newer scene.
    Trailing,
    #[serde(untagged)]
    View(ViewName),
}

/// What the running job and its owner both access.
struct SharedState {
    scheduler: Scheduler,
    pending_request: RefCell<Option<(Scene, Vec<Request>)>>,
    /// While training: the configuration of the model.
    training_config: RefCell<Option<ModelConfig>>,
    task: Cell<Task>,
    update: RefCell<Update>,
    displayed: RefCell<Option<(Scene, Rc<Model>)>>,
}

/// A job owns the cache while it runs, and returns it.
type Job = Pin<Box<dyn Future<Output = Box<EngineCache>>>>;

pub struct Engine {
    shared: Rc<SharedState>,
    idle_cache: Option<Box<EngineCache>>,
    job: Option<Job>,
}

impl Engine {
    /// `clock` gives the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        let (pending_request, training_config, task, update, displayed) = Default::default();
        let shared = SharedState {
            scheduler: Scheduler::new(clock),
            pending_request,
            training_config,
            task,
            update,
            displayed,
        };
        Self { shared: Rc::new(shared), idle_cache: Some(Box::default()), job: None }
    }

    /// Requests these views of this scene, replacing any earlier request.
    pub fn submit_request(&mut self, scene: Scene, requests: Vec<Request>) {
        // Training that the new scene needs as well continues.
        if self.shared.training_config.borrow().as_ref() != Some(scene.config()) {
            self.cancel();
        }
        self.shared.update.borrow_mut().error = None;
        self.shared.pending_request.replace(Some((scene, requests)));
    }

    /// Abandons the current request.
    pub fn cancel(&mut self) {
        self.shared.pending_request.take();
        self.shared.scheduler.set_cancelled(true);
        while self.job.is_some() {
            self.poll_job(0.0);
        }
        self.shared.scheduler.set_cancelled(false);
    }

    /// Works for about `budget_ms` milliseconds.
    pub fn run_time_slice(&mut self, budget_ms: f64) -> Update {
        if let Some(mut cache) = self.idle_cache.take() {
            let shared = self.shared.clone();
            self.job = Some(Box::pin(async move {
                cache.run_job(&shared).await;
                cache
            }));
        }
        self.poll_job(budget_ms);
        let progress = self.job.as_ref().map(|_| (self.shared.task.get(), self.shared.scheduler.progress()));
        Update { progress, ..self.shared.update.take() }
    }

    fn poll_job(&mut self, budget_ms: f64) {
        self.idle_cache =
            self.job.as_mut().and_then(|job| self.shared.scheduler.poll_for(job.as_mut(), budget_ms));
        if self.idle_cache.is_some() {
            self.job = None;
        }
    }

    /// The scene and the model on screen.
    pub fn get_displayed(&self) -> crate::Result<(Scene, Rc<Model>)> {
        self.shared.displayed.borrow().clone().ok_or_else(|| ErrorKind::NoModel.into())
    }
}

impl SharedState {
    fn publish_model(&self, scene: &Scene, model: &Rc<Model>) {
        let previous = self.displayed.replace(Some((scene.clone(), model.clone())));
        if previous.is_none_or(|(_, previous)| !Rc::ptr_eq(&previous, model)) {
            self.update.borrow_mut().model = Some(model.clone());
        }
    }

    fn start_task(&self, task: Task) {
        self.task.set(task);
        self.scheduler.set_progress(0.0);
    }
}

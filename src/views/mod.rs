//! What each panel of the page shows, as plain data. Adding one takes a file and a line below.

mod baseline;
mod bound;
mod boundary;
mod cost;
mod counterexample;
mod eigenfunctions;
mod eigenvalues;
mod frame;
mod gram_sample;
mod guess;
mod lift;
mod phi;
mod projection;
mod proof;
mod selection;
mod shade_grid;
mod steps;
mod summary;

pub use boundary::{Band, Reading, trace_bands};
pub use lift::trick::{TrickSequence, compute_trick_sequence};
pub use summary::Summary;

use crate::engine::cached::Cached;
use crate::scene::{DataConfig, KernelConfig, Key, Scene, Stage, Value};
use crate::{Model, ModelCache, Result};
use kernel_methods::selection::GridSearch;
use kernel_methods::{FitParams, Scheduler};
use selection::{grid, scores, sweep, weights};
use serde::Serialize;

/// One view that is on screen. Only the boundary needs more than the name.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub name: ViewName,
    /// In device pixels.
    pub size: [usize; 2],
    /// One for each class, with red in the lowest byte.
    pub colors: Vec<u32>,
}

/// What the panels keep from one scene to the next.
#[derive(Default)]
pub(crate) struct ViewCache {
    /// For the scene on screen.
    pub models: ModelCache,
    sweep: Cached<CacheKey, Vec<sweep::SweepTrial>>,
    grid: Cached<CacheKey, GridSearch>,
    pinned: boundary::PinnedCache,
}

pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub model: &'a Model,
    pub request: &'a Request,
    pub cache: &'a mut ViewCache,
    pub scheduler: &'a Scheduler,
    /// Shows a view before it is final.
    pub preview: &'a dyn Fn(View),
}

/// The order in which views are computed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    /// These share points with the main plot, and must reach the screen with it.
    High,
    /// These may fall a few frames behind a drag.
    Normal,
    /// These can be slow, and must not delay the others.
    Low,
}

/// What a view needs, which decides whether it is computed when training fails.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Requirement {
    /// It keeps showing the last trained model.
    Model,
    /// The same, but until there is a trained model it shows the points alone.
    Points,
    /// It needs only the points and the kernel, and is always computed.
    Kernel,
}

/// The inputs of a view. The view is computed again only when they change.
#[derive(PartialEq)]
pub(crate) struct CacheKey {
    data: DataConfig,
    kernel: Option<KernelConfig>,
    /// With the value of `submodel`.
    fit: Option<(FitParams, Option<Value>)>,
    extra_values: Vec<Option<Value>>,
}

impl CacheKey {
    /// The configuration up to `stage`, and the values of `extra_keys`.
    pub(crate) fn new(scene: &Scene, stage: Stage, extra_keys: &[Key]) -> Self {
        let config = scene.config();
        Self {
            data: config.data.clone(),
            kernel: (stage >= Stage::Kernel).then(|| config.kernel.clone()),
            fit: (stage >= Stage::Model).then(|| (config.fit.clone(), scene.get(Key::Submodel))),
            extra_values: extra_keys.iter().map(|&key| scene.get(key)).collect(),
        }
    }
}

macro_rules! views {
    ($($name:ident($view:ty) = $compute:path, $priority:ident, $requirement:ident, $get_cache_key:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::EnumString)]
        #[strum(serialize_all = "lowercase")]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "lowercase")]
        pub enum ViewName { $($name),* }

        #[derive(Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(tag = "name", content = "view", rename_all = "lowercase")]
        pub enum View { $($name($view)),* }

        impl View {
            pub fn name(&self) -> ViewName {
                match self { $(Self::$name(_) => ViewName::$name),* }
            }
        }

        impl ViewName {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn get_priority(self) -> Priority {
                match self { $(Self::$name => Priority::$priority),* }
            }

            pub(crate) fn get_requirement(self) -> Requirement {
                match self { $(Self::$name => Requirement::$requirement),* }
            }

            pub(crate) fn get_cache_key(self, scene: &Scene) -> CacheKey {
                let get_cache_key: fn(&Scene) -> CacheKey = match self { $(Self::$name => $get_cache_key),* };
                get_cache_key(scene)
            }
        }

        pub(crate) async fn compute(context: Context<'_>) -> Result<View> {
            match context.request.name { $(ViewName::$name => $compute(context).await.map(View::$name)),* }
        }
    };
}

// Name(type) = function, priority, requirement, cache key.
views! {
    Boundary(boundary::Boundary) = boundary::compute, High, Points, |s| CacheKey::new(s, Stage::Model, &[Key::Zoom, Key::Pin, Key::Similar, Key::Plane, Key::Terms, Key::Eigenfunction, Key::Samples, Key::Seed]);
    Projection(projection::Projection) = projection::compute, High, Points, |s| CacheKey::new(s, Stage::Data, &[Key::Plane]);

    Lift(Option<lift::features::Lift>) = lift::features::compute, High, Points, |s| CacheKey::new(s, Stage::Data, &[Key::Lift, Key::Features, Key::Line]);
    Shading(Option<lift::shading::LiftShading>) = lift::shading::compute, Normal, Model, |s| CacheKey::new(s, Stage::Model, &[Key::Lift, Key::Features]);
    Space(Option<lift::space::Space>) = lift::space::compute, High, Model, |s| CacheKey::new(s, Stage::Model, &[Key::Lift, Key::Phi]);
    Eigenvalues(eigenvalues::Eigenvalues) = eigenvalues::compute, Normal, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[Key::Gram]);
    Matrix(gram_sample::GramSample) = gram_sample::compute, High, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[]);
    Cost(cost::Cost) = cost::compute, High, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[]);
    Proof(proof::Proof) = proof::compute, High, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[Key::Pick]);
    Phi(phi::PhiCheck) = phi::compute, High, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[Key::Phi]);
    Refute(counterexample::CounterexampleView) = counterexample::compute, Low, Kernel, |s| CacheKey::new(s, Stage::Kernel, &[]);

    Guess(guess::Guess) = guess::compute, High, Points, |s| CacheKey::new(s, Stage::Data, &[Key::Guess]);
    Baseline(baseline::Baseline) = baseline::compute, Low, Model, |s| CacheKey::new(s, Stage::Data, &[]);
    Bound(bound::Bound) = bound::compute, Low, Model, |s| CacheKey::new(s, Stage::Kernel, &[Key::Bias, Key::Multiclass, Key::Submodel]);
    Steps(steps::Steps) = steps::compute, High, Model, |s| CacheKey::new(s, Stage::Model, &[]);

    Weights(weights::WeightsView) = weights::compute, Normal, Model, |s| CacheKey::new(s, Stage::Model, &[]);
    Scores(scores::ScoresView) = scores::compute, Normal, Model, |s| CacheKey::new(s, Stage::Model, &[]);
    Sweep(sweep::SweepView) = sweep::compute, Low, Model, sweep::get_cache_key;
    Grid(grid::GridView) = grid::compute, Low, Model, grid::get_cache_key;
}

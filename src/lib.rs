//! Kernel machines, their decision fields and their Gram matrices, fast enough to watch.
//!
//! ```
//! use kernel_trick::{Scene, fit};
//!
//! let scene = Scene::from_link("points=[[-1],[0],[1]]&labels=[1,-1,1]&kernel=polynomial")?;
//! let model = fit(&scene)?;
//! assert_eq!(model.counts, Some(vec![1, 3, 1]));
//! assert_eq!(model.decision.at([2.0, 0.0])?, 7.0); // f(x) = 2x² − 1
//! # Ok::<(), kernel_trick::Error>(())
//! ```
//!
//! This crate describes a figure as a [`Scene`], and computes what the figure shows. The mathematics is in
//! [`kernel_methods`] and [`kernel_raster`], which know nothing of scenes. Data flows one way:
//!
//! ```text
//! scene → configuration → model → views → engine
//! ```

mod analysis;
pub mod engine;
mod error;
pub mod export;
mod messages;
mod model;
pub mod scene;
pub mod selection;
pub mod table;
pub mod views;

pub use analysis::{
    Eigenfunctions, MAX_GRAM_POINTS, Margin, Refutation, Spectrum, Verdict, Witness, components,
    compute_eigenfunctions, margin, refute, spectrum,
};
pub use error::{ArgumentError, Error, ErrorKind, EvaluationError, LiftError, Result, SceneError};
pub use kernel_methods::{self, DecisionFunction as Decision, Matrix, Predictor};
pub use kernel_raster::{self, Bounds, Grid, MAX_SIDE, Point};
pub use model::{BinaryModel, Model, ModelCache, Stop, restore_predictor};
pub use scene::{KERNELS, Scene};

use kernel_methods::Scheduler;
use kernel_raster::{Slice, rasterize};

/// Trains the scene's learner on its points.
pub fn fit(scene: &Scene) -> Result<Model> {
    Scheduler::block_on(async |scheduler| {
        let mut cache = ModelCache::default();
        let mut model = cache.fit(scene, scheduler).await?;
        model.weight_norm =
            cache.get_trainer(scene.config())?.compute_weight_norm(&model.decision, scheduler).await?;
        Ok(model)
    })
}

/// f of a model with one or two features at each pixel's centre, row by row from the top, on at most 4096 × 4096
/// pixels.
///
/// Each value is within 10⁻³ of the largest |f| in view, and has f's sign. One that is no more than rounding error
/// may be 0.
pub fn field(decision: &Decision, grid: Grid) -> Result<Vec<f32>> {
    if decision.feature_count() > 2 {
        return Err(ArgumentError::FieldFeatureCount { feature_count: decision.feature_count() }.into());
    }
    let field =
        Scheduler::block_on(async |scheduler| rasterize(&Slice::new(decision), grid, scheduler).await)?;
    match field.find_undefined_point() {
        Some(point) => Err(decision.at(point).err().unwrap_or(kernel_methods::Error::Overflow).into()),
        None => Ok(field.values),
    }
}

/// The variance of f at each point, without the noise, for a scene whose learner is the Gaussian process.
pub fn predict_variance(scene: &Scene, points: &Matrix) -> Result<Vec<f64>> {
    if scene.get_learner() != scene::LearnerName::Gp {
        return Err(kernel_methods::Error::VarianceUnavailable.into());
    }
    let model = Scheduler::block_on(async |scheduler| ModelCache::default().fit(scene, scheduler).await)?;
    Ok(model.fitted.predict_variance(points)?)
}

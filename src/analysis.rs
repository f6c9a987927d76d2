//! What a scene's kernel does on its points, before any training: spectra, counter-examples and the margin.

use crate::scene::{Key, Scene, ValueType};
use crate::{ArgumentError, ModelCache, Result};
use kernel_methods::gram::{self, GramMatrix, KernelPca};
use kernel_methods::{Kernel, Matrix, Scheduler, Task, Trainer};
use serde::Serialize;

/// The most points that [`spectrum`], [`components`] and [`compute_eigenfunctions`] take.
pub const MAX_GRAM_POINTS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passes,
    Negative,
    Asymmetric,
}

/// Mercer's test on one set of points.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Spectrum {
    /// In descending order; of the symmetric part, if K is not symmetric.
    pub eigenvalues: Vec<f64>,
    /// The number of eigenvalues whose absolute value exceeds `rounding`.
    pub rank: usize,
    pub verdict: Verdict,
    /// If the verdict is negative, a unit vector c with cᵀKc < 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Vec<f64>>,
    /// The bound on the rounding error of an eigenvalue.
    pub rounding: f64,
}

impl From<gram::Spectrum> for Spectrum {
    fn from(gram::Spectrum { eigenvalues, rank, verdict, witness, rounding }: gram::Spectrum) -> Self {
        let verdict = match verdict {
            gram::Verdict::Passes => Verdict::Passes,
            gram::Verdict::Negative => Verdict::Negative,
            gram::Verdict::Asymmetric => Verdict::Asymmetric,
        };
        Self { eigenvalues, rank, verdict, witness, rounding }
    }
}

/// Points that show K to be no kernel.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Refutation {
    /// In the kernel's coordinates.
    pub points: Vec<Vec<f64>>,
    /// A unit vector c with cᵀKc < 0. An asymmetric pair has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Vec<f64>>,
    /// K on those points, row by row.
    pub gram: Vec<Vec<f64>>,
    /// The same witness, scaled to be checked by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simple: Option<Witness>,
    /// Whether none was found within the range of the data, so that this one lies outside it.
    pub is_outside_data_range: bool,
}

/// A vector `c` of small integers, and the `value` of cᵀKc.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Witness {
    pub c: Vec<f64>,
    pub value: f64,
}

impl From<gram::Counterexample> for Refutation {
    fn from(found: gram::Counterexample) -> Self {
        Self {
            points: found.points.to_rows(),
            witness: found.witness,
            gram: found.gram,
            simple: found
                .integer_witness
                .map(|witness| Witness { c: witness.coefficients, value: witness.value }),
            is_outside_data_range: found.is_outside_data_range,
        }
    }
}

/// The perceptron's convergence bound.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Margin {
    /// R: the largest √K(x, x).
    pub radius: f64,
    /// A margin that some w attains, so the bound always holds.
    pub margin: f64,
    /// (radius / margin)², rounded upward.
    pub bound: f64,
    /// Whether the solver converged to the widest margin, to four digits.
    pub widest: bool,
}

/// The leading eigenpairs of the uncentred Gram matrix of the training points.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Eigenfunctions {
    /// In descending order.
    pub eigenvalues: Vec<f64>,
    /// A unit vector for each eigenvalue, with an entry for each training point.
    pub vectors: Vec<Vec<f64>>,
    /// (v·y)² / (y·y) for each vector v.
    pub label_shares: Vec<f64>,
}

/// The nine points of {−1, 0, 1}², with zeros for any further features.
pub(crate) fn build_nine_points(feature_count: usize) -> Matrix {
    let column_count = feature_count.max(2);
    let build_row = |index: i32| {
        [f64::from(index / 3 - 1), f64::from(index % 3 - 1)].into_iter().chain(vec![0.0; column_count - 2])
    };
    Matrix::new(column_count, (0..9).flat_map(build_row).collect())
}

/// Mercer's test of the scene's kernel on up to 1,000 points, or else on the nine of {−1, 0, 1}².
pub fn spectrum(scene: &Scene, points: Option<&Matrix>) -> Result<Spectrum> {
    let nine_points = build_nine_points(scene.get_feature_count());
    let points = points.unwrap_or(&nine_points);
    let config = ModelCache::default().fill_defaults(scene)?.config().kernel.clone();
    let kernel = config.build_kernel(points.column_count().max(2), 1.0)?;
    Ok(build_gram_matrix(&kernel, points)?.compute_spectrum(true)?.into())
}

/// Points that show the scene's K to be no kernel, if the search finds any.
pub fn refute(scene: &Scene) -> Result<Option<Refutation>> {
    let mut cache = ModelCache::default();
    let trainer = cache.get_trainer(scene.config())?;
    let search = async |scheduler: &Scheduler| {
        gram::find_counterexample(trainer.kernel(), trainer.dataset(), scheduler).await
    };
    Ok(Scheduler::block_on(search)?.map(Refutation::from))
}

/// The perceptron's convergence bound on the training points, if they have a usable margin.
pub fn margin(scene: &Scene) -> Result<Option<Margin>> {
    Scheduler::block_on(async |scheduler| compute_margin(scene, &mut ModelCache::default(), scheduler).await)
}

pub(crate) async fn compute_margin(
    scene: &Scene,
    cache: &mut ModelCache,
    scheduler: &Scheduler,
) -> Result<Option<Margin>> {
    let trainer = cache.get_trainer(scene.config())?;
    let margin =
        trainer.compute_margin(select_task(scene, trainer), scene.get_boolean(Key::Bias), scheduler).await?;
    Ok(margin.map(|found| Margin {
        radius: found.radius,
        margin: found.margin,
        bound: found.bound,
        widest: found.widest,
    }))
}

/// The first `k` centred kernel principal components of up to 1,000 training points, a row for each point.
pub fn components(scene: &Scene, k: usize) -> Result<Vec<Vec<f64>>> {
    check_count("k", k)?;
    let mut cache = ModelCache::default();
    Ok(KernelPca::fit(&build_training_gram_matrix(cache.get_trainer(scene.config())?)?, k)?
        .compute_coordinates())
}

/// The `count` leading eigenpairs for up to 1,000 training points. With more than two classes, y is the ±1 target
/// of the binary model that `submodel` selects, and 0 for a point outside it.
pub fn compute_eigenfunctions(scene: &Scene, count: usize) -> Result<Eigenfunctions> {
    check_count("count", count)?;
    let mut cache = ModelCache::default();
    let trainer = cache.get_trainer(scene.config())?;
    let (dataset, task) = (trainer.dataset(), select_task(scene, trainer));
    let get_target = |&index: &usize| task.get_target(dataset.targets(), index).unwrap_or(0.0);
    let targets: Vec<f64> = dataset.training_indices().iter().map(get_target).collect();
    let gram::Eigenfunctions { eigenvalues, vectors, label_shares } =
        build_training_gram_matrix(trainer)?.compute_eigenfunctions(count, &targets)?;
    Ok(Eigenfunctions { eigenvalues, vectors, label_shares })
}

/// The task of the binary model that `submodel` selects.
fn select_task(scene: &Scene, trainer: &Trainer) -> Task {
    let dataset = trainer.dataset();
    let tasks = Task::list(dataset.targets(), dataset.training_indices(), scene.config().fit.multiclass);
    tasks[scene.get_submodel_index(tasks.len())]
}

fn check_count(name: &str, count: usize) -> Result<()> {
    ValueType::Integer(1.0, MAX_GRAM_POINTS as f64).validate(name, &count.into()).map(drop)
}

fn build_training_gram_matrix(trainer: &Trainer) -> Result<GramMatrix> {
    let dataset = trainer.dataset();
    build_gram_matrix(trainer.kernel(), &dataset.scaled_points().select_rows(dataset.training_indices()))
}

fn build_gram_matrix(kernel: &Kernel, points: &Matrix) -> Result<GramMatrix> {
    if points.row_count() > MAX_GRAM_POINTS {
        return Err(ArgumentError::TooManyGramPoints { count: points.row_count() }.into());
    }
    Ok(GramMatrix::new(kernel, points)?)
}

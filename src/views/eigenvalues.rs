//! The Gram matrix's eigenvalues with Mercer's verdict, and a thumbnail of each leading eigenfunction.

use super::Context;
use super::cost::count_explicit_features;
use super::eigenfunctions::{GRAM_SAMPLE_SIZE, LEADING_COUNT, compute_eigenfunctions, evaluate_combinations};
use super::shade_grid::{ShadeGrid, enclose_points, list_cell_centers};
use crate::analysis::build_nine_points;
use crate::scene::{GramMode, Key};
use crate::{Result, Spectrum, Verdict};
use kernel_methods::gram::{Eigenfunctions, GramMatrix};
use kernel_methods::numeric::max_abs;
use kernel_methods::{Dataset, Kernel, Matrix, Scheduler};
use kernel_raster::Grid;
use serde::Serialize;

const THUMBNAIL_SIDE: usize = 26;
const CURVE_VERTEX_COUNT: usize = 48;
const THUMBNAIL_PADDING_FRACTION: f64 = 0.08;
/// `dominant_count` eigenvalues hold this fraction of the sum.
const DOMINANT_FRACTION: f64 = 0.99;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Eigenvalues {
    /// In descending order.
    pub eigenvalues: Vec<f64>,
    pub rank: usize,
    pub verdict: Verdict,
    /// An eigenvalue of at most this absolute value is 0 to within rounding.
    pub tolerance: f64,
    pub dominant_count: usize,
    /// The length of φ(x), where it is known and finite.
    pub explicit_feature_count: Option<f64>,
    pub is_known_psd: bool,
    /// The number of training points; none for the nine fixed points.
    pub training_count: Option<usize>,
    /// The training points that the Gram matrix is of.
    pub sample_indices: Vec<usize>,
    /// For the leading positive eigenvalues.
    pub eigenfunctions: Vec<EigenfunctionSummary>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct EigenfunctionSummary {
    pub label_share: f64,
    pub thumbnail: Thumbnail,
}

/// `values` are from −1 to 1.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Thumbnail {
    /// For two features: the function over the plane.
    Field { grid: ShadeGrid },
    /// For one feature: its graph.
    Curve { values: Vec<f64> },
    /// For more features: its value at each sampled point.
    Scatter { values: Vec<f64> },
}

pub async fn compute(context: Context<'_>) -> Result<Eigenvalues> {
    let (dataset, kernel) = (context.model.dataset(), context.model.kernel());
    let is_fixed = context.scene.get_keyword::<GramMode>(Key::Gram) == GramMode::Nine;
    let sample_indices =
        if is_fixed { Vec::new() } else { dataset.sample_training_indices(GRAM_SAMPLE_SIZE) };
    let points = if is_fixed {
        build_nine_points(dataset.feature_count())
    } else {
        dataset.scaled_points().select_rows(&sample_indices)
    };
    let gram = GramMatrix::new(kernel, &points)?;
    let spectrum = Spectrum::from(gram.compute_spectrum(false)?);
    let positives =
        &spectrum.eigenvalues[..spectrum.eigenvalues.partition_point(|&value| value > spectrum.rounding)];

    let mut eigenfunctions = Vec::new();
    if !is_fixed && !positives.is_empty() {
        let mut leading = compute_eigenfunctions(&gram, dataset, &sample_indices, LEADING_COUNT)?;
        leading.vectors.truncate(positives.len());
        let thumbnails =
            build_thumbnails(dataset, kernel, &sample_indices, &leading, context.scheduler).await?;
        let summarize = |(thumbnail, label_share)| EigenfunctionSummary { label_share, thumbnail };
        eigenfunctions = thumbnails.into_iter().zip(leading.label_shares).map(summarize).collect();
    }
    Ok(Eigenvalues {
        dominant_count: count_dominant(positives),
        rank: spectrum.rank,
        verdict: spectrum.verdict,
        tolerance: spectrum.rounding,
        eigenvalues: spectrum.eigenvalues,
        explicit_feature_count: count_explicit_features(kernel, points.column_count()),
        is_known_psd: kernel.is_known_psd(),
        training_count: (!is_fixed).then_some(dataset.training_indices().len()),
        sample_indices,
        eigenfunctions,
    })
}

/// The fewest of the descending `eigenvalues` that hold `DOMINANT_FRACTION` of their sum.
fn count_dominant(eigenvalues: &[f64]) -> usize {
    let threshold = DOMINANT_FRACTION * eigenvalues.iter().sum::<f64>();
    let earlier_sums = eigenvalues.iter().scan(0.0, |sum, value| Some(std::mem::replace(sum, *sum + value)));
    earlier_sums.take_while(|&sum| sum < threshold).count()
}

async fn build_thumbnails(
    dataset: &Dataset,
    kernel: &Kernel,
    sample_indices: &[usize],
    Eigenfunctions { eigenvalues, vectors, .. }: &Eigenfunctions,
    scheduler: &Scheduler,
) -> Result<Vec<Thumbnail>> {
    let (feature_count, mut thumbnails) = (dataset.feature_count(), Vec::new());
    if feature_count > 2 {
        for vector in vectors {
            thumbnails.push(Thumbnail::Scatter { values: normalize_values(vector) });
        }
        return Ok(thumbnails);
    }
    let bounds =
        enclose_points(dataset.scaled_points().as_slice(), feature_count, THUMBNAIL_PADDING_FRACTION);
    let [width, height] = if feature_count == 1 { [CURVE_VERTEX_COUNT, 1] } else { [THUMBNAIL_SIDE; 2] };
    let mut coordinates = Vec::new();
    for center in list_cell_centers(Grid { bounds, width, height }) {
        coordinates.extend_from_slice(&center[..feature_count]);
    }
    let (centers, positions) =
        (dataset.scaled_points().select_rows(sample_indices), Matrix::new(feature_count, coordinates));
    for (index, values) in
        evaluate_combinations(kernel, &centers, vectors, &positions, scheduler).await?.iter().enumerate()
    {
        thumbnails.push(match feature_count {
            1 => Thumbnail::Curve { values: normalize_values(values) },
            // The shades span the values at the data, λv, because a polynomial is far larger in the corners.
            _ => Thumbnail::Field {
                grid: ShadeGrid::new(width, values, eigenvalues[index] * max_abs(&vectors[index])),
            },
        });
    }
    Ok(thumbnails)
}

/// Into −1 to 1. A value that is not finite becomes 0.
fn normalize_values(values: &[f64]) -> Vec<f64> {
    let mut normalized: Vec<f64> =
        values.iter().map(|&value| if value.is_finite() { value } else { 0.0 }).collect();
    let scale = max_abs(&normalized).max(f64::MIN_POSITIVE);
    normalized.iter_mut().for_each(|value| *value /= scale);
    normalized
}

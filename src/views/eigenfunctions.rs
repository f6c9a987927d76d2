//! The eigenfunctions Σᵢ vᵢ K(xᵢ, ·) of the Gram matrix's leading eigenvectors v.

use crate::Result;
use kernel_methods::gram::{Eigenfunctions, GramMatrix};
use kernel_methods::kernel::PackedPoints;
use kernel_methods::numeric::{Lanes, add_scaled, compute_range, flat};
use kernel_methods::{Dataset, DecisionFunction, Kernel, Matrix, Scheduler, Targets};

/// The most training points whose Gram matrix is decomposed for a frame.
pub const GRAM_SAMPLE_SIZE: usize = 200;
/// The number of eigenfunctions that get a thumbnail.
pub const LEADING_COUNT: usize = 8;
/// The weight of the positions in the reference vector of `orient_vectors`, where the targets have 1.
const POSITION_WEIGHT: f64 = 0.3;
const BATCH_SIZE: usize = 256;

/// `gram` must be of the points at `indices`. With more than two classes, a label share is over all of their
/// centred indicator vectors.
pub fn compute_eigenfunctions(
    gram: &GramMatrix,
    dataset: &Dataset,
    indices: &[usize],
    count: usize,
) -> Result<Eigenfunctions> {
    let targets = dataset.targets();
    let values: Vec<f64> = indices.iter().map(|&index| targets.value(index)).collect();
    let mut eigenfunctions = gram.compute_eigenfunctions(count, &values)?;
    orient_vectors(&mut eigenfunctions.vectors, dataset, indices);
    if let Targets::Classes(classes) = targets {
        let build_indicator = |class: usize| {
            let frequency = indices.iter().filter(|&&index| classes[index] == class).count() as f64
                / indices.len() as f64;
            indices.iter().map(|&index| f64::from(classes[index] == class) - frequency).collect::<Vec<_>>()
        };
        let indicators: Vec<_> = (0..targets.class_count()).map(build_indicator).collect();
        let total = indicators.iter().map(|y| compute_dot(y, y)).sum::<f64>().max(f64::MIN_POSITIVE);
        let compute_share = |vector: &Vec<f64>| {
            indicators.iter().map(|y| compute_dot(vector, y).powi(2)).sum::<f64>() / total
        };
        eigenfunctions.label_shares = eigenfunctions.vectors.iter().map(compute_share).collect();
    }
    Ok(eigenfunctions)
}

/// The eigenfunction that the thumbnail at `index` shows; `None` unless its eigenvalue is positive.
pub fn build_eigenfunction(
    dataset: &Dataset,
    kernel: &Kernel,
    index: usize,
) -> Result<Option<DecisionFunction>> {
    let indices = dataset.sample_training_indices(GRAM_SAMPLE_SIZE);
    if index >= indices.len() {
        return Ok(None);
    }
    let points = dataset.scaled_points().select_rows(&indices);
    let gram = GramMatrix::new(kernel, &points)?;
    let Eigenfunctions { eigenvalues, vectors, .. } =
        compute_eigenfunctions(&gram, dataset, &indices, LEADING_COUNT.max(index + 1))?;
    if eigenvalues[index] <= gram.compute_rounding_bound(eigenvalues[0].abs()) {
        return Ok(None);
    }
    // Divided by its eigenvalue, the function equals v at the points, whatever the kernel's scale.
    let weights = vectors[index].iter().map(|entry| entry / eigenvalues[index]).collect();
    Ok(Some(DecisionFunction::new(kernel.clone(), dataset.scaler().clone(), points, weights, 0.0)))
}

/// Gives each eigenvector the sign that agrees with one reference vector: mostly the targets, and partly an
/// asymmetric function of position. So a sign depends on the scene alone, and rarely changes along a slider.
pub fn orient_vectors(vectors: &mut [Vec<f64>], dataset: &Dataset, indices: &[usize]) {
    let mut exponents = vec![0.0; indices.len()];
    for (axis, slope) in [2.0, 1.3].into_iter().enumerate().take(dataset.feature_count()) {
        let values = || indices.iter().map(move |&index| dataset.scaled_points().row(index)[axis]);
        let (low, high) = compute_range(values());
        let span = (high - low).max(f64::MIN_POSITIVE);
        exponents
            .iter_mut()
            .zip(values())
            .for_each(|(exponent, value)| *exponent += slope * ((value - low) / span));
    }
    let positions: Vec<f64> = exponents.into_iter().map(libm::exp).collect();
    let targets: Vec<f64> = indices.iter().map(|&index| dataset.targets().value(index)).collect();
    let compute_cosine = |vector: &[f64], other: &[f64]| {
        compute_dot(vector, other) / compute_dot(other, other).sqrt().max(f64::MIN_POSITIVE)
    };
    for vector in vectors {
        if compute_cosine(vector, &targets) + POSITION_WEIGHT * compute_cosine(vector, &positions) < 0.0 {
            vector.iter_mut().for_each(|entry| *entry = -*entry);
        }
    }
}

/// For each vector in `weights`, Σᵢ weightᵢ K(centerᵢ, x) at each x of `scaled_points`. They share the kernel calls.
pub async fn evaluate_combinations(
    kernel: &Kernel,
    centers: &Matrix,
    weights: &[Vec<f64>],
    scaled_points: &Matrix,
    scheduler: &Scheduler,
) -> Result<Vec<Vec<f64>>> {
    let feature_count = scaled_points.column_count();
    let mut results = vec![Vec::new(); weights.len()];
    for batch in scaled_points.as_slice().chunks(BATCH_SIZE * feature_count) {
        let batch = Matrix::new(feature_count, batch.to_vec());
        let packed = PackedPoints::new(&batch);
        let mut row = vec![Lanes::ZERO; packed.group_count()];
        let mut sums = vec![row.clone(); weights.len()];
        for (index, center) in centers.iter_rows().enumerate() {
            row.fill(Lanes::ZERO);
            kernel.add_row(&mut row, 1.0, center, &packed);
            sums.iter_mut().zip(weights).for_each(|(sum, weights)| add_scaled(sum, weights[index], &row));
        }
        results
            .iter_mut()
            .zip(&sums)
            .for_each(|(values, sum)| values.extend(&flat(sum)[..batch.row_count()]));
        scheduler
            .record_work(batch.row_count() * centers.row_count() * kernel.estimate_cost_ns(feature_count))
            .await?;
    }
    Ok(results)
}

fn compute_dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

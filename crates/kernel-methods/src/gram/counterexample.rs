//! The search for a few points on which a function fails to be a kernel.
//!
//! It tests small lattices at many scales, first within the range of the data, and then shrinks the strongest
//! violation until no point can be removed.

use super::{GramMatrix, PSD_SAMPLE_SIZE, Verdict};
use crate::numeric::{ErrorBounded, Real, argsort, compute_range, max_abs, round_to_significant_digits};
use crate::{Dataset, Kernel, Matrix, Result, Scheduler};

/// A negative eigenvalue of this fraction of the largest one survives rounding the entries to four digits.
const MIN_RELATIVE_EIGENVALUE: f64 = 2e-3;

/// Each lattice's column count and row count, and the index of its first column.
const LATTICES: &[(i32, i32, i32)] = &[
    (2, 1, 0),
    (2, 2, 0),
    (3, 1, -1),
    (3, 1, 1),
    (3, 3, -1),
    (7, 1, -3),
    (4, 4, 1),
    (25, 1, -12),
    (7, 7, -3),
];

/// Points on which K is not positive semi-definite.
#[derive(Debug, Clone)]
pub struct Counterexample {
    /// In the kernel's coordinates.
    pub points: Matrix,
    /// A unit vector c with cᵀKc < 0. An asymmetric pair has none.
    pub witness: Option<Vec<f64>>,
    /// K on those points, row by row.
    pub gram: Vec<Vec<f64>>,
    /// The same witness, scaled to be checked by hand.
    pub integer_witness: Option<IntegerWitness>,
    /// Whether none was found within the range of the data, so that this one lies outside it.
    pub is_outside_data_range: bool,
}

/// A vector of small integers c with cᵀKc < 0.
#[derive(Debug, Clone)]
pub struct IntegerWitness {
    /// c.
    pub coefficients: Vec<f64>,
    /// cᵀKc.
    pub value: f64,
}

struct Violation {
    points: Matrix,
    /// Empty for an asymmetric pair.
    witness: Vec<f64>,
    /// The negative eigenvalue, relative to the largest in absolute value.
    strength: f64,
}

/// Searches for a counter-example. `None` does not prove that `kernel` is a kernel. It is an error if K(x, x) is not
/// finite at a training point, or at (1, …, 1) if there is none.
pub async fn find_counterexample(
    kernel: &Kernel,
    dataset: &Dataset,
    scheduler: &Scheduler,
) -> Result<Option<Counterexample>> {
    if kernel.is_known_psd() {
        return Ok(None);
    }
    let (sample, feature_count) = (dataset.sample_training_points(PSD_SAMPLE_SIZE), dataset.feature_count());
    let ones = vec![1.0; feature_count];
    for x in sample.iter_rows().chain((sample.row_count() == 0).then_some(&ones[..])) {
        kernel.evaluate_with_error(x, x)?;
    }
    let ranges: Vec<_> =
        (0..feature_count).map(|axis| compute_range(dataset.scaled_points().iter_column(axis))).collect();
    let is_within_range = |points: &Matrix| {
        points
            .iter_rows()
            .all(|point| point.iter().zip(&ranges).all(|(value, (low, high))| (low..=high).contains(&value)))
    };
    let within_range = generate_lattices(feature_count).filter(is_within_range).chain([sample]);
    let mut violation = find_strongest_violation(kernel, within_range, scheduler).await?;
    let is_outside_data_range = violation.is_none() && dataset.point_count() > 0;
    if violation.is_none() {
        let outside_range = generate_lattices(feature_count).filter(|points| !is_within_range(points));
        violation = find_strongest_violation(kernel, outside_range, scheduler).await?;
    }
    let Some(mut violation) = violation else { return Ok(None) };
    let min_strength = MIN_RELATIVE_EIGENVALUE.min(violation.strength / 4.0);
    while let Some(smaller) = shrink_violation(kernel, &violation, min_strength) {
        violation = smaller;
        scheduler.record_work(violation.points.row_count().pow(3) * 30).await?;
    }
    let is_outside_data_range = is_outside_data_range && !is_within_range(&violation.points);
    build_counterexample(kernel, violation, is_outside_data_range).map(Some)
}

/// Lattices in the first two features, from the smallest up, each at spacings from 1 outwards.
fn generate_lattices(feature_count: usize) -> impl Iterator<Item = Matrix> {
    let decades =
        (0..=7).flat_map(|decade| [decade, -1 - decade]).map(|decade| libm::pow(10.0, f64::from(decade)));
    let spacings = decades.flat_map(|decade| [decade, 5.0 * decade, 2.0 * decade]);
    let lattices = LATTICES.iter().filter(move |(_, row_count, _)| *row_count == 1 || feature_count > 1);
    lattices.flat_map(move |&(column_count, row_count, first)| {
        spacings.clone().map(move |spacing| {
            let scale = |index: i32| round_to_significant_digits(f64::from(first + index) * spacing, 6);
            let mut values = vec![0.0; (column_count * row_count) as usize * feature_count];
            for (index, point) in (0..).zip(values.chunks_mut(feature_count)) {
                point[0] = scale(index % column_count);
                if row_count > 1 {
                    point[1] = scale(index / column_count);
                }
            }
            Matrix::new(feature_count, values)
        })
    })
}

/// Stops at the first violation that is strong enough to check by hand.
async fn find_strongest_violation(
    kernel: &Kernel,
    candidates: impl Iterator<Item = Matrix>,
    scheduler: &Scheduler,
) -> Result<Option<Violation>> {
    let mut best: Option<Violation> = None;
    for points in candidates {
        scheduler
            .record_work(points.row_count().pow(2) * 30 * kernel.estimate_cost_ns(points.column_count()))
            .await?;
        if let Some(violation) = test_points(kernel, points)
            && best.as_ref().is_none_or(|best| violation.strength > best.strength)
            && best.insert(violation).strength >= MIN_RELATIVE_EIGENVALUE
        {
            break;
        }
    }
    Ok(best)
}

/// Points on which K is not finite prove nothing either way.
fn test_points(kernel: &Kernel, points: Matrix) -> Option<Violation> {
    let gram = GramMatrix::new(kernel, &points).ok()?;
    if let Some(pair) = gram.asymmetric_pair() {
        return Some(Violation { points: points.select_rows(&pair), witness: Vec::new(), strength: 1.0 });
    }
    let spectrum =
        gram.compute_spectrum(true).ok().filter(|spectrum| spectrum.verdict == Verdict::Negative)?;
    let magnitude = -spectrum.eigenvalues.last()?;
    let strength = magnitude / max_abs(&spectrum.eigenvalues);
    // The factor leaves enough precision to round the witness too.
    (magnitude > 16.0 * spectrum.rounding).then_some(Violation {
        points,
        witness: spectrum.witness?,
        strength,
    })
}

/// The same violation without the points that have the smallest entries in the witness.
fn shrink_violation(kernel: &Kernel, violation: &Violation, min_strength: f64) -> Option<Violation> {
    let n = violation.witness.len();
    let order = argsort(&violation.witness.iter().map(|c| c.abs()).collect::<Vec<_>>());
    let batches = [n / 2, n / 4, n / 8].into_iter().filter(|&count| count > 1).map(|count| &order[..count]);
    batches.chain(order.chunks(1).take(12)).find_map(|removed| {
        let remaining: Vec<usize> = (0..n).filter(|index| !removed.contains(index)).collect();
        test_points(kernel, violation.points.select_rows(&remaining))
            .filter(|smaller| smaller.strength >= min_strength)
    })
}

fn build_counterexample(
    kernel: &Kernel,
    Violation { points, witness, .. }: Violation,
    is_outside_data_range: bool,
) -> Result<Counterexample> {
    let rows: Vec<Vec<ErrorBounded>> =
        points.iter_rows().map(|x| x.iter().copied().map(ErrorBounded::exact).collect()).collect();
    let n = rows.len();
    let gram = (0..n * n)
        .map(|k| kernel.evaluate_bounded(&rows[k / n], &rows[k % n]))
        .collect::<Result<Vec<_>>>()?;
    let compute_quadratic_form = |c: &[f64]| {
        (0..n * n).fold(ErrorBounded::default(), |sum, k| {
            sum + ErrorBounded::from_literal(c[k / n] * c[k % n]) * gram[k]
        })
    };
    let integer_witness = witness.first().and_then(|&first| {
        let (unit, threshold) =
            (max_abs(&witness).copysign(first), compute_quadratic_form(&witness).value / 2.0);
        [1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 20.0, 100.0, 1e3, 1e5, 1e8].into_iter().find_map(|scale| {
            let coefficients: Vec<f64> = witness.iter().map(|c| (c / unit * scale).round() + 0.0).collect();
            let value = compute_quadratic_form(&coefficients).snap_to_zero();
            let squared_norm: f64 = coefficients.iter().map(|c| c * c).sum();
            (value < threshold * squared_norm).then_some(IntegerWitness { coefficients, value })
        })
    });
    Ok(Counterexample {
        points,
        witness: (!witness.is_empty()).then_some(witness),
        gram: gram.chunks(n).map(|row| row.iter().map(|entry| entry.value).collect()).collect(),
        integer_witness,
        is_outside_data_range,
    })
}

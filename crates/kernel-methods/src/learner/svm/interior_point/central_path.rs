//! Mehrotra's predictor-corrector method, which finds which weights rest on a bound.
//!
//! With U the whitened features and a column of ones, x their coefficients and the bias, and
//! H = diag(1 / pivots, 0), the optimum has
//!
//! ```text
//! Hx = Uᵀa,   target − Ux + z₀ − z₁ = 0,   (a − lower) z₀ = 0,   (upper − a) z₁ = 0,   z ≥ 0
//! ```
//!
//! Each iteration takes a Newton step towards products that are small and equal. It costs O(n p²) for p
//! features, and the number of iterations barely depends on the scale of the data.

use super::BoxVariable;
use super::factor::WhitenedFeatures;
use crate::linalg::Cholesky;
use crate::numeric::{Lanes, add_scaled, dot, flat, pack, splat};
use crate::{Result, Scheduler};

const MAX_ITERATIONS: usize = 80;
/// The duality gap, relative to the objective, at which the active-set method takes over.
const RELATIVE_GAP: f64 = 1e-9;
/// The fraction of the distance to the nearest bound that a step covers.
const STEP_FRACTION: f64 = 0.995;
/// Added to the normal matrix, relative to its diagonal, so that rounding leaves it positive definite.
const RELATIVE_DAMPING: f64 = 1e-14;
/// The change in the distance to the lower and to the upper bound when a weight rises by 1.
const SIDE_SIGNS: [f64; 2] = [1.0, -1.0];

/// One variable's distances to its two bounds and their multipliers z, or a change in them.
#[derive(Clone, Copy)]
struct Barrier {
    distances: [f64; 2],
    multipliers: [f64; 2],
}

impl Barrier {
    /// The weight, measured from the bound at zero, where a tiny weight keeps its precision.
    fn get_weight(&self, variable: &BoxVariable) -> f64 {
        if variable.bounds[0] == 0.0 { self.distances[0] } else { -self.distances[1] }
    }

    fn compute_products(&self) -> [f64; 2] {
        [0, 1].map(|side| self.distances[side] * self.multipliers[side])
    }

    fn add_step(&self, change: &Self, length: f64) -> Self {
        Self {
            distances: [0, 1].map(|side| self.distances[side] + length * change.distances[side]),
            multipliers: [0, 1].map(|side| self.multipliers[side] + length * change.multipliers[side]),
        }
    }
}

/// The linearized optimality conditions at one iterate, reduced to p + 1 normal equations.
struct NewtonSystem<'a> {
    columns: &'a [Vec<Lanes>],
    barriers: &'a [Barrier],
    /// 1 / (z₀ / distance₀ + z₁ / distance₁): large for a free weight, and near 0 for one at a bound.
    scalings: Vec<f64>,
    normal_matrix: Cholesky,
    /// Uᵀa − Hx.
    feature_residuals: Vec<f64>,
    /// target − Ux + z₀ − z₁.
    target_residuals: Vec<f64>,
}

impl NewtonSystem<'_> {
    /// The step in x and in each barrier that changes each variable's two products by `product_changes`.
    fn solve(&self, product_changes: &[[f64; 2]]) -> (Vec<f64>, Vec<Barrier>) {
        let scaled_residuals: Vec<f64> = (self.barriers.iter().enumerate())
            .map(|(k, barrier)| {
                let [lower, upper] = [0, 1].map(|side| product_changes[k][side] / barrier.distances[side]);
                self.scalings[k] * (self.target_residuals[k] + lower - upper)
            })
            .collect();
        let mut right_side = multiply_transposed(self.columns, &scaled_residuals);
        add_multiple(&mut right_side, 1.0, &self.feature_residuals);
        let coefficient_step = self.normal_matrix.solve(&right_side);
        let score_steps = multiply(self.columns, &coefficient_step);
        let barrier_steps = self.barriers.iter().enumerate().map(|(k, barrier)| {
            let weight_step = scaled_residuals[k] - self.scalings[k] * flat(&score_steps)[k];
            let distances = SIDE_SIGNS.map(|sign| sign * weight_step);
            let multipliers = [0, 1].map(|side| {
                (product_changes[k][side] - barrier.multipliers[side] * distances[side])
                    / barrier.distances[side]
            });
            Barrier { distances, multipliers }
        });
        (coefficient_step, barrier_steps.collect())
    }
}

/// Near-optimal weights, each exactly on its bound if it appears to rest there.
pub(super) async fn follow_central_path(
    features: &WhitenedFeatures,
    variables: &[BoxVariable],
    target_scale: f64,
    scheduler: &Scheduler,
) -> Result<Vec<f64>> {
    let gather = |value_at: &dyn Fn(usize) -> f64| {
        pack(&variables.iter().map(|variable| value_at(variable.point)).collect::<Vec<_>>(), 0.0)
    };
    let mut columns: Vec<_> = features.columns.iter().map(|column| gather(&|i| column[i].high)).collect();
    columns.push(gather(&|_| 1.0));
    let mut penalties: Vec<f64> = features.pivots.iter().map(|pivot| 1.0 / pivot.high).collect();
    penalties.push(0.0);

    let mut coefficients = vec![0.0; columns.len()];
    let mut barriers: Vec<Barrier> = (variables.iter())
        .map(|variable| Barrier {
            distances: [variable.get_width() / 2.0; 2],
            multipliers: SIDE_SIGNS.map(|sign| target_scale + (-sign * variable.target).max(0.0)),
        })
        .collect();

    for _ in 0..MAX_ITERATIONS {
        let weights = get_weights(variables, &barriers);
        let gap: f64 = barriers.iter().flat_map(Barrier::compute_products).sum();
        let objective: f64 = variables.iter().zip(&weights).map(|(variable, a)| variable.target * a).sum();
        if gap <= RELATIVE_GAP * objective {
            break;
        }
        let scalings: Vec<f64> = (barriers.iter())
            .map(|Barrier { distances, multipliers }| {
                1.0 / (multipliers[0] / distances[0] + multipliers[1] / distances[1])
            })
            .collect();
        let Some(normal_matrix) = factorize_normal_matrix(&columns, &scalings, &penalties, scheduler).await?
        else {
            break;
        };
        let scores = multiply(&columns, &coefficients);
        let target_residuals = (variables.iter().zip(flat(&scores)).zip(&barriers))
            .map(|((variable, score), Barrier { multipliers: [lower, upper], .. })| {
                variable.target - score + lower - upper
            })
            .collect();
        let mut feature_residuals = multiply_transposed(&columns, &weights);
        for ((residual, penalty), coefficient) in
            feature_residuals.iter_mut().zip(&penalties).zip(&coefficients)
        {
            *residual -= penalty * coefficient;
        }
        let system = NewtonSystem {
            columns: &columns,
            barriers: &barriers,
            scalings,
            normal_matrix,
            feature_residuals,
            target_residuals,
        };
        let (coefficient_step, barrier_steps) = compute_corrected_step(&system, gap);
        let length = (STEP_FRACTION * find_max_step(&barriers, &barrier_steps)).min(1.0);
        if !coefficient_step.iter().sum::<f64>().is_finite() {
            break;
        }
        add_multiple(&mut coefficients, length, &coefficient_step);
        barriers =
            barriers.iter().zip(&barrier_steps).map(|(now, step)| now.add_step(step, length)).collect();
        scheduler.record_work(variables.len() * (60 + 3 * columns.len())).await?;
    }
    Ok(snap_to_bounds(variables, &barriers, target_scale))
}

/// A step aimed at zero products predicts how far they can fall; the returned step aims there, and
/// corrects the first one's second-order error.
fn compute_corrected_step(system: &NewtonSystem, gap: f64) -> (Vec<f64>, Vec<Barrier>) {
    let mut product_changes: Vec<_> =
        system.barriers.iter().map(|barrier| barrier.compute_products().map(|product| -product)).collect();
    let (_, predictor) = system.solve(&product_changes);
    let length = find_max_step(system.barriers, &predictor).min(1.0);
    let predicted = system.barriers.iter().zip(&predictor).map(|(now, step)| now.add_step(step, length));
    let ratio = predicted.flat_map(|barrier| barrier.compute_products()).sum::<f64>() / gap;
    let target_product = ratio * ratio * ratio * gap / (2 * predictor.len()) as f64;
    for (changes, step) in product_changes.iter_mut().zip(&predictor) {
        let errors = step.compute_products();
        *changes = [0, 1].map(|side| changes[side] + target_product - errors[side]);
    }
    system.solve(&product_changes)
}

/// The Cholesky factor of H + Uᵀ diag(scalings) U.
async fn factorize_normal_matrix(
    columns: &[Vec<Lanes>],
    scalings: &[f64],
    penalties: &[f64],
    scheduler: &Scheduler,
) -> Result<Option<Cholesky>> {
    let (packed_scalings, mut cholesky) = (pack(scalings, 0.0), Cholesky::default());
    for (i, column) in columns.iter().enumerate() {
        let scaled: Vec<Lanes> = column.iter().zip(&packed_scalings).map(|(&a, &b)| a * b).collect();
        let mut row: Vec<f64> = columns[..=i].iter().map(|other| dot(&scaled, other)).collect();
        row[i] = (row[i] + penalties[i]) * (1.0 + RELATIVE_DAMPING);
        if cholesky.append_rows(&[row], 0.0).is_err() {
            return Ok(None);
        }
        scheduler.record_work((i + 1) * (scalings.len() + i) / 2).await?;
    }
    Ok(Some(cholesky))
}

/// The longest step that keeps every distance and multiplier non-negative.
fn find_max_step(barriers: &[Barrier], steps: &[Barrier]) -> f64 {
    let mut max_rate: f64 = 0.0;
    for (barrier, step) in barriers.iter().zip(steps) {
        for side in 0..2 {
            max_rate = max_rate.max(-step.distances[side] / barrier.distances[side]);
            max_rate = max_rate.max(-step.multipliers[side] / barrier.multipliers[side]);
        }
    }
    1.0 / max_rate
}

/// Of a distance and its multiplier, each relative to its own scale, the smaller is the one that tends to 0.
fn snap_to_bounds(variables: &[BoxVariable], barriers: &[Barrier], target_scale: f64) -> Vec<f64> {
    let mut weights = get_weights(variables, barriers);
    let weight_scale = crate::numeric::max_abs(&weights);
    for ((weight, variable), barrier) in weights.iter_mut().zip(variables).zip(barriers) {
        let side = usize::from(barrier.distances[1] < barrier.distances[0]);
        if barrier.distances[side] / weight_scale < barrier.multipliers[side] / target_scale {
            *weight = variable.bounds[side];
        }
    }
    weights
}

fn get_weights(variables: &[BoxVariable], barriers: &[Barrier]) -> Vec<f64> {
    variables.iter().zip(barriers).map(|(variable, barrier)| barrier.get_weight(variable)).collect()
}

/// `sum += weight × values`.
fn add_multiple(sum: &mut [f64], weight: f64, values: &[f64]) {
    sum.iter_mut().zip(values).for_each(|(entry, value)| *entry += weight * value);
}

/// U · coefficients.
fn multiply(columns: &[Vec<Lanes>], coefficients: &[f64]) -> Vec<Lanes> {
    let mut sums = vec![splat(0.0); columns[0].len()];
    columns.iter().zip(coefficients).for_each(|(column, &scale)| add_scaled(&mut sums, scale, column));
    sums
}

/// Uᵀ · values.
fn multiply_transposed(columns: &[Vec<Lanes>], values: &[f64]) -> Vec<f64> {
    let values = pack(values, 0.0);
    columns.iter().map(|column| dot(column, &values)).collect()
}

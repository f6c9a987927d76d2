//! Exact values of f on a lattice of columns × rows, by the cheapest method that the kernel allows.

use crate::context::RasterContext;
use crate::field::NEGLIGIBLE;
use crate::slice::Strategy;
use crate::{Point, Slice};
use kernel_methods::kernel::Polynomial;
use kernel_methods::numeric::{
    DoubleDouble, ErrorBounded, Function, LANES, Lanes, Real, compute_range, fast_max, flat, flat_mut, pack,
    splat,
};

/// The expanded polynomial is used where its relative error is below this.
const MAX_POLYNOMIAL_RELATIVE_ERROR: f64 = 1e-7;
/// A Gaussian term is skipped where its logarithm is this far below another's.
const LOG_CUTOFF: f64 = 30.0;
/// Up to this many Gaussian terms, evaluating a pixel is cheaper than interpolating at the smallest stride.
const MAX_CHEAP_TERM_COUNT: usize = 40;
/// Keeps a product of two Gaussian factors normal: subnormal arithmetic is very slow.
const MIN_EXPONENT: f64 = -300.0;

/// At `[a][b]`: the coefficient of xᵃyᵇ, and a bound on its contribution to the rounding error.
type CoefficientTable = Vec<Vec<[f64; 2]>>;

pub(super) struct NodeEvaluator<'a> {
    slice: &'a Slice,
    method: Method,
}

enum Method {
    Separable(GaussianTerms),
    Horner(CoefficientTable),
    /// The plain sum. If f is ill-conditioned, any other order of operations would visibly differ from it.
    Sum,
    /// The plain sum, with 0 wherever it is within its own rounding error.
    ErrorBoundedSum,
}

struct GaussianTerms {
    gamma: f64,
    amplitudes: Vec<f64>,
    log_amplitudes: Vec<f64>,
}

impl<'a> NodeEvaluator<'a> {
    pub(super) fn new(context: &RasterContext<'a>) -> Self {
        let slice = context.slice;
        let method = match slice.strategy {
            _ if context.needs_error_per_pixel() => Method::ErrorBoundedSum,
            _ if context.is_ill_conditioned => Method::Sum,
            Strategy::Gaussian { gamma } => Method::Separable(GaussianTerms {
                gamma,
                amplitudes: slice.compute_amplitudes(),
                log_amplitudes: slice.compute_log_amplitudes(),
            }),
            Strategy::Polynomial(polynomial) => Method::Horner(expand_polynomial(context, polynomial)),
            _ => Method::Sum,
        };
        Self { slice, method }
    }

    /// A row of values for each of `ys`, padded to whole groups of lanes, and the approximate work in
    /// nanoseconds.
    pub(super) fn evaluate(&self, context: &RasterContext, xs: &[f64], ys: &[f64]) -> (Vec<Lanes>, usize) {
        let xs = pack(xs, xs[0]);
        match &self.method {
            Method::Separable(terms) => self.evaluate_separable(terms, &xs, ys),
            Method::Horner(table) => Self::evaluate_horner(context, table, &xs, ys),
            Method::Sum => evaluate_sum(context, &xs, ys),
            Method::ErrorBoundedSum => self.evaluate_error_bounded_sum(context, &xs, ys),
        }
    }

    /// Whether every pixel between the top left and the bottom right corner is cheap to evaluate.
    pub(super) fn is_cheap(&self, corners: [Point; 2]) -> bool {
        matches!(&self.method, Method::Separable(terms) if self.select_terms(terms, corners).len() <= MAX_CHEAP_TERM_COUNT)
    }

    /// The centre and amplitude of each term that is significant somewhere between the corners.
    fn select_terms(
        &self,
        terms: &GaussianTerms,
        [[left, top], [right, bottom]]: [Point; 2],
    ) -> Vec<(Point, f64)> {
        let middle = [(left + right) / 2.0, (top + bottom) / 2.0];
        let half_size = [(right - left) / 2.0, (top - bottom) / 2.0];
        // ln |term| at the nearest (`side` = −1) or the farthest (`side` = 1) point of the box.
        let compute_log = |index: usize, side: f64| {
            let center = self.slice.terms[index].center;
            let get_distance =
                |axis: usize| fast_max((center[axis] - middle[axis]).abs() + side * half_size[axis], 0.0);
            let (dx, dy) = (get_distance(0), get_distance(1));
            terms.log_amplitudes[index] - terms.gamma * (dx * dx + dy * dy)
        };
        let indices = 0..terms.amplitudes.len();
        let min_log = libm::log(NEGLIGIBLE) + LOG_CUTOFF / 2.0;
        let dominant_log = indices.clone().fold(min_log, |max, index| fast_max(compute_log(index, 1.0), max));
        let significant = indices.filter(|&index| compute_log(index, -1.0) > dominant_log - LOG_CUTOFF);
        significant.map(|index| (self.slice.terms[index].center, terms.amplitudes[index])).collect()
    }

    fn evaluate_error_bounded_sum(
        &self,
        context: &RasterContext,
        xs: &[Lanes],
        ys: &[f64],
    ) -> (Vec<Lanes>, usize) {
        let ((mut values, work_ns), xs) = (evaluate_sum(context, xs, ys), flat(xs));
        for (index, value) in flat_mut(&mut values).iter_mut().enumerate() {
            let point = [xs[index % xs.len()], ys[index / xs.len()]];
            if self.slice.evaluate_with_error(point).is_some_and(|sum| sum.sign() == 0) {
                *value = 0.0;
            }
        }
        (values, 8 * work_ns)
    }

    /// exp(−γ‖x − p‖²) is a column factor times a row factor, so the lattice is a matrix product, and `exp` is
    /// called for each column and each row instead of each node.
    fn evaluate_separable(&self, terms: &GaussianTerms, xs: &[Lanes], ys: &[f64]) -> (Vec<Lanes>, usize) {
        let ((left, right), (bottom, top)) =
            (compute_range(flat(xs).iter().copied()), compute_range(ys.iter().copied()));
        let (gamma, terms) = (terms.gamma, self.select_terms(terms, [[left, top], [right, bottom]]));
        let compute_factor = |position: Lanes, center: f64| {
            let distance = position - splat(center);
            (distance * distance * splat(-gamma)).fast_max(splat(MIN_EXPONENT)).apply(Function::Exp)
        };
        let mut column_factors = Vec::with_capacity(xs.len() * terms.len());
        for &x in xs {
            column_factors.extend(
                terms.iter().map(|(center, amplitude)| compute_factor(x, center[0]) * splat(*amplitude)),
            );
        }
        let (mut values, bias) = (Vec::with_capacity(xs.len() * ys.len()), splat(self.slice.function.bias()));
        for (group, y) in ys.chunks(LANES).zip(pack(ys, 0.0)) {
            let row_factors: Vec<Lanes> =
                terms.iter().map(|(center, _)| compute_factor(y, center[1])).collect();
            for lane in 0..group.len() {
                for column in 0..xs.len() {
                    let mut sum = bias;
                    for (&factor, row_factor) in
                        column_factors[column * terms.len()..].iter().zip(&row_factors)
                    {
                        sum += factor * splat(row_factor.as_array()[lane % LANES]);
                    }
                    values.push(sum);
                }
            }
        }
        let work_ns = values.len() * (8 + 4 * terms.len()) + 4 * self.slice.terms.len();
        (values, work_ns)
    }

    /// The expanded polynomial, whose cost is independent of the number of terms. The expansion can cancel far
    /// more than the kernel does; where its error bound shows that, the plain sum is used.
    fn evaluate_horner(
        context: &RasterContext,
        table: &CoefficientTable,
        xs: &[Lanes],
        ys: &[f64],
    ) -> (Vec<Lanes>, usize) {
        let (mut values, mut work_ns) = (Vec::with_capacity(xs.len() * ys.len()), 0);
        for &y in ys {
            let substitute_y = |row: &Vec<[f64; 2]>| {
                row.iter().rfold([0.0; 2], |sum, c| [sum[0] * y + c[0], sum[1] * y.abs() + c[1]])
            };
            let coefficients: Vec<[f64; 2]> = table.iter().map(substitute_y).collect();
            for &x in xs {
                let (mut value, mut error) = (Lanes::ZERO, Lanes::ZERO);
                for c in coefficients.iter().rev() {
                    (value, error) = (value * x + splat(c[0]), error * x.abs() + splat(c[1]));
                }
                if !(value.abs() * splat(MAX_POLYNOMIAL_RELATIVE_ERROR)).simd_gt(error).all()
                    || !value.is_finite().all()
                {
                    let (sums, sum_work_ns) = evaluate_sum(context, &[x], &[y]);
                    (value, work_ns) = (sums[0], work_ns + sum_work_ns);
                }
                values.push(value);
            }
            work_ns += LANES * table.len() * xs.len();
        }
        (values, work_ns)
    }
}

fn evaluate_sum(context: &RasterContext, xs: &[Lanes], ys: &[f64]) -> (Vec<Lanes>, usize) {
    let groups: Vec<_> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| [x, splat(y)])).collect();
    let point_cost_ns = context.slice.estimate_point_cost_ns() * if context.is_extended { 30 } else { 1 };
    (context.evaluate_groups(&groups), LANES * groups.len() * point_cost_ns)
}

fn expand_polynomial(context: &RasterContext, polynomial: Polynomial) -> CoefficientTable {
    let (function, size) = (&context.slice.function, polynomial.degree as usize + 1);
    let (support, weights, bias) = (function.support(), function.weights(), function.bias());
    let mut table = vec![vec![[0.0; 2]; size]; size];
    // The third coordinate of a reduced model is 1, so monomials that differ only in its power are added.
    let mut add_monomial = |[a, b]: [u32; 2], value: f64, error: f64| {
        let entry = &mut table[a as usize][b as usize];
        *entry = [entry[0] + value, entry[1] + error + 3.0 * size as f64 * f64::EPSILON * value.abs()];
    };
    if context.is_extended {
        for monomial in polynomial.expand::<DoubleDouble>(support, weights, bias) {
            add_monomial([monomial.power(0), monomial.power(1)], monomial.coefficient.high, 0.0);
        }
    } else {
        for monomial in polynomial.expand::<ErrorBounded>(support, weights, bias) {
            add_monomial(
                [monomial.power(0), monomial.power(1)],
                monomial.coefficient.value,
                monomial.coefficient.error,
            );
        }
    }
    table
}

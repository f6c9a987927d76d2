//! A decision function restricted to a plane.
//!
//! On a plane, each built-in kernel depends on a support vector through three numbers only: its two
//! coordinates along the plane, and one for all the other directions. So a model of any dimension reduces to
//! a 3-D model with the same kernel, and drawing it costs what a 2-D model does.

use crate::{Plane, Point};
use kernel_methods::dataset::Scaler;
use kernel_methods::kernel::{PackedPoints, Polynomial};
use kernel_methods::numeric::{ErrorBounded, LANES, Lanes, splat};
use kernel_methods::{DecisionFunction, Kernel, Matrix};

/// The structure of a sum of kernel terms that the rasterizer can exploit.
#[derive(Clone, Copy)]
pub(crate) enum Strategy {
    /// exp(−γ Δx²) exp(−γ Δy²): one factor for each axis.
    Gaussian { gamma: f64 },
    /// exp(−γ |Δx|) exp(−γ |Δy|): separable too, with a constant decay from row to row.
    Laplacian { gamma: f64 },
    /// The whole sum collapses to a few monomials.
    Polynomial(Polynomial),
    /// A smooth step along a line; the term at x is 1 / (γ ‖x‖) wide.
    Sigmoid { gamma: f64 },
    /// Each term is smooth except at its own support vector.
    Distance,
    /// Smooth, on a scale that must be measured.
    Smooth,
    /// The derivative may be discontinuous anywhere.
    NonSmooth,
}

/// One term of the sum, in plane coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) center: Point,
    /// The third coordinate of a reduced model: for a radial kernel, the distance from the plane.
    pub(crate) depth: f64,
    pub(crate) weight: f64,
}

/// A decision function restricted to a [`Plane`]: a function of two plot coordinates.
#[derive(Clone)]
pub struct Slice {
    pub(crate) function: DecisionFunction,
    /// The plane in the input space of `function`.
    plane: Plane,
    pub(crate) strategy: Strategy,
    /// In the order of `function.support()`.
    pub(crate) terms: Vec<Term>,
}

impl Slice {
    /// A model of one or two features, in their original units. A 1-D model ignores the y coordinate.
    ///
    /// With more features, the others are 0 in scaled units; [`Slice::on_plane`] gives a choice.
    pub fn new(function: &DecisionFunction) -> Self {
        let origin = vec![0.0; function.feature_count()];
        Self::on_plane(function, &Plane::through_point(origin, function.scaler(), [0, 1]))
    }

    /// The exact restriction of `function` to `plane`, which must have the same number of features.
    pub fn on_plane(function: &DecisionFunction, plane: &Plane) -> Self {
        let is_smooth = match function.kernel() {
            Kernel::Formula(formula) => formula.is_smooth(),
            Kernel::FeatureMap(feature_map) => feature_map.is_smooth(),
            _ => false,
        };
        let strategy = match *function.kernel() {
            Kernel::Rbf { gamma } => Strategy::Gaussian { gamma },
            Kernel::Laplacian { gamma } if plane.is_axis_aligned() => Strategy::Laplacian { gamma },
            Kernel::Polynomial(polynomial) => Strategy::Polynomial(polynomial),
            Kernel::Sigmoid { gamma, .. } => Strategy::Sigmoid { gamma },
            Kernel::Distance => Strategy::Distance,
            _ if is_smooth => Strategy::Smooth,
            _ => Strategy::NonSmooth,
        };
        let support = function.iter_terms();
        let terms: Vec<_> = support.map(|(row, weight)| reduce_term(row, weight, plane, strategy)).collect();
        if plane.origin.len() <= 2 || matches!(strategy, Strategy::Smooth | Strategy::NonSmooth) {
            return Self { function: function.clone(), plane: plane.clone(), strategy, terms };
        }

        let is_dot_product = matches!(strategy, Strategy::Polynomial(_) | Strategy::Sigmoid { .. });
        let rows = terms.iter().flat_map(|term| [term.center[0], term.center[1], term.depth]);
        let function = DecisionFunction::new(
            function.kernel().clone(),
            Scaler::identity(3),
            Matrix::new(3, rows.collect()),
            function.weights().to_vec(),
            function.bias(),
        );
        let origin = vec![0.0, 0.0, if is_dot_product { 1.0 } else { 0.0 }];
        let plane = Plane { origin, axes: [vec![1.0, 0.0, 0.0], vec![0.0, 1.0, 0.0]], ..*plane };
        Self { function, plane, strategy, terms }
    }

    /// This function multiplied by `factor`. Only a power of two leaves the weights unrounded.
    pub fn multiply(&self, factor: f64) -> Self {
        let terms = self.terms.iter().map(|&term| Term { weight: term.weight * factor, ..term }).collect();
        Self {
            function: self.function.multiply(factor),
            plane: self.plane.clone(),
            strategy: self.strategy,
            terms,
        }
    }

    /// Whether the function ignores the y coordinate.
    pub fn is_one_dimensional(&self) -> bool {
        self.plane.origin.len() == 1
    }

    pub(crate) fn plot_to_plane(&self, [x, y]: Point) -> Point {
        self.plane.plot_to_plane([x, if self.is_one_dimensional() { 0.0 } else { y }])
    }

    /// Converts groups of points in plane coordinates to inputs of `function`.
    pub(crate) fn embed_groups(&self, groups: &[[Lanes; 2]]) -> PackedPoints {
        let Plane { origin, axes: [u, v], .. } = &self.plane;
        let mut lanes = Vec::with_capacity(groups.len() * origin.len());
        for &[s, t] in groups {
            lanes.extend((0..origin.len()).map(|k| splat(origin[k]) + s * splat(u[k]) + t * splat(v[k])));
        }
        PackedPoints::from_lanes(origin.len(), lanes)
    }

    /// The plain sum at groups of points in plane coordinates.
    pub(crate) fn evaluate_groups(&self, groups: &[[Lanes; 2]]) -> Vec<Lanes> {
        self.function.evaluate_packed(&self.embed_groups(groups))
    }

    /// The sum in extended precision at a point in plane coordinates.
    pub(crate) fn evaluate_extended(&self, point: Point) -> f64 {
        self.function.evaluate_extended(&self.plane.iter_coordinates(point).collect::<Vec<_>>())
    }

    /// The sum with its rounding error at a point in plane coordinates; `None` if it is not finite.
    pub(crate) fn evaluate_with_error(&self, point: Point) -> Option<ErrorBounded> {
        self.function.evaluate_with_error(&self.plane.iter_coordinates(point).collect::<Vec<_>>()).ok()
    }

    /// The approximate cost of the plain sum at one point.
    pub(crate) fn estimate_point_cost_ns(&self) -> usize {
        self.function.estimate_cost_ns()
    }

    /// ln |term| at its own centre, for the Gaussian and Laplacian strategies.
    pub(crate) fn compute_log_amplitudes(&self) -> Vec<f64> {
        let compute_attenuation = |depth: f64| match self.strategy {
            Strategy::Gaussian { gamma } => gamma * depth * depth,
            Strategy::Laplacian { gamma } => gamma * depth,
            _ => 0.0,
        };
        self.terms.iter().map(|term| libm::log(term.weight.abs()) - compute_attenuation(term.depth)).collect()
    }

    /// The signed value of each term at its own centre, for the Gaussian and Laplacian strategies.
    pub(crate) fn compute_amplitudes(&self) -> Vec<f64> {
        let compute_amplitude = |(term, log_amplitude): (&Term, f64)| match term.depth {
            0.0 => term.weight,
            _ => libm::exp(log_amplitude).copysign(term.weight),
        };
        self.terms.iter().zip(self.compute_log_amplitudes()).map(compute_amplitude).collect()
    }
}

fn reduce_term(support_vector: &[f64], weight: f64, plane: &Plane, strategy: Strategy) -> Term {
    let dot = |other: &[f64]| support_vector.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    if let Strategy::Polynomial(_) | Strategy::Sigmoid { .. } = strategy {
        // x · (origin + s u + t v) = (x·u, x·v, x·origin) · (s, t, 1)
        return Term {
            center: plane.axes.each_ref().map(|axis| dot(axis)),
            depth: dot(&plane.origin),
            weight,
        };
    }
    let center = plane.compute_plane_coordinates(support_vector);
    let residuals = support_vector.iter().zip(plane.iter_coordinates(center)).map(|(a, b)| a - b);
    let depth = match strategy {
        Strategy::Laplacian { .. } => residuals.map(f64::abs).sum(),
        _ => residuals.map(|residual| residual * residual).sum::<f64>().sqrt(),
    };
    Term { center, depth, weight }
}

/// Groups `points` into lanes. The padding repeats the first point.
pub(crate) fn group_points(points: &[Point]) -> Vec<[Lanes; 2]> {
    let gather = |group: &[Point], axis: usize| {
        Lanes::from_array(std::array::from_fn(|lane| group.get(lane).unwrap_or(&points[0])[axis]))
    };
    points.chunks(LANES).map(|group| [gather(group, 0), gather(group, 1)]).collect()
}

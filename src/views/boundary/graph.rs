//! The main plot of 1-D data: the graph of f, with its tube, its band and its samples.

use super::{Boundary, Plot};
use crate::Result;
use crate::scene::{Key, LearnerName, SampleSource};
use kernel_methods::kernel::PackedPoints;
use kernel_methods::learner::ProcessSamples;
use kernel_methods::numeric::{argsort, compute_range, flat};
use kernel_methods::{DecisionFunction, Matrix, Task};
use kernel_raster::Line;

/// The intervals between the vertices of a graph, at most. It is a multiple of `SAMPLE_INTERVAL_COUNT`.
pub(super) const CURVE_INTERVAL_COUNT: usize = 768;
/// The same for a Gaussian process's band and samples, whose cost is cubic in it.
const SAMPLE_INTERVAL_COUNT: usize = 192;
const SAMPLE_COUNT: usize = 4;
/// The half-width of the band, in standard deviations.
pub(super) const BAND_DEVIATIONS: f64 = 2.0;
/// Heights are clamped this many plot heights outside the plot, which any renderer can draw.
const MAX_OVERSHOOT: f64 = 50.0;

impl Plot<'_> {
    /// The range of f among the points in view. Beyond them a polynomial soars, and would flatten the rest.
    pub(super) fn fit_function_range(&self) -> [f64; 2] {
        let bounds = self.grid.bounds;
        let (low, high) = compute_range(self.space.positions.iter().map(|position| position[0]));
        let [low, high] = [low, high].map(|x| x.clamp(bounds.left, bounds.right));
        let xs: Vec<f64> = (0..=128).map(|step| low + (high - low) * f64::from(step) / 128.0).collect();
        let mut functions = self.list_graphed_functions();
        functions.extend(self.list_largest_terms());
        let values = functions.iter().flat_map(|function| evaluate_along(function, &xs));
        let max_abs = values.filter(|value| value.is_finite()).fold(0.0, |max, value| value.abs().max(max));
        let min_radius = if self.has_learner(LearnerName::Gp) { 2.0 } else { 0.0 };
        let radius = (1.3 * max_abs).max(min_radius);
        if (1e-300..1e300).contains(&radius) { [-radius, radius] } else { [-1.0, 1.0] }
    }

    /// The range that shows the prior's band at the points.
    pub(super) fn fit_prior_range(&self) -> Option<[f64; 2]> {
        let (kernel, points) = (self.model.decisions()[0].kernel(), self.model.dataset().scaled_points());
        let variance = points.iter_rows().map(|point| kernel.evaluate(point, point)).fold(0.0, f64::max);
        let radius = 1.5 * BAND_DEVIATIONS * variance.sqrt();
        (self.is_prior_shown() && radius.is_normal()).then_some([-radius, radius])
    }

    fn is_prior_shown(&self) -> bool {
        self.get_posterior().is_some()
            && self.scene.get_keyword::<SampleSource>(Key::Samples) == SampleSource::Prior
    }

    /// The function that is drawn, or each class's where the largest wins.
    fn list_graphed_functions(&self) -> Vec<DecisionFunction> {
        match self.get_function() {
            Some(function) => vec![function.clone()],
            None if matches!(self.model.submodels()[0].task, Task::OneVsRest(_)) => {
                self.model.decisions().to_vec()
            }
            None => Vec::new(),
        }
    }

    pub(super) async fn add_graphs(&self, view: &mut Boundary) -> Result<()> {
        let Some(function) = self.get_function() else {
            view.class_curves = vec![Vec::new(); self.model.dataset().targets().class_count()];
            for (submodel, function) in self.model.submodels().iter().zip(self.model.decisions()) {
                if let Task::OneVsRest(class) = submodel.task {
                    view.class_curves[class] = self.trace_graph(function, CURVE_INTERVAL_COUNT);
                }
            }
            return Ok(());
        };
        let xs = self.list_xs(CURVE_INTERVAL_COUNT);
        let mean = if self.is_prior_shown() { vec![0.0; xs.len()] } else { evaluate_along(function, &xs) };
        view.curve = self.build_polylines(&xs, &mean);
        if self.has_learner(LearnerName::Svr) {
            let epsilon = self.scene.get_number(Key::Epsilon);
            let edges =
                [-epsilon, epsilon].map(|offset| mean.iter().map(|value| value + offset).collect::<Vec<_>>());
            view.margins = edges.iter().flat_map(|edge| self.build_polylines(&xs, edge)).collect();
            view.tube = self.build_band(&xs, &edges);
        }
        if let Some(posterior) = self.get_posterior() {
            let step = CURVE_INTERVAL_COUNT / SAMPLE_INTERVAL_COUNT;
            let [xs, mean] = [xs, mean].map(|values| values.into_iter().step_by(step).collect::<Vec<_>>());
            // Coarse to fine: the more trailing zeros an index has, the earlier it comes.
            let order =
                argsort(&(0..xs.len()).map(|index| -f64::from(index.trailing_zeros())).collect::<Vec<_>>());
            let points = function
                .scaler()
                .scale_points(&Matrix::new(1, order.iter().map(|&index| xs[index]).collect()));
            let (posterior, seed) =
                ((!self.is_prior_shown()).then_some(posterior), self.scene.get_number(Key::Seed) as u32);
            let process = ProcessSamples::draw(
                function.kernel(),
                posterior,
                &points,
                SAMPLE_COUNT,
                seed,
                self.scheduler,
            )
            .await;
            // Where the kernel is not finite in view, the mean alone is drawn.
            let process = match process {
                Err(kernel_methods::Error::Cancelled) => return Err(kernel_methods::Error::Cancelled.into()),
                Err(_) => return Ok(()),
                Ok(process) => process,
            };
            let add_to_mean = |offsets: &[f64], factor: f64| {
                let mut values = mean.clone();
                order.iter().zip(offsets).for_each(|(&index, offset)| values[index] += factor * offset);
                values
            };
            view.samples = process
                .samples
                .iter()
                .flat_map(|sample| self.build_polylines(&xs, &add_to_mean(sample, 1.0)))
                .collect();
            view.uncertain_region = self.build_band(
                &xs,
                &[-BAND_DEVIATIONS, BAND_DEVIATIONS].map(|factor| add_to_mean(&process.deviations, factor)),
            );
        }
        Ok(())
    }

    pub(super) fn trace_graph(&self, function: &DecisionFunction, interval_count: usize) -> Vec<Line> {
        let xs = self.list_xs(interval_count);
        self.build_polylines(&xs, &evaluate_along(function, &xs))
    }

    /// The contours of a 1-D function are vertical: this extends them over the plot's whole height.
    pub(super) fn extend_if_vertical(&self, lines: Vec<Line>) -> Vec<Line> {
        if !self.is_graph() {
            return lines;
        }
        lines
            .iter()
            .map(|line| vec![line[0], self.grid.bounds.bottom, line[0], self.grid.bounds.top])
            .collect()
    }

    fn list_xs(&self, interval_count: usize) -> Vec<f64> {
        let (left, right) = (self.grid.bounds.left, self.grid.bounds.right);
        (0..=interval_count).map(|step| left + (right - left) * step as f64 / interval_count as f64).collect()
    }

    /// The graph of `heights`, with a gap wherever one is not finite.
    fn build_polylines(&self, xs: &[f64], heights: &[f64]) -> Vec<Line> {
        let (bottom, top) = (self.grid.bounds.bottom, self.grid.bounds.top);
        let overshoot = MAX_OVERSHOOT * (top - bottom);
        let vertices: Vec<_> = xs.iter().zip(heights).collect();
        let runs = vertices.split(|(_, height)| !height.is_finite()).filter(|run| run.len() > 1);
        runs.map(|run| {
            run.iter()
                .flat_map(|&(&x, height)| [x, height.clamp(bottom - overshoot, top + overshoot)])
                .collect()
        })
        .collect()
    }

    /// The polygons between a lower and an upper graph.
    fn build_band(&self, xs: &[f64], [lower, upper]: &[Vec<f64>; 2]) -> Vec<Line> {
        let join = |(lower, upper): (Line, Line)| {
            lower.into_iter().chain(upper.rchunks(2).flatten().copied()).collect()
        };
        self.build_polylines(xs, lower).into_iter().zip(self.build_polylines(xs, upper)).map(join).collect()
    }
}

/// f at each of `xs`. A function of two features, such as a pinned one, is evaluated at x₂ = 0.
fn evaluate_along(function: &DecisionFunction, xs: &[f64]) -> Vec<f64> {
    let points = function.scaler().scale_points(&Matrix::new(2, xs.iter().flat_map(|&x| [x, 0.0]).collect()));
    let values = flat(&function.evaluate_packed(&PackedPoints::new(&points)))[..xs.len()].to_vec();
    // The terms of a polynomial on raw units can cancel to rounding noise, which would make the graph jagged.
    let max_abs = kernel_methods::numeric::max_abs(&values);
    let is_noisy = matches!(function.kernel(), kernel_methods::Kernel::Polynomial(_))
        && function
            .evaluate_with_error(points.row(0))
            .is_ok_and(|value| (1e-4 * max_abs..1e200).contains(&value.error));
    if is_noisy {
        points.iter_rows().map(|point| function.evaluate_extended(point)).collect()
    } else {
        values
    }
}

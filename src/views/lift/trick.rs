//! The data of "Watch the trick": lines that fail on the rings, and the plane that separates them on a paraboloid.

use super::mesh::{Domain, Mesh, Vertex, flatten_vertices};
use super::separator::{LabelledPoint, Separator};
use super::space::Hyperplane;
use crate::Result;
use kernel_methods::dataset::{Preset, PresetParams};
use kernel_methods::{Dataset, Kernel, Matrix, Svm};
use serde::Serialize;
use std::f64::consts::PI;

const ATTEMPT_COUNT: u32 = 150;
/// Large enough for a hard margin.
const SVM_C: f64 = 1000.0;

/// One straight line in the input plane.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LineAttempt {
    /// In the coordinates where the mesh is the unit disc.
    pub line: Separator,
    pub accuracy: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TrickSequence {
    /// Five numbers for each point, as for a vertex of `mesh`.
    pub points: Vec<f64>,
    pub labels: Vec<f64>,
    /// A continuous sweep of lines, which ends at the best one found.
    pub attempts: Vec<LineAttempt>,
    pub mesh: Mesh,
    /// A linear SVM on the lifted points, and its accuracy.
    pub plane: Hyperplane,
    pub accuracy: Option<f64>,
}

fn lift_to_paraboloid(point: &[f64]) -> [f64; 3] {
    [point[0], point[1], point[0] * point[0] + point[1] * point[1]]
}

/// Trains on the default rings.
pub fn compute_trick_sequence() -> Result<TrickSequence> {
    let dataset = PresetParams::new(Preset::Rings).generate()?;
    let (points, labels) = (dataset.points(), dataset.targets().to_values());
    let lifted =
        Matrix::new(3, points.iter_rows().map(lift_to_paraboloid).collect::<Vec<_>>().into_flattened());
    let model =
        Svm::new(Kernel::linear(0.0)).with_c(SVM_C).fit(&Dataset::new(lifted, dataset.targets().clone())?)?;
    let decision = &model.decisions()[0];
    let normal =
        [0, 1, 2].map(|axis| decision.iter_terms().map(|(point, weight)| weight * point[axis]).sum::<f64>());

    // Centred on the paraboloid's axis, so that its rim is level.
    let radius = points.iter_rows().map(|point| lift_to_paraboloid(point)[2].sqrt()).fold(0.0, f64::max);
    let domain = Domain::enclose(&Matrix::new(2, vec![radius, 0.0, -radius, 0.0, 0.0, radius, 0.0, -radius]));
    let build_vertex = |point: &[f64]| {
        let lifted = lift_to_paraboloid(point);
        let score = decision.bias()
            + normal.iter().zip(lifted).map(|(weight, feature)| weight * feature).sum::<f64>();
        Vertex { input: domain.normalize(point), lifted, score }
    };
    let build_vertices = |points: &Matrix| -> Vec<Vertex> { points.iter_rows().map(build_vertex).collect() };
    let inputs: Vec<LabelledPoint> =
        points.iter_rows().map(|point| domain.normalize(point)).zip(labels.iter().copied()).collect();
    Ok(TrickSequence {
        points: flatten_vertices(&build_vertices(points)),
        labels,
        attempts: sweep_lines(&inputs),
        mesh: domain.build_mesh(build_vertices(&domain.list_vertex_positions())),
        plane: Hyperplane { normal, offset: -decision.bias() },
        accuracy: model.accuracy(),
    })
}

/// Lines that rotate and swing across the unit disc, and come to rest on the best one.
fn sweep_lines(points: &[LabelledPoint]) -> Vec<LineAttempt> {
    let [a, b] = Separator::find_best_normal(points);
    let length = (a * a + b * b).sqrt();
    let best = Separator::fit([a / length, b / length], points);
    let build_attempt = |index: u32| {
        let remaining = 1.0 - f64::from(index) / f64::from(ATTEMPT_COUNT - 1);
        let (sine, cosine) = (libm::sin(1.25 * PI * remaining), libm::cos(1.25 * PI * remaining));
        let [a, b] = best.normal;
        let offset = best.offset * libm::cos(1.5 * PI * remaining);
        let line = Separator { normal: [cosine * a - sine * b, sine * a + cosine * b], offset, ..best };
        LineAttempt { line, accuracy: line.compute_accuracy(points) }
    };
    (0..ATTEMPT_COUNT).map(build_attempt).collect()
}

//! The points at two degree-2 features, with a straight line between the classes.

use super::feature_pair::FeaturePair;
use super::is_feature_pair_shown;
use super::separator::{LabelledPoint, Separator};
use crate::Result;
use crate::scene::Key;
use crate::views::Context;
use crate::views::shade_grid::{enclose_points, list_cell_centers};
use kernel_methods::Dataset;
use kernel_raster::{Bounds, Field, Grid, Line};
use serde::Serialize;

/// The most points used to choose the line's direction. Its offset and its accuracy use all of them.
const DIRECTION_SAMPLE_SIZE: usize = 400;
/// x₁x₂ is suggested if its accuracy exceeds that of the squares by this much.
const MIN_PRODUCT_ADVANTAGE: f64 = 0.2;
pub(super) const PADDING_FRACTION: f64 = 0.1;
const PREIMAGE_PADDING_FRACTION: f64 = 0.75;
const PREIMAGE_GRID_SIDE: usize = 160;
const PARABOLA_SEGMENT_COUNT: u32 = 64;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Lift {
    pub features: [String; 2],
    pub bounds: Bounds,
    /// u and v of each point in turn.
    pub points: Vec<f64>,
    /// The reader's line. It is a classifier of its own, not the model.
    pub line: Separator,
    /// The line's accuracy on the training points.
    pub accuracy: Option<f64>,
    /// The accuracy of the best line found, in any direction.
    pub best_accuracy: Option<f64>,
    /// The accuracy of x₁x₂ alone, where it does much better than the squares.
    pub product_accuracy: Option<f64>,
    /// The curve in the input plane that lifts to the line.
    pub preimage: Vec<Line>,
    /// For one input feature, the lifted number line.
    pub parabola: Line,
}

pub async fn compute(context: Context<'_>) -> Result<Option<Lift>> {
    let (scene, dataset) = (context.scene, context.model.dataset());
    if !is_feature_pair_shown(scene) {
        return Ok(None);
    }
    let pair = FeaturePair::from_scene(scene, dataset.feature_count());
    let is_squares = pair.get_square_axes() == [true; 2];
    let positions = pair.apply_to_rows(dataset.scaled_points());
    let label_positions = |indices: &[usize]| -> Vec<LabelledPoint> {
        indices.iter().map(|&index| (positions[index], dataset.targets().value(index))).collect()
    };
    let training = label_positions(dataset.training_indices());
    let sample = label_positions(&dataset.sample_training_indices(DIRECTION_SAMPLE_SIZE));
    let best_line = Separator::fit(Separator::find_best_normal(&sample), &training);
    let mut line = if is_squares { Separator::fit([1.0, 1.0], &training) } else { best_line };
    let best_accuracy = Option::zip(line.compute_accuracy(&training), best_line.compute_accuracy(&training))
        .map(|(a, b)| a.max(b));
    let mut product_accuracy = None;
    if is_squares {
        let mut products = training.clone();
        for ((position, _), &index) in products.iter_mut().zip(dataset.training_indices()) {
            position[0] = dataset.scaled_points().row(index).iter().product();
        }
        let accuracy = Separator::fit([1.0, 0.0], &products).compute_accuracy(&products);
        product_accuracy =
            accuracy.filter(|&accuracy| Some(accuracy - MIN_PRODUCT_ADVANTAGE) > best_accuracy);
    }
    if scene.has(Key::Line) {
        line.offset = scene.get_number(Key::Line);
    }

    let bounds = enclose_points(positions.as_flattened(), 2, PADDING_FRACTION);
    let mut parabola = Line::new();
    if dataset.feature_count() == 1 {
        for index in 0..=PARABOLA_SEGMENT_COUNT {
            let fraction = f64::from(index) / f64::from(PARABOLA_SEGMENT_COUNT);
            parabola.extend(pair.apply(&[bounds.left + fraction * (bounds.right - bounds.left)]));
        }
    }
    Ok(Some(Lift {
        features: pair.get_names(),
        bounds,
        points: positions.into_flattened(),
        line,
        accuracy: line.compute_accuracy(&training),
        best_accuracy,
        product_accuracy,
        preimage: trace_preimage(dataset, &pair, &line),
        parabola,
    }))
}

/// The curve that lifts to `line`, in the original units, around the data.
fn trace_preimage(dataset: &Dataset, pair: &FeaturePair, line: &Separator) -> Vec<Line> {
    let feature_count = dataset.feature_count();
    let bounds = enclose_points(dataset.points().as_slice(), feature_count, PREIMAGE_PADDING_FRACTION);
    let grid = Grid { bounds, width: PREIMAGE_GRID_SIDE, height: PREIMAGE_GRID_SIDE };
    let mut values = Vec::new();
    for point in list_cell_centers(grid) {
        let scaled = [0, feature_count - 1].map(|axis| dataset.scaler().scale_value(axis, point[axis]));
        values.push(line.evaluate(pair.apply(&scaled)));
    }
    Field::from_values(grid, &values).trace_contour(0.0)
}

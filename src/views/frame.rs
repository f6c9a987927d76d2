//! The region of the input space that the main plot shows.

use crate::scene::{Key, Scene};
use kernel_methods::Dataset;
use kernel_methods::numeric::{compute_range, max_abs};
use kernel_raster::{Bounds, Grid, Point};

/// A preset's plot spans at least ± this, so that it holds still while `noise` or `seed` changes.
const MIN_PRESET_RADIUS: f64 = 1.2;
/// A range, as a multiple of the extent of the points.
const PADDING_FACTOR: f64 = 1.24;
/// The same for the targets of a 1-D regression, which leaves room for a band or a tube.
const TARGET_PADDING_FACTOR: f64 = 1.7;
/// Axes in the kernel's own units share one scale, so that right angles look right, up to this ratio of extents.
const MAX_EQUAL_SCALE_RATIO: f64 = 10.0;

/// The horizontal and the vertical range of a square plot.
pub(crate) type Frame = [[f64; 2]; 2];

/// The scene's `zoom`, or else the ranges that show every one of `positions`.
pub(crate) fn select_frame(scene: &Scene, dataset: &Dataset, positions: &[Point]) -> Frame {
    match scene.get_explicit(Key::Zoom).map(|zoom| zoom.to_numbers()).as_deref() {
        Some(&[left, right, bottom, top]) => [[left, right], [bottom, top]],
        _ => fit_frame(scene, dataset, positions),
    }
}

/// The ranges that show every one of `positions`, with a margin.
pub(crate) fn fit_frame(scene: &Scene, dataset: &Dataset, positions: &[Point]) -> Frame {
    let feature_count = dataset.feature_count();
    let is_graph = feature_count == 1 && dataset.targets().is_real();
    if positions.is_empty() || !scene.has(Key::Points) && feature_count <= 2 && !is_graph {
        let radius = (1.06 * max_abs(positions.as_flattened())).max(MIN_PRESET_RADIUS);
        return [[-radius, radius]; 2];
    }
    let ranges = [0, 1].map(|axis| compute_range(positions.iter().map(|position| position[axis])));
    let extents = ranges.map(|(low, high)| high - low);
    let max_extent = extents[0].max(extents[1]);
    let is_in_kernel_units =
        !dataset.is_standardized() || feature_count > 2 && scene.get_indices(Key::Plane).is_empty();
    [0, 1].map(|axis| {
        let has_equal_scale =
            is_in_kernel_units && !is_graph && max_extent < MAX_EQUAL_SCALE_RATIO * extents[axis];
        let extent = if has_equal_scale || extents[axis] == 0.0 { max_extent } else { extents[axis] };
        let factor = if is_graph && axis == 1 { TARGET_PADDING_FACTOR } else { PADDING_FACTOR };
        let middle = ranges[axis].0.midpoint(ranges[axis].1);
        // In a narrower range, `f64` could not tell the pixels apart.
        let radius =
            if extent == 0.0 { 1.0 } else { factor * extent / 2.0 }.max(middle.abs() * 1e-12).max(1e-100);
        [middle - radius, middle + radius]
    })
}

/// A grid of `size` pixels over `frame`, with each range multiplied by `factors` about its middle.
pub(crate) fn stretch_frame(frame: Frame, factors: [f64; 2], [width, height]: [usize; 2]) -> Grid {
    let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
        let [low, high] = frame[axis];
        let extension = ((high - low) * (factors[axis] - 1.0) / 2.0).min(0.4 * kernel_raster::MAX_COORDINATE);
        [low - extension, high + extension]
    });
    Grid { bounds: Bounds { left, right, bottom, top }, width, height }
}

//! The preprocessing that data needs for the default kernel and learner.

use crate::sort::sort_by;

/// Below this many rows, the order is probably deliberate, as in a worked example.
const MIN_SHUFFLED_ROWS: usize = 30;

struct FeatureStatistics {
    mean: f64,
    deviation: f64,
    range: f64,
}

fn compute_statistics(points: &[impl AsRef<[f64]>], feature: usize) -> FeatureStatistics {
    // Relative to the first point, a constant feature has a deviation of exactly zero.
    let origin = points[0].as_ref()[feature];
    let offsets: Vec<f64> = points.iter().map(|point| point.as_ref()[feature] - origin).collect();
    let count = offsets.len() as f64;
    let mean = offsets.iter().sum::<f64>() / count;
    let variance = offsets.iter().map(|offset| (offset - mean) * (offset - mean)).sum::<f64>() / count;
    let range = compute_range(offsets.into_iter());
    FeatureStatistics { mean: origin + mean, deviation: variance.sqrt(), range }
}

fn compute_range(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().fold(f64::NEG_INFINITY, f64::max) - values.fold(f64::INFINITY, f64::min)
}

/// Whether the features' scales are unsuitable for the default RBF kernel.
///
/// With one or two features its γ is fixed, and suits about [−1, 1]². With more, γ adapts to the overall
/// variance, so only differences between the features matter; pixels, which share one range, are left as they are.
pub fn needs_standardizing(points: &[impl AsRef<[f64]>]) -> bool {
    let feature_count = points.first().map_or(0, |point| point.as_ref().len());
    let features: Vec<_> = (0..feature_count).map(|feature| compute_statistics(points, feature)).collect();
    let get_scale =
        |feature: &FeatureStatistics| if feature_count > 2 { feature.range } else { feature.deviation };
    let mut scales: Vec<f64> = features.iter().map(get_scale).filter(|&scale| scale > 0.0).collect();
    sort_by(&mut scales, f64::total_cmp);
    let max_scale = scales.last().copied().unwrap_or(0.0);
    let are_scales_unequal = scales.get(scales.len() / 4).is_some_and(|quartile| max_scale > 4.0 * quartile);
    let mut means = features.iter().map(|feature| feature.mean);
    are_scales_unequal
        || match feature_count {
            3.. => compute_range(means) > 4.0 * max_scale,
            _ => {
                max_scale > 2.0 || (max_scale > 0.0 && max_scale < 0.1) || means.any(|mean| mean.abs() > 3.0)
            }
        }
}

/// Whether there are at least 30 labels, and they change between rows less than 40% as often as in a
/// random order, or are fully grouped by class.
pub fn needs_shuffling(labels: &[i8]) -> bool {
    let mut sorted = labels.to_vec();
    sort_by(&mut sorted, i8::cmp);
    let class_sizes: Vec<f64> = sorted.chunk_by(i8::eq).map(|class| class.len() as f64).collect();
    let count = labels.len() as f64;
    let expected_changes = count - class_sizes.iter().map(|size| size * size).sum::<f64>() / count;
    let changes = labels.array_windows().filter(|[previous, next]| previous != next).count();
    labels.len() >= MIN_SHUFFLED_ROWS
        && class_sizes.len() > 1
        && (changes + 1 == class_sizes.len() || (changes as f64) < expected_changes / 2.5)
}

//! The rasterizer against direct evaluation of the model, on random models, planes and grids.

use kernel_methods::dataset::Scaler;
use kernel_methods::kernel::{Formula, Polynomial, Symbols};
use kernel_methods::{Dataset, DecisionFunction, Kernel, Matrix, Scheduler, Targets};
use kernel_raster::{Bounds, ClassPair, Field, Grid, Plane, Point, Slice, rasterize, rasterize_classes};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

fn make_grid(half_side: f64, width: usize, height: usize) -> Grid {
    Grid {
        bounds: Bounds { left: -half_side, right: half_side, bottom: -half_side, top: half_side },
        width,
        height,
    }
}

fn make_function(kernel: Kernel, rows: &[Vec<f64>], weights: &[f64], bias: f64) -> DecisionFunction {
    let feature_count = rows[0].len();
    let support = Matrix::new(feature_count, rows.concat());
    DecisionFunction::new(kernel, Scaler::identity(feature_count), support, weights.to_vec(), bias)
}

fn make_dataset(rows: &[Vec<f64>]) -> Dataset {
    Dataset::new(Matrix::new(rows[0].len(), rows.concat()), Targets::Binary(vec![1.0; rows.len()])).unwrap()
}

fn parse_kernel(text: &str, feature_count: usize) -> Kernel {
    Kernel::Formula(Arc::new(
        Formula::parse(text, &Symbols { gamma: 1.0, degree: 1.0, coef0: 1.0, feature_count }).unwrap(),
    ))
}

fn rasterize_now(slice: &Slice, grid: Grid) -> Field {
    Scheduler::block_on(async |scheduler| rasterize(slice, grid, scheduler).await).unwrap()
}

/// Support vectors with `feature_count` coordinates in [−1, 1], and their weights.
fn terms_strategy(feature_count: usize) -> impl Strategy<Value = (Vec<Vec<f64>>, Vec<f64>)> {
    let weight = prop_oneof![-3.0..-0.1, 0.1..3.0];
    vec((vec(-1.0..1.0, feature_count), weight), 3..16).prop_map(|terms| terms.into_iter().unzip())
}

fn kernel_strategy(feature_count: usize) -> impl Strategy<Value = Kernel> {
    (0..7, 0.05..8.0, 1..6u32).prop_map(move |(index, gamma, degree)| match index {
        0 => Kernel::Rbf { gamma },
        1 => Kernel::Laplacian { gamma },
        2 => Kernel::Polynomial(Polynomial { gamma, degree, coef0: 1.0 }),
        3 => Kernel::Sigmoid { gamma: gamma / 4.0, coef0: -0.5 },
        4 => Kernel::Distance,
        5 => Kernel::linear(0.0),
        _ => parse_kernel("1 / (1 + norm(x-y)^2)", feature_count),
    })
}

/// ln of the sum of the positive terms, minus ln of the sum of the negative terms.
fn compute_log_ratio(exponents: &[f64], weights: &[f64]) -> f64 {
    let [positive, negative] = [1.0, -1.0].map(|sign: f64| {
        let terms = exponents.iter().zip(weights).filter(|(_, weight)| weight.signum() == sign);
        let logs: Vec<f64> = terms.map(|(exponent, weight)| exponent + weight.abs().ln()).collect();
        let max = logs.iter().copied().fold(f64::MIN, f64::max);
        max + logs.iter().map(|log| (log - max).exp()).sum::<f64>().ln()
    });
    positive - negative
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn slice_equals_the_model_on_its_plane(
        ((rows, weights), kernel) in (3..9usize).prop_flat_map(|count| (terms_strategy(count), kernel_strategy(count))),
        (is_principal, is_standardized, bias) in (any::<bool>(), any::<bool>(), -1.0..1.0),
        (width, height) in (20..130usize, 20..130usize),
    ) {
        let dataset = if is_standardized { make_dataset(&rows).standardized() } else { make_dataset(&rows) };
        let function = DecisionFunction::from_alpha(&kernel, &dataset, &weights, bias).unwrap();
        let plane = match is_principal {
            true => Scheduler::block_on(async |scheduler| Plane::fit_principal(&dataset, scheduler).await).unwrap().0,
            false => Plane::along_features(&dataset, [2, 0]),
        };
        let grid = make_grid(1.5, width, height);
        let to_original_units = |point: Point| {
            plane.embed(point).into_iter().enumerate().map(|(feature, value)| dataset.scaler().unscale_value(feature, value))
        };
        let points = Matrix::new(rows[0].len(), grid.iter_centers().flat_map(to_original_units).collect());
        if !is_principal {
            prop_assert!((points.row(0)[2] - grid.column_to_x(0.0)).abs() < 1e-12);
            prop_assert!((points.row(0)[1] - rows.iter().map(|row| row[1]).sum::<f64>() / rows.len() as f64).abs() < 1e-12);
        }
        let expected = function.evaluate(&points).unwrap();
        let max_abs = expected.iter().fold(0.0, |max: f64, value| max.max(value.abs()));
        let field = rasterize_now(&Slice::on_plane(&function, &plane), grid);
        for (&actual, &expected) in field.values.iter().zip(&expected) {
            prop_assert!((f64::from(actual) - expected).abs() <= 1e-3 * max_abs, "{actual} != {expected}");
            prop_assert!(f64::from(actual) * expected > 0.0 || expected.abs() < 1e-9 * max_abs, "{actual} != {expected}");
        }
    }

    #[test]
    fn sign_survives_underflow_and_the_boundary_is_closed(
        (rows, weights) in (1..4usize).prop_flat_map(terms_strategy),
        (is_gaussian, log_gamma) in (any::<bool>(), 1.5..9.0),
        (width, height) in (20..200usize, 20..200usize),
    ) {
        let gamma = 10f64.powf(log_gamma);
        let kernel = if is_gaussian { Kernel::Rbf { gamma } } else { Kernel::Laplacian { gamma } };
        let grid = make_grid(1.5, width, height);
        let field = rasterize_now(&Slice::new(&make_function(kernel, &rows, &weights, 0.0)), grid);
        for ([x, y], &actual) in grid.iter_centers().zip(&field.values) {
            let compute_exponent = |row: &Vec<f64>| {
                let distances = row.iter().zip([x, y, 0.0]).map(|(a, b)| (a - b).abs());
                -gamma * distances.map(|distance| if is_gaussian { distance * distance } else { distance }).sum::<f64>()
            };
            let exponents: Vec<f64> = rows.iter().map(compute_exponent).collect();
            let log_ratio = compute_log_ratio(&exponents, &weights);
            prop_assert!(log_ratio * f64::from(actual).signum() > 0.0 && actual != 0.0, "f({x}, {y}) = {actual:e}");
            if exponents.iter().all(|&exponent| exponent < -100.0) {
                prop_assert_eq!(actual.abs(), f32::MIN_POSITIVE);
            }
        }
        let is_on_edge = |point: &[f64]| {
            point[0].abs() > grid.column_to_x(width as f64 - 1.001) || point[1].abs() > grid.row_to_y(0.001)
        };
        for line in field.trace_contour(0.0) {
            let (start, end) = (&line[..2], &line[line.len() - 2..]);
            prop_assert!(start == end || is_on_edge(start) && is_on_edge(end), "{start:?} to {end:?}");
        }
    }

    #[test]
    fn class_map_is_the_argmax((rows, _) in terms_strategy(2), log_gamma in 0.0..6.0) {
        // With one term for each class, the largest f belongs to the nearest support vector.
        let kernel = Kernel::Rbf { gamma: 10f64.powf(log_gamma) };
        let rows = &rows[..rows.len().min(6)];
        let make_pair = |classes: [usize; 2]| {
            let function = make_function(kernel.clone(), &classes.map(|class| rows[class].clone()), &[-1.0, 1.0], 0.0);
            ClassPair { classes, slice: Slice::new(&function) }
        };
        let pairs: Vec<_> = (0..rows.len()).flat_map(|a| (0..a).map(move |b| if a % 2 == 0 { [a, b] } else { [b, a] })).map(make_pair).collect();
        let grid = make_grid(1.2, 61, 47);
        let map = Scheduler::block_on(async |scheduler| rasterize_classes(&pairs, grid, scheduler).await).unwrap();
        let sort_by_distance = |[x, y]: Point| {
            let mut distances: Vec<_> = rows.iter().map(|row| (row[0] - x).hypot(row[1] - y)).zip(0..).collect();
            distances.sort_by(|a, b| a.0.total_cmp(&b.0));
            distances
        };
        for (center, class) in grid.iter_centers().zip(map.iter_classes()) {
            prop_assert_eq!(class, Some(sort_by_distance(center)[0].1));
        }
        let borders = map.trace_borders().concat();
        prop_assert!(!borders.is_empty());
        for &vertex in borders.as_chunks().0 {
            let distances = sort_by_distance(vertex);
            prop_assert!(distances[1].0 - distances[0].0 < 2.0 * 2.4 / 47.0);
        }
    }
}

#[test]
fn principal_plane_follows_the_variance() {
    // Variances of 9, 4 and 1 thirds along three orthonormal directions.
    let directions = [[0.6, 0.8, 0.0], [0.0, 0.0, 1.0], [0.8, -0.6, 0.0]];
    let make_rows = |(direction, length): ([f64; 3], f64)| {
        [length, -length].map(|t| direction.map(|v| 5.0 + t * v).to_vec())
    };
    let rows: Vec<_> = directions.into_iter().zip([3.0, 2.0, 1.0]).flat_map(make_rows).collect();
    let dataset = make_dataset(&rows);
    let (plane, ratios) =
        Scheduler::block_on(async |scheduler| Plane::fit_principal(&dataset, scheduler).await).unwrap();
    let actual = [ratios, plane.project(&rows[0]), plane.project(&rows[2])];
    let expected = [[9.0 / 14.0, 4.0 / 14.0], [3.0, 0.0], [0.0, 2.0]];
    assert!(
        actual.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-4),
        "{actual:?}"
    );
}

#[test]
fn cancelling_polynomial_is_drawn_in_extended_precision() {
    // The second difference of (1 + t x)³ in t is 6x²(1 + t x): here 10¹⁶ times smaller than its terms.
    let (t, kernel) = (1e8, Kernel::Polynomial(Polynomial { gamma: 1.0, degree: 3, coef0: 1.0 }));
    let rows = [t - 1.0, t, t + 1.0].map(|x| vec![x, 0.0]);
    let grid = make_grid(1.0, 64, 64);
    let field = rasterize_now(&Slice::new(&make_function(kernel, &rows, &[1.0, -2.0, 1.0], 0.0)), grid);
    for ([x, _], &actual) in grid.iter_centers().zip(&field.values) {
        let expected = 6.0 * x * x * (1.0 + t * x);
        assert!((f64::from(actual) / expected - 1.0).abs() < 0.01, "f({x}) = {actual}, not {expected}");
    }
}

#[test]
fn undefined_region_is_nan_and_outlined() {
    let function = make_function(parse_kernel("(2 + x.y)^0.5", 2), &[vec![1.0, 1.0]], &[1.0], -1.0);
    let grid = make_grid(1.5, 120, 121);
    let field = rasterize_now(&Slice::new(&function), grid);
    for ([x, y], value) in grid.iter_centers().zip(&field.values) {
        assert_eq!(value.is_nan(), 2.0 + x + y < 0.0, "f({x}, {y}) = {value}");
    }
    let (outlines, boundary) = (field.trace_undefined_region(), field.trace_contour(0.0));
    assert_eq!((outlines.len(), boundary.len()), (1, 1));
    assert!(outlines[0].as_chunks().0.iter().all(|[x, y]| x + y < -1.95));
    assert!(boundary[0].as_chunks().0.iter().all(|[x, y]| (x + y + 1.0).abs() < 1e-3));
}

#[test]
fn pixels_have_the_color_of_their_sign() {
    let field = Field::from_values(make_grid(1.0, 5, 1), &[-4.0, 0.0, f64::NAN, 1.0, 1e-200]);
    let shading = field.choose_shading();
    let pixels = field.into_pixels(shading, [0x00_00FF, 0xFF_0000]);
    // 7% of 255 beside the boundary, 42% at the largest |f|, and halfway at a quarter of it.
    assert_eq!(pixels, [0x6B00_00FF, 0, 0, 0x3FFF_0000, 0x12FF_0000]);
}

#[test]
fn resampling_reproduces_a_bilinear_function() {
    let function = |[x, y]: Point| 2.0 * x - y + x * y;
    let field = Field::from_fn(make_grid(1.0, 5, 7), function).resample(16, 9);
    for (center, &actual) in make_grid(1.0, 16, 9).iter_centers().zip(&field.values) {
        assert!((f64::from(actual) - function(center)).abs() < 1e-5);
    }
}

#[test]
fn peak_narrower_than_a_pixel_is_drawn_on_a_smooth_formula() {
    let (grid, kernel) = (make_grid(1.0, 200, 200), parse_kernel("x.y + exp(-1e6 * norm(x-y)^2)", 2));
    let center = [grid.column_to_x(75.0) + 0.0018, grid.row_to_y(29.0)];
    let field = rasterize_now(&Slice::new(&make_function(kernel, &[center.to_vec()], &[1.0], 0.0)), grid);
    let expected = center[0] * grid.column_to_x(75.0) + center[1] * center[1] + f64::exp(-3.24);
    assert!((f64::from(field.values[29 * 200 + 75]) - expected).abs() < 1e-6);
}

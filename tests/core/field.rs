//! The field is the real function.

use crate::harness::{fit, fit_if_possible, max_abs};
use crate::reference_impl::Decision;
use crate::strategies::{self, LinkStrategy, config, join, log_uniform};
use kernel_trick::{Bounds, Grid, Model, Point, restore_predictor};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn build_grid([left, right, bottom, top]: [f64; 4], width: usize, height: usize) -> Grid {
    Grid { bounds: Bounds { left, right, bottom, top }, width, height }
}

/// Checks the documented accuracy at every pixel.
fn check_field(link: &str, model: &Model, grid: Grid) {
    let Grid { bounds: Bounds { left, right, bottom, top }, width, height } = grid;
    let to_point = |column: f64, row: f64| {
        [
            left + (column + 0.5) * (right - left) / width as f64,
            top - (row + 0.5) * (top - bottom) / height as f64,
        ]
    };
    let points: Vec<Point> =
        (0..width * height).map(|k| to_point((k % width) as f64, (k / width) as f64)).collect();
    let field = kernel_trick::field(&model.decision, grid);
    let Ok(exact) = model.decision.at_all(&points) else {
        let is_valid =
            field.map_or_else(|error| error.key() == "kernel", |f| f.iter().all(|v| v.is_finite()));
        return assert!(is_valid, "{grid:?} {link}");
    };
    let field = field.unwrap_or_else(|error| panic!("{error} {grid:?} {link}"));
    assert_eq!(field.len(), exact.len());

    let exact: Vec<f64> = exact.iter().map(|f| f.clamp(f32::MIN.into(), f32::MAX.into())).collect();
    let (reference, feature_count) = (Decision::from_model(model), model.dataset().feature_count());
    let tolerance = 1e-3 * max_abs(&exact) + f64::from(f32::MIN_POSITIVE);
    for (k, (&actual, &expected)) in field.iter().zip(&exact).enumerate() {
        let (actual, column, row) = (f64::from(actual), (k % width) as f64, (k / width) as f64);
        let is_close = (actual - expected).abs() <= tolerance;
        let estimate_error = || reference.estimate_error(&points[k][..feature_count]);
        if is_close && actual * expected > 0.0 || (actual - expected).abs() <= estimate_error() {
            continue;
        }
        // Where the plain sum underflows, its sign is unknown; kernel-raster tests the sign there.
        let is_underflow = is_close && expected.abs() < 1e-290;
        let has_other_sign = |step: usize| {
            let (sine, cosine) = (step as f64 * std::f64::consts::TAU / 16.0).sin_cos();
            let radius = 1.0 / (1 << (step / 16)) as f64;
            let neighbor = to_point(column + radius * cosine, row + radius * sine);
            model.decision.at(neighbor).is_ok_and(|f| f * expected <= 0.0)
        };
        let is_flushed = actual == 0.0
            && expected.abs() < 1e-30
            && !["rbf", "laplacian"].contains(&model.scene.get_text(kernel_trick::scene::Key::Kernel));
        assert!(
            is_underflow || is_flushed || is_close && (0..64).any(has_other_sign),
            "pixel ({column}, {row}) is {actual:e}, expected {expected:e} ± {:e}: {grid:?} {link}",
            estimate_error()
        );
    }
}

/// A view near one of the points, relative to their spread.
#[derive(Debug, Clone)]
struct Viewport {
    focus: Index,
    zoom: f64,
    margins: [f64; 4],
    size: (usize, usize),
}

impl Viewport {
    fn to_grid(&self, model: &Model) -> Grid {
        let points = model.dataset().points();
        let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
            let values: Vec<f64> =
                points.iter_rows().map(|row| row.get(axis).copied().unwrap_or(0.0)).collect();
            let focus = if values.is_empty() { 0.0 } else { *self.focus.get(&values) };
            let spread = max_abs(&values.iter().map(|value| value - focus).collect::<Vec<_>>());
            let radius = (self.zoom * if spread > 0.0 { spread } else { 1.0 }).max(1e-12 * focus.abs());
            [focus - radius * self.margins[2 * axis], focus + radius * self.margins[2 * axis + 1]]
        });
        let (width, height) = if points.column_count() == 1 { (6 * self.size.0, 2) } else { self.size };
        build_grid([left, right, bottom, top], width.min(4096), height)
    }
}

fn viewport() -> impl Strategy<Value = Viewport> {
    let size = prop_oneof![
        1 => (1..20_usize, 1..20_usize),
        6 => (16..166_usize, 16..166_usize),
        1 => (500..700_usize, 16..66_usize),
        1 => (16..66_usize, 500..700_usize),
        1 => (260..560_usize, 260..560_usize),
    ];
    (any::<Index>(), prop_oneof![Just(1.0), log_uniform(1e-3, 10.0)], prop::array::uniform4(0.3..1.3), size)
        .prop_map(|(focus, zoom, margins, size)| Viewport { focus, zoom, margins, size })
}

fn planar_scene() -> impl LinkStrategy {
    join![select(&[4, 12, 40]).prop_flat_map(strategies::data), strategies::kernel(), strategies::learner()]
}

proptest! {
    #![proptest_config(config(1.5))]

    #[test]
    fn every_pixel_is_within_its_tolerance(link in planar_scene(), viewport in viewport()) {
        let Some(model) = fit_if_possible(&link) else { return Err(TestCaseError::reject("no model")) };
        check_field(&link, &model, viewport.to_grid(&model));
    }
}

#[test]
fn every_stride_is_accurate_at_full_size() {
    let gammas = [1, 30, 200, 1000].map(|gamma| format!("gamma={gamma}"));
    let others =
        ["laplacian", "poly&degree=9", "sigmoid&gamma=20", "distance"].map(|name| format!("kernel={name}"));
    for kernel in gammas.iter().chain(&others) {
        let link = format!("n=16&noise=0.2&flip=0.2&{kernel}");
        check_field(&link, &fit(&link), build_grid([-1.2, 1.2, -0.6, 0.6], 1024, 512));
    }
}

#[test]
fn small_values_are_kept_where_the_rounding_error_is_small_too() {
    // Near the origin f is far below the rounding error at the corners, and still has a sign.
    let link = "preset=moons&n=12&kernel=poly&degree=20&coef0=0&gamma=10";
    check_field(link, &fit(link), build_grid([-0.3, 3.0, -0.3, 3.0], 300, 300));
}

#[test]
fn the_sign_survives_underflow() {
    // f has the sign of x1, and is about 10^−100000 in view.
    let model = fit("points=[[-1,0],[1,0]]&labels=[-1,1]&gamma=1e6");
    let field = kernel_trick::field(&model.decision, build_grid([-0.5, 0.5, -1.0, 1.0], 4, 1)).unwrap();
    assert_eq!(field, [-1.0, -1.0, 1.0, 1.0].map(|sign| sign * f32::MIN_POSITIVE));
}

#[test]
fn a_function_that_is_zero_in_exact_arithmetic_is_drawn_as_zero() {
    for kernel in ["linear", "linear&coef0=0", "formula&formula=x·y"] {
        let model =
            fit(&format!("points=[[0.1,0.7],[0.2,0.1],[0.3,0.8],[0,0]]&labels=[1,1,-1,-1]&kernel={kernel}"));
        let predictor = restore_predictor(&model.scene, &[(vec![1.0, 1.0, -1.0, -1.0], 0.0)]).unwrap();
        let field =
            kernel_trick::field(&predictor.decisions()[0], build_grid([-1.0, 1.0, -1.0, 1.0], 101, 101))
                .unwrap();
        assert!(field.iter().all(|&value| value == 0.0), "{kernel}");
    }
}

#[test]
fn an_invalid_view_is_rejected_by_name() {
    let (decision, square) = (fit("n=4").decision, [-1.0, 1.0, -1.0, 1.0]);
    for (width, height) in [(4096, 1), (1, 4096)] {
        assert_eq!(kernel_trick::field(&decision, build_grid(square, width, height)).unwrap().len(), 4096);
    }
    for (key, grid) in [
        ("width", build_grid(square, 4097, 1)),
        ("width", build_grid(square, 0, 1)),
        ("height", build_grid(square, 1, 4097)),
        ("right", build_grid([1.0, 1.0, -1.0, 1.0], 8, 8)),
        ("bottom", build_grid([-1.0, 1.0, f64::NAN, 1.0], 8, 8)),
    ] {
        assert_eq!(kernel_trick::field(&decision, grid).unwrap_err().key(), key);
    }
    let error = kernel_trick::field(&fit("dimensions=3").decision, build_grid(square, 8, 8)).unwrap_err();
    assert_eq!(error.key(), "model");
}

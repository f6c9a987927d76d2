//! Strategies for random scenes. They give link text, so that a failing case can be pasted into the page.

use crate::reference_impl::FORMULAS;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

pub const BINARY_PRESETS: &[&str] = &["rings", "xor", "moons", "spirals", "blobs"];
pub const REGRESSION_PRESETS: &[&str] = &["sine", "jump", "hills"];

pub trait LinkStrategy: Strategy<Value = String> {}
impl<T: Strategy<Value = String>> LinkStrategy for T {}

/// `scale` times proptest's number of cases (256, or `PROPTEST_CASES`), of which a fifth may be discarded.
pub fn config(scale: f64) -> ProptestConfig {
    let default = ProptestConfig::default();
    let cases = (scale * f64::from(default.cases)).ceil() as u32;
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, max_global_rejects: cases / 4, rng_seed, failure_persistence: None, ..default }
}

/// Joins the parts of a link.
macro_rules! join {
    ($($part:expr),+ $(,)?) => {
        vec![$(proptest::strategy::Strategy::boxed($part)),+].prop_map(|parts: Vec<String>| parts.join("&"))
    };
}
pub(crate) use join;

pub fn entry<T: ToString + std::fmt::Debug>(
    key: &'static str,
    value: impl Strategy<Value = T>,
) -> impl LinkStrategy {
    value.prop_map(move |value| format!("{key}={}", value.to_string()))
}

pub fn one_of(links: &'static [&'static str]) -> impl LinkStrategy {
    select(links).prop_map(String::from)
}

pub fn log_uniform(min: f64, max: f64) -> impl Strategy<Value = f64> {
    (min.ln()..max.ln()).prop_map(move |exponent| exponent.exp().clamp(min, max))
}

/// Mostly within the slider's range, but also anywhere within the limits, and exactly at them.
fn hyperparameter(slider: [f64; 2], limits: [f64; 2]) -> impl Strategy<Value = f64> {
    prop_oneof![
        6 => log_uniform(slider[0], slider[1]),
        3 => log_uniform(limits[0], limits[1]),
        1 => select(limits.to_vec()),
    ]
}

pub fn preset_from(names: &'static [&'static str], max_count: usize) -> impl LinkStrategy {
    join![
        entry("preset", select(names)),
        entry("n", 2..=max_count),
        entry("seed", 0..1000),
        entry("noise", select(&[0.0, 0.05, 0.2, 1.0])),
        entry("flip", select(&[0.0, 0.0, 0.1, 0.5])),
    ]
}

/// Two classes in two dimensions.
pub fn preset(max_count: usize) -> impl LinkStrategy {
    preset_from(BINARY_PRESETS, max_count)
}

/// Points in any units, perhaps far from the origin or on a lattice, each with a value of `target` under `key`.
fn points_with(
    key: &'static str,
    target: impl Strategy<Value = f64>,
    feature_counts: &'static [usize],
    max_count: usize,
) -> impl LinkStrategy {
    let unit = prop_oneof![3 => Just(1.0), 2 => log_uniform(1e-4, 1e6)];
    let origin = prop_oneof![7 => Just(0.0), 3 => log_uniform(1.0, 1e11).prop_map(f64::round)];
    let rows = vec((vec(-1.0..1.0, 8), target), 0..=max_count);
    (select(feature_counts), vec((unit, origin), 8), prop::bool::weighted(0.3), rows).prop_map(
        move |(feature_count, axes, is_on_lattice, rows)| {
            let transform = |(&value, &(unit, origin)): (&f64, &(f64, f64))| {
                origin + unit * if is_on_lattice { (2.49 * value).round() } else { value }
            };
            let (points, targets): (Vec<Vec<f64>>, Vec<f64>) = (rows.iter())
                .map(|(row, target)| {
                    (row.iter().zip(&axes).take(feature_count).map(transform).collect(), target)
                })
                .unzip();
            format!("points={points:?}&{key}={targets:?}").replace(' ', "")
        },
    )
}

/// Two classes in one or two dimensions.
pub fn points(max_count: usize) -> impl LinkStrategy {
    points_with("labels", select(&[-1.0, 1.0]), &[2, 2, 2, 1], max_count)
}

fn preprocessing() -> impl LinkStrategy {
    join![entry("standardize", prop::bool::weighted(0.3)), entry("holdout", select(&[0.0, 0.0, 0.3]))]
}

/// Two classes in one or two dimensions.
pub fn data(max_count: usize) -> impl LinkStrategy {
    join![prop_oneof![preset(max_count), points(max_count)], preprocessing()]
}

/// Up to four classes and eight features.
pub fn classification_data(max_count: usize) -> impl LinkStrategy {
    let source = prop_oneof![
        preset_from(&["pinwheel"], max_count),
        join![preset(max_count), entry("dimensions", 3..=8)],
        points_with("labels", (0..4).prop_map(f64::from), &[2, 1, 3, 8], max_count),
    ];
    join![source, preprocessing(), one_of(&["", "multiclass=ovr", "multiclass=ovo"])]
}

pub fn regression_data(max_count: usize) -> impl LinkStrategy {
    let target = prop_oneof![4 => -2.0..2.0, 1 => -1e5..1e5];
    let source = prop_oneof![
        preset_from(REGRESSION_PRESETS, max_count),
        points_with("targets", target, &[1, 2, 5], max_count)
    ];
    join![source, preprocessing()]
}

pub fn hyperparameters() -> impl LinkStrategy {
    let coef0 = prop_oneof![
        Just(1.0),
        Just(0.0),
        -2.0..4.0,
        log_uniform(1e-3, 1e6),
        log_uniform(1e-3, 1e6).prop_map(|c| -c)
    ];
    join![
        entry("gamma", hyperparameter([0.01, 1000.0], [1e-12, 1e6])),
        entry("degree", prop_oneof![1..=4, 1..=20]),
        entry("coef0", coef0),
    ]
}

/// With coef0 ≥ 0, for which the polynomial kernels are positive semi-definite.
pub fn psd_hyperparameters() -> impl LinkStrategy {
    hyperparameters().prop_map(|link| link.replace("=-", "="))
}

pub fn built_in_kernel() -> impl LinkStrategy {
    let names = &["rbf", "rbf", "linear", "polynomial", "polynomial", "laplacian", "sigmoid", "distance"];
    join![entry("kernel", select(names)), hyperparameters()]
}

pub fn psd_kernel() -> impl LinkStrategy {
    entry("kernel", select(&["rbf", "linear", "polynomial", "laplacian"]))
}

pub fn formula_kernel() -> impl LinkStrategy {
    let formula = select(FORMULAS).prop_map(|(text, _)| format!("kernel=formula&formula={text}"));
    join![formula, hyperparameters()]
}

pub fn kernel() -> impl LinkStrategy {
    prop_oneof![8 => built_in_kernel(), 2 => formula_kernel(), 1 => one_of(&["kernel=phi&phi=(x1, x2, x1^2 + x2^2)"])]
}

/// The perceptron's conventions.
pub fn perceptron_params() -> impl LinkStrategy {
    join![
        entry("tie", select(&["update", "positive", "negative"])),
        entry("epochs", select(&[1, 5, 60])),
        entry("bias", prop::bool::weighted(0.3)),
    ]
}

fn ridge_learner() -> impl LinkStrategy {
    join![
        entry("learner", select(&["gp", "ridge"])),
        entry("ridge", hyperparameter([1e-4, 100.0], [1e-9, 1e6]))
    ]
}

/// A learner for class labels.
pub fn learner() -> impl LinkStrategy {
    prop_oneof![
        3 => join![perceptron_params(), entry("shuffle", select(&[0, 0, 7]))],
        1 => join![one_of(&["learner=averaged"]), perceptron_params()],
        1 => join![one_of(&["learner=svm"]), entry("c", log_uniform(1e-6, 1e3))],
        1 => ridge_learner(),
    ]
}

pub fn regression_learner() -> impl LinkStrategy {
    let epsilon = entry("epsilon", select(&[0.1, 0.0, 0.5, 1e12]));
    prop_oneof![ridge_learner(), join![one_of(&["learner=svr"]), entry("c", log_uniform(1e-6, 1e3)), epsilon]]
}

/// Any task, kernel and learner.
pub fn scene(max_count: usize) -> impl LinkStrategy {
    prop_oneof![
        2 => join![data(max_count), kernel(), learner()],
        1 => join![classification_data(max_count), kernel(), learner()],
        1 => join![regression_data(max_count), kernel(), regression_learner()],
    ]
}

/// Keys that are valid in any scene.
pub fn view_keys() -> impl LinkStrategy {
    const CHOICES: &[&str] = &[
        "features=x1,x1*x2",
        "gram=nine",
        "line=0.5",
        "step=7",
        "zoom=[0,0.001,-5,5]",
        "pin=kernel%3Dlinear",
        "terms",
        "eigenfunction=1",
        "folds=2",
        "plane=pca",
        "submodel=0",
        "hide=title,support",
        "notation=z,sigma",
        "guess=[0,0,1,1]",
        r#"annotations=[{"text":"a","at":[0,1]}]"#,
        r#"compare=["gamma=0.1","kernel=linear"]"#,
    ];
    let lift = entry("lift", select(&["features", "space", "components", "surface", "phi", "pca"]));
    join![subsequence(CHOICES, 0..=4).prop_map(|keys| keys.join("&")), lift]
}

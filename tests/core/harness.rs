//! Helpers that run the crate on a link.

use crate::reference_impl::{Data, Kernel};
use kernel_trick::engine::{Engine, Update};
use kernel_trick::kernel_methods::Error as LearningError;
use kernel_trick::scene::Key;
use kernel_trick::views::{Request, ViewName};
use kernel_trick::{Error, ErrorKind, Model, Scene};
use serde_json::{Value as Json, json};
use std::cell::Cell;
use std::collections::BTreeMap;

#[track_caller]
pub fn parse_scene(link: &str) -> Scene {
    Scene::from_link(link).unwrap_or_else(|error| panic!("{link}: {error}"))
}

#[track_caller]
pub fn fit(link: &str) -> Model {
    kernel_trick::fit(&parse_scene(link)).unwrap_or_else(|error| panic!("{link}: {error}"))
}

/// The model, or `None` if `fit` fails for a cause that the reference implementation confirms.
#[track_caller]
pub fn fit_if_possible(link: &str) -> Option<Model> {
    kernel_trick::fit(&parse_scene(link)).inspect_err(|error| assert_justified(link, error)).ok()
}

/// The scene's points and hyperparameters, without training.
pub fn fit_data(link: &str) -> (Data, Kernel) {
    let scene = kernel_trick::ModelCache::default().fill_defaults(&parse_scene(link)).unwrap();
    (Data::new(&scene, &scene.config().data.build_dataset().unwrap()), Kernel::from_scene(&scene))
}

/// Checks that training on `link` has a reason to fail with `error`.
#[track_caller]
pub fn assert_justified(link: &str, error: &Error) {
    let (scene, (data, kernel)) = (parse_scene(link), fit_data(link));
    let points = &data.scaled_points;
    let values = points.iter().flat_map(|x| points.iter().map(|y| kernel.evaluate(x, y).abs()));
    let max_value =
        values.fold(0.0, |max: f64, value| if value.is_nan() { f64::INFINITY } else { max.max(value) });
    let errors = points.iter().flat_map(|x| points.iter().map(|y| kernel.estimate_error(x, y)));
    let row_error = errors.fold(0.0, f64::max) * points.len() as f64;
    let (c, ridge) = (scene.get_number(Key::C), scene.get_number(Key::Ridge));
    let max_weight = if link.contains("learner=sv") { c } else { max_abs(&data.targets) / ridge };
    let is_psd = match scene.get_text(Key::Kernel) {
        "linear" | "polynomial" => scene.get_number(Key::Coef0) >= 0.0,
        name => ["rbf", "laplacian", "phi"].contains(&name),
    };
    let is_justified = match error.kind() {
        ErrorKind::Learning(LearningError::NonFiniteKernel { .. } | LearningError::Overflow) => {
            max_value > 1e150
        }
        ErrorKind::Learning(LearningError::NotPositiveSemiDefinite(_)) => !is_psd,
        ErrorKind::Learning(LearningError::RidgeBelowRoundingError { .. }) => row_error > 1e-3 * ridge,
        ErrorKind::Learning(LearningError::IllConditioned { .. }) => row_error * max_weight > 1e-6,
        _ => false,
    };
    assert!(is_justified, "{error} (max |K| = {max_value:e}): {link}");
}

/// Parsing a link validates its scene again.
#[track_caller]
pub fn assert_round_trip(scene: &Scene) {
    assert_eq!(parse_scene(&scene.to_link()), scene.change(&[(Key::Version, Some(1.0.into()))]).unwrap());
}

/// The numbers in a JSON list, or in nested lists.
#[track_caller]
pub fn flatten_numbers(json: &Json) -> Vec<f64> {
    match json.as_array() {
        Some(items) => items.iter().flat_map(flatten_numbers).collect(),
        None => vec![json.as_f64().unwrap_or_else(|| panic!("{json} is not a number"))],
    }
}

pub fn max_abs(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |max, value| value.abs().max(max))
}

/// Advances by a millisecond at every call, so that each time slice is as short as it can be.
pub fn fake_clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 1.0)
}

pub fn build_requests(names: &[ViewName]) -> Vec<Request> {
    names.iter().map(|&name| Request { name, size: [90, 70], colors: (1..=12).collect() }).collect()
}

/// What a page would show: each view, or its error.
#[derive(Default)]
pub struct Screen {
    pub views: BTreeMap<ViewName, Result<Json, Error>>,
    /// The views that hold NaN or an infinity.
    pub non_finite_views: Vec<ViewName>,
    pub model: Json,
    pub error: Option<Error>,
}

impl Screen {
    /// The result of a new engine.
    pub fn compute(link: &str, names: &[ViewName]) -> Self {
        let (mut engine, mut screen) = (Engine::new(fake_clock), Self::default());
        engine.submit_request(parse_scene(link), build_requests(names));
        while screen.apply_update(engine.run_time_slice(f64::INFINITY)) {}
        screen
    }

    /// Returns whether more updates will follow.
    pub fn apply_update(&mut self, update: Update) -> bool {
        for view in &update.views {
            self.views.insert(view.name(), Ok(json!(view)["view"].take()));
            // JSON writes NaN as null, which an absent value is too.
            if !is_finite(&serde_value::to_value(view).unwrap()) {
                self.non_finite_views.push(view.name());
            }
        }
        self.views.extend(update.failures.into_iter().map(|(name, error)| (name, Err(error))));
        self.model = update.model.map_or(self.model.take(), |model| json!(*model));
        self.error = update.error;
        assert!(update.progress.iter().all(|(_, done)| (0.0..=1.0).contains(done)), "{:?}", update.progress);
        update.progress.is_some()
    }
}

fn is_finite(value: &serde_value::Value) -> bool {
    use serde_value::Value::*;
    match value {
        F32(number) => number.is_finite(),
        F64(number) => number.is_finite(),
        Option(Some(inner)) | Newtype(inner) => is_finite(inner),
        Seq(items) => items.iter().all(is_finite),
        Map(fields) => fields.values().all(is_finite),
        _ => true,
    }
}

pub fn compute_view(link: &str, name: ViewName) -> Result<Json, Error> {
    let mut screen = Screen::compute(link, &[name]);
    screen.error.map_or_else(|| screen.views.remove(&name).unwrap(), Err)
}

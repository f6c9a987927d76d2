//! The keys, kernels and limits, from which the build generates TypeScript.

use crate::convert::serialize;
use kernel_trick::KERNELS;
use kernel_trick::scene::{self, KEYS, Key, LearnerName, Slider, ValueType};
use serde::Serialize;

use wasm_bindgen::prelude::*;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeyDescriptor {
    name: &'static str,
    typescript: String,
    words: Option<&'static [&'static str]>,
    range: Option<[f64; 2]>,
    slider: Option<Slider>,
    is_integer: bool,
}

fn describe_key(key: Key) -> KeyDescriptor {
    let spec = key.spec();
    let (words, range) = match spec.value_type {
        ValueType::Enum(words) | ValueType::EnumList(words, ..) => (Some(words), None),
        ValueType::Real(min, max) | ValueType::Integer(min, max) => (None, Some([min, max])),
        ValueType::FractionOrIndices(max) => (None, Some([0.0, max])),
        ValueType::FoldCount => (None, Some([0.0, scene::MAX_FOLDS as f64])),
        _ => (None, None),
    };
    let (typescript, is_integer) = (spec.value_type.to_typescript(), spec.value_type.is_integer());
    KeyDescriptor { name: spec.name, typescript, words, range, slider: spec.slider, is_integer }
}

/// The keys, the kernels, the limits, and the learners for each task.
#[wasm_bindgen(js_name = getCatalog)]
pub fn get_catalog() -> JsValue {
    let keys: Vec<_> = KEYS.iter().copied().map(describe_key).collect();
    let limits = [
        ("points", scene::MAX_POINTS as f64),
        ("features", scene::MAX_FEATURES as f64),
        ("values", scene::MAX_VALUES as f64),
        ("classes", scene::MAX_CLASSES as f64),
        ("coordinate", scene::MAX_COORDINATE),
        ("zoom", scene::MAX_PLOT_COORDINATE),
        ("comparedScenes", scene::MAX_COMPARED_SCENES as f64),
        ("tableBytes", kernel_trick::table::MAX_BYTES as f64),
        ("fieldSide", kernel_trick::MAX_SIDE as f64),
    ];
    let list_learners = |is_regression: bool| -> Vec<&str> {
        let is_supported =
            |name: &&str| name.parse().is_ok_and(|name: LearnerName| name.supports_task(is_regression));
        describe_key(Key::Learner).words.unwrap_or_default().iter().copied().filter(is_supported).collect()
    };
    let learners = [("classification", list_learners(false)), ("regression", list_learners(true))];
    serialize(&(keys, KERNELS, limits, learners), false)
}

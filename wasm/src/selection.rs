//! The core's calls for choosing and judging a model.

use crate::convert::{JsResult, read_entries, read_scene, to_js_value};
use crate::model::read_model;
use kernel_trick::scene::{Key, Value, ValueType};
use kernel_trick::selection::{self, FoldChoice};
use kernel_trick::{ArgumentError, Result, Scene};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = crossValidate, unchecked_return_type = "CrossValidation")]
pub fn cross_validate(scene: &JsValue, options: &JsValue) -> JsResult {
    let scene = read_scene(scene)?;
    to_js_value(&selection::cross_validate(&scene, &read_folds(&scene, options)?)?)
}

#[wasm_bindgen(js_name = searchGrid, unchecked_return_type = "GridScores")]
pub fn search_grid(scene: &JsValue, grid: &JsValue, options: &JsValue) -> JsResult {
    let scene = read_scene(scene)?;
    let grid: Vec<_> = read_entries("grid", grid)?
        .into_iter()
        .map(|(name, values)| (name, values.unwrap_or(Value::Null)))
        .collect();
    to_js_value(&selection::search_grid(&scene, &grid, &read_folds(&scene, options)?)?)
}

#[wasm_bindgen(js_name = computeCalibration, unchecked_return_type = "Calibration")]
pub fn compute_calibration(model: &JsValue) -> JsResult {
    let (scene, predictor) = read_model(model)?;
    to_js_value(&selection::compute_calibration(&scene, &predictor)?)
}

/// The option `folds`: a count, or the fold index of every point.
fn read_folds(scene: &Scene, options: &JsValue) -> Result<FoldChoice> {
    let mut choice = FoldChoice::from_scene(scene);
    for (name, value) in read_entries("options", options)? {
        if name != Key::Folds.name() {
            return Err(ArgumentError::UnknownOption { name, options: &["folds"] }.into());
        }
        let read_integer = |value: &Value, min: f64, max: f64| {
            Result::Ok(ValueType::Integer(min, max).validate(&name, value)?.as_number() as usize)
        };
        choice = match value {
            None => continue,
            Some(Value::List(indices)) => {
                let max_index = scene.get_point_count().saturating_sub(1) as f64;
                FoldChoice::Assignments(
                    indices.iter().map(|index| read_integer(index, 0.0, max_index)).collect::<Result<_>>()?,
                )
            }
            Some(count) => {
                FoldChoice::Count(read_integer(&count, 2.0, kernel_trick::scene::MAX_FOLDS as f64)?)
            }
        };
    }
    Ok(choice)
}

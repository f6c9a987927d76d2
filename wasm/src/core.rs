//! The core's calls.

use crate::convert::{JsResult, as_list, get_property, read_scene, read_value, to_js_value};
use crate::model::{read_model, read_model_scene, to_js_model};
use crate::rows;
use js_sys::Float32Array;
use kernel_trick::kernel_methods::Scheduler;
use kernel_trick::scene::{MAX_FEATURES, MAX_POINTS, MAX_VALUES, Value, ValueType};
use kernel_trick::{
    ArgumentError, Bounds, Grid, MAX_GRAM_POINTS, MAX_SIDE, Matrix, ModelCache, Result, Scene, SceneError,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Model")]
pub fn fit(scene: &JsValue) -> JsResult {
    Ok(to_js_model(&kernel_trick::fit(&read_scene(scene)?)?))
}

#[wasm_bindgen(unchecked_return_type = "number[] | number[][]")]
pub fn decide(model: &JsValue, points: &JsValue) -> JsResult {
    let (scene, predictor) = read_model(model)?;
    let scores = predictor.decide(&read_model_input(&scene, points)?)?;
    Ok(if scene.get_class_count() > 2 {
        rows::to_js_rows(&scores)
    } else {
        rows::to_js_numbers(scores.as_slice())
    })
}

#[wasm_bindgen(unchecked_return_type = "number[]")]
pub fn predict(model: &JsValue, points: &JsValue) -> JsResult {
    let (scene, predictor) = read_model(model)?;
    Ok(rows::to_js_numbers(&predictor.predict(&read_model_input(&scene, points)?)?))
}

/// The variance does not depend on the weights, and needs the factorization that a stored model lacks.
#[wasm_bindgen(js_name = predictVariance, unchecked_return_type = "number[]")]
pub fn predict_variance(model: &JsValue, points: &JsValue) -> JsResult {
    let scene = read_model_scene(model)?;
    let points = read_model_input(&scene, points)?;
    Ok(rows::to_js_numbers(&kernel_trick::predict_variance(&scene, &points)?))
}

/// `weightNorm` of a model from the engine, which leaves it out because it takes quadratic time.
#[wasm_bindgen(js_name = computeWeightNorm, unchecked_return_type = "number | null")]
pub fn compute_weight_norm(model: &JsValue) -> JsResult {
    let ((scene, predictor), mut cache) = (read_model(model)?, ModelCache::default());
    let decision = &predictor.decisions()[scene.get_submodel_index(predictor.decisions().len())];
    let trainer = cache.get_trainer(scene.config())?;
    to_js_value(&Scheduler::block_on(async |scheduler| {
        trainer.compute_weight_norm(decision, scheduler).await
    })?)
}

#[wasm_bindgen(unchecked_return_type = "Float32Array")]
pub fn field(model: &JsValue, view: &JsValue) -> JsResult {
    let [left, right, bottom, top] =
        ["left", "right", "bottom", "top"].map(|name| get_property(view, name).as_f64().unwrap_or(f64::NAN));
    let [width, height] =
        ["width", "height"].map(|name| read_count(name, &get_property(view, name), MAX_SIDE));
    let grid = Grid { bounds: Bounds { left, right, bottom, top }, width: width?, height: height? };
    let (scene, predictor) = read_model(model)?;
    let decision = &predictor.decisions()[scene.get_submodel_index(predictor.decisions().len())];
    Ok(Float32Array::from(&kernel_trick::field(decision, grid)?[..]).into())
}

#[wasm_bindgen(unchecked_return_type = "Spectrum")]
pub fn spectrum(scene: &JsValue, points: &JsValue) -> JsResult {
    let points = (!points.is_null_or_undefined()).then(|| read_points(points)).transpose()?;
    to_js_value(&kernel_trick::spectrum(&read_scene(scene)?, points.as_ref())?)
}

#[wasm_bindgen(unchecked_return_type = "Refutation | null")]
pub fn refute(scene: &JsValue) -> JsResult {
    to_js_value(&kernel_trick::refute(&read_scene(scene)?)?)
}

#[wasm_bindgen(unchecked_return_type = "Margin | null")]
pub fn margin(scene: &JsValue) -> JsResult {
    to_js_value(&kernel_trick::margin(&read_scene(scene)?)?)
}

#[wasm_bindgen(unchecked_return_type = "number[][]")]
pub fn components(scene: &JsValue, k: &JsValue) -> JsResult {
    to_js_value(&kernel_trick::components(&read_scene(scene)?, read_count("k", k, MAX_GRAM_POINTS)?)?)
}

#[wasm_bindgen(js_name = computeEigenfunctions, unchecked_return_type = "Eigenfunctions")]
pub fn compute_eigenfunctions(scene: &JsValue, count: &JsValue) -> JsResult {
    to_js_value(&kernel_trick::compute_eigenfunctions(
        &read_scene(scene)?,
        read_count("count", count, MAX_GRAM_POINTS)?,
    )?)
}

fn read_count(name: &str, value: &JsValue, max: usize) -> Result<usize> {
    Ok(ValueType::Integer(1.0, max as f64).validate(name, &read_value(name, value)?)?.as_number() as usize)
}

/// Any number of rows of equal length. They are validated in chunks that are within the limits of a scene.
fn read_points(value: &JsValue) -> Result<Matrix> {
    let rows = (as_list(value).filter(|_| value.is_array()))
        .ok_or_else(|| ArgumentError::WrongType { name: "points".into(), expected: "a list of rows" })?;
    let column_count =
        rows::get_shape(value).map_or(1, |[_, column_count]| column_count.clamp(1, MAX_FEATURES));
    let (chunk_size, mut values) = ((MAX_VALUES / column_count).min(MAX_POINTS), Vec::new());
    for start in (0..rows.length()).step_by(chunk_size) {
        let chunk = read_value("points", &rows.slice(start, start + chunk_size as u32))?;
        let Value::Matrix(chunk) = ValueType::Rows.validate("points", &chunk)? else {
            unreachable!("rows are a matrix")
        };
        if chunk.column_count() != column_count {
            return Err(SceneError::RowLength { actual: chunk.column_count(), expected: column_count }.into());
        }
        values.extend(chunk.as_slice());
    }
    Ok(Matrix::new(column_count, values))
}

/// Rows with the scene's number of features. A 1-D model ignores a second value, and one without points takes any.
fn read_model_input(scene: &Scene, value: &JsValue) -> Result<Matrix> {
    let points = read_points(value)?;
    let (actual, expected) = (points.column_count(), scene.get_feature_count());
    if actual == expected {
        Ok(points)
    } else if (actual, expected) == (2, 1) || points.row_count() == 0 || scene.get_point_count() == 0 {
        let resize = |row: &[f64]| {
            row.iter().copied().chain(std::iter::repeat(0.0)).take(expected).collect::<Vec<_>>()
        };
        Ok(Matrix::new(expected, points.iter_rows().flat_map(resize).collect()))
    } else {
        Err(SceneError::RowLength { actual, expected }.into())
    }
}

#[wasm_bindgen(js_name = computeTrickSequence, unchecked_return_type = "TrickSequence")]
pub fn compute_trick_sequence() -> JsResult {
    to_js_value(&kernel_trick::views::compute_trick_sequence()?)
}

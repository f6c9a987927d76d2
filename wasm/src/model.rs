//! Models as JavaScript objects, and back.

use crate::convert::{as_list, get_property, read_scene, read_value, serialize, set_property, to_js_scene};
use crate::rows;
use js_sys::{Float64Array, Object};
use kernel_trick::kernel_methods::Dataset;
use kernel_trick::{ArgumentError, Model, Predictor, Result, Scene, restore_predictor};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const MODEL_TYPES: &str = "export interface ModelData {
  /** Every point, held-out ones too, in the original units. */
  points: number[][];
  /** ±1, or class indices. Empty for regression. */
  labels: number[];
  targets?: number[];
}
export interface Model extends ModelResults, ModelData {
  /** The scene with the defaults in force filled in. */
  scene: Scene;
}
export interface PackedModelData { points: PackedRows; labels?: Float64Array; targets?: Float64Array }";

fn get_target_key(dataset: &Dataset) -> &'static str {
    if dataset.targets().is_real() { "targets" } else { "labels" }
}

pub fn to_js_model(model: &Model) -> JsValue {
    let (object, dataset) = (serialize(model, true), model.dataset());
    set_property(&object, "scene", &to_js_scene(model.scene.iter_entries()));
    set_property(&object, "points", &rows::to_js_rows(dataset.points()));
    set_property(&object, "labels", &rows::to_js_numbers(&[]));
    set_property(&object, get_target_key(dataset), &rows::to_js_numbers(&dataset.targets().to_values()));
    object
}

/// `ModelData` in buffers, which are quick to post from a worker.
pub fn pack_model_data(dataset: &Dataset) -> JsValue {
    let object = Object::new();
    set_property(&object, "points", &rows::to_packed_rows(dataset.points()));
    set_property(&object, get_target_key(dataset), &Float64Array::from(&dataset.targets().to_values()[..]));
    object.into()
}

#[wasm_bindgen(js_name = unpackModelData, unchecked_return_type = "ModelData")]
pub fn unpack_model_data(
    #[wasm_bindgen(unchecked_param_type = "PackedModelData")] packed: &JsValue,
) -> JsValue {
    let object = Object::new();
    let points =
        rows::read_matrix(&get_property(packed, "points")).expect("pack_model_data wrote the points");
    set_property(&object, "points", &rows::to_js_rows(&points));
    set_property(&object, "labels", &rows::to_js_numbers(&[]));
    for key in ["labels", "targets"] {
        if let Some(values) = get_property(packed, key).dyn_ref::<Float64Array>() {
            set_property(&object, key, &rows::to_js_numbers(&values.to_vec()));
        }
    }
    object.into()
}

pub fn read_model_scene(model: &JsValue) -> Result<Scene> {
    let scene = get_property(model, "scene");
    if !scene.is_object() {
        return Err(ArgumentError::WrongType { name: "model".into(), expected: "a result of fit" }.into());
    }
    read_scene(&scene)
}

/// The scene and the predictor of a result of `fit`, which may have been stored as JSON.
pub fn read_model(model: &JsValue) -> Result<(Scene, Predictor)> {
    let scene = read_model_scene(model)?;
    let read_weights = |model: JsValue| {
        let alpha = read_value("model", &get_property(&model, "alpha"))?.to_numbers();
        Ok((alpha, get_property(&model, "bias").as_f64().unwrap_or(f64::NAN)))
    };
    let models =
        as_list(&get_property(model, "models")).map_or_else(|| vec![model.clone()], |list| list.to_vec());
    let predictor =
        restore_predictor(&scene, &models.into_iter().map(read_weights).collect::<Result<Vec<_>>>()?)?;
    Ok((scene, predictor))
}

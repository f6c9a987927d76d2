//! The quick calls that the page makes on its own thread: validating, changing and writing scenes.

use crate::convert::{
    JsResult, read_entries, read_properties, read_scene, read_value, serialize, set_property, to_js_scene,
    to_js_value,
};
use crate::rows;
use js_sys::{Float64Array, Object};
use kernel_trick::scene::{Edit, Key, POINT_KEYS, Scene, Value, parse_link};
use kernel_trick::{ArgumentError, Error, ModelCache, Result};

use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub enum EditAction {
    Add = "add",
    Hold = "hold",
    Move = "move",
    Relabel = "relabel",
    Remove = "remove",
    Visit = "visit",
}

/// A valid scene. Its clones share the points.
#[wasm_bindgen]
pub struct SceneHandle(Scene);

#[wasm_bindgen]
impl SceneHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &JsValue) -> JsResult<SceneHandle> {
        Ok(Self(read_scene(scene)?))
    }

    /// The scene that remains of `scene` without its invalid keys, and an error for each of them.
    #[wasm_bindgen(unchecked_return_type = "{ handle: SceneHandle; errors: CoreError[] }")]
    pub fn recover(scene: &JsValue) -> JsValue {
        let (mut entries, mut errors) = (Vec::new(), Vec::<Error>::new());
        let properties =
            read_properties("scene", scene).map_err(|error| errors.push(error)).unwrap_or_default();
        for (name, value) in properties.into_iter().filter(|(_, value)| !value.is_null_or_undefined()) {
            match read_value(&name, &value) {
                Ok(value) => entries.push((name, value)),
                Err(error) => errors.push(error),
            }
        }
        let (scene, scene_errors) = Scene::recover(&entries);
        errors.extend(scene_errors);
        let result = Object::new();
        set_property(&result, "handle", &Self(scene).into());
        set_property(&result, "errors", &serialize(&errors, false));
        result.into()
    }

    #[wasm_bindgen(js_name = clone)]
    pub fn clone_handle(&self) -> SceneHandle {
        Self(self.0.clone())
    }

    /// Sets or removes keys as the controls do.
    pub fn change(&mut self, changes: &JsValue) -> JsResult<()> {
        let changes = read_entries("scene", changes)?
            .into_iter()
            .map(|(name, value)| Ok((Scene::parse_key(&name)?, value)));
        self.0 = self.0.change(&changes.collect::<Result<Vec<_>>>()?)?;
        Ok(())
    }

    /// Edits the points. A row is x and y (y is ignored for 1-D data), or one value for each of more features.
    ///
    /// - `add`, `hold`: for each point its row, then its label or target.
    /// - `move`: an index and a row.
    /// - `relabel`: an index, then the new label or target; without one, the next class.
    /// - `remove`: an index.
    /// - `visit`: an index, and its new position in the visiting order.
    pub fn edit(
        &mut self,
        action: EditAction,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] numbers: &[f64],
    ) -> JsResult<()> {
        let feature_count = self.0.get_feature_count();
        let row_length = feature_count.max(2);
        let add = |is_held_out| {
            let rows = numbers.chunks_exact(row_length + 1);
            Edit::Add {
                points: rows.map(|row| (row[..feature_count].to_vec(), row[row_length])).collect(),
                is_held_out,
            }
        };
        let edit = match (action, numbers) {
            (EditAction::Add, _) => add(false),
            (EditAction::Hold, _) => add(true),
            (EditAction::Move, [index, row @ ..]) => {
                Edit::Move(*index as usize, row.iter().copied().take(feature_count).collect())
            }
            (EditAction::Relabel, &[index]) => Edit::CycleLabel(index as usize),
            (EditAction::Relabel, &[index, target]) => Edit::SetTarget(index as usize, target),
            (EditAction::Remove, &[index]) => Edit::Remove(index as usize),
            (EditAction::Visit, &[index, position]) => Edit::Reorder(index as usize, position as usize),
            _ => {
                Err(ArgumentError::WrongType { name: "action".into(), expected: "an edit with its numbers" })?
            }
        };
        self.0 = self.0.edit(edit)?;
        Ok(())
    }

    /// Removes the rows of the imported test set.
    #[wasm_bindgen(js_name = removeHoldoutFile)]
    pub fn remove_holdout_file(&mut self) -> JsResult<()> {
        self.0 = self.0.remove_holdout_file()?;
        Ok(())
    }

    /// Whether `points`, `labels` and `targets` equal those of `other`. Constant time if neither was edited.
    #[wasm_bindgen(js_name = hasSamePoints)]
    pub fn has_same_points(&self, other: &SceneHandle) -> bool {
        POINT_KEYS.iter().all(|&key| self.0.get_explicit(key) == other.0.get_explicit(key))
    }

    #[wasm_bindgen(js_name = getExplicitKeys, unchecked_return_type = "Scene")]
    pub fn get_explicit_keys(&self) -> JsValue {
        to_js_scene(self.0.iter_entries())
    }

    /// The keys that are set, other than `points`, `labels` and `targets`.
    #[wasm_bindgen(js_name = getSettings, unchecked_return_type = "Scene")]
    pub fn get_settings(&self) -> JsValue {
        to_js_scene(self.0.iter_entries().filter(|(key, _)| !POINT_KEYS.contains(key)))
    }

    /// `points`, `labels` and `targets` in buffers. With `getSettings()`, they make a valid scene.
    #[wasm_bindgen(
        js_name = getPackedPoints,
        unchecked_return_type = "{ points?: PackedRows; labels?: Float64Array; targets?: Float64Array }"
    )]
    pub fn get_packed_points(&self) -> JsValue {
        let packed = Object::new();
        for (key, value) in self.0.iter_entries().filter(|(key, _)| POINT_KEYS.contains(key)) {
            let value = match value {
                Value::Matrix(matrix) => rows::to_packed_rows(matrix),
                _ => Float64Array::from(&value.to_numbers()[..]).into(),
            };
            set_property(&packed, key.name(), &value);
        }
        packed.into()
    }

    /// The defaults in force for the keys that are not set.
    #[wasm_bindgen(js_name = getDefaults, unchecked_return_type = "Scene")]
    pub fn get_defaults(&self) -> JsResult {
        thread_local! {
            /// Keeps the last data set whose gamma was needed, so that a slider does not rebuild it.
            static CACHE: RefCell<ModelCache> = RefCell::default();
        }
        let filled = CACHE.with_borrow_mut(|cache| cache.fill_defaults(&self.0))?;
        Ok(to_js_scene(filled.iter_entries().filter(|(key, _)| !self.0.has(*key))))
    }

    /// `classCount` is 0 for regression.
    #[wasm_bindgen(
        js_name = getDataShape,
        unchecked_return_type = "{ pointCount: number; featureCount: number; classCount: number }"
    )]
    pub fn get_data_shape(&self) -> JsValue {
        let shape = Object::new();
        set_property(&shape, "pointCount", &self.0.get_point_count().into());
        set_property(&shape, "featureCount", &self.0.get_feature_count().into());
        set_property(&shape, "classCount", &self.0.get_class_count().into());
        shape.into()
    }

    #[wasm_bindgen(js_name = getHyperparameterNames, unchecked_return_type = "('gamma' | 'degree' | 'coef0')[]")]
    pub fn get_hyperparameter_names(&self) -> JsResult {
        to_js_value(&self.0.get_hyperparameter_names())
    }

    /// The scene after each of the changes in `compare`. The caller frees the handles.
    #[wasm_bindgen(js_name = getComparedScenes)]
    pub fn get_compared_scenes(&self) -> JsResult<Vec<SceneHandle>> {
        Ok(self.0.get_compared_scenes()?.into_iter().map(Self).collect())
    }

    #[wasm_bindgen(js_name = toLink)]
    pub fn to_link(&self) -> String {
        self.0.to_link()
    }

    #[wasm_bindgen(js_name = toPin)]
    pub fn to_pin(&self) -> String {
        self.0.to_pin()
    }

    #[wasm_bindgen(js_name = toAttributes, unchecked_return_type = "[string, string][]")]
    pub fn to_attributes(&self) -> JsResult {
        to_js_value(&self.0.to_attributes())
    }
}

/// A link's keys and their text, not yet validated.
#[wasm_bindgen(js_name = readLink, unchecked_return_type = "[string, string][]")]
pub fn read_link(link: &str) -> JsResult {
    to_js_value(&parse_link(link)?)
}

#[wasm_bindgen(js_name = interpolateSliderValue)]
pub fn interpolate_slider_value(key: &str, position: f64) -> f64 {
    Key::from_name(key).map_or(f64::NAN, |key| key.interpolate_slider_value(position))
}

//! The engine of one figure, as the worker drives it.

use crate::convert::{
    JsResult, get_property, read_entries, read_scene, read_value, serialize, set_property, to_js_scene,
    to_js_value,
};
use crate::model::pack_model_data;
use js_sys::{Array, Object, Uint8ClampedArray};
use kernel_trick::engine::{Engine, Task};
use kernel_trick::kernel_methods::Dataset;
use kernel_trick::scene::{POINT_KEYS, Value};
use kernel_trick::views::{self, Reading, Request, Summary, View, ViewName};
use kernel_trick::{ArgumentError, Error, Result, Scene, export};
use serde::Serialize;
use std::sync::{Arc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

#[derive(Serialize, tsify::Tsify)]
struct EngineUpdate {
    views: Vec<View>,
    failures: Vec<(ViewName, Error)>,
    error: Option<Error>,
    /// Whether the model that comes with this is only there for its points.
    untrained: bool,
    /// The current task and the fraction of it that is done; missing once all is done.
    #[tsify(type = "['training' | 'trailing' | ViewName, number] | undefined")]
    progress: Option<(Task, f64)>,
}

#[wasm_bindgen]
pub struct WasmEngine {
    engine: Engine,
    /// `points`, `labels` and `targets` of the next scenes.
    point_entries: Vec<(String, Value)>,
    /// The data set of the last `modelData`, which is sent again only when it changes.
    sent_dataset: Weak<Dataset>,
    buffer_pool: Vec<Uint8ClampedArray>,
}

#[wasm_bindgen]
impl WasmEngine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let clock = || get_property(&js_sys::global(), "performance").unchecked_into::<Performance>().now();
        Self {
            engine: Engine::new(clock),
            point_entries: Vec::new(),
            sent_dataset: Weak::new(),
            buffer_pool: Vec::new(),
        }
    }

    /// Reuses an old picture's array for the next one, because allocating it costs as much as the field itself.
    #[wasm_bindgen(js_name = recycleBuffer)]
    pub fn recycle_buffer(&mut self, pixels: Uint8ClampedArray) {
        self.buffer_pool.push(pixels);
    }

    /// Sets the result of `SceneHandle.getPackedPoints()` for all later requests.
    #[wasm_bindgen(js_name = setPoints)]
    pub fn set_points(&mut self, packed_points: &JsValue) -> JsResult<()> {
        // Validated once, so that later scenes share the canonical values.
        let scene = read_scene(packed_points)?;
        self.point_entries =
            scene.iter_entries().map(|(key, value)| (key.name().into(), value.clone())).collect();
        Ok(())
    }

    /// `settings` is a scene, to which the keys of the last `setPoints` are added.
    #[wasm_bindgen(js_name = submitRequest)]
    pub fn submit_request(&mut self, settings: &JsValue, requests: &Array) -> JsResult<()> {
        let mut entries = self.point_entries.clone();
        entries.extend(
            read_entries("scene", settings)?.into_iter().filter_map(|(name, value)| Some((name, value?))),
        );
        let requests = requests.iter().map(|request| read_request(&request)).collect::<Result<_>>()?;
        self.engine.submit_request(Scene::new(&entries)?, requests);
        Ok(())
    }

    pub fn cancel(&mut self) {
        self.engine.cancel();
    }

    #[wasm_bindgen(
        unchecked_return_type = "EngineUpdate & { model?: ModelResults & { scene: Scene }; modelData?: PackedModelData; summary?: Summary; pixels?: ImageDataArray }"
    )]
    #[wasm_bindgen(js_name = runTimeSlice)]
    pub fn run_time_slice(&mut self, budget: f64) -> JsResult {
        let update = self.engine.run_time_slice(budget);
        let extras = Object::new();
        if let Some(model) = update.model.as_ref().or(update.untrained.as_ref()) {
            let results = to_js_value(&**model)?;
            let settings = model.scene.iter_entries().filter(|(key, _)| !POINT_KEYS.contains(key));
            set_property(&results, "scene", &to_js_scene(settings));
            set_property(&extras, "model", &results);
            if !self.sent_dataset.ptr_eq(&Arc::downgrade(model.dataset())) {
                self.sent_dataset = Arc::downgrade(model.dataset());
                set_property(&extras, "modelData", &pack_model_data(model.dataset()));
            }
            set_property(&extras, "summary", &serialize(&Summary::from_model(model), false));
        }
        if let Some(View::Boundary(boundary)) =
            update.views.iter().rfind(|view| matches!(view, View::Boundary(_)))
        {
            let bytes: &[u8] = bytemuck::cast_slice(&boundary.pixels);
            let pixels = self.buffer_pool.pop().filter(|buffer| buffer.length() as usize == bytes.len());
            let pixels = pixels.unwrap_or_else(|| Uint8ClampedArray::new_with_length(bytes.len() as u32));
            pixels.copy_from(bytes);
            // Not an `ImageData`, which a message would copy twice over where it can move an array.
            set_property(&extras, "pixels", &pixels);
        }
        let engine_update = EngineUpdate {
            views: update.views,
            failures: update.failures,
            error: update.error,
            untrained: update.untrained.is_some(),
            progress: update.progress,
        };
        Ok(Object::assign(&extras, serialize(&engine_update, false).unchecked_ref()).into())
    }

    /// The model on screen, at a position on the main plot.
    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read(&self, x: f64, y: f64) -> JsResult {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(serialize(&Reading::at_position(&scene, &model, [x, y])?, false))
    }

    /// The model on screen, at one of its data points.
    #[wasm_bindgen(js_name = readPoint, unchecked_return_type = "Reading | undefined")]
    pub fn read_point(&self, index: usize) -> JsResult {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(serialize(&Reading::at_point(&scene, &model, index)?, false))
    }

    /// The main plot's shading, as regions for a vector picture.
    #[wasm_bindgen(js_name = traceBands, unchecked_return_type = "Band[]")]
    pub fn trace_bands(&self, width: usize, height: usize) -> JsResult {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(serialize(&views::trace_bands(&scene, &model, [width, height])?, false))
    }

    pub fn csv(&self) -> JsResult<String> {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(export::csv(&scene, &model))
    }

    pub fn python(&self) -> JsResult<String> {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(export::python(&scene, &model)?)
    }

    pub fn numpy(&self) -> JsResult<String> {
        let (scene, model) = self.engine.get_displayed()?;
        Ok(export::numpy(&scene, &model)?)
    }
}

fn read_request(request: &JsValue) -> Result<Request> {
    let get_number = |name| get_property(request, name).as_f64().unwrap_or(0.0);
    Ok(Request {
        name: get_property(request, "name")
            .as_string()
            .unwrap_or_default()
            .parse()
            .map_err(|_| ArgumentError::WrongType { name: "name".into(), expected: "the name of a view" })?,
        size: [get_number("width") as usize, get_number("height") as usize],
        colors: read_value("colors", &get_property(request, "colors"))?
            .to_numbers()
            .into_iter()
            .map(|color| color as u32)
            .collect(),
    })
}

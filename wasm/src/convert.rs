//! Conversion between JavaScript values and scene values.

use crate::rows;
use js_sys::{Array, ArrayBuffer, Object, Reflect};
use kernel_trick::scene::{Key, MAX_POINTS, MAX_VALUES, Value};
use kernel_trick::{ArgumentError, Error, Result, Scene};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;

use wasm_bindgen::prelude::*;

/// No scene value is nested deeper, and the limit ends the conversion of a cyclic object.
const MAX_DEPTH: usize = 3;

pub type JsResult<T = JsValue> = std::result::Result<T, ThrownError>;

/// A JavaScript `Error` with the properties `key` and `span`.
pub struct ThrownError(Error);

impl<T: Into<Error>> From<T> for ThrownError {
    fn from(error: T) -> Self {
        Self(error.into())
    }
}

impl From<ThrownError> for JsValue {
    fn from(ThrownError(error): ThrownError) -> Self {
        let details = serialize(&error, false);
        Object::assign(&js_sys::Error::new(&error.to_string()), details.unchecked_ref()).into()
    }
}

/// A result of the core's calls, where a missing value is `null`.
pub fn to_js_value(value: &impl Serialize) -> JsResult {
    Ok(serialize(value, true))
}

pub fn serialize(value: &impl Serialize, missing_as_null: bool) -> JsValue {
    let serializer =
        Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(missing_as_null);
    value.serialize(&serializer).expect_throw("results hold only plain data")
}

pub fn get_property(object: &JsValue, name: &str) -> JsValue {
    if object.is_object() {
        Reflect::get(object, &name.into()).unwrap_or_default()
    } else {
        JsValue::UNDEFINED
    }
}

pub fn set_property(object: &JsValue, name: &str, value: &JsValue) {
    Reflect::set(object, &name.into(), value).expect_throw("the target is an object");
}

/// An array or a typed array.
pub fn as_list(value: &JsValue) -> Option<&Array> {
    (value.is_array() || ArrayBuffer::is_view(value)).then(|| value.unchecked_ref())
}

/// The value of the key or argument `name`.
pub fn read_value(name: &str, value: &JsValue) -> Result<Value> {
    if let Some([row_count, column_count]) = rows::get_shape(value)
        && (row_count > MAX_POINTS || row_count.saturating_mul(column_count) > MAX_VALUES)
    {
        return Err(ArgumentError::TooManyRows { name: name.into(), row_count, column_count }.into());
    }
    let matrix = (name == Key::Points.name()).then(|| rows::read_matrix(value)).flatten();
    matrix.map_or_else(|| read_nested_value(name, value, MAX_DEPTH), |matrix| Ok(matrix.into()))
}

fn read_nested_value(name: &str, value: &JsValue, depth: usize) -> Result<Value> {
    let primitive = (value.as_f64().map(Value::Number))
        .or_else(|| value.as_bool().map(Value::Boolean))
        .or_else(|| Some(value.as_string()?.as_str().into()))
        .or_else(|| value.is_null_or_undefined().then_some(Value::Null));
    if let Some(primitive) = primitive {
        return Ok(primitive);
    }
    if depth == 0 || !value.is_object() {
        let type_name = value.js_typeof().as_string().unwrap_or_default();
        return Err(ArgumentError::UnsupportedType { name: name.into(), type_name }.into());
    }
    let Some(list) = as_list(value) else {
        let fields = iter_properties(value)
            .map(|(field, value)| Ok((field, read_nested_value(name, &value, depth - 1)?)));
        return Ok(Value::Object(fields.collect::<Result<Vec<_>>>()?.into()));
    };
    let length = list.length() as usize;
    if length > MAX_POINTS {
        return Err(ArgumentError::TooManyItems { name: name.into(), length }.into());
    }
    match rows::pack_numbers(list) {
        Some(numbers) => Ok(Value::list(numbers)),
        None => list
            .iter()
            .map(|item| read_nested_value(name, &item, depth - 1))
            .collect::<Result<Vec<_>>>()
            .map(Value::list),
    }
}

fn iter_properties(object: &JsValue) -> impl Iterator<Item = (String, JsValue)> {
    let names =
        Object::keys(object.unchecked_ref::<Object>()).into_iter().filter_map(|name| name.as_string());
    names.map(|name| (name.clone(), get_property(object, &name)))
}

/// The own properties of the argument `name`, which must be an object or `undefined`.
pub fn read_properties(name: &str, object: &JsValue) -> Result<Vec<(String, JsValue)>> {
    if object.is_undefined() {
        Ok(Vec::new())
    } else if object.is_object() && !object.is_array() {
        Ok(iter_properties(object).collect())
    } else {
        Err(ArgumentError::WrongType { name: name.into(), expected: "an object with keys and values" }.into())
    }
}

/// An object's keys and values, with `None` for `null` and `undefined`.
pub fn read_entries(name: &str, object: &JsValue) -> Result<Vec<(String, Option<Value>)>> {
    let read_entry = |(key, value): (String, JsValue)| {
        let value = (!value.is_null_or_undefined()).then(|| read_value(&key, &value)).transpose()?;
        Ok((key, value))
    };
    read_properties(name, object)?.into_iter().map(read_entry).collect()
}

pub fn read_scene(object: &JsValue) -> Result<Scene> {
    let entries = read_entries("scene", object)?.into_iter().filter_map(|(name, value)| Some((name, value?)));
    Scene::new(&entries.collect::<Vec<_>>())
}

/// An object with these keys and values.
pub fn to_js_scene<'a>(entries: impl Iterator<Item = (Key, &'a Value)>) -> JsValue {
    let object = Object::new();
    for (key, value) in entries {
        let value = match (key, value) {
            (_, Value::Matrix(matrix)) => rows::to_js_rows(matrix),
            (Key::Labels | Key::Targets, _) => rows::to_js_numbers(&value.to_numbers()),
            _ => serialize(value, true),
        };
        set_property(&object, key.name(), &value);
    }
    object.into()
}

/// Unicode's composed form. The host has the tables for it, which would add 50 KB to the script.
pub fn normalize_text(text: String) -> String {
    if text.is_ascii() { text } else { js_sys::JsString::from(text).normalize("NFC").into() }
}

/// The host's JSON parser, for the lists in links and attributes.
pub fn parse_json(text: &str) -> Option<Value> {
    read_value(Key::Points.name(), &js_sys::JSON::parse(text).ok()?).ok()
}

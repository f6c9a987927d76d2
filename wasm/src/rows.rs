//! Rows of numbers between JavaScript and Rust, in bulk.

use crate::convert::{as_list, get_property, set_property};
use js_sys::{Array, Float64Array, Object};
use kernel_trick::scene::Matrix;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/rows.js")]
extern "C" {
    #[wasm_bindgen(js_name = packNumbers)]
    pub fn pack_numbers(list: &Array) -> Option<Vec<f64>>;
    #[wasm_bindgen(js_name = packRows)]
    fn pack_rows(rows: &Array, column_count: usize) -> Option<Vec<f64>>;
    #[wasm_bindgen(js_name = unpackNumbers)]
    fn unpack_numbers(values: &[f64], start: usize, end: usize) -> JsValue;
    #[wasm_bindgen(js_name = unpackRows)]
    fn unpack_rows(values: &[f64], column_count: usize) -> JsValue;
}

#[wasm_bindgen(typescript_custom_section)]
const PACKED_ROWS: &str =
    "/** Rows in one buffer, which is quick to post to a worker. Valid as a scene's `points`. */
export interface PackedRows { columnCount: number; values: Float64Array }";

/// The row and column counts of a list whose first item is a list.
pub fn get_shape(value: &JsValue) -> Option<[usize; 2]> {
    let rows = as_list(value)?;
    Some([rows.length() as usize, as_list(&rows.get(0))?.length() as usize])
}

/// A list of equally long rows of numbers, or `PackedRows`.
pub fn read_matrix(value: &JsValue) -> Option<Matrix> {
    let (column_count, values) = match get_shape(value) {
        Some([_, column_count]) => (column_count, pack_rows(value.unchecked_ref(), column_count)?),
        None => (
            get_property(value, "columnCount").as_f64()? as usize,
            get_property(value, "values").dyn_ref::<Float64Array>()?.to_vec(),
        ),
    };
    (column_count > 0 && values.len().is_multiple_of(column_count)).then(|| Matrix::new(column_count, values))
}

pub fn to_js_rows(matrix: &Matrix) -> JsValue {
    unpack_rows(matrix.as_slice(), matrix.column_count())
}

pub fn to_js_numbers(values: &[f64]) -> JsValue {
    unpack_numbers(values, 0, values.len())
}

pub fn to_packed_rows(matrix: &Matrix) -> JsValue {
    let packed = Object::new();
    set_property(&packed, "columnCount", &matrix.column_count().into());
    set_property(&packed, "values", &Float64Array::from(matrix.as_slice()));
    packed.into()
}

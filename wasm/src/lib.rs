//! The JavaScript bindings: the only crate that handles JavaScript values.

mod catalog;
mod convert;
mod core;
mod engine;
mod import;
mod model;
mod rows;
mod scene;
mod selection;
mod table;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    kernel_trick::scene::set_json_parser(convert::parse_json);
}

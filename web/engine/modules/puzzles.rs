//! The module for Play.

use wasm_bindgen::prelude::*;

/// See [`mazewalk_web::puzzles`].
#[wasm_bindgen]
pub fn call(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    mazewalk_web::puzzles(call, seconds)
}

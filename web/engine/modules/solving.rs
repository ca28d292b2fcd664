//! The module for Explore.

use wasm_bindgen::prelude::*;

/// See [`mazewalk_web::solving`].
#[wasm_bindgen]
pub fn call(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    mazewalk_web::solving(call, seconds)
}

//! The module that the page loads when input is first read, or a file saved.

use wasm_bindgen::prelude::*;

/// See [`mazewalk_web::files`].
#[wasm_bindgen]
pub fn call(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    mazewalk_web::files(call, seconds)
}

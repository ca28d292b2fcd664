//! Messages to the page while a call is still at work.

use mazewalk::Progress;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message<T> {
    Progress(T),
    Partial(T),
}

/// Plain objects, with `undefined` for `None`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).expect("every output has a JavaScript form")
}

pub fn post_progress(progress: &Progress) {
    post_message(to_js(&Message::Progress(progress.to_string())));
}

/// The best so far, in the shape of the call's output.
pub fn post_partial(output: impl Serialize) {
    post_message(to_js(&Message::Partial(output)));
}

//! The module of the lessons. Requests and replies are JSON.

use wasm_bindgen::prelude::*;

/// Answers one request.
#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, JsError> {
    let page = grid_web::learn::page(&serde_json::from_str(request)?)?;
    Ok(serde_json::to_string(&page)?)
}

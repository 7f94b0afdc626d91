//! The module of the solvers. Requests and replies are JSON.

use std::cell::RefCell;

use grid_tiling::Progress;
use grid_web::solve::Solver;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64, states: f64);
}

thread_local! {
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::new(&on_progress));
}

fn on_progress(Progress { done, total, states, .. }: Progress) {
    report_progress(done as f64, total as f64, states as f64);
}

/// Answers one request.
#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, JsError> {
    let request = serde_json::from_str(request)?;
    let reply = SOLVER.with_borrow_mut(|solver| solver.answer(request))?;
    Ok(serde_json::to_string(&reply)?)
}

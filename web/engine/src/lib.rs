//! The library as the page's workers call it. `web/src/engine/protocol.ts` has the same shapes in TypeScript.

mod ask;
mod generate;
mod judge;
mod maze;
mod play;
mod read;
mod save;
mod shapes;
mod worker;

use std::time::Duration;

use mazewalk::{ProblemFile, Solver};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use shapes::Refused;

/// For each worker. A module can address 4 GiB, but phones end a page well before that.
const MEMORY_LIMIT: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum SolvingCall {
    Ask(ask::Question),
    Lengths(ask::AllLengths),
    Generate(generate::MazeRequest),
    Explain(ask::Explain),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PuzzlesCall {
    NewPuzzle(generate::PuzzleRequest),
    Grade(play::Attempt),
    Hint(play::Attempt),
    Verify(play::Attempt),
    Solution(play::Attempt),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum FilesCall {
    Read(read::Request),
    Problems {},
    IsBatch(judge::Batch),
    Judge(judge::Batch),
    JudgeCase(judge::CaseRequest),
    Save(Box<save::Request>),
}

/// Does one call, within `seconds` if given. On the way it posts progress and partial outputs to the page.
/// An error says why the call cannot be met.
pub fn solving(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    let (call, solver) = begin(call, seconds)?;
    match call {
        SolvingCall::Ask(question) => output(question.answer(&solver)),
        SolvingCall::Lengths(question) => output(question.answer(&solver)),
        SolvingCall::Generate(request) => output(request.generate(&solver)),
        SolvingCall::Explain(request) => output(request.page(&solver)),
    }
}

/// Like [`solving`], for the calls of Play.
pub fn puzzles(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    let (call, solver) = begin(call, seconds)?;
    match call {
        PuzzlesCall::NewPuzzle(request) => output(request.generate(&solver)),
        PuzzlesCall::Grade(attempt) => output(attempt.grade(&solver)),
        PuzzlesCall::Hint(attempt) => output(attempt.hint(&solver)),
        PuzzlesCall::Verify(attempt) => output(attempt.fault()),
        PuzzlesCall::Solution(attempt) => output(attempt.solution(&solver)),
    }
}

/// Like [`solving`], for the calls that read and write files. Their decoders and encoders would double the first
/// load, so they are a module of their own.
pub fn files(call: JsValue, seconds: Option<f64>) -> Result<JsValue, String> {
    let (call, solver) = begin(call, seconds)?;
    match call {
        FilesCall::Read(request) => output(request.read()),
        FilesCall::Problems {} => output(Ok(ProblemFile::names().collect::<Vec<_>>())),
        FilesCall::IsBatch(batch) => output(Ok(batch.is_one())),
        FilesCall::Judge(batch) => output(batch.judge(&solver)),
        FilesCall::JudgeCase(request) => output(request.case()),
        FilesCall::Save(request) => output(request.file(&solver)),
    }
}

fn begin<Call: DeserializeOwned>(call: JsValue, seconds: Option<f64>) -> Result<(Call, Solver), String> {
    // Or the page would learn only that `unreachable` was executed.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let solver = Solver::new().memory_limit(MEMORY_LIMIT).on_progress(worker::post_progress);
    let solver = seconds.into_iter().map(Duration::from_secs_f64).fold(solver, Solver::time_limit);
    Ok((serde_wasm_bindgen::from_value(call).map_err(|error| error.to_string())?, solver))
}

fn output(outcome: Result<impl Serialize, Refused>) -> Result<JsValue, String> {
    outcome.map(|output| worker::to_js(&output)).map_err(|refused| refused.to_string())
}

//! Puts an answer into a line of text or of JSON.

use boardcover::Answer;

use super::estimate;

/// `n` numbers a term, and `k` is a number of copies.
#[derive(serde::Serialize)]
struct Json {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<u64>,
    count: String,
}

pub(super) fn text(answer: Answer, is_json: bool) -> String {
    let (n, k, count) = match answer {
        Answer::Count(count) => (None, None, count),
        Answer::Term { n, count } => (Some(n), None, count),
        Answer::Copies { k, count } => (None, Some(k as u64), count),
        Answer::TermCopies { n, k, count } => (Some(n), Some(k as u64), count),
        Answer::Estimate(estimate) if is_json => return estimate::json(&estimate),
        Answer::Estimate(estimate) => return estimate::in_words(&estimate),
    };
    if is_json {
        let json = Json { n, k, count: count.to_string() };
        return serde_json::to_string(&json).expect("a line is plain data") + "\n";
    }
    let numbers: String = n.into_iter().chain(k).map(|number| format!("{number} ")).collect();
    format!("{numbers}{count}\n")
}

//! The steps of the textbook methods, a page at a time.
//!
//! A method recurses, so it cannot be paused. For each page it runs again from its start, and is
//! stopped at the page's end. A step that is skipped costs a few nanoseconds, and none is stored.

mod pager;
mod steps;

use boardcover::covering::{self, Unfinished};
use boardcover::{backtrack, plain_sweep, window};
use grid_core::board::{self, Board};
use grid_core::values::{Dialect, GridReader, Value};
use grid_core::{Grid, Reader, Size};
use serde::{Deserialize, Serialize};
use tetromino::dfs;

use crate::Refusal;
use pager::Pager;
pub use steps::Step;

/// As on the judge of the boards.
const LONGEST_SIDE: usize = 20;

/// A textbook method.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Lesson {
    Backtrack,
    Window,
    Sweep,
    Paths,
}

/// Where a page begins.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// At the step with this index, or else at the last.
    At(u64),
    /// At the first step after this one that is a tiling, a merge or a new best, or else at the last.
    GoalAfter(u64),
}

/// Asks for some steps.
#[derive(Clone, Debug, Deserialize)]
pub struct Request {
    /// The method.
    pub lesson: Lesson,
    /// Boards, or a grid, as in a file.
    pub input: String,
    /// Which of the boards it is, from 0.
    pub board: usize,
    /// The first step.
    pub start: Start,
}

/// Some steps in a row.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// What each cell shows: `.`, `#` or a number.
    pub cells: Vec<Vec<String>>,
    /// The index of the first step.
    pub first: u64,
    /// At least one step.
    pub steps: Vec<Step>,
    /// Whether no step follows.
    pub is_last: bool,
}

/// The steps that are asked for.
pub fn page(request: &Request) -> Result<Page, Refusal> {
    let mut reader = Reader::new("input", request.input.as_bytes());
    let mut pager = Pager::new(request.start);
    if let Lesson::Paths = request.lesson {
        let grid = read_grid(&mut reader)?;
        dfs::best_sum_traced(&grid, |step| {
            pager.offer(step.is_best, step.event == dfs::Event::Finished, || steps::of_paths(&step))
        });
        return Ok(pager.into_page(labels(&grid)));
    }

    let board = read_board(&mut reader, request.board)?;
    let mut of_search = |step: covering::Step<'_>| {
        let is_last = matches!(step.event, covering::Event::Finished | covering::Event::WrongArea);
        pager.offer(step.event == covering::Event::Found, is_last, || steps::of_search(&step))
    };
    let failure = match request.lesson {
        Lesson::Backtrack => backtrack::count_traced(&board, &mut of_search).err(),
        Lesson::Window => window::count_traced(&board, &mut of_search).err(),
        _ => plain_sweep::count_traced(&board, &mut |step| {
            let has_merged =
                matches!(step.event, plain_sweep::Event::Moved { has_merged: true, .. });
            let is_last = matches!(step.event, plain_sweep::Event::Finished(_));
            pager.offer(has_merged, is_last, || steps::of_sweep(&step))
        })
        .err(),
    };
    match failure {
        None | Some(Unfinished::Stopped) => Ok(pager.into_page(labels(&board))),
        Some(cause) => Err(Refusal::new(cause)),
    }
}

fn read_board(reader: &mut Reader<'_>, index: usize) -> Result<Board, Refusal> {
    let board = board::read_all(reader)?.into_iter().nth(index);
    let board = board.ok_or_else(|| Refusal::new("the input has no such board"))?;
    check_size(board.size())?;
    Ok(board)
}

fn read_grid(reader: &mut Reader<'_>) -> Result<Grid<Value>, Refusal> {
    let dialect = Dialect::default();
    let mut grids = GridReader::new(reader, &dialect);
    grids.next_grid()?;
    let grid = grids.collect_rows()?;
    check_size(grid.size())?;
    Ok(grid)
}

fn check_size(size: Size) -> Result<(), Refusal> {
    if size.rows.max(size.columns) > LONGEST_SIDE {
        let limit = Size::new(LONGEST_SIDE, LONGEST_SIDE);
        return Err(Refusal::new(format!(
            "a lesson takes up to {limit} cells, and this is {size}"
        )));
    }
    Ok(())
}

fn labels<T: ToString>(grid: &Grid<T>) -> Vec<Vec<String>> {
    grid.rows().map(|row| row.iter().map(T::to_string).collect()).collect()
}

//! The frontiers of a sweep, as a graph whose edges are placements.
//!
//! A node is a first open cell, with a *window* of the covered cells from there on. The nodes of one
//! cell are a *layer*, and they are numbered layer by layer. The last layer is the covered board.

use std::mem;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sums::Pieces;
use super::{pieces_of, Work};
use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run};

/// An edge takes so many bytes at the most: in a growing list, and beside the lists of its ends.
const EDGE_BYTES: usize = 2 * size_of::<Edge>() + 2 * size_of::<Id>();
/// And a node, in the table of its layer.
const NODE_BYTES: usize = 48;
/// The frontiers between two looks at the memory and the cancel flag.
const STRIDE: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: Id,
    pub(super) to: Id,
    pub(super) placement: Id,
}

pub(super) struct Graph {
    /// Layer `c` is the nodes `layers[c]..layers[c + 1]`.
    layers: Vec<Id>,
    pub(super) edges: Vec<Edge>,
    /// For each node, the numbers of its edges.
    pub(super) incoming: Lists,
    pub(super) outgoing: Lists,
    /// The pieces of each placement.
    pub(super) pieces: Vec<Pieces>,
    _claim: Claim,
}

/// An edge whose end has no number yet.
struct Arrival {
    window: u64,
    from: Id,
    placement: Id,
}

/// A placement, in the window of its first cell.
struct Move {
    placement: Id,
    cells: u64,
    /// Each cell beside it, with the neighbours that the cell has left. If those are all covered
    /// and the cell is not, it is walled in.
    borders: Vec<(u64, u64)>,
}

impl Graph {
    /// `None` if the work of building it `is_too_much`.
    pub(super) fn new(
        puzzle: &Puzzle,
        is_too_much: &dyn Fn(Work) -> bool,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        let cells = puzzle.area();
        let pieces = puzzle.placements().map(|it| pieces_of(puzzle, it)).collect_vec();
        let mut claim = Claim::new(&run.memory);
        let mut arrivals = (0..=cells).map(|_| Vec::new()).collect_vec();
        let (mut layers, mut edges) = (vec![0, 1], Vec::new());
        let mut windows = vec![0];
        let (mut found, mut most_nodes) = (0, 0);
        for cell in 0..cells {
            let usable = puzzle.starting_at(cell as Id).filter(|&it| pieces[it as usize].is_some());
            let moves = usable.map(|placement| Move::new(puzzle, placement)).collect_vec();
            let before = found;
            for (stride, first) in windows.chunks(STRIDE).zip((layers[cell]..).step_by(STRIDE)) {
                found += expand(stride, first, &moves, &mut arrivals[cell..]);
                most_nodes = most_nodes.max(arrivals[cell + 1].len());
                claim.raise_to(EDGE_BYTES * found + NODE_BYTES * most_nodes)?;
                run.stop_if_cancelled()?;
            }
            // The layers stay about as large until the end comes within reach.
            let in_all = found as f64 + (found - before) as f64 * (cells - cell) as f64 / 2.0;
            if is_too_much(Work { edges: in_all, sets: 0.0 }) || Id::try_from(found).is_err() {
                return Ok(None);
            }
            windows = number(mem::take(&mut arrivals[cell + 1]), layers[cell + 1], &mut edges);
            layers.push(layers[cell + 1] + windows.len() as Id);
            run.report(0, cells, layers[cell + 2].into())?;
        }

        trim(&mut layers, &mut edges);
        let nodes = layers[cells + 1] as usize;
        let by = |end: fn(&Edge) -> Id| Lists::grouped(nodes, edges.iter().map(end).zip(0..));
        let (incoming, outgoing) = (by(|edge| edge.to), by(|edge| edge.from));
        let pieces = pieces.into_iter().map(Option::unwrap_or_default).collect();
        drop(claim);
        let ids = bytes_of::<Id>(2 * (edges.len() + nodes));
        let _claim = run.memory.reserve(bytes_of::<Edge>(edges.len()) + ids)?;
        Ok(Some(Self { layers, edges, incoming, outgoing, pieces, _claim }))
    }

    pub(super) fn nodes(&self) -> usize {
        self.incoming.len()
    }

    /// The number of the last layer.
    pub(super) fn cells(&self) -> usize {
        self.layers.len() - 2
    }

    pub(super) fn layer(&self, cell: usize) -> Range<Id> {
        self.layers[cell]..self.layers[cell + 1]
    }
}

impl Move {
    fn new(puzzle: &Puzzle, placement: Id) -> Self {
        let first = puzzle.cells(placement)[0];
        // The cells before the first are covered in any case. One past the window may be open.
        let mask = |cells: &[Id]| -> Option<u64> {
            let later = cells.iter().filter(|&&cell| cell >= first);
            later.map(|cell| 1u64.checked_shl(cell - first)).fold_options(0, |all, bit| all | bit)
        };
        let cells = mask(puzzle.cells(placement)).expect("a placement fits the window");
        let mut seen = cells;
        let mut borders = Vec::new();
        for &cell in puzzle.cells(placement).iter().flat_map(|&cell| puzzle.neighbours(cell)) {
            let Some(own) = mask(&[cell]).filter(|own| own & !seen != 0) else { continue };
            seen |= own;
            borders.extend(mask(puzzle.neighbours(cell)).map(|around| (own, around & !cells)));
        }
        borders.retain(|(own, _)| !puzzle.stands_alone(first + own.trailing_zeros()));
        Self { placement, cells, borders }
    }

    fn walls_in_a_cell(&self, window: u64) -> bool {
        let is_walled = |&(own, around): &(u64, u64)| window & (own | around) == around;
        self.borders.iter().fold(false, |any, border| any | is_walled(border))
    }
}

/// Makes each move on the `windows`, which are numbered from `first`. The layers of `arrivals` are
/// counted from theirs. Returns the number of edges.
fn expand(windows: &[u64], first: Id, moves: &[Move], arrivals: &mut [Vec<Arrival>]) -> usize {
    let mut edges = 0;
    let mut fitting = vec![0; windows.len()];
    for next in moves {
        // It writes regardless and moves on by the outcome, since a branch would often be mispredicted.
        let mut length = 0;
        for (window, index) in windows.iter().zip(0..) {
            fitting[length] = index;
            length += usize::from(window & next.cells == 0);
        }
        for &index in &fitting[..length] {
            let window = windows[index as usize];
            if !next.walls_in_a_cell(window) {
                let passed = (window | next.cells).trailing_ones();
                let window = (window | next.cells).unbounded_shr(passed);
                let arrival = Arrival { window, from: first + index, placement: next.placement };
                arrivals[passed as usize].push(arrival);
                edges += 1;
            }
        }
    }
    edges
}

/// Numbers the nodes of a layer from `first`, and adds the `edges` to them. Returns their windows.
fn number(arrivals: Vec<Arrival>, first: Id, edges: &mut Vec<Edge>) -> Vec<u64> {
    let mut windows = Vec::new();
    let mut numbers = FxHashMap::with_capacity_and_hasher(arrivals.len() / 2, Default::default());
    for Arrival { window, from, placement } in arrivals {
        let to = *numbers.entry(window).or_insert_with(|| {
            windows.push(window);
            first + windows.len() as Id - 1
        });
        edges.push(Edge { from, to, placement });
    }
    windows
}

/// Drops the nodes from which the end cannot be reached. The `edges` are in the order of the layers
/// that they lead to.
fn trim(layers: &mut [Id], edges: &mut Vec<Edge>) {
    let [.., last_layer, nodes] = *layers else { unreachable!("there is a last layer") };
    let mut is_kept = (0..nodes).map(|node| node >= last_layer).collect_vec();
    for edge in edges.iter().rev() {
        is_kept[edge.from as usize] |= is_kept[edge.to as usize];
    }
    let mut kept_before = vec![0];
    for (node, &is_kept) in is_kept.iter().enumerate() {
        kept_before.push(kept_before[node] + Id::from(is_kept));
    }
    edges.retain(|edge| is_kept[edge.to as usize]);
    edges.shrink_to_fit();
    let ends = edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
    for node in ends.chain(layers) {
        *node = kept_before[*node as usize];
    }
}

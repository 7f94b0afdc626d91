//! One formula for the best sum of all shapes at an anchor.
//!
//! Addition distributes over `max`, so shapes that begin with the same cells share them, as terms
//! share a factor in Horner's rule. With `a` the anchor:
//!
//! ```text
//! a b c     a b c     a b c d
//! e             f               max(a+b+c+e, a+b+c+f, a+b+c+d) = a + b + c + max(d, e, f)
//! ```
//!
//! The formula is the trie of the shapes' cells. For the 19 tetrominoes it reads fewer than half
//! of their 76 cells. The example becomes `Load(d) Max(e) Max(f) Add(c) Add(b) Add(a)`.
//!
//! Rounding never turns a smaller sum into a larger one, so this holds in floating point too: the
//! result is exactly the best of the shapes' sums, each taken from its last cell to its first.
//!
//! Large, blocky shapes have far fewer corners than cells. Their formula reads a
//! [`table`](super::table) instead.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shapes::Shapes;

/// Filling the table takes about as long as this many operations.
const TABLE_COST: usize = 24;

pub(super) struct Formula {
    pub(super) operations: Vec<Operation>,
    /// Whether the distances are in the summed-area table, and not in the cells.
    pub(super) reads_table: bool,
    /// Each shape that is no wider than the grid, as its index and its cells' distances.
    pub(super) shapes: Vec<(usize, Vec<usize>)>,
}

/// A step of a machine with one value and a stack. A number is a distance from the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Load(usize),
    Add(usize),
    Subtract(usize),
    Max(usize),
    /// A smaller shape ends here, so what follows is optional.
    MaxZero,
    Push,
    MaxPopped,
}

impl Formula {
    /// For rows of `columns` cells that lie `stride` apart.
    pub(super) fn new(shapes: &Shapes, columns: usize, stride: usize, can_subtract: bool) -> Self {
        let distance = |offset: &grid_core::Offset| {
            (offset.down as usize * stride).wrapping_add_signed(offset.right)
        };
        let fitting =
            shapes.all.iter().enumerate().filter(|(_, shape)| shape.size.columns <= columns);
        let shapes = fitting
            .map(|(index, shape)| (index, shape.offsets.iter().map(distance).collect_vec()))
            .collect_vec();
        let mut operations = Vec::new();
        best_of(&shapes.iter().map(|(_, distances)| &distances[..]).collect_vec(), &mut operations);
        // A shape has at least four corners.
        if can_subtract && operations.len() > TABLE_COST + 4 * shapes.len() {
            let by_corners = by_corners(&shapes, stride);
            if TABLE_COST + by_corners.len() < operations.len() {
                return Self { operations: by_corners, reads_table: true, shapes };
            }
        }
        Self { operations, reads_table: false, shapes }
    }

    /// The farthest cell that the formula reads.
    pub(super) fn reach(&self) -> usize {
        self.shapes.iter().filter_map(|(_, distances)| distances.last().copied()).max().unwrap_or(0)
    }
}

/// The operations for the best sum of some `shapes`, from the entries at their corners.
fn by_corners(shapes: &[(usize, Vec<usize>)], stride: usize) -> Vec<Operation> {
    let mut operations = Vec::new();
    for (index, (_, distances)) in shapes.iter().enumerate() {
        if index > 0 {
            operations.push(Operation::Push);
        }
        operations.push(Operation::Load(0));
        for (distance, times) in corners(distances, stride).into_iter().skip(1) {
            let step =
                if times > 0 { Operation::Add(distance) } else { Operation::Subtract(distance) };
            operations.extend(std::iter::repeat_n(step, times.unsigned_abs() as usize));
        }
        if index > 0 {
            operations.push(Operation::MaxPopped);
        }
    }
    operations
}

/// The distance of each corner of a shape whose cells are at `distances`, and how many times its
/// entry is added. The first is the anchor, which is added once.
fn corners(distances: &[usize], stride: usize) -> BTreeMap<usize, i32> {
    let mut corners = BTreeMap::new();
    for distance in distances {
        for (step, sign) in [(0, 1), (1, -1), (stride, -1), (stride + 1, 1)] {
            *corners.entry(distance + step).or_insert(0) += sign;
        }
    }
    corners.retain(|_, times| *times != 0);
    corners
}

/// Emits the operations for the best sum of some `endings` of shapes, none of them empty.
///
/// Neighbours that start with the same cell share it. Any order is right, but sorted shares most.
fn best_of(endings: &[&[usize]], operations: &mut Vec<Operation>) {
    debug_assert!(endings.iter().all_unique(), "no two shapes have the same distances");
    let is_last_cell = |branch: &&[&[usize]]| branch.len() == 1 && branch[0].len() == 1;
    // Single cells come last, since they need no stack.
    let branches = endings.chunk_by(|one, other| one[0] == other[0]).sorted_by_key(is_last_cell);
    for (index, branch) in branches.enumerate() {
        let cell = branch[0][0];
        if is_last_cell(&branch) {
            operations.push(if index == 0 { Operation::Load(cell) } else { Operation::Max(cell) });
            continue;
        }
        if index > 0 {
            operations.push(Operation::Push);
        }
        let rests =
            branch.iter().map(|ending| &ending[1..]).filter(|rest| !rest.is_empty()).collect_vec();
        best_of(&rests, operations);
        if rests.len() < branch.len() {
            operations.push(Operation::MaxZero);
        }
        operations.push(Operation::Add(cell));
        if index > 0 {
            operations.push(Operation::MaxPopped);
        }
    }
}

//! Writes the roots of a search's subtrees to a checkpoint, and reads them back.
//!
//! Each is saved as the state of a sweep whose window is the whole puzzle. Its count is its weight.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Root, Search};
use crate::runtime::checkpoint::index::{Label, LayerForm, SavedLayer};
use crate::runtime::{Pass, Result};

const WORD_BITS: usize = u64::BITS as usize;

pub(super) fn save<const WORDS: usize>(
    search: &Search<'_>,
    found: &BigUint,
    roots: &[Root<WORDS>],
    pass: &Pass<'_>,
) -> Result<()> {
    let table = &search.table;
    let form = LayerForm {
        done: 0,
        window: (0..table.cells()).collect(),
        counters: search.counter_forms.clone(),
        count_words: 1,
    };
    pass.save(Some(found.clone()), &form, &|out| {
        let mut key = vec![0; form.key_words()];
        for Root { board, weight } in roots {
            // One that has overdrawn a supply leads to no tiling.
            let Some(copies) = table.copies(board) else { continue };
            key.fill(0);
            for cell in 0..table.cells() {
                key[cell / WORD_BITS] |= board[cell / WORD_BITS] & 1 << (cell % WORD_BITS);
            }
            form.put_copies(copies.into_iter(), &mut key);
            out.put(&key, &[*weight])?;
        }
        Ok(())
    })
}

/// The cells may have had another order when the `layer` was saved.
pub(super) fn load<const WORDS: usize>(
    search: &Search<'_>,
    layer: &SavedLayer,
    pass: &Pass<'_>,
) -> Result<Vec<Root<WORDS>>> {
    let form = &layer.form;
    let damaged = || pass.subproblem.damaged();
    let cell_of: FxHashMap<Label, usize> = pass.labels().iter().copied().zip(0..).collect();
    let our_cell = |&position: &usize| cell_of.get(&layer.order[position]).copied();
    let window: Option<Vec<usize>> = form.window.iter().map(our_cell).collect();
    let window = window.ok_or_else(damaged)?;
    if form.done > 0 || form.count_words > 1 || !form.counts_same_tiles(&search.counter_forms) {
        return Err(damaged());
    }

    let mut roots = Vec::with_capacity(layer.states());
    pass.read_states(layer, |key, weight| {
        let mut board = search.table.with_copies(form.copies(key)).ok_or_else(damaged)?;
        for index in form.covered(key) {
            let cell = window[index];
            board[cell / WORD_BITS] |= 1 << (cell % WORD_BITS);
        }
        roots.push(Root { board, weight: weight[0] });
        Ok(())
    })?;
    Ok(roots)
}

//! Works out the [`Shape`] of the layer after a stage, from the outputs of its classes.
//!
//! Every step finds the things that are alike, by giving each a description and numbering the
//! different descriptions:
//!
//! | Things | Description | Those alike are |
//! |---|---|---|
//! | Leaving patterns | The staying patterns that go with it, in each class | A family |
//! | Slabs | The entering pattern and the class of each source | Treated once |
//! | Bundles | The staying patterns that go with each entering pattern | A class |
//!
//! The cost is a sort of the contexts, and a look at each class's outputs. No step looks at every state.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{Node, StageGraph};
use super::interner::{at_or_new, Interner, LIST_OVERHEAD};
use super::key::{self, Key};
use super::program::{Outputs, Slot};
use super::shape::{Bundle, Class, Panel, Shape, Slab, Source};
use super::spread::Spread;
use super::stage::Stage;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

pub(super) struct Regrouped {
    pub(super) shape: Shape,
    /// For each class of the stage, the slots of its outputs in the order in which they are stored.
    pub(super) stored: Vec<Vec<Slot>>,
    pub(super) claim: Claim,
}

/// The classes of `before` have reached the `outputs` of the stage's `graph`.
pub(super) fn regroup(
    before: &Shape,
    stage: &Stage,
    graph: &StageGraph,
    outputs: Vec<Outputs>,
    memory: &Memory,
) -> Result<Regrouped, OutOfMemory> {
    let shape = Shape { next_local: stage.next_local, ..Shape::default() };
    let mut next = Regrouped { shape, stored: Vec::new(), claim: Claim::new(memory) };
    next.find_families(before, graph, outputs, memory)?;
    next.find_slabs(before, stage.steps.len(), memory)?;
    next.find_classes(memory)?;
    next.shape.settle_owners();
    Ok(next)
}

/// The outputs of one class that have one leaving pattern.
struct Column {
    class: usize,
    /// Which list of staying patterns it has.
    rows: u32,
    /// The position of the first in the class's outputs.
    start: usize,
}

impl Regrouped {
    fn find_families(
        &mut self,
        before: &Shape,
        graph: &StageGraph,
        outputs: Vec<Outputs>,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        let local = self.shape.next_local;
        let mut scratch_claim = Claim::new(memory);
        let mut row_lists = Interner::new(memory);
        let mut patterns: FxHashMap<Key, Vec<Column>> = FxHashMap::default();
        let key_of = |node: &Node| graph.outputs[*node as usize];
        let leave_alike = |one: &Node, other: &Node| (key_of(one) ^ key_of(other)) & !local == 0;
        for (class, outputs) in outputs.iter().enumerate() {
            let mut start = 0;
            for column in outputs.nodes.chunk_by(leave_alike) {
                scratch_claim.add(2 * size_of::<Column>())?;
                let rows = row_lists.number(column.iter().map(|node| key_of(node) & local))?;
                let leaving = key_of(&column[0]) & !local;
                patterns.entry(leaving).or_default().push(Column { class, rows, start });
                start += column.len();
            }
            self.claim.add(bytes_of::<Slot>(start) + LIST_OVERHEAD)?;
            self.stored.push(Vec::with_capacity(start));
        }
        self.claim.add(row_lists.claim.bytes())?;
        self.shape.rows = row_lists.into_lists();

        let mut families = Interner::new(memory);
        for leaving in patterns.keys().copied().sorted_unstable() {
            let description = patterns[&leaving].iter().map(|it| pair(it.class as u32, it.rows));
            let family = families.number(description)?;
            at_or_new(&mut self.shape.families, family).push(leaving);
        }

        let sizes: Vec<_> = before.classes.iter().map(|class| before.size(class)).collect();
        let rows = &self.shape.rows;
        let states_in = |column: &Column| sizes[column.class] * rows[column.rows as usize].len();
        let states_of = |leaving| patterns[&leaving].iter().map(states_in).sum();
        let ranks = before.spread.ranks();
        self.shape.spread = Spread::by_families(&mut self.shape.families, ranks, states_of);

        for family in &self.shape.families {
            self.claim.add(bytes_of::<Panel>(outputs.len()) + bytes_of::<Key>(2 * family.len()))?;
            let mut panels = vec![Panel::default(); outputs.len()];
            let members: Vec<_> = family.iter().map(|leaving| &patterns[leaving]).collect();
            for (index, &Column { class, rows, .. }) in members[0].iter().enumerate() {
                let (stored, slots) = (&mut self.stored[class], &outputs[class].slots);
                let height = self.shape.rows[rows as usize].len();
                panels[class] = Panel { start: stored.len() as u32, height: height as u32, rows };
                let start = stored.len();
                stored.resize(start + height * members.len(), 0);
                for (column, member) in members.iter().enumerate() {
                    let places = stored[start + column..].iter_mut().step_by(members.len());
                    for (place, &slot) in places.zip(&slots[member[index].start..]) {
                        *place = slot;
                    }
                }
            }
            self.shape.panels.push(panels);
        }
        Ok(())
    }

    fn find_slabs(
        &mut self,
        before: &Shape,
        cells: usize,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        let contexts: usize = before.classes.iter().map(|class| before.size(class)).sum();
        u32::try_from(contexts).map_err(|_| OutOfMemory)?;
        let _scratch_claim = memory.reserve(bytes_of::<(Source, [(Key, u32); 2])>(contexts))?;
        self.claim.add(bytes_of::<Source>(contexts))?;

        // Each rank writes its contexts one after another, class by class.
        let shape = &mut self.shape;
        let mut sources = Vec::with_capacity(contexts);
        let mut keys = Vec::with_capacity(contexts);
        for (class, (members, stored)) in (0..).zip(before.classes.iter().zip(&self.stored)) {
            if stored.is_empty() {
                continue;
            }
            for &bundle in &members.bundles {
                let rank = before.owner(bundle);
                for key in before.contexts(bundle) {
                    let key = key::slide(key, cells);
                    keys.push((key, sources.len() as u32));
                    shape.states = shape.states.checked_add(stored.len()).ok_or(OutOfMemory)?;
                    sources.push(Source {
                        entering: key & shape.next_local,
                        start: shape.spread.allot(rank, stored.len()),
                        rank: rank as u32,
                        class,
                    });
                }
            }
        }

        let idle = !shape.next_local;
        key::sort_by_bits(&mut keys, Key::MAX);
        key::sort_by_bits(&mut keys, idle);
        shape.sources = keys.iter().map(|&(_, index)| sources[index as usize]).collect();
        let mut start = 0;
        for slab in keys.chunk_by(|one, other| (one.0 ^ other.0) & idle == 0) {
            self.claim.add(2 * size_of::<Slab>())?;
            shape.slabs.push(Slab { idle: slab[0].0 & idle, sources: start..start + slab.len() });
            start += slab.len();
        }
        Ok(())
    }

    fn find_classes(&mut self, memory: &Memory) -> Result<(), OutOfMemory> {
        let shape = &mut self.shape;
        let mut kinds = Interner::new(memory);
        let mut descriptions = Interner::new(memory);
        // For each kind of slab, the families that it has, each with its class.
        let mut classes_of_kind: Vec<Vec<(u32, u32)>> = Vec::new();
        // Most panels are empty where there are many families, so only the others are looked at.
        let mut scratch_claim = Claim::new(memory);
        let mut families_of = vec![Vec::new(); shape.last_classes()];
        for (family, panels) in (0u32..).zip(&shape.panels) {
            for (class, panel) in panels.iter().enumerate().filter(|(_, it)| it.height > 0) {
                scratch_claim.add(bytes_of::<[u32; 2]>(2))?;
                families_of[class].push((family, panel.rows));
            }
        }
        let mut drafts = vec![Vec::new(); shape.families.len()];
        for (slab, members) in (0..).zip(&shape.slabs) {
            let sources = &shape.sources[members.sources.clone()];
            let kind =
                kinds.number(sources.iter().flat_map(|it| [it.entering, it.class.into()]))?;
            let classes = at_or_new(&mut classes_of_kind, kind);
            if classes.is_empty() {
                for source in sources {
                    for &(family, rows) in &families_of[source.class as usize] {
                        drafts[family as usize].extend([source.entering, rows.into()]);
                    }
                }
                for (family, draft) in (0..).zip(&mut drafts).filter(|(_, it)| !it.is_empty()) {
                    classes.push((family, descriptions.number(draft.drain(..))?));
                }
            }
            self.claim.add(bytes_of::<Bundle>(2 * classes.len()))?;
            for &(family, class) in &*classes {
                let class: &mut Class = at_or_new(&mut shape.classes, class);
                class.bundles.push(Bundle { slab, family });
            }
        }
        Ok(())
    }
}

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << u32::BITS | u64::from(low)
}

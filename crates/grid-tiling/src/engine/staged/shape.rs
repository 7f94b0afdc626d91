//! Which states a layer has, and where their counts are, without a word for each state.
//!
//! A layer lies between two stages, and each cell of its window plays one of four parts:
//!
//! |                           | Local in the next stage | Context in the next stage |
//! |---------------------------|-------------------------|---------------------------|
//! | Local in the last stage   | *staying*               | *leaving*                 |
//! | Context in the last stage | *entering*              | *idle*                    |
//!
//! The last stage wrote one run of counts for each of its contexts, a *source*. The sources with
//! the same idle cells form a *slab*. The next stage reads a slab across instead of along:
//!
//! ```text
//!                leaving:  family 0    family 1
//!                          p  q  r     s  t
//! source, entering 00      x  x  x     x  x      staying 0
//!                          x  x  x               staying 1
//! source, entering 01                  x  x      staying 1
//! source, entering 11      x  x  x     x  x      staying 0
//! ```
//!
//! Each column is one of its contexts, and the rows in which the column has a count are that
//! context's local states. Leaving patterns that have the same rows in every source form a
//! *family*. Their counts lie side by side, so they can be copied straight into vector lanes.
//!
//! A shape takes a few words for each context, and for each family of each class.

use std::ops::{Deref, Range};

use itertools::Itertools;

use super::key::Key;
use super::spread::Spread;
use crate::math::sort;
use crate::runtime::Claim;

#[derive(Default, PartialEq)]
pub(super) struct Shape {
    pub(super) states: usize,
    pub(super) spread: Spread,
    /// The cells that are local in the next stage.
    pub(super) next_local: Key,
    /// In rising order of their idle cells.
    pub(super) slabs: Vec<Slab>,
    /// Slab by slab, and then in rising order of their entering cells.
    pub(super) sources: Vec<Source>,
    /// The leaving patterns of each family.
    pub(super) families: Vec<Vec<Key>>,
    /// For each family, where it is in a source of each of the last stage's classes.
    pub(super) panels: Vec<Vec<Panel>>,
    /// Lists of staying patterns.
    pub(super) rows: Vec<Vec<Key>>,
    /// The classes of the next stage.
    pub(super) classes: Vec<Class>,
}

/// A shape, and the memory that it takes.
pub(super) struct ClaimedShape {
    pub(super) shape: Shape,
    pub(super) claim: Claim,
}

impl Deref for ClaimedShape {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        &self.shape
    }
}

#[derive(PartialEq)]
pub(super) struct Slab {
    pub(super) idle: Key,
    pub(super) sources: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Source {
    pub(super) entering: Key,
    /// The position of its first count in its rank's planes.
    pub(super) start: usize,
    /// The rank that wrote it.
    pub(super) rank: u32,
    /// Its class in the last stage.
    pub(super) class: u32,
}

/// The counts of one family in one source: a row for each staying pattern.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Panel {
    /// The position of its first count in the source.
    pub(super) start: u32,
    pub(super) height: u32,
    /// Which of the shape's [`rows`](Shape::rows) it has, unless its height is 0.
    pub(super) rows: u32,
}

/// Contexts that have the same local states.
#[derive(Default, PartialEq)]
pub(super) struct Class {
    /// In rising order of their [owners](Shape::owner).
    pub(super) bundles: Vec<Bundle>,
}

/// The contexts of one family in one slab.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bundle {
    pub(super) slab: u32,
    pub(super) family: u32,
}

impl Shape {
    /// A layer in which each context of the next stage is a slab of its own. Each of the rising
    /// `contexts` comes with its class, whose local states are in `rows`.
    ///
    /// No stage makes such a shape, but it can describe any set of states.
    pub(super) fn plain(
        contexts: &[(Key, u32)],
        rows: Vec<Vec<Key>>,
        next_local: Key,
        ranks: usize,
    ) -> Self {
        let panel = |(states, rows): (&Vec<Key>, u32)| Panel {
            start: 0,
            height: states.len() as u32,
            rows,
        };
        let mut shape = Self {
            spread: Spread::by_slabs(ranks),
            next_local,
            families: vec![vec![0]],
            panels: vec![rows.iter().zip(0..).map(panel).collect()],
            classes: rows.iter().map(|_| Class::default()).collect(),
            rows,
            ..Self::default()
        };
        for (index, &(idle, class)) in contexts.iter().enumerate() {
            let bundle = Bundle { slab: index as u32, family: 0 };
            shape.slabs.push(Slab { idle, sources: index..index + 1 });
            shape.classes[class as usize].bundles.push(bundle);
            let rank = shape.owner(bundle);
            let states = shape.rows[class as usize].len();
            let start = shape.spread.allot(rank, states);
            shape.sources.push(Source { entering: 0, start, rank: rank as u32, class });
            shape.states += states;
        }
        shape.settle_owners();
        shape
    }

    /// The rank that takes `bundle` through the next stage.
    pub(super) fn owner(&self, bundle: Bundle) -> usize {
        let slab = &self.slabs[bundle.slab as usize];
        if self.spread.stays {
            return self.sources[slab.sources.start].rank as usize;
        }
        self.spread.owner(slab.idle, bundle.family as usize)
    }

    /// The bundles of `class` that `rank` takes through the next stage.
    pub(super) fn bundles_of<'s>(&self, class: &'s Class, rank: usize) -> &'s [Bundle] {
        if self.spread.ranks() == 1 {
            return &class.bundles;
        }
        let start = class.bundles.partition_point(|&bundle| self.owner(bundle) < rank);
        let end = class.bundles.partition_point(|&bundle| self.owner(bundle) <= rank);
        &class.bundles[start..end]
    }

    /// Settles who reads each bundle, once the rest of the shape is known.
    pub(super) fn settle_owners(&mut self) {
        let is_on_one_rank = |slab| self.sources_of(slab).iter().map(|it| it.rank).all_equal();
        self.spread.stays = self.spread.may_stay() && self.slabs.iter().all(is_on_one_rank);
        if self.spread.ranks() > 1 {
            let mut classes = std::mem::take(&mut self.classes);
            for class in &mut classes {
                sort::by_key(&mut class.bundles, |&bundle| self.owner(bundle));
            }
            self.classes = classes;
        }
    }

    /// Each source, with the key of the last stage's context that it is for.
    pub(super) fn keyed_sources(&self) -> impl Iterator<Item = (Key, &Source)> {
        self.slabs.iter().flat_map(|slab| {
            self.sources_of(slab).iter().map(|source| (slab.idle | source.entering, source))
        })
    }

    /// The number of counts that a source of `class` has in some `families`.
    pub(super) fn length(&self, class: usize, families: Range<usize>) -> usize {
        let length_in = |family: usize| {
            self.families[family].len() * self.panels[family][class].height as usize
        };
        families.map(length_in).sum()
    }

    /// The number of classes in the last stage, or 0 if the layer has no state.
    pub(super) fn last_classes(&self) -> usize {
        self.panels.first().map_or(0, Vec::len)
    }

    pub(super) fn sources_of(&self, slab: &Slab) -> &[Source] {
        &self.sources[slab.sources.clone()]
    }

    /// The number of contexts in `bundle`.
    pub(super) fn width(&self, bundle: Bundle) -> usize {
        self.families[bundle.family as usize].len()
    }

    /// The number of contexts in `class`.
    pub(super) fn size(&self, class: &Class) -> usize {
        class.bundles.iter().map(|&bundle| self.width(bundle)).sum()
    }

    /// The keys of the contexts in `bundle`.
    pub(super) fn contexts(&self, bundle: Bundle) -> impl Iterator<Item = Key> + '_ {
        let idle = self.slabs[bundle.slab as usize].idle;
        self.families[bundle.family as usize].iter().map(move |leaving| idle | leaving)
    }

    /// The local states of a source of `class`, in the order in which the last stage wrote them.
    pub(super) fn written_states(&self, class: u32) -> Vec<Key> {
        let mut keys = Vec::new();
        for (family, panels) in self.families.iter().zip(&self.panels) {
            for staying in self.rows_of(panels[class as usize]) {
                keys.extend(family.iter().map(|leaving| staying | leaving));
            }
        }
        keys
    }

    /// The source of the last stage's context `key`.
    pub(super) fn source(&self, key: Key) -> Option<&Source> {
        let local = self.next_local;
        let slab = self.slabs.binary_search_by_key(&(key & !local), |slab| slab.idle).ok()?;
        let sources = self.sources_of(&self.slabs[slab]);
        let index = sources.binary_search_by_key(&(key & local), |source| source.entering).ok()?;
        Some(&sources[index])
    }

    /// The rank that holds the state that covers nothing ahead, and its position there.
    pub(super) fn flush_state(&self) -> Option<(usize, usize)> {
        let source = self.source(0)?;
        let index = self.written_states(source.class).iter().position(|&key| key == 0)?;
        Some((source.rank as usize, source.start + index))
    }

    /// Each entering pattern of `class`, with the number of the [`rows`](Self::rows) that go with it.
    pub(super) fn panels_of(&self, class: &Class) -> impl Iterator<Item = (Key, u32)> + '_ {
        let Bundle { slab, family } = class.bundles[0];
        let panels = &self.panels[family as usize];
        self.sources_of(&self.slabs[slab as usize]).iter().filter_map(|source| {
            let panel = panels[source.class as usize];
            (panel.height > 0).then_some((source.entering, panel.rows))
        })
    }

    fn rows_of(&self, panel: Panel) -> &[Key] {
        match panel.height {
            0 => &[],
            _ => &self.rows[panel.rows as usize],
        }
    }
}

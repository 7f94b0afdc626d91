//! Finds the things that are alike, by numbering their different descriptions.

use rustc_hash::FxHashMap;

use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

/// What a short list takes besides its items, with its place in a table.
pub(super) const LIST_OVERHEAD: usize = 96;

/// The item with a number from an [`Interner`], which is a new one if the number is new.
pub(super) fn at_or_new<T: Default>(items: &mut Vec<T>, number: u32) -> &mut T {
    if number as usize == items.len() {
        items.push(T::default());
    }
    &mut items[number as usize]
}

/// Numbers lists of words from 0, in the order in which they are first seen.
pub(super) struct Interner {
    numbers: FxHashMap<Vec<u64>, u32>,
    list: Vec<u64>,
    pub(super) claim: Claim,
}

impl Interner {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { numbers: FxHashMap::default(), list: Vec::new(), claim: Claim::new(memory) }
    }

    pub(super) fn number(&mut self, words: impl Iterator<Item = u64>) -> Result<u32, OutOfMemory> {
        self.list.clear();
        self.list.extend(words);
        if let Some(&number) = self.numbers.get(&self.list) {
            return Ok(number);
        }
        self.claim.add(bytes_of::<u64>(self.list.len()) + LIST_OVERHEAD)?;
        let number = u32::try_from(self.numbers.len()).map_err(|_| OutOfMemory)?;
        self.numbers.insert(self.list.clone(), number);
        Ok(number)
    }

    pub(super) fn into_lists(self) -> Vec<Vec<u64>> {
        let mut lists = vec![Vec::new(); self.numbers.len()];
        for (list, number) in self.numbers {
            lists[number as usize] = list;
        }
        lists
    }
}

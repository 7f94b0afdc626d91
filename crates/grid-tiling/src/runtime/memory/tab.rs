//! A claim that grows, for collections whose size is not known beforehand.

use super::{Claim, Memory, OutOfMemory};

/// Bytes that count against the limit until this is dropped. It claims a little ahead, so that most
/// additions to it cost next to nothing.
pub(crate) struct Tab<'m> {
    memory: &'m Memory,
    claims: Vec<Claim<'m>>,
    claimed: usize,
    bytes: usize,
}

impl<'m> Tab<'m> {
    pub(crate) fn new(memory: &'m Memory) -> Self {
        Self { memory, claims: Vec::new(), claimed: 0, bytes: 0 }
    }

    pub(crate) fn of(bytes: usize, memory: &'m Memory) -> Result<Self, OutOfMemory> {
        let mut tab = Self::new(memory);
        tab.add(bytes)?;
        Ok(tab)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(crate) fn add(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.raise_to(self.bytes.saturating_add(bytes))
    }

    /// Makes the tab at least so many `bytes`.
    #[inline]
    pub(crate) fn raise_to(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.claimed {
            self.claim((bytes - self.claimed).max(self.claimed / 8))?;
        }
        self.bytes = self.bytes.max(bytes);
        Ok(())
    }

    #[cold]
    fn claim(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.claims.push(self.memory.reserve(bytes)?);
        self.claimed += bytes;
        Ok(())
    }
}

//! Keeping the two ends of a stream of any length, wherever its chunks happen to break.

#[derive(Default)]
pub(super) struct HeadAndTail {
    kept: Vec<u8>,
    dropped: usize,
}

impl HeadAndTail {
    const EACH: usize = 32 << 10;

    pub(super) fn push(&mut self, chunk: &[u8]) {
        self.kept.extend_from_slice(chunk);
        let excess = self.kept.len().saturating_sub(2 * Self::EACH);
        if excess > 0 {
            self.kept.drain(Self::EACH..Self::EACH + excess);
            self.dropped += excess;
        }
    }

    /// The whole stream, or else its start and its end.
    pub(super) fn parts(&self) -> Vec<&[u8]> {
        if self.dropped == 0 {
            return vec![&self.kept];
        }
        self.kept.chunks(Self::EACH).collect()
    }

    /// The stream, with a line in place of its middle if that was dropped.
    pub(super) fn finish(self) -> Vec<u8> {
        let gap = format!("\n[{} bytes left out]\n", self.dropped);
        self.parts().join(gap.as_bytes())
    }
}

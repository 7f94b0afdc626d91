//! The colours of tiles.

/// Colours that dark outlines and digits stand out on: twelve soft, twelve strong and twelve pale.
/// No two are the same in a terminal of 256 colours either.
#[rustfmt::skip]
const PALETTE: [u32; 36] = [
    0xF4B860, 0x7FB7DE, 0x93CF9B, 0xEE8F86, 0xBCA3DE, 0xF3E17C,
    0x76D0C9, 0xF2AECE, 0xC9A888, 0xC2D96F, 0x9CA6EC, 0xC5CCD3,
    0x3FA98E, 0xE8833A, 0xC972C4, 0x6FAE45, 0x4A97E0, 0xE85F6B,
    0xD1B12C, 0x9080E0, 0x3CC3E8, 0xB5825A, 0x5FE07A, 0x8E979F,
    0xFFE2C2, 0xCBE8FF, 0xD2F7CF, 0xFFD6F5, 0xFFFAC8, 0xB8FAF0,
    0xD8C0FF, 0xFFC0B0, 0xE0F7A8, 0xF0A8FF, 0xD8D6B0, 0x9FD8FF,
];

/// One colour of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Paint(u8);

impl Paint {
    /// The colours repeat past the last.
    pub(super) fn new(index: usize) -> Self {
        Self((index % PALETTE.len()) as u8)
    }

    pub(super) fn rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = PALETTE[usize::from(self.0)].to_be_bytes();
        [red, green, blue]
    }
}

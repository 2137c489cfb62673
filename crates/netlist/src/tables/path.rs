//! One way that power takes, in four bytes.

/// One of a node's two inputs. A repeater's side is its lock, and a piston's is the space above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Front,
    Side,
}

impl Port {
    pub const BOTH: [Self; 2] = [Self::Front, Self::Side];
}

/// The far end of a way that power takes, the strength lost on it, and the input that it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(u32);

impl Path {
    #[inline]
    pub fn new(end: u32, port: Port, loss: u8) -> Self {
        Self(end << 5 | (port as u32) << 4 | u32::from(loss))
    }

    #[inline]
    pub fn end(self) -> u32 {
        self.0 >> 5
    }

    #[inline]
    pub fn port(self) -> Port {
        if self.0 & 16 == 0 { Port::Front } else { Port::Side }
    }

    #[inline]
    pub fn loss(self) -> u8 {
        self.0 as u8 & 15
    }

    /// The same path seen from its far end, for `Rows::transposed`.
    #[inline]
    pub fn reversed(from: u32, path: Self) -> (u32, Self) {
        (path.end(), Self::new(from, path.port(), path.loss()))
    }
}

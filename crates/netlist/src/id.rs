//! The names of things in one netlist. They mean nothing in another.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// Its place among its like, from 0 and with no gaps, to index tables of your own.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A [`Node`](crate::Node): a gate, a source, a lamp or an opaque block.
    NodeId;
    /// One block of [`Wire`](crate::Wire).
    WireId;
    /// A net: wires that are joined, however far apart and whichever way power can pass.
    NetId;
}

/// What a netlist can have at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Element {
    /// A node.
    Node(NodeId),
    /// A block of wire.
    Wire(WireId),
}

//! Tables written by `cargo xtask codegen`.

#[rustfmt::skip]
pub(crate) mod blocks;
#[rustfmt::skip]
pub(crate) mod items;
#[rustfmt::skip]
pub(crate) mod layouts;
#[rustfmt::skip]
pub(crate) mod mining;
#[rustfmt::skip]
pub(crate) mod properties;
#[rustfmt::skip]
pub(crate) mod recipes;
#[rustfmt::skip]
pub(crate) mod tiles;

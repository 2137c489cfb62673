//! The module `redwire._native`: sessions of `redwire-control`, and the `redwire` command. All that
//! makes it feel like Python is in `python/redwire`.

#[cfg(feature = "extension")]
mod module;
#[cfg(feature = "extension")]
mod raising;
#[cfg(feature = "extension")]
mod session;
#[cfg(feature = "extension")]
mod waiting;

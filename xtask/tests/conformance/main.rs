//! The project's cases and the differential generator.

mod cases;
mod random;
mod versions;

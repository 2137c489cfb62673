//! The project's cases and the differential generator.

mod cases;
mod conservation;
mod random;
mod versions;

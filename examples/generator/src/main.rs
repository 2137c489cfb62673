//! Writes the schematics in `examples/`: `cargo run -p redwire-examples`.

mod circuits;
mod farm;
mod plan;
mod shop;

use std::path::{Path, PathBuf};

use redwire::Build;

fn examples() -> anyhow::Result<[(PathBuf, Build); 6]> {
    let path = |name| Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
    Ok([
        (path("full-adder.schem"), circuits::adder(1)?),
        (path("adder.schem"), circuits::adder(4)?),
        (path("counter.schem"), circuits::counter(4)?),
        (path("race.schem"), circuits::race()?),
        (path("sugar-cane.schem"), farm::sugar_cane()?),
        (path("shop.schem"), shop::shop()?),
    ])
}

fn main() -> anyhow::Result<()> {
    for (path, build) in examples()? {
        build.save(&path)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}

#[test]
fn the_committed_schematics_are_what_the_generator_builds() {
    for (path, built) in examples().unwrap() {
        let saved = Build::open(&path).unwrap();
        assert_eq!(saved.origin, built.origin, "{}", path.display());
        assert_eq!(saved.world.differences(&built.world), [], "{}", path.display());
    }
}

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
    for (original, copy) in copies_in_the_page()? {
        std::fs::copy(original, copy)?;
    }
    Ok(())
}

/// The live page's crate has copies of some, since a crate can include no file from outside itself.
fn copies_in_the_page() -> std::io::Result<Vec<(PathBuf, PathBuf)>> {
    let generator = Path::new(env!("CARGO_MANIFEST_DIR"));
    let copies = generator.join("../../crates/view/page/examples").read_dir()?;
    copies
        .map(|copy| copy.map(|it| (generator.with_file_name(it.file_name()), it.path())))
        .collect()
}

#[test]
fn the_live_page_has_the_examples_as_they_are() {
    let copies = copies_in_the_page().unwrap();
    assert!(!copies.is_empty());
    for (original, copy) in copies {
        let [ours, theirs] = [&original, &copy].map(|path| std::fs::read(path).unwrap());
        assert!(ours == theirs, "{} is out of date: run the generator", copy.display());
    }
}

#[test]
fn the_committed_schematics_are_what_the_generator_builds() {
    for (path, built) in examples().unwrap() {
        let saved = Build::open(&path).unwrap();
        assert_eq!(saved.origin, built.origin, "{}", path.display());
        assert_eq!(saved.world.differences(&built.world), [], "{}", path.display());
    }
}

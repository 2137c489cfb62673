//! Prints the microseconds that a set, run and read of `fibonacci-cpu` take in Rust, for
//! `benchmark.py` to compare with. Its arguments are the testbench and the number of steps.

use std::hint::black_box;
use std::time::Instant;

use redwire::{GameTicks, OpenOptions};
use redwire_testbench::Testbench;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, steps] = <[String; 3]>::try_from(Vec::from_iter(std::env::args()))
        .map_err(|_| "give a testbench and a number of steps")?;
    let (fixture, steps) =
        (Testbench::open(path)?.load(&OpenOptions::default())?, steps.parse::<u32>()?);
    let mut driver = fixture.driver();
    let (rest, start) = (driver.get("clock")?, Instant::now());
    for (clock, ticks) in [(rest ^ 15, 4), (rest, 80)].into_iter().cycle().take(steps as usize) {
        driver.set("clock", clock)?;
        driver.wait(GameTicks(ticks))?;
        black_box((driver.get("value")?, driver.get("pc")?));
    }
    println!(
        "{} {}",
        start.elapsed().as_secs_f64() * 1e6 / f64::from(steps),
        driver.simulator().stats().fired
    );
    Ok(())
}

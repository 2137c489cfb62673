//! Waveforms, written as the run goes.

use std::collections::HashSet;
use std::io::{self, Write};

use redwire::{GameTicks, GameTime, SimError, Simulator};

use crate::{Error, Port, Recording};

/// A VCD's unit must be a power of ten, and a game tick is 50 ms.
const VCD_UNIT_MS: u32 = 10;
const VCD_UNITS_PER_TICK: u64 = 5;

type Sink<'w> = Box<dyn Write + 'w>;

/// Writes the values of ports as VCD, CSV or both. It keeps only their latest values.
///
/// A game tick's value is the one after the actions that follow it.
pub struct Waves<'w> {
    ports: Vec<Port>,
    vcd: Option<(vcd::Writer<Sink<'w>>, Vec<vcd::IdCode>)>,
    csv: Option<Sink<'w>>,
    /// The values at the latest time, which more actions may still change.
    latest: Option<(GameTime, Vec<u64>)>,
    written: Vec<u64>,
    /// The game tick that is written as 0.
    zero: GameTime,
}

impl<'w> Waves<'w> {
    /// Starts to write these ports, whose names must differ. The writers should be buffered.
    pub fn new(
        ports: Vec<Port>,
        vcd: Option<Sink<'w>>,
        mut csv: Option<Sink<'w>>,
    ) -> Result<Self, Error> {
        let mut names = HashSet::new();
        for port in &ports {
            if !names.insert(&port.name) {
                return Err(Error::Request(format!("two signals are named `{}`", port.name)));
            }
        }
        if let Some(csv) = &mut csv {
            if ports.iter().any(|port| port.name == "tick") {
                let message = "a signal cannot be named `tick`, which is a CSV's first column";
                return Err(Error::Request(message.into()));
            }
            // A port's name has nothing that needs quotes or that starts a formula.
            let names: String = ports.iter().map(|port| format!(",{}", port.name)).collect();
            writeln!(csv, "tick{names}")?;
        }
        let vcd = vcd.map(|file| vcd_header(file, &ports)).transpose()?;
        Ok(Self { ports, vcd, csv, latest: None, written: Vec::new(), zero: GameTime(0) })
    }

    /// Runs a simulator for `ticks` and writes what happens, with what was done to it before.
    pub fn run(&mut self, simulator: &mut Simulator, ticks: GameTicks) -> Result<(), Error> {
        self.run_until(simulator, ticks, |_| false)
    }

    /// The same, but it stops early once `is_done` holds. That is asked whenever a port or one of
    /// the simulator's own probes has changed.
    pub fn run_until(
        &mut self,
        simulator: &mut Simulator,
        ticks: GameTicks,
        is_done: impl Fn(&Simulator) -> bool,
    ) -> Result<(), Error> {
        let end = simulator.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        self.sample(simulator)?;
        let probes = self.add_probes(simulator);
        while simulator.time() < end && !is_done(simulator) {
            simulator.run_until_change(end.since(simulator.time()))?;
            self.sample(simulator)?;
        }
        probes.into_iter().for_each(|probe| simulator.remove_probe(probe));
        Ok(())
    }

    /// Plays a recording from its `from` to its end, and writes what happens.
    pub fn play(&mut self, recording: &Recording) -> Result<(), Error> {
        self.zero = recording.zero;
        let mut player = recording.player();
        // Start a tick early where there is one, to show what the inputs change from.
        player.seek(GameTime(recording.from.0 - 1).max(self.zero))?;
        self.add_probes(&mut player.simulator);
        self.sample(&player.simulator)?;
        while player.play_to_change(recording.end)? {
            self.sample(&player.simulator)?;
        }
        Ok(())
    }

    /// Writes the last game tick and flushes.
    pub fn finish(mut self) -> Result<(), Error> {
        self.write_latest()?;
        if let Some((vcd, _)) = &mut self.vcd {
            // The last tick lasts as long as any other, or a viewer would not show its values.
            if let Some((time, _)) = self.latest {
                vcd.timestamp(vcd_time(time.since(self.zero).0 + 1)?)?;
            }
            vcd.flush()?;
        }
        Ok(self.csv.as_mut().map_or(Ok(()), Write::flush)?)
    }

    fn add_probes(&self, simulator: &mut Simulator) -> Vec<redwire::ProbeId> {
        let positions = self.ports.iter().flat_map(|port| &port.positions);
        positions.map(|&pos| simulator.add_probe(simulator.origin() + pos)).collect()
    }

    fn sample(&mut self, simulator: &Simulator) -> io::Result<()> {
        if self.latest.as_ref().is_some_and(|(time, _)| *time != simulator.time()) {
            self.write_latest()?;
        }
        let values = self.ports.iter().map(|port| port.read(simulator)).collect();
        self.latest = Some((simulator.time(), values));
        Ok(())
    }

    fn write_latest(&mut self) -> io::Result<()> {
        let Some((time, values)) = self.latest.as_ref().filter(|latest| latest.1 != self.written)
        else {
            return Ok(());
        };
        let tick = time.since(self.zero).0;
        if let Some(csv) = &mut self.csv {
            write!(csv, "{tick}")?;
            values.iter().try_for_each(|value| write!(csv, ",{value}"))?;
            writeln!(csv)?;
        }
        if let Some((vcd, codes)) = &mut self.vcd {
            vcd.timestamp(vcd_time(tick)?)?;
            for (index, (port, &value)) in self.ports.iter().zip(values).enumerate() {
                let bit = |bit| vcd::Value::from(value >> bit & 1 == 1);
                match port.bits() {
                    _ if self.written.get(index) == Some(&value) => {}
                    1 => vcd.change_scalar(codes[index], bit(0))?,
                    bits => vcd.change_vector(codes[index], (0..bits).rev().map(bit))?,
                }
            }
        }
        self.written.clone_from(values);
        Ok(())
    }
}

fn vcd_time(tick: u64) -> io::Result<u64> {
    tick.checked_mul(VCD_UNITS_PER_TICK).ok_or_else(|| {
        io::Error::other(format!("a VCD's 64-bit clock cannot reach tick {tick}; a CSV's can"))
    })
}

fn vcd_header<W: Write>(file: W, ports: &[Port]) -> io::Result<(vcd::Writer<W>, Vec<vcd::IdCode>)> {
    let mut vcd = vcd::Writer::new(file);
    vcd.version("redwire")?;
    vcd.timescale(VCD_UNIT_MS, vcd::TimescaleUnit::MS)?;
    vcd.add_module("build")?;
    let codes = ports.iter().map(|port| vcd.add_wire(port.bits(), &ascii(&port.name)));
    let codes = codes.collect::<io::Result<_>>()?;
    vcd.upscope()?;
    vcd.enddefinitions()?;
    Ok((vcd, codes))
}

/// VCD's identifiers are ASCII.
fn ascii(name: &str) -> String {
    let spell = |c: char| if c.is_ascii() { c.into() } else { format!("_u{:x}", u32::from(c)) };
    name.chars().map(spell).collect()
}

//! Ports by name, on a simulator that the caller keeps.

use std::collections::HashMap;

use redwire::{Action, BlockPos, Simulator};

use crate::drive::Drive;
use crate::wiring::{Wiring, install_sources};
use crate::{Error, Fixture, Port, fit};

/// Sets and reads ports by name, on a [`Simulator`] that the caller keeps and runs.
///
/// It holds no state of the circuit, so it serves the simulator that it was made for, any clone of
/// that, and a run of it that was saved and opened again.
///
/// ```
/// use redwire::{BlockPos, Build, GameTicks, Simulator, World};
/// use redwire_testbench::{Harness, Port};
///
/// let mut world = World::new();
/// for (x, state) in [(0, "lever[face=floor]"), (1, "repeater[facing=west]")] {
///     world.set(BlockPos::new(x, 0, 0), "stone".parse()?);
///     world.set(BlockPos::new(x, 1, 0), state.parse()?);
/// }
/// let mut simulator = Simulator::new(Build::new(world))?;
/// let a = Port::bus("a", vec![BlockPos::new(0, 1, 0)])?.into_input();
/// let y = Port::bus("y", vec![BlockPos::new(1, 1, 0)])?;
/// let harness = Harness::connect(&mut simulator, vec![a, y])?;
///
/// harness.set(&mut simulator, "a", 1)?;
/// simulator.run(GameTicks(2))?;
/// assert_eq!(harness.get(&simulator, "y")?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Harness {
    ports: Vec<Port>,
    drives: Vec<Vec<Drive>>,
    indices: HashMap<String, usize>,
}

impl Fixture {
    /// The testbench's ports, for a clone of its [`simulator`](Self::simulator).
    pub fn harness(&self) -> Harness {
        let indices = self.bench.names.ports.indices.clone();
        Harness { ports: self.ports().to_vec(), drives: self.drives.clone(), indices }
    }
}

impl Harness {
    /// Joins ports to a simulator. An input on anything but a lever, button or plate gets a source
    /// in its place, as in a testbench. If a port does not fit, nothing is changed.
    pub fn connect(simulator: &mut Simulator, ports: Vec<Port>) -> Result<Self, Error> {
        let indices = index_by_name(&ports)?;
        let mut drives = fit::drives(&ports, &simulator.to_build())
            .map_err(|(_, (message, help))| Error::Request(format!("{message}\nhelp: {help}")))?;
        install_sources(simulator, &ports, &mut drives)?;
        Ok(Self { ports, drives, indices })
    }

    /// Its ports, in the order in which they were given.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// The value of a port.
    pub fn get(&self, simulator: &Simulator, name: &str) -> Result<u64, Error> {
        Ok(read(self.find("port", name, |_| true)?, simulator))
    }

    /// Sets an input: lowest bit first, with no tick between bits.
    pub fn set(&self, simulator: &mut Simulator, name: &str, value: u64) -> Result<(), Error> {
        let input = self.find("input", name, Port::is_input)?;
        input.check(value)?;
        apply(input.change(read(input, simulator), value), simulator)
    }

    /// Clicks each block of an input once. A plate is stepped on and left.
    pub fn press(&self, simulator: &mut Simulator, name: &str) -> Result<(), Error> {
        let input = self.find("input", name, Port::is_input)?;
        apply(input.press(read(input, simulator)), simulator)
    }

    fn find(&self, what: &str, name: &str, fits: fn(&Port) -> bool) -> Result<Wiring<'_>, Error> {
        match self.indices.get(name).filter(|&&index| fits(&self.ports[index])) {
            Some(&index) => Ok(Wiring { port: &self.ports[index], drives: &self.drives[index] }),
            None => {
                let known = self.ports.iter().filter(|port| fits(port)).map(Port::name);
                Err(Error::unknown(what, name, known))
            }
        }
    }
}

/// It refuses two ports with one name, and two inputs on one block.
fn index_by_name(ports: &[Port]) -> Result<HashMap<String, usize>, Error> {
    let (mut indices, mut driven) = (HashMap::new(), HashMap::new());
    for (index, port) in ports.iter().enumerate() {
        if indices.insert(port.name.clone(), index).is_some() {
            return Err(Error::Request(format!("two ports are named `{}`", port.name)));
        }
        for (bit, pos) in port.positions.iter().enumerate().filter(|_| port.is_input) {
            if let Some(other) = driven.insert(pos, port.block_name(bit)) {
                let name = port.block_name(bit);
                return Err(Error::Request(format!("`{name}` and `{other}` are both at {pos}")));
            }
        }
    }
    Ok(indices)
}

/// The value of plates is worked out from the entities that have been put on them.
pub(crate) fn read(wiring: Wiring, simulator: &Simulator) -> u64 {
    wiring.read(simulator, || {
        let held: HashMap<_, _> = simulator.run_state().occupied.into_iter().collect();
        let full = if wiring.port.is_level { 15 } else { 1 };
        let part = |(&pos, drive): (&BlockPos, &Drive)| match (
            drive,
            held.get(&(simulator.origin() + pos)),
        ) {
            (Drive::Weight(each), Some(entities)) => entities.div_ceil(*each).min(full),
            _ => 0,
        };
        let parts = wiring.port.positions.iter().zip(wiring.drives).map(part);
        parts.rev().fold(0, |value, part| value << 1 | u64::from(part))
    })
}

fn apply(actions: Vec<Action>, simulator: &mut Simulator) -> Result<(), Error> {
    for mut action in actions {
        if let Some(pos) = action.pos_mut() {
            *pos = simulator.origin() + *pos;
        }
        simulator.apply(&action)?;
    }
    Ok(())
}

//! From the value of a port to the actions on its blocks, and back.

use redwire::{Action, SimError, Simulator};

use crate::drive::Drive;
use crate::{Error, Port};

/// A port, and how each of its blocks is driven. The positions of its actions count from the
/// build's minimum corner.
#[derive(Clone, Copy)]
pub(crate) struct Wiring<'a> {
    pub port: &'a Port,
    pub drives: &'a [Drive],
}

impl Wiring<'_> {
    pub fn has_plates(self) -> bool {
        self.drives.iter().any(|drive| matches!(drive, Drive::Weight(_)))
    }

    /// Plates stay down for a while after they are let go, so their bits are those of `given`.
    pub fn read(self, simulator: &Simulator, given: impl FnOnce() -> u64) -> u64 {
        let shown = self.port.read(simulator);
        if !self.has_plates() {
            return shown;
        }
        if self.port.is_level {
            return given();
        }
        let is_plate = self.drives.iter().map(|drive| matches!(drive, Drive::Weight(_)));
        let plates = is_plate.rev().fold(0, |mask, is_plate| mask << 1 | u64::from(is_plate));
        shown & !plates | given() & plates
    }

    /// Whether a caller may set it to this value.
    pub fn check(self, value: u64) -> Result<(), Error> {
        if self.drives.contains(&Drive::Button) {
            let name = &self.port.name;
            return Err(Error::Request(format!("`{name}` is on a button: press it instead")));
        }
        self.port.fit(value.into()).map(drop).map_err(Error::Request)
    }

    /// What changes its value, lowest bit first.
    pub fn change(self, old: u64, new: u64) -> Vec<Action> {
        let part = |bit| if self.port.is_level { new } else { new >> bit & 1 };
        self.port.differing(old, new).map(|bit| self.action(bit, part(bit))).collect()
    }

    /// What clicks each block once. A plate is stepped on and left.
    pub fn press(self, old: u64) -> Vec<Action> {
        let (mut actions, full) = (Vec::new(), if self.port.is_level { 15 } else { 1 });
        for (bit, drive) in self.drives.iter().enumerate() {
            let was = old >> bit & full;
            actions.push(self.action(bit, if was == 0 { full } else { 0 }));
            if let Drive::Weight(_) = drive {
                actions.push(self.action(bit, was));
            }
        }
        actions
    }

    fn action(self, bit: usize, value: u64) -> Action {
        self.drives[bit].action(self.port.positions[bit], value as u8)
    }
}

/// Puts a source in the place of each block of an input that is no switch.
pub(crate) fn install_sources(
    simulator: &mut Simulator,
    ports: &[Port],
    drives: &mut [Vec<Drive>],
) -> Result<(), SimError> {
    for (port, drives) in ports.iter().zip(drives) {
        for (&offset, drive) in port.positions.iter().zip(drives) {
            if drive.replaces_block() {
                let (actions, installed) = drive.install(simulator, simulator.origin() + offset);
                actions.iter().try_for_each(|action| simulator.apply(action))?;
                *drive = installed;
            }
        }
    }
    Ok(())
}

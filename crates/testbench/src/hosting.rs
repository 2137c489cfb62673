//! What a program needs that keeps a driver on behalf of its own users.

use redwire::{Action, BlockPos, GameTicks, GameTime, Simulator};

use crate::site::{Shape, Site};
use crate::vectors::Random;
use crate::{Driver, Error, Port, harness};

impl Driver<'_> {
    /// Carries out an action, whose position is in the world.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        Ok(self.perform(action)?)
    }

    /// Fails as [`set`](Self::set) would, and sets nothing.
    pub fn check_value(&self, name: &str, value: u64) -> Result<(), Error> {
        self.wiring(self.fixture.bench.input_index(name)?).check(value)
    }

    /// From now on it keeps all that is done to the circuit, by scripts and feeds too.
    pub fn keep_actions(&mut self) {
        self.log.get_or_insert_default();
    }

    /// Takes the [kept](Self::keep_actions) actions, each with the game tick that it followed.
    pub fn take_actions(&mut self) -> impl Iterator<Item = (GameTime, Action)> {
        self.log.iter_mut().flat_map(|log| log.drain(..))
    }

    /// Runs to the end of the first game tick in which one of the ports changes, or else for
    /// `limit`, and says whether one did. They need not be the testbench's.
    pub fn wait_for_change(&mut self, ports: &[Port], limit: GameTicks) -> Result<bool, Error> {
        let before: Vec<_> = ports.iter().map(|port| port.read(&self.simulator)).collect();
        let has_changed = |driver: &Self| -> Result<bool, Error> {
            Ok(ports.iter().zip(&before).any(|(port, &old)| port.read(&driver.simulator) != old))
        };
        if !self.streams.is_empty() {
            return self.watch(limit, false, has_changed);
        }
        let blocks: Vec<BlockPos> = ports.iter().flat_map(Port::positions).copied().collect();
        self.follow_blocks(&blocks, limit, has_changed)
    }

    /// Which pixels of a screen are lit, in rows from the top.
    pub fn screen(&self, name: &str) -> Result<Vec<Vec<bool>>, Error> {
        let names = &self.fixture.bench.names;
        let Some(Shape::Screen(screen)) = names.site(name).map(|it| &names.sites[it].shape) else {
            let is_screen = |site: &&Site| matches!(site.shape, Shape::Screen(_));
            let known = names.sites.iter().filter(is_screen).map(|site| &*site.name);
            return Err(Error::unknown("screen", name, known));
        };
        Ok(self.picture(screen).lit.chunks(screen.size[0]).map(<[bool]>::to_vec).collect())
    }

    /// Whether it holds more than a saved run does: feeds, drains, an account of the items that
    /// scripts have moved, or a place in their random numbers.
    pub fn has_script_state(&self) -> bool {
        !self.streams.is_empty() || !self.ledger.is_empty() || self.random != Random::for_scripts(0)
    }

    /// Makes a new driver go on from a run of its fixture that was saved after `elapsed`.
    pub fn resume(&mut self, simulator: Simulator, elapsed: GameTicks) {
        (self.simulator, self.elapsed) = (simulator, elapsed);
        self.may_be_held |= !self.simulator.run_state().occupied.is_empty();
        for port in 0..self.fixture.ports().len() {
            if self.wiring(port).has_plates() {
                let value = harness::read(self.wiring(port), &self.simulator);
                self.given.insert(port, value);
            }
        }
    }

    /// The game tick that has just finished, with those before it was [resumed](Self::resume).
    pub fn time(&self) -> GameTime {
        self.simulator.time() + self.elapsed
    }
}

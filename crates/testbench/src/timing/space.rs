//! The transitions that a timing search tries.

use std::collections::HashSet;

use crate::drive::Drive;
use crate::run::MAX_VECTORS;
use crate::vectors::Random;
use crate::{Error, Fixture, Port, TimingOptions, Transition};

pub(super) struct Space<'a> {
    set: Vec<&'a Port>,
    buttons: Vec<&'a Port>,
    /// How many values the inputs have together, if every pair of them is tried.
    pub every: Option<u64>,
    samples: u64,
    seed: u64,
}

impl<'a> Space<'a> {
    pub fn new(fixture: &'a Fixture, options: &TimingOptions) -> Result<Self, Error> {
        let chosen = options.inputs.iter().map(|name| fixture.bench.input_index(name));
        let chosen = chosen.collect::<Result<HashSet<_>, _>>()?;
        if !fixture.ports().iter().any(Port::is_input) {
            return Err(Error::Request("the testbench has no inputs to change".into()));
        }
        if !(1..=MAX_VECTORS).contains(&options.samples) {
            return Err(Error::Request(format!("the samples must number from 1 to {MAX_VECTORS}")));
        }
        let (mut set, mut buttons) = (Vec::new(), Vec::new());
        for (index, (port, drives)) in fixture.ports().iter().zip(&fixture.drives).enumerate() {
            if port.is_input && (chosen.is_empty() || chosen.contains(&index)) {
                if drives.contains(&Drive::Button) { &mut buttons } else { &mut set }.push(port);
            }
        }
        // What a button does depends on what the circuit has stored, which cannot be enumerated.
        let values = 2u64.saturating_pow(set.iter().map(|port| port.bits()).sum());
        let is_small = buttons.is_empty() && values.saturating_mul(values - 1) <= options.samples;
        let TimingOptions { samples, seed, .. } = *options;
        Ok(Self { set, buttons, every: is_small.then_some(values), samples, seed })
    }

    pub fn len(&self) -> u64 {
        self.every.map_or(self.samples, |values| values * (values - 1))
    }

    pub fn transition(&self, number: u64) -> Transition {
        let mut random = Random::new(self.seed, number);
        let (from, mut to) = match self.every {
            Some(values) => {
                let from = number % values;
                (self.unpack(from), self.unpack(from ^ (1 + number / values)))
            }
            None => (self.pattern(&mut random), self.pattern(&mut random)),
        };
        let mut press = Vec::new();
        if self.every.is_none() {
            // The longest paths mostly start at one bit, with the others held so as to pass it on.
            let chosen = random.below(self.set.len() + self.buttons.len());
            if let Some(button) = chosen.checked_sub(self.set.len()) {
                to.clone_from(&from);
                press.push(self.buttons[button].name.clone());
            } else if random.below(2) == 0 || to == from {
                to.clone_from(&from);
                to[chosen] ^= 1 << random.below(self.set[chosen].bits() as usize);
            }
        }
        let named = |values: &[u64]| -> Vec<_> {
            self.set.iter().zip(values).map(|(port, &value)| (port.name.clone(), value)).collect()
        };
        let from = named(&from);
        let changed = named(&to).into_iter().zip(&from).filter(|(new, old)| new.1 != old.1);
        let to = changed.map(|(new, _)| new).collect();
        Transition { from, to, press }
    }

    fn unpack(&self, mut packed: u64) -> Vec<u64> {
        let take = |port: &&Port| {
            let value = packed & port.max();
            packed >>= port.bits();
            value
        };
        self.set.iter().map(take).collect()
    }

    /// Values that favour the patterns along which carries run, which chance alone seldom finds.
    fn pattern(&self, random: &mut Random) -> Vec<u64> {
        let mut previous = 0;
        let value = |port: &&Port| {
            let choices = [0, u64::MAX, !previous, previous, random.next(), random.next()];
            previous = choices[random.below(choices.len())];
            previous & port.max()
        };
        self.set.iter().map(value).collect()
    }
}

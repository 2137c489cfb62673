//! The ways in which chance and Fortune decide how much drops.

pub(super) struct Luck<'a> {
    pub fortune: u32,
    random: &'a mut dyn FnMut() -> f64,
}

impl<'a> Luck<'a> {
    pub fn new(fortune: u8, random: &'a mut dyn FnMut() -> f64) -> Self {
        Self { fortune: fortune.into(), random }
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        (self.random)() < chance
    }

    /// True once in so many times, by the level of Fortune. Higher levels do as the last.
    pub fn one_in(&mut self, odds: &[u8]) -> bool {
        self.chance(1.0 / f64::from(odds[(self.fortune as usize).min(odds.len() - 1)]))
    }

    /// Any number from `least` to `most`, each as likely.
    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        if least == most {
            return least;
        }
        least + (((self.random)() * f64::from(most - least + 1)) as u32).min(most - least)
    }

    /// The same, and up to one more for each level of Fortune.
    pub fn with_bonus(&mut self, least: u32, most: u32) -> u32 {
        self.between(least, most) + self.between(0, self.fortune)
    }

    /// The same, multiplied by up to one more than the level of Fortune. 1 is twice as likely as
    /// each other factor.
    pub fn multiplied(&mut self, least: u32, most: u32) -> u32 {
        let count = self.between(least, most);
        if self.fortune == 0 { count } else { count * self.between(0, self.fortune + 1).max(1) }
    }

    /// How many of so many tries succeed.
    pub fn successes(&mut self, tries: u32, chance: f64) -> u32 {
        (0..tries).map(|_| u32::from(self.chance(chance))).sum()
    }
}

//! Gives each port of a draft a name of its own.

use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// The next number to try after each stem.
    next: HashMap<String, u64>,
}

impl Names {
    /// `load`, then `load_2`, `load_3` and so on.
    pub fn of_sign(&mut self, name: &str) -> String {
        match self.taken.insert(name.to_owned()) {
            true => name.to_owned(),
            false => self.first_free(&format!("{name}_"), 2),
        }
    }

    /// `in0`, `in1` and so on.
    pub fn numbered(&mut self, stem: &str) -> String {
        self.first_free(stem, 0)
    }

    fn first_free(&mut self, stem: &str, first: u64) -> String {
        let next = self.next.entry(stem.to_owned()).or_insert(first);
        loop {
            let name = format!("{stem}{next}");
            *next += 1;
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

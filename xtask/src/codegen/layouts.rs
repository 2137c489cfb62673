//! Writes the properties and the states' facts of each block. Most blocks share theirs with others
//! (all stairs do), so each list is written once.

use std::collections::HashMap;

use super::data::BlockData;
use super::tables::{variant, variants};
use super::{fits, kinds, outline, support};

/// Blocks that stand in water without being waterlogged.
const AQUATIC: &str = "kelp kelp_plant bubble_column *seagrass";

#[derive(Default)]
pub struct Layouts {
    facts: Numbered,
    boxes: Numbered,
    lists: Numbered,
    properties: Numbered,
    next_state: usize,
    /// The support and outline bits for the shapes met so far, since measuring one is slow.
    measured: HashMap<[Vec<[u64; 6]>; 2], (u16, u32)>,
}

/// Texts, each numbered when it is first met.
#[derive(Default)]
pub struct Numbered {
    pub texts: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Numbered {
    pub fn number(&mut self, text: String) -> usize {
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }

    fn constants(&self, prefix: char, kind: &str) -> String {
        let line =
            |(index, text)| format!("pub(super) const {prefix}{index}: {kind} = &[{text}];\n");
        self.texts.iter().enumerate().map(line).collect()
    }
}

impl Layouts {
    /// The id that the next state will get.
    pub fn next_state(&self) -> usize {
        self.next_state
    }

    /// Gives the block's states the next ids, and answers with the expression of its `Layout`.
    pub fn add(&mut self, block: &BlockData) -> String {
        let properties: Vec<_> = (block.properties.iter())
            .map(|each| format!("(P::{}, &[{}])", variant(&each.name), variants(&each.values)))
            .collect();
        let kind = kinds::kind(&block.name);
        let list: Vec<_> =
            (block.states()).map(|state| self.facts_of(block, kind, state).to_string()).collect();
        let first = self.next_state;
        self.next_state += list.len();
        let properties = self.properties.number(properties.join(", "));
        format!("Layout::new({first}, P{properties}, S{})", self.lists.number(list.join(",")))
    }

    /// The number of a state's `Facts`.
    fn facts_of(&mut self, block: &BlockData, kind: &str, state: usize) -> usize {
        let value = |name| block.value(state, name);
        let facing = value("facing").map_or("None".into(), |way| format!("Some({})", variant(way)));
        let switch =
            if matches!(kind, "Torch" | "Lamp" | "CopperBulb") { "lit" } else { "powered" };
        let level =
            value("power").unwrap_or(if value(switch) == Some("true") { "15" } else { "0" });
        let is_submerged = value("waterlogged") == Some("true") || fits(&block.name, AQUATIC);
        let (holding, collision) = (support::shape(block, state), block.shape(state));
        let key = [&holding[..], collision]
            .map(|shape| shape.iter().map(|part| part.map(f64::to_bits)).collect());
        let measure = || (support::bits(&holding, collision), outline::bits(collision));
        let (support, outline) = *self.measured.entry(key).or_insert_with(measure);
        let support = support | support::conduction(block, state);
        let boxes = self.boxes.number(outline::boxes(block, state));
        self.facts.number(format!(
            "F::new({support:#x}, {outline:#x}, B{boxes}, {facing}, {level}, {is_submerged})"
        ))
    }

    pub fn table(&self) -> String {
        let rows: String =
            self.facts.texts.chunks(3).map(|row| format!("    {},\n", row.join(", "))).collect();
        format!(
            "use crate::collision::in_32nds as b;\n\
             use crate::layout::Properties;\nuse crate::state_table::Facts as F;\n\
             use crate::{{Cuboid, Direction::*, Property as P, Value as V}};\n\n\
             pub(crate) const STATE_COUNT: usize = {};\n\n\
             pub(crate) static FACTS: [F; {}] = [\n{rows}];\n\n{}\n{}\n{}",
            self.next_state,
            self.facts.texts.len(),
            self.boxes.constants('B', "&[Cuboid]"),
            self.properties.constants('P', "Properties"),
            self.lists.constants('S', "&[u16]"),
        )
    }
}

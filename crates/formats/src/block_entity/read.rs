//! From tags to block entities.

use redwire_blocks::tile::Tile;
use redwire_blocks::{Block, BlockPos, Kind, Power};
use redwire_world::{BlockEntity, ItemStack, MovingBlock};
use valence_nbt::{Compound, List};

use super::{book, cooldown, record};
use crate::error::Result;
use crate::loader::{Cell, Loader};
use crate::named::NamedState;
use crate::nbt::Fields;

pub const NO_STORED_OUTPUT: &str = "comparators without a stored output, which start at 0";

impl Loader {
    /// Adds a block entity, whose `tags` hold its `id`. Its block must have been placed.
    pub fn block_entity(&mut self, pos: BlockPos, mut tags: Compound) -> Result<()> {
        self.count_records(1)?;
        if !self.build.contains(pos) {
            self.findings.add("block entities outside the declared box, which are kept", pos);
        }
        self.check_counts(pos, &tags);
        let block = self.build.world.get(pos).block();
        let power = |level: Option<i32>| Power(level.unwrap_or(0).clamp(0, u8::MAX.into()) as u8);
        let mut entity = BlockEntity::default();
        match block.kind() {
            Kind::Comparator => {
                if tags.int("OutputSignal").is_none() {
                    self.findings.add(NO_STORED_OUTPUT, pos);
                }
                entity.output = power(tags.take_int("OutputSignal"));
            }
            Kind::CommandBlock => entity.output = power(tags.int("SuccessCount")),
            Kind::Hopper => entity.cooldown = cooldown(&tags),
            Kind::Lectern => entity.book = book(&tags),
            Kind::MovingPiston => entity.moving = self.moving_block(&mut tags)?,
            _ if block == Block::JUKEBOX => {
                entity.record = record(&tags, self.version);
                if entity.record.is_some_and(|item| !item.name().starts_with("music_disc_")) {
                    self.findings.add("jukeboxes with a disc that gives no signal in 1.18.2", pos);
                }
            }
            _ => {}
        }
        if block.slots().is_some() {
            entity.items = self.items(pos, &mut tags)?;
        }
        entity.payload = self.pack(&tags)?;
        *self.build.world.block_entity_or_new(pos) = entity;
        Ok(())
    }

    /// Takes the stacks out of `Items`, and leaves there the entries that the game would ignore.
    fn items(&mut self, pos: BlockPos, tags: &mut Compound) -> Result<Vec<ItemStack>> {
        if tags.contains_key("LootTable") {
            self.findings.add("containers whose loot is not yet rolled, which count as empty", pos);
        }
        let Some(entries) = tags.take_entries("Items") else { return Ok(Vec::new()) };
        self.count_records(entries.len())?;
        let mut stacks: Vec<ItemStack> = Vec::with_capacity(entries.len().min(27));
        let mut ignored = Vec::new();
        // Of two entries for one slot, the later one counts.
        for mut entry in entries.into_iter().rev() {
            let slot = entry.int("Slot").unwrap_or(0) as u8;
            let is_free = stacks.iter().all(|stack| stack.slot != slot);
            match if is_free { self.item(pos, slot, &mut entry)? } else { None } {
                Some(stack) => stacks.push(stack),
                None => ignored.push(entry),
            }
        }
        stacks.sort_unstable_by_key(|stack| stack.slot);
        ignored.reverse();
        tags.insert("Items", List::Compound(ignored));
        Ok(stacks)
    }

    fn moving_block(&mut self, tags: &mut Compound) -> Result<Option<MovingBlock>> {
        let tile = tags.int("blockId").and_then(|id| Tile::from_id(id as u16));
        let cell = match (tags.remove("blockState"), tile) {
            (Some(state), _) => self.cell(NamedState::from_tag(state.as_value_ref())?)?,
            (None, Some(tile)) => {
                tags.remove("blockId");
                Cell::from(tile.state(tags.take_int("blockData").unwrap_or(0) as u8))
            }
            (None, None) => return Ok(None),
        };
        let mut flag = |name| tags.take_int(name).is_some_and(|flag| flag != 0);
        let mut moving = MovingBlock::new(cell.state, flag("extending"), flag("source"));
        let progress = tags.take_as("progress", |progress| progress.as_f32()).unwrap_or(0.0);
        moving.progress = ((progress * 2.0) as u8).min(MovingBlock::ARRIVED);
        moving.label = cell.label;
        Ok(Some(moving))
    }
}

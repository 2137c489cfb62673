//! From tags to block entities.

use redwire_blocks::tile::Tile;
use redwire_blocks::{Block, BlockPos, Kind, Power};
use redwire_world::{BlockEntity, ItemStack, MovingBlock, Song};
use valence_nbt::{Compound, List};

use super::{book, containers, cooking, cooldown, record};
use crate::error::Result;
use crate::item::UNROLLED_LOOT;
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
            Kind::ChiseledBookshelf => entity.last_slot = containers::last_slot(&tags),
            Kind::Furnace | Kind::BrewingStand | Kind::Campfire => {
                entity.set_cooking(cooking::read(block, &tags));
            }
            Kind::Jukebox => self.jukebox(pos, &tags, &mut entity)?,
            _ => {}
        }
        if block.slots().is_some() || block.kind() == Kind::Campfire {
            entity.items = self.items(pos, block, &mut tags)?;
        }
        if block.kind() == Kind::Crafter {
            containers::read_crafter(&tags, &mut entity);
        }
        entity.payload = self.pack(&tags)?;
        *self.build.world.block_entity_or_new(pos) = entity;
        Ok(())
    }

    fn jukebox(&mut self, pos: BlockPos, tags: &Compound, entity: &mut BlockEntity) -> Result<()> {
        let Some(entry) = tags.child("RecordItem").filter(|disc| disc.contains_key("id")) else {
            return Ok(());
        };
        let record = record(tags, self.version);
        if record.is_some() {
            entity.set_disc(self.item(pos, 0, &mut entry.clone())?.as_ref());
            entity.record = record;
        }
        let song = record.and_then(Song::of);
        let has_own_song = (entry.child("components"))
            .is_some_and(|all| all.keys().any(|name| name.ends_with("jukebox_playable")));
        if has_own_song || song.is_none() && entry.text("id") != Some("minecraft:air") {
            self.findings.add("jukeboxes with a song that is not known", pos);
        }
        entity.song_ticks = containers::song_ticks(tags, song);
        Ok(())
    }

    /// Takes the stacks out of `Items`, and leaves there the entries that the game would ignore.
    fn items(
        &mut self,
        pos: BlockPos,
        block: Block,
        tags: &mut Compound,
    ) -> Result<Vec<ItemStack>> {
        if tags.contains_key("LootTable") {
            self.findings.add(&format!("containers {UNROLLED_LOOT}"), pos);
        }
        if block.kind() == Kind::DecoratedPot {
            let Some(entry) = tags.child("item") else { return Ok(Vec::new()) };
            let stack = self.item(pos, 0, &mut entry.clone())?;
            if stack.is_some() {
                tags.remove("item");
            }
            return Ok(stack.into_iter().collect());
        }
        let Some(entries) = tags.take_entries("Items") else { return Ok(Vec::new()) };
        self.count_records(entries.len())?;
        let (stacks, ignored) = self.stacks(pos, entries, None)?;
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

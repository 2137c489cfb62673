//! From block entities to tags.

use redwire_blocks::tile::Tile;
use redwire_blocks::{Block, BlockPos, Direction, Kind};
use redwire_world::{BlockEntity, MovingBlock};
use valence_nbt::{Compound, List, Value, compound};

use super::{book, containers, cooking, cooldown, ids, record};
use crate::FormatError;
use crate::error::Result;
use crate::export::Export;
use crate::loader::Cell;
use crate::named::namespaced;
use crate::nbt::{self, Fields};
use crate::versions::{COMPONENTS, FLATTENING};

impl Export<'_> {
    /// The tags of a block entity, with its `id` and without its position.
    pub fn block_entity(&mut self, pos: BlockPos, entity: &BlockEntity) -> Result<Compound> {
        let state = self.build.world.get(pos);
        let mut tags = nbt::unpack(&entity.payload)?;
        if self.crosses_flattening() && state.block().has_block_entity() {
            tags.remove("id");
        }
        if tags.text("id").is_none() {
            let is_plain_chest = self.version < FLATTENING && state.block() == Block::TRAPPED_CHEST;
            let id = match self.build.carried.foreign_at(&self.build.world, pos) {
                _ if is_plain_chest => "chest",
                Some(foreign) => ids::of_foreign(foreign),
                None => ids::of(state.block()),
            };
            tags.insert("id", namespaced(id));
        }
        self.translator(pos).record(&mut tags);
        let output = i32::from(entity.output.0);
        match state.kind() {
            Kind::Comparator => drop(tags.insert("OutputSignal", output)),
            Kind::CommandBlock if tags.int("SuccessCount").unwrap_or(0).clamp(0, 255) != output => {
                tags.insert("SuccessCount", output);
            }
            Kind::Hopper if cooldown(&tags) != entity.cooldown => {
                tags.insert("TransferCooldown", entity.cooldown as i32);
            }
            Kind::Lectern if book(&tags) != entity.book => self.put_book(entity, &mut tags),
            Kind::Crafter => containers::write_crafter(state, entity, &mut tags),
            Kind::ChiseledBookshelf => containers::write_bookshelf(entity, &mut tags),
            Kind::Furnace | Kind::BrewingStand | Kind::Campfire => {
                cooking::write(state.block(), entity.cooking(), self.version, &mut tags);
            }
            Kind::Jukebox => {
                self.put_record(pos, entity, &mut tags)?;
                containers::write_song(entity, self.version, &mut tags);
            }
            _ => {}
        }
        if let Some(moving) = entity.moving {
            self.put_moving_block(moving, state.facing().unwrap_or(Direction::Down), &mut tags)?;
        }
        if let (Kind::DecoratedPot, Some(stack)) = (state.kind(), entity.items.first()) {
            tags.insert("item", self.lone_item(pos, stack)?);
        } else if !entity.items.is_empty() {
            self.put_items(pos, &entity.items, &mut tags)?;
        }
        Ok(tags)
    }

    fn single_item(&self, name: &str) -> Compound {
        match self.version {
            ..COMPONENTS => compound! { "id" => namespaced(name), "Count" => 1_i8 },
            _ => compound! { "id" => namespaced(name), "count" => 1 },
        }
    }

    fn put_record(
        &mut self,
        pos: BlockPos,
        entity: &BlockEntity,
        tags: &mut Compound,
    ) -> Result<()> {
        let disc = entity.disc().map(|disc| self.lone_item(pos, &disc)).transpose()?;
        let data =
            |disc: Option<&Compound>| ["tag", "components"].map(|name| disc?.child(name).cloned());
        let has_other_data =
            disc.is_some() && data(disc.as_ref()) != data(tags.child("RecordItem"));
        if record(tags, self.version) != entity.record || has_other_data {
            tags.remove("RecordItem");
            tags.extend(disc.map(|disc| ("RecordItem".to_owned(), disc.into())));
        }
        Ok(())
    }

    fn put_book(&self, entity: &BlockEntity, tags: &mut Compound) {
        let Some(wanted) = entity.book else {
            tags.remove("Book");
            tags.remove("Page");
            return;
        };
        if book(tags).is_none_or(|stored| stored.pages != wanted.pages) {
            let blank =
                compound! { "pages" => List::String(vec![String::new(); wanted.pages as usize]) };
            let mut item = self.single_item("writable_book");
            match self.version {
                ..COMPONENTS => item.insert("tag", blank),
                _ => item
                    .insert("components", compound! { "minecraft:writable_book_content" => blank }),
            };
            tags.insert("Book", item);
        }
        tags.insert("Page", wanted.page as i32);
    }

    fn put_moving_block(
        &self,
        moving: MovingBlock,
        facing: Direction,
        tags: &mut Compound,
    ) -> Result<()> {
        if self.version < FLATTENING {
            let (tile, metadata) = Tile::of(moving.state)
                .map_err(|error| FormatError::Unsupported(error.to_string()))?;
            tags.insert("blockId", i32::from(tile.id()));
            tags.insert("blockData", i32::from(metadata));
        } else {
            let cell = Cell { state: moving.state, label: moving.label };
            tags.insert("blockState", self.named(cell).to_tags(self.version));
        }
        tags.extend([
            ("facing".into(), Value::Int(facing as i32)),
            ("progress".into(), Value::Float(f32::from(moving.progress) / 2.0)),
            ("extending".into(), moving.extending.into()),
            ("source".into(), moving.is_source.into()),
        ]);
        Ok(())
    }
}

//! Entities. Those that are simulated go to the run, and the rest are carried from file to file.
//!
//! The tags that a run can change leave the payload when they are read, and are always written.

mod figure;
mod frame;
mod names;
mod progress;
mod read;
mod write;

pub(crate) use frame::{HORIZONTAL_FACINGS, is_item_frame};
use frame::{item_frame, put_frame};
pub(crate) use progress::{falling_without_an_entity, forget_progress, put_in_order};
use redwire_blocks::{BlockPos, Vector};
use redwire_world::{EntityId, Payload};
use valence_nbt::{Compound, List, Value, compound};

use crate::attached;
use crate::error::Result;
use crate::export::Export;
use crate::loader::Loader;
use crate::named::namespaced;
use crate::nbt::{self, Fields};

/// Entities that neither move nor press plates.
const MOTIONLESS: [&str; 9] = [
    "painting",
    "Painting",
    "leash_knot",
    "marker",
    "text_display",
    "item_display",
    "block_display",
    "interaction",
    "",
];

const OTHER_VERSION: &str = "entities whose tags are those of another version of the game";
const OUTSIDE: &str = "entities outside the box, which are kept, though an editor may drop them";

/// An entity's entry in a file.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// It is at `base + point`. Keeping them apart lets `point` come out without rounding.
    pub base: BlockPos,
    pub point: Vector,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// Its tags, with its `id`.
    Kept(Payload),
    /// Its index among the run's entities, when the entry was made.
    Simulated(usize),
}

impl Entry {
    pub fn point_from(&self, corner: BlockPos) -> Vector {
        (self.base - corner).point(self.point)
    }

    pub fn pos(&self) -> BlockPos {
        self.base + block_at(self.point)
    }
}

pub(crate) fn block_at(point: Vector) -> BlockPos {
    BlockPos::containing(point)
}

pub(crate) fn bare_id(tags: &Compound) -> &str {
    tags.text("id").unwrap_or_default().trim_start_matches("minecraft:")
}

impl Loader {
    /// Adds the entity at `base + point`, whose `tags` hold its `id`.
    pub fn entity(&mut self, base: BlockPos, point: Vector, tags: &Compound) -> Result<()> {
        self.count_records(1)?;
        let (pos, id) = (base + block_at(point), tags.text("id").unwrap_or_default());
        self.check_counts(pos, tags);
        let content = if let Some(entity) = self.simulated(base, point, tags)? {
            self.build.run.entities.push(entity);
            Content::Simulated(self.build.run.entities.len() - 1)
        } else {
            if is_item_frame(tags) {
                self.build.world.add_item_frame(item_frame(pos, tags, self.version));
            } else if !MOTIONLESS.contains(&bare_id(tags)) {
                self.findings.add(&format!("{id} entities, which are kept but not simulated"), pos);
            }
            Content::Kept(self.pack(tags)?)
        };
        for rider in riders(tags).iter().filter(|rider| !MOTIONLESS.contains(&bare_id(rider))) {
            let rider = rider.text("id").unwrap_or_default();
            let finding = format!("{rider} riding {id}, which is kept but not simulated");
            self.findings.add(&finding, pos);
        }
        self.build.carried.entities.push(Entry { base: base - self.build.origin, point, content });
        Ok(())
    }

    /// Where the `point` of an entity counts from in a format that has it from the box's corner,
    /// although WorldEdit writes it from the world's origin.
    pub fn base_of(&self, point: Vector, tags: &Compound) -> BlockPos {
        let (build, pos) = (&self.build, block_at(point));
        let is_relative = !build.contains(pos)
            && build.contains(build.origin + pos)
            && !progress::was_saved_at(point, tags);
        if is_relative { build.origin } else { BlockPos::default() }
    }
}

fn riders(tags: &Compound) -> &[Compound] {
    match tags.get("Passengers") {
        Some(Value::List(List::Compound(riders))) => riders,
        _ => &[],
    }
}

impl Export<'_> {
    /// Every entity, with an absolute `base`. Those of the file keep their order until a run has
    /// numbered them. Then come the run's, and item frames hung since.
    pub fn entities(&self) -> Result<Vec<Entry>> {
        let build = self.build;
        let mut simulated = (build.run.entities.iter().enumerate()).peekable();
        let in_run = |index, point| Entry {
            base: BlockPos::default(),
            point,
            content: Content::Simulated(index),
        };
        let mut entries = Vec::new();
        let mut hung = ahash::AHashSet::new();
        for entry in &build.carried.entities {
            let entry = Entry { base: build.origin + entry.base, ..entry.clone() };
            if let Content::Kept(tags) = &entry.content {
                let (pos, tags) = (entry.pos(), nbt::unpack(tags)?);
                if is_item_frame(&tags) {
                    hung.insert((pos, item_frame(pos, &tags, self.source_version).facing));
                }
                entries.push(entry);
            } else if let Some((index, entity)) =
                simulated.next_if(|(_, entity)| entity.id == EntityId::default())
            {
                entries.push(match entry.base.point(entry.point) == entity.pos {
                    true => Entry { content: Content::Simulated(index), ..entry },
                    false => in_run(index, entity.pos),
                });
            }
        }
        entries.extend(simulated.map(|(index, entity)| in_run(index, entity.pos)));
        for frame in build.world.item_frames().filter(|f| !hung.contains(&(f.pos, f.facing))) {
            let mut tags = compound! { "id" => "minecraft:item_frame" };
            put_frame(frame, self.source_version, &mut tags);
            if let Some(turns) = frame.rotation {
                tags.insert("ItemRotation", turns as i8);
                tags.insert("Item", compound! { "id" => "minecraft:stick", "Count" => 1_i8 });
            }
            let content = Content::Kept(nbt::pack(&tags)?);
            entries.push(Entry { base: frame.pos, point: [0.5; 3], content });
        }
        Ok(entries)
    }

    /// The tags of an entity, with its `id`. The positions among them count from `corner`.
    pub fn entity(&mut self, entry: &Entry, corner: BlockPos) -> Result<Compound> {
        let (build, point) = (self.build, entry.point_from(corner));
        let mut tags = match &entry.content {
            Content::Simulated(index) => return self.simulated(&build.run.entities[*index], point),
            Content::Kept(tags) => nbt::unpack(tags)?,
        };
        let pos = entry.pos();
        self.translator(pos).record(&mut tags);
        if self.crosses_flattening() && is_item_frame(&tags) {
            let frame = item_frame(pos, &tags, self.source_version);
            if !put_frame(frame, self.version, &mut tags) {
                self.losses.add("item frames that face up or down, which 1.12 cannot have", pos);
            }
            tags.insert("id", namespaced("item_frame"));
        } else if self.crosses_flattening() {
            self.losses.add(OTHER_VERSION, pos);
        }
        attached::relocate(&mut tags, entry.point, point, self.version);
        // WorldEdit refuses a file in which an entity has none.
        tags.entry("Rotation").or_insert(List::Float(vec![0.0; 2]));
        Ok(tags)
    }

    /// Notes the entities of the run that the written box does not hold.
    pub fn report_strays(&mut self) {
        for pos in self.build.run.entities.iter().map(|entity| entity.block_pos()) {
            let offset = <[i32; 3]>::from(pos - self.min);
            if (0..3).any(|axis| offset[axis] as u32 >= self.size[axis]) {
                self.losses.add(OUTSIDE, pos);
            }
        }
    }
}

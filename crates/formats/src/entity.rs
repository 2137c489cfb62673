//! Entities. They are carried from file to file, and only item frames play a part in a run.

use redwire_blocks::{BlockPos, Direction};
use redwire_world::{ItemFrame, Payload};
use valence_nbt::{Compound, List, compound};

use crate::attached;
use crate::error::Result;
use crate::export::Export;
use crate::loader::Loader;
use crate::named::namespaced;
use crate::nbt::{self, Fields};
use crate::versions::FLATTENING;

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

/// As paintings number them, and as item frames did before 1.13.
pub(crate) const HORIZONTAL_FACINGS: [Direction; 4] =
    [Direction::South, Direction::West, Direction::North, Direction::East];

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    /// It is at `base + point`. Keeping them apart lets `point` come out without rounding.
    pub base: BlockPos,
    pub point: [f64; 3],
    /// With its `id`.
    pub tags: Payload,
}

impl Entity {
    pub fn point_from(&self, corner: BlockPos) -> [f64; 3] {
        let shift = <[i32; 3]>::from(self.base - corner);
        [0, 1, 2].map(|axis| self.point[axis] + f64::from(shift[axis]))
    }

    pub fn pos(&self) -> BlockPos {
        self.base + block_at(self.point)
    }
}

pub(crate) fn block_at(point: [f64; 3]) -> BlockPos {
    point.map(|coordinate| coordinate.floor() as i32).into()
}

pub(crate) fn bare_id(tags: &Compound) -> &str {
    tags.text("id").unwrap_or_default().trim_start_matches("minecraft:")
}

pub(crate) fn is_item_frame(tags: &Compound) -> bool {
    matches!(bare_id(tags), "item_frame" | "glow_item_frame" | "ItemFrame")
}

/// The directions in the order in which a version numbers them for item frames.
fn frame_facings(version: i32) -> &'static [Direction] {
    match version {
        ..FLATTENING => &HORIZONTAL_FACINGS,
        _ => &Direction::QUERY_ORDER,
    }
}

fn item_frame(pos: BlockPos, tags: &Compound, version: i32) -> ItemFrame {
    let facings = frame_facings(version);
    let facing = tags.int("Facing").or(tags.int("Direction")).unwrap_or(0) as usize;
    let item = tags.child("Item").filter(|item| item.contains_key("id") && bare_id(item) != "air");
    let rotation = item.map(|_| tags.int("ItemRotation").unwrap_or(0).rem_euclid(8) as u8);
    ItemFrame { pos, facing: facings[facing % facings.len()], rotation }
}

impl Loader {
    /// Adds the entity at `base + point`, whose `tags` hold its `id`.
    pub fn entity(&mut self, base: BlockPos, point: [f64; 3], tags: &Compound) -> Result<()> {
        self.count_records(1)?;
        let pos = base + block_at(point);
        self.check_counts(pos, tags);
        if is_item_frame(tags) {
            self.build.world.add_item_frame(item_frame(pos, tags, self.version));
        } else if !MOTIONLESS.contains(&bare_id(tags)) {
            let id = tags.text("id").unwrap_or_default();
            self.findings.add(&format!("{id} entities, which are kept but not simulated"), pos);
        }
        let entity = Entity { base: base - self.build.origin, point, tags: self.pack(tags)? };
        self.build.carried.entities.push(entity);
        Ok(())
    }

    /// Where the `point` of an entity counts from in a format that has it from the box's corner,
    /// although WorldEdit writes it from the world's origin.
    pub fn base_of(&self, point: [f64; 3]) -> BlockPos {
        let (build, pos) = (&self.build, block_at(point));
        let is_relative = !build.contains(pos) && build.contains(build.origin + pos);
        if is_relative { build.origin } else { BlockPos::default() }
    }
}

impl Export<'_> {
    /// Every entity, with an absolute `base`: those of the file, then item frames hung since.
    pub fn entities(&self) -> Result<Vec<Entity>> {
        let build = self.build;
        let mut entities = Vec::new();
        let mut hung = ahash::AHashSet::new();
        for entity in &build.carried.entities {
            let entity = Entity { base: build.origin + entity.base, ..entity.clone() };
            let tags = nbt::unpack(&entity.tags)?;
            if is_item_frame(&tags) {
                hung.insert((
                    entity.pos(),
                    item_frame(entity.pos(), &tags, self.source_version).facing,
                ));
            }
            entities.push(entity);
        }
        for frame in build.world.item_frames().filter(|f| !hung.contains(&(f.pos, f.facing))) {
            let mut tags = compound! { "id" => "minecraft:item_frame" };
            put_frame(frame, self.source_version, &mut tags);
            if let Some(turns) = frame.rotation {
                tags.insert("ItemRotation", turns as i8);
                tags.insert("Item", compound! { "id" => "minecraft:stick", "Count" => 1_i8 });
            }
            entities.push(Entity { base: frame.pos, point: [0.5; 3], tags: nbt::pack(&tags)? });
        }
        Ok(entities)
    }

    /// The tags of an entity, with its `id`. The positions among them count from `corner`.
    pub fn entity(&mut self, entity: &Entity, corner: BlockPos) -> Result<Compound> {
        let (pos, mut tags) = (entity.pos(), nbt::unpack(&entity.tags)?);
        self.translator(pos).record(&mut tags);
        if self.crosses_flattening() && is_item_frame(&tags) {
            let frame = item_frame(pos, &tags, self.source_version);
            if !put_frame(frame, self.version, &mut tags) {
                self.losses.add("item frames that face up or down, which 1.12 cannot have", pos);
            }
            tags.insert("id", namespaced("item_frame"));
        } else if self.crosses_flattening() {
            self.losses.add("entities whose tags are those of another version of the game", pos);
        }
        attached::relocate(&mut tags, entity.point, entity.point_from(corner), self.version);
        // WorldEdit refuses a file in which an entity has none.
        tags.entry("Rotation").or_insert(List::Float(vec![0.0; 2]));
        Ok(tags)
    }
}

/// Writes which way a frame faces, and says whether the version can hang one that way.
fn put_frame(frame: ItemFrame, version: i32, tags: &mut Compound) -> bool {
    let facing = frame_facings(version).iter().position(|&facing| facing == frame.facing);
    tags.insert("Facing", facing.unwrap_or(0) as i8);
    facing.is_some()
}

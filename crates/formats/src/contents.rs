//! What a shulker box holds while it is an item.

use redwire_blocks::BlockPos;
use redwire_world::ItemStack;
use valence_nbt::{Compound, List, compound};

use crate::error::Result;
use crate::export::Export;
use crate::loader::Loader;
use crate::nbt::Fields;
use crate::translate::{put, take};
use crate::versions::COMPONENTS;

const SLOTS: u8 = 27;
const IN_TAG: &str = "tag/BlockEntityTag/Items";
const IN_COMPONENTS: [&str; 2] = ["components/minecraft:container", "components/container"];
/// From 1.18 to 1.20.4 the game names a box's block entity beside its items.
const ID: &str = "tag/BlockEntityTag/id";

fn entries_at(tags: &mut Compound, path: &str) -> Option<Vec<Compound>> {
    let mut holder = compound! { "list" => take(tags, path)? };
    let entries = holder.take_entries("list");
    put(tags, path, holder.remove("list"));
    entries
}

impl Loader {
    /// Takes the stacks out of the tags of a box, with all that only serves to hold them.
    pub fn contents(&mut self, pos: BlockPos, tags: &mut Compound) -> Result<Vec<ItemStack>> {
        let mut paths = IN_COMPONENTS.into_iter().chain([IN_TAG]);
        let found = paths.find_map(|path| Some((path, entries_at(tags, path)?)));
        let Some((path, entries)) = found else { return Ok(Vec::new()) };
        let (stacks, ignored) = self.stacks(pos, entries, Some(SLOTS))?;
        if path == IN_TAG && !stacks.is_empty() {
            self.build.carried.boxes_have_ids |= take(tags, ID).is_some();
        }
        // An empty `container` is the same as none, but an empty `Items` makes a stack differ.
        if !ignored.is_empty() || path == IN_TAG && stacks.is_empty() {
            put(tags, path, Some(List::Compound(ignored).into()));
        }
        Ok(stacks)
    }
}

impl Export<'_> {
    /// Adds a box's contents to its tags, which are in the form of the version that is written.
    pub fn put_contents(
        &mut self,
        pos: BlockPos,
        stack: &ItemStack,
        tags: &mut Compound,
    ) -> Result<()> {
        if stack.contents().is_empty() {
            return Ok(());
        }
        let has_components = self.version >= COMPONENTS;
        let path = if has_components { IN_COMPONENTS[0] } else { IN_TAG };
        let mut entries = entries_at(tags, path).unwrap_or_default();
        for inner in stack.contents() {
            entries.push(match has_components {
                true => compound! { "slot" => i32::from(inner.slot), "item" => self.lone_item(pos, inner)? },
                false => self.item(pos, inner)?,
            });
        }
        put(tags, path, Some(List::Compound(entries).into()));
        if !has_components && self.build.carried.boxes_have_ids {
            put(tags, ID, Some("minecraft:shulker_box".into()));
        }
        Ok(())
    }
}

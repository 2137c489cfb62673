//! An item's name and other data, in the form of a world's [data version](World::data_version).

use redwire_blocks::BlockPos;
use redwire_world::{ItemStack, World};
use valence_nbt::{Compound, Value, compound, snbt};

use crate::error::Result;
use crate::nbt::{self, Fields};
use crate::versions::{COMPONENTS, FLATTENING, TEXT_AS_TAGS};
use crate::{Build, FormatError, sign};

const NAME: &str = "minecraft:custom_name";

/// The name that a stack has been given, as plain text.
pub fn name(stack: &ItemStack, world: &World) -> Option<String> {
    let tags = nbt::unpack(&stack.payload).ok()?;
    let name = match tags.child("components") {
        Some(components) => components.get(NAME)?,
        None => tags.child("tag")?.child("display")?.get("Name")?,
    };
    Some(sign::line(name.as_value_ref(), world.data_version()))
}

/// Whether a stack has no name and no other data, apart from a box's contents.
pub fn is_plain(stack: &ItemStack) -> bool {
    let is_bare = |tags: Compound| ["tag", "components"].iter().all(|it| !tags.contains_key(*it));
    nbt::unpack(&stack.payload).is_ok_and(is_bare)
}

/// The stack with a name, and with a `tag` or `components` in the game's text form.
pub fn with(
    stack: &ItemStack,
    name: Option<&str>,
    data: Option<&str>,
    world: &World,
) -> Result<ItemStack> {
    let version = world.data_version();
    let mut data = data.map(parse).transpose()?.unwrap_or_default();
    if version >= COMPONENTS {
        data = data.into_iter().map(|(key, value)| (with_namespace(key), value)).collect();
    }
    if let Some(name) = name {
        let json = serde_json::Value::from(name);
        data.merge(match version {
            TEXT_AS_TAGS.. => compound! { NAME => name },
            COMPONENTS.. => compound! { NAME => json.to_string() },
            FLATTENING.. => {
                compound! { "display" => compound! { "Name" => format!("{{\"text\":{json}}}") } }
            }
            _ => compound! { "display" => compound! { "Name" => name } },
        });
    }
    let mut tags = compound! { "id" => stack.item.to_string() };
    if !data.is_empty() {
        tags.insert(if version >= COMPONENTS { "components" } else { "tag" }, data);
    }
    // Read as from a file, so that it stacks with an equal item from one.
    let (mut build, mut read) = (Build::default(), None);
    build.carried.data_version = Some(version);
    build.edit(|loader| {
        read = loader.item(BlockPos::default(), stack.slot, &mut tags)?;
        Ok(())
    })?;
    Ok(read.map_or_else(|| stack.clone(), |read| read.part(stack.slot, stack.count)))
}

fn parse(text: &str) -> Result<Compound> {
    match snbt::from_snbt_str(text) {
        Ok(Value::Compound(tags)) => Ok(tags),
        Ok(_) => Err(FormatError::Unsupported("an item's data is written in `{` and `}`".into())),
        Err(error) => Err(FormatError::Unsupported(format!("the data cannot be read: {error}"))),
    }
}

fn with_namespace(key: String) -> String {
    if key.contains(':') { key } else { format!("minecraft:{key}") }
}

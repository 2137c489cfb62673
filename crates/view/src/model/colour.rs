//! Colours. Building blocks are muted, so that the red of a signal stands out on any of them.

use redwire::Block;
use redwire::blocks::Material;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BACKGROUND: Self = Self::hex(0x1b1f27);
    pub const ON: Self = Self::hex(0xff2a14);
    pub const OFF: Self = Self::hex(0x701a16);
    pub const LAMP_ON: Self = Self::hex(0xffe27a);
    pub const LAMP_OFF: Self = Self::hex(0x4d3322);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const DARK: Self = Self::hex(0x26262b);
    pub const STONE: Self = Self::hex(0x9a9a9c);
    pub const COBBLE: Self = Self::hex(0x737376);
    pub const IRON: Self = Self::hex(0xcfd2d4);
    pub const WOOD: Self = Self::hex(0xbb9560);
    pub const STICK: Self = Self::hex(0x80602f);
    pub const LEAF: Self = Self::hex(0x5a9440);
    pub const SLIME: Self = Self::hex(0x76c85a);
    pub const WATER: Self = Self::hex(0x3f76e4).with_opacity(140);
    pub const FLAME: Self = Self::hex(0xff8a1c);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn with_opacity(self, opacity: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], opacity])
    }

    /// The colour that lies `share` of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    pub fn darker(self) -> Self {
        self.towards(Self::DARK, 0.35)
    }
}

const DYES: [(&str, u32); 16] = [
    ("white_", 0xdfe2e4),
    ("orange_", 0xe0a568),
    ("magenta_", 0xc688c4),
    ("light_blue_", 0x86bcdc),
    ("yellow_", 0xd8c878),
    ("lime_", 0x9cc872),
    ("pink_", 0xe4aec0),
    ("gray_", 0x787e84),
    ("light_gray_", 0xadada8),
    ("cyan_", 0x5ea6ac),
    ("purple_", 0x9a78c0),
    ("blue_", 0x7084c8),
    ("brown_", 0x9a7a5e),
    ("green_", 0x7c9658),
    ("red_", 0xc08c86),
    ("black_", 0x4c4e56),
];

/// The first word that a block's name contains gives its colour.
const SUBSTANCES: &[(&str, u32)] = &[
    ("cherry_leaves", 0xe4aec0),
    ("pale_oak_leaves", 0x8c9688),
    ("leaves", 0x4f8a3c),
    ("dark_oak", 0x6a4e30),
    ("pale_oak", 0xe0d8d4),
    ("mud", 0x6c5c50),
    ("mangrove", 0x8a5048),
    ("cherry", 0xdcb0a8),
    ("poplar", 0xa89c90),
    ("pale_", 0x9ca498),
    ("sculk", 0x1c4450),
    ("tuff", 0x70726a),
    ("resin", 0xd88a48),
    ("sulfur", 0xd0c870),
    ("cinnabar", 0xa8645c),
    ("froglight", 0xece4c8),
    ("litter", 0x9a7a5e),
    ("sniffer", 0x9c5848),
    ("ghast", 0x8c8480),
    ("straw", 0xc4a838),
    ("spruce", 0x8a6840),
    ("birch", 0xd6c690),
    ("jungle", 0xb88864),
    ("acacia", 0xc07a4a),
    ("crimson", 0x8c4a64),
    ("warped", 0x3f8c88),
    ("_ore", 0x8c8c8e),
    ("quartz", 0xe8e2da),
    ("red_sand", 0xc8844a),
    ("soul_s", 0x66503f),
    ("sand", 0xdcd0a2),
    ("end_stone", 0xdadea4),
    ("blackstone", 0x48424a),
    ("deepslate", 0x58585e),
    ("basalt", 0x5c5c62),
    ("obsidian", 0x352a4c),
    ("bedrock", 0x505052),
    ("coal", 0x3c3c40),
    ("netherite", 0x544c50),
    ("nether", 0x7a4648),
    ("magma", 0xa85a28),
    ("glowstone", 0xd8b874),
    ("sea_lantern", 0xc4dcd4),
    ("prismarine", 0x6ca89c),
    ("purpur", 0xb08ab0),
    ("amethyst", 0x9a78cc),
    ("gold", 0xe4c858),
    ("diamond", 0x7adcd4),
    ("emerald", 0x58c880),
    ("lapis", 0x4c6cb8),
    ("oxidized", 0x5ca88c),
    ("weathered", 0x74a080),
    ("exposed", 0xa8846c),
    ("copper", 0xc4805c),
    ("granite", 0xa87c6a),
    ("diorite", 0xc8c8ca),
    ("mossy", 0x7c8c6c),
    ("cobblestone", 0x828284),
    ("smooth_stone", 0xb0b0b2),
    ("stone", 0x9a9a9c),
    ("brick", 0xa8705e),
    ("terracotta", 0xa8745a),
    ("gravel", 0x8e8682),
    ("clay", 0xa4aab8),
    ("hay", 0xc4a838),
    ("melon", 0x7ca830),
    ("pumpkin", 0xd88a28),
    ("mycelium", 0x80707c),
    ("bone", 0xdedac4),
    ("anvil", 0x505054),
    ("cauldron", 0x505054),
];

/// The colour of what a block is made of.
pub fn of(block: Block) -> Colour {
    let name = block.name();
    let is_dyed = !name.contains("sand") && !name.contains("nether") && !name.ends_with("_ice");
    let dye = DYES.iter().find(|(prefix, _)| is_dyed && name.starts_with(prefix));
    let named = dye.or_else(|| SUBSTANCES.iter().find(|(word, _)| name.contains(word)));
    let colour = named.map_or_else(|| of_material(block.material()), |row| Colour::hex(row.1));
    let is_clear = name.contains("glass") || block.material() == Material::Ice;
    if is_clear { colour.with_opacity(70) } else { colour }
}

fn of_material(material: Material) -> Colour {
    use Material::*;
    match material {
        Wood | NetherWood => Colour::WOOD,
        Metal => Colour::IRON,
        Soil => Colour::hex(0x8c6848),
        Glass | Ice | DenseIce => Colour::hex(0xb4d8ec),
        SnowBlock | SnowLayer | PowderSnow | Cobweb | Cake => Colour::hex(0xeef2f4),
        Sponge | OrganicProduct => Colour::hex(0xd0bc58),
        ShulkerBox | Portal => Colour::hex(0x9a70a8),
        Plant
        | ReplaceablePlant
        | UnderwaterPlant
        | ReplaceableUnderwaterPlant
        | SolidOrganic
        | Leaves
        | Cactus
        | Bamboo
        | BambooSapling
        | MossBlock
        | Carpet => Colour::LEAF,
        _ => Colour::STONE,
    }
}

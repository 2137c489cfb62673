//! The note block.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Material, Property, Rule, Value,
    power,
};
use redwire_world::BlockEventKind;

use super::Behaviour;
use crate::Event;
use crate::level::Level;

const NOTES: u8 = 25;

/// The heads that tune a note block below them. Those on a wall do not.
const HEADS: [(Block, Value); 7] = [
    (Block::ZOMBIE_HEAD, Value::Zombie),
    (Block::SKELETON_SKULL, Value::Skeleton),
    (Block::CREEPER_HEAD, Value::Creeper),
    (Block::DRAGON_HEAD, Value::Dragon),
    (Block::WITHER_SKELETON_SKULL, Value::WitherSkeleton),
    (Block::PIGLIN_HEAD, Value::Piglin),
    (Block::PLAYER_HEAD, Value::CustomHead),
];

pub(super) struct NoteBlock;

impl Behaviour for NoteBlock {
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        let powered = power::is_receiving(level, pos);
        if powered == state.level().is_on() {
            return;
        }
        if powered {
            play(level, pos, state);
        }
        level.switch(pos, state.with(Property::Powered, powered));
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let instrument = match side {
            Direction::Down | Direction::Up if level.has(Rule::HeadsTuneNoteBlocks) => {
                instrument_at(level, pos)
            }
            Direction::Down => instrument_over(level.game(), neighbor.block()),
            _ => return state,
        };
        // A version takes an instrument that it does not have for a harp.
        let is_as_good = instrument == Value::Harp && state.since() > level.game();
        if is_as_good { state } else { state.with(Property::Instrument, instrument) }
    }

    fn block_event(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: BlockEventKind) {
        let instrument = state.get(Property::Instrument).unwrap_or(Value::Harp);
        level.emit(Event::Note { pos, instrument, note: note(state) });
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        let tuned = state.with_number(Property::Note, (note(state) + 1) % NOTES);
        level.switch(pos, tuned);
        play(level, pos, tuned);
        true
    }
}

fn note(state: BlockState) -> u8 {
    state.number(Property::Note).unwrap_or(0)
}

fn play(level: &mut Level, pos: BlockPos, state: BlockState) {
    let is_a_heads = |&(_, sound): &(Block, Value)| state.get(Property::Instrument) == Some(sound);
    let plays_a_head = level.has(Rule::HeadsTuneNoteBlocks) && HEADS.iter().any(is_a_heads);
    if plays_a_head || level.block(pos.up()).is_air() {
        level.queue_block_event(pos, Block::NOTE_BLOCK, BlockEventKind::Sound);
    }
}

/// The instrument that its surroundings give a note block at `pos`.
pub fn instrument_at(view: &impl BlockView, pos: BlockPos) -> Value {
    let above = view.block(pos.up()).block();
    match HEADS.into_iter().find(|&(head, _)| head == above) {
        Some((_, sound)) if view.game().has(Rule::HeadsTuneNoteBlocks) => sound,
        _ => instrument_over(view.game(), view.block(pos.down()).block()),
    }
}

/// Plain, cut and chiseled copper have a trumpet for each age.
fn trumpet(below: Block) -> Option<Value> {
    const AGES: [(&str, Value); 4] = [
        ("exposed_", Value::TrumpetExposed),
        ("weathered_", Value::TrumpetWeathered),
        ("oxidized_", Value::TrumpetOxidized),
        ("", Value::Trumpet),
    ];
    let name = below.name().trim_start_matches("waxed_");
    let (form, trumpet) =
        AGES.into_iter().find_map(|(age, trumpet)| Some((name.strip_prefix(age)?, trumpet)))?;
    let sounds = matches!(form, "copper" | "copper_block" | "chiseled_copper");
    (sounds || form.starts_with("cut_copper")).then_some(trumpet)
}

fn instrument_over(game: Game, below: Block) -> Value {
    if let Some(trumpet) = game.has(Rule::CopperPlaysTrumpets).then(|| trumpet(below)).flatten() {
        return trumpet;
    }
    match (below, below.material()) {
        (Block::CLAY, _) => Value::Flute,
        (Block::GOLD_BLOCK, _) => Value::Bell,
        (Block::PACKED_ICE, _) => Value::Chime,
        (Block::BONE_BLOCK, _) => Value::Xylophone,
        (Block::IRON_BLOCK, _) => Value::IronXylophone,
        (Block::SOUL_SAND, _) => Value::CowBell,
        (Block::PUMPKIN, _) => Value::Didgeridoo,
        (Block::EMERALD_BLOCK, _) => Value::Bit,
        (Block::HAY_BLOCK, _) => Value::Banjo,
        (Block::GLOWSTONE, _) => Value::Pling,
        (_, Material::Wool) if below.kind() != Kind::Bed => Value::Guitar,
        (_, Material::Stone) => Value::Basedrum,
        (Block::HEAVY_CORE, _) | (_, Material::Aggregate) => Value::Snare,
        (_, Material::Glass) => Value::Hat,
        (_, Material::Wood | Material::NetherWood) => Value::Bass,
        _ => Value::Harp,
    }
}

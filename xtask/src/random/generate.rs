//! From a seed to a case: draw, settle, disturb, and decide what is done to it.

use redwire::blocks::Game;
use redwire::formats::Case;
use redwire::update::Reference;
use redwire::{BlockPos, BlockState, Build, GameTicks, SimError};

use super::canvas::{Canvas, Spot};
use super::dice::Dice;
use super::families::{FAMILIES, Family};
use super::{disturb, parts, script};

/// The `kind` of source of a case that has no expectations but that the engines agree.
pub const SOURCE_KIND: &str = "differential";

/// The circuit with this seed. It is drawn from the named families, or from all if none is named.
pub fn generate(seed: u64, only: &[String]) -> Result<Case, SimError> {
    let name = format!("random-{seed}");
    let mut canvas = Canvas::new(Dice::named(&name).fork());
    let game = game(seed);
    canvas.world.set_game(game);
    let is_wanted = |(_, (name, _)): &Family| only.is_empty() || only.iter().any(|n| n == name);
    let wanted: Vec<_> = FAMILIES.iter().copied().filter(is_wanted).collect();
    let families = draw(&mut canvas, &wanted);
    let mut dice = canvas.dice.fork();

    let mut build = Build::default();
    build.world = std::mem::take(&mut canvas.world);
    if dice.percent(95) {
        settle(&mut build, GameTicks(dice.ticks(0..=24)))?;
    }
    build.run.entities = std::mem::take(&mut canvas.entities);
    if dice.percent(25) {
        disturb::disturb(&mut dice, &mut build, &canvas.drawn);
    }
    if canvas.is_alive {
        build.run.random_tick_speed = dice.one_of(&[0, 100, 1000]);
        build.run.fire_spreads = dice.percent(50);
    }
    let longest = dice.weighted(&[(880, 48), (100, 120), (19, 400), (1, 4000)]);
    let mut case = Case::new(build, dice.ticks(longest / 2..=longest));
    if !canvas.drawn.is_empty() {
        script::write(&mut dice, &mut case, &canvas);
    }
    case.name = name;
    case.source.insert("kind".into(), SOURCE_KIND.into());
    case.source.insert("families".into(), families.join(" "));
    Ok(case)
}

/// A third run under 1.18.2 and a third under the latest release. A family may ask for a later one.
fn game(seed: u64) -> Game {
    let mut dice = Dice::named(&format!("game-{seed}"));
    let any = dice.one_of(&Game::all().collect::<Vec<_>>());
    dice.one_of(&[Game::default(), Game::LATEST, any])
}

fn draw(canvas: &mut Canvas, families: &[Family]) -> Vec<&'static str> {
    let origin = Spot { pos: origin(&mut canvas.dice), heading: canvas.dice.horizontal() };
    let mut names = Vec::new();
    for index in 0..canvas.dice.weighted(&[(15, 1), (4, 2), (1, 3)]) {
        let (name, draw) = canvas.dice.weighted(families);
        // A later family starts on an output of the earlier ones, or wherever it runs into them.
        let tap = canvas.dice.percent(60).then(|| parts::take_tap(canvas)).flatten();
        let [ahead, right, up] = [4, 4, 1].map(|reach| index * canvas.dice.int(-reach..=reach));
        let nearby = origin.at(ahead, right, up).turn(canvas.dice.int(0..=3));
        draw(canvas, tap.unwrap_or(nearby));
        names.push(name);
    }
    let count = canvas.dice.int(0..=8);
    parts::grow(canvas, count);
    names
}

/// Anywhere, but often where the wire's hash changes sign or the world ends.
fn origin(dice: &mut Dice) -> BlockPos {
    let edge = *BlockPos::WIDTHS.end() - 6;
    let [x, z] = match dice.int(0..=9) {
        0..=2 => [(); 2].map(|()| dice.int(-20..=20)),
        3 => [(); 2].map(|()| dice.one_of(&[edge, -edge])),
        4..=6 => [(); 2].map(|()| dice.int(-5000..=5000)),
        _ => [(); 2].map(|()| dice.int(-edge..=edge)),
    };
    let y = match dice.int(0..=19) {
        0 => *BlockPos::HEIGHTS.start() + 1,
        1 => *BlockPos::HEIGHTS.end(),
        _ => dice.int(-60..=310),
    };
    BlockPos::new(x, y, z)
}

/// What is still under way at the end stays pending.
fn settle(build: &mut Build, time: GameTicks) -> Result<(), SimError> {
    let mut engine = Reference::new(std::mem::take(&mut build.world))?;
    engine.update_every_block(&mut ())?;
    engine.run(time, &mut ())?;
    build.world = engine.world().clone();
    // A case file cannot hold a block in motion.
    for (pos, _) in engine.world().block_entities().filter(|(_, data)| data.moving.is_some()) {
        build.world.set(pos, BlockState::AIR);
    }
    build.pending = engine.pending();
    let run = engine.run_state();
    build.run.torch_toggles = run.torch_toggles;
    (build.run.fluid_ticks, build.run.falling) = (run.fluid_ticks, run.falling);
    Ok(())
}

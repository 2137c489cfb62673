//! What a player does to a bare build in `run`, `view` and `render`.

use anyhow::bail;
use clap::{ArgMatches, Command, FromArgMatches};
use redwire::blocks::Kind;
use redwire::{Action, BlockPos, Build, Engine, SimError, Simulator, World};

use super::from_corner;
use crate::options::parse_click;
use crate::warnings::warn;

/// One thing that a player does.
#[derive(Clone, Copy, Debug)]
pub struct Deed {
    /// The game tick that it follows.
    pub tick: u64,
    /// Counted from the build's corner.
    pub pos: BlockPos,
    pub verb: Verb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Click,
    Break,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Click => "click",
            Self::Break => "break",
        }
    }

    /// Its option's name.
    fn option(self) -> &'static str {
        match self {
            Self::Click => "use",
            Self::Break => "break",
        }
    }
}

impl Deed {
    pub fn action(self, origin: BlockPos) -> Action {
        let pos = origin + self.pos;
        match self.verb {
            Verb::Click => Action::Click { pos },
            Verb::Break => Action::Break { pos },
        }
    }

    /// Does it to a copy of its block, in a world of its own.
    fn try_alone(self, simulator: &Simulator) -> Result<(), SimError> {
        let (mut world, origin) = (World::new(), simulator.origin());
        world.set(origin + self.pos, simulator.block(origin + self.pos));
        let mut build = Build::new(world);
        build.choose_game(simulator.game());
        Simulator::with_engine(build, Engine::Reference)?.apply(&self.action(origin))
    }
}

/// The options `--use` and `--break`, in order of tick and then as they were given. Deriving them
/// would lose the order between the two.
#[derive(Clone, Debug)]
pub struct Deeds(pub Vec<Deed>);

impl clap::Args for Deeds {
    fn augment_args(command: Command) -> Command {
        let option = |verb: Verb, help: &'static str| {
            clap::Arg::new(verb.option())
                .long(verb.option())
                .value_name("X,Y,Z[@TICK]")
                .value_parser(parse_click)
                .action(clap::ArgAction::Append)
                .allow_hyphen_values(true)
                .help(help)
        };
        command.args([
            option(Verb::Click, "Click a block of a build after that game tick, or at the start"),
            option(Verb::Break, "Break a block of a build after that game tick, or at the start"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Deeds {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut deeds = Vec::new();
        for verb in [Verb::Click, Verb::Break] {
            let values = matches.get_many::<(u64, BlockPos)>(verb.option()).into_iter().flatten();
            let places = matches.indices_of(verb.option()).into_iter().flatten();
            deeds.extend(places.zip(values.map(|&(tick, pos)| Deed { tick, pos, verb })));
        }
        deeds.sort_by_key(|&(place, deed)| (deed.tick, place));
        Ok(Self(deeds.into_iter().map(|(_, deed)| deed).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|deeds| *self = deeds)
    }
}

impl Deeds {
    /// Refuses any that would come after the run.
    pub fn check_end(&self, end: u64) -> anyhow::Result<()> {
        if let Some(Deed { tick, verb, .. }) = self.0.last().filter(|last| last.tick > end) {
            let (option, word) = (verb.option(), verb.word());
            bail!("--{option} asks for a {word} after tick {tick}, and the run ends at tick {end}");
        }
        Ok(())
    }

    /// Refuses one that is bound to fail, and warns of one that fails unless its block changes.
    pub fn check_blocks(&self, simulator: &mut Simulator) -> anyhow::Result<()> {
        let mut can_push = None;
        for deed in &self.0 {
            let Err(error) = deed.try_alone(simulator) else { continue };
            // Blocks also grow, fall and are dispensed, but none of those responds to a click.
            let may_mend = deed.tick > 0
                && matches!(error, SimError::WrongBlock { .. })
                && (deed.verb == Verb::Break
                    || *can_push.get_or_insert_with(|| has_pistons(simulator)));
            let (error, word) = (from_corner(error, simulator.origin()), deed.verb.word());
            if !may_mend {
                return Err(error.context(format!("cannot {word}")));
            }
            warn(format!(
                "the {word} after tick {} will fail if this is still so: {error}",
                deed.tick
            ));
        }
        Ok(())
    }
}

fn has_pistons(simulator: &mut Simulator) -> bool {
    let mut kinds = simulator.world().blocks().map(|(_, state)| state.kind());
    kinds.any(|kind| matches!(kind, Kind::Piston | Kind::MovingPiston))
}

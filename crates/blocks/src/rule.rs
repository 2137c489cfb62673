//! The one table of the rules that differ between versions of the game.
//!
//! Code asks [`Game::has`] for a rule by name, and never compares versions itself.

use std::fmt;

use crate::Game;

macro_rules! rules {
    ($($variant:ident since $game:ident: $text:literal;)*) => {
        /// A way in which later versions differ from 1.18.2. It displays as a clause that says how.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $text] $variant,)*
        }

        const RULES: &[(Rule, Game, &str)] = &[$((Rule::$variant, Game::$game, $text),)*];
    };
}

// A rule's place is a promise, so new ones go at the end.
rules! {
    QueuedUpdates since V1_19: "a block finishes its own work before the updates that it sends run";
    DiagonalUpdatesReachOnlyWire since V1_19: "wire's diagonal shape updates reach only wire";
    VinesHoldOnSupportingFaces since V1_19: "vines and lichen hold on soul sand";
    LeavesHoldWater since V1_19: "leaves can be waterlogged";
    JukeboxPlays since V1_19_4: "a jukebox attracts wire, gives power while it plays, and trades discs with hoppers";
    WireClimbsTrapdoors since V1_20: "wire stays joined to wire on a trapdoor that opens";
    HeadsTuneNoteBlocks since V1_20: "a note block is tuned by a head on top, and by any change above";
    SpongeReachesSix since V1_20: "a sponge takes 64 blocks of water within 6 steps";
    ShapeUpdatesBreakComponents since V1_20_2: "wire, repeaters and comparators break as soon as their floor changes shape";
    HeadsFollowPower since V1_20_2: "heads and skulls follow power, which observers see";
    BarriersHoldWater since V1_20_2: "barriers can be waterlogged";
    PotsHoldItems since V1_20_3: "a decorated pot is a container";
    FailedPullRestoresSilently since V1_20_5: "a hopper puts back an item that does not fit without a second comparator update";
    CutStringStaysCut since V1_21_2: "a tripwire hook does not bring back string that has been cut";
    SetblockKeepsNamedProperties since V1_21_4: "`/setblock` fits only the properties that it was not given";
    RemovalFollowsFlags since V1_21_5: "a block that a piston or `/setblock` removes sends its updates afterwards";
    LightningRodArrivesOn since V1_21_9: "a lightning rod that arrives powered stays on for 8 game ticks";
    CopperPlaysTrumpets since V26_1: "copper under a note block gives a trumpet";
    WaterStartsBubbles since V26_1: "the tick that starts a bubble column belongs to the water";
    HookStopsWhenGone since V26_1: "a tripwire hook that has gone leaves its string attached";
    ReleasedStringRests since V26_2: "string that is released cannot be pressed again before its next tick";
    NearestBlockIsTheFloor since V1_20: "an entity on an edge slides on the block that holds it up, not on the one under its middle";
    PlatesFeelFurther since V1_20: "a pressure plate feels entities up to a sixteenth from its edge, not an eighth";
    FullBlocksCoverHoppers since V1_20_5: "a hopper takes no loose items through a full block";
    TinyStepsCount since V1_21_2: "an entity takes even the smallest step, and blocks act on items that lie still";
    DragIsSingle since V26_2: "the air slows primed TNT by a factor in single precision";
    BrewingUpdatesComparators since V1_21: "a brewing stand updates its comparators in every game tick of a brew";
    RefuellingRoundsProgressUp since V26_3: "a furnace that takes fuel may gain a game tick of progress";
    CartsDropWhole since V1_19: "a broken minecart drops as one item with its chest, hopper, furnace or TNT";
    HopperCartsTryEveryItem since V1_19_4: "a hopper cart tries every loose item beside it, not only the first";
    BoatsClearDispensers since V1_20: "a dispenser puts a boat 1.25 blocks ahead, not 1.125";
    LeftoversStack since V1_21: "a bottle that a dispenser fills joins a stack of its like";
    HeadsAreThrown since V1_21_2: "a dispenser throws a head that nobody can wear, and does not keep it";
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        RULES.iter().map(|&(rule, ..)| rule)
    }

    /// The first release that has it.
    #[inline]
    pub const fn since(self) -> Game {
        RULES[self as usize].1
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(RULES[*self as usize].2)
    }
}

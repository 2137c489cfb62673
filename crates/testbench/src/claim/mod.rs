//! A test as a prover reads it, and the replay of the vectors that a prover finds.
//!
//! It serves `redwire-proof` alone and is no part of the public interface. Whatever is not named
//! here is [`Unread`], so that a new statement can never be proved by being overlooked.

mod reader;

use std::ops::Range;
use std::sync::Arc;

use redwire::{BlockPos, GameTicks};

use crate::data::DataTable;
use crate::drive::Drive;
use crate::script::Name;
use crate::vectors::Vectors;
use crate::{Error, Failure, Fixture, Test, interpreter};

/// What a test says.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What each value of a vector sets.
    pub targets: Vec<Target>,
    /// The vectors, or `None` for every combination of the targets, whatever `samples` says.
    pub rows: Option<Vec<Vec<i128>>>,
    /// The time between vectors.
    pub rest: GameTicks,
    /// How often its loops may go round.
    pub max_turns: u64,
    /// The script, and then the procedures that it can come to run.
    pub bodies: Vec<Body>,
}

/// A script or a procedure.
#[derive(Clone, Debug)]
pub struct Body {
    /// How many variables it has. A table's columns or a procedure's parameters come first.
    pub variables: usize,
    /// What it does.
    pub steps: Vec<Step>,
}

/// A port or a variable, by its number.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Port(usize),
    Variable(usize),
}

impl From<Name> for Target {
    fn from(name: Name) -> Self {
        match name {
            Name::Port(port) => Self::Port(port),
            Name::Variable(variable) => Self::Variable(variable),
        }
    }
}

/// A statement, and its line in the file.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub struct Step {
    pub line: usize,
    pub deed: Deed,
}

/// What a statement does. A condition is true unless it is 0, and a time is in game ticks.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Deed {
    Assign(Target, Term),
    Settle(Term),
    Wait(Term),
    Expect(Term, Term),
    Until(Term, Term),
    Assume(Term),
    Print(Vec<Term>),
    Repeat(Term, Vec<Step>),
    While(Term, Vec<Step>),
    If(Term, [Vec<Step>; 2]),
    Run { body: usize, arguments: Vec<Term>, result: Option<usize> },
    Return(Option<Term>),
}

/// An expression. `&&` and `||` leave out their right side if the left decides.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Term {
    Number(i128),
    Read(Target),
    IsZero(Box<Term>),
    Invert(Box<Term>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Binary(Operation, Box<[Term; 2]>),
    Bits { value: Box<Term>, high: Box<Term>, low: Option<Box<Term>>, width: u32 },
    Magnitude(Box<Term>),
    Entry(Table, Box<Term>),
}

/// A table of data.
#[derive(Clone, Debug)]
pub struct Table(Arc<DataTable>);

impl Table {
    /// Its entries.
    pub fn values(&self) -> &[i128] {
        &self.0.values
    }
}

/// An operator that takes the values of both sides.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Equal,
    Less,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

/// The most turns that a `repeat` may have.
pub const MAX_REPEAT: u32 = interpreter::MAX_REPEAT;
/// The most procedures that may run inside each other.
pub const MAX_CALLS: usize = interpreter::MAX_DEPTH;
/// The longest time that a statement may have, in game ticks.
pub const MAX_DURATION: u64 = crate::script::MAX_DURATION;

/// A part of a test that is more than setting inputs, settling and comparing numbers.
#[derive(Clone, Debug)]
pub struct Unread {
    /// Its line in the file.
    pub line: usize,
    /// It, as it is written.
    pub text: String,
}

/// How one block of an input is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// A lever or a button is clicked.
    Click,
    /// Entities stand on it.
    Weight,
    /// It is a redstone block or glass.
    Swap,
    /// It is a target that is given a strength.
    Strength,
}

/// Reads a test.
pub fn read(fixture: &Fixture, test: &Test) -> Result<Claim, Unread> {
    let rows = match &test.vectors {
        Vectors::Once => Some(vec![Vec::new()]),
        Vectors::Rows(rows) => Some(rows.clone()),
        Vectors::Varied { .. } => None,
        Vectors::Seeded { .. } => {
            let line = fixture.bench.source.mistake(test.name_span.clone(), "", "").line;
            return Err(Unread { line, text: "seeds".into() });
        }
    };
    Ok(Claim {
        targets: test.targets.iter().map(|&name| name.into()).collect(),
        rows,
        rest: test.rest,
        max_turns: test.max_turns,
        bodies: reader::bodies(fixture, test)?,
    })
}

/// The name of each value of a test's vectors.
pub fn columns(fixture: &Fixture, test: &Test) -> Vec<String> {
    let name = |name: &Name| match *name {
        Name::Port(port) => fixture.ports()[port].name.clone(),
        Name::Variable(variable) => test.variables[variable].clone(),
    };
    test.targets.iter().map(name).collect()
}

/// Each block of an input, from the build's minimum corner, and how it is driven.
pub fn handles(fixture: &Fixture, port: usize) -> impl Iterator<Item = (BlockPos, Handle)> {
    let handle = |drive: &Drive| match drive {
        Drive::Lever | Drive::Button => Handle::Click,
        Drive::Weight(_) => Handle::Weight,
        Drive::Source => Handle::Swap,
        Drive::Strength => Handle::Strength,
    };
    fixture.ports()[port].positions.iter().copied().zip(fixture.drives[port].iter().map(handle))
}

/// Whether a `setup` has put a block that is driven in another way in the place of an input's switch.
pub fn is_replaced(fixture: &Fixture, port: usize, bit: usize) -> bool {
    let (drive, port) = (fixture.drives[port][bit], &fixture.ports()[port]);
    let simulator = fixture.simulator();
    let state = simulator.block(simulator.origin() + port.positions[bit]);
    !drive.replaces_block() && Drive::of(state, port.is_level()) != Some(drive)
}

/// Runs a test's script on these vectors in place of its own, in order and on one circuit. It gives
/// the place of the first that fails, and why.
pub fn replay<'a>(
    fixture: &Fixture,
    test: &Test,
    vectors: impl IntoIterator<Item = &'a Vec<i128>>,
) -> Result<Option<(usize, Failure)>, Error> {
    let mut driver = fixture.driver();
    for (place, vector) in vectors.into_iter().enumerate() {
        for (name, &value) in test.targets.iter().zip(vector) {
            if let Name::Port(port) = *name {
                fixture.ports()[port].fit(value).map_err(Error::Request)?;
            }
        }
        driver.random = test.vectors.random(place as u64, 0);
        let rest = if place == 0 { GameTicks(0) } else { test.rest };
        if let Err(failure) = interpreter::run(&mut driver, test, rest, vector) {
            return Ok(Some((place, *failure)));
        }
    }
    Ok(None)
}

/// The numbers of the vectors that `redwire test` runs on each fresh circuit, in order.
pub fn batches(test: &Test) -> impl Iterator<Item = Range<u64>> {
    (0..test.vectors.len().div_ceil(test.vectors.batch_len())).map(|it| test.vectors.batch(it))
}

/// The vector that has this number in `redwire test`.
pub fn vector(test: &Test, number: u64, seed: u64) -> Vec<i128> {
    test.vectors.values(number, seed)
}

//! The keys that change what is loaded, which a file and each of its tests can have.

use redwire::formats::Assumption;
use redwire::{BlockBox, Overlay};

use super::sites::corners;
use super::value::Value;
use crate::Mistake;
use crate::script::{Reader, Script};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct Loading {
    pub world_box: Option<BlockBox>,
    pub pastes: Vec<(Overlay, Span)>,
    pub assumptions: Vec<Assumption>,
    pub setups: Vec<Script>,
}

impl Loading {
    pub(super) fn read(
        [world_box, paste, assume, setup]: [Option<Value>; 4],
        reader: &Reader,
    ) -> Result<Self, Mistake> {
        let pastes = paste.map(Value::one_or_more).unwrap_or_default();
        Ok(Self {
            world_box: world_box.map(read_box).transpose()?,
            pastes: pastes.into_iter().map(read_paste).collect::<Result<_, _>>()?,
            assumptions: assume.map_or(Ok(Vec::new()), assumptions)?,
            setups: Vec::from_iter(setup.map(|setup| setup.script(reader)).transpose()?),
        })
    }

    /// Adds what is done after its own.
    pub fn extend(&mut self, later: Self) {
        self.world_box = later.world_box.or(self.world_box);
        self.pastes.extend(later.pastes);
        self.assumptions.extend(later.assumptions);
        self.setups.extend(later.setups);
    }

    pub fn is_empty(&self) -> bool {
        self.world_box.is_none()
            && self.pastes.is_empty()
            && self.assumptions.is_empty()
            && self.setups.is_empty()
    }
}

fn read_box(written: Value) -> Result<BlockBox, Mistake> {
    match written.list("").as_deref() {
        Ok(&[from, to]) => Ok(BlockBox::new(from.position()?, to.position()?)),
        _ => corners(written, "`world_box`"),
    }
}

fn read_paste(written: Value) -> Result<(Overlay, Span), Mistake> {
    const EXAMPLE: &str = "[{ file = \"program.schem\", at = [40, 2, 18] }]";
    let overlay = match written.table(EXAMPLE)?.fields("a paste", ["file", "at", "player"])? {
        [Some(file), Some(at), None] => Overlay::at_corner(file.path()?, at.position()?),
        [Some(file), None, Some(feet)] => Overlay::at_player(file.path()?, feet.position()?),
        _ => {
            let message = "a paste has a `file`, and either `at` or `player`";
            return Err(written.mistake(message, format!("write it like {EXAMPLE}")));
        }
    };
    Ok((overlay, written.span()))
}

fn assumptions(written: Value) -> Result<Vec<Assumption>, Mistake> {
    const EXAMPLE: &str = "[\"sculk_sensor=stone\"]";
    let parse = |text: String, written: Value| {
        text.parse().map_err(|error: String| written.mistake(error, ""))
    };
    match written.table("") {
        Ok(table) => (table.0.iter())
            .map(|it| parse(format!("{}={}", it.key, it.value.text("\"stone\"")?), it.value))
            .collect(),
        Err(_) => written
            .one_or_more()
            .into_iter()
            .map(|it| parse(it.text(EXAMPLE)?.into(), it))
            .collect(),
    }
}

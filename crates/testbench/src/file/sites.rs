//! The `[containers]`, `[areas]` and `[screens]` tables.

use redwire::{BlockBox, BlockPos};

use super::Names;
use super::value::Value;
use crate::Mistake;
use crate::site::{Screen, Shape, Site};

const MAX_SCREEN_SIDE: i64 = 1024;
const MAX_PIXEL_STEP: i32 = 1024;

impl Names {
    pub(super) fn add_sites(
        &mut self,
        table: Option<Value>,
        shape: fn(Value) -> Result<Shape, Mistake>,
    ) -> Result<(), Mistake> {
        let Some(table) = table else { return Ok(()) };
        for entry in table.table("[containers], with one on each line below")?.0 {
            self.check_new(&entry)?;
            let (name, span) = (entry.key.to_owned(), entry.value.span());
            self.site_indices.insert(name.clone(), self.sites.len());
            self.sites.push(Site { name, span, shape: shape(entry.value)? });
        }
        Ok(())
    }
}

pub(super) fn container(written: Value) -> Result<Shape, Mistake> {
    const FORMS: &str =
        "a container is `{ at = [4, 1, 0] }` or `{ each = [[4, 1, 0], [5, 1, 0]] }`";
    let [at, each, cart, later] = written
        .table("{ at = [4, 1, 0] }")?
        .fields("a container", ["at", "each", "cart", "later"])?;
    let listed = match (at, each) {
        (Some(at), None) => vec![at],
        (None, Some(each)) => each.list("[[0, 1, 0], [2, 1, 0]]")?,
        (None, None) => Vec::new(),
        (Some(_), Some(_)) => return Err(written.mistake("`each` stands alone", FORMS)),
    };
    if listed.is_empty() {
        return Err(written.mistake("this container has no position", FORMS));
    }
    Ok(Shape::Container {
        positions: listed.into_iter().map(Value::position).collect::<Result<_, _>>()?,
        follows_cart: cart.map_or(Ok(false), Value::flag)?,
        comes_later: later.map_or(Ok(false), Value::flag)?,
    })
}

pub(super) fn area(written: Value) -> Result<Shape, Mistake> {
    corners(written, "an area").map(Shape::Area)
}

pub(super) fn corners(written: Value, owner: &str) -> Result<BlockBox, Mistake> {
    const EXAMPLE: &str = "{ from = [3, 2, 0], to = [5, 4, 0] }";
    match written.table(EXAMPLE)?.fields(owner, ["from", "to", "at"])? {
        [Some(from), Some(to), None] => Ok(BlockBox::new(from.position()?, to.position()?)),
        [None, None, Some(at)] => at.position().map(|at| BlockBox::new(at, at)),
        _ => {
            Err(written
                .mistake(format!("{owner} has two corners"), format!("write it like {EXAMPLE}")))
        }
    }
}

pub(super) fn screen(written: Value) -> Result<Shape, Mistake> {
    const EXAMPLE: &str =
        "{ at = [0, 15, 0], right = [1, 0, 0], down = [0, -1, 0], width = 16, height = 16 }";
    let keys = ["at", "right", "down", "width", "height"];
    let [Some(at), Some(right), Some(down), Some(width), Some(height)] =
        written.table(EXAMPLE)?.fields("a screen", keys)?
    else {
        let message = "a screen needs `at`, `right`, `down`, `width` and `height`";
        return Err(written.mistake(message, format!("write it like {EXAMPLE}")));
    };
    let step = |step: Value| {
        let parts = <[i32; 3]>::from(step.position()?);
        if parts.iter().any(|part| part.abs() > MAX_PIXEL_STEP) {
            return Err(step.mistake("this step is too long", "it goes from one pixel to the next"));
        }
        Ok(parts)
    };
    let (right, down) = (step(right)?, step(down)?);
    if (0..3).all(|axis| right[axis] * down[(axis + 1) % 3] == down[axis] * right[(axis + 1) % 3]) {
        let help = "`right` and `down` each go from one pixel to the next, in different directions";
        return Err(written.mistake("this screen has all its pixels in one line", help));
    }
    let side =
        |side: Value| side.integer_in("a screen's side", 1, MAX_SCREEN_SIDE).map(|it| it as usize);
    let (right, down) = (BlockPos::from(right), BlockPos::from(down));
    Ok(Shape::Screen(Screen {
        top_left: at.position()?,
        right,
        down,
        size: [side(width)?, side(height)?],
    }))
}

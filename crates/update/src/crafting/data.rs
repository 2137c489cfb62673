//! An item's data, which files keep in a `tag` before 1.20.5 and in `components` from then on.

use redwire_blocks::Item;
use redwire_world::{ItemStack, Payload};
use valence_nbt::{Compound, List, Value, compound};

/// A data version. Equal stacks merge only if their data has the same form.
#[derive(Clone, Copy)]
pub(crate) struct Form(pub i32);

impl Form {
    pub fn has_components(self) -> bool {
        self.0 >= 3818
    }

    /// The first with a `tag`, and the second with `components`.
    pub fn pick<T>(self, [old, new]: [T; 2]) -> T {
        if self.has_components() { new } else { old }
    }

    /// Lists of numbers were saved as arrays until 1.21.5.
    pub fn numbers(self, numbers: Vec<i32>) -> Value {
        if self.0 >= 4290 { List::Int(numbers).into() } else { Value::IntArray(numbers) }
    }

    /// From 26.3 a pot names each of its sides.
    pub fn has_named_sides(self) -> bool {
        self.0 >= 4996
    }
}

/// Where a value lies in the `tag` and in the `components`, with `/` between names.
pub(crate) type Path = [&'static str; 2];

pub(crate) struct Data {
    form: Form,
    tags: Compound,
}

impl Data {
    pub fn empty(form: Form) -> Self {
        Self { form, tags: Compound::new() }
    }

    pub fn of(stack: &ItemStack, form: Form) -> Self {
        Self { form, tags: unpack(&stack.payload) }
    }

    /// Whether the stack's item only acts for another, such as a mod's, whose id the data keeps.
    pub fn is_stand_in(&self) -> bool {
        self.tags.contains_key("id")
    }

    pub fn get(&self, path: Path) -> Option<&Value> {
        let root = self.tags.get(self.root())?;
        self.form.pick(path).split('/').try_fold(root, |value, name| match value {
            Value::Compound(tags) => tags.get(name),
            _ => None,
        })
    }

    pub fn with(mut self, path: Path, value: impl Into<Value>) -> Self {
        let names = self.form.pick(path).rsplit('/');
        let nested = names.fold(value.into(), |inner, name| compound! { name => inner }.into());
        self.tags.merge(compound! { self.root() => nested });
        self
    }

    /// Takes over a value of another item, if that has it.
    pub fn with_copy(self, path: Path, other: &Self) -> Self {
        match other.get(path) {
            Some(value) => self.with(path, value.clone()),
            None => self,
        }
    }

    pub fn on(self, item: Item, count: u8) -> ItemStack {
        self.over(ItemStack::new(0, item, count))
    }

    /// The stack with this data in place of its own.
    pub fn over(self, mut stack: ItemStack) -> ItemStack {
        if !self.tags.is_empty() {
            stack.payload = pack(&self.tags);
        }
        stack
    }

    fn root(&self) -> &'static str {
        self.form.pick(["tag", "components"])
    }
}

/// A payload that is no NBT counts as empty.
pub(crate) fn unpack(payload: &Payload) -> Compound {
    match payload.bytes() {
        [] => Compound::new(),
        mut bytes => valence_nbt::from_binary::<String>(&mut bytes).unwrap_or_default().0,
    }
}

pub(crate) fn pack(tags: &Compound) -> Payload {
    let mut bytes = Vec::new();
    let is_written = !tags.is_empty() && valence_nbt::to_binary(tags, &mut bytes, "").is_ok();
    if is_written { Payload::new(&bytes) } else { Payload::default() }
}

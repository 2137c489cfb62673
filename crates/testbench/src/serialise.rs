//! Explanations as plain data, with the keys that `redwire why --json` prints.

use serde::{Serialize, Serializer};

use crate::{Chain, Explanation, PortChange};

#[derive(Serialize)]
struct PlainStep<'a> {
    tick: i64,
    block: String,
    pos: [i32; 3],
    change: String,
    trigger: String,
    priority: Option<i64>,
    port: Option<&'a str>,
    entity: Option<PlainEntity>,
}

#[derive(Serialize)]
struct PlainEntity {
    n: u64,
    r#type: String,
    item: Option<String>,
}

#[derive(Serialize)]
struct PlainChange<'a> {
    tick: i64,
    old: u64,
    new: u64,
    chains: &'a [Chain],
}

#[derive(Serialize)]
struct PlainExplanation<'a> {
    subject: &'a str,
    initial: u64,
    changes: &'a [PortChange],
}

impl Serialize for Chain {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.steps.iter().zip(&self.ports).map(|(step, port)| PlainStep {
            tick: step.time.0,
            block: step.block.to_string(),
            pos: step.pos.into(),
            change: step.change.to_string(),
            trigger: step.trigger.to_string(),
            priority: step.trigger.priority().map(|priority| priority.index().into()),
            port: port.as_deref(),
            entity: step.entity.map(|name| PlainEntity {
                n: name.id.0,
                r#type: format!("minecraft:{}", name.kind),
                item: name.item.map(|item| item.to_string()),
            }),
        }))
    }
}

impl Serialize for PortChange {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { time, old, new, ref chains } = *self;
        PlainChange { tick: time.0, old, new, chains }.serialize(to)
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        PlainExplanation { subject: &self.name, initial: self.initial, changes: &self.changes }
            .serialize(to)
    }
}

//! The `[[test]]` tables.

use std::collections::{HashMap, HashSet};

use std::sync::Arc;

use redwire::GameTicks;

use super::value::Value;
use super::{Loading, Names, Ports};
use crate::port::{NAME_RULE, is_name};
use crate::script::{self, Name, Reader};
use crate::source::{Source, suggest};
use crate::vectors::Vectors;
use crate::{Mistake, Test};

/// A torch forgets a toggle once it is more than 60 game ticks old.
pub(crate) const DEFAULT_REST: GameTicks = GameTicks(62);

/// How often one `while` may go round, unless a test says otherwise.
pub(crate) const DEFAULT_TURNS: u64 = 100_000;
const MAX_SEEDS: i64 = 1_000_000;

/// The tests, and the place of each among them by its name.
pub(super) fn read(
    tests: Option<Value>,
    source: &Arc<Source>,
    names: &Names,
) -> Result<(Vec<Test>, HashMap<String, usize>), Mistake> {
    let (mut read, mut indices) = (Vec::new(), HashMap::new());
    let list = tests.map(|tests| tests.list("[[test]], with two brackets")).transpose()?;
    for written in list.unwrap_or_default() {
        let test = test(written, source, names)?;
        if indices.insert(test.name.clone(), read.len()).is_some() {
            let message = format!("two tests are named `{}`", test.name);
            return Err(written.source.mistake(test.name_span, message, "rename one of them"));
        }
        read.push(test);
    }
    Ok((read, indices))
}

fn test(written: Value, source: &Arc<Source>, names: &Names) -> Result<Test, Mistake> {
    let keys = [
        "name",
        "script",
        "vary",
        "samples",
        "columns",
        "rows",
        "rest",
        "seeds",
        "period",
        "max_turns",
        "world_box",
        "paste",
        "assume",
        "setup",
    ];
    let [name, script, vary, samples, columns, rows, rest, seeds, period, turns, loading @ ..] =
        written.table("[[test]]")?.fields("a test", keys)?;
    let ports = &names.ports;
    let missing = |key, example| {
        written.mistake(format!("this test has no `{key}`"), format!("add `{key} = {example}`"))
    };
    let name = name.ok_or_else(|| missing("name", "\"adds\""))?;
    let script = script.ok_or_else(|| missing("script", "\"expect sum == a + b\""))?;
    let mut variables = Vec::new();
    let (targets, vectors) = match (vary, samples, columns, rows) {
        (None, None, None, None) => (Vec::new(), Vectors::Once),
        (Some(vary), _, None, None) => varied(vary, samples, ports)?,
        (None, None, Some(columns), Some(rows)) => {
            let targets = column_targets(columns, names, &mut variables)?;
            let rows = table_rows(rows, &targets, ports)?;
            (targets, Vectors::Rows(rows))
        }
        (Some(vary), ..) => {
            return Err(vary.mistake("a test has `vary` or a table, not both", "make two tests"));
        }
        (None, Some(_), ..) => return Err(missing("vary", "[\"a\", \"b\"]")),
        (None, None, Some(_), None) => return Err(missing("rows", "[[0, 1], [1, 0]]")),
        (None, None, None, Some(_)) => return Err(missing("columns", "[\"a\", \"want\"]")),
    };
    let vectors = match (seeds, vary) {
        (Some(seeds), Some(_)) => {
            let help = "each vector of `vary` has random numbers of its own already";
            return Err(seeds.mistake("a test has `seeds` or `vary`, not both", help));
        }
        (Some(seeds), None) => {
            let seeds = seeds.integer_in("`seeds`", 1, MAX_SEEDS)?.unsigned_abs();
            Vectors::Seeded { seeds, each: vectors.into() }
        }
        (None, _) => vectors,
    };
    if let Some(period) =
        period.filter(|_| names.noun("period").is_some() || variables.contains(&"period"))
    {
        return Err(period.mistake("`period` names something else", "rename that"));
    }
    let reader = Reader { source, names, variables: &[], has_period: period.is_some() };
    let turns = turns.map(|turns| turns.integer_in("`max_turns`", 1, 1_000_000_000)).transpose()?;
    Ok(Test {
        name: name.text("\"adds\"")?.to_owned(),
        name_span: name.span(),
        script: script.script(&Reader { variables: &variables, ..reader })?,
        vectors_span: samples.or(vary).or(columns).unwrap_or(name).span(),
        variables: variables.into_iter().map(str::to_owned).collect(),
        targets,
        vectors,
        rest: rest.map_or(Ok(DEFAULT_REST), duration)?,
        period: period.map(duration).transpose()?,
        max_turns: turns.map_or(DEFAULT_TURNS, i64::unsigned_abs),
        loading: Loading::read(loading, &reader)?,
    })
}

fn duration(written: Value) -> Result<GameTicks, Mistake> {
    let text = written.text("\"62gt\", with a unit")?;
    script::duration(text).map_err(|slip| written.mistake(slip.message, slip.help))
}

fn varied(
    vary: Value,
    samples: Option<Value>,
    ports: &Ports,
) -> Result<(Vec<Name>, Vectors), Mistake> {
    let (mut targets, mut widths) = (Vec::new(), Vec::new());
    for (name, written) in distinct_names(vary)? {
        let port = ports.find(name).filter(|&port| ports.list[port].is_input).ok_or_else(|| {
            written.mistake(format!("`{name}` is not an input"), suggest(name, ports.input_names()))
        })?;
        targets.push(Name::Port(port));
        widths.push(ports.list[port].bits());
    }
    let samples = samples.map(|count| count.integer_in("`samples`", 1, i64::MAX)).transpose()?;
    Ok((targets, Vectors::Varied { widths, samples: samples.map(i64::unsigned_abs) }))
}

fn column_targets<'a>(
    columns: Value<'a>,
    names: &Names,
    variables: &mut Vec<&'a str>,
) -> Result<Vec<Name>, Mistake> {
    let (mut targets, ports) = (Vec::new(), &names.ports);
    for (name, written) in distinct_names(columns)? {
        targets.push(match ports.find(name) {
            Some(port) if ports.list[port].is_input => Name::Port(port),
            Some(_) => {
                let help = format!("call it `want_{name}`, and `expect {name} == want_{name}`");
                return Err(
                    written.mistake(format!("this column would hide the output `{name}`"), help)
                );
            }
            None if names.noun(name).is_some() => {
                return Err(
                    written.mistake(format!("`{name}` names something else"), "rename one of them")
                );
            }
            None if is_name(name) => {
                variables.push(name);
                Name::Variable(variables.len() - 1)
            }
            None => return Err(written.mistake("this cannot be the name of a column", NAME_RULE)),
        });
    }
    Ok(targets)
}

fn table_rows(rows: Value, targets: &[Name], ports: &Ports) -> Result<Vec<Vec<i128>>, Mistake> {
    let cell = |(cell, target): (Value, &Name)| {
        let value = cell.integer()?;
        match *target {
            Name::Port(port) => match ports.list[port].fit(value) {
                Ok(_) => Ok(value),
                Err(problem) => Err(cell.mistake(problem, "check the order of the columns")),
            },
            Name::Variable(_) => Ok(value),
        }
    };
    let row = |row: Value| {
        let cells = row.list("[0, 1]")?;
        if cells.len() != targets.len() {
            let help = format!("give one for each of the {} columns", targets.len());
            return Err(row.mistake(format!("this row has {} values", cells.len()), help));
        }
        cells.into_iter().zip(targets).map(cell).collect()
    };
    rows.list("[[0, 1], [1, 0]]")?.into_iter().map(row).collect()
}

fn distinct_names(list: Value<'_>) -> Result<Vec<(&str, Value<'_>)>, Mistake> {
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    for written in list.list("[\"a\", \"b\"]")? {
        let name = written.text("\"a\"")?;
        if !seen.insert(name) {
            return Err(written.mistake(format!("`{name}` is listed twice"), "remove one"));
        }
        names.push((name, written));
    }
    Ok(names)
}

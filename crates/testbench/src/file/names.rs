//! All that a testbench gives a name to, and its tables of data.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use redwire::blocks::Item;

use super::Ports;
use super::value::{Entry, Value, path_from};
use crate::Mistake;
use crate::data::{DataTable, Format, Layout};
use crate::picture::Picture;
use crate::port::{NAME_RULE, is_name};
use crate::script::{Handle, Procedure, integer};
use crate::site::Site;
use crate::source::closest;

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub ports: Ports,
    pub files: super::Files,
    pub sites: Vec<Site>,
    pub(super) site_indices: HashMap<String, usize>,
    pub tables: Vec<Arc<DataTable>>,
    table_indices: HashMap<String, usize>,
    pub procedures: Vec<Procedure>,
    pub procedure_indices: HashMap<String, usize>,
    /// That of the file whose scripts are being read.
    pub(super) folder: PathBuf,
    pub(super) data_files: Vec<PathBuf>,
    pub(super) pictures: Mutex<BTreeMap<PathBuf, Arc<Picture>>>,
}

impl Names {
    pub fn site(&self, name: &str) -> Option<usize> {
        self.site_indices.get(name).copied()
    }

    pub fn table(&self, name: &str) -> Option<&Arc<DataTable>> {
        self.table_indices.get(name).map(|&index| &self.tables[index])
    }

    /// What has this name, if anything does.
    pub fn noun(&self, name: &str) -> Option<&'static str> {
        (self.ports.find(name).map(|_| "a port"))
            .or(self.site(name).map(|site| self.sites[site].noun()))
            .or(self.table(name).map(|_| "a table"))
    }

    pub fn picture(&self, written: &str) -> Result<Arc<Picture>, String> {
        let path = path_from(&self.folder, written);
        let mut pictures = self.pictures.lock().expect("no thread panics");
        if !pictures.contains_key(&path) {
            pictures.insert(path.clone(), Picture::read(&self.files, &path)?.into());
        }
        Ok(Arc::clone(&pictures[&path]))
    }

    pub(super) fn check_new(&self, entry: &Entry) -> Result<(), Mistake> {
        let name = entry.key;
        let (message, help) = match self.noun(name) {
            _ if !is_name(name) => (format!("{name:?} cannot be a name"), NAME_RULE),
            Some(noun) => (format!("`{name}` is {noun} already"), "rename one of them"),
            None => return Ok(()),
        };
        Err(entry.value.source.mistake(entry.key_span.clone(), message, help))
    }

    pub(super) fn add_procedures(&mut self, procedures: Vec<Procedure>) {
        for procedure in procedures {
            self.procedure_indices.insert(procedure.name.clone(), self.procedures.len());
            self.procedures.push(procedure);
        }
    }

    pub(super) fn add_tables(&mut self, data: Value) -> Result<(), Mistake> {
        for entry in data.table("[data], with a table on each line below")?.0 {
            self.check_new(&entry)?;
            let values = match entry.value.list("") {
                Ok(cells) => cells.into_iter().map(cell).collect::<Result<_, _>>()?,
                Err(_) => {
                    let (file, layout) = layout(entry.value)?;
                    let path = file.path()?;
                    let values = layout
                        .read(&self.files, &path)
                        .map_err(|problem| file.mistake(problem, ""))?;
                    self.data_files.push(path);
                    values
                }
            };
            self.table_indices.insert(entry.key.to_owned(), self.tables.len());
            self.tables.push(DataTable { name: entry.key.to_owned(), values }.into());
        }
        Ok(())
    }
}

fn cell(written: Value) -> Result<i128, Mistake> {
    if !written.is_text() {
        return written.integer();
    }
    let text = written.text("")?;
    Item::from_name(text).map(|item| Handle::Item(item).value()).or(integer(text)).ok_or_else(
        || {
            let help = closest(text, Item::all().map(Item::name)).unwrap_or_default();
            written.mistake(format!("`{text}` is not an item or a number"), help)
        },
    )
}

fn layout(written: Value<'_>) -> Result<(Value<'_>, Layout), Mistake> {
    const EXAMPLE: &str = "[1, 2, 3] or { file = \"program.hex\" }";
    let [file, format, bytes, endian] = match written.is_text() {
        true => [Some(written), None, None, None],
        false => {
            written.table(EXAMPLE)?.fields("a table", ["file", "format", "bytes", "endian"])?
        }
    };
    let file = file.ok_or_else(|| written.mistake("this table has no `file`", EXAMPLE))?;
    let formats = [
        ("hex", Format::Text(16)),
        ("decimal", Format::Text(10)),
        ("bits", Format::Text(2)),
        ("raw", Format::Raw),
    ];
    let format = format.map(|format| format.choice(formats)).transpose()?;
    let bytes = bytes.map(|bytes| bytes.integer_in("`bytes`", 1, 8)).transpose()?;
    let is_big_endian = match (endian, bytes) {
        (Some(endian), None) => {
            return Err(endian.mistake("`endian` needs `bytes`", "add `bytes = 2`"));
        }
        (Some(endian), _) => endian.choice([("big", true), ("little", false)])?,
        (None, Some(2..)) => {
            let help = "add `endian = \"big\"` if the high byte comes first, or else `\"little\"`";
            return Err(written.mistake("the order of an entry's bytes is not given", help));
        }
        (None, _) => false,
    };
    Ok((file, Layout { format, bytes: bytes.map(|bytes| bytes as usize), is_big_endian }))
}

//! Finding an OBJ's material libraries, and the materials in them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::layout::Mention;
use super::mtl::{self, Definition};
use crate::error::{Error, Place, Result};
use crate::format::refuse_placeholder;
use crate::import::{Import, Source};

#[derive(Default)]
pub(super) struct Libraries {
    /// Whether one could not be read, which explains why a material is not defined.
    pub(super) is_incomplete: bool,
    files: HashSet<PathBuf>,
    definitions: Vec<(Rc<Path>, Definition)>,
    by_name: HashMap<String, usize>,
    by_folded_name: HashMap<String, usize>,
}

impl Libraries {
    pub(super) fn load(import: &mut Import, source: Source, mentions: &[Mention]) -> Result<Self> {
        let (mut libraries, mut seen) = (Self::default(), HashSet::new());
        for (names, line) in mentions.iter().filter(|(names, _)| seen.insert(names)) {
            // A backslash before a space escapes it, and parts no folders.
            let names = names.replace("\\ ", " ");
            for name in split(import, source.path, &names) {
                let outcome = import.locate(source.path, name);
                if let Err(error) = outcome.and_then(|path| libraries.add(import, path)) {
                    import.leave_out(
                        source.path,
                        "a material library",
                        error.at(Place::Line(*line)),
                    )?;
                    libraries.is_incomplete = true;
                }
            }
        }
        Ok(libraries)
    }

    /// Falls back on the library that is named like the model, as it is when both were renamed.
    pub(super) fn or_namesake(mut self, import: &mut Import, source: Source) -> Result<Self> {
        if self.files.is_empty()
            && let Ok(path) = import.locate(source.path, &format!("{}.mtl", source.stem()))
            && let Err(error) = self.add(import, path)
        {
            import.leave_out(source.path, "a material library", error)?;
        }
        Ok(self)
    }

    fn add(&mut self, import: &mut Import, path: PathBuf) -> Result<()> {
        if !self.files.insert(path.clone()) {
            return Ok(());
        }
        let (bytes, path) = (import.read(&path)?, Rc::<Path>::from(path));
        refuse_placeholder(&bytes).map_err(|error| error.in_file(&path))?;
        for definition in mtl::read(import, &path, &bytes) {
            let (name, next) = (&definition.name, self.definitions.len());
            self.by_folded_name.entry(fold(name)).or_insert(next);
            if *self.by_name.entry(name.clone()).or_insert(next) != next
                && name.contains(char::REPLACEMENT_CHARACTER)
            {
                let cause = "this material's name is not UTF-8, and cannot be told from an earlier \
                    one; save the OBJ and the MTL as UTF-8";
                import.warn(&path, Error::invalid(cause).at(Place::Line(definition.line)));
            }
            self.definitions.push((path.clone(), definition));
        }
        Ok(())
    }

    /// The first material of a name, and its file. Failing that, the name is matched loosely.
    pub(super) fn find(&self, name: &str) -> Option<(&Path, &Definition)> {
        let &at = self
            .by_name
            .get(name)
            .or_else(|| self.by_folded_name.get(&fold(name)))
            .or_else(|| self.by_name.get(without_comment(name)))?;
        let (path, definition) = &self.definitions[at];
        Some((path, definition))
    }
}

/// A name without the differences that exporters make between an OBJ and its MTL.
fn fold(name: &str) -> String {
    name.trim_matches('"').split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

/// A name up to a `#` that follows a blank. That may be part of the name, so the whole is tried first.
pub(super) fn without_comment(name: &str) -> &str {
    let starts = name.match_indices('#').map(|(at, _)| &name[..at]);
    starts.into_iter().find(|start| start.ends_with([' ', '\t'])).map_or(name, str::trim_end)
}

/// The files that a `mtllib` statement names. A space may part two names, or be part of one.
fn split<'a>(import: &mut Import, from: &Path, names: &'a str) -> Vec<&'a str> {
    if import.locate(from, names).is_ok() {
        return vec![names];
    }
    let (mut rest, mut files) = (without_comment(names), Vec::new());
    let folded = rest.to_ascii_lowercase();
    for (at, extension) in folded.match_indices(".mtl") {
        let end = at + extension.len() - (folded.len() - rest.len());
        if rest[end..].starts_with([' ', '\t', '"']) {
            files.push(&rest[..end]);
            rest = &rest[end..];
        }
    }
    let files = files.into_iter().chain([rest]).map(|name| name.trim_matches([' ', '\t', '"']));
    files.filter(|name| !name.is_empty()).collect()
}

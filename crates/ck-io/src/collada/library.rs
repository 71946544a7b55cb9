//! Following references within the file.

use std::collections::HashMap;
use std::path::Path;

use percent_encoding::percent_decode_str;

use crate::error::Result;
use crate::xml::Element;

pub(super) struct Library<'a> {
    pub(super) file: &'a Path,
    pub(super) root: Element<'a>,
    /// That exporter's colours are sRGB, and it writes the two sides of a face as two faces.
    pub(super) is_sketchup: bool,
    /// By tag and id, since exporters give one id to a node, its geometry and its material. Those
    /// that share both are in the file's order.
    elements: HashMap<&'a str, HashMap<&'a str, Vec<Element<'a>>>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(file: &'a Path, root: Element<'a>) -> Self {
        let mut elements = HashMap::<_, HashMap<_, Vec<_>>>::new();
        for element in root.descendants() {
            if let Some(id) = element.attribute("id") {
                elements
                    .entry(element.tag())
                    .or_default()
                    .entry(id.trim())
                    .or_default()
                    .push(element);
            }
        }
        // Some exporters write an empty element, and then the real one with the same id.
        let has_content = |it: &Element| it.children().next().is_some() || !it.text().is_empty();
        for twins in elements.values_mut().flat_map(HashMap::values_mut) {
            if twins.iter().any(has_content) {
                twins.retain(has_content);
            }
        }
        let tool = root.child("asset").and_then(|asset| asset.descendant("authoring_tool"));
        let is_sketchup = tool.is_some_and(|tool| tool.text().contains("SketchUp"));
        Self { file, root, is_sketchup, elements }
    }

    /// The element with this tag that `url` names in `from`. Where files were pasted together and
    /// several have the id, it is the last before `from`.
    pub(super) fn find(&self, from: Element, tag: &str, url: &str) -> Option<Element<'a>> {
        let id = url.trim().strip_prefix('#').unwrap_or(url.trim());
        let unescaped = percent_decode_str(id).decode_utf8_lossy();
        let nearest = |id: &str| {
            let found = self.elements.get(tag)?.get(id)?;
            let before = found.partition_point(|element| element.precedes(from));
            Some(found[before.saturating_sub(1)])
        };
        nearest(id).or_else(|| nearest(&unescaped))
    }

    /// The element with this tag that an attribute of `from` names.
    pub(super) fn follow(&self, from: Element, attribute: &str, tag: &str) -> Result<Element<'a>> {
        let url = from.required_attribute(attribute)?;
        self.find(from, tag, url).ok_or_else(|| match url.find('#') {
            Some(1..) => from.unsupported(format!("names \"{url}\", which is in another file")),
            _ => from.invalid(format!("names \"{url}\", and no <{tag}> has that id")),
        })
    }
}

/// What people know an element by.
pub(super) fn name(element: Element<'_>) -> &str {
    let mut names = ["name", "id", "sid"].into_iter().filter_map(|key| element.attribute(key));
    names.find(|name| !name.is_empty()).unwrap_or_default()
}

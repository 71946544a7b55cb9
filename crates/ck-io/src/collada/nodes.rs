//! The nodes that the scene uses, each read once.

use std::collections::HashMap;

use ck_math::Affine3;
use ck_scene::NodeKind;

use super::library::{Library, name};
use super::{optics, transform};
use crate::error::{Error, ErrorKind, Result};
use crate::import::Import;
use crate::xml::Element;

/// A `<node>`, of which the scene may have many instances.
pub(super) struct Template<'a> {
    pub(super) element: Element<'a>,
    pub(super) matrix: Affine3,
    /// Indices of templates, which all come before this one.
    pub(super) children: Vec<usize>,
    pub(super) instances: Vec<Instance<'a>>,
    /// Cameras and lights, by name.
    pub(super) optics: Vec<(&'a str, NodeKind)>,
}

/// A use of a `<geometry>`.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    /// The element that binds its materials.
    pub(super) element: Element<'a>,
    pub(super) geometry: Element<'a>,
    pub(super) matrix: Affine3,
}

struct Reader<'a, 'r, 'i> {
    import: &'r mut Import<'i>,
    library: &'r Library<'a>,
    /// What each geometry, controller, camera and light that has been used comes to.
    targets: HashMap<Element<'a>, Target<'a>>,
}

#[derive(Clone)]
enum Target<'a> {
    Geometry(Element<'a>, Affine3),
    Optics(&'a str, NodeKind),
    Nothing,
}

/// Children come before their parents, and the last template is the scene's root.
pub(super) fn read<'a>(import: &mut Import, library: &Library<'a>) -> Result<Vec<Template<'a>>> {
    let root = library.root;
    let chosen = root.child("scene").and_then(|scene| scene.child("instance_visual_scene"));
    let chosen = chosen.and_then(|it| library.follow(it, "url", "visual_scene").ok());
    let Some(top) = chosen.or_else(|| root.descendant("visual_scene")) else {
        return Ok(vec![all_geometries(root)]);
    };
    let mut reader = Reader { import, library, targets: HashMap::new() };
    // A node has no index while the walk is below it.
    let (mut templates, mut indices) = (Vec::new(), HashMap::from([(top, None)]));
    let mut path = vec![reader.template(top)?];
    while let Some((template, below)) = path.last_mut() {
        if let Some(&(reference, child)) = below.get(template.children.len()) {
            match indices.get(&child) {
                Some(&Some(index)) => template.children.push(index),
                Some(None) => {
                    let cause = format!("makes the node \"{}\" contain itself", name(child));
                    return Err(reference.invalid(cause));
                }
                None => {
                    indices.insert(child, None);
                    path.push(reader.template(child)?);
                }
            }
        } else if let Some((template, _)) = path.pop() {
            indices.insert(template.element, Some(templates.len()));
            templates.push(template);
        }
    }
    Ok(templates)
}

/// What is drawn of a file that is only a library.
fn all_geometries(root: Element) -> Template {
    let geometries = root.all("library_geometries").flat_map(|library| library.all("geometry"));
    let instance = |geometry| Instance { element: geometry, geometry, matrix: Affine3::IDENTITY };
    Template { instances: geometries.map(instance).collect(), ..Template::new(root) }
}

impl<'a> Template<'a> {
    fn new(element: Element<'a>) -> Self {
        let (children, instances, optics) = Default::default();
        Self { element, matrix: Affine3::IDENTITY, children, instances, optics }
    }
}

/// A child node, after the element that makes it one.
type Child<'a> = (Element<'a>, Element<'a>);

impl<'a> Reader<'a, '_, '_> {
    fn template(&mut self, node: Element<'a>) -> Result<(Template<'a>, Vec<Child<'a>>)> {
        let mut template = Template { matrix: transform::of_node(node)?, ..Template::new(node) };
        let mut below = Vec::new();
        for element in node.children() {
            let tag = match element.tag().strip_prefix("instance_") {
                Some(tag @ ("node" | "geometry" | "controller" | "camera" | "light")) => tag,
                _ => {
                    below.extend((element.tag() == "node").then_some((element, element)));
                    continue;
                }
            };
            match self.library.follow(element, "url", tag) {
                Ok(child) if tag == "node" => below.push((element, child)),
                Ok(target) => match self.target(target)? {
                    Target::Geometry(geometry, matrix) => {
                        template.instances.push(Instance { element, geometry, matrix });
                    }
                    Target::Optics(name, kind) => template.optics.push((name, kind)),
                    Target::Nothing => {}
                },
                Err(error) if error.kind() == ErrorKind::Unsupported => self.leave_out(error),
                Err(error) if matches!(tag, "camera" | "light") => self.leave_out(error),
                Err(error) => return Err(error),
            }
        }
        Ok((template, below))
    }

    fn target(&mut self, element: Element<'a>) -> Result<Target<'a>> {
        if let Some(target) = self.targets.get(&element) {
            return Ok(target.clone());
        }
        let optics = |kind: NodeKind| Target::Optics(name(element), kind);
        let target = match element.tag() {
            "geometry" => Ok(Target::Geometry(element, Affine3::IDENTITY)),
            "controller" => Ok(self.undeformed(element)?),
            "camera" => optics::camera(element).map(|camera| optics(camera.into())),
            _ => {
                optics::light(element).map(|it| it.map_or(Target::Nothing, |it| optics(it.into())))
            }
        };
        let target = target.unwrap_or_else(|error| {
            self.leave_out(error);
            Target::Nothing
        });
        self.targets.insert(element, target.clone());
        Ok(target)
    }

    /// The geometry of a skin, a morph, or a skin over a morph.
    fn undeformed(&mut self, controller: Element<'a>) -> Result<Target<'a>> {
        let what = format!("\"{}\" is drawn without its skin or morph targets", name(controller));
        self.import.warn(self.library.file, controller.unsupported(what));
        let (mut deformer, mut matrix) = (controller.child("skin"), Affine3::IDENTITY);
        if let Some(skin) = deformer {
            matrix = skin.child("bind_shape_matrix").map_or(Ok(matrix), transform::matrix)?;
            let inner = self.library.follow(skin, "source", "controller").ok();
            deformer = inner.and_then(|inner| inner.child("morph")).or(deformer);
        }
        let deformer = deformer.map_or_else(|| controller.required_child("morph"), Ok)?;
        Ok(Target::Geometry(self.library.follow(deformer, "source", "geometry")?, matrix))
    }

    fn leave_out(&mut self, error: Error) {
        let error = error.map_cause(|cause| format!("{cause}, so it is left out"));
        self.import.warn(self.library.file, error);
    }
}

//! Which object, group, material and smoothing group each element has, and the nodes that follow.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ck_math::Trs3;
use ck_scene::{Material, Mesh, NodeId, Scene, Shape};

use super::piece::{Event, POINTS, Piece, Statement};
use crate::error::{Error, Place, Result};
use crate::import::{Import, Source};
use crate::limit::Limit;
use crate::paint::{plain_material, suited_to};
use crate::polygons::BY_ANGLE;

/// A name, and the line that first gives it.
pub(super) type Mention = (String, usize);

/// A material's name, cut to a length that any number of shapes can afford to copy.
pub(super) fn label(name: &str) -> String {
    name.chars().take(256).collect()
}

/// The elements of one kind that share a node and a material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    node: NodeId,
    material: Option<usize>,
    kind: usize,
}

/// So many elements in a row, their part's number among those of its kind, and their smoothing group.
type Run = (usize, u32, u32);

#[derive(Default)]
pub(super) struct Layout {
    pub(super) libraries: Vec<Mention>,
    /// Those that some element uses.
    pub(super) materials: Vec<Mention>,
    scene: Scene,
    stem: String,
    /// In the order that they first appear.
    parts: Vec<Part>,
    runs: [Vec<Run>; 3],
    has_free_form: bool,

    // What the statements so far have set. Nodes are made only once they have an element.
    object: Option<String>,
    object_node: Option<NodeId>,
    group: String,
    material: Option<Mention>,
    smoothing: Option<u32>,

    group_nodes: HashMap<(NodeId, String), NodeId>,
    material_numbers: HashMap<String, usize>,
    part_numbers: HashMap<Part, u32>,
    part_counts: [u32; 3],
    /// The node and the material of the elements that follow, once worked out.
    current: (Option<NodeId>, Option<usize>),
}

impl Layout {
    /// Takes the events out of the pieces, each of which has the number of lines before it.
    pub(super) fn new(
        import: &mut Import,
        source: Source,
        pieces: &mut [(Piece, usize)],
    ) -> Result<Self> {
        let (mut layout, mut flaws) =
            (Self { stem: source.stem(), ..Self::default() }, HashSet::new());
        for (piece, lines_before) in pieces {
            let mut done = [0; 3];
            for Event { statement, line, after } in std::mem::take(&mut piece.events) {
                layout.add_elements(std::mem::replace(&mut done, after), after)?;
                let line = *lines_before + line;
                if let Some(flaw) = layout.apply(statement, line)
                    && flaws.insert(flaw.clone())
                {
                    import.warn(source.path, Error::unsupported(flaw).at(Place::Line(line)));
                }
            }
            layout.add_elements(done, piece.element_counts())?;
        }
        import.budget.spend(Limit::Nodes, layout.scene.node_count() + layout.parts.len())?;
        Ok(layout)
    }

    /// Says what is left out, if anything is.
    fn apply(&mut self, statement: Statement, line: usize) -> Option<String> {
        match statement {
            Statement::Object(name) => {
                (self.object, self.object_node) = (Some(name), None);
                (self.group, self.current.0) = (String::new(), None);
            }
            Statement::Group(name) => (self.group, self.current.0) = (name, None),
            Statement::Material(name) => {
                (self.material, self.current.1) = (Some((name, line)), None)
            }
            Statement::Library(names) => self.libraries.push((names, line)),
            Statement::Smoothing(group) => self.smoothing = Some(group),
            Statement::FreeForm => {
                self.has_free_form = true;
                return Some("free-form curves and surfaces are left out; export polygons".into());
            }
            Statement::Flaw(cause) => return Some(cause),
        }
        None
    }

    fn add_elements(&mut self, from: [usize; 3], to: [usize; 3]) -> Result<()> {
        for kind in (0..3).filter(|&kind| to[kind] > from[kind]) {
            let part = Part { node: self.node()?, material: self.material_number(), kind };
            let number = *self.part_numbers.entry(part).or_insert_with(|| {
                self.parts.push(part);
                self.part_counts[kind] += 1;
                self.part_counts[kind] - 1
            });
            let smoothing = self.smoothing.unwrap_or(BY_ANGLE);
            self.runs[kind].push((to[kind] - from[kind], number, smoothing));
        }
        Limit::Nodes.check((self.scene.node_count() + self.parts.len()) as u64)
    }

    fn node(&mut self) -> Result<NodeId> {
        if let Some(node) = self.current.0 {
            return Ok(node);
        }
        let root = self.scene.root();
        if let Some(name) = self.object.take() {
            self.object_node = Some(self.scene.add(root, name, Trs3::IDENTITY)?);
        }
        let parent = self.object_node.unwrap_or(root);
        let key = (parent, self.group.clone());
        let node = match self.group_nodes.get(&key) {
            Some(&node) => node,
            None if self.group.is_empty() && parent != root => parent,
            None => {
                let name = if self.group.is_empty() { &self.stem } else { &self.group };
                self.scene.add(parent, name, Trs3::IDENTITY)?
            }
        };
        self.group_nodes.insert(key, node);
        Ok(*self.current.0.insert(node))
    }

    fn material_number(&mut self) -> Option<usize> {
        if let Some((name, line)) = self.material.take() {
            self.current.1 =
                Some(*self.material_numbers.entry(name.clone()).or_insert_with(|| {
                    self.materials.push((name, line));
                    self.materials.len() - 1
                }));
        }
        self.current.1
    }

    /// The part and the smoothing group of each element of a kind. Either is empty if it is not needed.
    pub(super) fn take_labels(&mut self, kind: usize) -> (Vec<u32>, Vec<u32>) {
        let runs = std::mem::take(&mut self.runs[kind]);
        let labels = |label: fn(&Run) -> u32, usual: u32| {
            let mut labels = Vec::new();
            if runs.iter().any(|run| label(run) != usual) {
                runs.iter().for_each(|run| labels.resize(labels.len() + run.0, label(run)));
            }
            labels
        };
        (labels(|run| run.1, 0), labels(|run| run.2, BY_ANGLE))
    }

    /// Makes a file that has nothing but vertices a point cloud, and says whether it is one.
    pub(super) fn add_cloud(&mut self, vertices: usize) -> Result<bool> {
        let is_cloud = vertices > 0 && self.parts.is_empty() && !self.has_free_form;
        if is_cloud {
            let mut counts = [0; 3];
            counts[POINTS] = vertices;
            self.add_elements([0; 3], counts)?;
        }
        Ok(is_cloud)
    }

    /// `meshes` holds the parts of each kind. A shape is named after its material, or else its node.
    pub(super) fn into_scene(
        mut self,
        meshes: Vec<Vec<Mesh>>,
        materials: &[Option<Arc<Material>>],
    ) -> Result<Scene> {
        let mut meshes: Vec<_> = meshes.into_iter().map(Vec::into_iter).collect();
        for Part { node, material, kind } in self.parts {
            let Some(mesh) = meshes[kind].next() else { continue };
            let name = match material {
                Some(material) => label(&self.materials[material].0),
                None => self.scene.get(node).map(|node| node.name.clone()).unwrap_or_default(),
            };
            let material = match material.and_then(|material| materials[material].as_ref()) {
                Some(material) => suited_to(&mesh, material),
                None => plain_material(&mesh),
            };
            self.scene.add(node, name, Shape::new(mesh, material))?;
        }
        Ok(self.scene)
    }
}

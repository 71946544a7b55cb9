//! Changes to the tree, against a model that is a plain list.

use ck_scene::math::{Point3, Trs3};
use ck_scene::{Camera, Error, Mesh, NodeId, NodeKind, Scene, Step, Visit};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::stage::{at, drawn_box, front_view, seeded, white};

/// Every node that ever was, in the order of creation.
struct Model(Vec<Entry>);

struct Entry {
    id: NodeId,
    name: String,
    is_leaf: bool,
    is_alive: bool,
    children: Vec<usize>,
}

#[derive(Clone, Debug)]
enum Edit {
    Add { parent: Index, name: String, is_leaf: bool },
    Remove(Index),
    Reparent(Index, Index),
}

#[derive(Debug, PartialEq)]
enum Refusal {
    Gone,
    Leaf,
    Root,
    Cycle,
}

fn refusal(error: Error) -> Refusal {
    match error {
        Error::NoSuchNode => Refusal::Gone,
        Error::NotATransform(_) => Refusal::Leaf,
        Error::Root => Refusal::Root,
        Error::Cycle { .. } => Refusal::Cycle,
        other => panic!("{other}"),
    }
}

impl Model {
    fn subtree(&self, top: usize) -> Vec<usize> {
        let below = self.0[top].children.iter().flat_map(|&child| self.subtree(child));
        [top].into_iter().chain(below).collect()
    }

    fn as_parent(&self, node: usize) -> Option<Refusal> {
        let Entry { is_alive, is_leaf, .. } = self.0[node];
        (!is_alive).then_some(Refusal::Gone).or(is_leaf.then_some(Refusal::Leaf))
    }

    fn as_child(&self, node: usize) -> Option<Refusal> {
        (!self.0[node].is_alive).then_some(Refusal::Gone).or((node == 0).then_some(Refusal::Root))
    }

    fn detach(&mut self, node: usize) {
        self.0.iter_mut().for_each(|entry| entry.children.retain(|&child| child != node));
    }

    /// Makes the edit in both, which must agree on whether it is refused.
    fn apply(&mut self, scene: &mut Scene, edit: Edit) {
        let count = self.0.len();
        match edit {
            Edit::Add { parent, name, is_leaf } => {
                let parent = parent.index(count);
                let kind =
                    if is_leaf { NodeKind::from(Camera::default()) } else { Trs3::IDENTITY.into() };
                let added = scene.add(self.0[parent].id, &name, kind).map_err(refusal);
                assert_eq!(added.as_ref().err(), self.as_parent(parent).as_ref());
                if let Ok(id) = added {
                    self.0[parent].children.push(count);
                    self.0.push(Entry { id, name, is_leaf, is_alive: true, children: Vec::new() });
                }
            }
            Edit::Remove(node) => {
                let node = node.index(count);
                let refused = scene.remove(self.0[node].id).err().map(refusal);
                assert_eq!(refused, self.as_child(node));
                if refused.is_none() {
                    for gone in self.subtree(node) {
                        self.0[gone].is_alive = false;
                        self.detach(gone);
                    }
                }
            }
            Edit::Reparent(node, parent) => {
                let (node, parent) = (node.index(count), parent.index(count));
                let refused = scene.reparent(self.0[node].id, self.0[parent].id).err().map(refusal);
                let cycle = self.subtree(node).contains(&parent).then_some(Refusal::Cycle);
                assert_eq!(refused, self.as_child(node).or(self.as_parent(parent)).or(cycle));
                if refused.is_none() {
                    self.detach(node);
                    self.0[parent].children.push(node);
                }
            }
        }
    }

    fn assert_same(&self, scene: &Scene) {
        let ids = |nodes: &[usize]| nodes.iter().map(|&node| self.0[node].id).collect::<Vec<_>>();
        let alive = || self.0.iter().filter(|entry| entry.is_alive);
        assert!(scene.iter().map(|(id, _)| id).eq(alive().map(|entry| entry.id)));
        assert_eq!(scene.node_count(), alive().count());
        for entry in &self.0 {
            let children = ids(&entry.children);
            assert_eq!(scene.get(entry.id).is_some(), entry.is_alive);
            assert_eq!(scene.children(entry.id).collect::<Vec<_>>(), children);
            assert!(children.iter().all(|&child| scene[child].parent() == Some(entry.id)));
            let first = alive().find(|other| other.name == entry.name);
            assert_eq!(scene.find(&entry.name), first.map(|first| first.id));
            let found = scene.path(entry.id).and_then(|path| scene.find_path(&path));
            assert_eq!(found, entry.is_alive.then_some(entry.id));
        }
        let mut walked = Vec::new();
        scene.walk(&mut |visit: &Visit| {
            walked.push(visit.id);
            Step::<()>::Continue
        });
        assert_eq!(walked, ids(&self.subtree(0)));
    }
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        8 => (any::<Index>(), r"[a1/\[\]\\]{0,2}", prop::bool::weighted(0.2))
            .prop_map(|(parent, name, is_leaf)| Edit::Add { parent, name, is_leaf }),
        1 => any::<Index>().prop_map(Edit::Remove),
        4 => any::<(Index, Index)>().prop_map(|(node, parent)| Edit::Reparent(node, parent)),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_edits_match_the_model(edits in prop::collection::vec(edit(), 0..60)) {
        let mut scene = Scene::new();
        let (id, name, children) = (scene.root(), String::new(), Vec::new());
        let mut model = Model(vec![Entry { id, name, is_leaf: false, is_alive: true, children }]);
        for edit in edits {
            model.apply(&mut scene, edit);
            model.assert_same(&scene);
        }
    }
}

#[test]
fn a_chain_of_200_000_nodes_needs_no_stack() {
    const LENGTH: usize = 200_000;
    let mut scene = Scene::new();
    let top = scene.add(scene.root(), "top", at(-(LENGTH as f64), 0.0, 0.0)).unwrap();
    let end = (0..LENGTH).fold(top, |parent, _| scene.add(parent, "n", at(1.0, 0.0, 0.0)).unwrap());
    let cube = scene.add(end, "cube", white(Mesh::cube())).unwrap();

    assert_eq!(scene.world_transform(cube).unwrap().origin(), Point3::ORIGIN);
    assert_eq!(scene.bounds().max(), Point3::new(0.5, 0.5, 0.5));
    assert_eq!(scene.find_path(&scene.path(cube).unwrap()), Some(cube));
    assert!(matches!(scene.reparent(top, end), Err(Error::Cycle { .. })));
    assert_eq!(drawn_box(&scene.clone().render(&front_view()).unwrap()), Some([8, 8, 24, 24]));
    scene.remove(top).unwrap();
    assert_eq!(scene.node_count(), 1);
}

#[test]
fn a_moved_node_follows_its_new_parent() {
    let mut scene = Scene::new();
    let [node, parent] = [1.0, 10.0].map(|x| scene.add(scene.root(), "", at(x, 0.0, 0.0)).unwrap());
    scene.reparent(node, parent).unwrap();
    assert_eq!(scene.world_transform(node).unwrap().origin(), Point3::new(11.0, 0.0, 0.0));
}

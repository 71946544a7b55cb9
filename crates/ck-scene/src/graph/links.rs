//! The two orders that nodes are kept in: among their siblings, and by creation.
//!
//! Both are rings of links inside the nodes, so adding, moving and removing a node take constant
//! time however many siblings it has, and no node owns an allocation for them.

use slotmap::SlotMap;

use super::{Node, NodeId};

pub(super) type Nodes = SlotMap<NodeId, Node>;

#[derive(Clone, Copy)]
pub(super) enum Ring {
    Siblings,
    Created,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Links {
    pub(super) first_child: Option<NodeId>,
    /// The node before and the node after, in each ring.
    neighbours: [[NodeId; 2]; 2],
}

impl Links {
    /// Those of a node that is alone in both rings.
    pub(super) fn alone(id: NodeId) -> Self {
        Self { first_child: None, neighbours: [[id; 2]; 2] }
    }

    #[inline]
    pub(super) fn next(&self, ring: Ring) -> NodeId {
        self.neighbours[ring as usize][1]
    }
}

impl Ring {
    /// Puts a node that is alone at the end of the ring that starts with `first`.
    pub(super) fn append(self, nodes: &mut Nodes, first: NodeId, id: NodeId) {
        let last = nodes[first].links.neighbours[self as usize][0];
        self.join(nodes, last, id);
        self.join(nodes, id, first);
    }

    /// Leaves a node alone.
    pub(super) fn take_out(self, nodes: &mut Nodes, id: NodeId) {
        let [before, after] = nodes[id].links.neighbours[self as usize];
        self.join(nodes, before, after);
        self.join(nodes, id, id);
    }

    /// Once round, from `first`.
    pub(super) fn iter(
        self,
        nodes: &Nodes,
        first: Option<NodeId>,
    ) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(first, move |&id| {
            Some(nodes[id].links.next(self)).filter(|&next| Some(next) != first)
        })
    }

    fn join(self, nodes: &mut Nodes, before: NodeId, after: NodeId) {
        nodes[before].links.neighbours[self as usize][1] = after;
        nodes[after].links.neighbours[self as usize][0] = before;
    }
}

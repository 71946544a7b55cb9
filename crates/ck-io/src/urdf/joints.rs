//! The joints that move.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ck_scene::{Joint, JointKind, Mimic, NodeId};

use super::tree::{Tree, name};
use crate::error::{At, Result};
use crate::import::Import;
use crate::xml::Element;

/// Adds them in the file's order, except that one which mimics a later one waits for it.
pub(super) fn add(import: &mut Import, file: &Path, tree: &mut Tree) -> Result<()> {
    let mut movable = Vec::with_capacity(tree.joints.len());
    for &(element, node) in &tree.joints {
        movable.extend(joint(import, file, element, node)?.map(|joint| (element, joint)));
    }
    // Only the few joints that others mimic are looked up by name.
    let elements = || movable.iter().map(|&(element, _)| element);
    let mimicked: HashSet<_> =
        elements().filter_map(|element| element.child("mimic")?.attribute("joint")).collect();
    let mut leaders: HashMap<_, _> =
        elements().map(name).filter(|it| mimicked.contains(it)).map(|it| (it, None)).collect();
    let (mut ready, mut waiting) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for entry in movable {
        ready.push(entry);
        while let Some((element, mut joint)) = ready.pop() {
            if let Some(mimic) = element.child("mimic") {
                let leader = mimic.required_attribute("joint")?;
                match leaders.get(leader) {
                    Some(&Some(leader)) => {
                        let multiplier = mimic.number_in("multiplier")?.unwrap_or(1.0);
                        let offset = mimic.number_in("offset")?.unwrap_or(0.0);
                        joint = joint.with_mimic(Mimic { leader, multiplier, offset });
                    }
                    Some(None) => {
                        waiting.entry(leader).or_default().push((element, joint));
                        continue;
                    }
                    None => import.warn(
                        file,
                        mimic.invalid(format!("is left out: \"{leader}\" is no joint that moves")),
                    ),
                }
            }
            let id = tree.scene.add_joint(joint).at(|| element.place())?;
            if let Some(leader) = leaders.get_mut(name(element)) {
                *leader = Some(id);
                ready.extend(waiting.remove(name(element)).into_iter().flatten().rev());
            }
        }
    }
    let stuck = waiting.into_values().flatten().map(|(element, _)| element);
    match stuck.reduce(|a, b| if a.precedes(b) { a } else { b }) {
        Some(element) => {
            Err(element.invalid(format!("\"{}\" mimics a loop of joints", name(element))))
        }
        None => Ok(()),
    }
}

fn joint(
    import: &mut Import,
    file: &Path,
    element: Element,
    node: NodeId,
) -> Result<Option<Joint>> {
    let name = name(element);
    let kind = match element.required_attribute("type")?.trim().to_ascii_lowercase().as_str() {
        "revolute" => JointKind::Revolute,
        "continuous" => JointKind::Continuous,
        "prismatic" => JointKind::Prismatic,
        "fixed" => return Ok(None),
        kind @ ("floating" | "planar" | "spherical") => {
            let what = format!("\"{name}\" is {kind}, and is drawn as if it were fixed");
            import.warn(file, element.unsupported(what));
            return Ok(None);
        }
        kind => return Err(element.invalid(format!("\"{name}\" has the unknown type \"{kind}\""))),
    };
    let axis = element.child("axis").map(|axis| axis.numbers_in("xyz")).transpose()?.flatten();
    let mut joint = Joint::new(name, kind, node, axis.unwrap_or([1.0, 0.0, 0.0]).into());
    if let Some(limit) = element.child("limit").filter(|_| kind != JointKind::Continuous) {
        joint.limits = limits(limit)?;
    }
    Ok(Some(joint))
}

/// CAD exporters write 0 to 0 where nobody gave limits, and simulators take a lower limit above the
/// upper to mean that there are none.
fn limits(limit: Element) -> Result<Option<[f64; 2]>> {
    let is_endless = |name| {
        let value = limit.attribute(name).and_then(|text| crate::xml::number(text.trim()));
        value.is_some_and(|value| value.abs() > 1e300)
    };
    if is_endless("lower") || is_endless("upper") {
        return Ok(None);
    }
    let range =
        [limit.number_in("lower")?, limit.number_in("upper")?].map(|end| end.unwrap_or(0.0));
    Ok((range[0] <= range[1] && range != [0.0; 2]).then_some(range))
}

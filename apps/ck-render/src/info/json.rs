//! The description for programs. The tree is a flat list, so no reader has to recurse.

use std::io::{self, Write};

use ck_scene::{Animation, Joint, Material};
use serde_json::{Map, Value, json};

use super::material::{alpha_name, maps, numbers, shading_name};
use super::summary::{Summary, primitive_name};
use super::tree::Row;

const VERSION: u32 = 1;

pub(super) fn write(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let (scene, stage, bounds, most) =
        (summary.scene(), summary.stage, summary.bounds, summary.most);
    let counts: Map<_, _> =
        summary.counts.iter().map(|&(name, n)| (name.into(), n.into())).collect();
    let bounds = (!bounds.is_empty()).then(|| {
        json!({"min": bounds.min().to_array(), "max": bounds.max().to_array(), "size": bounds.size().to_array()})
    });
    writeln!(out, "{{\n\"version\": {VERSION},\n\"up\": {},", json!(summary.up()))?;
    write!(out, "\"counts\": {},\n\"bounds\": {}", json!(counts), json!(bounds))?;
    list(out, "files", stage.files.iter().map(|file| json!(file.to_string_lossy())))?;
    list(out, "nodes", summary.rows.iter().map(|row| node(summary, row)))?;
    list(out, "materials", summary.materials.iter().take(most).map(|it| material(it)))?;
    list(out, "variants", scene.variants().iter().take(most).map(|it| json!(it.name)))?;
    list(out, "animations", scene.animations().iter().take(most).map(animation))?;
    list(out, "joints", scene.joints().take(most).map(|(_, it)| joint(summary, it)))?;
    list(out, "warnings", stage.warnings.iter().map(|warning| json!(warning.to_string())))?;
    writeln!(out, "\n}}")
}

/// One entry a line, each written as it is made.
fn list(out: &mut dyn Write, key: &str, entries: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (index, entry) in entries.enumerate() {
        write!(out, "{}\n  {entry}", if index > 0 { "," } else { "" })?;
    }
    write!(out, "]")
}

fn node(summary: &Summary, row: &Row) -> Value {
    let mut object = json!({
        "name": row.node.name,
        "kind": row.kind(),
        "parent": row.parent,
        "position": row.position.to_array(),
        "hidden": row.node.hidden,
        "unlisted_children": row.unlisted_children,
    });
    if let Some(shape) = row.node.shape() {
        object[primitive_name(&shape.mesh)] = shape.mesh.primitives().primitive_count().into();
        object["material"] = summary.material_index(&shape.material).into();
    }
    if let Some(index) = row.camera {
        object["camera"] = index.into();
    }
    object
}

fn material(material: &Material) -> Value {
    let [r, g, b] = material.color.rgb.to_array();
    let maps: Map<_, _> = maps(material).map(|(name, size)| (name.into(), json!(size))).collect();
    let mut object = json!({
        "name": material.name,
        "shading": shading_name(material),
        "maps": maps,
        "color": [r, g, b, material.color.alpha],
        "texture": material.color_map.as_ref().map(|map| map.texture.size()),
        "alpha": alpha_name(material),
        "double_sided": material.double_sided,
    });
    for (name, values) in numbers(material) {
        object[name] = if let [value] = values[..] { json!(value) } else { json!(values) };
    }
    object
}

fn animation(animation: &Animation) -> Value {
    json!({
        "name": animation.name(),
        "duration": animation.duration(),
        "channels": animation.channels().len(),
    })
}

fn joint(summary: &Summary, joint: &Joint) -> Value {
    let mimic = joint.mimic.map(|mimic| {
        json!({"joint": summary.leader(joint), "multiplier": mimic.multiplier, "offset": mimic.offset})
    });
    json!({
        "name": joint.name,
        "kind": joint.kind.to_string(),
        "axis": joint.axis.to_array(),
        "limits": joint.limits,
        "value": joint.value(),
        "mimic": mimic,
    })
}

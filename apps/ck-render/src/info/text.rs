//! The description for people.

use std::io::{self, Write};

use ck_scene::{Animation, Joint, Material, Shading};

use super::material::{alpha_name, maps, numbers, shading_name};
use super::summary::{Summary, primitive_name};
use super::tree::Row;

/// Below this, a line gives its depth as a number.
const MOST_INDENTS: usize = 32;
const LONGEST_NAME: usize = 200;

pub(super) fn write(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let (scene, bounds, most) = (summary.scene(), summary.bounds, summary.most);
    writeln!(out, "Counts")?;
    for (name, count) in summary.counts.iter().filter(|(_, count)| *count > 0) {
        writeln!(out, "  {name:<12}{count}")?;
    }
    if !bounds.is_empty() {
        writeln!(out, "\nBounds ({} is up)", summary.up())?;
        let reach = bounds.size().length();
        let (min, max) = (bounds.min().to_array(), bounds.max().to_array());
        for (name, values) in [("min", min), ("max", max), ("size", bounds.size().to_array())] {
            writeln!(out, "  {name:<12}{}", values.map(|value| rounded(value, reach)).join(", "))?;
        }
    }
    section(out, "Tree", summary.rows[1..].iter(), most, node)?;
    let unlisted = scene.node_count() - summary.rows.len();
    if unlisted > 0 {
        writeln!(out, "  … and {unlisted} more nodes; --all lists them")?;
    }
    section(out, "Materials", summary.materials.iter().copied(), most, material)?;
    let variants = scene.variants().iter().enumerate();
    section(out, "Variants", variants, most, |(index, it)| format!("{index} {}", name(&it.name)))?;
    section(out, "Animations", scene.animations().iter().enumerate(), most, animation)?;
    section(out, "Joints", scene.joints(), most, |(_, it)| joint(summary, it))?;
    section(out, "Warnings", summary.stage.warnings.iter(), usize::MAX, ToString::to_string)
}

fn section<T>(
    out: &mut dyn Write,
    title: &str,
    entries: impl Iterator<Item = T>,
    most: usize,
    describe: impl Fn(T) -> String,
) -> io::Result<()> {
    let mut entries = entries.peekable();
    if entries.peek().is_some() {
        writeln!(out, "\n{title}")?;
    }
    entries.by_ref().take(most).try_for_each(|entry| writeln!(out, "  {}", describe(entry)))?;
    match entries.count() {
        0 => Ok(()),
        rest => writeln!(out, "  … and {rest} more; --all lists them"),
    }
}

fn node(row: &Row) -> String {
    let mut notes = Vec::new();
    if let Some(shape) = row.node.shape() {
        let count = shape.mesh.primitives().primitive_count();
        notes.push(format!("{count} {}", primitive_name(&shape.mesh)));
        notes.extend(Some(&shape.material.name).filter(|it| !it.is_empty()).map(|it| name(it)));
    } else if let Some(joint) = row.joint {
        notes.push(format!("{} joint", joint.kind));
    } else if let Some(index) = row.camera {
        notes.push(format!("camera {index}"));
    } else if row.node.transform().is_none() {
        notes.push(row.kind().into());
    }
    notes.extend(row.node.hidden.then(|| "hidden".into()));
    if row.unlisted_children > 0 {
        notes.push(format!("{} children not listed", row.unlisted_children));
    }
    let indent = "  ".repeat((row.depth - 1).min(MOST_INDENTS));
    let depth = if row.depth > MOST_INDENTS { format!("[{}] ", row.depth) } else { String::new() };
    let notes = if notes.is_empty() { String::new() } else { format!(": {}", notes.join(", ")) };
    format!("{indent}{depth}{}{notes}", name(&row.node.name))
}

fn material(material: &Material) -> String {
    let [r, g, b] = material.color.rgb.to_array();
    let color = [r, g, b, material.color.alpha].map(|channel| rounded(channel.into(), 1e3));
    let mut line = format!("{}: linear {}", name(&material.name), color.join(" "));
    if let Some([width, height]) = material.color_map.as_ref().map(|map| map.texture.size()) {
        line += &format!(", {width}x{height} texture");
    }
    if material.shading != Shading::Pbr {
        line += &format!(", {}", shading_name(material));
    }
    let usual = numbers(&Material::default());
    for entry @ (name, values) in &numbers(material) {
        if matches!(*name, "metallic" | "roughness") || !usual.contains(entry) {
            let values: Vec<_> = values.iter().map(|&value| rounded(value.into(), 1e3)).collect();
            line += &format!(", {} {}", name.replace('_', " "), values.join(" "));
        }
    }
    for (name, [width, height]) in maps(material) {
        line += &format!(", {width}x{height} {} map", name.replace('_', " "));
    }
    let sides = if material.double_sided { ", two-sided" } else { "" };
    format!("{line}, {}{sides}", alpha_name(material))
}

fn animation((index, animation): (usize, &Animation)) -> String {
    let (seconds, channels) = (rounded(animation.duration(), 1e3), animation.channels().len());
    format!("{index} {}: {seconds} s, {channels} channels", name(animation.name()))
}

/// Limits have all their digits, so that they can be typed back.
fn joint(summary: &Summary, joint: &Joint) -> String {
    let axis = joint.axis.to_array().map(|value| rounded(value, 1.0)).join(" ");
    let mut line = format!("{}: {}, axis {axis}", name(&joint.name), joint.kind);
    if let Some([lower, upper]) = joint.limits {
        line += &format!(", {lower} to {upper} {}", joint.kind.unit());
    }
    if let Some((leader, mimic)) = summary.leader(joint).zip(joint.mimic) {
        line += &format!(", mimics {} × {} + {}", name(leader), mimic.multiplier, mimic.offset);
    }
    format!("{line}, at {}", joint.value() + 0.0)
}

/// A name from a file, with nothing left that could steer a terminal.
fn name(text: &str) -> String {
    if text.is_empty() {
        return "(no name)".into();
    }
    let end = text.char_indices().nth(LONGEST_NAME).map_or(text.len(), |(at, _)| at);
    let pieces = text[..end].split_inclusive(['"', '\'', '\\']).map(|piece| {
        let plain = piece.trim_end_matches(['"', '\'', '\\']);
        format!("{}{}", plain.escape_debug(), &piece[plain.len()..])
    });
    pieces.chain((end < text.len()).then(|| "…".into())).collect()
}

/// To about a millionth of `reach`, with no zeros at the end.
fn rounded(value: f64, reach: f64) -> String {
    let scales = std::iter::successors(Some(reach), |scale| Some(scale * 10.0));
    let decimals = scales.take(30).take_while(|&scale| scale < 1e6).count();
    let value: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    (value + 0.0).to_string()
}

//! COLLADA's geometry and nodes.

use ck_io::{ErrorKind, Limit, MemoryFiles};
use ck_math::{Point3, Vector3};
use ck_scene::Lens;

use crate::files::*;

const VERTEX: &str = r##"<input semantic="VERTEX" source="#v" offset="0"/>"##;

fn drawing(tag: &str, lists: &str) -> String {
    dae("", &format!(r#"<{tag} count="1">{VERTEX}{lists}</{tag}>"#), INSTANCE)
}

#[test]
fn every_kind_of_face_covers_its_area_and_faces_the_front() {
    for (tag, lists, expected) in [
        ("triangles", "<p>0 1 2 0 2 3</p>", 16.0),
        ("polylist", "<vcount>4 3</vcount><p>0 1 2 3 4 5 6</p>", 16.5),
        ("polygons", "<p>1 4 3 0</p>", 4.0),
        ("polygons", "<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph><p>4 5 6</p>", 15.5),
        ("trifans", "<p>0 1 2 3</p><p>4 5 6</p>", 16.5),
        ("tristrips", "<p>4 5 6</p><p>0 1 3 2</p>", 16.5),
    ] {
        assert_eq!(area(&clean("a.dae", drawing(tag, lists)).scene), expected, "{lists}");
    }
}

#[test]
fn lines_and_their_strips_are_lines() {
    for (tag, count) in [("lines", 2), ("linestrips", 3)] {
        let scene = clean("a.dae", drawing(tag, "<p>0 1 2 3</p>")).scene;
        let mesh = shapes(&scene)[0].mesh.primitives();
        assert_eq!((mesh.topology(), mesh.primitive_count()), (ck_scene::Topology::Lines, count));
    }
}

#[test]
fn each_input_has_its_own_offset_and_unnamed_parameters_are_skipped() {
    let normals = r##"<source id="n"><float_array id="na">9 0 9 0.6 0.8</float_array><technique_common>
        <accessor source="#na" offset="1" stride="4"><param name="X"/><param/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source>"##;
    let inputs = r##"<input semantic="NORMAL" source="#n" offset="0"/><input semantic="VERTEX" source="#v" offset="2"/>
        <input semantic="TEXCOORD" source="#t" offset="1"/>"##;
    let uvs = source("t", 2, "1.#QNAN 0 0,5 0,25");
    let faces = format!("{normals}{uvs}<triangles>{inputs}<p>0 1 4 0 1 5 0 1 6</p></triangles>");
    let scene = clean("a.dae", dae("", &faces, INSTANCE)).scene;
    assert_bounds(&scene, [1.0, 1.0, 0.0], [2.0, 2.0, 0.0]);
    let mesh = &shapes(&scene)[0].mesh;
    assert_near(mesh.normals().unwrap().get(0).unwrap().to_array().into(), [0.0, 0.6, 0.8]);
    assert_eq!(mesh.uvs()[0].get(0).unwrap().to_array(), [0.5, 0.75]);
}

#[test]
fn transforms_multiply_in_their_order() {
    for (transforms, expected) in [
        (
            "<translate>1 0 0</translate><rotate>0 0 1 90</rotate><scale>2 3 1</scale>",
            [-2.0, 2.0, 0.0],
        ),
        ("<matrix>1 2 0 5 0 1 0 6 0 0 1 7 0 0 0 1</matrix>", [8.0, 7.0, 7.0]),
        ("<skew>45 0 1 0 1 0 0</skew>", [2.0, 1.0, 0.0]),
        ("<lookat>5 0 0 0 0 0 0 1 0</lookat>", [5.0, 1.0, -1.0]),
        ("<rotate>0 0 0 0</rotate>", [1.0, 1.0, 0.0]),
    ] {
        let node = format!(r##"<node>{transforms}<instance_geometry url="#g"/></node>"##);
        let scene = clean("a.dae", dae("", TRIANGLE, &node)).scene;
        let world = scene.world_transform(scene.find("square").unwrap()).unwrap();
        assert_near(world * Point3::new(1.0, 1.0, 0.0), expected);
    }
}

#[test]
fn instances_keep_their_names_and_share_a_mesh() {
    let library = r##"<library_nodes><node id="a wheel"><instance_geometry url="#g"/></node></library_nodes>"##;
    let nodes = r##"<node name="left"><instance_node url="#a%20wheel"/></node>
        <node name="R &amp; D"><translate>0 0 2</translate><instance_node url="#a wheel"/></node>"##;
    let scene = clean("a.dae", dae(library, TRIANGLE, nodes)).scene;
    let [left, right] = ["left", "R & D"].map(|top| {
        &scene[scene.find_path(&format!("{top}/a wheel/square")).unwrap()].shape().unwrap().mesh
    });
    assert!(std::sync::Arc::ptr_eq(left, right));
    assert_bounds(&scene, [0.0; 3], [4.0, 4.0, 2.0]);
}

#[test]
fn a_model_alone_keeps_its_numbers_and_tells_its_upward_direction() {
    let asset = r#"<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>"#;
    let model = clean("named.xml", dae(asset, TRIANGLE, INSTANCE));
    assert_eq!(model.up, Vector3::Z);
    assert_bounds(&model.scene, [0.0; 3], [4.0, 4.0, 0.0]);
}

#[test]
fn an_empty_twin_does_not_hide_an_element() {
    let text =
        dae("", TRIANGLE, INSTANCE).replace("</geometry>", r#"</geometry><geometry id="g"/>"#);
    assert_eq!(area(&clean("a.dae", text).scene), 8.0);
}

#[test]
fn a_camera_may_give_its_width() {
    let library = r#"<library_cameras><camera id="c"><optics><technique_common><perspective><xfov>90</xfov>
        <aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera></library_cameras>"#;
    let nodes = format!(r##"{INSTANCE}<node><instance_camera url="#c"/></node>"##);
    let scene = clean("a.dae", dae(library, TRIANGLE, &nodes)).scene;
    let lens = scene[scene.find("c").unwrap()].camera().unwrap().lens;
    assert!(matches!(lens, Lens::Perspective(fov) if ((fov / 2.0).tan() - 0.5).abs() < 1e-12));
}

#[test]
fn a_skin_is_drawn_in_its_bind_shape_with_a_warning() {
    let library = r##"<library_controllers><controller id="k"><skin source="#g"><bind_shape_matrix>
        1 0 0 0 0 1 0 0 0 0 1 3 0 0 0 1</bind_shape_matrix></skin></controller></library_controllers>"##;
    let text = dae(library, TRIANGLE, r##"<node><instance_controller url="#k"/></node>"##);
    let model = load_among("a.dae", text, &MemoryFiles::new()).unwrap();
    assert_bounds(&model.scene, [0.0, 0.0, 3.0], [4.0, 4.0, 3.0]);
    assert_warns(&model, "line 2: <controller> \"k\" is drawn without its skin");
}

#[test]
fn damaged_geometry_names_its_line() {
    for (lists, words) in [
        ("<p>0 1 8</p>", "line 3: <input> POSITION has 8 values, and index 8 is out of range"),
        ("<p>0 1 x</p>", "line 4: <p> has \"x\""),
        ("<p>0 1 2 3</p>", "line 4: the faces have 3 corners, not 4"),
        ("", "line 4: <triangles> has a count of 1, and lists only 0"),
    ] {
        assert_refused("a.dae", &drawing("triangles", lists), words);
    }
    let text = dae("", TRIANGLE, &INSTANCE.replace("#g", "#h"));
    assert_refused("a.dae", &text, "line 6: <instance_geometry> names \"#h\"");
}

#[test]
fn instancing_that_is_cyclic_or_explodes_is_refused() {
    let cycle = r##"<node id="a"><node><instance_node url="#a"/></node></node>"##;
    assert_refused("a.dae", &dae("", TRIANGLE, cycle), "makes the node \"a\" contain itself");

    let level = |i| {
        format!(
            r##"<node id="{i}">{}</node>"##,
            format!(r##"<instance_node url="#{}"/>"##, i + 1).repeat(2)
        )
    };
    let levels: String = (0..100).map(level).collect();
    let library =
        format!(r#"<library_nodes>{levels}<node id="100">{INSTANCE}</node></library_nodes>"#);
    let text = dae(&library, TRIANGLE, r##"<node><instance_node url="#0"/></node>"##);
    let error = load_among("a.dae", text, &MemoryFiles::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge(Limit::Nodes));
}

//! What a registry asks of a package, and what its users look for there.

use std::path::Path;

use crate::cargo::members;

#[test]
fn each_published_package_has_full_metadata() {
    let published: Vec<_> = members().into_iter().filter(|it| it["publish"].is_null()).collect();
    assert!(!published.is_empty());
    for package in published {
        let name = &package["name"];
        for key in ["description", "license", "readme", "rust_version"] {
            assert!(package[key].as_str().is_some_and(|it| !it.is_empty()), "{name} has no {key}");
        }
        for key in ["keywords", "categories"] {
            let count = package[key].as_array().unwrap().len();
            assert!((1..=5).contains(&count), "{name} needs one to five {key}");
        }
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        for file in [package["readme"].as_str().unwrap(), "LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(manifest.with_file_name(file).is_file(), "{name} has no {file}");
        }
        for edge in package["dependencies"].as_array().unwrap() {
            let is_versioned = edge["req"] != "*" || edge["kind"] == "dev";
            assert!(is_versioned, "{name} names no version of {}", edge["name"]);
        }
    }
}

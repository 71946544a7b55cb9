//! What cargo knows of the workspace.

use std::process::Command;

use serde_json::Value;

pub(crate) fn cargo(arguments: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The metadata of each package.
pub(crate) fn members() -> Vec<Value> {
    let mut metadata: Value =
        serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    serde_json::from_value(metadata["packages"].take()).unwrap()
}

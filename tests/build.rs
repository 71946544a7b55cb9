//! Makes a doctest of each Rust sample in the manual, which runs in a folder of the files it names.

#[path = "tests/workspace/manual/page.rs"]
mod page;

use std::path::Path;

/// A sample's own `main` shadows this one within the braces.
fn doctest(sample: &str) -> String {
    let result = if sample.contains("fn main(") { "main()" } else { "()" };
    format!(
        "```
fn main() -> std::io::Result<std::process::ExitCode> {{
    let folder = tempfile::tempdir()?;
    ck_tests::sample_files::write(folder.path())?;
    std::env::set_current_dir(&folder)?;
    Ok(std::process::Termination::report({{
{sample}{result}
    }}))
}}
```"
    )
}

fn main() -> std::io::Result<()> {
    let mut items = String::new();
    for source in page::MANUAL {
        println!("cargo::rerun-if-changed=../{source}");
    }
    for page in page::below(page::MANUAL) {
        let name = page.name.replace(|it: char| !it.is_alphanumeric(), "_").to_lowercase();
        for block in page.blocks.iter().filter(|block| block.language == "rust") {
            items +=
                &format!("#[doc = {:?}]\nmod {name}_{} {{}}\n", doctest(&block.text), block.line);
        }
    }
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("manual.rs"), items)
}

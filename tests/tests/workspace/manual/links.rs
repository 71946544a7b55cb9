//! Links between pages, and into the source.

use super::page::{Page, root};
use super::pages;

/// The fragment that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn leads_somewhere(link: &str, from: &Page, pages: &[Page]) -> bool {
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let source = root().join(&from.name);
    let target = if file.is_empty() { source } else { source.with_file_name(file) };
    let Ok(target) = target.canonicalize() else { return false };
    let is_target = |page: &&Page| root().join(&page.name).canonicalize().unwrap() == target;
    let mut headings = pages.iter().filter(is_target).flat_map(|page| &page.headings);
    fragment.is_empty() || headings.any(|heading| anchor(heading) == fragment)
}

#[test]
fn relative_links_lead_to_files_and_headings() {
    let (pages, mut broken) = (pages(), Vec::new());
    for page in &pages {
        for link in &page.links {
            if !link.contains("://") && !leads_somewhere(link, page, &pages) {
                broken.push(format!("{}: {link}", page.name));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_readme_links_to_every_page_of_the_manual() {
    let pages = pages();
    let readme = pages.iter().find(|page| page.name == "README.md").unwrap();
    for page in pages.iter().filter(|page| page.name.starts_with("docs/")) {
        assert!(readme.links.contains(&page.name), "{}", page.name);
    }
}

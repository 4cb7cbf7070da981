//! The pages of the manual that have Rust snippets, as documentation, so that `cargo test` runs
//! those snippets. `crates/cli/tests/manual.rs` runs the shell commands.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    readme: "README.md",
    files: "docs/guides/files.md",
    platforms: "docs/reference/platforms.md",
    hashers: "docs/reference/hashers.md",
    library: "docs/guides/library.md",
}

#[cfg(test)]
mod tests;

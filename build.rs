//! Compiles `library/` into the image that the binary carries.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=library");
    match ponens_image::build::compile(Path::new("library")) {
        Ok(source) => {
            let folder = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
            std::fs::write(Path::new(&folder).join("image.rs"), source).expect("OUT_DIR is writable");
        }
        Err(problem) => println!("cargo::error={problem}"),
    }
}

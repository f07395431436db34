//! Chooses how instructions are dispatched: by sibling calls only where the compiler turns them into jumps.

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_set = |name| std::env::var_os(name).is_some();
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(sibling_calls)");
    if matches!(&*setting("OPT_LEVEL"), "2" | "3")
        && matches!(&*setting("CARGO_CFG_TARGET_ARCH"), "x86_64" | "aarch64")
        && !is_set("CARGO_CFG_DEBUG_ASSERTIONS")
    {
        println!("cargo::rustc-cfg=sibling_calls");
    }
}

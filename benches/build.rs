//! Compiles the driver of Recast, Detour and DetourCrowd.

fn main() {
    println!("cargo::rerun-if-changed=recast");
    if std::env::var_os("CARGO_FEATURE_RECAST").is_none() {
        return;
    }
    let built = cc::Build::new()
        .cpp(true)
        .std("c++17")
        .files(["recast/bake.cpp", "recast/crowd.cpp", "recast/query.cpp"])
        .try_compile("driver");
    if let Err(error) = built {
        println!("cargo::error={error}");
        println!("cargo::error=the mesh benchmarks need a C++ compiler and Debian's librecast-dev");
    }
    println!("cargo::rustc-link-lib=DetourCrowd");
    println!("cargo::rustc-link-lib=Detour");
    println!("cargo::rustc-link-lib=Recast");
}

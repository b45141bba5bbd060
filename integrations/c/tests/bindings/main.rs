//! The files in `include/` are what the source generates, but for `Support.cs`. `BLESS=1 cargo test` writes them.

mod twins;
mod wrapper;

use std::path::{Path, PathBuf};
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut all = Vec::from_iter(entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }));
    all.retain(|path| path.extension().is_some_and(|ending| ending == "rs"));
    all.sort();
    all
}

fn compare(name: &str, generated: &str) {
    let path = format!("{ROOT}/include/{name}");
    if env::var_os("BLESS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(generated.lines()), "{name} is out of date");
}

#[test]
fn the_header_is_up_to_date() {
    let (config, mut header) = (cbindgen::Config::from_root_or_default(ROOT), Vec::new());
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(format!("{ROOT}/src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    compare("critters.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_csharp_bindings_are_up_to_date() {
    let sources = sources(&Path::new(ROOT).join("src"));
    let file = tempfile::NamedTempFile::new().unwrap();
    (sources.iter().fold(csbindgen::Builder::default(), |builder, source| builder.input_extern_file(source)))
        .csharp_dll_name("critters_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_namespace("Critters")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_generate_const_filter(|name| name.starts_with("CRITTERS_"))
        .always_included_types([
            "CrittersCell",
            "CrittersItemKind",
            "CrittersRelation",
            "CrittersReason",
            "CrittersRouteKind",
            "CrittersShapeKind",
        ])
        .csharp_use_function_pointer(false)
        .generate_csharp_file(file.path())
        .unwrap();
    // A `bool` would keep a struct from being blittable.
    compare(
        "Critters.cs",
        &fs::read_to_string(file).unwrap().replace("[MarshalAs(UnmanagedType.U1)] public bool", "public Flag"),
    );

    let mut wrapper = wrapper::Wrapper::default();
    sources.iter().for_each(|path| wrapper.read(&fs::read_to_string(path).unwrap()));
    compare("Safe.cs", &wrapper.generate());
}

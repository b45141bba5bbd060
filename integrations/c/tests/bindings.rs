//! The files in `include/` are what the source generates. `BLESS=1 cargo test` writes them.

use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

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
    let mut sources = Vec::from_iter(fs::read_dir(format!("{ROOT}/src")).unwrap().map(|it| it.unwrap().path()));
    sources.sort();
    let file = tempfile::NamedTempFile::new().unwrap();
    (sources.iter().fold(csbindgen::Builder::default(), |builder, source| builder.input_extern_file(source)))
        .csharp_dll_name("critters_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_namespace("Critters")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_generate_const_filter(|name| name.starts_with("CRITTERS_"))
        .always_included_types(["CrittersCell", "CrittersItemKind", "CrittersRelation"])
        .generate_csharp_file(file.path())
        .unwrap();
    compare("Critters.cs", &fs::read_to_string(file).unwrap());
}

//! Generates the safe C# wrapper from the signatures of the C functions.
//!
//! A function becomes a method of its first handle. Text becomes `string`, an array with its count an `IReadOnlyList`, a lent list a
//! `List` to fill, and a last pointer the result. The functions of `HAND_WRITTEN` are left to `Support.cs`.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use std::fmt::Write;
use syn::{Attribute, Expr, FnArg, Item, Lit, Meta, Pat, ReturnType, Type};

/// The functions that take callbacks or copy them, whose wrappers must keep the game's objects alive.
const HAND_WRITTEN: [&str; 3] = ["critters_terrain_new", "critters_terrain_clone", "critters_rules_tick_with"];

#[derive(Clone, PartialEq)]
enum Kind {
    /// A number, a flag, an enum, a struct or a handle, by its name in Rust.
    Named(String),
    Pointer {
        is_mutable: bool,
        to: Box<Kind>,
    },
    Other,
}

struct Field {
    name: String,
    kind: Kind,
    doc: String,
}

#[derive(Default)]
pub struct Wrapper {
    handles: Vec<String>,
    enums: Vec<String>,
    structs: Vec<(Field, Vec<Field>)>,
    functions: Vec<(Field, Vec<Field>)>,
}

fn kind_of(rust: &Type) -> Kind {
    match rust {
        Type::Path(path) if path.path.get_ident().is_some() => Kind::Named(path.path.segments[0].ident.to_string()),
        Type::Ptr(pointer) => {
            Kind::Pointer { is_mutable: pointer.mutability.is_some(), to: kind_of(&pointer.elem).into() }
        }
        _ => Kind::Other,
    }
}

fn field(name: impl ToString, kind: Kind, attributes: &[Attribute]) -> Field {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair)
            if let Expr::Lit(value) = &pair.value
                && let Lit::Str(text) = &value.lit =>
        {
            Some(text.value())
        }
        _ => None,
    };
    let doc = String::from_iter(attributes.iter().filter_map(line)).replace('&', "&amp;").replace('<', "&lt;");
    Field { name: name.to_string(), kind, doc: format!("/// <summary>{}</summary>", doc.trim()) }
}

impl Kind {
    fn target(&self) -> Option<&Self> {
        if let Self::Pointer { to, .. } = self { Some(to) } else { None }
    }

    fn name(&self) -> &str {
        if let Self::Named(name) = self { name } else { "" }
    }

    fn is_text(&self) -> bool {
        self.target().is_some_and(|to| to.name() == "c_char")
    }

    /// The type in `Critters.cs`.
    fn native(&self) -> String {
        let names =
            [("u8", "byte"), ("c_char", "byte"), ("u32", "uint"), ("i32", "int"), ("u64", "ulong"), ("f32", "float")];
        match self.target() {
            Some(to) => to.native() + "*",
            None => {
                names.iter().find(|(rust, _)| *rust == self.name()).map_or(self.name(), |(_, sharp)| sharp).to_owned()
            }
        }
    }
}

/// The name of a type in the wrapper. A few differ, so as not to clash with `System` or Unity.
fn safe_name(rust: &str) -> String {
    match rust.trim_start_matches("Critters") {
        "Action" => "PendingAction",
        "Terrain" => "Ground",
        "Event" => "MindEvent",
        name => name,
    }
    .to_owned()
}

impl Wrapper {
    pub fn read(&mut self, source: &str) {
        for item in syn::parse_file(source).unwrap().items {
            match item {
                Item::Enum(it) if it.ident.to_string().starts_with("Critters") => self.enums.push(it.ident.to_string()),
                Item::Struct(it) if it.attrs.iter().any(|attribute| attribute.path().is_ident("repr")) => {
                    let fields = Vec::from_iter(
                        it.fields.iter().map(|it| field(it.ident.as_ref().unwrap(), kind_of(&it.ty), &it.attrs)),
                    );
                    if fields.iter().all(|field| field.kind != Kind::Other) {
                        self.structs.push((field(it.ident, Kind::Other, &it.attrs), fields));
                    }
                }
                Item::Struct(it) if it.ident.to_string().starts_with("Critters") => {
                    self.handles.push(it.ident.to_string())
                }
                Item::Fn(it) if it.sig.abi.is_some() => {
                    let parameter = |argument: &FnArg| match argument {
                        FnArg::Typed(typed) if let Pat::Ident(name) = &*typed.pat => {
                            field(&name.ident, kind_of(&typed.ty), &[])
                        }
                        _ => unreachable!(),
                    };
                    let parameters = Vec::from_iter(it.sig.inputs.iter().map(parameter));
                    let has_a_status = matches!(&it.sig.output, ReturnType::Type(_, result) if kind_of(result).name() == "CrittersStatus");
                    if has_a_status && !HAND_WRITTEN.iter().any(|name| it.sig.ident == name) {
                        self.functions.push((field(it.sig.ident, Kind::Other, &it.attrs), parameters));
                    }
                }
                _ => {}
            }
        }
    }

    fn handle<'a>(&self, kind: &'a Kind) -> Option<&'a str> {
        kind.target().map(Kind::name).filter(|name| self.handles.iter().any(|handle| handle == name))
    }

    fn is_struct(&self, kind: &Kind) -> bool {
        self.structs.iter().any(|(head, _)| head.name == kind.name())
    }

    /// The enum that a `u32` stands for, if it is named after one.
    fn enum_of(&self, it: &Field) -> Option<&String> {
        self.enums
            .iter()
            .find(|name| it.kind.name() == "u32" && name.to_snake_case() == format!("critters_{}", it.name))
    }

    fn safe_type(&self, it: &Field) -> String {
        match (&it.kind, self.handle(&it.kind)) {
            (_, Some(handle)) => safe_name(handle),
            (kind, _) if kind.is_text() => "string".to_owned(),
            (Kind::Pointer { to, .. }, _) => {
                format!("IReadOnlyList<{}>", self.safe_type(&field("", (**to).clone(), &[])))
            }
            (kind, _) if self.is_struct(kind) => safe_name(kind.name()),
            (kind, _) => self.enum_of(it).cloned().unwrap_or(kind.native()),
        }
    }

    /// The C# that turns a safe value into a native one. An array is copied by `array`, beforehand.
    fn lower(&self, it: &Field, value: &str) -> String {
        match &it.kind {
            kind if self.handle(kind).is_some() => format!("({})scratch.Hold({value})", kind.native()),
            kind if kind.is_text() => format!("scratch.Text({value})"),
            kind if self.is_struct(kind) => format!("{value}.Lower(ref scratch)"),
            Kind::Pointer { .. } => format!("{}_", it.name),
            _ if self.enum_of(it).is_some() => format!("(uint){value}"),
            _ => value.to_owned(),
        }
    }

    fn array(&self, it: &Field, value: &str) -> String {
        let (item, name) = (field("", it.kind.target().unwrap().clone(), &[]), &it.name);
        let (native, lowered) = (item.kind.native(), self.lower(&item, &format!("{value}[n]")));
        format!(
            "var {name}_ = ({native}*)scratch.Take(sizeof({native}), {value}.Count); for (int n = 0; n < {value}.Count; n++) {name}_[n] = {lowered};"
        )
    }

    fn raise(&self, it: &Field, value: &str) -> String {
        match (&it.kind, self.handle(&it.kind)) {
            (_, Some(handle)) => format!("new {}((IntPtr){value})", safe_name(handle)),
            (kind, _) if kind.is_text() => format!("Texts.Read({value})"),
            (kind, _) if self.is_struct(kind) => format!("Critters.{}.Raise({value})", safe_name(kind.name())),
            _ => self.enum_of(it).map_or(value.to_owned(), |name| format!("({name}){value}")),
        }
    }

    fn is_array(&self, it: &Field) -> bool {
        matches!(it.kind, Kind::Pointer { is_mutable: false, .. })
            && !it.kind.is_text()
            && self.handle(&it.kind).is_none()
    }

    fn write_struct(&self, out: &mut String, head: &Field, fields: &[Field]) -> std::fmt::Result {
        let (native, name) = (&head.name, safe_name(&head.name));
        let (mut raised, mut lowered, mut arrays) = (Vec::new(), Vec::new(), String::new());
        writeln!(out, "    {}\n    public unsafe partial struct {name}\n    {{", head.doc)?;
        for (nth, it) in fields.iter().enumerate().filter(|(_, it)| self.handle(&it.kind).is_none()) {
            let own = it.name.to_upper_camel_case();
            if let Some(array) = fields[..nth].last().filter(|before| self.is_array(before)) {
                lowered.push(format!("@{} = (uint){}.Count", it.name, array.name.to_upper_camel_case()));
                continue;
            }
            writeln!(out, "        {}\n        public {} {own};", it.doc, self.safe_type(it))?;
            lowered.push(format!("@{} = {}", it.name, self.lower(it, &own)));
            if self.is_array(it) {
                arrays += &self.array(it, &own);
            } else {
                raised.push(format!("{own} = {}", self.raise(it, &format!("it.@{}", it.name))));
            }
        }
        writeln!(out, "        internal static {name} Raise({native} it) => new {name} {{ {} }};", raised.join(", "))?;
        writeln!(
            out,
            "        internal {native} Lower(ref Scratch scratch) {{ {arrays} return new {native} {{ {} }}; }}\n    }}\n",
            lowered.join(", ")
        )
    }

    fn write_method(&self, out: &mut String, head: &Field, parameters: &[Field]) -> std::fmt::Result {
        let own = parameters.first().and_then(|first| self.handle(&first.kind));
        let made = parameters.last().and_then(|last| self.handle(last.kind.target()?));
        let class = own.or(made).map_or("Library".to_owned(), safe_name);
        let (mut declared, mut passed, mut before, mut after) = (Vec::new(), Vec::new(), String::new(), String::new());
        let mut result = "void".to_owned();
        for (nth, it) in parameters.iter().enumerate() {
            let name = format!("@{}", it.name.to_lower_camel_case());
            let previous = parameters[..nth].last();
            let written = it.kind.target().filter(|_| {
                matches!(it.kind, Kind::Pointer { is_mutable: true, .. }) && self.handle(&it.kind).is_none()
            });
            if let Some(array) = previous.filter(|previous| self.is_array(previous)) {
                let share = if it.name == "triangle_count" { " / 3" } else { "" };
                passed.push(format!("(uint)@{}.Count{share}", array.name.to_lower_camel_case()));
            } else if let Some(written) = written {
                write!(before, "{} {name}; ", written.native())?;
                passed.push(format!("&{name}"));
                if it.name == "first" {
                    let item = field("", written.target().unwrap().clone(), &[]);
                    declared.push(format!("List<{}> into", self.safe_type(&item)));
                    write!(
                        after,
                        "into.Clear(); for (uint n = 0; n < count; n++) into.Add({});",
                        self.raise(&item, "first[n]")
                    )?;
                } else if previous.is_none_or(|previous| previous.name != "first") {
                    let value = field("", written.clone(), &[]);
                    result = self.safe_type(&value);
                    write!(after, "return {};", self.raise(&value, &name))?;
                }
            } else if nth == 0 && own.is_some() {
                passed.push(self.lower(it, "this"));
            } else {
                declared.push(format!("{} {name}", self.safe_type(it)));
                before += &if self.is_array(it) { self.array(it, &name) + " " } else { String::new() };
                passed.push(self.lower(it, &name));
            }
        }
        let prefix = format!("{}_", own.or(made).unwrap_or_default().to_snake_case());
        let method =
            head.name.strip_prefix(&prefix).or(head.name.strip_prefix("critters_")).unwrap().to_upper_camel_case();
        let is_static = if own.is_none() { "static " } else { "" };
        writeln!(out, "    public unsafe partial class {class}\n    {{\n        {}", head.doc)?;
        writeln!(out, "        public {is_static}{result} {method}({})\n        {{", declared.join(", "))?;
        writeln!(out, "            var scratch = new Scratch();")?;
        writeln!(
            out,
            "            try {{ {before}Library.Check(Native.{}({})); {after} }}",
            head.name,
            passed.join(", ")
        )?;
        writeln!(out, "            finally {{ scratch.Release(); }}\n        }}\n    }}\n")
    }

    pub fn generate(&self) -> String {
        let mut out = "// The safe interface of Critters. This file is generated.\n\nusing System;\nusing System.Collections.Generic;\n\nnamespace Critters\n{\n".to_owned();
        self.structs.iter().for_each(|(head, fields)| self.write_struct(&mut out, head, fields).unwrap());
        self.functions.iter().for_each(|(head, parameters)| self.write_method(&mut out, head, parameters).unwrap());
        out.trim_end().to_owned() + "\n}\n"
    }
}

//! The macros that describe stored types.
//!
//! A field is described as `"stored name": rust_name [range] = default`, where the last two are optional. The range is
//! checked on loading, and the default is for files that were written before the field existed. A stored name never
//! changes once it has been released, whatever becomes of the Rust name.
//!
//! The macros expect everything that `codec` exports to be in scope.

/// Implements `Encode` and `Decode` from code for each: `[generics] Type: |this, out| .., |value, reader| ..;`.
macro_rules! stored {
    ($([$($generic:ident $(: $bound:path)?),* $(; $length:ident)?] $type:ty:
        |$this:ident, $out:ident| $encode:expr, |$value:ident, $reader:pat_param| $decode:expr;)+) => {$(
        impl<$($generic: Encode,)* $(const $length: usize)?> Encode for $type {
            #[inline(never)]
            fn encode(&self, $out: &mut Encoder) {
                let $this: &Self = self;
                $encode
            }
        }

        impl<$($generic: Decode $(+ $bound)?,)* $(const $length: usize)?> Decode for $type {
            #[inline(never)]
            fn decode($value: &CborValue, $reader: &mut DecodeContext) -> Result<Self, LoadError> {
                $decode
            }
        }
    )+};
}
pub(crate) use stored;

/// Implements `Encode` and `Decode` for live types. A field or variant that is left out is a compile error.
///
/// - `struct Type { fields } unsaved { rust_name: value };` is stored as a map. The optional `unsaved` fields are not
///   stored, and get these values on loading.
/// - `tuple Type { rust_name, .. }` is stored as a list, and `newtype Type {}` as what it wraps.
/// - `enum Type { "Stored": Unit, "Stored": Tuple(part [range], ..), "Stored" | "OldName": Struct { fields } }`.
macro_rules! records {
    ($($kind:ident $type:ty { $($body:tt)* } $(unsaved $unsaved:tt)?;)+) => {
        $(records!(@$kind $type { $($body)* } $($unsaved)?);)+
    };
    (@struct $type:ty { $($name:literal: $field:ident $([$range:expr])? $(= $default:expr)?),+ $(,)? }
        $({ $($unsaved:ident: $value:expr),+ $(,)? })?) => {
        stored!([] $type:
            |this, out| out.record(&[$($name),+], &[$(&this.$field),+], &[]),
            |value, reader| Ok(Self {
                $($field: records!(@field reader value $name $([$range])? $(= $default)?),)+
                $($($unsaved: $value,)+)?
            }););
    };
    (@tuple $type:ty { $($field:ident),+ }) => {
        stored!([] $type: |this, out| out.tuple(&[$(&this.$field),+]), |value, reader| {
            let [$($field),+] = value.parts()?;
            Ok(Self { $($field: reader.part($field, stringify!($field))?),+ })
        };);
    };
    (@newtype $type:ty {}) => {
        stored!([] $type: |this, out| this.0.encode(out), |value, reader| Decode::decode(value, reader).map(Self););
    };
    (@enum $type:ty { $($stored:literal $(| $old:literal)?: $variant:ident
        $(($($part:ident $([$part_range:expr])?),+))?
        $({ $($name:literal: $field:ident $([$range:expr])? $(= $default:expr)?),+ $(,)? })?
    ),+ $(,)? }) => {
        stored!([] $type:
            |this, out| match this {
                $(Self::$variant $(($($part),+))? $({ $($field),+ })? => {
                    records!(@variant out $stored
                        $(tuple(&[$($part),+]))?
                        $(record(&[$($name),+], &[$($field),+], &[]))?)
                })+
            },
            |value, _reader| {
                let (variant, _content) = value.variant()?;
                Ok(match variant {
                    $($stored $(| $old)? => {
                        $(let [$($part),+] = _content.parts()?;)?
                        Self::$variant
                            $(($(records!(@part _reader $part $(, $part_range)?)),+))?
                            $({ $($field: records!(@field _reader _content $name $([$range])? $(= $default)?)),+ })?
                    })+
                    _ => return Err(LoadError::new(&"there is no such variant").within(&variant)),
                })
            };);
    };
    (@variant $out:ident $stored:literal) => { $out.text($stored) };
    (@variant $out:ident $stored:literal $($content:tt)+) => {{
        $out.begin_variant($stored);
        $out.$($content)+
    }};
    (@field $reader:ident $value:ident $name:literal $([$range:expr])? $(= $default:expr)?) => {
        $(if $value.lacks($name) { $default } else)?
        { records!(@check $reader.field($value, $name)?, $name $(, $range)?) }
    };
    (@part $reader:ident $part:ident $(, $range:expr)?) => {
        records!(@check $reader.part($part, stringify!($part))?, stringify!($part) $(, $range)?)
    };
    (@check $read:expr, $name:expr) => { $read };
    (@check $read:expr, $name:expr, $range:expr) => { in_range($read, $name, $range)? };
}
pub(crate) use records;

/// Describes a record whose fields lie here and there in a larger value, so that each Rust name may be a path.
///
/// It defines two functions. The first writes these fields and any `more` that the caller works out. The second reads
/// these fields into a value that already exists.
macro_rules! fields {
    ($write:ident($source:ty), $read:ident($target:ty) {
        $($name:literal: $($path:ident).+ $([$range:expr])? $(= $default:expr)?),+ $(,)?
    }) => {
        fn $write(source: &$source, more: &[FieldToEncode], out: &mut Encoder) {
            out.record(&[$($name),+], &[$(&source.$($path).+),+], more);
        }

        fn $read(target: &mut $target, value: &CborValue, reader: &mut DecodeContext) -> Result<(), LoadError> {
            $(target.$($path).+ = records!(@field reader value $name $([$range])? $(= $default)?);)+
            Ok(())
        }
    };
}
pub(crate) use fields;

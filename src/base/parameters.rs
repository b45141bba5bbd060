//! The `parameters!` macro, which keeps tuned numbers together with what they mean.

/// Declares a struct of tuned numbers and its one constant value, with each field's meaning beside its number.
macro_rules! parameters {
    ($(
        $(#[$doc:meta])*
        $visibility:vis const $name:ident: $type:ident {
            $($(#[$field_doc:meta])* $field:ident: $field_type:ty = $value:expr,)+
        }
    )+) => {$(
        $(#[$doc])*
        $visibility struct $type {
            $($(#[$field_doc])* pub $field: $field_type,)+
        }

        $(#[$doc])*
        $visibility const $name: $type = $type { $($field: $value,)+ };
    )+};
}
pub(crate) use parameters;

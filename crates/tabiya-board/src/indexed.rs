//! Declares the small enums that index arrays.

/// Declares an enum with `COUNT`, `ALL`, `index` and `from_index`.
///
/// As enums rather than integers, these types index arrays without a bounds check, and the `match`
/// in `from_index` compiles to one comparison.
macro_rules! indexed_enum {
    ($(#[$meta:meta])* $name:ident from $first:literal: $head:ident $($variant:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            #[doc = concat!("`", stringify!($head), "`")]
            $head = $first,
            $(#[doc = concat!("`", stringify!($variant), "`")] $variant,)*
        }

        impl $name {
            /// How many values there are.
            pub const COUNT: usize = [Self::$head, $(Self::$variant),*].len();

            /// Every value, in the order of [`index`](Self::index).
            pub const ALL: [Self; Self::COUNT] = [Self::$head, $(Self::$variant),*];

            /// The value's place in [`ALL`](Self::ALL), for indexing arrays.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize - $first
            }

            /// The value with this [`index`](Self::index), if there is one.
            #[inline]
            #[allow(non_upper_case_globals)]
            pub const fn from_index(index: usize) -> Option<Self> {
                $(const $variant: usize = $name::$variant.index();)*
                match index {
                    0 => Some(Self::$head),
                    $($variant => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use indexed_enum;

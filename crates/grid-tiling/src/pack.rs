//! The best way to lay tiles without overlap, where cells may stay empty.

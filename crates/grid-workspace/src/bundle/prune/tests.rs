//! In each library here, the names that start with `spare` must go, and all the others must stay.

use super::prune;

fn check(solver: &str, library: &str) -> String {
    let text = format!("fn main() {{ {solver} }}\nmod lib {{\n{library}\n}}\n");
    let pruned = prune(&text, text.find("mod lib").unwrap()).unwrap();
    assert!(!pruned.to_lowercase().contains("spare"), "{pruned}");
    for item in library.lines().filter(|line| !line.to_lowercase().contains("spare")) {
        assert!(pruned.contains(item.trim()), "lost {item} in\n{pruned}");
    }
    pruned
}

#[test]
fn a_name_means_what_its_module_has() {
    let pruned = check(
        "use lib::a::{self as b}; b::run(0..lib::END);",
        r#"pub use self::c::{END, SPARE};
        pub mod a {
            use super::c::*;
            pub fn run() { helper(); println!("{LIMIT:WIDTH$}"); }
            pub fn spare() { run() }
        }
        mod c {
            pub fn helper() {}
            pub const LIMIT: u8 = 1;
            pub const WIDTH: usize = 1;
            pub const END: u8 = 1;
            pub const SPARE: u8 = 1;
        }
        mod spare_module { pub fn run() {} pub fn helper() {} }"#,
    );
    assert!(pruned.contains("pub use self::c::END;"), "{pruned}");
}

#[test]
fn methods_and_impls_stay_with_their_types() {
    check(
        "lib::Pair::<u8>::new().sum::<u8>().field;",
        "pub struct Pair<T>(T);
        impl<T: Bound> Pair<T> {
            pub fn new() -> Self { Self::inner() }
            fn inner() -> Self { todo!() }
            pub fn field(spare: u8) {}
        }
        trait Bound {}
        impl Bound for u8 {}
        mod far {
            type Alias = super::Pair<u8>;
            impl Alias { pub fn sum<T>(&self) {} }
            impl<T> Drop for super::Pair<T> { fn drop(&mut self) {} }
        }
        pub struct Spare;
        impl Spare { pub fn new() {} }
        impl From<Spare> for Pair<u8> {}
        trait SpareTrait { fn uncalled(); }
        impl<T> SpareTrait for T {}",
    );
}

#[test]
fn a_trait_stays_for_its_methods() {
    check(
        "lib::run();",
        "use std::io::Write as _;
        use std::mem::swap as spare;
        use self::far::Twice;
        pub fn run() { 1.twice(); }
        mod far {
            pub trait Twice { fn twice(self); }
            impl<T> Twice for T { fn twice(self) {} }
        }",
    );
}

#[test]
fn macros_keep_whatever_they_may_name() {
    check(
        "call!(lib::Pair, sum);",
        "mod macros {
            macro_rules! call { ($value:expr, $name:ident) => { inner!($value.$name()) } }
            macro_rules! inner { ($value:expr) => { $crate::lib::far::show($value) } }
            macro_rules! spare { () => {} }
        }
        pub struct Pair;
        impl Pair { pub fn sum(self) {} }
        pub mod far {
            thread_local!(static SEEN: u8 = first());
            fn first() -> u8 { 0 }
            pub fn show() {}
        }",
    );
}

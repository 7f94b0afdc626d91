//! The `grid-judge` program, on small folders and packages that the tests write.

mod answers;
mod bundling;
mod collections;
mod folders;
mod hints;
mod interaction;
mod kattis;
mod kattis_programs;
mod layouts;
mod library_checker;
mod polygon;
mod running;
mod steering;
mod stressing;
mod support;
mod tools;

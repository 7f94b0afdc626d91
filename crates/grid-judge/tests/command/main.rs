//! The `grid-judge` program, on small folders and packages that the tests write.

mod folders;
mod interaction;
mod kattis;
mod kattis_programs;
mod layouts;
mod library_checker;
mod steering;
mod stressing;
mod support;
mod tools;

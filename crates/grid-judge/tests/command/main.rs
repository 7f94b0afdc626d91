//! The `grid-judge` program, on small folders and packages that the tests write.

mod answers;
mod folders;
mod interaction;
mod kattis;
mod kattis_programs;
mod layouts;
mod library_checker;
mod running;
mod steering;
mod stressing;
mod support;
mod tools;

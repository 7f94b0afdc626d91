//! Tests of the public interface and the command, in one program so that they link once.

mod command;
mod limits;
mod misleading;
